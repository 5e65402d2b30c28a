//! Reading settings as clients send them, and applying them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use hanoi_race_shared::protocol::{Code, MatchRequest, MatchSettings, Refusal, Settings, SettingsChange};
use hanoi_race_shared::{Choice, Ranking};
use jiff::civil::Date;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Challenge, Outcome, RoomHeader};
use crate::ids::RoomIds;

const COUNTDOWN_MS: RangeInclusive<u64> = 0..=30_000;
pub(super) const TIME_LIMIT_MS: RangeInclusive<u64> = 1_000..=7_200_000;
const LAST_CALL_MS: RangeInclusive<u64> = 1_000..=600_000;
const BREAK_MS: RangeInclusive<u64> = 0..=120_000;
const DEFAULT_BREAK_MS: u64 = 8_000;
const ROUNDS: RangeInclusive<usize> = 2..=15;
const RIVAL_LEVELS: RangeInclusive<u8> = 1..=crate::rivals::LEVELS;
pub const MOST_RIVALS: usize = 7;

/// Settings that have been checked, and only wait to be applied.
pub struct Change {
    pub values: SettingsChange,
    pub challenge: ChallengeChange,
}

pub enum ChallengeChange {
    Keep,
    End,
    /// The caller looks this id up. A room cannot, so to a room it is as `Keep`.
    Named(String),
    Found(Challenge),
}

/// A wrong one names itself.
pub fn read_setting_fields<T: DeserializeOwned>(settings: &Value) -> Result<T, Refusal> {
    if !settings.is_object() {
        return Err(bad("The settings must be a JSON object.".into()));
    }
    serde_path_to_error::deserialize(settings).map_err(|error| {
        let cause = error.inner().to_string();
        bad(format!("The setting \"{}\" is wrong: {}.", error.path(), cause.trim_end_matches('.')))
    })
}

impl Change {
    pub fn parse(settings: &Value, today: Date) -> Result<Self, Refusal> {
        let mut values: SettingsChange = read_setting_fields(settings)?;
        check(&values, today)?;
        let challenge = match values.challenge.take() {
            Some(id) => ChallengeChange::Named(id),
            None if values.puzzle.is_some() || settings.get("challenge").is_some() => ChallengeChange::End,
            None => ChallengeChange::Keep,
        };
        Ok(Self { values, challenge })
    }

    pub(super) fn applied_to(&self, old: &Settings) -> Result<Settings, Refusal> {
        let values = &self.values;
        let mut new = Settings {
            puzzle: values.puzzle.as_ref().unwrap_or(&old.puzzle).clone(),
            ranking: values.ranking.unwrap_or(old.ranking),
            hints: values.hints.unwrap_or(old.hints),
            countdown_ms: values.countdown_ms.unwrap_or(old.countdown_ms),
            time_limit_ms: values.time_limit_ms.unwrap_or(old.time_limit_ms),
            auto_start: values.auto_start.unwrap_or(old.auto_start),
            locked: values.locked.unwrap_or(old.locked),
            challenge: old.challenge.clone(),
            r#match: match &values.r#match {
                Some(request) => request.clone().map(with_defaults),
                None => old.r#match.clone().filter(|_| values.puzzle.is_none()),
            },
            last_call_ms: values.last_call_ms.unwrap_or(old.last_call_ms),
            rivals: values.rivals.as_ref().unwrap_or(&old.rivals).clone(),
            covered: values.covered.unwrap_or(old.covered),
            nicknames: values.nicknames.unwrap_or(old.nicknames),
        };
        match &self.challenge {
            ChallengeChange::Keep | ChallengeChange::Named(_) => {}
            ChallengeChange::End => new.challenge = None,
            ChallengeChange::Found(challenge) => {
                new.challenge = Some(challenge.id.to_string());
                // The seed would give the route away.
                new.puzzle = challenge.key.kind();
                new.ranking = values.ranking.unwrap_or(challenge.ranking);
                new.time_limit_ms =
                    values.time_limit_ms.unwrap_or(old.time_limit_ms.max(time_for(challenge)));
            }
        }
        match &new.r#match {
            Some(_) if new.challenge.is_some() => Err(match_with_challenge()),
            Some(MatchSettings { handicap: true, .. }) if new.ranking == Ranking::Fewest => Err(bad(
                "The setting \"match.handicap\" needs the \"ranking\" \"fastest\": a late start costs no moves.".into(),
            )),
            _ => Ok(new),
        }
    }

    pub fn into_challenge(self) -> Option<Challenge> {
        match self.challenge {
            ChallengeChange::Found(challenge) => Some(challenge),
            _ => None,
        }
    }
}

/// Half as long again as its slowest ghost took, in whole minutes.
fn time_for(challenge: &Challenge) -> u64 {
    let slowest = challenge.ghosts.iter().filter_map(|ghost| Some(ghost.log.last()?.ms)).max().unwrap_or(0);
    (slowest + slowest / 2).next_multiple_of(60_000).min(*TIME_LIMIT_MS.end())
}

fn check(values: &SettingsChange, today: Date) -> Outcome {
    expect_within("countdown_ms", values.countdown_ms, COUNTDOWN_MS)?;
    expect_within("time_limit_ms", values.time_limit_ms, TIME_LIMIT_MS)?;
    expect_within("last_call_ms", values.last_call_ms.flatten(), LAST_CALL_MS)?;
    expect_out("puzzle", values.puzzle.as_slice(), today)?;
    let rivals = values.rivals.as_deref().unwrap_or_default();
    expect_length("rivals", "levels", rivals.len(), 0..=MOST_RIVALS)?;
    for (index, &level) in rivals.iter().enumerate() {
        expect_within(&format!("rivals[{index}]"), Some(level), RIVAL_LEVELS)?;
    }
    let Some(Some(MatchRequest { rounds, break_ms, .. })) = &values.r#match else { return Ok(()) };
    expect_length("match.rounds", "puzzles", rounds.len(), ROUNDS)?;
    expect_out("match.rounds", rounds, today)?;
    expect_within("match.break_ms", *break_ms, BREAK_MS)?;
    if values.challenge.is_some() { Err(match_with_challenge()) } else { Ok(()) }
}

fn expect_within<T: PartialOrd + Display>(name: &str, value: Option<T>, range: RangeInclusive<T>) -> Outcome {
    let Some(value) = value.filter(|value| !range.contains(value)) else { return Ok(()) };
    let (least, most) = range.into_inner();
    Err(bad(format!("The setting \"{name}\" must be from {least} to {most}, not {value}.")))
}

fn expect_length(name: &str, items: &str, length: usize, range: RangeInclusive<usize>) -> Outcome {
    if range.contains(&length) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(bad(format!("The setting \"{name}\" must list {least} to {most} {items}, not {length}.")))
}

fn expect_out(name: &str, puzzles: &[Choice], today: Date) -> Outcome {
    let Some(date) = puzzles.iter().find_map(|puzzle| puzzle.future_daily(today)) else { return Ok(()) };
    Err(bad(format!("The setting \"{name}\" names the daily of {date}, which is not out yet.")))
}

fn with_defaults(MatchRequest { rounds, break_ms, handicap }: MatchRequest) -> MatchSettings {
    MatchSettings {
        rounds,
        break_ms: break_ms.unwrap_or(DEFAULT_BREAK_MS),
        handicap: handicap.unwrap_or(false),
    }
}

fn match_with_challenge() -> Refusal {
    bad("The settings \"match\" and \"challenge\" cannot both be set. Make one of them null.".into())
}

fn bad(message: String) -> Refusal {
    Refusal::new(Code::BadSettings, message)
}

pub(super) fn default_settings() -> Settings {
    Settings {
        puzzle: Choice::Scrambled(4),
        ranking: Ranking::Fastest,
        hints: true,
        countdown_ms: 3_000,
        time_limit_ms: 15 * 60 * 1_000,
        auto_start: true,
        locked: false,
        challenge: None,
        r#match: None,
        last_call_ms: None,
        rivals: Vec::new(),
        covered: false,
        nicknames: false,
    }
}

impl RoomHeader {
    pub fn new(ids: RoomIds, change: &Change) -> Result<Self, Refusal> {
        let settings = change.applied_to(&default_settings())?;
        let ghosts = match &change.challenge {
            ChallengeChange::Found(challenge) => challenge.ghosts.len(),
            ChallengeChange::Keep | ChallengeChange::End | ChallengeChange::Named(_) => 0,
        };
        Ok(Self {
            ids,
            host: None,
            stand_in: None,
            next_player: (settings.rivals.len() + ghosts) as u32,
            settings,
            first_ghost: 0,
            races: 0,
            dailies: Vec::new(),
            attempt: None,
        })
    }
}
