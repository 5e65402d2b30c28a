//! Messages to a room's spectators. They are written by tasks of their own, so that no player waits for a crowd.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::socket_writer::{SocketWriter, push_text_frame};
use crate::ids::ConnId;
use crate::room::CloseCode;

/// The promise is 100 ms, and a pass over a full group takes about ten.
const HOLD: Duration = Duration::from_millis(80);
const GROUP_SIZE: usize = 1024;
/// Enough for a whole group to come and go while it writes.
const QUEUE_SIZE: usize = 8 * GROUP_SIZE;
const WRITES_BETWEEN_YIELDS: usize = 16;

#[derive(Default)]
pub struct SpectatorFanout {
    groups: Vec<Group>,
    feed: Vec<u8>,
    due: Option<Instant>,
}

struct Group {
    /// None once the group has fallen too far behind. It then closes its sockets, and they come back.
    instructions: Option<mpsc::Sender<Instruction>>,
    spectators: usize,
}

enum Instruction {
    /// The next `Feed` begins with `seen` bytes of messages that the welcome covers.
    Admit {
        conn: ConnId,
        writer: Arc<SocketWriter>,
        welcome: Vec<u8>,
        seen: usize,
    },
    Feed(Bytes),
    Tell(ConnId, Vec<u8>),
    Remove(ConnId),
}

impl Group {
    fn send(&mut self, instruction: Instruction) {
        self.instructions.take_if(|instructions| instructions.try_send(instruction).is_err());
    }
}

impl SpectatorFanout {
    /// Gives the number of the group that took the spectator.
    pub fn admit(&mut self, conn: ConnId, writer: Arc<SocketWriter>, welcome: Vec<u8>) -> usize {
        let has_space = |group: &Group| group.instructions.is_some() && group.spectators < GROUP_SIZE;
        let number = (self.groups.iter().position(has_space)).unwrap_or_else(|| self.open_group());
        let group = &mut self.groups[number];
        group.spectators += 1;
        group.send(Instruction::Admit { conn, writer: writer.clone(), welcome, seen: self.feed.len() });
        if group.instructions.is_none() {
            writer.close(CloseCode::ComeBack);
        }
        number
    }

    fn open_group(&mut self) -> usize {
        let (instructions, taken) = mpsc::channel(QUEUE_SIZE);
        tokio::spawn(serve(taken));
        let number = self.groups.iter().position(|group| group.spectators == 0).unwrap_or_else(|| {
            self.groups.push(Group { instructions: None, spectators: 0 });
            self.groups.len() - 1
        });
        self.groups[number].instructions = Some(instructions);
        number
    }

    pub fn remove(&mut self, group: usize, conn: ConnId) {
        let group = &mut self.groups[group];
        group.send(Instruction::Remove(conn));
        group.spectators -= 1;
        if group.spectators == 0 {
            group.instructions = None;
        }
    }

    pub fn tell(&mut self, group: usize, conn: ConnId, frame: Vec<u8>) {
        self.groups[group].send(Instruction::Tell(conn, frame));
    }

    pub fn push(&mut self, text: &str) {
        if self.groups.iter().any(|group| group.spectators > 0) {
            push_text_frame(&mut self.feed, text);
            self.due.get_or_insert_with(|| Instant::now() + HOLD);
        }
    }

    pub fn flush(&mut self) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.flush_all();
        }
    }

    pub fn flush_all(&mut self) {
        let feed = Bytes::from(std::mem::take(&mut self.feed));
        for group in &mut self.groups {
            group.send(Instruction::Feed(feed.clone()));
        }
        self.due = None;
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }
}

struct Spectator {
    writer: Arc<SocketWriter>,
    seen: usize,
}

async fn serve(mut instructions: mpsc::Receiver<Instruction>) {
    let mut spectators: HashMap<ConnId, Spectator> = HashMap::new();
    // A group that has fallen behind joins the feeds that are waiting, and catches up in one pass.
    let mut feed = Vec::new();
    let mut taken = Vec::new();
    let mut writes = 0;
    while instructions.recv_many(&mut taken, QUEUE_SIZE).await > 0 {
        for instruction in taken.drain(..) {
            match instruction {
                Instruction::Admit { conn, writer, welcome, seen } => {
                    writer.send(&welcome);
                    writer.mark_spectator();
                    spectators.insert(conn, Spectator { writer, seen: feed.len() + seen });
                    yield_at_times(&mut writes).await;
                }
                Instruction::Feed(frames) => feed.extend_from_slice(&frames),
                Instruction::Tell(conn, frame) => {
                    spectators.get(&conn).iter().for_each(|one| one.writer.send(&frame))
                }
                Instruction::Remove(conn) => drop(spectators.remove(&conn)),
            }
        }
        if !feed.is_empty() {
            for Spectator { writer, seen } in spectators.values_mut() {
                writer.send(feed.get(*seen..).unwrap_or_default());
                *seen = seen.saturating_sub(feed.len());
                yield_at_times(&mut writes).await;
            }
            feed.clear();
        }
    }
    for spectator in spectators.values() {
        spectator.writer.close(CloseCode::ComeBack);
    }
}

async fn yield_at_times(writes: &mut usize) {
    *writes += 1;
    if writes.is_multiple_of(WRITES_BETWEEN_YIELDS) {
        tokio::task::yield_now().await;
    }
}
