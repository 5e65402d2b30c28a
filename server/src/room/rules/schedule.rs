//! Which race comes next: its id, its number and its puzzle.

use hanoi_race_shared::protocol::{Presence, Settings, Status};
use hanoi_race_shared::{Choice, Tier};
use jiff::civil::Date;

use super::Events;
use super::race::EndedRace;
use super::roster::{Roster, Seat};
use super::stage::Countdown;
use crate::ids::Id;
use crate::room::event::{Event, Need};
use crate::room::{Moment, Puzzle, RaceHeader, Run};

/// The list is in every save, and any past day has a daily.
const REMEMBERED_DAILIES: usize = 400;

#[derive(Debug)]
pub struct Schedule {
    /// How many races have started.
    pub races: u32,
    /// The dailies that the room has played.
    pub dailies: Vec<Date>,
    pub next_race_id: Id,
}

impl Schedule {
    pub fn call_countdown(
        &self,
        last: Option<Box<EndedRace>>,
        roster: &mut Roster,
        settings: &Settings,
        today: Date,
        events: &mut Events,
    ) -> Countdown {
        let enter = |Presence { player, name, marks, .. }| Run {
            player,
            name,
            marks,
            lag_ms: 0,
            status: Status::Racing,
            hinted: false,
            log: Vec::new(),
        };
        let entrants = roster.entrants().map(Seat::presence).chain(roster.ghosts().presences());
        let mut runs: Vec<_> = entrants.map(enter).collect();
        runs.sort_by_key(|run| run.player);
        roster.clear_ready();

        let (race, racers) = (self.next_race_id, runs.iter().map(|run| run.player).collect());
        events.push(Event::CountdownCalled { race, ms: settings.countdown_ms, racers });
        events.push(Event::Needs(Need::Confirmation));
        events.push(Event::Needs(Need::Puzzle(self.next_choice(roster, settings, today))));
        Countdown { race, runs, ends_at: None, puzzle: None, last }
    }

    /// A room plays each daily once, since its players know the board after that.
    fn next_choice(&self, roster: &Roster, settings: &Settings, today: Date) -> Choice {
        let date = match (roster.ghosts().challenge(), &settings.puzzle) {
            (Some(challenge), _) => return Choice::Key(challenge.key.clone()),
            (None, Choice::Daily) => today,
            (None, Choice::DailyOn(date)) => *date,
            (None, other) => return other.clone(),
        };
        if self.dailies.contains(&date) { Choice::Words(Tier::Medium) } else { Choice::DailyOn(date) }
    }

    pub fn number_race(
        &mut self,
        id: Id,
        puzzle: Puzzle,
        roster: &Roster,
        settings: &Settings,
        now: Moment,
    ) -> RaceHeader {
        self.races += 1;
        self.dailies.extend(puzzle.daily.filter(|date| !self.dailies.contains(date)));
        self.dailies.drain(..self.dailies.len().saturating_sub(REMEMBERED_DAILIES));
        RaceHeader {
            id,
            number: self.races,
            puzzle,
            ranking: settings.ranking,
            time_limit_ms: settings.time_limit_ms,
            started_at: now,
            interrupted: false,
            challenge: roster.ghosts().challenge_id(),
        }
    }
}
