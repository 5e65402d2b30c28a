//! One player's or spectator's socket, for as long as the room lasts.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures::FutureExt;
use hanoi_race_shared::protocol::ClientMessage;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, sleep_until, timeout};

use super::room::Room;
use crate::mix::Placement;
use crate::net::{Dialect, Event, Refusal, SILENCE, Socket, Welcome};
use crate::tally::{Count, Fault, Wait};

/// How long a slow reader reads between stalls.
const CATCH_UP: Duration = Duration::from_secs(1);
/// In a failover, a node that takes longer than this may be frozen, so the next one is tried.
const FAILOVER_WELCOME: Duration = Duration::from_secs(15);
const RETRY_MS: std::ops::Range<u64> = 100..300;

pub enum Order {
    Send(ClientMessage),
    Reconnect,
    /// A slow reader stalls no more.
    ReadOn,
    Leave,
}

enum Parting {
    Reconnect,
    Leave,
}

pub struct Member {
    room: Arc<Room>,
    index: usize,
    inbox: mpsc::UnboundedReceiver<Order>,
    token: Option<String>,
    node: usize,
    last_heard: Instant,
    stalls: bool,
}

impl Member {
    pub fn new(room: Arc<Room>, index: usize, inbox: mpsc::UnboundedReceiver<Order>) -> Self {
        let mix = &room.run.mix;
        let node = room.place
            + match mix.placement {
                Placement::Spread => index,
                Placement::Local => 0,
                Placement::Relayed => usize::from(index < mix.players),
            };
        let stalls = index >= mix.players + mix.spectators;
        Self { room, index, inbox, token: None, node, last_heard: Instant::now(), stalls }
    }

    pub async fn live(mut self, entered: oneshot::Sender<Result<()>>) {
        let run = self.room.run.clone();
        let is_slow = self.stalls;
        let mut socket = loop {
            match self.enter_in_turn().await {
                Ok(socket) => break socket,
                Err(error) => match run.second_chance(self.room.place, &error) {
                    Some(pause) => sleep(pause).await,
                    None => return drop(entered.send(Err(error))),
                },
            }
        };
        let _ = entered.send(Ok(()));
        loop {
            let (wait, since) = match self.serve(&mut socket).await {
                Ok(Parting::Leave) if self.token.is_some() => return socket.leave().await,
                Ok(Parting::Leave) => return,
                Ok(Parting::Reconnect) => (Wait::Resume, Instant::now()),
                Err(error) => {
                    self.note_loss(&error, is_slow);
                    self.node += usize::from(!is_slow);
                    (Wait::Gap, self.last_heard)
                }
            };
            drop(socket);
            let Some(next) = self.come_back(wait == Wait::Gap).await else { return };
            socket = next;
            if !is_slow {
                run.tally(self.room.place).time(wait, since.elapsed());
            }
        }
    }

    async fn enter_in_turn(&mut self) -> Result<Socket> {
        let run = self.room.run.clone();
        let _turn = run.turnstile.acquire().await?;
        self.enter().await
    }

    async fn enter(&mut self) -> Result<Socket> {
        let run = &self.room.run;
        let hello = if self.index < run.mix.players {
            let name = format!("Player {}", self.index + 1);
            ClientMessage::Join { name, token: self.token.clone(), new_token: None, bot: true }
        } else {
            ClientMessage::Watch
        };
        // Boxed, or the handshake's state would swell every member's task for good.
        let entry = Box::pin(Socket::enter(run.target.site(self.node), &self.room.door, &hello));
        let (socket, welcome) = entry.await?;
        self.welcomed(welcome);
        Ok(socket)
    }

    fn welcomed(&mut self, mut welcome: Welcome) {
        self.token = welcome.token.take().or(self.token.take());
        self.last_heard = Instant::now();
        let mut ledger = self.room.ledger.lock();
        // What was to be sent meanwhile is in the ledger, and is sent again from there.
        let missed: Vec<_> = std::iter::from_fn(|| self.inbox.try_recv().ok()).collect();
        for order in missed {
            match order {
                Order::Send(_) | Order::Reconnect => {}
                Order::ReadOn => self.stalls = false,
                Order::Leave => self.inbox.close(),
            }
        }
        self.room.hear(&mut ledger, self.index, Event::Welcome(welcome), self.last_heard);
        for message in ledger.unacknowledged(self.index) {
            self.room.run.tally(self.room.place).count(Count::MovesResent);
            self.room.send(self.index, message);
        }
    }

    async fn serve(&mut self, socket: &mut Socket) -> Result<Parting> {
        let mix = &self.room.run.mix;
        let (stall, watches_silence) = (mix.stall, mix.expect_drops);
        let mut reading = !self.stalls;
        let alarm = sleep(if self.stalls { stall } else { SILENCE });
        tokio::pin!(alarm);
        loop {
            tokio::select! {
                biased;
                order = self.inbox.recv() => match order {
                    Some(Order::Send(message)) => socket.send(&message).await?,
                    Some(Order::Reconnect) => return Ok(Parting::Reconnect),
                    Some(Order::ReadOn) => (self.stalls, reading, self.last_heard) = (false, true, Instant::now()),
                    Some(Order::Leave) | None => return Ok(Parting::Leave),
                },
                frame = socket.next(), if reading => self.read_batch(frame?, socket)?,
                () = &mut alarm, if self.stalls || watches_silence => {
                    if self.stalls {
                        reading = !reading;
                        alarm.set(sleep(if reading { CATCH_UP } else { stall }));
                    } else {
                        ensure!(self.last_heard.elapsed() < SILENCE, "silent for {SILENCE:?}");
                        alarm.set(sleep_until((self.last_heard + SILENCE).into()));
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
            self.last_heard = Instant::now();
            if let Some(event) = frame {
                has_moves |= matches!(event, Event::Moved(_));
                room.hear(&mut room.ledger.lock(), self.index, event, self.last_heard);
            }
            match socket.next().now_or_never() {
                Some(next) => frame = next?,
                None => break,
            }
        }
        if has_moves && self.index >= room.run.mix.players && room.run.measuring.load(Ordering::Relaxed) {
            room.run.tally(room.place).count(Count::SpectatorBatches);
        }
        Ok(())
    }

    fn note_loss(&self, error: &anyhow::Error, is_slow: bool) {
        let run = &self.room.run;
        let mut ledger = self.room.ledger.lock();
        ledger.lose(self.index);
        let mut tally = run.tally(self.room.place);
        let example = || format!("{}: {error:#}", ledger.name(self.index));
        if error.is::<serde_json::Error>() {
            tally.fault(Fault::Wrong, 1, example);
        } else if is_slow || run.mix.expect_drops {
            tally.count(Count::AllowedDrops);
        } else {
            tally.fault(Fault::Dropped, 1, example);
        }
    }

    /// Tries one node after another until the room is closed. The ledger misses one who gives up.
    async fn come_back(&mut self, was_lost: bool) -> Option<Socket> {
        let run = self.room.run.clone();
        // The peers give no seat back.
        if run.target.dialect != Dialect::HanoiRace {
            return None;
        }
        loop {
            // Taking turns would add our own queue to a failover's time.
            let entered = if was_lost {
                timeout(FAILOVER_WELCOME, self.enter()).await.context("no welcome").flatten()
            } else {
                self.enter_in_turn().await
            };
            let error = match entered {
                Ok(socket) => return Some(socket),
                Err(error) => error,
            };
            let mut pause = Duration::from_millis(fastrand::u64(RETRY_MS));
            match error.downcast_ref::<Refusal>() {
                Some(refusal) if refusal.is_temporary() => {
                    run.tally(self.room.place).refusal(&refusal.code);
                    pause = refusal.pause();
                }
                Some(refusal) => {
                    let name = self.room.ledger.lock().name(self.index);
                    run.tally(self.room.place)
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
