//! Who is host, and the tools that only the host has.

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal, ServerMessage, Settings};

use super::announce::backed_up;
use super::{Change, Moment, Outcome, Room};
use crate::ids::ConnId;

impl Room {
    pub(super) fn acting_host(&self) -> Option<PlayerId> {
        self.header.stand_in.or(self.header.host)
    }

    pub(super) fn host_at(&self, conn: ConnId) -> Result<PlayerId, Refusal> {
        let player = self.player_at(conn)?;
        if self.acting_host() != Some(player) {
            return Err(Refusal::new(Code::NotHost, "Only the host can do that."));
        }
        Ok(player)
    }

    pub(super) fn set_hosts(&mut self, host: Option<PlayerId>, stand_in: Option<PlayerId>) {
        let acted = self.acting_host();
        if (host, stand_in) != (self.header.host, self.header.stand_in) {
            (self.header.host, self.header.stand_in) = (host, stand_in);
            self.ledger.note_room();
        }
        if self.acting_host() != acted {
            self.tell_room();
        }
    }

    fn tell_room(&mut self) {
        let (settings, spectators) = (Box::new(self.header.settings.clone()), self.view.state.spectators);
        self.tell_all(ServerMessage::Room { host: self.acting_host(), settings, spectators });
    }

    pub(super) fn settle_host(&mut self) -> Option<Moment> {
        let may_replace = self.header.settings.auto_start;
        let longest_present =
            self.seats.iter().find(|seat| seat.conn.is_some()).map(|seat| seat.saved.player);
        let mut stand_in = self.header.stand_in.filter(|&player| self.seat(player).is_some());
        let mut host = self.header.host.filter(|&player| self.seat(player).is_some());
        if host.is_none() && may_replace {
            host = stand_in.take().or(longest_present).or(self.seats.first().map(|seat| seat.saved.player));
        }
        if host.and_then(|player| self.seat(player)).is_none_or(|seat| seat.conn.is_some()) {
            stand_in = None;
        }

        let away_since = stand_in.or(host).and_then(|player| self.seat(player)?.saved.away_since);
        let mut due = away_since
            .filter(|_| may_replace && longest_present.is_some())
            .map(|since| since + self.rules.host_grace);
        if due.take_if(|due| *due <= self.now).is_some() {
            stand_in = longest_present;
        }
        self.set_hosts(host, stand_in);
        due
    }

    fn expect_seat(&self, player: PlayerId) -> Outcome {
        match self.seat(player) {
            Some(_) => Ok(()),
            None => Err(Refusal::new(Code::NotFound, format!("Player {player} has no seat in this room."))),
        }
    }

    pub(super) fn kick(&mut self, by: PlayerId, player: PlayerId) -> Outcome {
        self.expect_seat(player)?;
        if player == by {
            return Err(Refusal::new(Code::BadMessage, "To give up your own seat, leave."));
        }
        if Some(player) == self.header.host {
            return Err(Refusal::new(Code::NotHost, "One who stands in for the host cannot kick the host."));
        }
        self.free_seat(player, Some(Refusal::new(Code::Kicked, "The host has taken your seat away.")));
        Ok(())
    }

    pub(super) fn make_host(&mut self, by: PlayerId, player: PlayerId) -> Outcome {
        self.expect_seat(player)?;
        self.ledger.note_room().before_telling();
        if Some(by) == self.header.host || Some(player) == self.header.host {
            self.set_hosts(Some(player), None);
        } else {
            // A stand-in can hand over no more than they have.
            self.set_hosts(self.header.host, Some(player));
        }
        Ok(())
    }

    pub(super) fn configure(&mut self, conn: ConnId, change: Result<Change, Refusal>) -> Outcome {
        let by = self.host_at(conn)?;
        if self.is_backed_up() {
            return Err(backed_up());
        }
        let change = change?;
        let (old, new) = (&self.header.settings, change.applied_to(&self.header.settings));
        if self.is_in_play() && *old != (Settings { locked: old.locked, ..new.clone() }) {
            return Err(Refusal::new(Code::WrongPhase, "During a race, only \"locked\" can change."));
        }
        if !new.auto_start && Some(by) != self.header.host {
            return Err(Refusal::new(Code::NotHost, "One who stands in cannot turn \"auto_start\" off."));
        }

        self.ledger.note_room().before_telling();
        if new.challenge != old.challenge {
            for ghost in self.ghosts() {
                self.tell_all(ServerMessage::Left { player: ghost.player });
            }
            self.challenge = change.into_challenge().map(Box::new);
            self.header.number_ghosts(self.challenge.as_deref());
            for ghost in self.ghosts() {
                self.tell_all(ServerMessage::Presence(ghost));
            }
        }
        self.header.settings = new;
        self.tell_room();
        Ok(())
    }
}
