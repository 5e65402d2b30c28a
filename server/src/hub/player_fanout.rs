//! Messages to a room's players. Each is framed once, into a feed that every player reads at their own place.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::socket_writer::{SocketWriter, push_text_frame};
use crate::ids::ConnId;

/// Up to this many players, nothing is held.
const SMALL_ROOM: usize = 8;
/// The promise is 25 ms, and a timer may fire 2 ms late.
const HOLD: Duration = Duration::from_millis(22);

#[derive(Default)]
pub struct PlayerFanout {
    players: Vec<Player>,
    feed: Vec<u8>,
    /// When all of the feed must be out.
    due: Option<Instant>,
    is_urgent: bool,
}

struct Player {
    conn: ConnId,
    writer: Arc<SocketWriter>,
    /// How much of the feed this player has been sent.
    sent: usize,
    has_moved: bool,
}

impl Player {
    fn catch_up(&mut self, feed: &[u8]) {
        if self.sent < feed.len() {
            self.writer.send(&feed[self.sent..]);
        }
        (self.sent, self.has_moved) = (feed.len(), false);
    }
}

impl PlayerFanout {
    pub fn add(&mut self, conn: ConnId, writer: Arc<SocketWriter>) {
        self.players.push(Player { conn, writer, sent: self.feed.len(), has_moved: false });
    }

    pub fn remove(&mut self, conn: ConnId) {
        self.players.retain(|player| player.conn != conn);
    }

    pub fn push(&mut self, text: &str) {
        push_text_frame(&mut self.feed, text);
        self.is_urgent = true;
    }

    pub fn push_move(&mut self, text: &str, mover: Option<ConnId>) {
        push_text_frame(&mut self.feed, text);
        self.is_urgent |= self.players.len() <= SMALL_ROOM;
        if let Some(player) = self.players.iter_mut().find(|player| Some(player.conn) == mover) {
            player.has_moved = true;
        }
    }

    pub fn push_for_others(&mut self, text: &str, mover: ConnId) {
        self.catch_up(mover);
        self.push_move(text, None);
        if let Some(player) = self.players.iter_mut().find(|player| player.conn == mover) {
            player.sent = self.feed.len();
        }
    }

    /// Lets a message for one player follow the messages that came before it.
    pub fn catch_up(&mut self, conn: ConnId) {
        if let Some(player) = self.players.iter_mut().find(|player| player.conn == conn) {
            player.catch_up(&self.feed);
        }
    }

    /// Sends all that may not wait: movers first.
    pub fn flush(&mut self) {
        if self.feed.is_empty() {
            return;
        }
        for player in self.players.iter_mut().filter(|player| player.has_moved) {
            player.catch_up(&self.feed);
        }
        if self.is_urgent || *self.due.get_or_insert_with(|| Instant::now() + HOLD) <= Instant::now() {
            self.flush_all();
        }
    }

    pub fn flush_all(&mut self) {
        for player in &mut self.players {
            player.catch_up(&self.feed);
            player.sent = 0;
        }
        // By the room's next move, a kept buffer would have left the cache.
        self.feed = Vec::new();
        (self.due, self.is_urgent) = (None, false);
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }
}
