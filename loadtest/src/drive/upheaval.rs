//! What happens to a run besides moves: sockets drop, rooms come and go, a node is stopped.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures::future::join_all;
use tokio::time::sleep_until;

use super::Run;
use super::room::OpenRoom;
use crate::tally::Fault;

pub async fn churn(run: Arc<Run>, until: Instant) -> Result<()> {
    let mix = &run.mix;
    if mix.churn == 0.0 {
        return Ok(());
    }
    let mut random = fastrand::Rng::with_seed(!mix.seed);
    let pause = Duration::from_secs_f64(1.0 / mix.churn);
    let mut due = Instant::now() + pause;
    while due < until {
        sleep_until(due.into()).await;
        if let Some(room) = run.room(random.usize(..mix.rooms)) {
            room.reconnect([random.usize(..mix.members())]);
        }
        due += pause;
    }
    Ok(())
}

/// Replaces each room at the end of its life, and returns those that are open at `until`.
pub async fn renew(run: &Arc<Run>, rooms: Vec<OpenRoom>, until: Instant) -> Vec<OpenRoom> {
    let Some(life) = run.mix.room_life else { return rooms };
    let mut places: Vec<_> = (0..run.mix.rooms).map(|_| None).collect();
    for open in rooms {
        let place = open.room.place;
        places[place] = Some(open);
    }
    let successions = places.into_iter().enumerate().map(async |(place, mut open): (_, Option<OpenRoom>)| {
        // The first lives are cut short by different amounts, so that the rooms turn over evenly.
        let mut end = Instant::now() + life.mul_f64((place + 1) as f64 / run.mix.rooms as f64);
        while end < until {
            sleep_until(end.into()).await;
            if let Some(old) = open.take() {
                old.room.stop();
                old.room.settled(Instant::now() + run.mix.patience).await;
                old.close(Instant::now() + run.mix.patience).await;
            }
            match OpenRoom::open(run, place).await {
                Ok(new) => open = new.inspect(|new| new.room.start()),
                Err(_) if run.mix.expect_drops => {}
                Err(error) => run.tally(place).fault(Fault::Dropped, 1, || format!("a new room: {error:#}")),
            }
            end = Instant::now() + life;
        }
        open
    });
    join_all(successions).await.into_iter().flatten().collect()
}

pub async fn run_at(moment: Instant, command: String) -> Result<()> {
    sleep_until(moment.into()).await;
    let mut shell = tokio::process::Command::new("sh");
    // Our stdout is for the report alone.
    let status = shell.args(["-c", &command]).stdout(std::io::stderr()).status().await;
    let status = status.context("cannot run the --midway command")?;
    ensure!(status.success(), "the --midway command failed ({status})");
    Ok(())
}
