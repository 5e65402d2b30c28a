//! A room as seen from a server that does not own it: commands go up, and events fan out to the sockets here.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use hanoi_race_shared::protocol::Refusal;
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::link::Link;
use super::message::{Delivery, Up};
use crate::hub::{BATCH, Inbox, Input, Members, Relay, Timer};
use crate::ids::RoomIds;
use crate::room::Command;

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
}

impl Relay for RoomRelay {
    fn run(self: Box<Self>, first: Input, inbox: &mut Inbox) -> BoxFuture<'_, ()> {
        let Self { link, room } = *self;
        let (channel, mut deliveries) = link.open_channel();
        let mut relay = Relaying { link, room, channel, members: Members::default(), asks: HashMap::new() };
        async move {
            let (mut timer, mut idle_until) = (Timer::default(), None);
            relay.pass_up(first);
            loop {
                relay.members.flush();
                let is_idle = relay.members.is_empty() && relay.asks.is_empty();
                idle_until = is_idle.then(|| idle_until.unwrap_or_else(|| Instant::now() + LINGER));
                timer.set_no_later_than([relay.members.due(), idle_until]);
                tokio::select! {
                    () = timer.elapsed() => if idle_until.is_some_and(|until| until <= Instant::now()) { return },
                    Some(input) = inbox.recv() => relay.pass_up(input),
                    delivery = deliveries.recv() => {
                        let Some(first) = delivery else { return };
                        let waiting = std::iter::from_fn(|| deliveries.try_recv().ok()).take(BATCH);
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
        let (channel, room) = (self.channel, self.room);
        match input {
            Input::Enter { conn, access, recipient } => {
                self.members.enter(conn, recipient);
                self.link.send(Up::Enter { channel, room, conn, access });
            }
            Input::Command(mut command, _) => {
                let conn = match &mut command {
                    Command::Lag { conn, ms } => {
                        *ms = ms.saturating_add(self.link.round_trip_ms());
                        *conn
                    }
                    Command::Gone { conn } => {
                        self.members.remove(*conn);
                        *conn
                    }
                    Command::Say { conn, .. }
                    | Command::Configure { conn, .. }
                    | Command::Unreadable { conn, .. } => *conn,
                    _ => return,
                };
                self.link.send(Up::Command { conn, command });
            }
            Input::Snapshot { access, reply } => {
                let ask = rand::random();
                self.asks.insert(ask, reply);
                self.link.send(Up::Snapshot { channel, room, access, ask });
            }
            Input::Wake => {}
        }
    }

    fn pass_down(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Send(audience, text) => self.members.send(audience, &text),
            Delivery::Close(conn, close_code) => self.members.close(conn, close_code),
            Delivery::Snapshot { ask, snapshot } => {
                drop(self.asks.remove(&ask).map(|reply| reply.send(snapshot)))
            }
        }
    }
}

impl Drop for Relaying {
    fn drop(&mut self) {
        self.link.close_channel(self.channel);
    }
}
