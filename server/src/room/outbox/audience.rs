//! Who sees what: the message that each event becomes, and for whom.

use hanoi_race_shared::protocol::{Moved, Phase, PlayerId, Refusal, ServerMessage, Snapshot};

use crate::ids::Access;
use crate::room::Rename;
use crate::room::event::{Event, HostChange, Need};
use crate::room::rules::Rules;

pub enum Announcement {
    Nobody,
    Everybody(ServerMessage),
    /// For everybody, and ahead of what waits.
    Move(Moved),
    /// For the mover alone, and not before everybody has had it.
    RepeatedMove(Moved),
    /// For whichever socket holds the seat by then.
    Seat(PlayerId, ServerMessage),
    /// Everybody hears that the player has left. The player then hears why, and their socket is closed.
    Departure(PlayerId, Option<Box<Refusal>>),
    /// For the server itself.
    Request(Need),
}

pub fn announcement(event: Event, rules: &Rules) -> Announcement {
    use Announcement::{Departure, Everybody, Nobody, RepeatedMove, Request, Seat};
    let next_puzzle = || Box::new(rules.next_puzzle().clone());
    // The count of spectators is filled in when the message is sent.
    let room = |host| {
        let settings = Box::new(rules.settings().clone());
        ServerMessage::Room { host, settings, spectators: 0, next_puzzle: next_puzzle() }
    };
    match event {
        Event::Seated(presence)
        | Event::ConnectionChanged(presence)
        | Event::ReadyChanged(presence)
        | Event::SitOutChanged(presence)
        | Event::GhostAdded(presence) => Everybody(ServerMessage::Presence(presence)),
        Event::SeatFreed { player, reason } => Departure(player, reason),
        Event::Renamed(Rename { player, name }) => Everybody(ServerMessage::Renamed { player, name }),
        Event::GhostRemoved { player } => Everybody(ServerMessage::Left { player }),
        Event::HostChosen(HostChange { from, to }) | Event::HostPassedOn(HostChange { from, to }) => {
            if from == to { Nobody } else { Everybody(room(to)) }
        }
        Event::Configured | Event::NextPuzzleChanged => Everybody(room(rules.acting_host())),

        Event::CountdownCalled { race, ms, racers, waits, r#match } => Everybody(ServerMessage::Countdown {
            race: race.to_string(),
            starts_in_ms: ms,
            racers,
            waits,
            r#match,
        }),
        Event::RaceStarted { race, board, par, shortest, daily, kind } => {
            let (race, next_puzzle) = (race.to_string(), next_puzzle());
            Everybody(ServerMessage::Started { race, board, par, daily, puzzle: kind, shortest, next_puzzle })
        }
        Event::Moved { moved, .. } | Event::GhostMoved(moved) => Announcement::Move(moved),
        Event::WinningMove(moved) => Everybody(ServerMessage::Moved(moved)),
        Event::MoveRepeated(moved) => RepeatedMove(moved),
        Event::FirstHintTaken { player } => Everybody(ServerMessage::Hinted { player }),
        Event::HintGiven { player, hint, n } => {
            Seat(player, ServerMessage::Hint { from: hint.step.from, to: hint.step.to, n, word: hint.word })
        }
        Event::HintFailed { player, refusal } => Seat(player, ServerMessage::Error(*refusal)),
        Event::Finished { player, moves, ms, stars, vs_par } => {
            Everybody(ServerMessage::Finished { player, moves, ms, stars, vs_par })
        }
        Event::LeftCountdown { player } | Event::Resigned { player } => {
            Everybody(ServerMessage::Resigned { player })
        }
        Event::Disqualified { player } => Everybody(ServerMessage::Disqualified { player }),
        Event::LastCall { ms } => Everybody(ServerMessage::LastCall { ms }),
        Event::RaceEnded(results) => Everybody(ServerMessage::Results(results)),
        Event::Amended(results) => Everybody(ServerMessage::Amended { results }),
        Event::BreakTimed(starts_in_ms) => Everybody(ServerMessage::NextRound { starts_in_ms }),
        Event::MatchChanged(view) => Everybody(ServerMessage::Match(view)),

        Event::FoundAway { .. }
        | Event::StartDelayed
        | Event::SelfReported { .. }
        | Event::RaceInterrupted
        | Event::WallClockSet
        | Event::MatchAdvanced
        | Event::AttemptChanged
        | Event::TimedOut { .. }
        | Event::Scored { .. } => Nobody,
        Event::Needs(need) => Request(need),
    }
}

/// Whether a racer's moves and board are for that racer alone just now.
pub fn is_covered(snapshot: &Snapshot) -> bool {
    snapshot.settings.covered && snapshot.phase == Phase::Racing
}

/// `viewer` is the seat that it is for, if any. One who came by the watch id must not learn the play id.
pub fn visible_to(access: Access, viewer: Option<PlayerId>, mut snapshot: Snapshot) -> Snapshot {
    if is_covered(&snapshot) {
        let all = snapshot.players.iter_mut().chain(&mut snapshot.departed);
        let others = all.filter(|player| Some(player.presence.player) != viewer);
        others.for_each(|player| player.board = None);
    }
    match access {
        Access::Play => snapshot,
        Access::Watch => Snapshot { room: snapshot.watch.clone(), ..snapshot },
    }
}
