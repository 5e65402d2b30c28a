//! Work that no socket asks for: expiry, waking races that nobody came back to, and warning of a stalled store.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::{Hub, Input};
use crate::error_chain::one_line;
use crate::store::with_timeout;

const STALL_CHECK_INTERVAL: Duration = Duration::from_millis(500);
const MAX_SWEEP_INTERVAL: Duration = Duration::from_secs(60);

pub struct Lifetimes {
    pub room: Duration,
    pub race: Duration,
    pub clock_settle: Duration,
}

impl Hub {
    /// Runs until the server stops.
    pub async fn maintain(self: Arc<Self>, lifetimes: Lifetimes) {
        let sweep_interval = (lifetimes.room.min(lifetimes.race) / 4).min(MAX_SWEEP_INTERVAL);
        let sweep = async {
            loop {
                self.wake_ownerless_races().await;
                if let Err(error) = self.expire(&lifetimes).await {
                    tracing::warn!("cannot expire old rooms and races yet: {}", one_line(&error));
                }
                sleep(sweep_interval).await;
            }
        };
        self.stopping.run_until_cancelled(async { tokio::join!(sweep, self.report_stalls()) }).await;
    }

    /// A race gets its results even if none of its players ever comes back.
    pub async fn wake_ownerless_races(self: &Arc<Self>) {
        let Some(writer) = self.placement.writer() else { return };
        match with_timeout(self.store.races_open_to(writer.epoch())).await {
            Ok(rooms) => {
                for ids in rooms.into_iter().filter(|ids| !self.rooms.contains_key(&ids.play)) {
                    let _ = self.handle(ids).try_send(Input::Wake);
                }
            }
            Err(error) => tracing::warn!("cannot look for interrupted races yet: {}", one_line(&error)),
        }
    }

    async fn expire(&self, lifetimes: &Lifetimes) -> anyhow::Result<()> {
        let now = with_timeout(self.store.now()).await?;
        let before = |lifetime: Duration| now.saturating_sub(lifetime.as_millis() as u64);
        loop {
            let is_in_use = |room| self.rooms.contains_key(&room);
            let expired =
                with_timeout(self.store.expired(before(lifetimes.room), before(lifetimes.race), is_in_use))
                    .await?;
            if expired.is_empty() {
                return Ok(());
            }
            self.write(expired).await.map_err(|refusal| anyhow::anyhow!(refusal.message))?;
        }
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
