//! Reading settings as clients send them, and applying them.

use std::ops::RangeInclusive;

use hanoi_race_shared::protocol::{Code, Refusal, Settings, SettingsChange};
use hanoi_race_shared::{Choice, Ranking};
use jiff::civil::Date;
use serde_json::Value;

use super::{Challenge, RoomHeader};
use crate::ids::RoomIds;

const COUNTDOWN_MS: RangeInclusive<u64> = 0..=30_000;
const TIME_LIMIT_MS: RangeInclusive<u64> = 1_000..=7_200_000;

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

impl Change {
    pub fn parse(settings: &Value, today: Date) -> Result<Self, Refusal> {
        let bad = |message| Refusal::new(Code::BadSettings, message);
        let fields = settings.as_object().ok_or_else(|| bad("The settings must be a JSON object.".into()))?;
        let mut values: SettingsChange = serde_path_to_error::deserialize(settings).map_err(|error| {
            let cause = error.inner().to_string();
            bad(format!("The setting \"{}\" is wrong: {}.", error.path(), cause.trim_end_matches('.')))
        })?;
        for (name, value, range) in [
            ("countdown_ms", values.countdown_ms, COUNTDOWN_MS),
            ("time_limit_ms", values.time_limit_ms, TIME_LIMIT_MS),
        ] {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                let (least, most) = range.into_inner();
                return Err(bad(format!(
                    "The setting \"{name}\" must be from {least} to {most}, not {value}."
                )));
            }
        }
        if let Some(date) = values.puzzle.as_ref().and_then(|puzzle| puzzle.future_daily(today)) {
            return Err(bad(format!(
                "The setting \"puzzle\" names the daily of {date}, which is not out yet."
            )));
        }
        let challenge = match values.challenge.take() {
            Some(id) => ChallengeChange::Named(id),
            None if values.puzzle.is_some() || fields.contains_key("challenge") => ChallengeChange::End,
            None => ChallengeChange::Keep,
        };
        Ok(Self { values, challenge })
    }

    pub(super) fn applied_to(&self, old: &Settings) -> Settings {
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
        };
        match &self.challenge {
            ChallengeChange::Keep | ChallengeChange::Named(_) => {}
            ChallengeChange::End => new.challenge = None,
            ChallengeChange::Found(challenge) => {
                new.challenge = Some(challenge.id.to_string());
                // The seed would give the route away.
                new.puzzle = challenge.key.kind();
                new.ranking = values.ranking.unwrap_or(challenge.ranking);
            }
        }
        new
    }

    pub fn into_challenge(self) -> Option<Challenge> {
        match self.challenge {
            ChallengeChange::Found(challenge) => Some(challenge),
            _ => None,
        }
    }
}

impl RoomHeader {
    pub fn new(ids: RoomIds, change: &Change) -> Self {
        let defaults = Settings {
            puzzle: Choice::Scrambled(4),
            ranking: Ranking::Fastest,
            hints: true,
            countdown_ms: 3_000,
            time_limit_ms: 15 * 60 * 1_000,
            auto_start: true,
            locked: false,
            challenge: None,
        };
        let ghosts = match &change.challenge {
            ChallengeChange::Found(challenge) => challenge.ghosts.len() as u32,
            ChallengeChange::Keep | ChallengeChange::End | ChallengeChange::Named(_) => 0,
        };
        Self {
            ids,
            settings: change.applied_to(&defaults),
            host: None,
            stand_in: None,
            next_player: ghosts,
            first_ghost: 0,
            races: 0,
            dailies: Vec::new(),
        }
    }
}
