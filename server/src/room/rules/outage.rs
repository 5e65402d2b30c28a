//! When a racer's own word on the time of a move is taken: only for a move made while the server was away.

use hanoi_race_shared::protocol::Refusal;

use super::racer::{Racer, not_racing};
use crate::room::RaceHeader;

impl Racer {
    /// A run with a move from after the outage has been timed on arrival since.
    pub(super) fn note_outage(&mut self, header: &RaceHeader) {
        let end = header.outage.as_ref().map(|outage| outage.end);
        self.reports_until = end.filter(|&end| self.moves() == 0 || self.ms() + self.run.lag_ms <= end);
    }

    /// For this racer the outage lasts until they are back, so that the first to reconnect gains nothing.
    pub(super) fn note_return(&mut self, clock: u64) {
        self.reports_until = self.reports_until.map(|until| until.max(clock));
    }

    /// The time of a move that says it was made `at`, or None to time it on arrival.
    pub(super) fn reported_ms(
        &self,
        at: Option<u64>,
        header: &RaceHeader,
        restart_grace: u64,
        clock: u64,
    ) -> Result<Option<u64>, Refusal> {
        let Some(at) = at.filter(|_| header.interrupted) else { return Ok(None) };
        if at > header.time_out().0 {
            return Err(not_racing("That move was made after the race's time had run out."));
        }
        let outage = header.outage.as_ref().filter(|outage| clock <= outage.end + restart_grace);
        let is_believed = self.reports_until.is_some_and(|until| at <= until);
        Ok(outage.filter(|_| is_believed).map(|outage| at.max(outage.start)))
    }
}
