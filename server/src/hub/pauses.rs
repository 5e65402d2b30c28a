//! Noticing that the whole server has stood still: stopped, swapped out, or on a virtual machine that was paused.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::time::Duration;

use tokio::time::{Instant, sleep};

const CHECKS_PER_PAUSE: u32 = 10;

/// Its times are in milliseconds since it was made.
pub struct Pauses {
    made: Instant,
    max_pause: u64,
    checked_at: AtomicU64,
    resumed_at: AtomicU64,
}

impl Pauses {
    pub fn new(max_pause: Duration) -> Self {
        let (checked_at, resumed_at) = Default::default();
        Self { made: Instant::now(), max_pause: max_pause.as_millis() as u64, checked_at, resumed_at }
    }

    pub fn uptime(&self) -> u64 {
        let uptime = self.made.elapsed();
        uptime.as_secs() * 1000 + u64::from(uptime.subsec_millis())
    }

    /// When the latest pause ended, or 0. A room may wake before `watch` does, so it cannot wait to be told.
    pub fn resumed_at(&self, uptime: u64) -> u64 {
        if uptime > self.checked_at.load(Acquire) + self.max_pause {
            uptime
        } else {
            self.resumed_at.load(Acquire)
        }
    }

    pub async fn watch(&self) {
        loop {
            sleep(Duration::from_millis(self.max_pause) / CHECKS_PER_PAUSE).await;
            let uptime = self.uptime();
            self.resumed_at.store(self.resumed_at(uptime), Release);
            let silence = uptime - self.checked_at.swap(uptime, Release);
            if silence > self.max_pause {
                tracing::warn!("the server stood still for {silence} ms, so its races count as interrupted");
            }
        }
    }
}
