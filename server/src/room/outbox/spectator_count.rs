//! How often a change in the number of spectators is announced.

use crate::room::Moment;

const INTERVAL_MS: u64 = 1000;
/// A bigger crowd hears its count less often. Otherwise the cost of its arriving would grow with its square.
const DELIVERIES_PER_MS: u64 = 4;

#[derive(Default)]
pub struct SpectatorCount {
    has_changed: bool,
    not_before: Moment,
}

impl SpectatorCount {
    pub fn note_change(&mut self) {
        self.has_changed = true;
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.has_changed.then_some(self.not_before)
    }

    /// True if the count is to be announced now.
    pub fn take_due(&mut self, spectators: u32, now: Moment) -> bool {
        let is_due = self.deadline().is_some_and(|due| due <= now);
        if is_due {
            let interval = INTERVAL_MS.max(u64::from(spectators) / DELIVERIES_PER_MS);
            *self = Self { has_changed: false, not_before: now + interval };
        }
        is_due
    }
}
