//! Several servers on one PostgreSQL and one NATS. Only this module talks to the others.
//!
//! Each server holds one lease, and owns rooms under it. For a room that another owns, it is a relay.

mod backlog;
mod bus;
mod cause;
mod lease;
mod link;
mod message;
mod owner;
mod owner_channel;
mod packer;
mod permission;
mod ping;
mod queues;
mod relay;
mod sender;
mod sequence;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures::FutureExt;
use futures::future::BoxFuture;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

pub use self::bus::Bus;
use self::link::Link;
use self::relay::RoomRelay;
use crate::hub::{Place, Placement, RoomOwnership};
use crate::ids::RoomIds;
use crate::store::{Epoch, Owner, Store, Writer, with_timeout};

/// A server on PostgreSQL. Without a bus it is the only one, and its lease keeps others out.
pub struct Node {
    store: Store,
    bus: Option<Bus>,
    lease_length: Duration,
    lease: Mutex<Option<Arc<Lease>>>,
    is_renewal_failing: AtomicBool,
    stopping: CancellationToken,
}

/// The life of one lease. Its rooms and links end with it.
struct Lease {
    epoch: Epoch,
    writer: Writer,
    ended: CancellationToken,
    links: Mutex<HashMap<Epoch, Arc<Link>>>,
}

impl Node {
    fn lease(&self) -> Option<Arc<Lease>> {
        self.lease.lock().clone()
    }

    /// An owner that relays cannot reach must not keep its rooms from them.
    fn is_reachable(&self) -> bool {
        self.bus.as_ref().and_then(Bus::fault).is_none()
    }

    async fn place(&self, room: RoomIds) -> Result<Place> {
        let lease = self.lease().context("this server has no lease")?;
        match (self.store.claim_room(room.play, lease.epoch).await?, &self.bus) {
            (Owner::Us { claim }, _) => {
                let store = self.store.clone();
                // If this fails the room stays ours, which only means that others relay to us.
                let release =
                    async move { drop(Box::pin(with_timeout(store.release_room(room.play, claim))).await) }
                        .boxed();
                Ok(Place::Here(RoomOwnership {
                    writer: lease.writer.clone(),
                    ended: lease.ended.child_token(),
                    release,
                }))
            }
            (Owner::Other(owner), Some(bus)) => {
                let link = {
                    let mut links = lease.links.lock();
                    links.retain(|_, link| !link.is_broken());
                    links.entry(owner).or_insert_with(|| Link::open(bus, owner, &lease.ended)).clone()
                };
                link.answered().await.context("the room's owner does not answer")?;
                Ok(Place::Elsewhere(Box::new(RoomRelay { link, room })))
            }
            _ => bail!("the room is between owners"),
        }
    }
}

impl Placement for Node {
    fn writer(&self) -> Option<Writer> {
        self.lease().map(|lease| lease.writer.clone())
    }

    fn unready_reason(&self) -> Option<&'static str> {
        if let Some(fault) = self.bus.as_ref().and_then(Bus::fault) {
            return Some(fault);
        }
        (self.lease().is_none() || self.is_renewal_failing.load(Ordering::Relaxed))
            .then_some("the lease cannot be renewed: PostgreSQL is not answering")
    }

    fn place(&self, room: RoomIds) -> BoxFuture<'_, Result<Place>> {
        self.place(room).boxed()
    }
}
