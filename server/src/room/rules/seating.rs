//! Giving a seat, and taking one away.

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal, Status, StoppedBy};

use super::nicknames::nickname;
use super::{Events, NewSeat, Rules};
use crate::name::Name;
use crate::room::event::Event;
use crate::room::{Moment, Outcome, RoomLimits};

impl Rules {
    pub(super) fn join(&mut self, seat: NewSeat, now: Moment, events: &mut Events) -> Outcome {
        self.expect_open_to_newcomers()?;
        let RoomLimits { max_name_length, max_players, host_hold, .. } = *self.limits;
        let player = self.roster.next_player();
        let name = match self.settings.nicknames {
            true => nickname(&seat.token_hash, self.roster.names_but(player), max_name_length),
            false => seat.name,
        };
        let name = Name::parse(&name, max_name_length)?;
        // A lock that nobody is left to open would shut the room for good, or before its first host came.
        let is_deserted = self.roster.seats().iter().all(|seat| seat.has_been_away_for(host_hold, now));
        if self.settings.locked && !is_deserted {
            return Err(Refusal::new(Code::RoomLocked, "The host has locked the room."));
        }
        if self.roster.seats().len() >= max_players {
            self.free_seat(self.abandoned_seat(now)?, None, events)?;
            self.hosts.review(&self.roster, self.stand_in_rule(), now, events);
        }
        let is_first = self.roster.seats().is_empty();
        let is_stranger = !is_first && self.hosts.expect_open(&self.roster, host_hold, now).is_ok();
        let name = name.distinct_from(self.roster.names_but(player), max_name_length);
        self.roster.add(NewSeat { name, ..seat }, is_stranger, events);
        if is_first {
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
            .filter(|seat| {
                seat.has_been_away_for(self.limits.seat_hold, now) && !is_needed(seat.saved.player)
            })
            .min_by_key(|seat| seat.saved.away_since)
            .map(|seat| seat.saved.player)
            .ok_or_else(full)
    }

    pub(super) fn kick(
        &mut self,
        by: PlayerId,
        player: PlayerId,
        now: Moment,
        events: &mut Events,
    ) -> Outcome {
        self.roster.seat(player)?;
        self.hosts.expect_may_kick(by, player)?;
        if self.stage.status_of(player) == Some(Status::Finished) {
            self.disqualify(player, None, now, events)?;
        }
        self.free_seat(player, Some(Refusal::new(Code::Kicked, "The host has taken your seat away.")), events)
    }

    pub(super) fn free_seat(
        &mut self,
        player: PlayerId,
        reason: Option<Refusal>,
        events: &mut Events,
    ) -> Outcome {
        self.roster.remove(player)?;
        let cause = if reason.is_some() { StoppedBy::Removal } else { StoppedBy::Leaving };
        self.stage.withdraw(player, cause, events);
        events.push(Event::SeatFreed { player, reason: reason.map(Box::new) });
        Ok(())
    }
}
