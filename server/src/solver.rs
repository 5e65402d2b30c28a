//! Drawing and solving boards away from the threads that run races.
//!
//! Rooms and the public API each have their own threads and queue, so that neither can hold up the other.

use std::num::NonZero;
use std::sync::{Arc, mpsc};

use hanoi_race_shared::protocol::{Code, Refusal};
use hanoi_race_shared::{Board, Budget, Choice, Key, Move};
use jiff::civil::Date;
use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::ids::Id;
use crate::room::Puzzle;

const CACHED_PUZZLES: NonZero<usize> = NonZero::new(4096).unwrap();

pub struct Solver {
    rooms: Lane,
    public: Lane,
    budget: u64,
    known: Mutex<LruCache<Choice, Puzzle>>,
}

impl Solver {
    /// `queue` bounds each lane's waiting and running jobs, and `budget` the positions that one job may search.
    pub fn start(queue: usize, budget: u64) -> std::io::Result<Arc<Self>> {
        let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        Ok(Arc::new(Self {
            rooms: Lane::start("room-solver", 5, threads, queue)?,
            public: Lane::start("public-solver", 10, threads, queue)?,
            budget,
            known: Mutex::new(LruCache::sparse(CACHED_PUZZLES)),
        }))
    }

    /// A room's next board. It waits its turn rather than fail: each room draws one at a time.
    pub async fn draw_for_room(self: Arc<Self>, choice: Choice) -> Puzzle {
        if let Some(puzzle) = self.at_once(&choice) {
            return puzzle;
        }
        let place = self.rooms.places.clone().acquire_owned().await.expect("the queue is never closed");
        self.rooms.run(place, self.drawing(choice)).await.expect("a draw does not fail")
    }

    pub async fn draw_for_public(self: &Arc<Self>, choice: Choice) -> Result<Puzzle, Refusal> {
        match self.at_once(&choice) {
            Some(puzzle) => Ok(puzzle),
            None => self.public.try_run(self.drawing(choice)).await,
        }
    }

    pub async fn hint(self: Arc<Self>, board: Board) -> Result<Move, Refusal> {
        let mut budget = Budget::new(self.budget);
        let mut find = move || match board.hint(&mut budget) {
            Ok(Some(step)) => Ok(step),
            Ok(None) => Err(Refusal::new(Code::NotRacing, "The board is won.")),
            Err(error) => Err(Refusal::new(Code::Busy, error.to_string())),
        };
        if board.game().needs_search() { self.rooms.try_run(find).await? } else { find() }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut budget = Budget::new(self.budget);
        self.public.try_run(move || job(&mut budget)).await
    }

    /// A board that needs no search, or one that is named again and has been solved before.
    pub fn at_once(&self, choice: &Choice) -> Option<Puzzle> {
        if !choice.game().needs_search() {
            return Some(measure(fresh_key(choice)));
        }
        self.known.lock().get(choice).cloned()
    }

    fn drawing(self: &Arc<Self>, choice: Choice) -> impl FnOnce() -> Puzzle + use<> {
        let solver = self.clone();
        move || {
            let puzzle = measure(fresh_key(&choice));
            if matches!(choice, Choice::Key(_) | Choice::DailyOn(_)) {
                solver.known.lock().put(choice, puzzle.clone());
            }
            puzzle
        }
    }
}

/// Callers turn `daily` into its date, and refuse a future one, before it gets here.
fn fresh_key(choice: &Choice) -> Key {
    Key::draw(choice, Date::MAX, || Id::random().to_string().split_off(16)).expect("no date is in the future")
}

fn measure(key: Key) -> Puzzle {
    let par = key.route().len() as u32;
    // No budget is needed: par's route bounds the search.
    let shortest = key.board().solve(&mut Budget::unlimited()).map_or(par, |route| route.len() as u32);
    let daily = key.daily_date().filter(|&date| Key::daily(date) == key);
    Puzzle { key, par, shortest, daily }
}

type Job = Box<dyn FnOnce() + Send>;

struct Lane {
    jobs: mpsc::Sender<Job>,
    places: Arc<Semaphore>,
}

impl Lane {
    fn start(name: &str, niceness: i32, threads: usize, queue: usize) -> std::io::Result<Self> {
        let (jobs, waiting) = mpsc::channel::<Job>();
        let waiting = Arc::new(Mutex::new(waiting));
        for _ in 0..threads {
            let waiting = waiting.clone();
            spawn_niced(name, niceness, move || {
                for job in std::iter::from_fn(|| waiting.lock().recv().ok()) {
                    let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(job));
                }
            })?;
        }
        Ok(Self { jobs, places: Arc::new(Semaphore::new(queue)) })
    }

    async fn try_run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = || Refusal::new(Code::Busy, "The solver is busy. Try again shortly.").retry_after_ms(1000);
        let place = self.places.clone().try_acquire_owned().map_err(|_| busy())?;
        self.run(place, job).await.ok_or_else(busy)
    }

    async fn run<T: Send + 'static>(
        &self,
        place: OwnedSemaphorePermit,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        let job = move || {
            if !answer.is_closed() {
                let found = job();
                drop(place);
                let _ = answer.send(found);
            }
        };
        self.jobs.send(Box::new(job)).ok()?;
        answered.await.ok()
    }
}

/// On Linux, niceness is a thread's own, so a race always gets the core first.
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
