//! What the rules can be asked or told.

use std::ops::Range;

use hanoi_race_shared::protocol::{PlayerId, Refusal};
use hanoi_race_shared::{Board, Move};

use crate::ids::Id;
use crate::room::{Change, Drawn, FoundHint, Lineup, Moment};

pub enum Input {
    Join(NewSeat),
    Act(PlayerId, Action),
    Reconnected {
        player: PlayerId,
        lag_ms: Option<u64>,
    },
    Disconnected {
        player: PlayerId,
    },
    Lag {
        player: PlayerId,
        ms: u64,
    },
    /// Answers `Need::Puzzle`. The rules have no random source, so the id of a later race comes with it.
    Drawn {
        drawn: Box<Drawn>,
        next_race_id: Id,
    },
    /// Answers `Need::Hint`.
    HintFound(FoundHint),
    /// Answers `Need::Left`.
    LeftFound(Board, Option<u32>),
    LinedUp(Box<Lineup>),
    /// Answers `Need::Confirmation`.
    Confirmed,
    /// The server has stood still for this time.
    Resumed(Range<Moment>),
    /// The wall clock has jumped, and now reads this.
    WallClockSet(Moment),
    /// A deadline has come.
    Tick,
}

pub struct NewSeat {
    /// As it was typed.
    pub name: String,
    pub token_hash: String,
    pub bot: bool,
    pub lag_ms: Option<u64>,
}

pub enum Action {
    Move(MoveRequest),
    Ready(bool),
    SitOut(bool),
    Hint,
    Resign,
    Leave,
    /// One's own seat, unless it names a player. The name is as it was typed.
    Rename(Option<PlayerId>, String),
    ClaimHost,
    AsHost(HostAction),
}

pub enum HostAction {
    Start,
    End,
    EndMatch,
    Kick(PlayerId),
    MakeHost(PlayerId),
    /// With the race that the host means, if they say.
    Disqualify(PlayerId, Option<String>),
    /// Only the host hears what is wrong with the settings.
    Configure(Box<Result<Change, Refusal>>),
}

/// A player's move number `n`: `step`, or without one an undo.
pub struct MoveRequest {
    /// The race that the client means it for, if it says.
    pub race: Option<String>,
    pub n: u32,
    pub step: Option<Move>,
    /// When the player made it, if they say.
    pub at: Option<u64>,
}
