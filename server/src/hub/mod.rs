//! One task for each room in memory: finding it, loading it, and fanning its messages out.

mod lineup;
mod maintenance;
mod members;
mod parked;
mod pauses;
mod placement;
mod player_fanout;
mod room_clock;
mod room_handle;
mod socket_writer;
mod spectator_fanout;
mod steady_clock;
mod supervisor;
mod task;
#[cfg(test)]
mod tests;
mod timer;
mod usage;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use dashmap::DashMap;
use hanoi_race_shared::protocol::{Code, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use self::maintenance::Lifetimes;
pub use self::members::{Members, Recipient, RemoteFanout};
use self::parked::Parking;
use self::pauses::Pauses;
pub use self::placement::{Place, Placement, Relay, RoomOwnership, SingleNode};
pub use self::room_handle::{Inbox, RoomHandle};
pub use self::socket_writer::SocketWriter;
pub use self::task::BATCH;
pub use self::timer::Timer;
pub use self::usage::{Budgets, RoomRates};
use crate::by_address::{Address, Memory};
use crate::error_chain::one_line;
use crate::ids::{Access, ConnId, RoomCode, RoomIds};
use crate::room::{FromSocket, RoomLimits};
use crate::solver::Solver;
use crate::store::{Batch, Store, with_timeout};

/// A room counts against its address only once it is loaded, so few may be on their way.
const LOADS_AT_ONCE: usize = 8;
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);

pub enum Input {
    Enter {
        conn: ConnId,
        access: Access,
        address: Address,
        recipient: Recipient,
    },
    Socket {
        conn: ConnId,
        request: FromSocket,
        read_at: Instant,
    },
    JournalStalled,
    /// Asks for the snapshot as JSON.
    Snapshot {
        access: Access,
        address: Address,
        reply: oneshot::Sender<Result<String, Refusal>>,
    },
    /// Only has the room loaded, so that its deadlines fire. The permit is held for as long as that keeps it in memory.
    Wake(OwnedSemaphorePermit),
}

pub struct HubLimits {
    pub room: RoomLimits,
    pub max_rooms: usize,
    pub budgets: Budgets,
    pub max_pause: Duration,
}

pub struct Hub {
    /// By play id. A handle is cloned only under its entry's lock, which lets a task retire safely.
    rooms: DashMap<RoomCode, (RoomIds, RoomHandle)>,
    by_watch_id: DashMap<RoomCode, RoomIds>,
    /// The length of `rooms`, which would take all of its locks to read.
    room_count: AtomicUsize,
    max_rooms: usize,
    limits: Arc<RoomLimits>,
    budgets: Arc<Budgets>,
    pauses: Arc<Pauses>,
    loads: Semaphore,
    parking: Parking,
    store: Store,
    solver: Arc<Solver>,
    placement: Arc<dyn Placement>,
    stopping: CancellationToken,
    tasks: TaskTracker,
}

pub fn no_such_room() -> Refusal {
    Refusal::new(Code::RoomNotFound, "There is no such room. Check the code, or it may have expired.")
}

pub fn unavailable() -> Refusal {
    Refusal::new(Code::Busy, "The server cannot reach its data just now. Try again shortly.")
        .retry_after_ms(1000)
}

/// Logs the cause, which is none of a client's business.
pub fn store_failed(error: anyhow::Error) -> Refusal {
    tracing::warn!("cannot read the database: {}", one_line(&error));
    unavailable()
}

pub fn write_failed(error: anyhow::Error) -> Refusal {
    tracing::warn!("cannot write to the database: {}", one_line(&error));
    unavailable()
}

impl Hub {
    pub fn new(
        limits: HubLimits,
        store: Store,
        solver: Arc<Solver>,
        placement: Arc<dyn Placement>,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        let (rooms, by_watch_id, room_count, tasks) = Default::default();
        let pauses = Arc::new(Pauses::new(limits.max_pause));
        let watched = pauses.clone();
        tokio::spawn(stopping.clone().run_until_cancelled_owned(async move { watched.watch().await }));
        Arc::new(Self {
            rooms,
            by_watch_id,
            room_count,
            max_rooms: limits.max_rooms,
            limits: Arc::new(limits.room),
            budgets: Arc::new(limits.budgets),
            pauses,
            loads: Semaphore::new(LOADS_AT_ONCE),
            parking: Parking::default(),
            store,
            solver,
            placement,
            stopping,
            tasks,
        })
    }

    pub fn room_limits(&self) -> &RoomLimits {
        &self.limits
    }

    pub fn memory(&self) -> &Arc<Memory> {
        &self.budgets.memory
    }

    pub async fn find(&self, code: RoomCode) -> Result<Option<RoomIds>, Refusal> {
        let in_memory = match code.access() {
            Access::Play => self.rooms.get(&code).map(|entry| entry.0),
            Access::Watch => self.by_watch_id.get(&code).map(|ids| *ids),
        };
        match in_memory {
            Some(ids) => Ok(Some(ids)),
            None => {
                Ok(with_timeout(self.store.find_room(code)).await.map_err(store_failed)?.map(|(ids, _)| ids))
            }
        }
    }

    /// Rooms in memory, run here or relayed.
    pub fn room_count(&self) -> usize {
        self.room_count.load(Ordering::Relaxed)
    }

    pub fn expect_space(&self) -> Result<(), Refusal> {
        if self.room_count() >= self.max_rooms {
            let message = format!("The server is running {} rooms, which is its limit.", self.max_rooms);
            return Err(Refusal::new(Code::Busy, message).retry_after_ms(5000));
        }
        Ok(())
    }

    pub fn open(self: &Arc<Self>, ids: RoomIds) -> Result<RoomHandle, Refusal> {
        if !self.rooms.contains_key(&ids.play) {
            self.expect_space()?;
        }
        Ok(self.handle(ids))
    }

    fn handle(self: &Arc<Self>, ids: RoomIds) -> RoomHandle {
        let entry = self.rooms.entry(ids.play).or_insert_with(|| {
            let (handle, inbox, lent) = RoomHandle::new();
            self.by_watch_id.insert(ids.watch, ids);
            self.room_count.fetch_add(1, Ordering::Relaxed);
            self.tasks.spawn(supervisor::supervise(self.clone(), ids, inbox, lent));
            (ids, handle)
        });
        entry.1.clone()
    }

    /// Forgets a room's task, unless somebody still has a way to it.
    fn retire(&self, ids: RoomIds, inbox: &Inbox) -> bool {
        let is_unwanted = |_: &RoomCode, (_, handle): &(RoomIds, RoomHandle)| {
            handle.is_the_last() && inbox.is_empty() && self.by_watch_id.remove(&ids.watch).is_some()
        };
        self.rooms
            .remove_if(&ids.play, is_unwanted)
            .inspect(|_| _ = self.room_count.fetch_sub(1, Ordering::Relaxed))
            .is_some()
    }

    pub async fn snapshot(
        self: &Arc<Self>,
        ids: RoomIds,
        access: Access,
        address: Address,
    ) -> Result<String, Refusal> {
        let (reply, snapshot) = oneshot::channel();
        self.open(ids)?.send(Input::Snapshot { access, address, reply }).await;
        snapshot.await.map_err(|_| unavailable())?
    }

    /// For what belongs to no room's task: new rooms, challenges and expiry.
    pub async fn write(&self, batch: Batch) -> Result<(), Refusal> {
        let stored = self.placement.writer().ok_or_else(unavailable)?.write(batch);
        tokio::time::timeout(WRITE_TIMEOUT, stored).await.ok().and_then(Result::ok).ok_or_else(unavailable)
    }

    /// Why this server should be sent no new players just now.
    pub fn unready_reason(&self) -> Option<&'static str> {
        match self.placement.writer() {
            _ if self.stopping.is_cancelled() => Some("shutting down"),
            Some(writer) if writer.is_stalled() => {
                Some("saving is delayed: the database does not take writes")
            }
            _ => self.placement.unready_reason(),
        }
    }

    /// Once `stopping` is cancelled: waits for the rooms to store what they can and close their sockets.
    pub async fn stopped(&self) {
        self.tasks.close();
        self.tasks.wait().await;
        let _ = self.store_sign_of_life().await;
    }
}
