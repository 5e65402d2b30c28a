//! Words of Hanoi.

mod advice;
mod crude;
mod deal;
mod fit;
mod list;
mod solver;
mod spelling;
mod tubes;

pub(crate) use advice::{clean_route, word_to_aim_for};
pub(crate) use deal::Deal;
pub use deal::Tier;
pub(crate) use fit::fits;
pub(crate) use list::Edition;
pub use list::{WordLists, word_lists};
pub(crate) use solver::solve;
pub use spelling::Spelling;
pub(crate) use tubes::Tubes;

pub(crate) const TUBES: usize = 5;
/// The height of a tube, and so the length of a word.
const HEIGHT: usize = 4;
const WORDS: usize = 3;
const TILES: usize = WORDS * HEIGHT;

/// Upper-case ASCII, in reading order: top tile first.
type Word = [u8; HEIGHT];

fn text(word: &Word) -> String {
    word.map(char::from).iter().collect()
}
