//! `league_attempts.ended` and `league_months.streaks`

use hanoi_race_shared::Board;
use hanoi_race_shared::protocol::Standing;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::results::StoredStanding;
use crate::league::Streak;
use crate::room::EndedRun;

#[derive(Serialize, Deserialize)]
pub struct StoredEndedRun {
    race: String,
    ended_at: Timestamp,
    interrupted: bool,
    board: Board,
    /// Its name is blank, since the member's can change.
    standing: StoredStanding,
}

impl From<EndedRun> for StoredEndedRun {
    fn from(EndedRun { race, ended_at, interrupted, board, standing }: EndedRun) -> Self {
        let standing = (&Standing { name: String::new(), ..standing }).into();
        Self { race, ended_at, interrupted, board, standing }
    }
}

impl From<StoredEndedRun> for EndedRun {
    fn from(StoredEndedRun { race, ended_at, interrupted, board, standing }: StoredEndedRun) -> Self {
        Self { race, ended_at, interrupted, board, standing: standing.into() }
    }
}

super::matches::same_fields! {
    pub struct StoredStreak for Streak { current: u32, certain: u32, best: u32 }
}
