//! Sockets, and the seats that they take, lose and take back.

use hanoi_race_shared::protocol::{
    self, Code, Marks, PlayerId, Presence, Refusal, Score, ServerMessage, Status,
};

use super::{Audience, CloseCode, Effect, Moment, Notice, Outcome, Room, SavedSeat};
use crate::ids::{Access, ConnId, Id, token_hash};
use crate::name::Name;

const MAX_LAG_CREDIT_MS: u64 = 300;

pub struct Conn {
    pub role: Role,
    pub token: Id,
    access: Access,
    lag_ms: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Stranger,
    /// Has a seat, and is welcomed once that is stored.
    Newcomer(PlayerId),
    Player(PlayerId),
    Spectator,
}

pub struct Seat {
    pub saved: SavedSeat,
    pub conn: Option<ConnId>,
    pub ready: bool,
    pub lag_ms: u64,
}

impl Seat {
    pub fn new(saved: SavedSeat) -> Self {
        Self { saved, conn: None, ready: false, lag_ms: 0 }
    }

    pub fn presence(&self) -> Presence {
        Presence {
            player: self.saved.player,
            name: self.saved.name.clone(),
            connected: self.conn.is_some(),
            ready: self.ready,
            out: self.saved.out,
            marks: Marks { bot: self.saved.bot, ..Marks::default() },
        }
    }
}

impl Room {
    pub(super) fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seat_index(player).map(|index| &self.seats[index])
    }

    pub(super) fn seat_index(&self, player: PlayerId) -> Option<usize> {
        self.seats.binary_search_by_key(&player, |seat| seat.saved.player).ok()
    }

    /// Changes a seat, and tells everybody if they would see a difference.
    fn change_seat(&mut self, player: PlayerId, change: impl FnOnce(&mut Seat)) {
        let Some(index) = self.seat_index(player) else { return };
        let before = self.seats[index].presence();
        change(&mut self.seats[index]);
        let after = self.seats[index].presence();
        if after.out != before.out {
            self.ledger.note_seat(player).before_telling();
        } else if after.connected != before.connected {
            self.ledger.note_seat(player);
        }
        if after != before {
            self.tell_all(ServerMessage::Presence(after));
        }
    }

    pub(super) fn arrive(&mut self, conn: ConnId, access: Access, token: Id) {
        self.conns.insert(conn, Conn { role: Role::Stranger, token, access, lag_ms: None });
        self.hellos.push_back((self.now + self.rules.hello_timeout, conn));
    }

    pub(super) fn settle_hellos(&mut self) -> Option<Moment> {
        while let Some(&(due, conn)) = self.hellos.front() {
            if self.conns.get(&conn).is_some_and(|conn| conn.role == Role::Stranger) {
                if self.now < due {
                    return Some(due);
                }
                let refusal = Refusal::new(Code::TimedOut, "The socket neither joined nor watched in time.");
                self.refuse_and_close(conn, refusal, CloseCode::BrokeLimit);
            }
            self.hellos.pop_front();
        }
        None
    }

    fn refuse_and_close(&mut self, conn: ConnId, refusal: Refusal, close_code: CloseCode) {
        self.conns.remove(&conn);
        self.reply_at_once(conn, ServerMessage::Error(refusal));
        self.effects.push(Effect::Close(conn, close_code));
    }

    pub(super) fn note_lag(&mut self, conn: ConnId, ms: u64) {
        let Some(conn) = self.conns.get_mut(&conn) else { return };
        let least = ms.min(conn.lag_ms.unwrap_or(MAX_LAG_CREDIT_MS));
        conn.lag_ms = Some(least);
        if let Role::Player(player) | Role::Newcomer(player) = conn.role {
            self.change_seat(player, |seat| seat.lag_ms = least);
        }
    }

    pub(super) fn watch(&mut self, conn: ConnId) -> Outcome {
        self.expect_stranger(conn)?;
        if self.view.state.spectators >= self.rules.max_spectators {
            let message = format!("The room has its {} spectators already.", self.rules.max_spectators);
            self.refuse_and_close(conn, Refusal::new(Code::RoomFull, message), CloseCode::TryLater);
            return Ok(());
        }
        self.set_role(conn, Role::Spectator);
        self.view.state.spectators += 1;
        self.view.count_changed = true;
        let room = Box::new(self.snapshot(self.conns[&conn].access, self.now));
        let welcome = ServerMessage::Welcome {
            protocol: protocol::VERSION,
            player: None,
            token: None,
            log: Vec::new(),
            room,
        };
        self.effects.push(Effect::Send(Audience::NewSpectator(conn), welcome));
        Ok(())
    }

    pub(super) fn join(
        &mut self,
        conn: ConnId,
        name: &str,
        token: Option<String>,
        new_token: Option<String>,
        bot: bool,
    ) -> Outcome {
        if self.conns[&conn].access == Access::Watch {
            return Err(Refusal::new(
                Code::NotAPlayer,
                "This is the link to watch by. Ask for the one to play by.",
            ));
        }
        self.expect_stranger(conn)?;
        let unknown = || Refusal::new(Code::BadToken, "That token holds no seat in this room.");
        let malformed = || Refusal::new(Code::BadToken, "A \"new_token\" must be 32 hex digits.");
        let claimed = match (&token, new_token) {
            (Some(token), _) => Id::parse(token).ok_or_else(unknown)?,
            (None, Some(new_token)) => Id::parse(&new_token).ok_or_else(malformed)?,
            (None, None) => self.conns[&conn].token,
        };
        let hash = token_hash(&claimed.to_string());
        match self.seats.iter().find(|seat| seat.saved.token_hash == hash).map(|seat| seat.saved.player) {
            Some(player) => self.take_seat_back(conn, player, claimed),
            None if token.is_some() => return Err(unknown()),
            None => self.take_new_seat(conn, claimed, name, bot)?,
        }
        Ok(())
    }

    fn expect_stranger(&self, conn: ConnId) -> Outcome {
        match self.conns[&conn].role {
            Role::Stranger => Ok(()),
            Role::Spectator => Err(Refusal::new(Code::NotAPlayer, "This socket is watching already.")),
            _ => Err(Refusal::new(Code::BadMessage, "This socket has joined already.")),
        }
    }

    fn set_role(&mut self, conn: ConnId, role: Role) {
        self.conns.entry(conn).and_modify(|conn| conn.role = role);
    }

    fn take_new_seat(&mut self, conn: ConnId, token: Id, name: &str, bot: bool) -> Outcome {
        let limit = self.rules.max_name_length;
        let name = Name::parse(name, limit)?;
        let becomes_host = self.header.host.is_none() && self.seats.iter().all(|seat| seat.conn.is_none());
        // A room that was made locked needs its first host.
        if self.header.settings.locked && !self.seats.is_empty() {
            return Err(Refusal::new(Code::RoomLocked, "The host has locked the room."));
        }
        self.make_room()?;

        let player = self.header.next_player;
        self.header.next_player += 1;
        let mut seat = Seat::new(SavedSeat {
            player,
            name: name.distinct_from(self.seats.iter().map(|seat| seat.saved.name.as_str()), limit),
            token_hash: token_hash(&token.to_string()),
            bot,
            out: false,
            score: Score::default(),
            away_since: None,
        });
        (seat.conn, seat.lag_ms) = (Some(conn), self.conns[&conn].lag_ms.unwrap_or(0));
        self.ledger.note_seat(player).before_telling();
        self.tell_all(ServerMessage::Presence(seat.presence()));
        self.seats.reserve_exact(1);
        self.seats.push(seat);
        if becomes_host {
            self.set_hosts(Some(player), None);
        }
        self.settle_host();
        self.welcome_once_stored(conn, player, token);
        Ok(())
    }

    /// In a full room, frees the seat that has been empty longest, if that is long enough.
    fn make_room(&mut self) -> Outcome {
        if self.seats.len() < self.rules.max_players {
            return Ok(());
        }
        let (_, player) = (self.seats.iter().map(|seat| &seat.saved))
            .filter(|seat| Some(seat.player) != self.header.host && !self.is_racing(seat.player))
            .filter_map(|seat| Some((seat.away_since?, seat.player)))
            .filter(|(since, _)| since + self.rules.seat_hold <= self.now)
            .min()
            .ok_or_else(|| {
                Refusal::new(Code::RoomFull, format!("All {} seats are taken.", self.rules.max_players))
            })?;
        self.free_seat(player, None);
        Ok(())
    }

    fn take_seat_back(&mut self, conn: ConnId, player: PlayerId, token: Id) {
        let older = self.seat(player).and_then(|seat| seat.conn);
        let is_stored = older.is_none_or(|older| self.conns[&older].role != Role::Newcomer(player));
        if let Some(older) = older {
            let refusal =
                Refusal::new(Code::Replaced, "Your seat is now in use in another tab or on another device.");
            self.refuse_and_close(older, refusal, CloseCode::Done);
        }
        let lag_ms = self.conns[&conn].lag_ms;
        self.change_seat(player, |seat| {
            (seat.conn, seat.saved.away_since) = (Some(conn), None);
            seat.lag_ms = lag_ms.unwrap_or(seat.lag_ms);
        });
        self.settle_host();
        if is_stored {
            // So a racer gets back even while saving is delayed.
            self.welcome_player(conn, player, token);
        } else {
            self.welcome_once_stored(conn, player, token);
        }
    }

    fn welcome_once_stored(&mut self, conn: ConnId, player: PlayerId, token: Id) {
        self.conns.entry(conn).and_modify(|conn| (conn.role, conn.token) = (Role::Newcomer(player), token));
        self.tell(Notice::Welcome(conn));
        if self.view.state.saving_delayed {
            self.reply_at_once(conn, ServerMessage::Saving { delayed: true });
        }
    }

    pub(super) fn welcome_player(&mut self, conn: ConnId, player: PlayerId, token: Id) {
        self.set_role(conn, Role::Player(player));
        let log =
            self.race.as_ref().and_then(|race| race.racer(player)).map_or(&[][..], |racer| &racer.run.log);
        let welcome = ServerMessage::Welcome {
            protocol: protocol::VERSION,
            player: Some(player),
            token: Some(token.to_string()),
            log: log.iter().take(self.view.moves_of(player) as usize).copied().collect(),
            room: Box::new(self.snapshot(Access::Play, self.now)),
        };
        self.effects.push(Effect::Send(Audience::NewPlayer(conn), welcome));
    }

    pub(super) fn depart(&mut self, conn: ConnId) {
        let now = self.now;
        match self.conns.remove(&conn).map(|conn| conn.role) {
            Some(Role::Player(player)) => self.change_seat(player, |seat| {
                (seat.conn, seat.ready, seat.saved.away_since) = (None, false, Some(now));
            }),
            // It was never welcomed, so its client will join anew.
            Some(Role::Newcomer(player)) => self.free_seat(player, None),
            Some(Role::Spectator) => {
                self.view.state.spectators -= 1;
                self.view.count_changed = true;
            }
            Some(Role::Stranger) | None => {}
        }
    }

    pub(super) fn free_seat(&mut self, player: PlayerId, reason: Option<Refusal>) {
        let Some(index) = self.seat_index(player) else { return };
        let conn = self.seats.remove(index).conn.filter(|conn| self.conns.remove(conn).is_some());
        self.ledger.note_seat(player).before_telling();
        if self.is_racing(player) {
            self.withdraw(player);
        }
        self.tell_all(ServerMessage::Left { player });
        if let Some(conn) = conn {
            if let Some(reason) = reason {
                self.tell(Notice::LastWord(conn, reason));
            }
            self.tell(Notice::Close(conn, CloseCode::Done));
        }
        self.settle_host();
    }

    pub(super) fn set_ready(&mut self, player: PlayerId, ready: bool) -> Outcome {
        if ready && self.status_in_play(player).is_some() {
            return Err(Refusal::new(
                Code::WrongPhase,
                "Wait for this race's results before readying again.",
            ));
        }
        self.change_seat(player, |seat| seat.ready = ready);
        Ok(())
    }

    pub(super) fn sit_out(&mut self, player: PlayerId, out: bool) -> Outcome {
        self.change_seat(player, |seat| (seat.saved.out, seat.ready) = (out, seat.ready && !out));
        Ok(())
    }

    fn is_racing(&self, player: PlayerId) -> bool {
        self.status_in_play(player) == Some(Status::Racing)
    }

    /// None between races, and for one who is not in this one.
    fn status_in_play(&self, player: PlayerId) -> Option<Status> {
        match &self.countdown {
            Some(countdown) => countdown.runs.iter().find(|run| run.player == player).map(|run| run.status),
            None => Some(self.race.as_ref().filter(|race| !race.is_over())?.racer(player)?.run.status),
        }
    }
}
