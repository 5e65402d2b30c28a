//! The depth-first search for a route of a given length to any goal of a batch.
//!
//! It passes over a route only if there is a shorter one, or an equally short one that comes earlier in
//! the order of moves. The earliest shortest route is therefore never passed over. The other route fills
//! no tube in a way that the first does not, so this holds too where some tubes must be avoided.

use super::batch::{Batch, Mask, Price};
use super::tiles::{Column, Kind, Tiles};
use crate::words::{HEIGHT, TILES, TUBES};
use crate::{Budget, Move, SolveError};

/// For each goal still within reach, the moves that can be spared on the way to it: a binary number
/// with one mask for each digit.
#[derive(Clone, Copy)]
struct Slack {
    alive: Mask,
    digits: [Mask; 6],
}

impl Slack {
    fn new(goals: Mask, spare: u8) -> Self {
        Self {
            alive: goals,
            digits: std::array::from_fn(|digit| if spare >> digit & 1 == 1 { goals } else { 0 }),
        }
    }

    /// Takes one from some goals and two from others, and drops those that cannot pay.
    #[inline]
    fn less(mut self, one: Mask, two: Mask) -> Self {
        let mut borrow = one & !self.digits[0] | two;
        self.digits[0] ^= one;
        for digit in &mut self.digits[1..] {
            (*digit, borrow) = (*digit ^ borrow, borrow & !*digit);
        }
        self.alive &= !borrow;
        self
    }
}

/// A set of moves, with the bit `from * TUBES + to` for each.
type Moves = u32;

const fn leaving(tube: usize) -> Moves {
    0b11111 << (tube * TUBES)
}

const fn entering(tube: usize) -> Moves {
    0b00001_00001_00001_00001_00001 << tube
}

const BETWEEN_TWO_TUBES: Moves = 0b01111_10111_11011_11101_11110;

struct Search<'a> {
    batch: &'a Batch,
    /// What no move may leave in the tube that it enters, bottom first.
    avoided: &'a [Vec<Kind>],
    budget: &'a mut Budget,
    stacks: [Column; TUBES],
    heights: [usize; TUBES],
    /// `[tube][height]`: the price of the top tile at that height. At 0, every goal counts as settled.
    prices: [[Price; HEIGHT + 1]; TUBES],
    /// Last move first.
    found: Vec<Move>,
}

pub(super) fn route(
    tiles: &Tiles,
    batch: &Batch,
    avoided: &[Vec<Kind>],
    length: u8,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, SolveError> {
    let mut search = Search {
        batch,
        avoided,
        budget,
        stacks: tiles.stacks,
        heights: [0; TUBES],
        prices: [[Price { settled: batch.all, twice: 0 }; HEIGHT + 1]; TUBES],
        found: Vec::new(),
    };
    let mut slack = Slack::new(batch.all, length);
    for tube in 0..TUBES {
        for &kind in tiles.stack(tube) {
            let price = search.price(kind, tube);
            search.push(kind, tube, price);
            slack = slack.less(!price.settled & !price.twice, price.twice);
        }
    }
    debug_assert_eq!(search.heights.iter().sum::<usize>(), TILES);
    let found = slack.alive != 0 && search.descend(length, slack, 0)?;
    Ok(found.then(|| search.found.into_iter().rev().collect()))
}

impl Search<'_> {
    /// Whether a goal is `left` moves away, by a route that does not begin with a `needless` move.
    fn descend(&mut self, left: u8, slack: Slack, needless: Moves) -> Result<bool, SolveError> {
        if left == 0 {
            return Ok(true);
        }
        self.budget.spend(1)?;
        let mut moves = self.legal_moves() & !needless;
        while moves != 0 {
            let index = moves.trailing_zeros() as usize;
            moves &= moves - 1;
            let (from, to) = (index / TUBES, index % TUBES);
            let kind = self.stacks[from][self.heights[from] - 1];
            let (old, new) = (self.prices[from][self.heights[from]], self.price(kind, to));

            // The move itself costs one, and the tile's price falls by one, stays or rises by one.
            let cheaper = new.settled & !old.settled | old.twice & !new.twice;
            let dearer = old.settled & !new.settled | new.twice & !old.twice;
            let rest = slack.less(!cheaper & !dearer, dearer);
            if rest.alive == 0 || self.is_avoided(kind, to) {
                continue;
            }

            // An earlier move on other tubes could have been made first, and this tile could have gone
            // straight to wherever it goes next. Both hold until a move touches their tubes.
            let touched = leaving(from) | entering(from) | leaving(to) | entering(to);
            let needless = (needless | ((1 << index) - 1)) & !touched | leaving(to);

            self.heights[from] -= 1;
            self.push(kind, to, new);
            if self.descend(left - 1, rest, needless)? {
                self.found.push(Move { from: from as u8, to: to as u8 });
                return Ok(true);
            }
            self.heights[to] -= 1;
            self.push(kind, from, old);
        }
        Ok(false)
    }

    /// Of two empty tubes, only the first is offered: the goals include the mirror image of each.
    fn legal_moves(&self) -> Moves {
        let mut moves = BETWEEN_TWO_TUBES;
        let mut seen_empty = false;
        for (tube, &height) in self.heights.iter().enumerate() {
            if height == 0 {
                moves &= !leaving(tube);
            }
            if height == HEIGHT || (height == 0 && seen_empty) {
                moves &= !entering(tube);
            }
            seen_empty |= height == 0;
        }
        moves
    }

    #[inline]
    fn is_avoided(&self, kind: Kind, tube: usize) -> bool {
        let filled = Some((&kind, &self.stacks[tube][..self.heights[tube]]));
        self.avoided.iter().any(|avoided| avoided.split_last() == filled)
    }

    #[inline]
    fn price(&self, kind: Kind, tube: usize) -> Price {
        let height = self.heights[tube];
        self.batch.price(kind, tube, &self.stacks[tube][..height], self.prices[tube][height].settled)
    }

    #[inline]
    fn push(&mut self, kind: Kind, tube: usize, price: Price) {
        let height = self.heights[tube];
        self.stacks[tube][height] = kind;
        self.prices[tube][height + 1] = price;
        self.heights[tube] = height + 1;
    }
}
