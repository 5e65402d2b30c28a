//! Somebody who starts easy word races and asks for hints, and so shares the solver with the greedy.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hanoi_race_shared::protocol::ClientMessage;
use serde::Serialize;
use tokio::time::{sleep, timeout};

use super::player::Player;
use super::targets::{on, room};
use super::{SharedTally, Tally};
use crate::net::Endpoint;

const PAUSE: Duration = Duration::from_millis(250);

/// The times include any wait after a refusal.
#[derive(Default, Serialize)]
pub struct Visits {
    pub start_ms: Vec<f64>,
    pub hint_ms: Vec<f64>,
    pub requests: Tally,
    /// Visits that ended without a start or a hint.
    pub given_up: u64,
}

/// Visits at least once. A visit that is under way at `until` is finished, lest the slowest be left out.
pub async fn run(endpoint: &Endpoint, patience: Duration, until: Instant) -> Visits {
    let (mut visits, tally) = (Visits::default(), SharedTally::default());
    loop {
        match timeout(patience, visit(endpoint, &tally)).await.context("it ran out of patience").flatten() {
            Ok([start, hint]) => {
                visits.start_ms.push(start.as_secs_f64() * 1e3);
                visits.hint_ms.push(hint.as_secs_f64() * 1e3);
                tally.served();
                sleep(PAUSE).await;
            }
            Err(error) => {
                visits.given_up += 1;
                tally.not_served(error).await;
            }
        }
        if Instant::now() >= until {
            return Visits { requests: Tally { clients: 1, ..tally.0.lock().clone() }, ..visits };
        }
    }
}

async fn visit(endpoint: &Endpoint, tally: &SharedTally) -> Result<[Duration; 2]> {
    let room = room(endpoint, &on("words-easy")).await?;
    let mut player = Player::join(endpoint, &room, fastrand::u128(..), tally).await?;
    let asked = Instant::now();
    player.start().await?;
    let started = Instant::now();
    player.ask(&ClientMessage::Hint, "hint").await?;
    let hinted = Instant::now();
    player.end().await?;
    Ok([started - asked, hinted - started])
}
