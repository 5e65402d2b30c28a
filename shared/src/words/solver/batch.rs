//! The lower bound, for 64 goals at once.
//!
//! Toward a goal, a tile that is *settled* (it and all beneath it are in place) needs no move. A tile
//! needs two if it has no place to go straight to: each place for its letter is in its own tube, or lies
//! above every place for the letter of a tile that it now covers. Any other tile needs one.
//!
//! A tile's price depends only on what is beneath it, so a move changes that of the moved tile alone,
//! and by one at most. The sum of the prices is therefore a consistent bound.

use super::goals::Goal;
use super::tiles::Kind;
use crate::words::{HEIGHT, TILES, TUBES};

/// A set of a batch's goals.
pub(super) type Mask = u64;

/// The goals toward which a tile needs no move, and those toward which it needs two.
#[derive(Clone, Copy, Default)]
pub(super) struct Price {
    pub settled: Mask,
    pub twice: Mask,
}

pub(super) struct Batch {
    pub all: Mask,
    /// `[kind][tube][level]`: the goals that have this letter there.
    places: [[[Mask; HEIGHT]; TUBES]; TILES],
    /// `[kind][tube]`: the goals that have this letter in no other tube.
    confined: [[Mask; TUBES]; TILES],
    /// `[kind][tube][covered]`: the goals in which each place for `kind` in another tube lies above
    /// every place for `covered`.
    blocked: [[[Mask; TILES]; TUBES]; TILES],
}

impl Batch {
    pub const WIDTH: usize = Mask::BITS as usize;

    pub fn new(goals: &[Goal], kinds: usize) -> Self {
        let mut batch = Self {
            all: Mask::MAX >> (Self::WIDTH - goals.len()),
            places: [[[0; HEIGHT]; TUBES]; TILES],
            confined: [[0; TUBES]; TILES],
            blocked: [[[0; TILES]; TUBES]; TILES],
        };
        for (index, goal) in goals.iter().enumerate() {
            for (column, tube) in goal.columns.iter().zip(goal.tubes) {
                for (level, &kind) in column.iter().enumerate() {
                    batch.places[usize::from(kind)][usize::from(tube)][level] |= 1 << index;
                }
            }
        }

        // [tube][level][kind]: the goals that have every tile of this letter in that tube, below that level.
        let mut all_below = [[[0; TILES]; HEIGHT]; TUBES];
        for (kind, places) in batch.places.iter().enumerate().take(kinds) {
            batch.confined[kind] =
                in_no_other(places.map(|levels| levels.iter().fold(0, |all, one| all | one)));
            for tube in 0..TUBES {
                let mut goals = batch.confined[kind][tube];
                for level in (0..HEIGHT).rev() {
                    goals &= !places[tube][level];
                    all_below[tube][level][kind] = goals;
                }
            }
        }

        for kind in 0..kinds {
            for covered in 0..kinds {
                let open = std::array::from_fn(|tube| {
                    let places = batch.places[kind][tube].iter().zip(&all_below[tube]);
                    places.fold(0, |open, (place, below)| open | place & !below[covered])
                });
                for (tube, goals) in in_no_other(open).into_iter().enumerate() {
                    batch.blocked[kind][tube][covered] = goals;
                }
            }
        }
        batch
    }

    /// The price of a tile put on `beneath`, which is all that `tube` holds and is settled in `sound`.
    #[inline]
    pub fn price(&self, kind: Kind, tube: usize, beneath: &[Kind], sound: Mask) -> Price {
        let kind = usize::from(kind);
        let settled = sound & self.places[kind][tube][beneath.len()];
        let blocked = &self.blocked[kind][tube];
        let stuck = beneath
            .iter()
            .fold(self.confined[kind][tube], |stuck, &covered| stuck | blocked[usize::from(covered)]);
        Price { settled, twice: stuck & !settled }
    }
}

/// For each tube, the goals that are in the mask of no other tube.
fn in_no_other([a, b, c, d, e]: [Mask; TUBES]) -> [Mask; TUBES] {
    [!(b | c | d | e), !(a | c | d | e), !(a | b | d | e), !(a | b | c | e), !(a | b | c | d)]
}
