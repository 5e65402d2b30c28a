//! A room as seen from a server that does not own it: commands go up, and messages fan out to the sockets here.

use std::collections::HashMap;
use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use hanoi_race_shared::protocol::{ClientMessage, Refusal};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::link::Link;
use super::message::{Command, Delivery, Up};
use super::ping;
use crate::hub::{BATCH, Inbox, Input, Members, Relay, Timer};
use crate::ids::RoomIds;
use crate::room::{Audience, FromSocket};

const LINGER: Duration = Duration::from_millis(100);

pub struct RoomRelay {
    pub link: Arc<Link>,
    pub room: RoomIds,
}

struct Relaying {
    link: Arc<Link>,
    room: RoomIds,
    channel: u64,
    members: Members,
    asks: HashMap<u64, oneshot::Sender<Result<String, Refusal>>>,
    /// Without space on the link the inbox fills, and the sockets stop reading.
    has_space: bool,
}

impl Relay for RoomRelay {
    fn run(self: Box<Self>, first: Input, inbox: &mut Inbox) -> BoxFuture<'_, ()> {
        let Self { link, room } = *self;
        let (channel, mut deliveries) = link.open_channel();
        let mut relay = Relaying {
            link,
            room,
            channel,
            members: Members::default(),
            asks: HashMap::new(),
            has_space: true,
        };
        async move {
            let (mut timer, mut idle_until) = (Timer::default(), None);
            relay.pass_up(first);
            loop {
                relay.members.flush();
                let is_idle = relay.members.is_empty() && relay.asks.is_empty();
                idle_until = is_idle.then(|| idle_until.unwrap_or_else(|| Instant::now() + LINGER));
                timer.set_no_later_than([relay.members.due(), idle_until]);
                tokio::select! {
                    () = poll_fn(|cx| timer.poll_elapsed(cx)) => if idle_until.is_some_and(|until| until <= Instant::now()) { return },
                    input = inbox.recv(), if relay.has_space => relay.pass_up(input),
                    () = poll_fn(|cx| relay.link.sender.poll_space(channel, cx)), if !relay.has_space => {
                        relay.has_space = true;
                    }
                    delivery = deliveries.recv() => {
                        let Some(first) = delivery else { return };
                        let waiting = std::iter::from_fn(|| deliveries.try_recv()).take(BATCH);
                        std::iter::once(first).chain(waiting).for_each(|delivery| relay.pass_down(delivery));
                    }
                }
            }
        }
        .boxed()
    }
}

impl Relaying {
    fn pass_up(&mut self, input: Input) {
        let (channel, room) = (self.channel, self.room.into());
        match input {
            Input::Enter { conn, access, address, recipient } => {
                self.members.enter(conn, recipient);
                self.send(Up::Enter { channel, room, conn, access: access.into(), address: Some(address.0) });
            }
            Input::Socket { conn, mut request, .. } => {
                match &mut request {
                    FromSocket::Lag { ms } => *ms = ms.saturating_add(self.link.round_trip_ms()),
                    FromSocket::Gone => drop(self.members.remove(conn)),
                    FromSocket::Say(ClientMessage::Ping { t }) => *t = ping::wrap(t.take()),
                    FromSocket::Say(_) | FromSocket::Configure(_) | FromSocket::Unreadable(_) => {}
                }
                self.send(Up::Command { conn, command: Command::new(conn, request) });
            }
            Input::Snapshot { access, address, reply } => {
                let ask = rand::random();
                self.asks.insert(ask, reply);
                self.send(Up::Snapshot {
                    channel,
                    room,
                    access: access.into(),
                    ask,
                    address: Some(address.0),
                });
            }
            Input::JournalStalled | Input::Wake(_) => {}
        }
    }

    fn send(&mut self, item: Up) {
        self.has_space = self.link.sender.send(self.channel, item) != Some(false);
    }

    fn pass_down(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Send(audience, text) => {
                let audience = audience.into();
                let pong = if let Audience::One(_) = audience { ping::unwrap(&text) } else { None };
                self.members.send(audience, &pong.unwrap_or(text));
            }
            Delivery::Close(conn, close_code) => self.members.close(conn, close_code.into()),
            Delivery::Snapshot { ask, snapshot } => {
                drop(self.asks.remove(&ask).map(|reply| reply.send(snapshot.map_err(Into::into))))
            }
            Delivery::Mark => self.link.sender.send_first(Up::Passed { channel: self.channel }),
        }
    }
}

impl Drop for Relaying {
    fn drop(&mut self) {
        self.link.close_channel(self.channel);
    }
}
