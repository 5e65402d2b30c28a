//! The group commit: one task writes all that a server's rooms have handed it since its last commit.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use hanoi_race_shared::protocol::Moved;
use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::journal::{self, ByRace};
use super::{Batch, Epoch, Store, WriteTransaction, leases, with_timeout};
use crate::error_chain::one_line;
use crate::ids::Id;
use crate::metrics::METRICS;

/// Leaves 100 of the promised 250 ms for the commit itself.
const JOURNAL_DELAY: Duration = Duration::from_millis(150);
/// Past this many unstored moves the older ones are dropped. Rooms then store their logs whole.
const MAX_WAITING_MOVES: usize = 200_000;
pub(super) const FOLD_AFTER_MOVES: usize = 50_000;
const RETRY_DELAY: Duration = Duration::from_millis(500);
const STALLED_AFTER: Duration = Duration::from_secs(2);
/// Each cause of failure is logged once until saving works again, and no more causes than this.
const MOST_LOGGED_CAUSES: usize = 8;

#[derive(Clone)]
pub struct Writer(Arc<Shared>);

struct Shared {
    epoch: Epoch,
    queue: Mutex<Queue>,
    wake: Notify,
    stopped: CancellationToken,
}

#[derive(Default)]
struct Queue {
    batch: Batch,
    waiters: Vec<oneshot::Sender<()>>,
    moves: Vec<(Id, Moved)>,
    fold_waiters: Vec<oneshot::Sender<()>>,
    /// When to commit even if nobody waits for it.
    due: Option<Instant>,
    committing_since: Option<Instant>,
    failing: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("the database did not take the write")]
pub struct NotStored;

impl Store {
    /// Starts a writer. On PostgreSQL, its every commit is refused unless the lease `epoch` still stands.
    pub fn writer(&self, epoch: Epoch) -> Writer {
        let shared = Arc::new(Shared {
            epoch,
            queue: Mutex::default(),
            wake: Notify::new(),
            stopped: CancellationToken::new(),
        });
        let task = Task {
            store: self.clone(),
            shared: shared.clone(),
            unfolded: ByRace::default(),
            moves_since_fold: 0,
            logged_causes: Vec::new(),
        };
        tokio::spawn(shared.stopped.clone().run_until_cancelled_owned(task.run()));
        Writer(shared)
    }
}

impl Writer {
    /// Commits `batch` at once, along with all moves given so far.
    pub fn write(&self, batch: Batch) -> impl Future<Output = Result<(), NotStored>> + use<> {
        let (waiter, stored) = oneshot::channel();
        let mut queue = self.0.queue.lock();
        if !self.is_stopped() {
            queue.batch.merge(batch);
            queue.waiters.push(waiter);
            self.0.wake.notify_one();
        }
        async { stored.await.map_err(|_| NotStored) }
    }

    /// Commits all moves given so far, and puts them where loading a room reads them.
    pub async fn fold(&self) -> Result<(), NotStored> {
        self.write(Batch::default()).await?;
        let (waiter, folded) = oneshot::channel();
        self.0.queue.lock().fold_waiters.push(waiter);
        self.write(Batch::default()).await?;
        folded.await.map_err(|_| NotStored)
    }

    pub fn journal(&self, race: Id, moved: Moved) {
        let mut queue = self.0.queue.lock();
        if queue.moves.len() >= MAX_WAITING_MOVES {
            queue.moves.drain(..MAX_WAITING_MOVES / 2);
        }
        queue.moves.push((race, moved));
        if queue.due.is_none() {
            queue.due = Some(Instant::now() + JOURNAL_DELAY);
            self.0.wake.notify_one();
        }
    }

    pub fn epoch(&self) -> Epoch {
        self.0.epoch
    }

    pub fn is_stalled(&self) -> bool {
        let queue = self.0.queue.lock();
        queue.failing || queue.committing_since.is_some_and(|since| since.elapsed() > STALLED_AFTER)
    }

    /// Drops whatever is not yet stored.
    pub fn stop(&self) {
        self.0.stopped.cancel();
        *self.0.queue.lock() = Queue::default();
    }

    pub fn is_stopped(&self) -> bool {
        self.0.stopped.is_cancelled()
    }
}

struct Task {
    store: Store,
    shared: Arc<Shared>,
    /// A copy of this writer's rows in the journal, which spares a fold from reading them back.
    unfolded: ByRace,
    moves_since_fold: usize,
    logged_causes: Vec<String>,
}

impl Task {
    async fn run(mut self) {
        loop {
            self.wait_for_work().await;
            let began = Instant::now();
            let mut taken = {
                let mut queue = self.shared.queue.lock();
                let next =
                    Queue { committing_since: Some(began), failing: queue.failing, ..Queue::default() };
                std::mem::replace(&mut *queue, next)
            };
            let lines = journal::write_lines(&taken.moves);
            let outcome = with_timeout(self.commit(&taken, &lines)).await;
            let outcome = self.store.check_files().and(outcome);
            METRICS.commit_seconds.observe(began.elapsed().as_secs_f64());
            if outcome.is_ok() {
                self.unfolded.add(&lines);
                self.moves_since_fold += taken.moves.len();
            }
            let fold_waiters = std::mem::take(&mut taken.fold_waiters);
            self.report(taken, outcome);

            if self.moves_since_fold >= FOLD_AFTER_MOVES || !fold_waiters.is_empty() {
                self.moves_since_fold = 0;
                match with_timeout(self.fold()).await {
                    Ok(rows) => {
                        METRICS.rows_written.inc_by(rows);
                        fold_waiters.into_iter().for_each(|waiter| _ = waiter.send(()));
                    }
                    Err(error) => tracing::warn!("cannot fold the journal yet: {}", one_line(&error)),
                }
            }
        }
    }

    async fn wait_for_work(&self) {
        loop {
            let due = match &*self.shared.queue.lock() {
                Queue { waiters, .. } if !waiters.is_empty() => return,
                Queue { due, .. } => *due,
            };
            tokio::select! {
                () = self.shared.wake.notified() => {}
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => return,
            }
        }
    }

    async fn begin(&self) -> Result<WriteTransaction> {
        let mut tx = self.store.begin_writing().await?;
        if self.store.is_postgres {
            leases::fence(&mut tx, self.shared.epoch).await?;
        }
        Ok(tx)
    }

    async fn commit(&self, Queue { batch, failing, .. }: &Queue, lines: &str) -> Result<u64> {
        let mut tx = self.begin().await?;
        let mut rows = batch.run(&mut tx).await?;
        if !lines.is_empty() {
            let append = sqlx::query("INSERT INTO journal (epoch, lines) VALUES ($1, $2)");
            rows += append.bind(self.shared.epoch.0).bind(lines).execute(&mut *tx).await?.rows_affected();
        } else if *failing && batch.is_empty() {
            // Only a write that succeeds shows that the trouble is over.
            sqlx::query("UPDATE site SET probes = probes + 1").execute(&mut *tx).await?;
        }
        tx.commit().await?;
        Ok(rows)
    }

    fn report(&mut self, mut taken: Queue, outcome: Result<u64>) {
        let mut queue = self.shared.queue.lock();
        (queue.committing_since, queue.failing) = (None, outcome.is_err());
        if outcome.is_err() {
            taken.moves.append(&mut queue.moves);
            (queue.moves, queue.due) = (std::mem::take(&mut taken.moves), Some(Instant::now() + RETRY_DELAY));
        }
        drop(queue);
        match outcome {
            Ok(rows) => {
                if taken.failing {
                    tracing::info!("saving works again");
                    self.logged_causes.clear();
                }
                METRICS.rows_written.inc_by(rows);
                for waiter in taken.waiters {
                    let _ = waiter.send(());
                }
            }
            Err(error) => {
                let cause = one_line(&error);
                if self.logged_causes.len() < MOST_LOGGED_CAUSES && !self.logged_causes.contains(&cause) {
                    tracing::error!("saving failed, and will be tried again: {cause}");
                    self.logged_causes.push(cause);
                }
            }
        }
    }

    async fn fold(&mut self) -> Result<u64> {
        let mut tx = self.begin().await?;
        let rows = self.unfolded.store(&mut tx, self.shared.epoch).await?;
        tx.commit().await?;
        self.unfolded = ByRace::default();
        Ok(rows)
    }
}
