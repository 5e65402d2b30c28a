//! Ending, on time, the races whose rooms have left memory.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::sync::Semaphore;
use tokio::time::sleep;

use super::steady_clock::SteadyClock;
use super::{Hub, Input};
use crate::error_chain::one_line;
use crate::store::with_timeout;

const CHECK_INTERVAL: Duration = Duration::from_millis(250);
/// However many races are due, no more rooms than this are in memory for that alone.
const WOKEN_AT_ONCE: usize = 64;
const ROOMS_PER_CHECK: usize = 8 * WOKEN_AT_ONCE;
const CLOCK_TOLERANCE: Duration = Duration::from_secs(5);
const CLOCK_SETTLE: Duration = Duration::from_secs(60);

impl Hub {
    /// Takes on the races whose servers have gone, so that they get results even if nobody comes back.
    pub async fn park_interrupted_races(&self) {
        let Some(writer) = self.placement.writer() else { return };
        let park = async {
            let grace_until = self.store.now().await? + self.limits.restart_grace;
            let is_in_use = |room| self.rooms.contains_key(&room);
            let batch = self.store.park_interrupted(writer.epoch(), grace_until, is_in_use).await?;
            if batch.is_empty() { Ok(()) } else { writer.write(batch).await.map_err(|error| anyhow!(error)) }
        };
        if let Err(error) = with_timeout(park).await {
            tracing::warn!("cannot take on interrupted races yet: {}", one_line(&error));
        }
    }

    pub(super) async fn end_parked_races(self: &Arc<Self>) {
        let mut clock = SteadyClock::new("the end of races with no socket", CLOCK_TOLERANCE, CLOCK_SETTLE);
        let (woken, mut is_failing) = (Arc::new(Semaphore::new(WOKEN_AT_ONCE)), false);
        loop {
            let outcome = self.wake_due_rooms(&mut clock, &woken).await;
            if let Some(error) = outcome.as_ref().err().filter(|_| !is_failing) {
                tracing::warn!("cannot look for races that are due to end: {}", one_line(error));
            }
            is_failing = outcome.is_err();
            if !outcome.is_ok_and(|count| count > ROOMS_PER_CHECK / 2) {
                sleep(CHECK_INTERVAL).await;
            }
        }
    }

    /// Counts them.
    async fn wake_due_rooms(
        self: &Arc<Self>,
        clock: &mut SteadyClock,
        woken: &Arc<Semaphore>,
    ) -> Result<usize> {
        let Some(writer) = self.placement.writer() else { return Ok(0) };
        let now = clock.read(with_timeout(self.store.now()).await?);
        let mut due = with_timeout(self.store.parked_until(now, writer.epoch(), ROOMS_PER_CHECK)).await?;
        due.retain(|ids| !self.rooms.contains_key(&ids.play));
        for &ids in &due {
            let place = woken.clone().acquire_owned().await?;
            let _ = self.handle(ids).try_send(Input::Wake(place));
        }
        Ok(due.len())
    }
}
