use std::collections::HashMap;

use crate::{Board, Budget, Move};

/// How near to the win a run was at each step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The shortest finish at the start and after each move. `None` where it is not known.
    pub left: Vec<Option<u32>>,
    /// For each move that came no nearer to the win, the [hint](Board::hint) there, unless that was the move.
    pub better: Vec<Option<Move>>,
}

/// Judges each move of a run. Nothing is known of an unsolvable board, after an illegal move,
/// or of a position that the budget did not stretch to.
///
/// ```
/// use hanoi_race_shared::{Budget, Key, Move, review};
///
/// let start = "hanoi-3".parse::<Key>()?.board();
/// let judged = review(start, &[Move { from: 0, to: 1 }], &mut Budget::unlimited());
/// assert_eq!(judged.left, [Some(7), Some(7)]);
/// assert_eq!(judged.better, [Some(Move { from: 0, to: 2 })]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review(start: Board, route: &[Move], budget: &mut Budget) -> Review {
    let mut solver = Remembering { budget, left: HashMap::new(), hints: HashMap::new() };
    let mut review = Review { left: vec![None; route.len() + 1], better: vec![None; route.len()] };
    review.left[0] = solver.left(start);
    let mut board = start;
    for (played, &step) in route.iter().enumerate() {
        let before = board;
        if board.play(step).is_err() {
            break;
        }
        review.left[played + 1] = solver.left(board);
        if review.left[played].zip(review.left[played + 1]).is_some_and(|(before, after)| after >= before) {
            review.better[played] = solver.hint(before).filter(|&hint| hint != step);
        }
    }
    review
}

/// The solver, asked about no position twice.
struct Remembering<'a> {
    budget: &'a mut Budget,
    left: HashMap<Board, u32>,
    hints: HashMap<Board, Option<Move>>,
}

impl Remembering<'_> {
    fn left(&mut self, start: Board) -> Option<u32> {
        if let Some(left) = start.left().or_else(|| self.left.get(&start).copied()) {
            return Some(left);
        }
        // The rest of a shortest route is shortest too, so a player who follows one costs no more search.
        let route = start.solve(self.budget).ok()?;
        let mut board = start;
        for (played, &step) in route.iter().enumerate() {
            self.left.insert(board, (route.len() - played) as u32);
            board.play(step).ok()?;
        }
        Some(route.len() as u32)
    }

    fn hint(&mut self, board: Board) -> Option<Move> {
        *self.hints.entry(board).or_insert_with(|| board.hint(self.budget).ok().flatten())
    }
}
