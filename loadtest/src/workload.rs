//! What load to put on a server.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use hanoi_race_shared::Choice;
use hanoi_race_shared::protocol::SettingsChange;
use humantime::parse_duration;
use serde::{Serialize, Serializer};

const MAX_RATE: f64 = 1000.0;
const LONGEST_RACE_MS: u64 = 7_200_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    /// 1,000 rooms × 2 players × 4 moves/s
    Duels,
    /// 20 rooms × 32 players × 2 moves/s
    Class,
    /// 8 players × 4 moves/s before 1,000 spectators
    Stadium,
    /// 10,000 sockets in 5,000 lobbies
    Idle,
    /// 200 short-lived rooms of both games, with mistakes, spectators, slow readers and churn
    Mixed,
}

/// Which nodes a room's sockets go to. The node that gets the first one owns the room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    /// Each to the next node, as behind a balancer
    Spread,
    /// All to the room's owner
    Local,
    /// The spectators to the owner, and the players to the next node
    Relayed,
}

#[derive(Clone, Debug, Serialize)]
pub struct Workload {
    pub rooms: usize,
    pub players: usize,
    pub spectators: usize,
    pub slow_readers: usize,
    pub rate: f64,
    pub puzzles: Vec<Choice>,
    pub mistakes: f64,
    pub churn: f64,
    pub history: usize,
    #[serde(rename = "room_life_s", serialize_with = "optional_seconds")]
    pub room_life: Option<Duration>,
    #[serde(rename = "stall_s", serialize_with = "seconds")]
    pub stall: Duration,
    #[serde(rename = "warm_up_s", serialize_with = "seconds")]
    pub warm_up: Duration,
    #[serde(rename = "duration_s", serialize_with = "seconds")]
    pub duration: Duration,
    #[serde(rename = "patience_s", serialize_with = "seconds")]
    pub patience: Duration,
    pub placement: Placement,
    pub at_once: usize,
    pub reconnect_storm: bool,
    pub expect_drops: bool,
    pub midway: Option<String>,
    pub seed: u64,
}

fn seconds<S: Serializer>(duration: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    duration.as_secs_f64().serialize(serializer)
}

fn optional_seconds<S: Serializer>(duration: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    duration.as_ref().map(Duration::as_secs_f64).serialize(serializer)
}

pub fn puzzles(names: &[&str]) -> Vec<Choice> {
    names.iter().map(|name| name.parse().expect("a puzzle of the rules")).collect()
}

/// A race starts at once, and only its players end it.
pub fn room_settings() -> SettingsChange {
    SettingsChange {
        countdown_ms: Some(0),
        time_limit_ms: Some(LONGEST_RACE_MS),
        // So the host stays the host through any churn.
        auto_start: Some(false),
        ..SettingsChange::default()
    }
}

impl Preset {
    pub fn name(self) -> String {
        self.to_possible_value().expect("no load is hidden").get_name().to_owned()
    }

    pub fn workload(self) -> Workload {
        let duels = Workload {
            rooms: 1000,
            players: 2,
            spectators: 0,
            slow_readers: 0,
            rate: 4.0,
            puzzles: puzzles(&["hanoi-8"]),
            mistakes: 0.0,
            churn: 0.0,
            history: 0,
            room_life: None,
            stall: Duration::from_secs(20),
            warm_up: Duration::from_secs(2),
            duration: Duration::from_secs(8),
            patience: Duration::from_secs(30),
            placement: Placement::Spread,
            at_once: 32,
            reconnect_storm: false,
            expect_drops: false,
            midway: None,
            seed: 1,
        };
        match self {
            Self::Duels => duels,
            Self::Class => Workload { rooms: 20, players: 32, rate: 2.0, ..duels },
            Self::Stadium => Workload { rooms: 1, players: 8, spectators: 1000, ..duels },
            Self::Idle => Workload { rooms: 5000, rate: 0.0, duration: Duration::from_secs(3), ..duels },
            Self::Mixed => Workload {
                rooms: 200,
                players: 4,
                spectators: 2,
                slow_readers: 1,
                rate: 2.0,
                puzzles: puzzles(&["hanoi-4-scrambled", "words-easy", "hanoi-5", "words-medium"]),
                mistakes: 0.1,
                churn: 20.0,
                room_life: Some(Duration::from_secs(60)),
                duration: Duration::from_secs(30),
                ..duels
            },
        }
    }
}

impl Workload {
    /// In each room: the players come first, then the spectators, then the slow readers.
    pub fn members(&self) -> usize {
        self.players.saturating_add(self.spectators).saturating_add(self.slow_readers)
    }

    pub fn sockets(&self) -> usize {
        self.rooms.saturating_mul(self.members())
    }

    pub fn races(&self) -> bool {
        self.rate > 0.0
    }

    pub fn check(&self, nodes: usize) -> Result<()> {
        ensure!(self.rooms > 0, "--rooms must be at least 1");
        ensure!(self.players > 0, "--players must be at least 1");
        ensure!(self.at_once > 0, "--at-once must be at least 1");
        ensure!(
            self.rate == 0.0 || (0.05..=MAX_RATE).contains(&self.rate),
            "--rate must be 0, or from 0.05 to {MAX_RATE}"
        );
        ensure!(
            self.churn == 0.0 || (0.001..=1e5).contains(&self.churn),
            "--churn must be 0, or from 0.001 to 100000"
        );
        ensure!((0.0..=0.9).contains(&self.mistakes), "--mistakes must be from 0 to 0.9");
        ensure!(!self.duration.is_zero(), "--duration must be more than 0s");
        ensure!(self.room_life != Some(Duration::ZERO), "--room-life must be more than 0s");
        ensure!(self.history == 0 || self.races(), "--history needs races, so a --rate above 0");
        if self.placement == Placement::Relayed {
            ensure!(nodes > 1, "relayed moves need at least two nodes: repeat --url");
            ensure!(self.spectators > 0, "relayed moves need a spectator, to hold the room on another node");
        }
        Ok(())
    }
}

/// Each flag replaces one part of the named load.
#[derive(Args)]
#[command(next_help_heading = "Your own mix")]
pub struct WorkloadFlags {
    /// Rooms at a time
    #[arg(long, value_name = "N")]
    rooms: Option<usize>,
    /// Players in each room
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Spectators in each room
    #[arg(long, value_name = "N")]
    spectators: Option<usize>,
    /// More spectators in each room, who keep stopping to read
    #[arg(long, value_name = "N")]
    slow_readers: Option<usize>,
    /// How long a slow reader reads nothing [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    stall: Option<Duration>,
    /// Moves a second by each player; 0 stays in the lobby
    #[arg(long, value_name = "N")]
    rate: Option<f64>,
    /// Puzzles that the rooms take in turn, such as hanoi-5-scrambled,words-easy
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    puzzles: Option<Vec<Choice>>,
    /// The chance that a move is a random one, which is then undone
    #[arg(long, value_name = "SHARE")]
    mistakes: Option<f64>,
    /// Sockets a second that drop and come back
    #[arg(long, value_name = "N")]
    churn: Option<f64>,
    /// Replace each room with a new one after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    room_life: Option<Duration>,
    /// Races that each room plays at full speed beforehand
    #[arg(long, value_name = "N")]
    history: Option<usize>,
    /// Load before the measured time [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    warm_up: Option<Duration>,
    /// The measured time
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    duration: Option<Duration>,
    /// How long after the last move a missing event counts as lost [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    patience: Option<Duration>,
    /// Which nodes a room's sockets go to [default: spread]
    #[arg(long)]
    placement: Option<Placement>,
    /// Sockets that connect at the same time [default: 32]
    #[arg(long, value_name = "N")]
    at_once: Option<usize>,
    /// After the last move, drop every socket and bring them all back
    #[arg(long)]
    reconnect_storm: bool,
    /// A socket that the server loses is no fault, if all is well once it is back
    #[arg(long)]
    expect_drops: bool,
    /// A shell command to run halfway through the measured time; implies --expect-drops
    #[arg(long, value_name = "COMMAND")]
    midway: Option<String>,
    /// Seeds the schedule, the mistakes and the churn [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl WorkloadFlags {
    pub fn over(&self, base: Workload) -> Workload {
        Workload {
            rooms: self.rooms.unwrap_or(base.rooms),
            players: self.players.unwrap_or(base.players),
            spectators: self.spectators.unwrap_or(base.spectators),
            slow_readers: self.slow_readers.unwrap_or(base.slow_readers),
            stall: self.stall.unwrap_or(base.stall),
            rate: self.rate.unwrap_or(base.rate),
            puzzles: self.puzzles.clone().unwrap_or(base.puzzles),
            mistakes: self.mistakes.unwrap_or(base.mistakes),
            churn: self.churn.unwrap_or(base.churn),
            room_life: self.room_life.or(base.room_life),
            history: self.history.unwrap_or(base.history),
            warm_up: self.warm_up.unwrap_or(base.warm_up),
            duration: self.duration.unwrap_or(base.duration),
            patience: self.patience.unwrap_or(base.patience),
            placement: self.placement.unwrap_or(base.placement),
            at_once: self.at_once.unwrap_or(base.at_once),
            reconnect_storm: self.reconnect_storm,
            expect_drops: self.expect_drops || self.midway.is_some(),
            midway: self.midway.clone(),
            seed: self.seed.unwrap_or(base.seed),
        }
    }
}
