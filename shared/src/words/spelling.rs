use super::{TUBES, Word, crude};
use crate::Board;
use crate::board::Position;

/// The letters and word lists of a board, for the server's computer rivals. It is no promise to other crates.
///
/// Letters are upper-case ASCII, words and tubes read from the top, and the lists are in alphabetical order.
pub struct Spelling {
    pub tubes: [Vec<u8>; TUBES],
    pub common: &'static [Word],
    pub familiar: &'static [Word],
    pub accepted: &'static [Word],
}

impl Spelling {
    /// `None` if the board's pieces are not letters.
    pub fn of(board: Board) -> Option<Self> {
        let Position::Words(tubes) = board.0 else { return None };
        let lexicon = tubes.edition().lexicon();
        Some(Self {
            tubes: std::array::from_fn(|tube| tubes.letters(tube).collect()),
            common: &lexicon.common,
            familiar: &lexicon.familiar,
            accepted: &lexicon.accepted,
        })
    }

    /// Whether a tube, full or not, reads as something that hints keep off the board.
    pub fn is_crude(tube: &[u8]) -> bool {
        crude::is_avoided(tube)
    }
}
