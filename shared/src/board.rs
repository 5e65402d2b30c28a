use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::hanoi::{self, Tower};
use crate::protocol::HintedRoute;
use crate::words::{self, Edition, Tubes};
use crate::{Budget, IllegalMove, IllegalStep, Move, SolveError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Game {
    Hanoi,
    Words,
}

impl Game {
    /// Whether a hint or a shortest route takes a search, and so may be slow or run out of its [`Budget`].
    pub fn needs_search(self) -> bool {
        match self {
            Self::Hanoi => false,
            Self::Words => true,
        }
    }

    pub(crate) fn stack_noun(self) -> &'static str {
        match self {
            Self::Hanoi => "peg",
            Self::Words => "tube",
        }
    }

    pub(crate) fn stack_label(self, stack: u8) -> String {
        match self {
            Self::Hanoi if stack < 26 => char::from(b'A' + stack).to_string(),
            _ => (u16::from(stack) + 1).to_string(),
        }
    }

    pub(crate) fn stack_range(self) -> &'static str {
        match self {
            Self::Hanoi => "people count the pegs A to C or 1 to 3, and JSON counts them 0 to 2",
            Self::Words => "people count the tubes 1 to 5, and JSON counts them 0 to 4",
        }
    }
}

/// A legal position of either game. It displays as people type it: stacks top first, split by commas.
///
/// ```
/// use hanoi_race_shared::{Board, Budget};
///
/// let json = r#"{"game":"words","tubes":["OZY","","JOBS","CF","ITS"],"edition":1}"#;
/// let board: Board = serde_json::from_str(json)?;
/// assert_eq!(board.to_string(), "OZY,,JOBS,CF,ITS");
///
/// let route = board.solve(&mut Budget::unlimited())?;
/// assert_eq!(board.verify(&route)?.to_string(), "COZY,,JOBS,,FITS");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "WireBoard", into = "WireBoard")]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "WireBoard"))]
pub struct Board(pub(crate) Position);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Position {
    Hanoi(Tower),
    Words(Tubes),
}

impl Board {
    pub fn game(&self) -> Game {
        match self.0 {
            Position::Hanoi(_) => Game::Hanoi,
            Position::Words(_) => Game::Words,
        }
    }

    pub fn stack_count(&self) -> u8 {
        match self.0 {
            Position::Hanoi(_) => hanoi::PEGS as u8,
            Position::Words(_) => words::TUBES as u8,
        }
    }

    /// Makes a move. A refused one changes nothing.
    pub fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        let game = self.game();
        if let Some(stack) = [step.from, step.to].into_iter().find(|&stack| stack >= self.stack_count()) {
            return Err(IllegalMove::NoSuchStack { game, stack });
        }
        if step.from == step.to {
            return Err(IllegalMove::SameStack { game });
        }
        match &mut self.0 {
            Position::Hanoi(tower) => tower.play(step),
            Position::Words(tubes) => tubes.play(step),
        }
    }

    pub fn is_won(&self) -> bool {
        match &self.0 {
            Position::Hanoi(tower) => tower.left() == 0,
            Position::Words(tubes) => tubes.is_won(),
        }
    }

    /// The length of the shortest finish, where it takes no search: in Hanoi, and not in Words.
    pub fn left(&self) -> Option<u32> {
        match &self.0 {
            Position::Hanoi(tower) => Some(tower.left()),
            Position::Words(_) => None,
        }
    }

    /// The first move of a shortest finish, or `None` on a won board. In Words the finish is the shortest
    /// that spells nothing crude, and has the most familiar words among equals.
    pub fn hint(&self, budget: &mut Budget) -> Result<Option<Move>, SolveError> {
        match &self.0 {
            Position::Hanoi(tower) => Ok(tower.hint()),
            Position::Words(tubes) => Ok(words::clean_route(tubes, budget)?.first().copied()),
        }
    }

    /// The whole finish that [`Board::hint`] begins, for the server. It is no promise to other crates.
    #[doc(hidden)]
    pub fn hinted_route(&self, budget: &mut Budget) -> Result<HintedRoute, SolveError> {
        Ok(match &self.0 {
            Position::Hanoi(tower) => HintedRoute { route: tower.route(), word: None },
            Position::Words(tubes) => {
                let route = words::clean_route(tubes, budget)?;
                HintedRoute { word: words::word_to_aim_for(tubes, &route), route }
            }
        })
    }

    /// A proven shortest route to any win. Hanoi needs no search, and spends nothing.
    pub fn solve(&self, budget: &mut Budget) -> Result<Vec<Move>, SolveError> {
        match &self.0 {
            Position::Hanoi(tower) => Ok(tower.route()),
            Position::Words(tubes) => words::solve(tubes, budget),
        }
    }

    /// Plays a route and gives the position where it ends, won or not.
    pub fn verify(&self, route: &[Move]) -> Result<Board, IllegalStep> {
        let mut board = *self;
        for (step, &attempt) in (1..).zip(route) {
            board.play(attempt).map_err(|reason| IllegalStep { step, attempt, reason, game: self.game() })?;
        }
        Ok(board)
    }
}

/// A position. Stacks are listed top first.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "game", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum WireBoard {
    Hanoi {
        /// Disk sizes, 1 the smallest.
        #[schemars(length(equal = 3))]
        pegs: Vec<Vec<u8>>,
    },
    Words {
        #[schemars(length(equal = 5))]
        tubes: Vec<String>,
        /// Of the word list. The newest, if left out.
        #[serde(default = "newest_edition")]
        edition: u32,
    },
}

pub(crate) fn newest_edition() -> u32 {
    Edition::NEWEST.number()
}

impl From<Board> for WireBoard {
    fn from(board: Board) -> Self {
        match board.0 {
            Position::Hanoi(tower) => Self::Hanoi { pegs: tower.pegs() },
            Position::Words(tubes) => Self::Words { tubes: tubes.texts(), edition: tubes.edition().number() },
        }
    }
}

impl TryFrom<WireBoard> for Board {
    type Error = BoardError;

    fn try_from(wire: WireBoard) -> Result<Self, BoardError> {
        Ok(Self(match wire {
            WireBoard::Hanoi { pegs } => Position::Hanoi(Tower::from_pegs(&pegs)?),
            WireBoard::Words { tubes, edition } => {
                let edition = Edition::numbered(edition).ok_or(BoardError::UnknownEdition(edition))?;
                Position::Words(Tubes::from_texts(&tubes, edition)?)
            }
        }))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stacks = match WireBoard::from(*self) {
            WireBoard::Hanoi { pegs } => {
                pegs.iter().map(|peg| peg.iter().map(u8::to_string).collect()).collect()
            }
            WireBoard::Words { tubes, .. } => tubes,
        };
        out.pad(&stacks.join(","))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Board({self})")
    }
}

/// Why some stacks are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    #[error("A tower has 3 pegs, empty ones included, not {0}.")]
    PegCount(usize),
    #[error("A tower has 3 to 8 disks, not {0}.")]
    DiskCount(usize),
    #[error("A tower of {disks} disks has each size from 1 to {disks} once, but size {size} is missing.")]
    MissingDisk { disks: u8, size: u8 },
    #[error("Disk {disk} lies on the smaller disk {onto}. List each peg from the top down, smallest first.")]
    DiskOrder { disk: u8, onto: u8 },
    #[error("A word board has 5 tubes, empty ones included, not {0}.")]
    TubeCount(usize),
    #[error("A tube holds 4 letters at most, but tube {} has {letters}.", .tube + 1)]
    Overfull { tube: usize, letters: usize },
    #[error("A word board has 12 letters, not {0}.")]
    TileCount(usize),
    #[error("Tiles are the letters A to Z, and {0:?} is not one.")]
    NotALetter(char),
    #[error("There is no word list of edition {0} in this release.")]
    UnknownEdition(u32),
}
