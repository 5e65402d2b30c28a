//! What may happen in a room. The rules know no socket and no storage: they change their state and emit events.
//!
//! Their state can run ahead of what is stored, and so of what players have been told.

mod deadlines;
mod ghosts;
mod hosts;
mod input;
mod race;
mod racer;
mod roster;
mod schedule;
mod scoring;
mod stage;

use std::sync::Arc;

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal, Settings, Status};
use jiff::civil::Date;

pub use self::deadlines::Deadline;
use self::hosts::Hosts;
pub use self::input::*;
pub use self::race::Race;
use self::roster::Roster;
use self::schedule::Schedule;
pub use self::scoring::{add_to_score, sets_records, stars};
use self::stage::Countdown;
pub use self::stage::Stage;
use super::event::Event;
use super::{Change, Moment, Outcome, Parked, RoomHeader, RoomLimits, SavedRoom};
use crate::day::{day_of, timestamp};
use crate::ids::{Id, RoomIds};
use crate::name::Name;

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
    stage: Stage,
    /// How far the wall clock is ahead of the room's own.
    wall_ahead_ms: i64,
}

impl Rules {
    pub fn restore(
        SavedRoom { header, challenge, seats, race, .. }: SavedRoom,
        limits: Arc<RoomLimits>,
        next_race_id: Id,
        now: Moment,
        events: &mut Events,
    ) -> Self {
        let roster = Roster::restore(&header, seats, challenge, now, events);
        Self {
            stage: Stage::restore(race, roster.ghosts(), now, now + limits.restart_grace, events),
            roster,
            wall_ahead_ms: 0,
            hosts: Hosts { host: header.host, stand_in: header.stand_in },
            schedule: Schedule { races: header.races, dailies: header.dailies, next_race_id },
            ids: header.ids,
            settings: header.settings,
            limits,
        }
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
        }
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
        let ends_at = self.wall(race.end_due(&self.roster, self.limits.away_grace));
        Some(Parked { ends_at, grace_until: self.wall(race.grace_until) })
    }

    /// An input that is refused changes nothing.
    pub fn apply(&mut self, input: Input, now: Moment, events: &mut Events) -> Outcome {
        match input {
            Input::Join(seat) => self.join(seat, now, events)?,
            Input::Act(player, action) => self.act(player, action, now, events)?,
            Input::Reconnected { player, lag_ms } => self.roster.reconnect(player, lag_ms, events)?,
            Input::Disconnected { player } => self.roster.disconnect(player, now, events)?,
            Input::Lag { player, ms } => self.roster.set_lag(player, ms)?,
            Input::Drawn { puzzle, next_race_id } => {
                self.schedule.next_race_id = next_race_id;
                self.stage.take_puzzle(puzzle);
            }
            Input::HintFound(found) => self.stage.take_hint(found, events),
            Input::Confirmed => self.stage.run_clock(self.settings.countdown_ms, now, events),
            Input::Resumed => self.stage.resume(now + self.limits.restart_grace, events),
            Input::WallClockSet(wall) => {
                self.wall_ahead_ms = wall as i64 - now as i64;
                events.push(Event::WallClockSet);
            }
            Input::Tick => self.meet_deadlines(Deadline::ALL, now, events),
        }
        Ok(())
    }

    fn act(&mut self, player: PlayerId, action: Action, now: Moment, events: &mut Events) -> Outcome {
        match action {
            Action::Move(request) => match self.stage.begun_race()?.repeated(player, &request)? {
                Some(moved) => events.push(Event::MoveRepeated(moved)),
                None => self.stage.racing(player)?.play(&request, self.limits.max_moves, now, events)?,
            },
            Action::Ready(true) if self.stage.status_of(player).is_some() => {
                return Err(wrong_phase("Wait for this race's results before readying again."));
            }
            Action::Ready(ready) => self.roster.set_ready(player, ready, events)?,
            Action::SitOut(out) => self.roster.sit_out(player, out, events)?,
            Action::Hint if !self.settings.hints => {
                return Err(Refusal::new(Code::HintsOff, "Hints are off in this room."));
            }
            Action::Hint => self.stage.racing(player)?.racer.ask_hint(events),
            Action::Resign => self.stage.racing(player)?.racer.resign(events),
            Action::Leave => self.free_seat(player, None, events)?,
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
            HostAction::Start | HostAction::End => self.next_stage(now, events),
            HostAction::Kick(player) => {
                self.roster.seat(player)?;
                self.hosts.expect_may_kick(by, player)?;
                let reason = Refusal::new(Code::Kicked, "The host has taken your seat away.");
                self.free_seat(player, Some(reason), events)?;
            }
            HostAction::MakeHost(player) => {
                self.roster.seat(player)?;
                self.hosts.hand_over(by, player, events);
            }
            HostAction::Configure(change) => self.configure(by, (*change)?, events)?,
        }
        Ok(())
    }

    fn join(&mut self, seat: NewSeat, now: Moment, events: &mut Events) -> Outcome {
        let name = Name::parse(&seat.name, self.limits.max_name_length)?;
        // A room that was made locked needs its first host.
        if self.settings.locked && !self.roster.seats().is_empty() {
            return Err(Refusal::new(Code::RoomLocked, "The host has locked the room."));
        }
        let becomes_host = self.hosts.host.is_none() && self.roster.longest_present().is_none();
        if self.roster.seats().len() >= self.limits.max_players {
            self.free_seat(self.abandoned_seat(now)?, None, events)?;
            self.hosts.review(&self.roster, self.stand_in_rule(), now, events);
        }
        let names = self.roster.seats().iter().map(|seat| seat.saved.name.as_str());
        let name = name.distinct_from(names, self.limits.max_name_length);
        let player = self.roster.add(NewSeat { name, ..seat }, events);
        if becomes_host {
            self.hosts.appoint(player, events);
        }
        Ok(())
    }

    /// The seat that has been empty longest, if that is long enough.
    fn abandoned_seat(&self, now: Moment) -> Result<PlayerId, Refusal> {
        let is_needed =
            |player| Some(player) == self.hosts.host || self.stage.status_of(player) == Some(Status::Racing);
        let full =
            || Refusal::new(Code::RoomFull, format!("All {} seats are taken.", self.limits.max_players));
        (self.roster.seats().iter())
            .filter_map(|seat| Some((seat.saved.away_since?, seat.saved.player)))
            .filter(|&(since, player)| since + self.limits.seat_hold <= now && !is_needed(player))
            .min()
            .map(|(_, player)| player)
            .ok_or_else(full)
    }

    fn free_seat(&mut self, player: PlayerId, reason: Option<Refusal>, events: &mut Events) -> Outcome {
        self.roster.remove(player)?;
        self.stage.withdraw(player, events);
        events.push(Event::SeatFreed { player, reason: reason.map(Box::new) });
        Ok(())
    }

    fn configure(&mut self, by: PlayerId, change: Change, events: &mut Events) -> Outcome {
        let (old, new) = (&self.settings, change.applied_to(&self.settings));
        if self.stage.is_in_play() && *old != (Settings { locked: old.locked, ..new.clone() }) {
            return Err(wrong_phase("During a race, only \"locked\" can change."));
        }
        if !new.auto_start && Some(by) != self.hosts.host {
            return Err(Refusal::new(Code::NotHost, "One who stands in cannot turn \"auto_start\" off."));
        }
        if new.challenge != old.challenge {
            self.roster.replace_ghosts(change.into_challenge(), events);
        }
        self.settings = new;
        events.push(Event::Configured);
        Ok(())
    }

    /// Every change of stage but the start of the race's clock.
    fn next_stage(&mut self, now: Moment, events: &mut Events) {
        let (wall, today) = (self.wall(now), self.today(now));
        let Self { settings, roster, schedule, stage, .. } = self;
        *stage = match std::mem::take(stage) {
            Stage::Idle { last } => {
                Stage::Countdown(schedule.call_countdown(last, roster, settings, today, events))
            }
            Stage::Countdown(Countdown { race, runs, puzzle: Some(puzzle), .. }) => {
                let header = schedule.number_race(race, *puzzle, roster, settings, now);
                Stage::Starting(Box::new(Race::start(header, runs, roster, events)))
            }
            Stage::Countdown(Countdown { puzzle: None, .. }) | Stage::Starting(_) => {
                unreachable!("a stage that waits for an answer has no deadline")
            }
            Stage::Racing(race) => Stage::Idle { last: Some(Box::new(race.end(roster, now, wall, events))) },
        };
    }
}

fn wrong_phase(message: &str) -> Refusal {
    Refusal::new(Code::WrongPhase, message)
}
