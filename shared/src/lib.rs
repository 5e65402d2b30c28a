//! The engine of Hanoi Race: the boards, puzzle keys, solvers and scores of Tower of Hanoi and
//! Words of Hanoi. It does no I/O, reads no clock and has no random source of its own.
//!
//! ```
//! use hanoi_race_shared::{Budget, Key, Play, stars};
//!
//! let key: Key = "hanoi-5:demo".parse()?;
//! let mut play = Play::new(key.board());
//! while let Some(step) = play.board().hint(&mut Budget::unlimited())? {
//!     play.play(step)?;
//! }
//! assert_eq!(play.moves(), 23);
//! assert_eq!(stars(key.game(), play.moves(), 23, 23, true), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod budget;
mod choice;
mod draw;
mod hanoi;
mod key;
mod moves;
mod play;
#[doc(hidden)]
pub mod protocol;
mod read;
mod review;
mod score;
mod seeded;
#[cfg(test)]
mod typescript;
mod wire;
mod words;

pub use board::{Board, BoardError, Game};
pub use budget::{Budget, SolveError};
pub use choice::Choice;
pub use draw::DrawError;
pub use key::{Key, KeyError};
pub use moves::{IllegalMove, IllegalStep, Move};
pub use play::Play;
pub use read::{PastedBoard, ReadBoardError, ReadRouteError, read_board, read_route};
pub use review::{Review, review};
pub use score::{Finish, Ranking, stars};
#[doc(hidden)]
pub use words::Spelling;
pub use words::{Tier, WordLists, word_lists};
