//! Which day's daily a moment belongs to.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

/// The daily changes at midnight UTC, wherever the server is.
pub fn day_of(moment: Timestamp) -> Date {
    Offset::UTC.to_datetime(moment).date()
}
