//! Routes, sockets, limits and pages.

mod accept;
mod api;
mod assets;
mod error;
mod guard;
mod limits;
mod pages;
mod site;
mod socket;
mod socket_limits;
mod transport;
mod upgrade;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::routing::get;
use hanoi_race_shared::protocol::{Code, Refusal};
use serde_json::Value;
use tokio_util::task::TaskTracker;
use tower_http::compression::CompressionLayer;

pub use self::accept::{listen, serve};
use self::limits::Limiter;
pub use self::limits::{Limits, Rates};
pub use self::site::Site;
use crate::by_address::Address;
use crate::day::day_of;
use crate::hub::{Hub, no_such_room, store_failed};
use crate::ids::{Access, Id, RoomCode, RoomIds};
use crate::room::{Challenge, ChallengeChange, Change};
use crate::solver::Solver;
use crate::store::Store;

pub struct App {
    hub: Arc<Hub>,
    store: Store,
    solver: Arc<Solver>,
    site: Site,
    limiter: Limiter,
    connections: TaskTracker,
}

type AppState = State<Arc<App>>;

impl App {
    pub fn new(hub: Arc<Hub>, store: Store, solver: Arc<Solver>, site: Site, limits: Limits) -> Arc<Self> {
        Arc::new(Self {
            hub,
            store,
            solver,
            site,
            limiter: Limiter::new(limits),
            connections: TaskTracker::new(),
        })
    }

    pub async fn connections_closed(&self) {
        self.connections.close();
        self.connections.wait().await;
    }

    /// Every way from a code to a room leads through here, so that guessing is slow by all of them.
    async fn find_room(&self, code: &str, asker: Address) -> Result<(RoomIds, Access), Refusal> {
        let code = RoomCode::parse(code);
        self.limiter.expect_not_guessing(asker, code)?;
        if let Some(code) = code
            && let Some(ids) = self.hub.find(code).await?
        {
            self.limiter.note_right_code(asker, code);
            return Ok((ids, code.access()));
        }
        self.limiter.count_wrong_code(asker)?;
        Err(no_such_room())
    }

    async fn find_challenge(&self, id: &str) -> Result<Challenge, Refusal> {
        let id = Id::parse(id).ok_or_else(no_such_challenge)?;
        self.store.challenge(id).await.map_err(store_failed)?.ok_or_else(no_such_challenge)
    }

    async fn read_settings(&self, settings: &Value, asker: Address) -> Result<Change, Refusal> {
        let mut change = Change::parse(settings, today())?;
        if let ChallengeChange::Named(id) = &change.challenge {
            // A challenge can be large, and is read before the room has seen who is asking.
            self.limiter.challenges.spend(asker)?;
            let found = self.find_challenge(id).await.map_err(|refusal| match refusal.code {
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

fn no_such_challenge() -> Refusal {
    Refusal::new(Code::NotFound, "There is no such challenge. It may have expired.")
}

fn today() -> jiff::civil::Date {
    day_of(jiff::Timestamp::now())
}

fn router(app: Arc<App>) -> Router {
    Router::new()
        .merge(api::routes())
        .merge(pages::routes())
        .layer(CompressionLayer::new())
        .route("/ws/{room}", get(upgrade::upgrade))
        .fallback(pages::by_path)
        .with_state(app)
}
