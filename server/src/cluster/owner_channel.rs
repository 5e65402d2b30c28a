//! One relayed room at its owner: it passes a relay's sockets to the room as if they were this server's own.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hanoi_race_shared::protocol::Refusal;
use tokio::time::Instant;

use super::backlog;
use super::cause::RoomCut;
use super::message::{Delivery, Down};
use super::sender::LinkSender;
use crate::by_address::Address;
use crate::hub::{Input, Recipient, RemoteFanout, RoomHandle, unavailable};
use crate::ids::{Access, ConnId};
use crate::room::{Audience, CloseCode, FromSocket};

pub struct OwnerChannel {
    fanout: Arc<Fanout>,
    room: Option<RoomHandle>,
    conns: HashSet<ConnId>,
    /// Once the room's inbox has been full, a task of the channel's own does the waiting.
    backlog: Option<backlog::Sender<Waiting>>,
}

enum Waiting {
    Input(Input),
    Mark,
}

struct Fanout {
    channel: u64,
    sender: Arc<LinkSender<Down>>,
    /// After a cut the relay may use the number again, while the room still holds this.
    is_closed: AtomicBool,
}

impl Fanout {
    /// None if the item was dropped.
    fn push(&self, item: Down) -> Option<()> {
        (!self.is_closed.load(Ordering::Relaxed)).then(|| self.sender.send(self.channel, item))?.map(drop)
    }

    /// In the channel's own queue, so that a room whose answers pile up is sent fewer requests.
    fn mark_passed(&self) {
        self.push(Down::Passed { channel: self.channel });
    }
}

impl RemoteFanout for Fanout {
    fn send(&self, audience: Audience, text: &str) {
        let audience = match audience {
            // A mover behind an older relay then hears of their own move twice, which gives nothing away.
            Audience::Others(_) if self.sender.revision() < 2 => Audience::Move(None),
            audience => audience,
        };
        self.push(Down::To(self.channel, Delivery::Send(audience.into(), text.to_owned())));
    }

    fn close(&self, conn: ConnId, close_code: CloseCode) {
        self.push(Down::To(self.channel, Delivery::Close(conn, close_code.into())));
    }
}

impl OwnerChannel {
    pub fn open(channel: u64, sender: Arc<LinkSender<Down>>) -> Self {
        sender.open(channel);
        let fanout = Arc::new(Fanout { channel, sender, is_closed: false.into() });
        Self { fanout, room: None, conns: HashSet::new(), backlog: None }
    }

    pub fn enter(
        &mut self,
        room: Result<RoomHandle, Refusal>,
        conn: ConnId,
        access: Access,
        address: Address,
        bytes: usize,
    ) {
        let recipient = Recipient::Remote(self.fanout.clone());
        match room {
            Ok(room) => {
                self.room = Some(room);
                self.conns.insert(conn);
                self.give(Input::Enter { conn, access, address, recipient }, bytes);
            }
            Err(refusal) => recipient.refuse_and_close(conn, refusal, CloseCode::TryLater),
        }
    }

    pub fn pass(&mut self, conn: ConnId, request: FromSocket, bytes: usize) {
        if let FromSocket::Gone = request {
            self.conns.remove(&conn);
        }
        self.give(Input::Socket { conn, request, read_at: Instant::now() }, bytes);
    }

    pub fn answer(&self, ask: u64, snapshot: impl Future<Output = Result<String, Refusal>> + Send + 'static) {
        let fanout = self.fanout.clone();
        tokio::spawn(async move {
            let answer = |snapshot: Result<_, Refusal>| {
                Down::To(fanout.channel, Delivery::Snapshot { ask, snapshot: snapshot.map_err(Into::into) })
            };
            // A relay of the first release knows of no cut, and would wait for good.
            if fanout.push(answer(snapshot.await)).is_none() {
                fanout.sender.send_first(answer(Err(unavailable())));
            }
        });
    }

    pub fn mark(&self) {
        match &self.backlog {
            Some(backlog) => backlog.send(Waiting::Mark, 0),
            None => self.fanout.mark_passed(),
        }
    }

    /// Tells the room that the sockets have gone, and gives them.
    pub fn close(mut self) -> Vec<ConnId> {
        self.fanout.is_closed.store(true, Ordering::Relaxed);
        self.fanout.sender.discard(self.fanout.channel);
        let conns: Vec<_> = self.conns.iter().copied().collect();
        conns.iter().for_each(|&conn| self.pass(conn, FromSocket::Gone, 0));
        conns
    }

    fn give(&mut self, input: Input, bytes: usize) {
        match (&self.backlog, &self.room) {
            (Some(backlog), _) => {
                backlog.send(Waiting::Input(input), bytes);
                if backlog.is_full() {
                    self.fanout.sender.cut(self.fanout.channel, RoomCut::Overrun);
                }
            }
            (None, Some(room)) => {
                if let Some(input) = room.try_send(input) {
                    let (backlog, waiting) = backlog::channel();
                    backlog.send(Waiting::Input(input), bytes);
                    tokio::spawn(pass_on(waiting, room.clone(), self.fanout.clone()));
                    self.backlog = Some(backlog);
                }
            }
            (None, None) => {}
        }
    }
}

async fn pass_on(mut waiting: backlog::Receiver<Waiting>, room: RoomHandle, fanout: Arc<Fanout>) {
    while let Some(next) = waiting.recv().await {
        match next {
            Waiting::Input(input) => _ = room.send(input).await,
            Waiting::Mark => fanout.mark_passed(),
        }
    }
}
