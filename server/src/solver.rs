//! Drawing and solving boards away from the threads that run races.
//!
//! Rooms and the public API each have their own threads and queue, so that neither can hold up the other.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use hanoi_race_shared::protocol::{Code, LoggedMove, Refusal};
use hanoi_race_shared::{Board, Budget, Choice, Key};
use jiff::civil::Date;
use lru::LruCache;
use parking_lot::Mutex;

use crate::by_address::Address;
use crate::ids::Id;
use crate::rivals;
use crate::room::{Hint, Puzzle, SOLVER_WAIT_MS};
use crate::workers::{Workers, threads_for_cores};

const CACHED_PUZZLES: NonZero<usize> = NonZero::new(4096).unwrap();

pub struct Solver {
    rooms: Workers,
    public: Workers,
    budget: u64,
    known: Mutex<LruCache<Choice, Puzzle>>,
}

impl Solver {
    /// `queue` bounds the jobs that rooms and the API each have waiting or running, and `budget` the positions that one job may search.
    pub fn start(queue: usize, budget: u64) -> std::io::Result<Arc<Self>> {
        let threads = threads_for_cores();
        Ok(Arc::new(Self {
            rooms: Workers::start("room-solver", 5, threads, queue)?,
            public: Workers::start("public-solver", 10, threads, queue)?,
            budget,
            known: Mutex::new(LruCache::sparse(CACHED_PUZZLES)),
        }))
    }

    /// A room's next board. It waits its turn rather than fail: each room draws one at a time.
    pub async fn draw_for_room(self: Arc<Self>, asker: Address, choice: Choice) -> Puzzle {
        if let Some(puzzle) = self.at_once(&choice) {
            return puzzle;
        }
        self.rooms.run(asker, self.drawing(choice)).await.expect("a draw does not fail")
    }

    /// A run for each of `levels`. It waits its turn, as a draw does.
    pub async fn compose_rivals(
        &self,
        asker: Address,
        board: Board,
        levels: Vec<u8>,
    ) -> Vec<Vec<LoggedMove>> {
        if levels.is_empty() {
            return Vec::new();
        }
        let compose =
            move || levels.iter().map(|&level| rivals::compose(board, level, rand::random())).collect();
        self.rooms.run(asker, compose).await.expect("composing does not fail")
    }

    /// The length of the shortest finish. A job that has queued for as long as results wait is not begun.
    pub async fn left(self: Arc<Self>, asker: Address, board: Board) -> Option<u32> {
        let mut budget = Budget::new(self.budget);
        let job = self.rooms.run(asker, move || board.solve(&mut budget).ok());
        let route = tokio::time::timeout(Duration::from_millis(SOLVER_WAIT_MS), job).await.ok()???;
        Some(route.len() as u32)
    }

    pub async fn draw_for_public(
        self: &Arc<Self>,
        asker: Address,
        choice: Choice,
    ) -> Result<Puzzle, Refusal> {
        match self.at_once(&choice) {
            Some(puzzle) => Ok(puzzle),
            None => self.public.try_run(asker, self.drawing(choice)).await.ok_or_else(busy),
        }
    }

    pub async fn hint(self: Arc<Self>, asker: Address, board: Board) -> Result<Hint, Refusal> {
        let mut budget = Budget::new(self.budget);
        let mut find = move || find_hint(board, &mut budget);
        if board.game().needs_search() {
            self.rooms.try_run(asker, find).await.ok_or_else(busy)?
        } else {
            find()
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        asker: Address,
        job: impl FnOnce(&mut Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut budget = Budget::new(self.budget);
        self.public.try_run(asker, move || job(&mut budget)).await.ok_or_else(busy)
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

pub fn find_hint(board: Board, budget: &mut Budget) -> Result<Hint, Refusal> {
    let hinted = board.hinted_route(budget).map_err(|error| Refusal::new(Code::Busy, error.to_string()))?;
    let &step = hinted.route.first().ok_or_else(|| Refusal::new(Code::NotRacing, "The board is won."))?;
    Ok(Hint { step, word: hinted.word })
}

fn busy() -> Refusal {
    Refusal::new(Code::Busy, "The solver is busy. Try again shortly.").retry_after_ms(1000)
}

/// Callers turn `daily` into its date, and refuse a future one, before it gets here. The last
/// date also gives fresh boards the newest edition, whatever the clock says.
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
