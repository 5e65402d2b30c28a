//! Dates and months, which are all in UTC.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use hanoi_race_shared::protocol::{Code, Refusal};
use jiff::ToSpan;
use jiff::civil::Date;

/// A date is open on that day and the next, which covers every time zone.
pub fn open_dates(today: Date) -> RangeInclusive<Date> {
    today.saturating_sub(1.day())..=today
}

/// The first day on which `date` is no longer open.
pub(super) fn closing_day(date: Date) -> Date {
    date.saturating_add(2.days())
}

pub fn expect_open(date: Date, today: Date) -> Result<(), Refusal> {
    let message = match date {
        _ if open_dates(today).contains(&date) => return Ok(()),
        _ if date > today => format!("The board of {date} is not out yet. Each one opens at midnight UTC."),
        _ => format!("The board of {date} has closed. Each one is open on its day and the next."),
    };
    Err(Refusal::new(Code::WrongPhase, message))
}

/// Older months stand for good, so that no change makes a page work through years of entries again.
pub fn amendable_from(today: Date) -> Date {
    today.first_of_month().saturating_sub(1.month())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(Date);

impl Month {
    pub fn of(date: Date) -> Self {
        Self(date.first_of_month())
    }

    pub fn last_day(self) -> Date {
        self.0.last_of_month()
    }

    pub fn next(self) -> Self {
        Self::of(self.0.saturating_add(1.month()))
    }

    /// Empty for a month to come.
    pub fn dates_until(self, today: Date) -> RangeInclusive<Date> {
        self.0..=self.last_day().min(today)
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}-{:02}", self.0.year(), self.0.month())
    }
}

impl FromStr for Month {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let month = format!("{text}-01").parse().ok().map(Self).filter(|month| month.to_string() == text);
        month.ok_or_else(|| Refusal::new(Code::BadMessage, "\"month\" must be a month like 2026-12."))
    }
}
