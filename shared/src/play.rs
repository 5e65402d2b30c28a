use crate::{Board, IllegalMove, Move};

/// One player's board, with their move count and what they can still take back.
///
/// ```
/// use hanoi_race_shared::{Key, Move, Play};
///
/// let start = "hanoi-3".parse::<Key>()?.board();
/// let mut play = Play::new(start);
/// play.play(Move { from: 0, to: 2 })?;
/// assert_eq!(play.undo(), Some(Move { from: 2, to: 0 }));
/// assert_eq!((play.board(), play.moves()), (start, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    board: Board,
    undoable: Vec<Move>,
    moves: u32,
}

impl Play {
    pub fn new(board: Board) -> Self {
        Self { board, undoable: Vec::new(), moves: 0 }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// Every accepted move, undos included.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        self.board.play(step)?;
        self.undoable.push(step);
        self.moves += 1;
        Ok(())
    }

    /// Takes back the latest move not yet taken back, and gives the move that did so.
    pub fn undo(&mut self) -> Option<Move> {
        let back = self.undoable.pop()?.reversed();
        self.board.play(back).expect("every move can be reversed");
        self.moves += 1;
        Some(back)
    }
}
