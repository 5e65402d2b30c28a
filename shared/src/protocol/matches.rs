use super::{PlayerId, wire_types};
use crate::Choice;

wire_types! {
    pub struct MatchSettings {
        pub rounds: Vec<Choice>,
        /// From a round's results to the next countdown.
        pub break_ms: u64,
        /// Whether the faster racers start late.
        pub handicap: bool,
    }

    /// The `match` setting as a client gives it.
    #[serde(deny_unknown_fields)]
    #[cfg_attr(test, ts(optional_fields))]
    pub struct MatchRequest {
        #[schemars(length(min = 2, max = 15))]
        pub rounds: Vec<Choice>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(max = 120_000))]
        pub break_ms: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub handicap: Option<bool>,
    }

    /// A match as it stands.
    pub struct MatchView {
        /// The round under way, or else the latest one, from 1.
        pub round: u32,
        pub rounds: u32,
        pub over: bool,
        /// What each round is, without any seed.
        pub puzzles: Vec<Choice>,
        /// In rank order.
        pub table: Vec<TableRow>,
    }

    pub struct TableRow {
        pub player: PlayerId,
        pub name: String,
        pub points: u32,
        /// The points of `round`, which are 0 until it ends.
        pub gained: u32,
        pub rank: u32,
        /// The rank without `gained`.
        pub previous_rank: u32,
        /// Rounds won.
        pub wins: u32,
        pub stars: u32,
        /// The points of each round that has ended, or null for one that the player was not in.
        pub by_round: Vec<Option<u32>>,
        /// A computer rival's level.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub level: Option<u8>,
    }

    /// A racer may not move until the race's clock reads `ms`.
    #[derive(Copy)]
    pub struct Wait {
        pub player: PlayerId,
        pub ms: u64,
    }
}
