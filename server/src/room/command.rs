//! What goes into a room and what comes out.

use std::ops::Range;

use hanoi_race_shared::protocol::{ClientMessage, LoggedMove, Moved, PlayerId, Refusal, ServerMessage};
use hanoi_race_shared::{Board, Choice, Move};

use super::{Change, Lineup, Moment, Puzzle, Save};
use crate::ids::{Access, ConnId, Id};

pub enum Command {
    /// A socket opened. `token` becomes its seat's, should it take one.
    Arrive {
        conn: ConnId,
        access: Access,
        token: Id,
    },
    Socket(ConnId, FromSocket),
    /// Answers [`Effect::Draw`].
    Drawn {
        drawn: Box<Drawn>,
        next_race_id: Id,
    },
    HintFound(Box<FoundHint>),
    /// Answers [`Effect::FindLeft`], with None if the solver gave up.
    LeftFound(Board, Option<u32>),
    LinedUp(Box<Lineup>),
    /// Answers [`Effect::Save`], as does `StoreFailed`.
    Stored,
    StoreFailed,
    /// Moves given to the journal are not being stored.
    JournalStalled,
    /// The server has stood still for this time.
    Resumed(Range<Moment>),
    /// The wall clock has jumped, and now reads this.
    WallClockSet(Moment),
    Tick,
}

pub enum FromSocket {
    Say(ClientMessage),
    /// A `configure` whose challenge has been looked up.
    Configure(Box<Result<Change, Refusal>>),
    /// Passes through the room so that the refusal keeps its place among the answers.
    Unreadable(Box<Refusal>),
    /// The least round trip measured so far.
    Lag {
        ms: u64,
    },
    Gone,
}

impl FromSocket {
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Say(ClientMessage::Move { .. } | ClientMessage::Undo { .. }))
    }
}

/// What a race needs before it can start.
pub struct Draw {
    pub choice: Choice,
    /// The levels of its computer rivals.
    pub rivals: Vec<u8>,
    /// It is a later round of a match, which can begin with nobody asking.
    pub is_later_round: bool,
}

#[derive(Debug)]
pub struct Drawn {
    pub puzzle: Puzzle,
    /// Each rival's whole run.
    pub rival_runs: Vec<Vec<LoggedMove>>,
}

/// Answers [`Effect::FindHint`].
pub struct FoundHint {
    pub player: PlayerId,
    pub board: Board,
    pub hint: Result<Hint, Refusal>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub step: Move,
    /// On a word board, a word to aim for.
    pub word: Option<String>,
}

pub enum Effect {
    Send(Audience, ServerMessage),
    Close(ConnId, CloseCode),
    /// To be stored within 250 ms, and no later than the next save.
    Journal(Id, Moved),
    /// To be stored at once. A room has one save under way at most.
    Save(Box<Save>),
    Draw(Box<Draw>),
    FindHint(PlayerId, Board),
    /// The length of the shortest finish.
    FindLeft(Board),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    All,
    /// All, of whom only the mover needs it at once. A ghost has no socket.
    Move(Option<ConnId>),
    /// All but the mover, none of whom needs it at once.
    Others(ConnId),
    One(ConnId),
    /// A welcome. The socket is one of "all" from here on.
    NewPlayer(ConnId),
    NewSpectator(ConnId),
}

/// Why a socket is closed. The value is its close code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CloseCode {
    Done = 1000,
    BrokeProtocol = 1002,
    NotText = 1007,
    BrokeLimit = 1008,
    TooLarge = 1009,
    ComeBack = 1012,
    TryLater = 1013,
}

impl Audience {
    pub fn is_broadcast(self) -> bool {
        matches!(self, Self::All | Self::Move(_) | Self::Others(_))
    }
}
