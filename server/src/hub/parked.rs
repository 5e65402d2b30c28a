//! Ending, on time, the races whose rooms have left memory.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::time::sleep;

use super::steady_clock::SteadyClock;
use super::{Hub, Input};
use crate::error_chain::one_line;
use crate::ids::RoomIds;
use crate::room::Moment;
use crate::store::with_timeout;

const CHECK_INTERVAL: Duration = Duration::from_millis(250);
/// However many races are due, no more rooms than this are in memory for that alone.
const WOKEN_AT_ONCE: usize = 64;
const ROOMS_PER_CHECK: usize = 8 * WOKEN_AT_ONCE;
const CLOCK_TOLERANCE: Duration = Duration::from_secs(5);
const CLOCK_SETTLE: Duration = Duration::from_secs(60);

pub struct Parking {
    clock: Mutex<SteadyClock>,
    woken: Arc<Semaphore>,
}

impl Default for Parking {
    fn default() -> Self {
        let clock = SteadyClock::new("the end of races with no socket", CLOCK_TOLERANCE, CLOCK_SETTLE);
        Self { clock: Mutex::new(clock), woken: Arc::new(Semaphore::new(WOKEN_AT_ONCE)) }
    }
}

impl Parking {
    /// The time for a race that is not in memory, given the database's.
    pub fn now(&self, store_now: Moment) -> Moment {
        self.clock.lock().read(store_now)
    }
}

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
        let mut is_failing = false;
        loop {
            let outcome = self.wake_due_rooms().await;
            if let Some(error) = outcome.as_ref().err().filter(|_| !is_failing) {
                tracing::warn!("cannot look for races that are due to end: {}", one_line(error));
            }
            is_failing = outcome.is_err();
            if !outcome.is_ok_and(|count| count > ROOMS_PER_CHECK / 2) {
                sleep(CHECK_INTERVAL).await;
            }
        }
    }

    async fn wake_due_rooms(self: &Arc<Self>) -> Result<usize> {
        let Some(writer) = self.placement.writer() else { return Ok(0) };
        let now = self.parking.now(with_timeout(self.store.now()).await?);
        self.wake(with_timeout(self.store.parked_until(now, writer.epoch(), ROOMS_PER_CHECK)).await?).await
    }

    /// A race that was stored before the clock went back would end late. Loading it stores its moments anew.
    ///
    /// `last_reading` is from the call before, so that a brief jump wakes nothing.
    pub(super) async fn wake_races_from_the_future(
        self: &Arc<Self>,
        last_reading: &mut Option<Moment>,
    ) -> Result<()> {
        let now = with_timeout(self.store.now()).await?;
        let (Some(before), Some(writer)) = (last_reading.replace(now), self.placement.writer()) else {
            return Ok(());
        };
        let latest = before.max(now) + CLOCK_TOLERANCE.as_millis() as u64;
        self.wake(with_timeout(self.store.races_stored_after(latest, writer.epoch())).await?).await.map(drop)
    }

    /// An attempt that a restart caught in its countdown must end even if nobody comes back to it.
    pub(super) async fn wake_attempts_without_races(self: &Arc<Self>) -> Result<()> {
        self.wake(with_timeout(self.store.attempts_without_races()).await?).await.map(drop)
    }

    /// Counts those that were not in memory.
    async fn wake(self: &Arc<Self>, mut rooms: Vec<RoomIds>) -> Result<usize> {
        rooms.retain(|ids| !self.rooms.contains_key(&ids.play));
        for &ids in &rooms {
            let place = self.parking.woken.clone().acquire_owned().await?;
            let _ = self.handle(ids).try_send(Input::Wake(place));
        }
        Ok(rooms.len())
    }
}
