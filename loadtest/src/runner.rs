//! A simulated player's way through one board.

use hanoi_race_shared::protocol::ClientMessage;
use hanoi_race_shared::{Board, Budget, Move, Play, SolveError};

/// Follows a shortest route, straying now and then by one move that it takes back.
#[derive(Clone)]
pub struct Runner {
    play: Play,
    /// What is left of the route, the last move first.
    ahead: Vec<Move>,
    strayed: bool,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub n: u32,
    pub made: Move,
    pub undo: bool,
    pub after: Board,
}

impl Runner {
    pub fn new(board: Board) -> Result<Self, SolveError> {
        let mut ahead = board.solve(&mut Budget::unlimited())?;
        ahead.reverse();
        Ok(Self { play: Play::new(board), ahead, strayed: false })
    }

    pub fn route_left(&self) -> u32 {
        self.ahead.len() as u32
    }

    pub fn has_won(&self) -> bool {
        self.play.board().is_won()
    }

    /// The next move, a mistake with the given chance, or `None` once the board is won.
    pub fn step(&mut self, mistakes: f64, random: &mut fastrand::Rng) -> Option<Step> {
        if self.has_won() {
            return None;
        }
        let undo = std::mem::take(&mut self.strayed);
        let made = if undo {
            self.play.undo()?
        } else {
            self.strayed = random.f64() < mistakes;
            let made = if self.strayed { self.stray(random)? } else { self.ahead.pop()? };
            self.play.play(made).expect("the engine's own moves are legal");
            made
        };
        Some(Step { n: self.play.moves(), made, undo, after: self.play.board() })
    }

    fn stray(&self, random: &mut fastrand::Rng) -> Option<Move> {
        let stacks = 0..self.play.board().stack_count();
        let moves = stacks.clone().flat_map(|from| stacks.clone().map(move |to| Move { from, to }));
        let others = moves.filter(|made| Some(made) != self.ahead.last());
        random.choice(others.filter(|&made| self.play.board().play(made).is_ok()).collect::<Vec<_>>())
    }
}

impl Step {
    /// Naming the race keeps a late copy out of the next one.
    pub fn message(self, race: Option<&str>) -> ClientMessage {
        let (n, race) = (self.n, race.map(str::to_owned));
        match self.made {
            _ if self.undo => ClientMessage::Undo { n, race },
            Move { from, to } => ClientMessage::Move { n, from, to, race },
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
            let runner = Runner::new(board).unwrap();
            let [flawless, clumsy] = [0.0, 0.6].map(|mistakes| {
                let (mut runner, mut random) = (runner.clone(), fastrand::Rng::with_seed(1));
                std::iter::from_fn(|| runner.step(mistakes, &mut random))
                    .map(|step| step.made)
                    .collect::<Vec<_>>()
            });
            assert_eq!(flawless.len() as u32, runner.route_left());
            assert!(clumsy.len() > flawless.len());
            assert!([flawless, clumsy].iter().all(|route| board.verify(route).unwrap().is_won()));
        }
    }
}
