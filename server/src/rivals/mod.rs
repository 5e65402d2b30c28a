//! Computer rivals: whole runs, composed before the race, that look like a person's.
//!
//! - `skill` says what each level is like.
//! - `run` plays and logs moves, and keeps the rival's clock.
//! - `tower` and `words` decide what to play, and when to stop and think.
//!
//! Nothing here searches, so the work has a fixed bound on every board.

mod run;
mod skill;
#[cfg(test)]
mod tests;
mod tower;
mod words;

use hanoi_race_shared::protocol::LoggedMove;
use hanoi_race_shared::{Board, Spelling};

use self::run::Run;
pub use self::skill::LEVELS;
use self::skill::Skill;

/// No run is longer.
pub const MOST_MOVES: usize = 1_000;

/// The run of a rival of level 1 to 10, which ends at its first win. The same arguments give the same run.
///
/// It is empty if the board is won already or cannot be won, and no key gives such a board.
pub fn compose(board: Board, level: u8, seed: u64) -> Vec<LoggedMove> {
    let mut run = Run::new(board, Skill::of(level), seed);
    match Spelling::of(board) {
        Some(spelling) => words::play(&mut run, &spelling),
        None => tower::play(&mut run),
    }
    run.into_log()
}
