//! Which race comes next: its id, its number and its puzzle.

use hanoi_race_shared::protocol::Settings;
use hanoi_race_shared::{Choice, Tier};
use jiff::civil::Date;

use super::challenge_id;
use super::roster::Roster;
use crate::day::{DAY_MS, day_of, timestamp};
use crate::ids::Id;
use crate::room::{Match, Moment, Puzzle, RaceHeader};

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

/// What the next race to start will be.
#[derive(Debug)]
pub struct NextPuzzle {
    /// As anybody may see it.
    pub shown: Choice,
    /// The midnight at which a new daily changes it.
    pub until: Option<Moment>,
}

pub fn without_seed(choice: &Choice) -> Choice {
    if let Choice::Key(key) = choice { key.kind() } else { choice.clone() }
}

/// The puzzle that the host has set for the next race. `open_match` is a match that is not over.
pub fn planned(settings: &Settings, roster: &Roster, open_match: Option<&Match>) -> Choice {
    match (roster.ghosts().challenge(), &settings.r#match) {
        (Some(challenge), _) => Choice::Key(challenge.key.clone()),
        // After the last round comes the first of a new match.
        (None, Some(plan)) => {
            plan.rounds[open_match.map_or(0, |open| open.round as usize) % plan.rounds.len()].clone()
        }
        (None, None) => settings.puzzle.clone(),
    }
}

impl Schedule {
    /// A room plays each daily once, since its players know the board after that.
    pub fn choice_to_draw(&self, planned: &Choice, today: Date) -> Choice {
        let date = match *planned {
            Choice::Daily => today,
            Choice::DailyOn(date) => date,
            _ => return planned.clone(),
        };
        if self.dailies.contains(&date) { Choice::Words(Tier::Medium) } else { Choice::DailyOn(date) }
    }

    /// `wall` is `now` on the wall clock.
    pub fn next_puzzle(&self, planned: &Choice, now: Moment, wall: Moment) -> NextPuzzle {
        match (planned, self.choice_to_draw(planned, day_of(timestamp(wall)))) {
            (Choice::Daily, Choice::DailyOn(_)) => NextPuzzle { shown: Choice::Daily, until: None },
            (Choice::Daily, shown) => NextPuzzle { shown, until: Some(now + DAY_MS - wall % DAY_MS) },
            (_, choice) => NextPuzzle { shown: without_seed(&choice), until: None },
        }
    }

    pub fn number_race(&mut self, id: Id, puzzle: Puzzle, settings: &Settings, now: Moment) -> RaceHeader {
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
            challenge: challenge_id(settings),
            last_call: None,
            away: Vec::new(),
            disqualified: Vec::new(),
            outage: None,
        }
    }
}
