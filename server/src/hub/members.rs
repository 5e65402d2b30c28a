//! Everybody who is connected to a room, and the way to each.

use std::collections::HashMap;
use std::sync::Arc;

use hanoi_race_shared::protocol::Refusal;
use tokio::time::Instant;

use super::player_fanout::PlayerFanout;
use super::socket_writer::{SocketWriter, error_text, text_frame};
use super::spectator_fanout::SpectatorFanout;
use crate::ids::ConnId;
use crate::room::{Audience, CloseCode};

pub enum Recipient {
    Socket(Arc<SocketWriter>),
    Remote(Arc<dyn RemoteFanout>),
}

/// Another [`Members`], somewhere else. It gets a message once, however many sockets are behind it.
pub trait RemoteFanout: Send + Sync {
    fn send(&self, audience: Audience, text: &str);
    fn close(&self, conn: ConnId, close_code: CloseCode);
}

impl Recipient {
    pub fn refuse_and_close(&self, conn: ConnId, refusal: Refusal, close_code: CloseCode) {
        match self {
            Self::Socket(writer) => writer.refuse(refusal),
            Self::Remote(remote) => remote.send(Audience::One(conn), &error_text(refusal)),
        }
        self.close(conn, close_code);
    }

    fn close(&self, conn: ConnId, close_code: CloseCode) {
        match self {
            Self::Socket(writer) => writer.close(close_code),
            Self::Remote(remote) => remote.close(conn, close_code),
        }
    }
}

/// When dropped, it sends what it holds and tells every socket to come back.
#[derive(Default)]
pub struct Members {
    members: HashMap<ConnId, Member>,
    /// Each with the number of sockets behind it.
    remotes: Vec<(Arc<dyn RemoteFanout>, usize)>,
    players: PlayerFanout,
    spectators: SpectatorFanout,
}

struct Member {
    recipient: Recipient,
    group: Option<usize>,
}

impl Members {
    pub fn enter(&mut self, conn: ConnId, recipient: Recipient) {
        if let Recipient::Remote(remote) = &recipient {
            match self.remotes.iter_mut().find(|(known, _)| Arc::ptr_eq(known, remote)) {
                Some((_, sockets)) => *sockets += 1,
                None => self.remotes.push((remote.clone(), 1)),
            }
        }
        self.members.insert(conn, Member { recipient, group: None });
    }

    pub fn remove(&mut self, conn: ConnId) -> Option<Recipient> {
        let Member { recipient, group } = self.members.remove(&conn)?;
        match (&recipient, group) {
            (Recipient::Socket(_), Some(group)) => self.spectators.remove(group, conn),
            (Recipient::Socket(_), None) => self.players.remove(conn),
            (Recipient::Remote(remote), _) => self.remotes.retain_mut(|(known, sockets)| {
                *sockets -= usize::from(Arc::ptr_eq(known, remote));
                *sockets > 0
            }),
        }
        Some(recipient)
    }

    pub fn close(&mut self, conn: ConnId, close_code: CloseCode) {
        self.players.catch_up(conn);
        if let Some(recipient) = self.remove(conn) {
            recipient.close(conn, close_code);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn send(&mut self, audience: Audience, text: &str) {
        match audience {
            Audience::All => self.players.push(text),
            Audience::Move(mover) => self.players.push_move(text, mover),
            Audience::Others(mover) => self.players.push_for_others(text, mover),
            Audience::One(conn) | Audience::NewPlayer(conn) | Audience::NewSpectator(conn) => {
                return self.send_to(conn, audience, text);
            }
        }
        self.spectators.push(text);
        for (remote, _) in &self.remotes {
            remote.send(audience, text);
        }
    }

    fn send_to(&mut self, conn: ConnId, audience: Audience, text: &str) {
        let Some(Member { recipient, group }) = self.members.get_mut(&conn) else { return };
        match (recipient, audience, *group) {
            (Recipient::Remote(remote), ..) => remote.send(audience, text),
            (Recipient::Socket(writer), Audience::NewSpectator(_), _) => {
                *group = Some(self.spectators.admit(conn, writer.clone(), text_frame(text)));
            }
            (Recipient::Socket(_), _, Some(group)) => self.spectators.tell(group, conn, text_frame(text)),
            (Recipient::Socket(writer), Audience::NewPlayer(_), _) => {
                writer.send_text(text);
                self.players.add(conn, writer.clone());
            }
            (Recipient::Socket(writer), ..) => {
                self.players.catch_up(conn);
                writer.send_text(text);
            }
        }
    }

    /// Sends all that may not wait any longer.
    pub fn flush(&mut self) {
        self.players.flush();
        self.spectators.flush();
    }

    /// When something that is held must be flushed.
    pub fn due(&self) -> Option<Instant> {
        self.players.due().into_iter().chain(self.spectators.due()).min()
    }
}

impl Drop for Members {
    fn drop(&mut self) {
        self.players.flush_all();
        self.spectators.flush_all();
        // A group closes its own sockets, once it has written to them.
        for (&conn, member) in self.members.iter().filter(|(_, member)| member.group.is_none()) {
            member.recipient.close(conn, CloseCode::ComeBack);
        }
    }
}
