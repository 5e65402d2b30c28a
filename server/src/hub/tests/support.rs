//! A hub on a real SQLite file, with a placement and clients that the test controls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use hanoi_race_shared::protocol::ClientMessage;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::by_address::{Address, Memory};
use crate::hub::{
    Budgets, Hub, HubLimits, Input, Place, Placement, Recipient, RemoteFanout, RoomHandle, RoomOwnership,
};
use crate::ids::{Access, ConnId, RoomIds};
use crate::room::{Audience, Change, CloseCode, FromSocket, RoomHeader, test_limits};
use crate::solver::Solver;
use crate::store::{Batch, Database, Epoch, Store, Writer};

pub const ADDRESS: Address = Address(1);
/// In real time. A test that is still waiting then has failed.
const TEST_TIMEOUT: Duration = Duration::from_secs(60);

/// A paused clock jumps to the next timer whenever all tasks wait, even for SQLite's thread. It does not while a
/// blocking task runs, so until this is dropped only [`pass`] moves it.
pub fn hold_clock() -> impl Sized {
    let (held, released) = std::sync::mpsc::channel::<()>();
    tokio::task::spawn_blocking(move || released.recv_timeout(TEST_TIMEOUT));
    held
}

/// Moves the clock a millisecond at a time, and lets the tasks that are ready run at each.
pub async fn pass(ms: u64) {
    for _ in 0..ms {
        run_ready_tasks().await;
        tokio::time::advance(Duration::from_millis(1)).await;
    }
    run_ready_tasks().await;
}

async fn run_ready_tasks() {
    for _ in 0..8 {
        tokio::task::yield_now().await;
    }
}

pub struct TestHub {
    pub hub: Arc<Hub>,
    pub placement: Arc<TestPlacement>,
    pub store: Store,
    pub stopping: CancellationToken,
    _folder: tempfile::TempDir,
}

pub struct TestPlacement {
    writer: Writer,
    stopping: CancellationToken,
    pub is_down: AtomicBool,
    /// How often a room was placed, and how often one began to be released.
    placed: AtomicUsize,
    released: Arc<AtomicUsize>,
    /// A release ends when it gets this lock.
    pub release_lock: Arc<tokio::sync::Mutex<()>>,
    /// Ends the ownership that was given last.
    pub ended: Mutex<CancellationToken>,
}

impl TestPlacement {
    pub fn placed_and_released(&self) -> (usize, usize) {
        (self.placed.load(Ordering::Relaxed), self.released.load(Ordering::Relaxed))
    }
}

impl Placement for TestPlacement {
    fn writer(&self) -> Option<Writer> {
        Some(self.writer.clone())
    }

    fn unready_reason(&self) -> Option<&'static str> {
        None
    }

    fn place(&self, _: RoomIds) -> BoxFuture<'_, anyhow::Result<Place>> {
        async {
            anyhow::ensure!(!self.is_down.load(Ordering::Relaxed), "the room is between owners");
            self.placed.fetch_add(1, Ordering::Relaxed);
            let (released, lock) = (self.released.clone(), self.release_lock.clone());
            let release = async move {
                released.fetch_add(1, Ordering::Relaxed);
                drop(lock.lock().await);
            };
            let ended = self.stopping.child_token();
            *self.ended.lock() = ended.clone();
            Ok(Place::Here(RoomOwnership { writer: self.writer.clone(), ended, release: release.boxed() }))
        }
        .boxed()
    }
}

impl TestHub {
    pub async fn start(max_rooms: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&Database::Sqlite(folder.path().join("hub.db"))).await.unwrap();
        let stopping = CancellationToken::new();
        let placement = Arc::new(TestPlacement {
            writer: store.writer(Epoch::NONE),
            stopping: stopping.clone(),
            is_down: false.into(),
            placed: 0.into(),
            released: Arc::default(),
            release_lock: Arc::default(),
            ended: Mutex::default(),
        });
        let solver = Solver::start(1, 1000).unwrap();
        let limits = HubLimits {
            room: test_limits(),
            max_rooms,
            budgets: Budgets::new(Memory::new(usize::MAX, usize::MAX), None),
            max_pause: Duration::from_secs(3),
        };
        let hub = Hub::new(limits, store.clone(), solver, placement.clone(), stopping.clone());
        Self { hub, placement, store, stopping, _folder: folder }
    }

    /// Plays `hanoi-3`, with no countdown and a limit of five seconds.
    pub async fn new_room(&self) -> RoomIds {
        let settings = json!({"puzzle": "hanoi-3", "countdown_ms": 0, "time_limit_ms": 5000});
        let header =
            RoomHeader::new(RoomIds::random(), &Change::parse(&settings, jiff::civil::Date::MAX).unwrap())
                .unwrap();
        self.hub.write(Batch::new_room(&header, 0)).await.unwrap();
        header.ids
    }

    pub async fn snapshot(&self, room: RoomIds) -> Value {
        serde_json::from_str(&self.hub.snapshot(room, Access::Play, ADDRESS).await.unwrap()).unwrap()
    }

    /// For what takes both time and an answer from SQLite, which gets to give one in each millisecond.
    pub async fn pass_until(&self, is_done: impl Fn() -> bool) {
        let give_up_at = Instant::now() + Duration::from_secs(4);
        while !is_done() {
            assert!(Instant::now() < give_up_at, "it did not happen in time");
            self.store.site_id().await.unwrap();
            pass(1).await;
        }
    }

    pub async fn enter(&self, room: RoomIds) -> Client {
        Client::enter(self.hub.open(room).unwrap()).await
    }

    pub async fn join(&self, room: RoomIds, name: &str) -> Client {
        let mut client = self.enter(room).await;
        client.say(json!({"type": "join", "name": name})).await;
        client.expect("welcome").await;
        client
    }
}

pub struct Client {
    room: RoomHandle,
    conn: ConnId,
    received: mpsc::UnboundedReceiver<Value>,
}

/// Gives a close as a message of the type `close`. Its `send` panics on a pong that says so.
struct Recorder(mpsc::UnboundedSender<Value>);

impl RemoteFanout for Recorder {
    fn send(&self, _: Audience, text: &str) {
        let message: Value = serde_json::from_str(text).unwrap();
        assert_ne!(message["t"], "panic", "as the test asked");
        let _ = self.0.send(message);
    }

    fn close(&self, _: ConnId, close_code: CloseCode) {
        let _ = self.0.send(json!({"type": "close", "code": close_code as u16}));
    }
}

impl Client {
    pub async fn enter(room: RoomHandle) -> Self {
        let (conn, (recorder, received)) = (rand::random(), mpsc::unbounded_channel());
        let recipient = Recipient::Remote(Arc::new(Recorder(recorder)));
        assert!(room.send(Input::Enter { conn, access: Access::Play, address: ADDRESS, recipient }).await);
        Self { room, conn, received }
    }

    pub async fn say(&self, message: Value) {
        self.send(FromSocket::Say(serde_json::from_value::<ClientMessage>(message).unwrap())).await;
    }

    /// As a socket does with a move. False if the room would not take it there and then.
    pub fn say_now(&self, message: Value) -> bool {
        let request = FromSocket::Say(serde_json::from_value(message).unwrap());
        self.room.try_now(Input::Socket { conn: self.conn, request, read_at: Instant::now() }).is_none()
    }

    pub async fn disconnect(self) {
        self.send(FromSocket::Gone).await;
    }

    async fn send(&self, request: FromSocket) {
        assert!(self.room.send(Input::Socket { conn: self.conn, request, read_at: Instant::now() }).await);
    }

    /// The next message of this type.
    pub async fn expect(&mut self, kind: &str) -> Value {
        let next = async {
            loop {
                let message = self.received.recv().await.unwrap_or_else(|| panic!("dropped before {kind}"));
                if message["type"] == kind {
                    return message;
                }
            }
        };
        tokio::time::timeout(Duration::from_secs(3600), next).await.unwrap_or_else(|_| panic!("no {kind}"))
    }

    pub fn has_news(&self) -> bool {
        !self.received.is_empty()
    }
}
