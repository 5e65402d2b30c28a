//! `matches.state`, and the table in a round's results.

use hanoi_race_shared::Choice;
use hanoi_race_shared::protocol::{MatchView, TableRow};
use serde::{Deserialize, Serialize};

use crate::room::{Entrant, Match, Round, RoundRun};

/// Declares a stored struct with the same fields as another, and the conversions both ways.
/// After each `;` comes a field that is a list of other stored structs.
macro_rules! same_fields {
    ($($vis:vis struct $stored:ident for $own:ident { $($field:ident: $type:ty),* $(; $list:ident: Vec<$item:ty>)* })*) => {$(
        #[derive(Serialize, Deserialize)]
        $vis struct $stored {
            $($field: $type,)*
            $($list: Vec<$item>,)*
        }

        impl From<$own> for $stored {
            fn from($own { $($field,)* $($list,)* }: $own) -> Self {
                Self { $($field,)* $($list: $list.into_iter().map(Into::into).collect(),)* }
            }
        }

        impl From<$stored> for $own {
            fn from($stored { $($field,)* $($list,)* }: $stored) -> Self {
                Self { $($field,)* $($list: $list.into_iter().map(Into::into).collect(),)* }
            }
        }
    )*};
}

pub(super) use same_fields;

same_fields! {
    pub struct StoredMatch for Match {
        puzzles: Vec<Choice>, round: u32, is_over: bool; entrants: Vec<StoredEntrant>; ended: Vec<StoredRound>
    }

    struct StoredEntrant for Entrant { player: u32, name: String, level: Option<u8> }

    struct StoredRound for Round { puzzle: Choice, shortest: u32; runs: Vec<StoredRoundRun> }

    struct StoredRoundRun for RoundRun {
        player: u32, finish_ms: Option<u64>, wait_ms: u64, hinted: bool, points: u32, won: bool, stars: u8
    }

    pub struct StoredMatchView for MatchView {
        round: u32, rounds: u32, over: bool, puzzles: Vec<Choice>; table: Vec<StoredRow>
    }

    struct StoredRow for TableRow {
        player: u32, name: String, points: u32, gained: u32, rank: u32, previous_rank: u32, wins: u32, stars: u32,
        by_round: Vec<Option<u32>>, level: Option<u8>
    }
}
