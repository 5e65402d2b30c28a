//! What may happen in a room. The rules know no socket and no storage: they change their state and emit events.
//!
//! Their state can run ahead of what is stored, and so of what players have been told.

mod attempt;
mod deadlines;
mod disqualifying;
mod ending;
mod ghosts;
mod handicap;
mod hosts;
mod input;
mod match_break;
mod match_table;
mod nicknames;
mod outage;
mod race;
mod racer;
mod renaming;
mod roster;
mod schedule;
mod scoring;
mod seating;
mod stage;
mod transitions;

use std::sync::Arc;

use hanoi_race_shared::Choice;
use hanoi_race_shared::protocol::{Code, PlayerId, Refusal, Settings, StoppedBy};
use jiff::civil::Date;

pub use self::deadlines::Deadline;
pub use self::ending::SOLVER_WAIT_MS;
use self::hosts::Hosts;
pub use self::input::*;
use self::match_break::Break;
pub use self::race::Race;
pub use self::racer::Racer;
use self::roster::Roster;
use self::schedule::{NextPuzzle, Schedule};
pub use self::scoring::{
    Total, has_won, is_placed, is_too_fast, points, rank_anew, rescore, sets_records, stars,
};
pub use self::stage::Stage;
use super::event::Event;
use super::{Attempt, Change, Match, Moment, Outcome, Parked, RoomHeader, RoomLimits, SavedRoom};
use crate::day::{day_of, timestamp};
use crate::ids::{Id, RoomCode, RoomIds};

type Events = Vec<Event>;

/// The deadline of something that is due as soon as its condition holds.
const AT_ONCE: Moment = 0;

#[derive(Debug)]
pub struct Rules {
    ids: RoomIds,
    limits: Arc<RoomLimits>,
    settings: Settings,
    roster: Roster,
    hosts: Hosts,
    schedule: Schedule,
    next_puzzle: NextPuzzle,
    stage: Stage,
    /// The one that the latest race to start belongs to.
    r#match: Option<Box<Match>>,
    /// Whenever the stage is idle and the match is not over.
    match_break: Option<Break>,
    /// The host has asked for its end, which comes with this round's results.
    is_match_ending: bool,
    attempt: Option<Attempt>,
    /// How far the wall clock is ahead of the room's own.
    wall_ahead_ms: i64,
}

impl Rules {
    pub fn restore(
        SavedRoom { header, challenge, seats, race, r#match, renames, .. }: SavedRoom,
        limits: Arc<RoomLimits>,
        next_race_id: Id,
        now: Moment,
        events: &mut Events,
    ) -> Self {
        let roster = Roster::restore(&header, seats, challenge, limits.restart_grace, now, events);
        let mut rules = Self {
            next_puzzle: NextPuzzle { shown: header.settings.puzzle.clone(), until: None },
            r#match: r#match.map(Box::new),
            match_break: None,
            is_match_ending: false,
            stage: Stage::restore(
                race,
                roster.ghosts(),
                challenge_id(&header.settings),
                now,
                now + limits.restart_grace,
                events,
            ),
            roster,
            attempt: header.attempt,
            wall_ahead_ms: 0,
            hosts: Hosts { host: header.host, stand_in: header.stand_in },
            schedule: Schedule { races: header.races, dailies: header.dailies, next_race_id },
            ids: header.ids,
            settings: header.settings,
            limits,
        };
        rules.next_puzzle = rules.find_next_puzzle(now);
        renames.iter().for_each(|rename| rules.set_name(rename));
        // A seat can have been freed after an end that was never stored.
        let racers = rules.stage.open_race().into_iter().flat_map(|race| &race.racers);
        let people = racers.filter(|racer| !racer.run.marks.ghost).map(|racer| racer.run.player);
        for player in people.filter(|&player| rules.roster.seat(player).is_err()).collect::<Vec<_>>() {
            rules.stage.withdraw(player, StoppedBy::Leaving, events);
        }
        if rules.open_match().is_some() && !rules.stage.is_in_play() {
            rules.begin_break(events);
        }
        rules
    }

    pub fn header(&self) -> RoomHeader {
        RoomHeader {
            ids: self.ids,
            settings: self.settings.clone(),
            host: self.hosts.host,
            stand_in: self.hosts.stand_in,
            next_player: self.roster.next_player(),
            first_ghost: self.roster.ghosts().first(),
            races: self.schedule.races,
            dailies: self.schedule.dailies.clone(),
            attempt: self.attempt,
        }
    }

    pub fn id(&self) -> RoomCode {
        self.ids.play
    }

    pub fn limits(&self) -> &RoomLimits {
        &self.limits
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn acting_host(&self) -> Option<PlayerId> {
        self.hosts.acting()
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn latest_match(&self) -> Option<&Match> {
        self.r#match.as_deref()
    }

    pub fn next_puzzle(&self) -> &Choice {
        &self.next_puzzle.shown
    }

    /// A moment of the room's clock on the wall clock, which dates and all that is stored go by.
    pub fn wall(&self, moment: Moment) -> Moment {
        moment.saturating_add_signed(self.wall_ahead_ms)
    }

    pub fn today(&self, now: Moment) -> Date {
        day_of(timestamp(self.wall(now)))
    }

    /// How the race would be stored if nobody came back to it. None unless its clock is running.
    pub fn parking(&self) -> Option<Parked> {
        let Stage::Racing(race) = &self.stage else { return None };
        let ends_at = self.wall(race.end_due(&self.roster, self.limits.away_grace).0);
        Some(Parked { ends_at, grace_until: self.wall(race.grace_until) })
    }

    /// An input that is refused changes nothing.
    pub fn apply(&mut self, input: Input, now: Moment, events: &mut Events) -> Outcome {
        match input {
            Input::Join(seat) => self.join(seat, now, events)?,
            Input::Act(player, action) => self.act(player, action, now, events)?,
            Input::Reconnected { player, lag_ms } => {
                self.roster.reconnect(player, lag_ms, events)?;
                if let Ok(active) = self.stage.racing(player) {
                    active.note_return(now);
                }
            }
            Input::Disconnected { player } => self.roster.disconnect(player, now, events)?,
            Input::Lag { player, ms } => self.roster.set_lag(player, ms)?,
            Input::Drawn { drawn, next_race_id } => {
                self.schedule.next_race_id = next_race_id;
                self.stage.take_drawn(drawn);
            }
            Input::HintFound(found) => self.stage.take_hint(found, events),
            Input::LeftFound(board, left) => {
                if let Stage::Ending(ending) = &mut self.stage {
                    ending.take_left(board, left, events);
                }
            }
            Input::LinedUp(lineup) => self.line_up(*lineup, events),
            Input::Confirmed => {
                self.match_break.iter_mut().for_each(Break::confirm);
                self.stage.run_clock(self.settings.countdown_ms, now, events);
            }
            Input::Resumed(pause) => {
                self.match_break.iter_mut().for_each(Break::begin_again);
                self.stage.resume(pause, now + self.limits.restart_grace, events);
            }
            Input::WallClockSet(wall) => {
                self.wall_ahead_ms = wall as i64 - now as i64;
                events.push(Event::WallClockSet);
                self.review_next_puzzle(now, events);
            }
            Input::Tick => self.meet_deadlines(Deadline::ALL, now, events),
        }
        Ok(())
    }

    fn act(&mut self, player: PlayerId, action: Action, now: Moment, events: &mut Events) -> Outcome {
        self.expect_allowed_in_attempt(&action)?;
        match action {
            Action::Move(request) => match self.stage.begun_race()?.repeated(player, &request)? {
                Some(moved) => events.push(Event::MoveRepeated(moved)),
                None => {
                    let last_call_ms = self.settings.last_call_ms;
                    self.stage.racing(player)?.play(&request, &self.limits, last_call_ms, now, events)?;
                }
            },
            Action::Ready(true) if self.stage.status_of(player).is_some() => {
                return Err(wrong_phase("Wait for this race's results before readying again."));
            }
            Action::Ready(ready) => self.roster.set_ready(player, ready, events)?,
            Action::SitOut(out) => self.roster.sit_out(player, out, events)?,
            Action::Hint if !self.settings.hints => {
                return Err(Refusal::new(Code::HintsOff, "Hints are off in this room."));
            }
            Action::Hint => self.stage.racing(player)?.ask_hint(now, events)?,
            Action::Resign => self.stage.racing(player)?.racer.resign(StoppedBy::Resigning, events),
            Action::Leave => self.free_seat(player, None, events)?,
            Action::Rename(whose, name) => self.rename(player, whose.unwrap_or(player), &name, events)?,
            Action::ClaimHost => {
                self.hosts.claim(player, &self.roster, self.limits.host_hold, now, events)?
            }
            Action::AsHost(action) => self.act_as_host(player, action, now, events)?,
        }
        Ok(())
    }

    fn act_as_host(&mut self, by: PlayerId, action: HostAction, now: Moment, events: &mut Events) -> Outcome {
        self.hosts.expect_acting(by)?;
        match action {
            HostAction::Start if self.stage.is_in_play() => {
                return Err(wrong_phase("A race is under way already."));
            }
            HostAction::Start if self.roster.entrants().next().is_none() => {
                return Err(wrong_phase("Nobody can race: everybody is sitting out or away."));
            }
            HostAction::End if !matches!(self.stage, Stage::Racing(_)) => {
                return Err(wrong_phase("No race is running."));
            }
            HostAction::Start => {
                self.begin_attempt(events);
                self.next_stage(now, events);
            }
            HostAction::End => self.next_stage(now, events),
            HostAction::EndMatch => self.end_match(now, events)?,
            HostAction::Kick(player) => self.kick(by, player, now, events)?,
            HostAction::Disqualify(player, race) => {
                self.hosts.expect_authority(by, "disqualify", player)?;
                // The host could not undo it.
                if Some(by) != self.hosts.host && self.stage.open_race().is_none() {
                    return Err(Refusal::new(
                        Code::NotHost,
                        "One who stands in for the host cannot change results.",
                    ));
                }
                self.disqualify(player, race.as_deref(), now, events)?;
            }
            HostAction::MakeHost(player) => {
                self.roster.seat(player)?;
                self.hosts.hand_over(by, player, events);
            }
            HostAction::Configure(change) => self.configure(by, (*change)?, now, events)?,
        }
        Ok(())
    }

    fn configure(&mut self, by: PlayerId, change: Change, now: Moment, events: &mut Events) -> Outcome {
        let (old, new) = (&self.settings, change.applied_to(&self.settings)?);
        if *old != (Settings { locked: old.locked, ..new.clone() }) {
            if self.stage.is_in_play() {
                return Err(wrong_phase("During a race, only \"locked\" can change."));
            } else if self.open_match().is_some() {
                return Err(wrong_phase("Until the match is over, only \"locked\" can change."));
            }
        }
        if old.auto_start && !new.auto_start && Some(by) != self.hosts.host {
            return Err(Refusal::new(Code::NotHost, "One who stands in cannot turn \"auto_start\" off."));
        }
        if new.challenge != old.challenge || new.rivals != old.rivals {
            let kept = self.roster.remove_ghosts(events).filter(|_| new.challenge == old.challenge);
            self.roster.add_ghosts(new.rivals.clone(), kept.or(change.into_challenge()), events);
        }
        self.settings = new;
        // The new settings tell of it.
        self.next_puzzle = self.find_next_puzzle(now);
        events.push(Event::Configured);
        Ok(())
    }

    fn open_match(&self) -> Option<&Match> {
        self.latest_match().filter(|current| !current.is_over)
    }

    fn planned_puzzle(&self) -> Choice {
        schedule::planned(&self.settings, &self.roster, self.open_match())
    }

    fn find_next_puzzle(&self, now: Moment) -> NextPuzzle {
        self.schedule.next_puzzle(&self.planned_puzzle(), now, self.wall(now))
    }

    fn review_next_puzzle(&mut self, now: Moment, events: &mut Events) {
        let next = self.find_next_puzzle(now);
        events.extend((next.shown != self.next_puzzle.shown).then_some(Event::NextPuzzleChanged));
        self.next_puzzle = next;
    }
}

/// Where the ghosts' logs are stored. An attempt has ghosts and no such place, so its race keeps them.
fn challenge_id(settings: &Settings) -> Option<Id> {
    settings.challenge.as_deref().and_then(Id::parse)
}

fn wrong_phase(message: &str) -> Refusal {
    Refusal::new(Code::WrongPhase, message)
}
