//! Chooses a simulated player's moves on one board.

use hanoi_race_shared::protocol::ClientMessage;
use hanoi_race_shared::{Board, Budget, Move, Play, SolveError};

/// Follows a shortest route, with now and then a wrong move that it takes back.
#[derive(Clone)]
pub struct MovePlanner {
    play: Play,
    /// What is left of the route, the last move first.
    remaining: Vec<Move>,
    made_mistake: bool,
}

#[derive(Clone, Copy)]
pub struct PlannedMove {
    pub n: u32,
    pub made: Move,
    pub undo: bool,
    pub after: Board,
}

impl MovePlanner {
    pub fn new(board: Board) -> Result<Self, SolveError> {
        let mut remaining = board.solve(&mut Budget::unlimited())?;
        remaining.reverse();
        Ok(Self { play: Play::new(board), remaining, made_mistake: false })
    }

    pub fn route_left(&self) -> u32 {
        self.remaining.len() as u32
    }

    pub fn has_won(&self) -> bool {
        self.play.board().is_won()
    }

    /// The next move, a mistake with the given chance, or `None` once the board is won.
    pub fn next_move(&mut self, mistakes: f64, random: &mut fastrand::Rng) -> Option<PlannedMove> {
        if self.has_won() {
            return None;
        }
        let undo = std::mem::take(&mut self.made_mistake);
        let made = if undo {
            self.play.undo()?
        } else {
            self.made_mistake = random.f64() < mistakes;
            let made = if self.made_mistake { self.wrong_move(random)? } else { self.remaining.pop()? };
            self.play.play(made).expect("the engine's own moves are legal");
            made
        };
        Some(PlannedMove { n: self.play.moves(), made, undo, after: self.play.board() })
    }

    fn wrong_move(&self, random: &mut fastrand::Rng) -> Option<Move> {
        let stacks = 0..self.play.board().stack_count();
        let moves = stacks.clone().flat_map(|from| stacks.clone().map(move |to| Move { from, to }));
        let others = moves.filter(|made| Some(made) != self.remaining.last());
        random.choice(others.filter(|&made| self.play.board().play(made).is_ok()).collect::<Vec<_>>())
    }
}

impl PlannedMove {
    /// Naming the race keeps a late copy out of the next one.
    pub fn message(self, race: Option<&str>) -> ClientMessage {
        let (n, race) = (self.n, race.map(str::to_owned));
        match self.made {
            _ if self.undo => ClientMessage::Undo { n, race, at: None },
            Move { from, to } => ClientMessage::Move { n, from, to, race, at: None },
        }
    }
}

#[cfg(test)]
mod tests {
    use hanoi_race_shared::Key;

    use super::*;

    #[test]
    fn it_wins_both_games_with_or_without_mistakes() {
        for key in ["hanoi-5:demo", "words-easy-e1:demo"] {
            let board = key.parse::<Key>().unwrap().board();
            let planner = MovePlanner::new(board).unwrap();
            let [without_mistakes, with_mistakes] = [0.0, 0.6].map(|mistakes| {
                let (mut planner, mut random) = (planner.clone(), fastrand::Rng::with_seed(1));
                std::iter::from_fn(|| planner.next_move(mistakes, &mut random))
                    .map(|planned| planned.made)
                    .collect::<Vec<_>>()
            });
            assert_eq!(without_mistakes.len() as u32, planner.route_left());
            assert!(with_mistakes.len() > without_mistakes.len());
            assert!(
                [without_mistakes, with_mistakes].iter().all(|route| board.verify(route).unwrap().is_won())
            );
        }
    }
}
