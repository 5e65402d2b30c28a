//! An owner's end of its links: it passes relayed sockets to the rooms as if they were its own.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bytes::Bytes;
use futures::StreamExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use super::Bus;
use super::bus::LinkSender;
use super::message::{Delivery, Down, Heading, Up};
use super::sequence::{Sequence, heading};
use crate::by_address::Address;
use crate::hub::{Hub, Input, Recipient, RemoteFanout, RoomHandle};
use crate::ids::{Access, ConnId, Id, RoomIds};
use crate::room::{Audience, CloseCode, FromSocket};
use crate::store::Epoch;

const WAITING_MESSAGES: usize = 8192;

pub async fn listen(bus: Bus, epoch: Epoch, hub: Arc<Hub>, lease_ended: CancellationToken) {
    let dispatch = async {
        let mut messages = bus.subscribe(bus.owner_subject(epoch)).await?;
        let mut links: HashMap<Id, mpsc::Sender<Bytes>> = HashMap::new();
        while let Some(message) = messages.next().await {
            let Some(Heading { link, number, .. }) = heading(&message.payload) else { continue };
            let link = Id(link);
            if number == Some(0) {
                let (to_link, payloads) = mpsc::channel(WAITING_MESSAGES);
                let sender =
                    Arc::new(bus.sender(bus.link_subject(link), link, epoch, lease_ended.child_token()));
                let incoming = IncomingLink {
                    hub: hub.clone(),
                    sender,
                    channels: HashMap::new(),
                    conns: HashMap::new(),
                };
                tokio::spawn(incoming.serve(payloads, epoch, bus.silence));
                links.retain(|_, link| !link.is_closed());
                links.insert(link, to_link);
            }
            let is_taken = links.get(&link).is_some_and(|link| link.try_send(message.payload).is_ok());
            if !is_taken && number.is_some() {
                links.remove(&link);
                bus.end_link(bus.link_subject(link), link, epoch).await;
            }
        }
        Some(())
    };
    lease_ended.run_until_cancelled(dispatch).await;
}

/// One relay, with the sockets that it has brought.
struct IncomingLink {
    hub: Arc<Hub>,
    sender: Arc<LinkSender<Down>>,
    channels: HashMap<u64, (Arc<Channel>, HashSet<ConnId>)>,
    conns: HashMap<ConnId, (RoomHandle, u64)>,
}

struct Channel {
    number: u64,
    sender: Arc<LinkSender<Down>>,
}

impl RemoteFanout for Channel {
    fn send(&self, audience: Audience, text: &str) {
        self.sender.send(Down::To(self.number, Delivery::Send(audience.into(), text.to_owned())));
    }

    fn close(&self, conn: ConnId, close_code: CloseCode) {
        self.sender.send(Down::To(self.number, Delivery::Close(conn, close_code.into())));
    }
}

impl IncomingLink {
    async fn serve(
        mut self,
        mut payloads: mpsc::Receiver<Bytes>,
        epoch: Epoch,
        silence: std::time::Duration,
    ) {
        let broken = self.sender.broken.clone();
        let mut sequence = Sequence::under(epoch);
        while let Some(Ok(Some(payload))) =
            broken.run_until_cancelled(timeout(silence, payloads.recv())).await
            && let Some(items) = sequence.items(&payload, Up::read)
        {
            for item in items {
                self.take(item).await;
            }
        }
        broken.cancel();
        drop(payloads);
        for channel in self.channels.keys().copied().collect::<Vec<_>>() {
            self.close(channel).await;
        }
    }

    async fn take(&mut self, item: Up) {
        match item {
            Up::Probe { micros } => self.sender.send(Down::Echo { micros }),
            Up::Enter { channel, room, conn, access } => {
                self.enter(channel, room.into(), conn, access.into()).await
            }
            Up::Command { conn, command } => self.pass(conn, command.into()).await,
            Up::Close { channel } => self.close(channel).await,
            Up::Snapshot { channel, room, access, ask } => {
                let (hub, sender) = (self.hub.clone(), self.sender.clone());
                tokio::spawn(async move {
                    let snapshot =
                        hub.snapshot(room.into(), access.into(), Address(ask)).await.map_err(Into::into);
                    sender.send(Down::To(channel, Delivery::Snapshot { ask, snapshot }));
                });
            }
        }
    }

    async fn enter(&mut self, number: u64, room: RoomIds, conn: ConnId, access: Access) {
        let open = || (Arc::new(Channel { number, sender: self.sender.clone() }), HashSet::new());
        let (channel, conns) = self.channels.entry(number).or_insert_with(open);
        let recipient = Recipient::Remote(channel.clone());
        match self.hub.open(room) {
            Ok(handle) => {
                let _ = handle.send(Input::Enter { conn, access, address: Address(conn), recipient }).await;
                conns.insert(conn);
                self.conns.insert(conn, (handle, number));
            }
            Err(refusal) => recipient.refuse_and_close(conn, refusal, CloseCode::TryLater),
        }
    }

    async fn pass(&mut self, conn: ConnId, request: FromSocket) {
        let Some((room, channel)) = self.conns.get(&conn) else { return };
        let is_gone = matches!(request, FromSocket::Gone);
        let _ = room.send(Input::Socket { conn, request, read_at: Instant::now() }).await;
        if is_gone {
            self.channels.entry(*channel).and_modify(|(_, conns)| _ = conns.remove(&conn));
            self.conns.remove(&conn);
        }
    }

    async fn close(&mut self, channel: u64) {
        for conn in self.channels.remove(&channel).into_iter().flat_map(|(_, conns)| conns) {
            self.pass(conn, FromSocket::Gone).await;
        }
    }
}
