//! Low-priority threads that addresses take turns at.
//!
//! A job cannot be stopped once it runs, so no address gets the last thread: another's job begins at once.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use crate::by_address::Address;

/// Gives what hands its answer over, so that the job no longer counts when its asker hears of it.
type Work = Box<dyn FnOnce() -> Box<dyn FnOnce()> + Send>;

pub struct Workers {
    shared: Arc<Shared>,
    places: usize,
}

struct Shared {
    queues: Mutex<Queues>,
    has_work: Condvar,
    threads_per_address: usize,
}

#[derive(Default)]
struct Queues {
    by_address: HashMap<Address, Queue>,
    /// The addresses that have a job waiting, whoever is next first.
    turns: VecDeque<Address>,
    places_taken: usize,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    running: usize,
    places_taken: usize,
}

struct Job {
    work: Work,
    places: usize,
}

/// For jobs that only compute: one address can then keep half of the cores busy.
pub fn threads_for_cores() -> usize {
    1 + std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))
}

impl Workers {
    /// Needs two `threads` at least. `places` bounds the waiting and running jobs of [`Self::try_run`].
    pub fn start(name: &str, niceness: i32, threads: usize, places: usize) -> std::io::Result<Self> {
        let threads_per_address = threads - 1;
        let shared =
            Arc::new(Shared { queues: Mutex::default(), has_work: Condvar::new(), threads_per_address });
        for _ in 0..threads {
            let shared = shared.clone();
            spawn_niced(name, niceness, move || shared.work())?;
        }
        Ok(Self { shared, places })
    }

    /// Waits its turn however long that is, so the caller must bound its jobs. None if the job panics.
    pub async fn run<T: Send + 'static>(
        &self,
        address: Address,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        self.add(address, 0, job)?.await.ok()
    }

    /// None also if the address has as many places as are left, which keeps some for the next to come.
    pub async fn try_run<T: Send + 'static>(
        &self,
        address: Address,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        self.add(address, 1, job)?.await.ok()
    }

    fn add<T: Send + 'static>(
        &self,
        address: Address,
        places: usize,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<oneshot::Receiver<T>> {
        let (answer, answered) = oneshot::channel();
        let work: Work = Box::new(move || {
            let found = (!answer.is_closed()).then(job);
            Box::new(move || drop(found.map(|found| answer.send(found))))
        });
        let queues = &mut *self.shared.queues.lock();
        let own_places = queues.by_address.get(&address).map_or(0, |queue| queue.places_taken);
        if places > 0 && own_places + queues.places_taken >= self.places {
            return None;
        }
        let queue = queues.by_address.entry(address).or_default();
        if queue.waiting.is_empty() {
            queues.turns.push_back(address);
        }
        queue.waiting.push_back(Job { work, places });
        queue.places_taken += places;
        queues.places_taken += places;
        self.shared.has_work.notify_one();
        Some(answered)
    }
}

impl Shared {
    fn work(&self) {
        let mut queues = self.queues.lock();
        loop {
            let Some((address, Job { work, places })) = queues.take_turn(self.threads_per_address) else {
                self.has_work.wait(&mut queues);
                continue;
            };
            let done =
                parking_lot::MutexGuard::unlocked(&mut queues, || catch_unwind(AssertUnwindSafe(work)));
            queues.finish(address, places);
            if let Ok(hand_over) = done {
                hand_over();
            }
        }
    }
}

impl Queues {
    fn take_turn(&mut self, threads_per_address: usize) -> Option<(Address, Job)> {
        let may_run = |address: &Address| self.by_address[address].running < threads_per_address;
        let address = self.turns.remove(self.turns.iter().position(may_run)?)?;
        let queue = self.by_address.get_mut(&address)?;
        let job = queue.waiting.pop_front()?;
        queue.running += 1;
        if !queue.waiting.is_empty() {
            self.turns.push_back(address);
        }
        Some((address, job))
    }

    fn finish(&mut self, address: Address, places: usize) {
        let queue = self.by_address.get_mut(&address).expect("a queue stays while its jobs run");
        queue.running -= 1;
        queue.places_taken -= places;
        self.places_taken -= places;
        if queue.running == 0 && queue.waiting.is_empty() {
            self.by_address.remove(&address);
        }
    }
}

/// On Linux, niceness is a thread's own, so races get the larger share of a busy core.
fn spawn_niced(name: &str, niceness: i32, work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    let niced = move || {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(niceness);
        #[cfg(not(target_os = "linux"))]
        let _ = niceness;
        work();
    };
    std::thread::Builder::new().name(name.to_owned()).spawn(niced).map(drop)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use parking_lot::RwLock;

    use super::*;

    #[tokio::test]
    async fn one_address_gets_neither_the_last_thread_nor_the_last_place() {
        let (workers, greedy) = (Workers::start("test", 0, 2, 1000).unwrap(), Address(1));
        static GATE: RwLock<()> = RwLock::new(());
        let (closed, opened) = std::sync::mpsc::sync_channel::<()>(0);
        let keeper = std::thread::spawn(move || {
            let _gate = GATE.write();
            (opened.recv(), opened.recv())
        });
        closed.send(()).unwrap();
        let add = |places| workers.add(greedy, places, || drop(GATE.read()));
        let taken: Vec<_> = std::iter::from_fn(|| add(1)).collect();
        assert_eq!((taken.len(), add(0).is_some()), (500, true));

        let other = tokio::time::timeout(Duration::from_secs(60), workers.try_run(Address(2), || 7));
        assert_eq!(other.await, Ok(Some(7)));
        drop(closed);
        let _ = keeper.join().unwrap();
        futures::future::try_join_all(taken).await.unwrap();
        assert_eq!(workers.try_run(greedy, || panic!("as the test asks")).await, None::<()>);
        assert_eq!(workers.try_run(greedy, || 8).await, Some(8));
    }

    #[test]
    fn addresses_take_turns() {
        let shared = Shared { queues: Mutex::default(), has_work: Condvar::new(), threads_per_address: 1 };
        let workers = Workers { shared: Arc::new(shared), places: 100 };
        [1, 1, 1, 2, 2, 3].into_iter().for_each(|address| drop(workers.add(Address(address), 0, || ())));
        let mut queues = workers.shared.queues.lock();
        let run_next = || queues.take_turn(1).map(|(address, _)| (queues.finish(address, 0), address.0).1);
        assert_eq!(std::iter::from_fn(run_next).collect::<Vec<_>>(), [1, 2, 3, 1, 2, 1]);
    }
}
