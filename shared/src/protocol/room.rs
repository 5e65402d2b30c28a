use jiff::Timestamp;
use jiff::civil::Date;

use super::{PlayerId, is_false, wire_types};
use crate::{Board, Choice, Key, Ranking};

wire_types! {
    pub struct Settings {
        /// With a `challenge`, the kind of its board and never its seed.
        pub puzzle: Choice,
        pub ranking: Ranking,
        pub hints: bool,
        pub countdown_ms: u64,
        pub time_limit_ms: u64,
        /// If false, only the host starts a race, and nobody stands in for the host.
        pub auto_start: bool,
        /// If true, no new seats are given.
        pub locked: bool,
        pub challenge: Option<String>,
    }

    /// Some settings, to make a room with or to change. A new `puzzle` ends a `challenge`.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[cfg_attr(test, ts(optional_fields))]
    pub struct SettingsChange {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub puzzle: Option<Choice>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ranking: Option<Ranking>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub hints: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(max = 30_000))]
        pub countdown_ms: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1_000, max = 7_200_000))]
        pub time_limit_ms: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub auto_start: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub locked: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub challenge: Option<String>,
    }

    /// A room as it stands. With the events that follow it, it gives the exact state.
    pub struct Snapshot {
        /// The play id, or the watch id for one who came by that.
        pub room: String,
        pub watch: String,
        pub phase: Phase,
        pub settings: Settings,
        pub host: Option<PlayerId>,
        pub spectators: u32,
        pub race: Option<RaceView>,
        /// Seats and ghosts, by rising `player`.
        pub players: Vec<PlayerView>,
        /// The latest five results, newest first.
        pub history: Vec<Results>,
        pub saving_delayed: bool,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Phase {
        Lobby,
        Countdown,
        Racing,
        Results,
    }

    #[serde(untagged)]
    pub enum RaceView {
        /// `ms` is the race's clock, which stops with the results.
        Started { race: String, board: Board, par: u32, ms: u64, daily: Option<Date> },
        Countdown { race: String, starts_in_ms: u64 },
    }

    pub struct Presence {
        pub player: PlayerId,
        pub name: String,
        pub connected: bool,
        pub ready: bool,
        pub out: bool,
        #[serde(flatten)]
        pub marks: Marks,
    }

    /// What sets a racer apart from a person who is playing now.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Marks {
        pub bot: bool,
        /// A recorded run from a challenge. It has no seat and is never `connected`.
        pub ghost: bool,
        /// A ghost of a solo run, whose times the server did not see for itself.
        pub self_reported: bool,
    }

    pub struct PlayerView {
        #[serde(flatten)]
        pub presence: Presence,
        /// `racing` from the countdown on; null for one who is not in the race.
        pub status: Option<Status>,
        pub moves: u32,
        /// The time of the latest move, or 0.
        pub ms: u64,
        pub hinted: bool,
        /// Null until the start, and for one who is not in the race.
        pub board: Option<Board>,
        /// Won in this race; 0 until a finish.
        pub stars: u8,
        pub score: Score,
    }

    /// A seat's running score. Each `results` adds its stars, and a win for a finisher of rank 1.
    /// A ghost's stays at zero.
    #[derive(Copy, Default)]
    pub struct Score {
        pub wins: u32,
        pub stars: u32,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Status {
        Racing,
        Finished,
        Resigned,
        TimedOut,
    }

    pub struct Results {
        pub race: String,
        /// Counts the room's races from 1.
        pub number: u32,
        pub key: Key,
        /// The date whose daily this board is.
        pub daily: Option<Date>,
        pub par: u32,
        pub shortest: u32,
        pub ranking: Ranking,
        /// This race's fewest moves by a person without a hint.
        pub fewest_found: Option<u32>,
        /// The race lived through a restart.
        pub interrupted: bool,
        /// The race's clock at its end.
        pub ms: u64,
        pub ended_at: Timestamp,
        /// In rank order.
        pub standings: Vec<Standing>,
    }

    pub struct Standing {
        pub player: PlayerId,
        pub name: String,
        pub rank: u32,
        pub status: Status,
        pub moves: u32,
        pub ms: Option<u64>,
        pub stars: u8,
        pub vs_par: Option<i32>,
        pub hinted: bool,
        pub perfect: bool,
        #[serde(flatten)]
        pub marks: Marks,
    }

    /// An accepted move. An undo is logged as the move that it made.
    #[derive(Copy)]
    pub struct LoggedMove {
        pub from: u8,
        pub to: u8,
        pub ms: u64,
        #[serde(default, skip_serializing_if = "is_false")]
        pub undo: bool,
    }
}
