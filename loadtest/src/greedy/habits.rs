//! What each kind of greedy client does.

use std::time::Duration;

use anyhow::{Context, Result};
use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::ClientMessage;
use http_body_util::BodyExt;
use tokio::time::{sleep, timeout};

use super::player::Player;
use super::{Habit, SharedTally, is_temporary};
use crate::net::Endpoint;

/// A client that does not read cannot tell that it was dropped, so it asks again after this long.
const STALL: Duration = Duration::from_secs(20);
/// A socket's default rate.
const TOGGLE_INTERVAL: Duration = Duration::from_millis(20);
const HINTS_PER_RACE: u32 = 50;

/// One client, which never gives up. It takes the races or rooms of `ids` in turn.
pub async fn keep_up(habit: Habit, ids: Vec<String>, endpoint: Endpoint, tally: SharedTally) {
    let seat = fastrand::u128(..);
    for id in ids.iter().cycle() {
        let join = Player::join(&endpoint, id, seat, &tally);
        let attempt = async {
            match habit {
                Habit::StalledReaders => stall(&endpoint, id, &tally).await,
                Habit::LoopingReaders => read(&endpoint, id, &tally).await,
                Habit::GhostStarts | Habit::ExpertStarts => start_and_end(join.await?, &tally).await,
                Habit::AbandonedRaces => abandon(join.await?, &tally).await,
                Habit::ReadyTogglers => toggle(join.await?, &tally).await,
                Habit::HintLoops => take_hints(join.await?, &tally).await,
            }
        };
        if let Err(error) = attempt.await {
            tally.not_served(error).await;
        }
    }
}

async fn stall(endpoint: &Endpoint, race: &str, tally: &SharedTally) -> Result<()> {
    let _unread = endpoint.get_unread(&format!("api/races/{race}"), "identity").await?;
    tally.served();
    sleep(STALL).await;
    Ok(())
}

async fn read(endpoint: &Endpoint, race: &str, tally: &SharedTally) -> Result<()> {
    let encoding = if fastrand::bool() { "gzip" } else { "identity" };
    let mut body = endpoint.get_unread(&format!("api/races/{race}"), encoding).await?;
    while body.frame().await.transpose()?.is_some() {}
    tally.served();
    Ok(())
}

async fn start_and_end(mut host: Player, tally: &SharedTally) -> Result<()> {
    if host.found_a_race {
        host.end().await?;
    }
    loop {
        host.start().await?;
        tally.served();
        host.end().await?;
    }
}

/// Coming back to a race that is still under way makes the server load it, which is as greedy.
async fn abandon(mut host: Player, tally: &SharedTally) -> Result<()> {
    if !host.found_a_race {
        host.start().await?;
    }
    tally.served();
    Ok(())
}

async fn toggle(mut player: Player, tally: &SharedTally) -> Result<()> {
    let mut ready = false;
    loop {
        ready = !ready;
        player.socket.send(&ClientMessage::Ready { ready }).await?;
        // Telling its own `presence` from the others' would mean parsing them all, so no refusal counts as served.
        match timeout(TOGGLE_INTERVAL, player.socket.skip_to(None)).await {
            Ok(Err(error)) if is_temporary(&error) => tally.not_served(error).await,
            Ok(Err(error)) => return Err(error),
            _ => tally.served(),
        }
    }
}

/// A move comes before each hint, so that the server cannot give the last one again.
async fn take_hints(mut host: Player, tally: &SharedTally) -> Result<()> {
    if host.found_a_race {
        host.end().await?;
    }
    loop {
        let mut board = host.start().await?;
        for n in 1..=HINTS_PER_RACE {
            let stack = || fastrand::u8(..board.stack_count());
            let guesses: Vec<_> = (0..100).map(|_| Move { from: stack(), to: stack() }).collect();
            let Move { from, to } =
                guesses.into_iter().find(|&guess| board.play(guess).is_ok()).context("no move is legal")?;
            host.ask(&ClientMessage::Move { n, from, to, race: None, at: None }, "moved").await?;
            host.ask(&ClientMessage::Hint, "hint").await?;
            tally.served();
        }
        host.end().await?;
    }
}
