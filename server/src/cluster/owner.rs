//! An owner's end of its links. It never waits for a room, so that no room holds up another.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::cause::LinkEnd;
use super::message::{Delivery, Down, Heading, Up};
use super::owner_channel::OwnerChannel;
use super::sender::{Cuts, LinkSender};
use super::sequence::{Received, Sequence};
use super::{Bus, backlog};
use crate::by_address::Address;
use crate::hub::Hub;
use crate::ids::{ConnId, Id};
use crate::room::{CloseCode, FromSocket};
use crate::store::Epoch;

pub async fn listen(bus: Bus, epoch: Epoch, hub: Arc<Hub>, lease_ended: CancellationToken) {
    let listen = async {
        // NATS forgets a subscription that it has refused.
        loop {
            bus.until_permitted(true).await;
            tokio::select! {
                () = bus.until_permitted(false) => {}
                _ = dispatch(&bus, epoch, &hub, &lease_ended) => return,
            }
        }
    };
    lease_ended.run_until_cancelled(listen).await;
}

async fn dispatch(bus: &Bus, epoch: Epoch, hub: &Arc<Hub>, lease_ended: &CancellationToken) -> Option<()> {
    let mut messages = bus.subscribe(bus.owner_subject(epoch.0)).await.ok()?;
    let mut links: HashMap<Id, (backlog::Sender<Received>, Arc<LinkSender<Down>>)> = HashMap::new();
    loop {
        let payload = messages.next().await?.payload;
        let bytes = payload.len();
        let Ok(message) = Received::new(payload) else { continue };
        let id = Id(message.heading.link);
        if message.heading.number == Some(0) {
            let (to_link, received) = backlog::channel();
            let (sender, cuts) = LinkSender::start(bus, bus.link_subject(id), id, epoch, lease_ended);
            let link = IncomingLink {
                hub: hub.clone(),
                sender: sender.clone(),
                channels: HashMap::new(),
                conns: HashMap::new(),
            };
            tokio::spawn(link.serve(received, cuts, epoch, bus.silence));
            links.retain(|_, (link, _)| !link.is_closed());
            links.insert(id, (to_link, sender));
        }
        match links.get(&id).filter(|(link, _)| !link.is_closed()) {
            Some((link, sender)) if link.is_full() => sender.end(LinkEnd::Overrun),
            Some((link, _)) => link.send(message, bytes),
            None => {
                links.remove(&id);
                if message.heading.number.is_some() {
                    tracing::debug!(link = %id, "a relay still uses a link that has ended");
                    let _ = bus.publish(bus.link_subject(id), Heading::end(id.0, epoch.0).line()).await;
                }
            }
        }
    }
}

/// One relay, with the sockets that it has brought.
struct IncomingLink {
    hub: Arc<Hub>,
    sender: Arc<LinkSender<Down>>,
    channels: HashMap<u64, OwnerChannel>,
    /// Each socket's channel.
    conns: HashMap<ConnId, u64>,
}

impl IncomingLink {
    async fn serve(
        mut self,
        received: backlog::Receiver<Received>,
        cuts: Cuts,
        epoch: Epoch,
        silence: Duration,
    ) {
        let sender = self.sender.clone();
        if let Some(Err(cause)) =
            sender.ended.run_until_cancelled(self.read(received, cuts, epoch, silence)).await
        {
            sender.end(cause);
        }
        self.channels.into_values().for_each(|channel| _ = channel.close());
    }

    async fn read(
        &mut self,
        mut received: backlog::Receiver<Received>,
        mut cuts: Cuts,
        epoch: Epoch,
        silence: Duration,
    ) -> Result<Infallible, LinkEnd> {
        let (mut sequence, mut heard) = (Sequence::under(epoch), Instant::now());
        let mut check = std::pin::pin!(sleep_until(heard + silence));
        loop {
            tokio::select! {
                biased;
                Some(channel) = cuts.recv() => self.cut(channel),
                message = received.recv() => {
                    let message = message.ok_or_else(|| LinkEnd::Nats("the subscription has ended".into()))?;
                    heard = Instant::now();
                    self.sender.note_read(&message);
                    for line in sequence.lines(message)? {
                        self.take(Up::read(&line).map_err(|_| LinkEnd::Unreadable)?, line.len());
                    }
                }
                () = &mut check => match heard.elapsed() < silence {
                    true => check.as_mut().reset(heard + silence),
                    false => return Err(LinkEnd::Silence),
                },
            }
        }
    }

    fn take(&mut self, item: Up, bytes: usize) {
        match item {
            Up::Probe { micros } => self.sender.send_first(Down::Echo { micros }),
            Up::Enter { channel, room, conn, access, address } => {
                let handle = self.hub.open(room.into());
                if handle.is_ok() {
                    self.conns.insert(conn, channel);
                }
                self.channel(channel).enter(
                    handle,
                    conn,
                    access.into(),
                    Address(address.unwrap_or(conn)),
                    bytes,
                );
            }
            Up::Command { conn, command } => self.pass(conn, command.into(), bytes),
            Up::Snapshot { channel, room, access, ask, address } => {
                let (hub, address) = (self.hub.clone(), Address(address.unwrap_or(ask)));
                self.channel(channel)
                    .answer(ask, async move { hub.snapshot(room.into(), access.into(), address).await });
            }
            Up::Close { channel } => drop(self.close(channel)),
            Up::Mark { channel } => self.channel(channel).mark(),
            Up::Passed { channel } => self.sender.mark_passed(channel),
        }
    }

    fn channel(&mut self, number: u64) -> &mut OwnerChannel {
        self.channels.entry(number).or_insert_with(|| OwnerChannel::open(number, self.sender.clone()))
    }

    fn pass(&mut self, conn: ConnId, request: FromSocket, bytes: usize) {
        let number = match request {
            FromSocket::Gone => self.conns.remove(&conn),
            _ => self.conns.get(&conn).copied(),
        };
        if let Some(channel) = number.and_then(|number| self.channels.get_mut(&number)) {
            channel.pass(conn, request, bytes);
        }
    }

    /// Gives the sockets that it had.
    fn close(&mut self, channel: u64) -> Vec<ConnId> {
        let conns = self.channels.remove(&channel).map(OwnerChannel::close).unwrap_or_default();
        conns.iter().for_each(|conn| _ = self.conns.remove(conn));
        conns
    }

    fn cut(&mut self, channel: u64) {
        let conns = self.close(channel);
        if self.sender.is_paced() {
            return self.sender.send_first(Down::Cut { channel });
        }
        for conn in conns {
            self.sender.send_first(Down::To(channel, Delivery::Close(conn, CloseCode::ComeBack.into())));
        }
    }
}
