//! The record and the rooms that greedy clients use. Inside the limits, making them would take many minutes.

use anyhow::Result;
use hanoi_race_shared::protocol::{ChallengeCreated, ClientMessage, LoggedMove, SettingsChange};
use hanoi_race_shared::{Budget, Key, Move};
use serde_json::json;

use super::player::Player;
use super::{Habit, SharedTally};
use crate::net::{Endpoint, Protocol, RoomAddress};
use crate::workload::{puzzles, room_settings};

/// The defaults of `--max-players` and `--max-moves`.
const MAX_PLAYERS: usize = 64;
const MAX_MOVES: u32 = 5000;
const TOWER: &str = "hanoi-3";
const ROOMS_TO_ABANDON_EACH: usize = 90;
/// So few that their acknowledgements fit the socket's queue.
const MOVES_AT_ONCE: u32 = 1000;

/// For each client, its habit and the ids of the races or rooms that it uses.
pub struct Targets(Vec<(Habit, Vec<String>)>);

impl Targets {
    /// Needs a server without rate limits. `scale` multiplies the clients, and the record's players up to 64.
    pub async fn store(endpoint: &Endpoint, habits: &[Habit], scale: f64) -> Result<Self> {
        let scaled = |count: usize| (count as f64 * scale).ceil() as usize;
        let ghost = SettingsChange { challenge: Some(longest_ghost(endpoint).await?), ..room_settings() };
        let expert = on("words-expert");
        let (mut clients, mut record, mut lobby) = (Vec::new(), String::new(), String::new());
        for &habit in habits {
            for index in 0..scaled(habit.clients()) {
                let mut ids = Vec::new();
                match habit {
                    Habit::StalledReaders | Habit::LoopingReaders => {
                        if record.is_empty() {
                            record = longest_race(endpoint, scaled(MAX_PLAYERS).min(MAX_PLAYERS)).await?;
                        }
                        ids.push(record.clone());
                    }
                    Habit::GhostStarts => ids.push(room(endpoint, &ghost).await?),
                    Habit::ExpertStarts | Habit::HintLoops => ids.push(room(endpoint, &expert).await?),
                    Habit::AbandonedRaces => {
                        for _ in 0..ROOMS_TO_ABANDON_EACH {
                            ids.push(room(endpoint, &ghost).await?);
                        }
                    }
                    Habit::ReadyTogglers => {
                        if index % MAX_PLAYERS == 0 {
                            lobby = room(endpoint, &on(TOWER)).await?;
                        }
                        ids.push(lobby.clone());
                    }
                }
                clients.push((habit, ids));
            }
        }
        Ok(Self(clients))
    }

    pub(super) fn clients(&self) -> &[(Habit, Vec<String>)] {
        &self.0
    }
}

pub(super) fn on(puzzle: &str) -> SettingsChange {
    SettingsChange { puzzle: puzzles(&[puzzle]).pop(), ..room_settings() }
}

pub(super) async fn room(endpoint: &Endpoint, settings: &SettingsChange) -> Result<String> {
    Ok(RoomAddress::create(endpoint, Protocol::HanoiRace, settings).await?.room)
}

/// Move `n` of a run that takes the smallest disk back and forth.
fn wasted_move(n: u32) -> Move {
    if n % 2 == 1 { Move { from: 0, to: 1 } } else { Move { from: 1, to: 0 } }
}

/// Gives the challenge's id. Its ghost moves once a second.
async fn longest_ghost(endpoint: &Endpoint) -> Result<String> {
    let route = TOWER.parse::<Key>()?.board().solve(&mut Budget::unlimited())?;
    let wasted = (MAX_MOVES - route.len() as u32) / 2 * 2;
    let moves = (1..=wasted).map(wasted_move).chain(route);
    let log: Vec<_> = (1..)
        .zip(moves)
        .map(|(n, Move { from, to })| LoggedMove { from, to, ms: n * 1000, undo: false })
        .collect();
    let run = json!({ "key": TOWER, "name": "Ghost", "log": log });
    Ok(endpoint.post::<ChallengeCreated>("api/challenges", &run).await?.challenge)
}

/// Gives the race's id. Each player is connected alone while moving, so that no move is sent to the others.
async fn longest_race(endpoint: &Endpoint, players: usize) -> Result<String> {
    let (room, tally) = (room(endpoint, &on(TOWER)).await?, SharedTally::default());
    let seats: Vec<_> = (0..players).map(|_| fastrand::u128(..)).collect();
    let mut starters = Vec::new();
    for &seat in &seats {
        starters.push(Player::join(endpoint, &room, seat, &tally).await?);
    }
    starters[0].start().await?;
    drop(starters);

    for &seat in &seats {
        let mut player = Player::join(endpoint, &room, seat, &tally).await?;
        for n in 1..=MAX_MOVES {
            let Move { from, to } = wasted_move(n);
            player.socket.queue(&ClientMessage::Move { n, from, to, race: None, at: None }).await?;
            if n % MOVES_AT_ONCE == 0 {
                player.socket.flush().await?;
                for _ in 0..MOVES_AT_ONCE {
                    player.socket.skip_to(Some("moved")).await?;
                }
            }
        }
    }
    Player::join(endpoint, &room, seats[0], &tally).await?.end().await
}
