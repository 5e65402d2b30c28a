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
use self::goals::Goals;
use self::tiles::Tiles;
use super::Tubes;
use crate::{Budget, Move, SolveError};

/// What setting up costs, in nodes of search that take as long.
const LISTING_NODES: u64 = 200;
const TRIPLES_PER_NODE: u64 = 4;
const BATCH_NODES: u64 = 30;

pub(crate) fn solve(tubes: &Tubes, budget: &mut Budget) -> Result<Vec<Move>, SolveError> {
    if tubes.is_won() {
        return Ok(Vec::new());
    }
    budget.spend(LISTING_NODES)?;
    let tiles = Tiles::new(tubes);
    let mut goals = Goals::new(&tiles, &tubes.edition().lexicon().accepted);
    match goals.triples() {
        0 => return Err(SolveError::Unsolvable),
        triples => budget.spend(triples as u64 / TRIPLES_PER_NODE)?,
    }
    // Eight free places let any arrangement be reached from any other, so this ends.
    let mut length = 0;
    loop {
        length += 1;
        for some in goals.within(length, budget)?.chunks(Batch::WIDTH) {
            budget.spend(BATCH_NODES)?;
            if let Some(route) = search::route(&tiles, &Batch::new(some, tiles.kinds), length, budget)? {
                return Ok(route);
            }
        }
    }
}
