//! A race's clock as a page keeps it, which runs on while the server is away.

use std::time::Instant;

use super::{Json, Room, wait_until};

/// For clocks that count whole milliseconds.
const ROUNDING_MS: u64 = 5;
/// When a room is loaded again, its clock can gain the time that it took to store the start.
const GAIN_MS: u64 = 250;

/// The server read `ms` at some time between `asked` and `answered`.
pub struct RaceClock {
    ms: u64,
    asked: Instant,
    answered: Instant,
}

impl RaceClock {
    pub fn of(room: &Room) -> Self {
        let asked = Instant::now();
        Self { ms: room.snapshot()["race"]["ms"].number(), asked, answered: Instant::now() }
    }

    pub fn at_least(&self) -> u64 {
        (self.ms + self.answered.elapsed().as_millis() as u64).saturating_sub(ROUNDING_MS)
    }

    pub fn at_most(&self) -> u64 {
        self.ms + self.asked.elapsed().as_millis() as u64 + GAIN_MS
    }

    pub fn wait_past(&self, ms: u64) {
        wait_until("the race's clock has moved on", || self.at_least() > ms);
    }

    /// Two readings, one after the other, that the server's clock reaches during this call.
    pub fn two_moments(&self) -> (u64, u64) {
        let first = self.at_most();
        self.wait_past(first + 1);
        (first, first + 1)
    }
}
