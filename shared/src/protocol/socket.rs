use jiff::civil::Date;
use serde_json::Value;

use super::{
    LoggedMove, MatchView, PlayerId, Presence, Refusal, Results, Settings, SettingsChange, Snapshot, Wait,
    is_false, wire_types,
};
use crate::{Board, Choice};

wire_types! {
    /// What a client sends. The first message is `join` or `watch`.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum ClientMessage {
        /// Takes a seat, or with `token` takes back one's own, whose name stays as it was.
        Join {
            #[serde(default)]
            name: String,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            token: Option<String>,
            /// 32 random hex digits for the new seat's token. If the welcome is lost, the same join finds that seat.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            new_token: Option<String>,
            #[serde(default, skip_serializing_if = "is_false")]
            bot: bool,
        },
        Watch,
        Ready { ready: bool },
        SitOut { out: bool },
        /// `n` counts this player's moves in this race, from 1.
        Move {
            n: u32,
            from: u8,
            to: u8,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            race: Option<String>,
            /// The race's clock when the player made the move. It counts only after the server was away.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            at: Option<u64>,
        },
        Undo {
            n: u32,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            race: Option<String>,
            /// The race's clock when the player made the move. It counts only after the server was away.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            at: Option<u64>,
        },
        Hint,
        Resign,
        Leave,
        Ping {
            #[serde(default)]
            t: Value,
        },
        Start,
        Configure {
            // Kept raw, so that a wrong setting is `bad_settings` rather than `bad_message`.
            #[schemars(with = "SettingsChange")]
            #[cfg_attr(test, ts(as = "SettingsChange"))]
            settings: Value,
        },
        End,
        Kick { player: PlayerId },
        MakeHost { player: PlayerId },
        /// Ends any race under way, and closes the match as it stands.
        EndMatch,
        /// Changes one's own name, or as host that of any `player` who is or was in the room.
        Rename {
            name: String,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            player: Option<PlayerId>,
        },
        /// Strikes out a run in the race under way, or else in the latest. With `race`, only if it is that one.
        Disqualify {
            player: PlayerId,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            race: Option<String>,
        },
        /// Takes the role in a room that has no host.
        ClaimHost,
    }

    /// What the server sends. Clients ignore types and fields that they do not know.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum ServerMessage {
        /// `log` is the newcomer's own moves in this race.
        Welcome {
            protocol: u32,
            player: Option<PlayerId>,
            token: Option<String>,
            log: Vec<LoggedMove>,
            room: Box<Snapshot>,
        },
        Presence(Presence),
        Left { player: PlayerId },
        Room { host: Option<PlayerId>, settings: Box<Settings>, spectators: u32, next_puzzle: Box<Choice> },
        /// Clears everybody's `ready` and last race. Those in `racers` become `racing`.
        Countdown {
            race: String,
            starts_in_ms: u64,
            racers: Vec<PlayerId>,
            waits: Vec<Wait>,
            r#match: Option<Box<MatchView>>,
        },
        /// `puzzle` is this board's kind, without its seed.
        Started {
            race: String,
            board: Board,
            par: u32,
            daily: Option<Date>,
            puzzle: Box<Choice>,
            shortest: u32,
            next_puzzle: Box<Choice>,
        },
        Moved(Moved),
        /// Takes the place of another racer's `moved` in a covered race.
        Progress { player: PlayerId, n: u32, ms: u64 },
        /// For the asker alone, from the position after their move `n`.
        Hint {
            from: u8,
            to: u8,
            n: u32,
            /// On a word board: a word that the hinted route ends on, and that the board does not spell yet.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[cfg_attr(test, ts(optional))]
            word: Option<String>,
        },
        /// A racer took their first hint of this race.
        Hinted { player: PlayerId },
        Finished { player: PlayerId, moves: u32, ms: u64, stars: u8, vs_par: i32 },
        Resigned { player: PlayerId },
        /// The player's run in the race under way is struck out, and has no stars.
        Disqualified { player: PlayerId },
        /// The race will end when its clock reads `ms`. A disqualification can put that off, as far as the time limit.
        LastCall { ms: u64 },
        Results(Box<Results>),
        /// Replaces the latest results, after a disqualification.
        Amended { results: Box<Results> },
        /// The name changes everywhere in the room, past results included.
        Renamed { player: PlayerId, name: String },
        /// The next round's countdown begins by itself after this long. Null when that no longer holds.
        NextRound { starts_in_ms: Option<u64> },
        /// The match has changed between races: the host has closed it, or amended its last round in a countdown.
        Match(Box<MatchView>),
        /// While `delayed`, moves go on, but seats, starts, hints, finishes and results wait to be stored.
        Saving { delayed: bool },
        Pong { t: Value },
        Error(Refusal),
    }

    /// An accepted move, and its sender's acknowledgement.
    #[derive(Copy)]
    pub struct Moved {
        pub player: PlayerId,
        pub n: u32,
        pub from: u8,
        pub to: u8,
        pub ms: u64,
        /// The shortest finish from here, in Hanoi only.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub left: Option<u32>,
        #[serde(default, skip_serializing_if = "is_false")]
        pub undo: bool,
    }
}
