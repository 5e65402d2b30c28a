//! Which socket is who.

use std::collections::{HashMap, VecDeque};

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal};

use super::{Moment, Outcome};
use crate::ids::{Access, ConnId, Id};

#[derive(Default)]
pub struct Connections {
    all: HashMap<ConnId, Connection>,
    /// The socket of each seat that has one.
    seated: Vec<(PlayerId, ConnId)>,
    spectators: u32,
    /// When each socket's time to join or watch runs out, soonest first.
    hellos: VecDeque<(Moment, ConnId)>,
}

#[derive(Clone, Copy)]
pub struct Connection {
    pub id: ConnId,
    pub role: Role,
    pub access: Access,
    /// Its seat's token, or the one that a new seat would get.
    pub token: Id,
    /// The least round trip so far.
    pub lag_ms: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Has sent neither `join` nor `watch`.
    Undecided,
    /// Has a seat, and has not been welcomed yet.
    Joining(PlayerId),
    Player(PlayerId),
    Spectator,
}

impl Connection {
    pub fn player(self) -> Result<PlayerId, Refusal> {
        match self.role {
            Role::Player(player) | Role::Joining(player) => Ok(player),
            Role::Spectator => Err(Refusal::new(Code::NotAPlayer, "A spectator can only watch.")),
            Role::Undecided => {
                Err(Refusal::new(Code::BadMessage, "The first message must be join or watch."))
            }
        }
    }

    pub fn expect_undecided(self) -> Outcome {
        match self.role {
            Role::Undecided => Ok(()),
            Role::Spectator => Err(Refusal::new(Code::NotAPlayer, "This socket is watching already.")),
            Role::Joining(_) | Role::Player(_) => {
                Err(Refusal::new(Code::BadMessage, "This socket has joined already."))
            }
        }
    }
}

impl Connections {
    pub fn add(&mut self, id: ConnId, access: Access, token: Id, hello_due: Moment) {
        self.all.insert(id, Connection { id, role: Role::Undecided, access, token, lag_ms: None });
        self.hellos.push_back((hello_due, id));
    }

    pub fn get(&self, id: ConnId) -> Option<Connection> {
        self.all.get(&id).copied()
    }

    pub fn of_player(&self, player: PlayerId) -> Option<ConnId> {
        self.seated.iter().find(|(seated, _)| *seated == player).map(|&(_, id)| id)
    }

    pub fn of_players(&self) -> impl Iterator<Item = ConnId> {
        self.seated.iter().map(|&(_, id)| id)
    }

    pub fn spectators(&self) -> u32 {
        self.spectators
    }

    pub fn has_players(&self) -> bool {
        !self.seated.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Gives the least round trip so far.
    pub fn note_lag(&mut self, connection: Connection, ms: u64) -> u64 {
        let least = connection.lag_ms.map_or(ms, |known| known.min(ms));
        self.all.insert(connection.id, Connection { lag_ms: Some(least), ..connection });
        least
    }

    pub fn make_spectator(&mut self, connection: Connection) {
        self.all.insert(connection.id, Connection { role: Role::Spectator, ..connection });
        self.spectators += 1;
    }

    pub fn give_seat(&mut self, connection: Connection, player: PlayerId, token: Id) {
        self.all.insert(connection.id, Connection { role: Role::Joining(player), token, ..connection });
        self.seated.push((player, connection.id));
    }

    /// Gives the seat and its token, unless the socket has gone or lost the seat in the meantime.
    pub fn welcome(&mut self, id: ConnId) -> Option<(PlayerId, Id)> {
        let connection = self.all.get_mut(&id)?;
        let player = connection.player().ok()?;
        connection.role = Role::Player(player);
        Some((player, connection.token))
    }

    pub fn remove(&mut self, id: ConnId) {
        match self.all.remove(&id).map(|connection| connection.role) {
            Some(Role::Joining(_) | Role::Player(_)) => self.seated.retain(|&(_, seated)| seated != id),
            Some(Role::Spectator) => self.spectators -= 1,
            Some(Role::Undecided) | None => {}
        }
    }

    /// A socket whose time to join or watch has run out.
    pub fn next_silent(&mut self, now: Moment) -> Option<ConnId> {
        while let Some(&(due, id)) = self.hellos.front() {
            if self.get(id).is_some_and(|connection| connection.role == Role::Undecided) {
                return (due <= now).then_some(id);
            }
            self.hellos.pop_front();
        }
        None
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.hellos.front().map(|&(due, _)| due)
    }
}
