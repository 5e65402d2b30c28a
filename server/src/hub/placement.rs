//! Where a room runs. With one server on SQLite, the answer is always here.

use futures::FutureExt;
use futures::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use super::{Inbox, Input};
use crate::ids::RoomIds;
use crate::store::Writer;

pub trait Placement: Send + Sync {
    /// None while this server has no right to write.
    fn writer(&self) -> Option<Writer>;

    fn unready_reason(&self) -> Option<&'static str>;

    /// One attempt. After an error, another may succeed.
    fn place(&self, room: RoomIds) -> BoxFuture<'_, anyhow::Result<Place>>;
}

pub enum Place {
    Here(RoomOwnership),
    Elsewhere(Box<dyn Relay>),
}

/// The right to run one room.
pub struct RoomOwnership {
    pub writer: Writer,
    pub ended: CancellationToken,
    /// Awaited only if the room went idle, with all of it stored.
    pub release: BoxFuture<'static, ()>,
}

/// Stands in for a room that runs elsewhere, until its sockets have gone or it is cut off.
pub trait Relay: Send {
    fn run(self: Box<Self>, first: Input, inbox: &mut Inbox) -> BoxFuture<'_, ()>;
}

pub struct SingleNode {
    pub writer: Writer,
    pub stopping: CancellationToken,
}

impl Placement for SingleNode {
    fn writer(&self) -> Option<Writer> {
        Some(self.writer.clone())
    }

    fn unready_reason(&self) -> Option<&'static str> {
        None
    }

    fn place(&self, _: RoomIds) -> BoxFuture<'_, anyhow::Result<Place>> {
        let (writer, ended) = (self.writer.clone(), self.stopping.child_token());
        std::future::ready(Ok(Place::Here(RoomOwnership { writer, ended, release: async {}.boxed() })))
            .boxed()
    }
}
