//! The open-loop schedule: a move is due when it is due, however the server is doing.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Run;
use crate::checker::Due;
use crate::stats::{Count, Timing};
use crate::system::FineTimer;

/// Gives every player one turn in each period, until the end of `measured`.
pub async fn give_turns(run: Arc<Run>, start: Instant, measured: Range<Instant>) -> Result<()> {
    let workload = &run.workload;
    if !workload.races() {
        return Ok(());
    }
    let timer = FineTimer::new()?;
    let period = Duration::from_secs_f64(1.0 / workload.rate);
    let mut random = fastrand::Rng::with_seed(workload.seed);
    let mut players: Vec<_> =
        (0..workload.rooms).flat_map(|slot| (0..workload.players).map(move |seat| (0, slot, seat))).collect();

    let mut period_start = start;
    loop {
        // Phases are drawn afresh, so that no lucky alignment of players lasts a whole run.
        players.iter_mut().for_each(|(phase, ..)| *phase = random.u64(..period.as_nanos() as u64));
        players.sort_unstable();
        for &(phase, slot, seat) in &players {
            let at = period_start + Duration::from_nanos(phase);
            if at >= measured.end {
                return Ok(());
            }
            timer.until(at).await?;
            // When we are behind, the timer never waits, and the sockets must still get their turn.
            tokio::task::consume_budget().await;
            let due = Due { at, measured: measured.contains(&at) };
            let moved = run.room(slot).is_some_and(|room| room.turn(seat, due));
            if due.measured {
                let mut stats = run.stats(slot);
                stats.time(Timing::SendLag, at.elapsed());
                stats.count(if moved { Count::Moves } else { Count::IdleTurns });
            }
        }
        period_start += period;
    }
}
