use std::fmt;
use std::str::FromStr;

use crate::board::Position;
use crate::hanoi::{DISKS, Tower};
use crate::seeded::Seeded;
use crate::words::{Deal, Edition};
use crate::{Board, Choice, Game, Move, Tier};

const MAX_SEED_LENGTH: usize = 64;

/// Names one board, and its par, for good: `hanoi-5`, `hanoi-5:SEED` or `words-medium-e1:SEED`.
///
/// ```
/// use hanoi_race_shared::Key;
///
/// let key: Key = "hanoi-5:demo".parse()?;
/// assert_eq!(key.board().to_string(), "5,124,3");
/// assert_eq!(key.route().len(), 23);
/// # Ok::<(), hanoi_race_shared::KeyError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Key(pub(crate) Puzzle);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Puzzle {
    Classic { disks: u8 },
    Scrambled { disks: u8, seed: String },
    Words { tier: Tier, edition: Edition, seed: String },
}

impl Key {
    pub fn game(&self) -> Game {
        match self.0 {
            Puzzle::Classic { .. } | Puzzle::Scrambled { .. } => Game::Hanoi,
            Puzzle::Words { .. } => Game::Words,
        }
    }

    pub fn board(&self) -> Board {
        Board(match self.0 {
            Puzzle::Classic { disks } => Position::Hanoi(Tower::classic(disks)),
            Puzzle::Scrambled { disks, .. } => Position::Hanoi(Tower::scrambled(disks, &mut self.random())),
            Puzzle::Words { tier, edition, .. } => {
                Position::Words(Deal::new(tier, edition, &mut self.random()).tubes)
            }
        })
    }

    /// Par's route, whose length is par. In Hanoi it is the shortest; in Words it is only the setter's.
    pub fn route(&self) -> Vec<Move> {
        match self.0 {
            Puzzle::Classic { disks } => Tower::classic(disks).route(),
            Puzzle::Scrambled { disks, .. } => Tower::scrambled(disks, &mut self.random()).route(),
            Puzzle::Words { tier, edition, .. } => Deal::new(tier, edition, &mut self.random()).route(),
        }
    }

    /// The choice that gives boards of this kind, and keeps the seed secret.
    pub fn kind(&self) -> Choice {
        match self.0 {
            Puzzle::Classic { .. } => Choice::Key(self.clone()),
            Puzzle::Scrambled { disks, .. } => Choice::Scrambled(disks),
            Puzzle::Words { tier, .. } => Choice::Words(tier),
        }
    }

    fn random(&self) -> Seeded {
        Seeded::new(&self.to_string())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Puzzle::Classic { disks } => write!(out, "hanoi-{disks}"),
            Puzzle::Scrambled { disks, seed } => write!(out, "hanoi-{disks}:{seed}"),
            Puzzle::Words { tier, edition, seed } => write!(out, "words-{tier}-e{}:{seed}", edition.number()),
        }
    }
}

/// The seed is hashed with the rest of the key, so each key has exactly one spelling.
impl FromStr for Key {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        let (id, seed) = text.split_once(':').map_or((text, None), |(id, seed)| (id, Some(seed)));
        let parts: Vec<_> = id.splitn(4, '-').collect();
        Ok(Self(match (&parts[..], seed) {
            (["hanoi", disks], None) => Puzzle::Classic { disks: parse_disks(disks)? },
            (["hanoi", disks], Some(seed)) => {
                Puzzle::Scrambled { disks: parse_disks(disks)?, seed: checked_seed(seed)? }
            }
            (["words", tier, edition], _) => Puzzle::Words {
                tier: parse_tier(tier)?,
                edition: parse_edition(edition)?,
                seed: checked_seed(seed.ok_or(KeyError::NoSeed)?)?,
            },
            _ => return Err(KeyError::NotAKey),
        }))
    }
}

/// Refuses the `+5` and `05` that `parse` would let through.
fn plain_number<T: FromStr + ToString>(text: &str) -> Option<T> {
    text.parse().ok().filter(|number: &T| number.to_string() == text)
}

pub(crate) fn parse_disks(text: &str) -> Result<u8, KeyError> {
    plain_number(text).filter(|disks| DISKS.contains(disks)).ok_or(KeyError::Disks)
}

pub(crate) fn parse_tier(text: &str) -> Result<Tier, KeyError> {
    Tier::ALL.into_iter().find(|tier| tier.name() == text).ok_or(KeyError::Tier)
}

fn parse_edition(text: &str) -> Result<Edition, KeyError> {
    let number = text.strip_prefix('e').and_then(plain_number).ok_or(KeyError::NotAKey)?;
    Edition::numbered(number).ok_or(KeyError::UnknownEdition(number))
}

pub(crate) fn checked_seed(seed: &str) -> Result<String, KeyError> {
    if let Some(stray) = seed.chars().find(|&c| !c.is_ascii_alphanumeric() && !"._-".contains(c)) {
        return Err(KeyError::SeedCharacter(stray));
    }
    match seed.len() {
        1..=MAX_SEED_LENGTH => Ok(seed.to_owned()),
        length => Err(KeyError::SeedLength(length)),
    }
}

/// Why some text is not a [`Key`] or a [`Choice`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KeyError {
    #[error("A puzzle key looks like hanoi-5, hanoi-5:SEED or words-medium-e1:SEED.")]
    NotAKey,
    #[error(
        "A puzzle is daily, daily-YYYY-MM-DD, hanoi-5, hanoi-5-scrambled, words-easy to words-expert, \
         or a key such as hanoi-5:SEED or words-medium-e1:SEED."
    )]
    NotAChoice,
    #[error("A tower has 3 to 8 disks, so its key begins hanoi-3 to hanoi-8.")]
    Disks,
    #[error("The tiers of word boards are easy, medium, hard and expert.")]
    Tier,
    #[error("There is no word list of edition {0} in this release.")]
    UnknownEdition(u32),
    #[error("A word board's key ends in a seed, as in words-medium-e1:SEED.")]
    NoSeed,
    #[error("A seed has 1 to 64 characters, not {0}.")]
    SeedLength(usize),
    #[error("A seed is made of A-Z, a-z, 0-9, '.', '_' and '-', and cannot hold {0:?}.")]
    SeedCharacter(char),
    #[error("A daily's date is a day of the calendar, written YYYY-MM-DD.")]
    Date,
}
