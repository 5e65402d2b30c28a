//! Routes, sockets, limits and pages.

mod accept;
mod api;
mod assets;
mod connection;
mod error;
mod guard;
mod gzip;
mod history;
mod limits;
mod minify;
mod output;
mod pages;
mod site;
mod socket;
mod socket_limits;
mod templates;
mod transport;
mod turns;
mod upgrade;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use bytes::Bytes;
use hanoi_race_shared::protocol::{Code, Refusal, Settings};
use serde_json::Value;
use tokio_util::task::TaskTracker;

pub use self::accept::{listen, serve};
use self::history::History;
use self::limits::{Limiter, LinkCode, SMALL_BODY_BYTES};
pub use self::limits::{Limits, Rates};
pub use self::site::Site;
use crate::by_address::Address;
use crate::day::today;
use crate::hub::{Hub, no_such_room, store_failed, unavailable};
use crate::ids::{Access, Id, RoomCode, RoomIds};
use crate::league::League;
use crate::room::{Challenge, ChallengeChange, Change};
use crate::solver::Solver;
use crate::store::{Store, with_timeout};
use crate::workers::{Workers, threads_for_cores};

pub struct App {
    hub: Arc<Hub>,
    store: Store,
    solver: Arc<Solver>,
    history: History,
    /// For parsing and compressing big bodies.
    workers: Workers,
    site: Site,
    limiter: Limiter,
    connections: TaskTracker,
}

type AppState = State<Arc<App>>;

impl App {
    pub fn new(
        hub: Arc<Hub>,
        store: Store,
        solver: Arc<Solver>,
        site: Site,
        limits: Limits,
    ) -> std::io::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            history: History::start(&store, limits.history_queue)?,
            workers: Workers::start("http", 5, threads_for_cores(), 0)?,
            hub,
            store,
            solver,
            site,
            limiter: Limiter::new(limits),
            connections: TaskTracker::new(),
        }))
    }

    /// Gives the connections that are left some time to end.
    pub async fn close(&self, patience: Duration) {
        self.connections.close();
        let _ = tokio::time::timeout(patience, self.connections.wait()).await;
        self.history.close();
    }

    /// Keeps work on a big body off the threads that run races.
    async fn work_on<T: Send + 'static>(
        &self,
        asker: Address,
        body: Bytes,
        work: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        if body.len() <= SMALL_BODY_BYTES {
            return Ok(work(&body));
        }
        self.workers.run(asker, move || work(&body)).await.ok_or_else(unavailable)
    }

    async fn find_room(&self, code: &str, asker: Address) -> Result<(RoomIds, Access), Refusal> {
        let find = async |code: RoomCode| Ok(self.hub.find(code).await?.map(|ids| (ids, code.access())));
        self.try_code(RoomCode::parse(code), LinkCode::Room, asker, find).await?.ok_or_else(no_such_room)
    }

    /// For what does not need the room to be in memory.
    async fn find_stored_room(&self, code: &str, asker: Address) -> Result<(RoomIds, Settings), Refusal> {
        let _turn = self.limiter.lookups.take(asker).await;
        let find = async |code| with_timeout(self.store.find_room(code)).await.map_err(store_failed);
        self.try_code(RoomCode::parse(code), LinkCode::Room, asker, find).await?.ok_or_else(no_such_room)
    }

    /// With all its members, which is too much reading for the threads that run races.
    async fn find_league(&self, id: &str, asker: Address) -> Result<League, Refusal> {
        let find = |id| self.history.read(asker, async move |store: &Store| Ok(store.league(id).await?));
        self.try_code(Id::parse(id), LinkCode::League, asker, find).await?.ok_or_else(no_such_league)
    }

    /// Every way from a code to a room or a league leads through here, so that guessing is slow by all of them.
    async fn try_code<C: Copy, T, F: Future<Output = Result<Option<T>, Refusal>>>(
        &self,
        code: Option<C>,
        kind: fn(C) -> LinkCode,
        asker: Address,
        find: impl FnOnce(C) -> F,
    ) -> Result<Option<T>, Refusal> {
        self.limiter.expect_not_guessing(asker, code.map(kind))?;
        if let Some(code) = code
            && let Some(found) = find(code).await?
        {
            self.limiter.note_right_code(asker, kind(code));
            return Ok(Some(found));
        }
        self.limiter.count_wrong_code(asker).map(|()| None)
    }

    async fn read_settings(&self, settings: &Value, asker: Address) -> Result<Change, Refusal> {
        let mut change = Change::parse(settings, today())?;
        if let ChallengeChange::Named(id) = &change.challenge {
            // A challenge can be large, and is read before the room has seen who is asking.
            self.limiter.challenges.spend(asker)?;
            let found = find_challenge(&self.store, id).await.map_err(|refusal| match refusal.code {
                Code::NotFound => Refusal::new(
                    Code::BadSettings,
                    format!("The setting \"challenge\" is wrong. {}", refusal.message),
                ),
                _ => refusal,
            })?;
            change.challenge = ChallengeChange::Found(found);
        }
        Ok(change)
    }
}

async fn find_challenge(store: &Store, id: &str) -> Result<Challenge, Refusal> {
    let id = Id::parse(id).ok_or_else(no_such_challenge)?;
    store.challenge(id).await.map_err(store_failed)?.ok_or_else(no_such_challenge)
}

fn no_such_challenge() -> Refusal {
    Refusal::new(Code::NotFound, "There is no such challenge. It may have expired.")
}

fn no_such_league() -> Refusal {
    Refusal::new(Code::NotFound, "There is no such league. Check the link, or it may have been deleted.")
}

fn router(app: Arc<App>) -> Router {
    Router::new()
        .merge(api::routes())
        .merge(pages::routes())
        .fallback(pages::by_path)
        .layer(from_fn_with_state(app.clone(), output::prepare))
        .route("/ws/{room}", get(upgrade::upgrade))
        .with_state(app)
}
