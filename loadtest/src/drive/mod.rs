//! One run: fill the rooms, play to the schedule, collect what is owed and leave.

mod member;
mod pacer;
mod room;
mod upheaval;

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

use self::room::{OpenRoom, Room};
use crate::measure::{Sample, Span};
use crate::mix::Mix;
use crate::net::Refusal;
use crate::progress::Progress;
use crate::report::{Observed, Report};
use crate::system;
use crate::tally::Tally;
use crate::target::Target;

/// So that threads in different rooms seldom wait for the same tally.
const TALLIES: usize = 16;
const SPARE_FILES: usize = 100;

/// The threads that drive sockets. Players have their own, so that our reading for a big audience
/// does not count against their acknowledgements.
#[derive(Clone)]
pub struct Threads {
    pub players: Handle,
    pub audience: Handle,
}

/// What the tasks of one run share.
struct Run {
    mix: Mix,
    target: Target,
    threads: Threads,
    /// The room that is playing in each place of the mix.
    places: Vec<Mutex<Option<Arc<Room>>>>,
    tallies: [Mutex<Tally>; TALLIES],
    /// Holds joins to `at_once`.
    turnstile: Semaphore,
    measuring: AtomicBool,
    /// Until then, a first join that finds the server busy tries again.
    insist_until: Mutex<Instant>,
}

impl Run {
    fn tally(&self, place: usize) -> MutexGuard<'_, Tally> {
        self.tallies[place % TALLIES].lock()
    }

    fn room(&self, place: usize) -> Option<Arc<Room>> {
        self.places[place].lock().clone()
    }

    /// After a failure to get in: how long to wait before another try, if there is to be one.
    fn second_chance(&self, place: usize, error: &anyhow::Error) -> Option<Duration> {
        let refusal = error.downcast_ref::<Refusal>().filter(|refusal| refusal.code == "busy")?;
        let pause = refusal.pause();
        (Instant::now() + pause < *self.insist_until.lock()).then(|| {
            self.tally(place).refusal(&refusal.code);
            pause
        })
    }

    fn take_tally(&self) -> Tally {
        let mut total = Tally::default();
        for tally in &self.tallies {
            total.absorb(std::mem::take(&mut tally.lock()));
        }
        total
    }
}

/// Says why this machine cannot open the mix's sockets, if it cannot.
pub fn check_open_files(mix: &Mix) -> Result<()> {
    let needed = mix.sockets().saturating_add(mix.at_once.min(mix.rooms)).saturating_add(SPARE_FILES);
    match system::allow_open_files() {
        Some(allowed) if allowed < needed as u64 => {
            bail!("this load needs {needed} open files, and the limit here is {allowed}; see ulimit -n")
        }
        _ => Ok(()),
    }
}

pub async fn run(name: &str, mix: &Mix, target: &Target, threads: &Threads) -> Result<Report> {
    mix.check(target.sites.len())?;
    check_open_files(mix)?;
    let progress = Progress::new(name);
    let run = Arc::new(Run {
        mix: mix.clone(),
        target: target.clone(),
        threads: threads.clone(),
        places: (0..mix.rooms).map(|_| Mutex::default()).collect(),
        tallies: Default::default(),
        turnstile: Semaphore::new(mix.at_once.min(mix.sockets())),
        measuring: AtomicBool::new(false),
        insist_until: Mutex::new(Instant::now() + mix.patience),
    });

    let empty = Sample::take(target).await;
    let rooms = fill(&run, &progress).await?;
    *run.insist_until.lock() = Instant::now();
    let joining = Sample::take(target).await.since(&empty);
    let sockets = rooms.iter().map(|open| open.room.sockets()).sum();

    progress.count("starting", rooms.len());
    rooms.iter().for_each(|open| open.room.start());
    for open in &rooms {
        open.room.started().await?;
        progress.advance();
    }

    let (rooms, measured) = play(&run, rooms, &progress).await?;

    progress.count("collecting", rooms.len());
    let deadline = Instant::now() + mix.patience;
    rooms.iter().for_each(|open| open.room.stop());
    for open in &rooms {
        open.room.settled(deadline).await;
        progress.advance();
    }
    let reconnecting = if mix.reconnect_storm { Some(storm(&run, &rooms, &progress).await) } else { None };

    progress.count("leaving", rooms.len());
    let deadline = Instant::now() + mix.patience;
    let closing = stream::iter(rooms).for_each_concurrent(None, async |open| {
        open.close(deadline).await;
        progress.advance();
    });
    closing.await;

    let tally = run.take_tally();
    Ok(Report::new(name, mix, Observed { sockets, empty, joining, measured, reconnecting, tally }))
}

async fn fill(run: &Arc<Run>, progress: &Progress) -> Result<Vec<OpenRoom>> {
    progress.count("joining", run.mix.rooms);
    let opening = stream::iter(0..run.mix.rooms).map(|place| OpenRoom::open(run, place));
    let rooms: Vec<_> =
        opening.buffer_unordered(run.mix.at_once).inspect(|_| progress.advance()).try_collect().await?;
    let rooms: Vec<_> = rooms.into_iter().flatten().collect();
    ensure!(
        !rooms.is_empty(),
        "the server refused every room ({}); for a load test, start it with --no-rate-limits",
        run.take_tally().refusals.into_keys().collect::<Vec<_>>().join(", ")
    );
    Ok(rooms)
}

/// Plays through the warm-up and the measured time, and returns the rooms that are then open.
async fn play(run: &Arc<Run>, rooms: Vec<OpenRoom>, progress: &Progress) -> Result<(Vec<OpenRoom>, Span)> {
    let mix = &run.mix;
    let start = Instant::now();
    let (from, until) = (start + mix.warm_up, start + mix.warm_up + mix.duration);
    progress.time("playing", until - start);

    let mut chores = JoinSet::new();
    chores.spawn_on(pacer::pace(run.clone(), start, from..until), &run.threads.players);
    chores.spawn(upheaval::churn(run.clone(), until));
    if let Some(command) = &mix.midway {
        chores.spawn(upheaval::run_at(from + mix.duration / 2, command.clone()));
    }
    let measure = async {
        sleep_until(from.into()).await;
        let first = Sample::take(&run.target).await;
        run.measuring.store(true, Ordering::Relaxed);
        sleep_until(until.into()).await;
        run.measuring.store(false, Ordering::Relaxed);
        Sample::take(&run.target).await.since(&first)
    };
    let (rooms, measured) = tokio::join!(upheaval::renew(run, rooms, until), measure);
    chores.join_all().await.into_iter().collect::<Result<()>>()?;
    Ok((rooms, measured))
}

async fn storm(run: &Run, rooms: &[OpenRoom], progress: &Progress) -> Span {
    progress.count("reconnecting", rooms.len());
    let before = Sample::take(&run.target).await;
    let deadline = Instant::now() + run.mix.patience;
    rooms.iter().for_each(|open| open.room.reconnect(0..run.mix.members()));
    for open in rooms {
        open.room.settled(deadline).await;
        progress.advance();
    }
    Sample::take(&run.target).await.since(&before)
}
