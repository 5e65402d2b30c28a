//! A relay's end of its link to one owner. All rooms that it relays from that owner share it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use futures::StreamExt;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};
use tokio_util::sync::CancellationToken;

use super::Bus;
use super::bus::LinkSender;
use super::message::{Delivery, Down, Up};
use super::sequence::Sequence;
use crate::ids::Id;
use crate::store::Epoch;

const PROBES_PER_SILENCE: u32 = 6;
/// The first round trip includes setting up, so the hop is not known until a few are in.
const OPENING_PROBES: u32 = 3;
const CHANNEL_SIZE: usize = 32_768;

pub struct Link {
    sender: LinkSender<Up>,
    channels: Mutex<HashMap<u64, mpsc::Sender<Delivery>>>,
    opened: CancellationToken,
    least_round_trip_micros: AtomicU64,
    probe_interval: std::time::Duration,
}

impl Link {
    pub fn open(bus: &Bus, owner: Epoch, lease_ended: &CancellationToken) -> Arc<Self> {
        let id = Id::random();
        let link = Arc::new(Self {
            sender: bus.sender(bus.owner_subject(owner), id, owner, lease_ended.child_token()),
            channels: Mutex::default(),
            opened: CancellationToken::new(),
            least_round_trip_micros: AtomicU64::new(u64::MAX),
            probe_interval: bus.silence / PROBES_PER_SILENCE,
        });
        let (bus, listener) = (bus.clone(), link.clone());
        tokio::spawn(async move {
            listener.sender.broken.run_until_cancelled(listener.listen(&bus, id, owner)).await;
            listener.sender.broken.cancel();
            listener.channels.lock().clear();
        });
        link
    }

    pub fn is_broken(&self) -> bool {
        self.sender.broken.is_cancelled()
    }

    /// None if the owner has not answered yet. It may be dead, so the caller should look again at who owns the room.
    pub async fn answered(&self) -> Option<()> {
        timeout(self.probe_interval, self.opened.cancelled()).await.ok().filter(|()| !self.is_broken())
    }

    pub fn round_trip_ms(&self) -> u64 {
        self.least_round_trip_micros.load(Ordering::Relaxed) / 1000
    }

    pub fn send(&self, item: Up) {
        self.sender.send(item);
    }

    /// The receiver ends when the link breaks, or if it falls too far behind.
    pub fn open_channel(&self) -> (u64, mpsc::Receiver<Delivery>) {
        let (channel, (sender, deliveries)) = (rand::random(), mpsc::channel(CHANNEL_SIZE));
        let mut channels = self.channels.lock();
        if !self.is_broken() {
            channels.insert(channel, sender);
        }
        (channel, deliveries)
    }

    pub fn close_channel(&self, channel: u64) {
        self.channels.lock().remove(&channel);
        self.send(Up::Close { channel });
    }

    /// Returns at the first sign that something was lost.
    async fn listen(&self, bus: &Bus, id: Id, owner: Epoch) -> Option<()> {
        let mut messages = timeout(bus.silence, bus.subscribe(bus.link_subject(id))).await.ok()??;
        let (mut sequence, mut echoes) = (Sequence::under(owner), 0);
        let (born, mut heard) = (Instant::now(), Instant::now());
        let probe = || self.send(Up::Probe { micros: born.elapsed().as_micros() as u64 });
        let mut heartbeat = interval(self.probe_interval);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let message = tokio::select! {
                biased;
                _ = heartbeat.tick() => {
                    (heard.elapsed() < bus.silence).then(probe)?;
                    continue;
                }
                message = messages.next() => message?,
            };
            heard = Instant::now();
            for item in sequence.items(&message.payload, serde_json::from_slice)? {
                match item {
                    Down::To(channel, delivery) => self.deliver(channel, delivery),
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

    fn deliver(&self, channel: u64, delivery: Delivery) {
        let mut channels = self.channels.lock();
        if channels.get(&channel).is_some_and(|room| room.try_send(delivery).is_err()) {
            channels.remove(&channel);
        }
    }
}
