use std::fmt;
use std::str::FromStr;

use jiff::civil::Date;

use crate::key::{Puzzle, parse_disks, parse_tier};
use crate::{Game, Key, KeyError, Tier};

/// What a room plays: one board, or a kind of board that [`Key::draw`] turns into a key at each start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub enum Choice {
    Key(Key),
    /// `daily`
    Daily,
    /// `daily-2026-12-25`
    DailyOn(Date),
    /// `hanoi-5-scrambled`, with 3 to 8 disks.
    Scrambled(u8),
    /// `words-easy` to `words-expert`
    Words(Tier),
}

impl Choice {
    pub fn game(&self) -> Game {
        match self {
            Self::Key(key) => key.game(),
            Self::Scrambled(_) => Game::Hanoi,
            Self::Daily | Self::DailyOn(_) | Self::Words(_) => Game::Words,
        }
    }

    /// The date of a daily that is not out yet, whether it is named by its date or by a key with that date's seed.
    pub fn future_daily(&self, today: Date) -> Option<Date> {
        let date = match self {
            Self::DailyOn(date) => Some(*date),
            Self::Key(key) => key.daily_date(),
            Self::Daily | Self::Scrambled(_) | Self::Words(_) => None,
        };
        date.filter(|&date| date > today)
    }

    /// Plain words for a link preview. They never hold the seed.
    pub fn title(&self) -> String {
        match self {
            Self::Key(Key(Puzzle::Classic { disks })) => format!("Tower of Hanoi, {disks} disks"),
            Self::Key(key) => key.kind().title(),
            Self::Daily => "Words of Hanoi, today's board".to_owned(),
            Self::DailyOn(date) => format!("Words of Hanoi, the board of {date}"),
            Self::Scrambled(disks) => format!("Tower of Hanoi, {disks} disks, scrambled"),
            Self::Words(tier) => format!("Words of Hanoi, {tier}"),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => key.fmt(out),
            Self::Daily => out.write_str("daily"),
            Self::DailyOn(date) => write!(out, "daily-{date}"),
            Self::Scrambled(disks) => write!(out, "hanoi-{disks}-scrambled"),
            Self::Words(tier) => write!(out, "words-{tier}"),
        }
    }
}

impl FromStr for Choice {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        if let Some(date) = text.strip_prefix("daily-") {
            return parse_date(date).map(Self::DailyOn).ok_or(KeyError::Date);
        }
        match text.splitn(4, '-').collect::<Vec<_>>()[..] {
            ["daily"] => Ok(Self::Daily),
            ["hanoi", disks, "scrambled"] if !disks.contains(':') => parse_disks(disks).map(Self::Scrambled),
            ["words", tier] if !tier.contains(':') => parse_tier(tier).map(Self::Words),
            _ => text.parse().map(Self::Key).map_err(|error| match error {
                KeyError::NotAKey => KeyError::NotAChoice,
                precise => precise,
            }),
        }
    }
}

/// `YYYY-MM-DD` alone, of all the forms that ISO 8601 has.
pub(crate) fn parse_date(text: &str) -> Option<Date> {
    text.parse().ok().filter(|date: &Date| date.year() >= 0 && date.to_string() == text)
}
