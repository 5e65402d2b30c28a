//! A room's results, newest first, read a few at a time and written as a page or a file.

use hanoi_race_shared::protocol::Results;

use crate::ids::RoomCode;
use crate::store::Store;
use crate::web::history::{PIECE_BYTES, Parts};

const FIRST_RACES_PER_READ: u32 = 4;
const MAX_RACES_PER_READ: u32 = 25;
/// A round of 64 players with a full table, all with the longest names.
const BIGGEST_RESULTS_BYTES: usize = 256 * 1024;

#[derive(Clone, Copy)]
pub enum Races {
    All,
    Best,
}

pub struct Layout {
    pub head: &'static str,
    pub race: fn(Results) -> anyhow::Result<Vec<u8>>,
    pub between: &'static str,
    /// Given where the next page begins, if there is one.
    pub tail: fn(Option<u32>) -> String,
}

pub struct Listing {
    layout: Layout,
    room: RoomCode,
    races: Races,
    before: u32,
    limit: u32,
    listed: u32,
    /// Follows how many fit a piece, since the rest of a read is not kept.
    races_per_read: u32,
}

impl Listing {
    pub fn new(layout: Layout, room: RoomCode, races: Races, before: u32, limit: u32) -> Self {
        Self { layout, room, races, before, limit, listed: 0, races_per_read: FIRST_RACES_PER_READ }
    }
}

impl Parts for Listing {
    fn held_bytes(&self) -> usize {
        PIECE_BYTES + BIGGEST_RESULTS_BYTES
    }

    async fn write_next(&mut self, store: &Store, piece: &mut Vec<u8>) -> anyhow::Result<bool> {
        let Layout { head, race, between, tail } = self.layout;
        // One more than the page holds tells whether there is a next.
        let wanted = self.races_per_read.min((self.limit - self.listed).saturating_add(1));
        let found = match self.races {
            Races::All => store.results_of_room(self.room, self.before, wanted).await?,
            Races::Best => store.best_results(self.room, self.before, wanted).await?,
        };
        if self.listed == 0 {
            piece.extend(head.as_bytes());
        }
        let are_the_last = found.len() < wanted as usize;
        for (used, results) in (0..).zip(found) {
            if self.listed == self.limit {
                piece.extend(tail(Some(self.before)).as_bytes());
                return Ok(true);
            } else if used > 0 && piece.len() >= PIECE_BYTES {
                return Ok(false);
            } else if self.listed > 0 {
                piece.extend(between.as_bytes());
            }
            (self.before, self.listed) = (results.number, self.listed + 1);
            self.races_per_read = MAX_RACES_PER_READ.min(2 * (used + 1));
            piece.extend(race(results)?);
        }
        if are_the_last {
            piece.extend(tail(None).as_bytes());
        }
        Ok(are_the_last)
    }
}

pub fn as_json(results: Results) -> anyhow::Result<Vec<u8>> {
    Ok(serde_json::to_vec(&results)?)
}
