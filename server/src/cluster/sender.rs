//! The sending half of either end of a link. It never makes a room wait, and it logs why the link ends.

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};

use async_nats::Subject;
use parking_lot::Mutex;
use tokio::sync::{Notify, mpsc};
use tokio_util::sync::CancellationToken;

use super::Bus;
use super::cause::{LinkEnd, RoomCut};
use super::message::{Heading, Item};
use super::packer::{Packer, longest_line};
use super::sequence::Received;
use crate::ids::Id;
use crate::store::Epoch;

pub struct LinkSender<T> {
    pub ended: CancellationToken,
    cause: OnceLock<LinkEnd>,
    revision: OnceLock<u32>,
    id: Id,
    bus: Bus,
    packer: Mutex<Packer>,
    has_work: Notify,
    cuts: mpsc::UnboundedSender<u64>,
    items: PhantomData<fn(T)>,
}

/// The channels that have lost lines. Their sockets must be closed, so that they come back to a fresh snapshot.
pub type Cuts = mpsc::UnboundedReceiver<u64>;

impl<T: Item> LinkSender<T> {
    pub fn start(
        bus: &Bus,
        subject: Subject,
        id: Id,
        owner: Epoch,
        lease_ended: &CancellationToken,
    ) -> (Arc<Self>, Cuts) {
        let (end, (cuts, cut_channels)) = (Heading::end(id.0, owner.0), mpsc::unbounded_channel());
        let sender = Arc::new(Self {
            ended: lease_ended.child_token(),
            cause: OnceLock::new(),
            revision: OnceLock::new(),
            id,
            bus: bus.clone(),
            packer: Mutex::new(Packer::new(end)),
            has_work: Notify::new(),
            cuts,
            items: PhantomData,
        });
        bus.senders.spawn(sender.clone().run(subject, end));
        (sender, cut_channels)
    }

    async fn run(self: Arc<Self>, subject: Subject, end: Heading) {
        if let Some(cause) = self.ended.run_until_cancelled(self.publish_all(&subject)).await {
            self.end(cause);
        }
        let (link, owner, side) = (self.id, end.epoch, T::SENDER);
        match self.cause.get_or_init(|| LinkEnd::LeaseEnded) {
            cause if cause.is_orderly() => tracing::info!(%link, owner, side, "a link ended: {cause}"),
            cause => tracing::warn!(%link, owner, side, "a link broke: {cause}"),
        }
        let _ = self.bus.publish(subject, end.line()).await;
    }

    async fn publish_all(&self, subject: &Subject) -> LinkEnd {
        loop {
            self.has_work.notified().await;
            // Lets the other tasks that are ready add theirs, so that a busy server sends fewer messages.
            tokio::task::yield_now().await;
            while let Some(payload) = self.next_message() {
                if let Err(cause) = self.bus.publish(subject.clone(), payload).await {
                    return cause;
                }
            }
        }
    }

    fn next_message(&self) -> Option<Vec<u8>> {
        self.packer.lock().next_message(self.bus.max_payload())
    }

    /// The first cause is the one that is logged.
    pub fn end(&self, cause: LinkEnd) {
        let _ = self.cause.set(cause);
        self.ended.cancel();
    }

    /// Must be told of every message from the other node.
    pub fn note_read(&self, Received { heading, body }: &Received) {
        let mut packer = self.packer.lock();
        if let Some(revision) = heading.revision {
            let _ = self.revision.set(revision);
            packer.queues.mark = Some(|channel| T::mark(channel).line());
        }
        if packer.note_read(heading, body.len()) {
            self.has_work.notify_one();
        }
    }

    /// The other node's.
    pub fn revision(&self) -> u32 {
        self.revision.get().copied().unwrap_or(0)
    }

    /// False if the other node is of the first release.
    pub fn is_paced(&self) -> bool {
        self.packer.lock().is_paced()
    }

    pub fn open(&self, channel: u64) {
        self.packer.lock().queues.open(channel);
    }

    /// Sends a short item before all that waits in the channels.
    pub fn send_first(&self, item: T) {
        let line = item.line();
        self.packer.lock().queues.push_first(line);
        self.has_work.notify_one();
    }

    /// Gives whether the channel has space for more. None if the item was dropped, as the channel is closed or cut.
    pub fn send(&self, channel: u64, item: T) -> Option<bool> {
        let line = item.line();
        let mut packer = self.packer.lock();
        if !packer.is_paced() && line.len() > longest_line(self.bus.max_payload()) {
            drop(packer);
            self.cut(channel, RoomCut::TooLarge);
            return None;
        }
        let has_space = packer.queues.push(channel, line);
        while let Some(longest) = packer.queues.excess(self.bus.max_link_bytes) {
            packer.queues.discard(longest);
            self.report_cut(longest, RoomCut::LongestQueue);
        }
        drop(packer);
        self.has_work.notify_one();
        has_space
    }

    pub fn poll_space(&self, channel: u64, cx: &Context) -> Poll<()> {
        self.packer.lock().queues.poll_space(channel, cx)
    }

    pub fn mark_passed(&self, channel: u64) {
        self.packer.lock().queues.mark_passed(channel);
        self.has_work.notify_one();
    }

    /// Sends what waits in the channel, and then `last`.
    pub fn close(&self, channel: u64, last: T) {
        let line = last.line();
        self.packer.lock().queues.close(channel, line);
        self.has_work.notify_one();
    }

    /// Drops what waits in the channel, which the other node has closed. Gives whether it was open.
    pub fn discard(&self, channel: u64) -> bool {
        let was_open = self.packer.lock().queues.discard(channel);
        self.has_work.notify_one();
        was_open
    }

    pub fn cut(&self, channel: u64, cause: RoomCut) {
        if self.discard(channel) {
            self.report_cut(channel, cause);
        }
    }

    fn report_cut(&self, channel: u64, cause: RoomCut) {
        tracing::warn!(link = %self.id, side = T::SENDER, "a room was cut from its link: {cause}");
        let _ = self.cuts.send(channel);
    }
}
