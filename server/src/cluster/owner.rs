//! An owner's end of its links: it passes relayed sockets to the rooms as if they were its own.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bytes::Bytes;
use futures::StreamExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use super::Bus;
use super::bus::Outbox;
use super::wire::{self, Delivery, Down, Heading, Sequence, Up};
use crate::hub::{Hub, Input, Mirror, Port, RoomHandle};
use crate::ids::{ConnId, Door, Id, RoomIds};
use crate::room::{Audience, Command, Farewell};
use crate::store::Epoch;

const WAITING_MESSAGES: usize = 8192;

pub async fn listen(bus: Bus, epoch: Epoch, hub: Arc<Hub>, term_ended: CancellationToken) {
    let dispatch = async {
        let mut messages = bus.subscribe(bus.owner_subject(epoch)).await?;
        let mut links: HashMap<Id, mpsc::Sender<Bytes>> = HashMap::new();
        while let Some(message) = messages.next().await {
            let Some(Heading { link, number, .. }) = wire::heading(&message.payload) else { continue };
            if number == Some(0) {
                let (sender, payloads) = mpsc::channel(WAITING_MESSAGES);
                let outbox =
                    Arc::new(bus.outbox(bus.link_subject(link), link, epoch, term_ended.child_token()));
                let guest =
                    Guest { hub: hub.clone(), outbox, channels: HashMap::new(), conns: HashMap::new() };
                tokio::spawn(guest.serve(payloads, epoch, bus.silence));
                links.retain(|_, link| !link.is_closed());
                links.insert(link, sender);
            }
            let is_taken = links.get(&link).is_some_and(|link| link.try_send(message.payload).is_ok());
            if !is_taken && number.is_some() {
                links.remove(&link);
                bus.end_link(bus.link_subject(link), link, epoch).await;
            }
        }
        Some(())
    };
    term_ended.run_until_cancelled(dispatch).await;
}

/// One relay, with the sockets that it has brought.
struct Guest {
    hub: Arc<Hub>,
    outbox: Arc<Outbox<Down>>,
    channels: HashMap<u64, (Arc<Channel>, HashSet<ConnId>)>,
    conns: HashMap<ConnId, (RoomHandle, u64)>,
}

struct Channel {
    number: u64,
    outbox: Arc<Outbox<Down>>,
}

impl Mirror for Channel {
    fn send(&self, audience: Audience, text: &str) {
        self.outbox.send(Down::To(self.number, Delivery::Send(audience, text.to_owned())));
    }

    fn close(&self, conn: ConnId, farewell: Farewell) {
        self.outbox.send(Down::To(self.number, Delivery::Close(conn, farewell)));
    }
}

impl Guest {
    async fn serve(
        mut self,
        mut payloads: mpsc::Receiver<Bytes>,
        epoch: Epoch,
        silence: std::time::Duration,
    ) {
        let broken = self.outbox.broken.clone();
        let mut sequence = Sequence::under(epoch);
        while let Some(Ok(Some(payload))) =
            broken.run_until_cancelled(timeout(silence, payloads.recv())).await
            && let Some(items) = sequence.items(&payload)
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
            Up::Probe { micros } => self.outbox.send(Down::Echo { micros }),
            Up::Enter { channel, room, conn, door } => self.enter(channel, room, conn, door).await,
            Up::Command { conn, command } => self.pass(conn, command).await,
            Up::Close { channel } => self.close(channel).await,
            Up::Snapshot { channel, room, door, ask } => {
                let (hub, outbox) = (self.hub.clone(), self.outbox.clone());
                tokio::spawn(async move {
                    let snapshot = hub.snapshot(room, door).await;
                    outbox.send(Down::To(channel, Delivery::Snapshot { ask, snapshot }));
                });
            }
        }
    }

    async fn enter(&mut self, number: u64, room: RoomIds, conn: ConnId, door: Door) {
        let open = || (Arc::new(Channel { number, outbox: self.outbox.clone() }), HashSet::new());
        let (channel, conns) = self.channels.entry(number).or_insert_with(open);
        let port = Port::Mirror(channel.clone());
        match self.hub.open(room) {
            Ok(handle) => {
                let _ = handle.send(Input::Enter { conn, door, port }).await;
                conns.insert(conn);
                self.conns.insert(conn, (handle, number));
            }
            Err(refusal) => port.send_away(conn, refusal, Farewell::TryLater),
        }
    }

    async fn pass(&mut self, conn: ConnId, command: Command) {
        let Some((room, channel)) = self.conns.get(&conn) else { return };
        let is_gone = matches!(command, Command::Gone { .. });
        let _ = room.send(Input::Command(command, Instant::now())).await;
        if is_gone {
            self.channels.entry(*channel).and_modify(|(_, conns)| _ = conns.remove(&conn));
            self.conns.remove(&conn);
        }
    }

    async fn close(&mut self, channel: u64) {
        for conn in self.channels.remove(&channel).into_iter().flat_map(|(_, conns)| conns) {
            self.pass(conn, Command::Gone { conn }).await;
        }
    }
}
