//! Churn during a run: sockets drop and reconnect, and rooms are replaced.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::join_all;
use tokio::time::sleep_until;

use super::Run;
use super::open_room::OpenRoom;
use crate::stats::Fault;

pub async fn reconnect_sockets(run: Arc<Run>, until: Instant) -> Result<()> {
    let workload = &run.workload;
    if workload.churn == 0.0 {
        return Ok(());
    }
    let mut random = fastrand::Rng::with_seed(!workload.seed);
    let pause = Duration::from_secs_f64(1.0 / workload.churn);
    let mut due = Instant::now() + pause;
    while due < until {
        sleep_until(due.into()).await;
        if let Some(room) = run.room(random.usize(..workload.rooms)) {
            room.reconnect([random.usize(..workload.members())]);
        }
        due += pause;
    }
    Ok(())
}

/// Replaces each room at the end of its life, and returns those that are open at `until`.
pub async fn replace_rooms(run: &Arc<Run>, rooms: Vec<OpenRoom>, until: Instant) -> Vec<OpenRoom> {
    let Some(life) = run.workload.room_life else { return rooms };
    let mut slots: Vec<_> = (0..run.workload.rooms).map(|_| None).collect();
    for open in rooms {
        let slot = open.room.slot;
        slots[slot] = Some(open);
    }
    let replacements = slots.into_iter().enumerate().map(async |(slot, mut open): (_, Option<OpenRoom>)| {
        // The first lives are cut short by different amounts, so that the rooms turn over evenly.
        let mut end = Instant::now() + life.mul_f64((slot + 1) as f64 / run.workload.rooms as f64);
        while end < until {
            sleep_until(end.into()).await;
            if let Some(old) = open.take() {
                old.room.stop();
                old.room.wait_for_pending(Instant::now() + run.workload.patience).await;
                old.close(Instant::now() + run.workload.patience).await;
            }
            match OpenRoom::open(run, slot).await {
                Ok(new) => open = new.inspect(|new| new.room.start()),
                Err(_) if run.workload.expect_drops => {}
                Err(error) => run.stats(slot).fault(Fault::Dropped, 1, || format!("a new room: {error:#}")),
            }
            end = Instant::now() + life;
        }
        open
    });
    join_all(replacements).await.into_iter().flatten().collect()
}
