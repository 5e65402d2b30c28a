//! Noticing that the whole server has stood still: stopped, swapped out, or on a virtual machine that was paused.

use std::ops::Range;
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
    paused_at: AtomicU64,
    resumed_at: AtomicU64,
}

impl Pauses {
    pub fn new(max_pause: Duration) -> Self {
        let (checked_at, paused_at, resumed_at) = Default::default();
        Self {
            made: Instant::now(),
            max_pause: max_pause.as_millis() as u64,
            checked_at,
            paused_at,
            resumed_at,
        }
    }

    pub fn uptime(&self) -> u64 {
        let uptime = self.made.elapsed();
        uptime.as_secs() * 1000 + u64::from(uptime.subsec_millis())
    }

    /// The latest pause, or `0..0`. A room may wake before `watch` does, so it cannot wait to be told.
    pub fn latest(&self, uptime: u64) -> Range<u64> {
        let checked_at = self.checked_at.load(Acquire);
        if uptime > checked_at + self.max_pause {
            checked_at..uptime
        } else {
            self.paused_at.load(Acquire)..self.resumed_at.load(Acquire)
        }
    }

    pub async fn watch(&self) {
        loop {
            sleep(Duration::from_millis(self.max_pause) / CHECKS_PER_PAUSE).await;
            let uptime = self.uptime();
            let pause = self.latest(uptime);
            self.paused_at.store(pause.start, Release);
            self.resumed_at.store(pause.end, Release);
            let silence = uptime - self.checked_at.swap(uptime, Release);
            if silence > self.max_pause {
                tracing::warn!("the server stood still for {silence} ms, so its races count as interrupted");
            }
        }
    }
}
