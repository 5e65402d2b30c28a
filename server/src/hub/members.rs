//! Everybody who is connected to a room, and the way to each.

use std::collections::HashMap;
use std::sync::Arc;

use hanoi_race_shared::protocol::Refusal;
use tokio::time::Instant;

use super::fanout::Fanout;
use super::gallery::Galleries;
use super::outlet::{Outlet, error_text, text_frame};
use crate::ids::ConnId;
use crate::room::{Audience, Farewell};

pub enum Port {
    Socket(Arc<Outlet>),
    Mirror(Arc<dyn Mirror>),
}

/// Another [`Members`], somewhere else. It gets an event once, however many sockets are behind it.
pub trait Mirror: Send + Sync {
    fn send(&self, audience: Audience, text: &str);
    fn close(&self, conn: ConnId, farewell: Farewell);
}

impl Port {
    pub fn send_away(&self, conn: ConnId, refusal: Refusal, farewell: Farewell) {
        match self {
            Self::Socket(outlet) => outlet.refuse(refusal),
            Self::Mirror(mirror) => mirror.send(Audience::One(conn), &error_text(refusal)),
        }
        self.close(conn, farewell);
    }

    fn close(&self, conn: ConnId, farewell: Farewell) {
        match self {
            Self::Socket(outlet) => outlet.close(farewell),
            Self::Mirror(mirror) => mirror.close(conn, farewell),
        }
    }
}

/// When dropped, it sends what it holds and tells every socket to come back.
#[derive(Default)]
pub struct Members {
    members: HashMap<ConnId, Member>,
    /// Each with the number of sockets behind it.
    mirrors: Vec<(Arc<dyn Mirror>, usize)>,
    players: Fanout,
    spectators: Galleries,
}

struct Member {
    port: Port,
    gallery: Option<usize>,
}

impl Members {
    pub fn enter(&mut self, conn: ConnId, port: Port) {
        if let Port::Mirror(mirror) = &port {
            match self.mirrors.iter_mut().find(|(known, _)| Arc::ptr_eq(known, mirror)) {
                Some((_, sockets)) => *sockets += 1,
                None => self.mirrors.push((mirror.clone(), 1)),
            }
        }
        self.members.insert(conn, Member { port, gallery: None });
    }

    pub fn remove(&mut self, conn: ConnId) -> Option<Port> {
        let Member { port, gallery } = self.members.remove(&conn)?;
        match (&port, gallery) {
            (Port::Socket(_), Some(gallery)) => self.spectators.remove(gallery, conn),
            (Port::Socket(_), None) => self.players.remove(conn),
            (Port::Mirror(mirror), _) => self.mirrors.retain_mut(|(known, sockets)| {
                *sockets -= usize::from(Arc::ptr_eq(known, mirror));
                *sockets > 0
            }),
        }
        Some(port)
    }

    pub fn close(&mut self, conn: ConnId, farewell: Farewell) {
        self.players.catch_up(conn);
        if let Some(port) = self.remove(conn) {
            port.close(conn, farewell);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn send(&mut self, audience: Audience, text: &str) {
        match audience {
            Audience::All => self.players.push(text),
            Audience::Move(mover) => self.players.push_move(text, mover),
            Audience::One(conn) | Audience::NewPlayer(conn) | Audience::NewSpectator(conn) => {
                return self.send_to(conn, audience, text);
            }
        }
        self.spectators.push(text);
        for (mirror, _) in &self.mirrors {
            mirror.send(audience, text);
        }
    }

    fn send_to(&mut self, conn: ConnId, audience: Audience, text: &str) {
        let Some(Member { port, gallery }) = self.members.get_mut(&conn) else { return };
        match (port, audience, *gallery) {
            (Port::Mirror(mirror), ..) => mirror.send(audience, text),
            (Port::Socket(outlet), Audience::NewSpectator(_), _) => {
                *gallery = Some(self.spectators.admit(conn, outlet.clone(), text_frame(text)));
            }
            (Port::Socket(_), _, Some(gallery)) => self.spectators.tell(gallery, conn, text_frame(text)),
            (Port::Socket(outlet), Audience::NewPlayer(_), _) => {
                outlet.send_text(text);
                self.players.add(conn, outlet.clone());
            }
            (Port::Socket(outlet), ..) => {
                self.players.catch_up(conn);
                outlet.send_text(text);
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
        // A gallery closes its own sockets, once it has written to them.
        for (&conn, member) in self.members.iter().filter(|(_, member)| member.gallery.is_none()) {
            member.port.close(conn, Farewell::ComeBack);
        }
    }
}
