use serde::{Deserialize, Serialize};

use crate::Game;

/// Takes the top piece of one stack to another. Stacks count from 0, and the JSON is `[from, to]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "[number, number]"))]
pub struct Move {
    pub from: u8,
    pub to: u8,
}

impl Move {
    /// The move that takes this one back.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// The move as people write it: `A→C` between pegs, `1→3` between tubes.
    pub fn notation(self, game: Game) -> String {
        format!("{}→{}", game.stack_label(self.from), game.stack_label(self.to))
    }
}

impl From<(u8, u8)> for Move {
    fn from((from, to): (u8, u8)) -> Self {
        Self { from, to }
    }
}

impl From<Move> for (u8, u8) {
    fn from(step: Move) -> Self {
        (step.from, step.to)
    }
}

/// Why a board refused a move. The fields count stacks from 0; the sentences name them as people do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    #[error("There is no such {}: {}.", .game.stack_noun(), .game.stack_range())]
    NoSuchStack { game: Game, stack: u8 },
    #[error("A move must go to another {}.", .game.stack_noun())]
    SameStack { game: Game },
    #[error("There is nothing to take from {} {}.", .game.stack_noun(), .game.stack_label(*.stack))]
    Empty { game: Game, stack: u8 },
    #[error("Disk {disk} cannot go on the smaller disk {onto}.")]
    OntoSmaller { disk: u8, onto: u8 },
    #[error("Tube {} is full.", .tube + 1)]
    Full { tube: u8 },
}

/// The first move of a route that its board refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Step {step} ({}) is illegal. {reason}", .attempt.notation(*.game))]
#[non_exhaustive]
pub struct IllegalStep {
    /// Counts from 1.
    pub step: usize,
    pub attempt: Move,
    pub reason: IllegalMove,
    pub game: Game,
}
