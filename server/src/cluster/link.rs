//! A relay's end of its link to one owner. All rooms that it relays from that owner share it.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use futures::StreamExt;
use parking_lot::Mutex;
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};
use tokio_util::sync::CancellationToken;

use super::cause::{LinkEnd, RoomCut};
use super::message::{Delivery, Down, Up};
use super::sender::{Cuts, LinkSender};
use super::sequence::{Received, Sequence};
use super::{Bus, backlog};
use crate::ids::Id;
use crate::store::Epoch;

const PROBES_PER_SILENCE: u32 = 6;
/// The first round trip includes setting up, so the hop is not known until a few are in.
const OPENING_PROBES: u32 = 3;

pub struct Link {
    pub sender: Arc<LinkSender<Up>>,
    channels: Mutex<HashMap<u64, backlog::Sender<Delivery>>>,
    opened: CancellationToken,
    least_round_trip_micros: AtomicU64,
    probe_interval: std::time::Duration,
}

impl Link {
    pub fn open(bus: &Bus, owner: Epoch, lease_ended: &CancellationToken) -> Arc<Self> {
        let id = Id::random();
        let (sender, cuts) = LinkSender::start(bus, bus.owner_subject(owner.0), id, owner, lease_ended);
        let link = Arc::new(Self {
            sender,
            channels: Mutex::default(),
            opened: CancellationToken::new(),
            least_round_trip_micros: AtomicU64::new(u64::MAX),
            probe_interval: bus.silence / PROBES_PER_SILENCE,
        });
        let (bus, listener) = (bus.clone(), link.clone());
        tokio::spawn(async move {
            let listen = listener.listen(&bus, id, owner, cuts);
            if let Some(Err(cause)) = listener.sender.ended.run_until_cancelled(listen).await {
                listener.sender.end(cause);
            }
            listener.channels.lock().clear();
        });
        link
    }

    pub fn is_broken(&self) -> bool {
        self.sender.ended.is_cancelled()
    }

    /// None if the owner has not answered yet. It may be dead, so the caller should look again at who owns the room.
    pub async fn answered(&self) -> Option<()> {
        timeout(self.probe_interval, self.opened.cancelled()).await.ok().filter(|()| !self.is_broken())
    }

    pub fn round_trip_ms(&self) -> u64 {
        self.least_round_trip_micros.load(Ordering::Relaxed) / 1000
    }

    /// The receiver ends when the link breaks, or the channel is cut.
    pub fn open_channel(&self) -> (u64, backlog::Receiver<Delivery>) {
        let (channel, (sender, deliveries)) = (rand::random(), backlog::channel());
        let mut channels = self.channels.lock();
        if !self.is_broken() {
            channels.insert(channel, sender);
            self.sender.open(channel);
        }
        (channel, deliveries)
    }

    pub fn close_channel(&self, channel: u64) {
        self.channels.lock().remove(&channel);
        self.sender.close(channel, Up::Close { channel });
    }

    /// Returns at the first sign that something was lost.
    async fn listen(&self, bus: &Bus, id: Id, owner: Epoch, mut cuts: Cuts) -> Result<Infallible, LinkEnd> {
        let subscribed = timeout(bus.silence, bus.subscribe(bus.link_subject(id))).await;
        let mut messages = subscribed.map_err(|_| LinkEnd::Nats("it takes no subscription".into()))??;
        let (mut sequence, mut echoes) = (Sequence::under(owner), 0);
        let (born, mut heard) = (Instant::now(), Instant::now());
        let probe = || self.sender.send_first(Up::Probe { micros: born.elapsed().as_micros() as u64 });
        let mut heartbeat = interval(self.probe_interval);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let message = tokio::select! {
                biased;
                _ = heartbeat.tick() => {
                    (heard.elapsed() < bus.silence).then(probe).ok_or(LinkEnd::Silence)?;
                    continue;
                }
                Some(channel) = cuts.recv() => {
                    self.channels.lock().remove(&channel);
                    continue;
                }
                message = messages.next() => message,
            };
            let message = message.ok_or_else(|| LinkEnd::Nats("the subscription has ended".into()))?;
            let message = Received::new(message.payload)?;
            heard = Instant::now();
            self.sender.note_read(&message);
            for line in sequence.lines(message)? {
                match serde_json::from_slice(&line).map_err(|_| LinkEnd::Unreadable)? {
                    Down::To(channel, delivery) => self.deliver(channel, delivery, line.len()),
                    Down::Passed { channel } => self.sender.mark_passed(channel),
                    Down::Cut { channel } => {
                        self.sender.discard(channel);
                        self.channels.lock().remove(&channel);
                    }
                    Down::Echo { micros } => {
                        let round_trip = (born.elapsed().as_micros() as u64).saturating_sub(micros);
                        self.least_round_trip_micros.fetch_min(round_trip, Ordering::Relaxed);
                        echoes += 1;
                        if echoes < OPENING_PROBES { probe() } else { self.opened.cancel() }
                    }
                }
            }
        }
    }

    fn deliver(&self, channel: u64, delivery: Delivery, bytes: usize) {
        if let Some(room) = self.channels.lock().get(&channel) {
            room.send(delivery, bytes);
            if room.is_full() {
                self.sender.cut(channel, RoomCut::Overrun);
            }
        }
    }
}
