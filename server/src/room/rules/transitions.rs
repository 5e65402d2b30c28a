//! From each stage to the next: the countdown, the start, the end and the results.

use hanoi_race_shared::protocol::{LoggedMove, PlayerId, Presence, Status, StoppedBy, Wait};

use super::ending::{Ending, Stop};
use super::match_break::Break;
use super::race::{EndedRace, Race};
use super::roster::Seat;
use super::stage::Countdown;
use super::{Events, Rules, Stage, handicap, scoring, wrong_phase};
use crate::room::event::{Event, Need};
use crate::room::{Draw, Drawn, Match, Moment, Outcome, RaceHeader, Run};

impl Rules {
    /// Every change of stage but the start of the race's clock.
    pub(super) fn next_stage(&mut self, now: Moment, events: &mut Events) {
        self.stage = match std::mem::take(&mut self.stage) {
            Stage::Idle { last } => Stage::Countdown(self.call_countdown(last, now, events)),
            Stage::Countdown(countdown) => Stage::Starting(Box::new(self.start(countdown, now, events))),
            Stage::Starting(_) => unreachable!("a start waits for its confirmation, and has no deadline"),
            Stage::Racing(race) => Stage::Ending(Box::new(self.stop(*race, now, events))),
            Stage::Ending(ending) => {
                Stage::Idle { last: Some(Box::new(self.conclude(*ending, now, events))) }
            }
        };
    }

    /// A countdown cannot be called off, so its round starts, and ends at once.
    pub(super) fn end_match(&mut self, now: Moment, events: &mut Events) -> Outcome {
        match (&self.stage, self.r#match.as_mut().filter(|current| !current.is_over)) {
            (Stage::Idle { .. }, Some(open)) => {
                (open.is_over, self.match_break) = (true, None);
                events.push(Event::MatchChanged(Box::new(open.view())));
                // They were ready for a round, not for a new match.
                self.roster.take_back_ready(events);
                self.review_next_puzzle(now, events);
            }
            (_, Some(_)) | (Stage::Countdown(Countdown { r#match: Some(_), .. }), None) => {
                self.is_match_ending = true;
            }
            (_, None) => return Err(wrong_phase("No match is under way.")),
        }
        Ok(())
    }

    fn call_countdown(
        &mut self,
        last: Option<Box<EndedRace>>,
        now: Moment,
        events: &mut Events,
    ) -> Countdown {
        // An attempt that has begun is run even if its player is away.
        let (seats, away): (Vec<_>, _) = match self.is_attempt() {
            true => (self.roster.seats().iter().map(Seat::presence).collect(), Vec::new()),
            false => (self.roster.entrants().map(Seat::presence).collect(), self.roster.absentees()),
        };
        let entrants = seats.into_iter().chain(self.roster.ghosts().presences());
        let mut runs: Vec<_> = entrants.map(new_run).collect();
        runs.sort_by_key(|run| run.player);
        let racers: Vec<_> = runs.iter().map(|run| run.player).collect();
        let waits = self.waits(&racers);
        for run in &mut runs {
            run.wait_ms = waits.iter().find(|wait| wait.player == run.player).map_or(0, |wait| wait.ms);
        }
        let next_match = self.settings.r#match.as_ref().map(|plan| {
            let mut next = self.open_match().cloned().unwrap_or_else(|| Match::new(plan));
            let most_rows = 2 * self.limits.max_players + self.settings.rivals.len();
            let is_seated = |player| self.roster.seat(player).is_ok();
            next.begin_round(self.next_puzzle.shown.clone(), &runs, most_rows, is_seated);
            Box::new(next)
        });
        let draw = Draw {
            choice: self.schedule.choice_to_draw(&self.planned_puzzle(), self.today(now)),
            rivals: self.settings.rivals.clone(),
            is_later_round: self.match_break.take().is_some(),
        };
        self.roster.clear_ready();

        let (race, ms) = (self.schedule.next_race_id, self.settings.countdown_ms);
        let view = next_match.as_ref().map(|next| Box::new(next.view()));
        events.push(Event::CountdownCalled { race, ms, racers, waits, r#match: view });
        events.push(Event::Needs(Need::Confirmation));
        events.push(Event::Needs(Need::Puzzle(Box::new(draw))));
        Countdown {
            race,
            runs,
            away,
            ends_at: None,
            is_confirmed: false,
            drawn: None,
            r#match: next_match,
            last,
        }
    }

    /// Each is half of the time limit at most. A last call can still end the race before one is over.
    fn waits(&self, racers: &[PlayerId]) -> Vec<Wait> {
        let has_handicap = self.settings.r#match.as_ref().is_some_and(|plan| plan.handicap);
        let Some(open) = self.open_match().filter(|_| has_handicap) else { return Vec::new() };
        let capped = |wait: Wait| Wait { ms: wait.ms.min(self.settings.time_limit_ms / 2), ..wait };
        handicap::waits(&open.ended, racers, &self.next_puzzle.shown).into_iter().map(capped).collect()
    }

    fn start(&mut self, countdown: Countdown, now: Moment, events: &mut Events) -> Race {
        let Countdown { race, mut runs, away, drawn, r#match, .. } = countdown;
        let Drawn { puzzle, rival_runs } = *drawn.expect("a countdown has no deadline without its puzzle");
        for (run, log) in runs.iter_mut().filter(|run| run.marks.is_rival()).zip(rival_runs) {
            let after_wait = |logged: LoggedMove| LoggedMove { ms: logged.ms + run.wait_ms, ..logged };
            run.log = log.into_iter().map(after_wait).collect();
        }
        let header = self.schedule.number_race(race, puzzle, &self.settings, now);
        events.extend(r#match.is_some().then_some(Event::MatchAdvanced));
        self.r#match = r#match;
        // The start tells of it.
        self.next_puzzle = self.find_next_puzzle(now);
        Race::start(RaceHeader { away, ..header }, runs, &self.roster, events)
    }

    /// Only the host can end a race before it is due.
    fn stop(&self, race: Race, now: Moment, events: &mut Events) -> Ending {
        let (due, cause) = race.end_due(&self.roster, self.limits.away_grace);
        let cause = if due > now { StoppedBy::Host } else { cause };
        // Nobody waits for a ghost, but its run is known, so it gets its true standing.
        let mut ghosts = race.header.time_out();
        if self.is_match_ending && race.header.clock(now) < ghosts.0 {
            ghosts = (race.header.clock(now), StoppedBy::Host);
        }
        Ending::begin(
            race,
            Stop { at: now, wall: self.wall(now), cause, ghosts },
            self.roster.ghosts(),
            events,
        )
    }

    fn conclude(&mut self, ending: Ending, now: Moment, events: &mut Events) -> EndedRace {
        let mut ended = ending.conclude(&mut self.roster, events);
        if self.settings.covered {
            ended.results.boards = scoring::last_boards(&ended.race.racers);
        }
        if let Some(current) = &mut self.r#match {
            current.end_round(&ended);
            current.is_over |= std::mem::take(&mut self.is_match_ending);
            ended.results.r#match = Some(current.view());
            events.push(Event::MatchAdvanced);
        }
        events.push(Event::RaceEnded(Box::new(ended.results.clone())));
        self.review_next_puzzle(now, events);
        if self.open_match().is_some() {
            self.begin_break(events);
        }
        ended
    }

    pub(super) fn begin_break(&mut self, events: &mut Events) {
        self.match_break = Some(Break::default());
        events.push(Event::Needs(Need::Confirmation));
    }
}

fn new_run(Presence { player, name, marks, .. }: Presence) -> Run {
    let (status, log) = (Status::Racing, Vec::new());
    Run { player, name, marks, lag_ms: 0, wait_ms: 0, status, stopped_by: None, hinted: false, log }
}
