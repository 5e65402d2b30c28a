//! `rooms.settings`

use hanoi_race_shared::Choice;
use hanoi_race_shared::protocol::{MatchSettings, Settings};
use serde::{Deserialize, Serialize};

use super::{StoredRanking, is_default};

#[derive(Serialize, Deserialize)]
pub struct StoredSettings {
    puzzle: Choice,
    ranking: StoredRanking,
    hints: bool,
    countdown_ms: u64,
    time_limit_ms: u64,
    auto_start: bool,
    locked: bool,
    challenge: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    r#match: Option<StoredMatchSettings>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_call_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    rivals: Vec<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    covered: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    nicknames: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredMatchSettings {
    rounds: Vec<Choice>,
    break_ms: u64,
    handicap: bool,
}

impl From<Settings> for StoredSettings {
    fn from(settings: Settings) -> Self {
        let Settings {
            puzzle,
            ranking,
            hints,
            countdown_ms,
            time_limit_ms,
            auto_start,
            locked,
            challenge,
            r#match,
            last_call_ms,
            rivals,
            covered,
            nicknames,
        } = settings;
        let stored =
            |MatchSettings { rounds, break_ms, handicap }| StoredMatchSettings { rounds, break_ms, handicap };
        let (ranking, r#match) = (ranking.into(), r#match.map(stored));
        Self {
            puzzle,
            ranking,
            hints,
            countdown_ms,
            time_limit_ms,
            auto_start,
            locked,
            challenge,
            r#match,
            last_call_ms,
            rivals,
            covered,
            nicknames,
        }
    }
}

impl From<StoredSettings> for Settings {
    fn from(stored: StoredSettings) -> Self {
        let plan =
            |StoredMatchSettings { rounds, break_ms, handicap }| MatchSettings { rounds, break_ms, handicap };
        Self {
            puzzle: stored.puzzle,
            ranking: stored.ranking.into(),
            hints: stored.hints,
            countdown_ms: stored.countdown_ms,
            time_limit_ms: stored.time_limit_ms,
            auto_start: stored.auto_start,
            locked: stored.locked,
            challenge: stored.challenge,
            r#match: stored.r#match.map(plan),
            last_call_ms: stored.last_call_ms,
            rivals: stored.rivals,
            covered: stored.covered,
            nicknames: stored.nicknames,
        }
    }
}
