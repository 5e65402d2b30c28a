use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Deserializer};

use super::{MatchRequest, MatchSettings, MatchView, PlayerId, is_false, wire_types};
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
        /// Its rounds take the place of `puzzle`.
        #[serde(default)]
        pub r#match: Option<MatchSettings>,
        /// The race ends this long after the first person finishes without a hint.
        #[serde(default)]
        pub last_call_ms: Option<u64>,
        /// The level of each computer rival.
        #[serde(default)]
        pub rivals: Vec<u8>,
        /// If true, nobody is sent another racer's moves or board until the results.
        #[serde(default)]
        pub covered: bool,
        /// If true, the server names each new seat, and only the host can rename.
        #[serde(default)]
        pub nicknames: bool,
    }

    /// Some settings, to make a room with or to change. A new `puzzle` ends a `challenge` or a `match`.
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
        #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
        pub r#match: Option<Option<MatchRequest>>,
        #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1_000, max = 600_000))]
        pub last_call_ms: Option<Option<u64>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(length(max = 7), inner(range(min = 1, max = 10)))]
        pub rivals: Option<Vec<u8>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub covered: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub nicknames: Option<bool>,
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
        /// Those who have finished the race under way and left since. They keep their places, unless disqualified.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<PlayerView>>", optional))]
        pub departed: Vec<PlayerView>,
        /// The latest five results, newest first.
        pub history: Vec<Results>,
        pub saving_delayed: bool,
        /// The match that `race` belongs to.
        #[serde(default)]
        pub r#match: Option<MatchView>,
        /// Until the next round's countdown. Null unless a break is running out by itself.
        #[serde(default)]
        pub next_round_in_ms: Option<u64>,
        /// The next race to start, without any seed.
        // This and the race's `puzzle` and `shortest` are None only when read from an older server.
        #[serde(default)]
        #[schemars(with = "Choice")]
        #[cfg_attr(test, ts(as = "Choice"))]
        pub next_puzzle: Option<Choice>,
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
        Started {
            race: String,
            board: Board,
            par: u32,
            ms: u64,
            daily: Option<Date>,
            /// The kind of board, without its seed.
            #[serde(default)]
            #[schemars(with = "Choice")]
            #[cfg_attr(test, ts(as = "Choice"))]
            puzzle: Option<Choice>,
            #[serde(default)]
            #[schemars(with = "u32")]
            #[cfg_attr(test, ts(as = "u32"))]
            shortest: Option<u32>,
            /// What the race's clock will read at its end, once the last call has come.
            last_call: Option<u64>,
        },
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
        /// A recorded run from a challenge, or a computer rival. It has no seat and is never `connected`.
        pub ghost: bool,
        /// The server did not see the run's times for itself: it was played alone, or while the server was away.
        pub self_reported: bool,
        /// A computer rival's level, from 1 to 10. Nobody else has one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub level: Option<u8>,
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
        /// Null until the start, for one who is not in the race, and for others during a covered race.
        pub board: Option<Board>,
        /// Won in this race; 0 until a finish.
        pub stars: u8,
        pub score: Score,
        /// The player may not move until the race's clock reads this.
        #[serde(default)]
        pub wait_ms: u64,
        /// The host has struck out the player's run in this race.
        #[serde(default, skip_serializing_if = "is_false")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub disqualified: bool,
    }

    /// A seat's running score. Each `results` adds its stars, and a win for a finisher of rank 1 who is not
    /// disqualified. A ghost's stays at zero.
    #[derive(Copy, Default)]
    pub struct Score {
        pub wins: u32,
        pub stars: u32,
        /// How many of `wins` were in a race with no other racer. Left out while it is 0.
        #[serde(default, skip_serializing_if = "is_zero")]
        #[cfg_attr(test, ts(as = "Option<u32>", optional))]
        pub alone: u32,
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
        /// The match after this round.
        #[serde(default)]
        pub r#match: Option<MatchView>,
        /// Where each run ended. Only a covered race has these.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<LastBoard>>", optional))]
        pub boards: Vec<LastBoard>,
        /// The seats that missed the race because they were not connected. Left out if there are none.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<Absentee>>", optional))]
        pub away: Vec<Absentee>,
    }

    pub struct LastBoard {
        pub player: PlayerId,
        pub board: Board,
    }

    pub struct Absentee {
        pub player: PlayerId,
        pub name: String,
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
        /// The shortest finish from where the run stopped, or null if that is not known.
        #[serde(default)]
        pub left: Option<u32>,
        /// Null for a finisher.
        #[serde(default)]
        pub stopped_by: Option<StoppedBy>,
        /// How late the racer had to start. It is part of `ms`.
        #[serde(default)]
        pub wait_ms: u64,
        /// The host has struck the run out. It has the last rank, and no stars, points or record.
        #[serde(default)]
        pub disqualified: bool,
        /// A finish that was faster than a person could play. It changes no rank.
        #[serde(default)]
        pub too_fast: bool,
    }

    /// Why a run ended without a finish.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum StoppedBy {
        TimeLimit,
        LastCall,
        Host,
        Absence,
        Resigning,
        Leaving,
        Removal,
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

/// Tells a setting that is given as null from one that is left out.
fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(value: D) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Marks {
    pub fn is_rival(self) -> bool {
        self.level.is_some()
    }

    /// A ghost whose run is a challenge's.
    pub fn is_recorded(self) -> bool {
        self.ghost && !self.is_rival()
    }
}
