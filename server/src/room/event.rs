//! What the rules say has happened, and how each of those things is stored.

use hanoi_race_shared::protocol::{Moved, PlayerId, Presence, Refusal, Results};
use hanoi_race_shared::{Board, Choice, Move};
use jiff::civil::Date;

use crate::ids::Id;

pub enum Event {
    Seated(Presence),
    ConnectionChanged(Presence),
    ReadyChanged(Presence),
    SitOutChanged(Presence),
    /// The player was connected when the room last left memory.
    FoundAway {
        player: PlayerId,
    },
    /// `reason` is for a player who did not ask for it.
    SeatFreed {
        player: PlayerId,
        reason: Option<Box<Refusal>>,
    },
    GhostAdded(Presence),
    GhostRemoved {
        player: PlayerId,
    },
    HostChosen(HostChange),
    /// Somebody came or went, and the role passed on by itself.
    HostPassedOn(HostChange),
    Configured,

    CountdownCalled {
        race: Id,
        ms: u64,
        racers: Vec<PlayerId>,
    },
    LeftCountdown {
        player: PlayerId,
    },
    RaceStarted {
        race: Id,
        board: Board,
        par: u32,
        daily: Option<Date>,
    },
    /// The clock began noticeably later than the start that was stored.
    StartDelayed,
    RaceInterrupted,
    /// Stored moments are the wall clock's, so they have all changed.
    WallClockSet,
    /// A move that does not win.
    Moved {
        race: Id,
        moved: Moved,
    },
    /// The same of a ghost, whose moves follow from its challenge and the clock.
    GhostMoved(Moved),
    WinningMove(Moved),
    /// A client sent a move again that had been accepted.
    MoveRepeated(Moved),
    FirstHintTaken {
        player: PlayerId,
    },
    /// For the board after the player's move `n`.
    HintGiven {
        player: PlayerId,
        step: Move,
        n: u32,
    },
    HintFailed {
        player: PlayerId,
        refusal: Box<Refusal>,
    },
    Finished {
        player: PlayerId,
        moves: u32,
        ms: u64,
        stars: u8,
        vs_par: i32,
    },
    Resigned {
        player: PlayerId,
    },
    TimedOut {
        player: PlayerId,
    },
    /// A finish was added to the seat's running score.
    Scored {
        player: PlayerId,
    },
    RaceEnded(Box<Results>),

    Needs(Need),
}

/// Who acted as host before and after. They can be the same, as when a stand-in becomes the host.
#[derive(Clone, Copy)]
pub struct HostChange {
    pub from: Option<PlayerId>,
    pub to: Option<PlayerId>,
}

/// What the rules cannot find out for themselves. Each is answered by an input.
pub enum Need {
    Puzzle(Choice),
    Hint(PlayerId, Board),
    /// Word that the events so far are safe to announce. A clock that ran before that would cost players time.
    Confirmation,
}

pub enum Durability {
    /// A restart forgets it, or other events store it.
    NotStored,
    /// Announced at once, even ahead of what waits, because a client can send a lost move again.
    Journal(Id, Moved),
    /// Stored with the next save, which nothing waits for. A restart would work it out again.
    Eventually(Part),
    /// Neither this event nor a later one is announced until the part is stored.
    BeforeAnnouncing(Part),
}

/// A part of a room that a save can hold. The header is in every save.
pub enum Part {
    Header,
    Seat(PlayerId),
    Race,
    /// With its race.
    Run(PlayerId),
    AllRuns,
    /// With its race.
    Parking,
    Moments,
}

impl Event {
    /// One exhaustive match, so that a new event cannot compile without a decision on storage.
    pub fn durability(&self) -> Durability {
        use Durability::{BeforeAnnouncing, Eventually, Journal, NotStored};
        match *self {
            Self::Seated(Presence { player, .. })
            | Self::SitOutChanged(Presence { player, .. })
            | Self::SeatFreed { player, .. }
            | Self::LeftCountdown { player }
            | Self::Scored { player } => BeforeAnnouncing(Part::Seat(player)),
            Self::GhostAdded(_) | Self::GhostRemoved { .. } | Self::HostChosen(_) | Self::Configured => {
                BeforeAnnouncing(Part::Header)
            }
            Self::RaceStarted { .. } => BeforeAnnouncing(Part::AllRuns),
            Self::WinningMove(Moved { player, .. })
            | Self::FirstHintTaken { player }
            | Self::Finished { player, .. }
            | Self::Resigned { player }
            | Self::TimedOut { player } => BeforeAnnouncing(Part::Run(player)),
            Self::RaceEnded(_) => BeforeAnnouncing(Part::Race),

            Self::ConnectionChanged(Presence { player, .. }) | Self::FoundAway { player } => {
                Eventually(Part::Seat(player))
            }
            Self::HostPassedOn(_) => Eventually(Part::Header),
            Self::StartDelayed => Eventually(Part::Race),
            // Another server may have parked the race while this one was loading it.
            Self::RaceInterrupted => Eventually(Part::Parking),
            Self::WallClockSet => Eventually(Part::Moments),

            Self::Moved { race, moved } => Journal(race, moved),

            Self::ReadyChanged(_)
            | Self::CountdownCalled { .. }
            | Self::GhostMoved(_)
            | Self::MoveRepeated(_)
            | Self::HintGiven { .. }
            | Self::HintFailed { .. }
            | Self::Needs(_) => NotStored,
        }
    }
}
