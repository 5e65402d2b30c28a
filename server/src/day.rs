//! The wall clock, and which day's daily a moment belongs to.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

pub const DAY_MS: u64 = 24 * 60 * 60 * 1000;

/// The daily changes at midnight UTC, wherever the server is.
pub fn day_of(moment: Timestamp) -> Date {
    Offset::UTC.to_datetime(moment).date()
}

/// By this machine's clock.
pub fn today() -> Date {
    day_of(Timestamp::now())
}

/// The one that begins `date`.
pub fn midnight(date: Date) -> Timestamp {
    Offset::UTC.to_timestamp(date.into()).unwrap_or(Timestamp::MAX)
}

/// `moment` counts milliseconds since 1970.
pub fn timestamp(moment: u64) -> Timestamp {
    Timestamp::from_millisecond(moment as i64).unwrap_or_default()
}

/// This machine's, in milliseconds since 1970.
pub fn wall_clock() -> u64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |since| since.as_secs() * 1000 + u64::from(since.subsec_millis()))
}
