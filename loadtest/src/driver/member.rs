//! One player's or spectator's socket, for as long as the room lasts.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures::FutureExt;
use hanoi_race_shared::protocol::ClientMessage;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, sleep_until, timeout};

use super::room::{Instruction, Room};
use crate::net::{Event, Protocol, Refusal, SILENCE_LIMIT, Socket, Welcome};
use crate::stats::{Count, Fault, Timing};
use crate::workload::Placement;

/// How long a slow reader reads between stalls.
const CATCH_UP: Duration = Duration::from_secs(1);
/// In a failover, a node that takes longer than this may be frozen, so the next one is tried.
const FAILOVER_WELCOME: Duration = Duration::from_secs(15);
const RETRY_MS: std::ops::Range<u64> = 100..300;

enum Disconnect {
    Reconnect,
    Leave,
}

pub struct Member {
    room: Arc<Room>,
    index: usize,
    inbox: mpsc::UnboundedReceiver<Instruction>,
    token: Option<String>,
    node: usize,
    last_received: Instant,
    stalls: bool,
}

impl Member {
    pub fn new(room: Arc<Room>, index: usize, inbox: mpsc::UnboundedReceiver<Instruction>) -> Self {
        let workload = &room.run.workload;
        let node = room.slot
            + match workload.placement {
                Placement::Spread => index,
                Placement::Local => 0,
                Placement::Relayed => usize::from(index < workload.players),
            };
        let stalls = index >= workload.players + workload.spectators;
        Self { room, index, inbox, token: None, node, last_received: Instant::now(), stalls }
    }

    pub async fn run(mut self, connected: oneshot::Sender<Result<()>>) {
        let run = self.room.run.clone();
        let is_slow = self.stalls;
        let mut socket = loop {
            match self.connect_with_permit().await {
                Ok(socket) => break socket,
                Err(error) => match run.retry_delay(self.room.slot, &error) {
                    Some(pause) => sleep(pause).await,
                    None => return drop(connected.send(Err(error))),
                },
            }
        };
        let _ = connected.send(Ok(()));
        loop {
            let (timing, since) = match self.exchange_messages(&mut socket).await {
                Ok(Disconnect::Leave) if self.token.is_some() => return socket.leave().await,
                Ok(Disconnect::Leave) => return,
                Ok(Disconnect::Reconnect) => (Timing::Resume, Instant::now()),
                Err(error) => {
                    self.note_lost_socket(&error, is_slow);
                    self.node += usize::from(!is_slow);
                    (Timing::Gap, self.last_received)
                }
            };
            drop(socket);
            let Some(next) = self.reconnect(timing == Timing::Gap).await else { return };
            socket = next;
            if !is_slow {
                run.stats(self.room.slot).time(timing, since.elapsed());
            }
        }
    }

    async fn connect_with_permit(&mut self) -> Result<Socket> {
        let run = self.room.run.clone();
        let _permit = run.connect_permits.acquire().await?;
        self.connect().await
    }

    async fn connect(&mut self) -> Result<Socket> {
        let run = &self.room.run;
        let first_message = if self.index < run.workload.players {
            let name = format!("Player {}", self.index + 1);
            ClientMessage::Join { name, token: self.token.clone(), new_token: None, bot: true }
        } else {
            ClientMessage::Watch
        };
        // Boxed, or the handshake's state would swell every member's task for good.
        let attempt =
            Box::pin(Socket::connect(run.server.endpoint(self.node), &self.room.address, &first_message));
        let (socket, welcome) = attempt.await?;
        self.welcomed(welcome);
        Ok(socket)
    }

    fn welcomed(&mut self, mut welcome: Welcome) {
        self.token = welcome.token.take().or(self.token.take());
        self.last_received = Instant::now();
        let mut checker = self.room.checker.lock();
        // What was to be sent meanwhile is in the checker, and is sent again from there.
        let missed: Vec<_> = std::iter::from_fn(|| self.inbox.try_recv().ok()).collect();
        for instruction in missed {
            match instruction {
                Instruction::Send(_) | Instruction::Reconnect => {}
                Instruction::StopStalling => self.stalls = false,
                Instruction::Leave => self.inbox.close(),
            }
        }
        self.room.handle_event(&mut checker, self.index, Event::Welcome(welcome), self.last_received);
        for message in checker.unacknowledged(self.index) {
            self.room.run.stats(self.room.slot).count(Count::MovesResent);
            self.room.send(self.index, message);
        }
    }

    async fn exchange_messages(&mut self, socket: &mut Socket) -> Result<Disconnect> {
        let workload = &self.room.run.workload;
        let (stall, watches_silence) = (workload.stall, workload.expect_drops);
        let mut reading = !self.stalls;
        let timer = sleep(if self.stalls { stall } else { SILENCE_LIMIT });
        tokio::pin!(timer);
        loop {
            tokio::select! {
                biased;
                instruction = self.inbox.recv() => match instruction {
                    Some(Instruction::Send(message)) => socket.send(&message).await?,
                    Some(Instruction::Reconnect) => return Ok(Disconnect::Reconnect),
                    Some(Instruction::StopStalling) => {
                        (self.stalls, reading, self.last_received) = (false, true, Instant::now());
                    }
                    Some(Instruction::Leave) | None => return Ok(Disconnect::Leave),
                },
                frame = socket.next(), if reading => self.read_batch(frame?, socket)?,
                () = &mut timer, if self.stalls || watches_silence => {
                    if self.stalls {
                        reading = !reading;
                        timer.set(sleep(if reading { CATCH_UP } else { stall }));
                    } else {
                        let silence = self.last_received.elapsed();
                        ensure!(silence < SILENCE_LIMIT, "silent for {SILENCE_LIMIT:?}");
                        timer.set(sleep_until((self.last_received + SILENCE_LIMIT).into()));
                    }
                }
            }
        }
    }

    /// Takes in the frames that came together.
    fn read_batch(&mut self, mut frame: Option<Event>, socket: &mut Socket) -> Result<()> {
        let room = &self.room;
        let mut has_moves = false;
        loop {
            self.last_received = Instant::now();
            if let Some(event) = frame {
                has_moves |= matches!(event, Event::Moved(_));
                room.handle_event(&mut room.checker.lock(), self.index, event, self.last_received);
            }
            match socket.next().now_or_never() {
                Some(next) => frame = next?,
                None => break,
            }
        }
        if has_moves && self.index >= room.run.workload.players && room.run.measuring.load(Ordering::Relaxed)
        {
            room.run.stats(room.slot).count(Count::SpectatorBatches);
        }
        Ok(())
    }

    fn note_lost_socket(&self, error: &anyhow::Error, is_slow: bool) {
        let run = &self.room.run;
        let mut checker = self.room.checker.lock();
        checker.note_lost_socket(self.index);
        let mut stats = run.stats(self.room.slot);
        let example = || format!("{}: {error:#}", checker.name(self.index));
        if error.is::<serde_json::Error>() {
            stats.fault(Fault::Wrong, 1, example);
        } else if is_slow || run.workload.expect_drops {
            stats.count(Count::AllowedDrops);
        } else {
            stats.fault(Fault::Dropped, 1, example);
        }
    }

    /// Tries one node after another until the room is closed. The checker counts one who gives up as lost.
    async fn reconnect(&mut self, was_lost: bool) -> Option<Socket> {
        let run = self.room.run.clone();
        // The peers give no seat back.
        if run.server.protocol != Protocol::HanoiRace {
            return None;
        }
        loop {
            // Waiting for a permit would add our own queue to a failover's time.
            let connected = if was_lost {
                timeout(FAILOVER_WELCOME, self.connect()).await.context("no welcome").flatten()
            } else {
                self.connect_with_permit().await
            };
            let error = match connected {
                Ok(socket) => return Some(socket),
                Err(error) => error,
            };
            let mut pause = Duration::from_millis(fastrand::u64(RETRY_MS));
            match error.downcast_ref::<Refusal>() {
                Some(refusal) if refusal.is_temporary() => {
                    run.stats(self.room.slot).refusal(&refusal.code);
                    pause = refusal.pause();
                }
                Some(refusal) => {
                    let name = self.room.checker.lock().name(self.index);
                    run.stats(self.room.slot)
                        .fault(Fault::Lost, 1, || format!("{name} is not let back: {refusal}"));
                    return None;
                }
                None => {}
            }
            self.node += 1;
            sleep(pause).await;
        }
    }
}
