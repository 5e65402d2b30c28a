use std::collections::HashMap;

use crate::{Board, Budget, Move};

/// How near to the win a run was at each step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The shortest finish at the start and after each move. `None` where it is not known.
    pub left: Vec<Option<u32>>,
    /// For each move that came no nearer to the win, one that would have.
    pub better: Vec<Option<Move>>,
}

/// A position's shortest finish: its length and, unless the position is won, its first move.
#[derive(Clone, Copy)]
struct Outlook {
    left: u32,
    best: Option<Move>,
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
    let later = route.iter().scan(start, |board, &step| board.play(step).ok().map(|()| *board));
    let mut known = HashMap::new();
    let mut outlooks: Vec<_> =
        std::iter::once(start).chain(later).map(|board| outlook(board, &mut known, budget)).collect();
    outlooks.resize(route.len() + 1, None);

    let better = |pair: &[Option<Outlook>]| {
        let (before, after) = (pair[0]?, pair[1]?);
        before.best.filter(|_| after.left >= before.left)
    };
    Review {
        left: outlooks.iter().map(|outlook| outlook.map(|outlook| outlook.left)).collect(),
        better: outlooks.windows(2).map(better).collect(),
    }
}

fn outlook(start: Board, known: &mut HashMap<Board, Outlook>, budget: &mut Budget) -> Option<Outlook> {
    if let Some(left) = start.left() {
        return Some(Outlook { left, best: start.hint(budget).ok()? });
    }
    if !known.contains_key(&start) {
        // The rest of a shortest route is shortest too, so a player who follows one costs no more search.
        let route = start.solve(budget).ok()?;
        let mut board = start;
        for (played, &step) in route.iter().enumerate() {
            known.insert(board, Outlook { left: (route.len() - played) as u32, best: Some(step) });
            board.play(step).ok()?;
        }
        known.insert(board, Outlook { left: 0, best: None });
    }
    known.get(&start).copied()
}
