//! One run: fill the rooms, play to the schedule, wait for the last events and leave.

mod churn;
mod member;
mod midway;
mod open_room;
mod room;
mod schedule;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use parking_lot::{Mutex, MutexGuard};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::sleep_until;

use self::open_room::OpenRoom;
use self::room::Room;
use crate::measure::{Sample, Span};
use crate::net::Refusal;
use crate::progress::Progress;
use crate::report::{Observed, Report};
use crate::server::Server;
use crate::stats::Stats;
use crate::system;
use crate::workload::Workload;

/// So that threads in different rooms seldom wait for the same lock.
const STATS_SHARDS: usize = 16;
const SPARE_FILES: usize = 100;

/// The threads that drive sockets. Players have their own, so that our work for a big audience
/// or for greedy clients does not count against their acknowledgements.
#[derive(Clone)]
pub struct Threads {
    pub players: Handle,
    pub spectators: Handle,
    pub greedy: Handle,
}

/// What the tasks of one run share.
struct Run {
    workload: Workload,
    server: Server,
    threads: Threads,
    /// The room that is playing in each slot. A room that is replaced passes its slot on.
    slots: Vec<Mutex<Option<Arc<Room>>>>,
    stats_shards: [Mutex<Stats>; STATS_SHARDS],
    /// Holds joins to `at_once`.
    connect_permits: Semaphore,
    measuring: AtomicBool,
    /// Until then, a first join that finds the server busy tries again.
    retry_busy_until: Mutex<Instant>,
}

impl Run {
    fn stats(&self, slot: usize) -> MutexGuard<'_, Stats> {
        self.stats_shards[slot % STATS_SHARDS].lock()
    }

    fn room(&self, slot: usize) -> Option<Arc<Room>> {
        self.slots[slot].lock().clone()
    }

    /// After a failure to get in: how long to wait before another try, if there is to be one.
    fn retry_delay(&self, slot: usize, error: &anyhow::Error) -> Option<Duration> {
        let refusal = error.downcast_ref::<Refusal>().filter(|refusal| refusal.code == "busy")?;
        let pause = refusal.pause();
        (Instant::now() + pause < *self.retry_busy_until.lock()).then(|| {
            self.stats(slot).refusal(&refusal.code);
            pause
        })
    }

    fn take_stats(&self) -> Stats {
        let mut total = Stats::default();
        for stats in &self.stats_shards {
            total.merge(std::mem::take(&mut stats.lock()));
        }
        total
    }
}

/// Says why this machine cannot open the workload's sockets, if it cannot.
pub fn check_open_files(workload: &Workload) -> Result<()> {
    let needed =
        workload.sockets().saturating_add(workload.at_once.min(workload.rooms)).saturating_add(SPARE_FILES);
    match system::allow_open_files() {
        Some(allowed) if allowed < needed as u64 => {
            bail!("this load needs {needed} open files, and the limit here is {allowed}; see ulimit -n")
        }
        _ => Ok(()),
    }
}

pub async fn run(name: &str, workload: &Workload, server: &Server, threads: &Threads) -> Result<Report> {
    Ok(run_beside(name, workload, server, threads, async |_| ()).await?.0)
}

/// `beside` begins with the warm-up, and is told when the measured time ends.
pub async fn run_beside<T>(
    name: &str,
    workload: &Workload,
    server: &Server,
    threads: &Threads,
    beside: impl AsyncFnOnce(Instant) -> T,
) -> Result<(Report, T)> {
    workload.check(server.endpoints.len())?;
    check_open_files(workload)?;
    let progress = Progress::new(name);
    let run = Arc::new(Run {
        workload: workload.clone(),
        server: server.clone(),
        threads: threads.clone(),
        slots: (0..workload.rooms).map(|_| Mutex::default()).collect(),
        stats_shards: Default::default(),
        connect_permits: Semaphore::new(workload.at_once.min(workload.sockets())),
        measuring: AtomicBool::new(false),
        retry_busy_until: Mutex::new(Instant::now() + workload.patience),
    });

    let empty = Sample::take(server).await;
    let rooms = fill(&run, &progress).await?;
    *run.retry_busy_until.lock() = Instant::now();
    let joining = Sample::take(server).await.since(&empty);
    let sockets = rooms.iter().map(|open| open.room.sockets()).sum();

    progress.count("starting", rooms.len());
    rooms.iter().for_each(|open| open.room.start());
    for open in &rooms {
        open.room.wait_for_start().await?;
        progress.advance();
    }

    let until = Instant::now() + workload.warm_up + workload.duration;
    let (played, outcome) = tokio::join!(play(&run, rooms, &progress), beside(until));
    let (rooms, measured) = played?;

    progress.count("collecting", rooms.len());
    let deadline = Instant::now() + workload.patience;
    rooms.iter().for_each(|open| open.room.stop());
    for open in &rooms {
        open.room.wait_for_pending(deadline).await;
        progress.advance();
    }
    let reconnecting =
        if workload.reconnect_storm { Some(reconnect_all(&run, &rooms, &progress).await) } else { None };

    progress.count("leaving", rooms.len());
    let deadline = Instant::now() + workload.patience;
    let closing = stream::iter(rooms).for_each_concurrent(None, async |open| {
        open.close(deadline).await;
        progress.advance();
    });
    closing.await;

    let stats = run.take_stats();
    let observed = Observed { sockets, empty, joining, measured, reconnecting, stats };
    Ok((Report::new(name, workload, observed), outcome))
}

async fn fill(run: &Arc<Run>, progress: &Progress) -> Result<Vec<OpenRoom>> {
    progress.count("joining", run.workload.rooms);
    let opening = stream::iter(0..run.workload.rooms).map(|slot| OpenRoom::open(run, slot));
    let rooms: Vec<_> =
        opening.buffer_unordered(run.workload.at_once).inspect(|_| progress.advance()).try_collect().await?;
    let rooms: Vec<_> = rooms.into_iter().flatten().collect();
    ensure!(
        !rooms.is_empty(),
        "the server refused every room ({}); for a load test, start it with --no-rate-limits",
        run.take_stats().refusals.into_keys().collect::<Vec<_>>().join(", ")
    );
    Ok(rooms)
}

/// Plays through the warm-up and the measured time, and returns the rooms that are then open.
async fn play(run: &Arc<Run>, rooms: Vec<OpenRoom>, progress: &Progress) -> Result<(Vec<OpenRoom>, Span)> {
    let workload = &run.workload;
    let start = Instant::now();
    let (from, until) = (start + workload.warm_up, start + workload.warm_up + workload.duration);
    progress.time("playing", until - start);

    let mut background = JoinSet::new();
    background.spawn_on(schedule::give_turns(run.clone(), start, from..until), &run.threads.players);
    background.spawn(churn::reconnect_sockets(run.clone(), until));
    if let Some(command) = &workload.midway {
        background.spawn(midway::run_at(from + workload.duration / 2, command.clone()));
    }
    let measure = async {
        sleep_until(from.into()).await;
        let first = Sample::take(&run.server).await;
        run.measuring.store(true, Ordering::Relaxed);
        sleep_until(until.into()).await;
        run.measuring.store(false, Ordering::Relaxed);
        Sample::take(&run.server).await.since(&first)
    };
    let (rooms, measured) = tokio::join!(churn::replace_rooms(run, rooms, until), measure);
    background.join_all().await.into_iter().collect::<Result<()>>()?;
    Ok((rooms, measured))
}

async fn reconnect_all(run: &Run, rooms: &[OpenRoom], progress: &Progress) -> Span {
    progress.count("reconnecting", rooms.len());
    let before = Sample::take(&run.server).await;
    let deadline = Instant::now() + run.workload.patience;
    rooms.iter().for_each(|open| open.room.reconnect(0..run.workload.members()));
    for open in rooms {
        open.room.wait_for_pending(deadline).await;
        progress.advance();
    }
    Sample::take(&run.server).await.since(&before)
}
