//! Which day's daily a moment belongs to.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

/// The daily changes at midnight UTC, wherever the server is.
pub fn day_of(moment: Timestamp) -> Date {
    Offset::UTC.to_datetime(moment).date()
}

/// `moment` counts milliseconds since 1970.
pub fn timestamp(moment: u64) -> Timestamp {
    Timestamp::from_millisecond(moment as i64).unwrap_or_default()
}
