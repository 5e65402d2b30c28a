//! A room's time. It never jumps, so a change of the machine's clock changes no duration.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::Hub;
use super::pauses::Pauses;
use crate::day::wall_clock;
use crate::room::{Moment, SavedRace, SavedRoom};

/// The wall clock may be this far off before the room is told.
const TOLERANCE_MS: u64 = 1000;

pub struct RoomClock {
    pauses: Arc<Pauses>,
    began: Instant,
    began_at: Moment,
    began_at_uptime: u64,
    /// As last seen: how far this machine's wall clock is ahead of this one, and when a pause last ended.
    wall_ahead_ms: i64,
    resumed_at: u64,
}

impl RoomClock {
    /// `store_now` is the database's clock. A race that was under way during a pause is made to know of it.
    pub fn start(hub: &Hub, store_now: Moment, saved: &mut SavedRoom) -> Self {
        let pauses = hub.pauses.clone();
        let (began, uptime) = (Instant::now(), pauses.uptime());
        let began_at = saved.race_seen_until().map_or(store_now, |seen| {
            // A race that is ahead of the doubting clock was stored since the jump, by the new time.
            [hub.parking.now(store_now), store_now].into_iter().find(|&now| now >= seen).unwrap_or(seen)
        });
        let Range { start: paused_at, end: resumed_at } = pauses.latest(uptime);
        let [paused, resumed] = [paused_at, resumed_at].map(|at| (began_at + at).saturating_sub(uptime));
        if let Some(SavedRace { header, parked, .. }) = saved.race.as_mut().filter(|_| resumed_at > 0) {
            if let Some(parked) = parked.as_mut().filter(|_| resumed > saved.saved_at) {
                header.interrupted = true;
                parked.grace_until = parked.grace_until.max(resumed + hub.limits.restart_grace);
            }
            // On PostgreSQL, a pause that cost the lease is stored too, and another server may have ended it sooner.
            let pause = header.clock_during(paused..resumed);
            if let Some(pause) =
                pause.filter(|pause| header.outage.as_ref().is_none_or(|stored| stored.end < pause.start))
            {
                header.outage = Some(pause);
            }
        }
        let wall_ahead_ms = wall_clock() as i64 - store_now as i64;
        Self { pauses, began, began_at, began_at_uptime: uptime, wall_ahead_ms, resumed_at }
    }

    pub fn now(&self) -> Moment {
        let elapsed = self.began.elapsed();
        self.began_at + elapsed.as_secs() * 1000 + u64::from(elapsed.subsec_millis())
    }

    pub fn instant_of(&self, moment: Moment) -> Instant {
        self.began + Duration::from_millis(moment.saturating_sub(self.began_at))
    }

    /// When the server stood still, if it has since this was last asked.
    pub fn take_pause(&mut self, now: Moment) -> Option<Range<Moment>> {
        let pause = self.pauses.latest(self.began_at_uptime + (now - self.began_at));
        (pause.end > self.resumed_at).then(|| {
            self.resumed_at = pause.end;
            let moment = |uptime: u64| (self.began_at + uptime).saturating_sub(self.began_at_uptime);
            moment(pause.start)..moment(pause.end)
        })
    }

    /// True once for each jump of the wall clock, and if this clock had to begin apart from it.
    pub fn take_jump(&mut self, now: Moment) -> bool {
        let wall_ahead_ms = wall_clock() as i64 - now as i64;
        let has_jumped = wall_ahead_ms.abs_diff(self.wall_ahead_ms) > TOLERANCE_MS;
        if has_jumped {
            self.wall_ahead_ms = wall_ahead_ms;
        }
        has_jumped
    }
}
