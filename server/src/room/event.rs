//! What the rules say has happened, and how each of those things is stored.

use hanoi_race_shared::protocol::{MatchView, Moved, PlayerId, Presence, Refusal, Results, Wait};
use hanoi_race_shared::{Board, Choice};
use jiff::civil::Date;

use super::{Draw, Hint, Rename};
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
    Renamed(Rename),
    GhostAdded(Presence),
    GhostRemoved {
        player: PlayerId,
    },
    HostChosen(HostChange),
    /// Somebody came or went, and the role passed on by itself.
    HostPassedOn(HostChange),
    Configured,
    /// By itself: a match was cut short, or a new daily is out.
    NextPuzzleChanged,
    /// It has begun, or has other ghosts.
    AttemptChanged,

    CountdownCalled {
        race: Id,
        ms: u64,
        racers: Vec<PlayerId>,
        waits: Vec<Wait>,
        r#match: Option<Box<MatchView>>,
    },
    LeftCountdown {
        player: PlayerId,
    },
    RaceStarted {
        race: Id,
        board: Board,
        par: u32,
        shortest: u32,
        daily: Option<Date>,
        kind: Box<Choice>,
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
    /// The same of a ghost, whose moves follow from what is stored and the clock.
    GhostMoved(Moved),
    WinningMove(Moved),
    /// A client sent a move again that had been accepted.
    MoveRepeated(Moved),
    /// The first of a run's times was taken on its player's word.
    SelfReported {
        player: PlayerId,
    },
    FirstHintTaken {
        player: PlayerId,
    },
    /// For the board after the player's move `n`.
    HintGiven {
        player: PlayerId,
        hint: Box<Hint>,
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
    /// In the race under way.
    Disqualified {
        player: PlayerId,
    },
    /// The seat's running score has changed.
    Scored {
        player: PlayerId,
    },
    LastCall {
        ms: u64,
    },
    RaceEnded(Box<Results>),
    Amended(Box<Results>),

    /// A round began, ended or was amended.
    MatchAdvanced,
    /// The break runs out after this long, or with None no longer runs.
    BreakTimed(Option<u64>),
    /// In a way that no other event tells of: it was closed in a break, or amended in a countdown.
    MatchChanged(Box<MatchView>),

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
    Puzzle(Box<Draw>),
    Hint(PlayerId, Board),
    Left(Board),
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
    /// With its seat, if it has one.
    Name(Rename),
    Race,
    Amendment,
    /// With its race.
    Run(PlayerId),
    AllRuns,
    /// With its race.
    Parking,
    Moments,
    Match,
    Attempt,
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
            Self::Renamed(ref rename) => BeforeAnnouncing(Part::Name(rename.clone())),
            Self::GhostAdded(_) | Self::GhostRemoved { .. } | Self::HostChosen(_) | Self::Configured => {
                BeforeAnnouncing(Part::Header)
            }
            Self::RaceStarted { .. } => BeforeAnnouncing(Part::AllRuns),
            Self::WinningMove(Moved { player, .. })
            | Self::FirstHintTaken { player }
            | Self::Finished { player, .. }
            | Self::Resigned { player }
            | Self::TimedOut { player } => BeforeAnnouncing(Part::Run(player)),
            Self::LastCall { .. } | Self::Disqualified { .. } | Self::RaceEnded(_) => {
                BeforeAnnouncing(Part::Race)
            }
            Self::AttemptChanged => BeforeAnnouncing(Part::Attempt),
            Self::Amended(_) => BeforeAnnouncing(Part::Amendment),
            Self::MatchAdvanced | Self::MatchChanged(_) => BeforeAnnouncing(Part::Match),

            Self::ConnectionChanged(Presence { player, .. }) | Self::FoundAway { player } => {
                Eventually(Part::Seat(player))
            }
            Self::HostPassedOn(_) => Eventually(Part::Header),
            Self::SelfReported { player } => Eventually(Part::Run(player)),
            Self::StartDelayed => Eventually(Part::Race),
            // Another server may have parked the race while this one was loading it.
            Self::RaceInterrupted => Eventually(Part::Parking),
            Self::WallClockSet => Eventually(Part::Moments),

            Self::Moved { race, moved } => Journal(race, moved),

            Self::ReadyChanged(_)
            | Self::NextPuzzleChanged
            | Self::BreakTimed(_)
            | Self::CountdownCalled { .. }
            | Self::GhostMoved(_)
            | Self::MoveRepeated(_)
            | Self::HintGiven { .. }
            | Self::HintFailed { .. }
            | Self::Needs(_) => NotStored,
        }
    }
}
