use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Game;

/// The stars of a finish, from 1 to 3.
///
/// ```
/// use hanoi_race_shared::{Game, stars};
///
/// assert_eq!([7, 10, 11].map(|moves| stars(Game::Hanoi, moves, 7, 7, false)), [3, 2, 1]);
/// assert_eq!([13, 28, 29].map(|moves| stars(Game::Words, moves, 28, 9, false)), [3, 2, 1]);
/// ```
pub fn stars(game: Game, moves: u32, par: u32, shortest: u32, hinted: bool) -> u8 {
    let within_half_again = |mark: u32| 2 * u64::from(moves) <= 3 * u64::from(mark);
    let (three, two) = match game {
        Game::Hanoi => (moves <= par, within_half_again(par)),
        // Word par is only the setter's route, and loose, so it earns the second star.
        Game::Words => (moves <= par && within_half_again(shortest), moves <= par),
    };
    1 + u8::from(two) + u8::from(three && !hinted)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub moves: u32,
    pub ms: u64,
    pub hinted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Ranking {
    /// By time, then moves.
    #[default]
    Fastest,
    /// By moves, then time.
    Fewest,
}

impl Ranking {
    /// The rank of each racer, in the order given. Unhinted finishers come first, then hinted ones,
    /// then those who did not finish (`None`). Equal scores share a rank.
    ///
    /// ```
    /// use hanoi_race_shared::{Finish, Ranking};
    ///
    /// let finish = |moves, ms| Some(Finish { moves, ms, hinted: false });
    /// let racers = [finish(9, 4_000), None, finish(7, 5_000), finish(7, 5_000)];
    /// assert_eq!(Ranking::Fastest.ranks(&racers), [1, 4, 2, 2]);
    /// assert_eq!(Ranking::Fewest.ranks(&racers), [3, 4, 1, 1]);
    /// ```
    pub fn ranks(self, racers: &[Option<Finish>]) -> Vec<u32> {
        let score = |racer: &Option<Finish>| match (*racer, self) {
            (Some(Finish { moves, ms, hinted }), Self::Fastest) => (u8::from(hinted), ms, u64::from(moves)),
            (Some(Finish { moves, ms, hinted }), Self::Fewest) => (u8::from(hinted), u64::from(moves), ms),
            (None, _) => (2, 0, 0),
        };
        let mut scores: Vec<_> = racers.iter().map(score).collect();
        scores.sort_unstable();
        racers.iter().map(|racer| scores.partition_point(|&other| other < score(racer)) as u32 + 1).collect()
    }
}
