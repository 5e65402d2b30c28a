//! Clients that ask for all that they can get from one address, and a visitor who is timed meanwhile.

mod habits;
mod player;
mod targets;
pub mod visitor;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use parking_lot::Mutex;
use serde::Serialize;
use tokio::runtime::Handle;
use tokio::task::JoinSet;
use tokio::time::{sleep, sleep_until};

pub use self::targets::Targets;
use crate::net::{Endpoint, Refusal};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// Ask for the biggest record, and do not read it
    StalledReaders,
    /// Read the biggest record, again and again
    LoopingReaders,
    /// Start and end races against a 5,000-move ghost
    GhostStarts,
    /// Start and end words-expert races
    ExpertStarts,
    /// Start two-hour races against that ghost, and disconnect
    AbandonedRaces,
    /// Turn Ready on and off in full rooms
    ReadyTogglers,
    /// Ask for a hint after each random move in words-expert races
    HintLoops,
}

impl Habit {
    /// At full scale the sockets come to 504, just inside an address's default limit.
    fn clients(self) -> usize {
        match self {
            Self::StalledReaders => 1000,
            Self::LoopingReaders => 300,
            Self::GhostStarts | Self::HintLoops => 20,
            Self::ExpertStarts => 200,
            Self::AbandonedRaces => 8,
            Self::ReadyTogglers => 256,
        }
    }

    pub fn name(self) -> String {
        self.to_possible_value().expect("no habit is hidden").get_name().to_owned()
    }
}

/// How the requests of some clients went.
#[derive(Clone, Default, Serialize)]
pub struct Tally {
    pub clients: usize,
    pub served: u64,
    /// With `rate_limited` or `busy`.
    pub refused: u64,
    /// Dropped, unanswered, or refused in another way.
    pub failed: u64,
    pub last_failure: Option<String>,
}

#[derive(Clone, Default)]
struct SharedTally(Arc<Mutex<Tally>>);

impl SharedTally {
    fn served(&self) {
        self.0.lock().served += 1;
    }

    /// Then waits about a second, whatever the server asks for. No wait at all would measure the generator.
    async fn not_served(&self, error: anyhow::Error) {
        if is_temporary(&error) {
            self.0.lock().refused += 1;
        } else {
            let mut tally = self.0.lock();
            tally.failed += 1;
            tally.last_failure = Some(format!("{error:#}"));
        }
        sleep(Duration::from_millis(fastrand::u64(500..1500))).await;
    }
}

fn is_temporary(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(Refusal::is_temporary)
}

/// Runs every client of `targets` on `threads`.
pub async fn run(
    targets: &Targets,
    endpoint: &Endpoint,
    threads: &Handle,
    until: Instant,
) -> BTreeMap<Habit, Tally> {
    let (mut clients, mut tallies) = (JoinSet::new(), BTreeMap::<_, SharedTally>::new());
    for (habit, ids) in targets.clients() {
        let tally = tallies.entry(*habit).or_default();
        tally.0.lock().clients += 1;
        clients.spawn_on(habits::keep_up(*habit, ids.clone(), endpoint.clone(), tally.clone()), threads);
    }
    sleep_until(until.into()).await;
    clients.shutdown().await;
    tallies.into_iter().map(|(habit, tally)| (habit, tally.0.lock().clone())).collect()
}
