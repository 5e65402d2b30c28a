//! The exact solver: IDA* toward every winning arrangement, 64 of them at a time.
//!
//! - `tiles` numbers the board's letters, so that small tables can be indexed by them.
//! - `goals` lists the winning arrangements, by a first lower bound on their distance.
//! - `batch` holds 64 arrangements as one bit of each table entry, and prices a tile for all at once.
//! - `search` is the depth-first search toward one batch.

mod batch;
mod goals;
mod search;
mod tiles;

use self::batch::Batch;
use self::goals::{Goals, Usage};
use self::tiles::Tiles;
use super::{Tubes, Word};
use crate::{Budget, Move, SolveError};

/// What setting up costs, in nodes of search that take as long.
const LISTING_NODES: u64 = 200;
const TRIPLES_PER_NODE: u64 = 4;
const BATCH_NODES: u64 = 30;

/// A shortest route to any win.
pub(crate) fn solve(tubes: &Tubes, budget: &mut Budget) -> Result<Vec<Move>, SolveError> {
    shortest(tubes, |_| Some(Usage::Familiar), &[], budget)
}

/// The shortest route that makes no tube read as one of `avoided`, which is sorted, and ends on none. Among
/// equals it has the most familiar words. It is `Unsolvable` if every win has an avoided word.
pub(super) fn solve_avoiding(
    tubes: &Tubes,
    avoided: &[&[u8]],
    budget: &mut Budget,
) -> Result<Vec<Move>, SolveError> {
    let lexicon = tubes.edition().lexicon();
    let usage = |word: &Word| {
        let usage = if lexicon.is_familiar(word) { Usage::Familiar } else { Usage::Rare };
        avoided.binary_search(&&word[..]).is_err().then_some(usage)
    };
    shortest(tubes, usage, avoided, budget)
}

fn shortest(
    tubes: &Tubes,
    usage: impl Fn(&Word) -> Option<Usage>,
    avoided: &[&[u8]],
    budget: &mut Budget,
) -> Result<Vec<Move>, SolveError> {
    if tubes.is_won() {
        return Ok(Vec::new());
    }
    budget.spend(LISTING_NODES)?;
    let tiles = Tiles::new(tubes);
    let avoided: Vec<_> = avoided.iter().filter_map(|tube| tiles.kinds_of(tube)).collect();
    let mut goals = Goals::new(&tiles, &tubes.edition().lexicon().accepted, usage);
    match goals.triples() {
        0 => return Err(SolveError::Unsolvable),
        triples => budget.spend(triples as u64 / TRIPLES_PER_NODE)?,
    }
    // Eight free places let any arrangement be reached from any other, by many ways, so this ends.
    let mut length = 0;
    loop {
        length += 1;
        for some in goals.within(length, budget)?.iter().flat_map(|equals| equals.chunks(Batch::WIDTH)) {
            budget.spend(BATCH_NODES)?;
            let batch = Batch::new(some, tiles.kinds);
            if let Some(route) = search::route(&tiles, &batch, &avoided, length, budget)? {
                return Ok(route);
            }
        }
    }
}
