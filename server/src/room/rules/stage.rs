//! Where a room is between one race and the next, and what each stage allows.

use std::ops::Range;

use hanoi_race_shared::protocol::{Absentee, PlayerId, Refusal, Results, Status, StoppedBy};

use super::Events;
use super::ending::Ending;
use super::ghosts::Ghosts;
use super::race::{ActiveRacer, EndedRace, Race};
use super::racer::not_racing;
use crate::ids::Id;
use crate::room::event::Event;
use crate::room::{Drawn, FoundHint, Match, Moment, Run, SavedRace};

#[derive(Debug)]
pub enum Stage {
    /// The lobby, or the results of the `last` race.
    Idle {
        last: Option<Box<EndedRace>>,
    },
    Countdown(Countdown),
    /// The start is being stored. Nobody has seen the board, and the clock has not begun.
    Starting(Box<Race>),
    Racing(Box<Race>),
    /// No more moves are taken, and the results wait for the solver.
    Ending(Box<Ending>),
}

/// Never stored: after a restart the room is as it was before it.
#[derive(Debug)]
pub struct Countdown {
    pub race: Id,
    pub runs: Vec<Run>,
    pub away: Vec<Absentee>,
    /// None until the countdown is first confirmed.
    pub ends_at: Option<Moment>,
    /// All that it must not outrun is stored.
    pub is_confirmed: bool,
    /// None until it is drawn.
    pub drawn: Option<Box<Drawn>>,
    /// As it will be from the start.
    pub r#match: Option<Box<Match>>,
    /// Its results may not be stored yet.
    pub last: Option<Box<EndedRace>>,
}

impl Countdown {
    /// How many its results will name.
    pub fn rows(&self) -> usize {
        self.r#match.as_ref().map_or(self.runs.len(), |next| next.entrants.len()) + self.away.len()
    }
}

impl Default for Stage {
    fn default() -> Self {
        Self::Idle { last: None }
    }
}

impl Stage {
    /// A race that a restart has interrupted does not end before `grace_until`, so that its players can come back.
    pub(super) fn restore(
        saved: Option<SavedRace>,
        ghosts: &Ghosts,
        challenge: Option<Id>,
        now: Moment,
        grace_until: Moment,
        events: &mut Events,
    ) -> Self {
        let Some(SavedRace { mut header, runs, results, parked }) = saved else { return Self::default() };
        if let Some(results) = results {
            // An amendment is stored in the results alone.
            let struck_out = results.standings.iter().filter(|standing| standing.disqualified);
            header.disqualified = struck_out.map(|standing| standing.player).collect();
            return Self::Idle {
                last: Some(Box::new(EndedRace { race: Race::ended(header, runs), results })),
            };
        }
        let mut race = Race::open(header, runs);
        match parked {
            Some(parked) => race.grace_until = parked.grace_until,
            None => race.resume(grace_until, events),
        }
        race.header.challenge = challenge;
        // Nobody is there to be told.
        race.move_ghosts_until(race.header.clock(now), ghosts, &mut Vec::new());
        Self::Racing(Box::new(race))
    }

    pub(super) fn resume(&mut self, pause: Range<Moment>, grace_until: Moment, events: &mut Events) {
        if let Self::Racing(race) = self {
            race.header.outage = race.header.clock_during(pause);
            race.note_outage();
            race.resume(grace_until, events);
        }
    }

    pub fn is_in_play(&self) -> bool {
        !matches!(self, Self::Idle { .. })
    }

    /// The latest race to start, with its results if it has ended.
    pub fn latest_race(&self) -> Option<(&Race, Option<&Results>)> {
        match self {
            Self::Idle { last } | Self::Countdown(Countdown { last, .. }) => {
                last.as_ref().map(|last| (&last.race, Some(&last.results)))
            }
            Self::Starting(race) | Self::Racing(race) => Some((race, None)),
            Self::Ending(ending) => Some((&ending.race, None)),
        }
    }

    /// The race that has started and has no results.
    pub fn open_race(&self) -> Option<&Race> {
        self.latest_race().filter(|(_, results)| results.is_none()).map(|(race, _)| race)
    }

    /// None between races, and for one who is not in this one.
    pub(super) fn status_of(&self, player: PlayerId) -> Option<Status> {
        match self {
            Self::Idle { .. } => None,
            Self::Countdown(countdown) => {
                countdown.runs.iter().find(|run| run.player == player).map(|run| run.status)
            }
            Self::Starting(_) | Self::Racing(_) | Self::Ending(_) => {
                self.open_race()?.racer(player).map(|racer| racer.run.status)
            }
        }
    }

    /// The race that a move can be meant for. One that has ended still acknowledges repeated moves.
    pub(super) fn begun_race(&self) -> Result<&Race, Refusal> {
        match self {
            Self::Racing(race) => Ok(race),
            Self::Ending(ending) => Ok(&ending.race),
            Self::Idle { last: Some(last) } => Ok(&last.race),
            Self::Idle { last: None } | Self::Countdown(_) | Self::Starting(_) => Err(not_started()),
        }
    }

    /// The way to change a run, which only one who is still racing has.
    pub(super) fn racing(&mut self, player: PlayerId) -> Result<ActiveRacer<'_>, Refusal> {
        match self {
            Self::Racing(race) => race.active(player),
            Self::Ending(ending) => Err(ending.race.entrant(player)?.why_stopped()),
            Self::Idle { last: Some(last) } => Err(last.race.entrant(player)?.why_stopped()),
            Self::Idle { last: None } | Self::Countdown(_) | Self::Starting(_) => Err(not_started()),
        }
    }

    /// One who gives up their seat gives up their race.
    pub(super) fn withdraw(&mut self, player: PlayerId, cause: StoppedBy, events: &mut Events) {
        match self {
            Self::Idle { .. } | Self::Ending(_) => {}
            Self::Countdown(countdown) => {
                for run in countdown.runs.iter_mut().filter(|run| run.player == player) {
                    (run.status, run.stopped_by) = (Status::Resigned, Some(cause));
                    events.push(Event::LeftCountdown { player });
                }
            }
            Self::Starting(race) | Self::Racing(race) => {
                if let Ok(active) = race.active(player) {
                    active.racer.resign(cause, events);
                }
            }
        }
    }

    /// Starts the clock that was waiting for its confirmation.
    pub(super) fn run_clock(&mut self, countdown_ms: u64, now: Moment, events: &mut Events) {
        *self = match std::mem::take(self) {
            Self::Countdown(countdown) => {
                let ends_at = countdown.ends_at.or(Some(now + countdown_ms));
                Self::Countdown(Countdown { ends_at, is_confirmed: true, ..countdown })
            }
            Self::Starting(mut race) => {
                race.run_clock(now, events);
                Self::Racing(race)
            }
            idle @ Self::Idle { .. } => idle,
            Self::Racing(_) | Self::Ending(_) => {
                unreachable!("a stage does not end before its confirmation")
            }
        };
    }

    pub(super) fn take_drawn(&mut self, drawn: Box<Drawn>) {
        let Self::Countdown(countdown) = self else {
            unreachable!("a countdown does not end without its puzzle")
        };
        countdown.drawn = Some(drawn);
    }

    /// The solver takes its time, so the asker may have stopped racing since.
    pub(super) fn take_hint(&mut self, found: FoundHint, events: &mut Events) {
        if let Ok(active) = self.racing(found.player) {
            active.racer.take_hint(found, events);
        }
    }

    pub(super) fn move_ghosts(&mut self, ghosts: &Ghosts, now: Moment, events: &mut Events) {
        let Self::Racing(race) = self else { unreachable!("ghosts have deadlines only in a race") };
        race.move_ghosts_until(race.header.clock(now), ghosts, events);
    }
}

fn not_started() -> Refusal {
    not_racing("The race has not started.")
}
