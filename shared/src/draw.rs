//! Turning a choice into a key: the daily, and fresh boards of the right difficulty.

use jiff::civil::Date;

use crate::board::Position;
use crate::choice::parse_date;
use crate::hanoi::{DISKS, Tower};
use crate::key::{Puzzle, checked_seed};
use crate::words::{self, Edition};
use crate::{Choice, Key, KeyError, Tier};

const DAILY_TIER: Tier = Tier::Medium;

/// About one expert seed in 350 fits, so only a source that repeats itself gets this far.
const MAX_DRAWS: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    #[error("The daily of {0} is not out yet. Each one appears at midnight UTC.")]
    FutureDaily(Date),
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error("None of {MAX_DRAWS} seeds gave a board of this kind.")]
    NoSeedFits,
}

impl Key {
    /// The daily board of a date: the first of the seeds `DATE`, `DATE.1`, `DATE.2`, … that fits the
    /// medium tier. It runs the solver, and is the same on every server.
    ///
    /// ```
    /// use hanoi_race_shared::{Budget, Key};
    ///
    /// let date = jiff::civil::date(2026, 12, 25);
    /// let key = Key::daily(date);
    /// assert_eq!(key.daily_date(), Some(date));
    /// assert!((8..=10).contains(&key.board().solve(&mut Budget::unlimited())?.len()));
    /// # Ok::<(), hanoi_race_shared::SolveError>(())
    /// ```
    pub fn daily(date: Date) -> Self {
        std::iter::once(date.to_string())
            .chain((1u64..).map(|retry| format!("{date}.{retry}")))
            .map(|seed| Self(Puzzle::Words { tier: DAILY_TIER, edition: Edition::of_daily(date), seed }))
            .find(Self::fits_its_kind)
            .expect("the seeds never run out")
    }

    /// The date of a key that has the form of a daily's. Only [`Key::daily`] tells whether it is one.
    pub fn daily_date(&self) -> Option<Date> {
        let Puzzle::Words { tier: DAILY_TIER, edition, seed } = &self.0 else { return None };
        let (date, retry) = seed.split_once('.').unwrap_or((seed, "1"));
        let counted = retry.starts_with(|c| c != '0') && retry.bytes().all(|c| c.is_ascii_digit());
        parse_date(date).filter(|&date| counted && Edition::of_daily(date) == *edition)
    }

    /// The key that a choice stands for today. For a fresh board it takes `seeds` until one gives a
    /// tower that is not the classic one, or a word board whose shortest route is in its tier's band.
    /// From edition 2 on, one such route also ends on familiar words, and no tube starts out offensive.
    ///
    /// ```
    /// use hanoi_race_shared::{Budget, Choice, Key, Tier};
    ///
    /// let mut count = 0;
    /// let seeds = || { count += 1; format!("demo{count}") };
    /// let key = Key::draw(&Choice::Words(Tier::Hard), jiff::civil::date(2026, 12, 25), seeds)?;
    /// assert!((11..=12).contains(&key.board().solve(&mut Budget::unlimited())?.len()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw(choice: &Choice, today: Date, seeds: impl FnMut() -> String) -> Result<Self, DrawError> {
        // A key that only has the form of a daily's gives nothing away.
        if let Some(date) = choice.future_daily(today)
            && !matches!(choice, Choice::Key(key) if *key != Self::daily(date))
        {
            return Err(DrawError::FutureDaily(date));
        }
        match *choice {
            Choice::Key(ref key) => Ok(key.clone()),
            Choice::Daily => Ok(Self::daily(today)),
            Choice::DailyOn(date) => Ok(Self::daily(date)),
            Choice::Scrambled(disks) if !DISKS.contains(&disks) => Err(KeyError::Disks.into()),
            Choice::Scrambled(disks) => first_that_fits(seeds, |seed| Puzzle::Scrambled { disks, seed }),
            Choice::Words(tier) => {
                let edition = Edition::of_fresh_boards(today);
                first_that_fits(seeds, |seed| Puzzle::Words { tier, edition, seed })
            }
        }
    }

    fn fits_its_kind(&self) -> bool {
        match (&self.0, self.board().0) {
            (Puzzle::Scrambled { disks, .. }, Position::Hanoi(tower)) => tower != Tower::classic(*disks),
            (Puzzle::Words { tier, .. }, Position::Words(tubes)) => words::fits(&tubes, *tier),
            _ => true,
        }
    }
}

fn first_that_fits(
    seeds: impl FnMut() -> String,
    puzzle: impl Fn(String) -> Puzzle,
) -> Result<Key, DrawError> {
    for seed in std::iter::repeat_with(seeds).take(MAX_DRAWS) {
        let key = Key(puzzle(checked_seed(&seed)?));
        if key.fits_its_kind() {
            return Ok(key);
        }
    }
    Err(DrawError::NoSeedFits)
}
