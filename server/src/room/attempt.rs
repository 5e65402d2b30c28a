//! What a room for one attempt is made of, and what it leaves behind.

use hanoi_race_shared::protocol::{PlayerId, Results, Score, Settings, Standing};
use hanoi_race_shared::{Board, Choice, Key, Ranking};
use jiff::Timestamp;

use super::settings::{TIME_LIMIT_MS, default_settings};
use super::{Challenge, Ghost, Moment, RoomHeader, Save, SavedSeat};
use crate::ids::{Id, RoomIds};

/// The number of the only seat.
pub const ATTEMPT_PLAYER: PlayerId = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    Waiting,
    /// From `start` on, and for good.
    Begun,
}

/// Who is in an attempt. It is decided outside the room, which is told anew before each `join` and `start`.
#[derive(Default)]
pub struct Lineup {
    /// Empty if the seat is nobody's any more.
    pub token_hash: String,
    /// The seat's name and the ghosts, for the `start`.
    pub entrants: Option<(String, Vec<Ghost>)>,
}

/// How an attempt ended.
#[derive(Clone, Debug)]
pub struct EndedRun {
    pub race: String,
    pub ended_at: Timestamp,
    pub interrupted: bool,
    pub board: Board,
    pub standing: Standing,
}

impl EndedRun {
    pub fn of(results: &Results) -> Option<Self> {
        Some(Self {
            race: results.race.clone(),
            ended_at: results.ended_at,
            interrupted: results.interrupted,
            board: results.boards.iter().find(|last| last.player == ATTEMPT_PLAYER)?.board,
            standing: results.standings.iter().find(|one| one.player == ATTEMPT_PLAYER)?.clone(),
        })
    }
}

impl Challenge {
    /// An attempt's board and ghosts. They are stored with its room, so no id leads to them.
    pub fn of_attempt(key: Key, ranking: Ranking, ghosts: Vec<Ghost>) -> Self {
        Self { id: Id([0; 16]), key, ranking, ghosts, sender: 0 }
    }
}

impl Save {
    /// The first of a room for one attempt. `puzzle` is what its settings show in place of the key.
    pub fn of_new_attempt(
        ids: RoomIds,
        puzzle: Choice,
        hints: bool,
        challenge: Challenge,
        (name, token_hash): (String, String),
        at: Moment,
    ) -> Self {
        let settings = Settings {
            puzzle,
            ranking: challenge.ranking,
            hints,
            time_limit_ms: *TIME_LIMIT_MS.end(),
            auto_start: false,
            locked: true,
            covered: true,
            ..default_settings()
        };
        let first_ghost = ATTEMPT_PLAYER + 1;
        let header = RoomHeader {
            ids,
            settings,
            host: Some(ATTEMPT_PLAYER),
            stand_in: None,
            next_player: first_ghost + challenge.ghosts.len() as u32,
            first_ghost,
            races: 0,
            dailies: Vec::new(),
            attempt: Some(Attempt::Waiting),
        };
        let seat = SavedSeat {
            player: ATTEMPT_PLAYER,
            name,
            token_hash,
            bot: false,
            out: false,
            score: Score::default(),
            away_since: Some(at),
            is_named_by_host: false,
            is_stranger: false,
        };
        Self {
            at,
            header,
            is_racing: false,
            seats: vec![seat],
            freed_seats: Vec::new(),
            race: None,
            has_parking_changed: false,
            amended: None,
            renames: Vec::new(),
            r#match: None,
            attempt: Some(challenge),
        }
    }
}
