//! Work that no socket asks for: expiry, signs of life, and warning of a stalled store.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::steady_clock::SteadyClock;
use super::{Hub, Input};
use crate::error_chain::one_line;
use crate::store::{Batch, with_timeout};

const STALL_CHECK_INTERVAL: Duration = Duration::from_millis(500);
const MAX_SWEEP_INTERVAL: Duration = Duration::from_secs(60);
const SIGN_OF_LIFE_INTERVAL: Duration = Duration::from_secs(1);
/// An ordinary restart takes less.
const CLOCK_TOLERANCE: Duration = Duration::from_secs(300);

pub struct Lifetimes {
    pub room: Duration,
    pub race: Duration,
    pub league: Duration,
    pub clock_settle: Duration,
}

impl Hub {
    /// Runs until the server stops.
    pub async fn maintain(self: Arc<Self>, lifetimes: Lifetimes) {
        let work = async {
            tokio::join!(
                self.sweep(&lifetimes),
                self.end_parked_races(),
                self.report_stalls(),
                self.store_signs_of_life()
            )
        };
        self.stopping.run_until_cancelled(work).await;
    }

    async fn sweep(self: &Arc<Self>, lifetimes: &Lifetimes) {
        let mut clock = SteadyClock::new("expiry", CLOCK_TOLERANCE, lifetimes.clock_settle);
        let mut last_reading = None;
        loop {
            self.park_interrupted_races().await;
            if let Err(error) = self.wake_races_from_the_future(&mut last_reading).await {
                tracing::warn!("cannot check the races against the clock yet: {}", one_line(&error));
            }
            if let Err(error) = self.wake_attempts_without_races().await {
                tracing::warn!("cannot take on interrupted attempts yet: {}", one_line(&error));
            }
            if let Err(error) = self.expire(lifetimes, &mut clock).await {
                tracing::warn!("cannot expire old rooms and races yet: {}", one_line(&error));
            }
            sleep((lifetimes.room.min(lifetimes.race).min(lifetimes.league) / 4).min(MAX_SWEEP_INTERVAL))
                .await;
        }
    }

    async fn expire(&self, lifetimes: &Lifetimes, clock: &mut SteadyClock) -> anyhow::Result<()> {
        if !clock.is_set()
            && let Some(before_the_restart) = with_timeout(self.store.expiry_clock()).await?
        {
            clock.read(before_the_restart);
        }
        let now = clock.read(with_timeout(self.store.now()).await?);
        let write = async |batch| self.write(batch).await.map_err(|refusal| anyhow::anyhow!(refusal.message));
        let before = |lifetime: Duration| now.saturating_sub(lifetime.as_millis() as u64);
        loop {
            let is_in_use = |room| self.rooms.contains_key(&room);
            let expired =
                with_timeout(self.store.expired(before(lifetimes.room), before(lifetimes.race), is_in_use))
                    .await?;
            let leagues =
                with_timeout(self.store.expired_leagues(before(lifetimes.league), is_in_use)).await?;
            if expired.is_empty() && leagues.is_empty() {
                return write(Batch::expiry_clock(now)).await;
            }
            for batch in [expired, leagues].into_iter().filter(|batch| !batch.is_empty()) {
                write(batch).await?;
            }
        }
    }

    async fn store_signs_of_life(&self) {
        loop {
            sleep(SIGN_OF_LIFE_INTERVAL).await;
            // An outage counts from the last sign, so a race that is not in memory needs them too.
            if self.room_count() > 0 || with_timeout(self.store.has_parked_races()).await.unwrap_or(false) {
                // The writer reports its own failures.
                let _ = self.store_sign_of_life().await;
            }
        }
    }

    pub(super) async fn store_sign_of_life(&self) -> Option<()> {
        let (epoch, now) = (self.placement.writer()?.epoch(), with_timeout(self.store.now()).await.ok()?);
        self.write(Batch::sign_of_life(epoch, now)).await.ok()
    }

    async fn report_stalls(&self) {
        loop {
            sleep(STALL_CHECK_INTERVAL).await;
            if self.placement.writer().is_some_and(|writer| writer.is_stalled()) {
                for room in &self.rooms {
                    let _ = room.1.try_send(Input::JournalStalled);
                }
            }
        }
    }
}
