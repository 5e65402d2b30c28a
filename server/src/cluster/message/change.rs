//! A change of settings, as the relay has checked it and looked up its challenge.

use hanoi_race_shared::protocol::{self, MatchRequest, SettingsChange};
use hanoi_race_shared::{Choice, Key};
use serde::{Deserialize, Serialize};

use crate::ids::Id;
use crate::room;
use crate::same_variants::same_variants;

same_variants! {
    #[serde(rename_all = "snake_case")]
    pub enum Ranking for hanoi_race_shared::Ranking { Fastest, Fewest }
}

#[derive(Serialize, Deserialize)]
pub struct Change {
    values: Values,
    challenge: ChallengeChange,
}

/// A setting that does not change is left out, since the first release refuses one that it does not know.
#[derive(Serialize, Deserialize)]
struct Values {
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<Choice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ranking: Option<Ranking>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hints: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    countdown_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_limit_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    auto_start: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    locked: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#match: Option<Nullable<Match>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_call_ms: Option<Nullable<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rivals: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    covered: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nicknames: Option<bool>,
}

/// A bare null would read as a setting that is left out.
#[derive(Serialize, Deserialize)]
struct Nullable<T> {
    to: Option<T>,
}

#[derive(Serialize, Deserialize)]
struct Match {
    rounds: Vec<Choice>,
    break_ms: Option<u64>,
    handicap: Option<bool>,
}

#[derive(Serialize, Deserialize)]
enum ChallengeChange {
    Keep,
    End,
    Found { id: [u8; 16], key: Key, ranking: Ranking, ghosts: Vec<Ghost> },
}

#[derive(Serialize, Deserialize)]
struct Ghost {
    name: String,
    marks: Marks,
    hinted: bool,
    log: Vec<LoggedMove>,
}

#[derive(Serialize, Deserialize)]
struct Marks {
    bot: bool,
    ghost: bool,
    self_reported: bool,
}

#[derive(Serialize, Deserialize)]
struct LoggedMove {
    from: u8,
    to: u8,
    ms: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    undo: bool,
}

impl From<room::Change> for Change {
    fn from(room::Change { values, challenge }: room::Change) -> Self {
        let SettingsChange {
            puzzle,
            ranking,
            hints,
            countdown_ms,
            time_limit_ms,
            auto_start,
            locked,
            challenge: _,
            r#match,
            last_call_ms,
            rivals,
            covered,
            nicknames,
        } = values;
        let sent = |MatchRequest { rounds, break_ms, handicap }| Match { rounds, break_ms, handicap };
        let r#match = r#match.map(|request| Nullable { to: request.map(sent) });
        let last_call_ms = last_call_ms.map(|to| Nullable { to });
        let ranking = ranking.map(Into::into);
        let challenge = match challenge {
            room::ChallengeChange::Keep | room::ChallengeChange::Named(_) => ChallengeChange::Keep,
            room::ChallengeChange::End => ChallengeChange::End,
            // A room has no use for the sender.
            room::ChallengeChange::Found(room::Challenge { id, key, ranking, ghosts, sender: _ }) => {
                let ghosts = ghosts.into_iter().map(Into::into).collect();
                ChallengeChange::Found { id: id.0, key, ranking: ranking.into(), ghosts }
            }
        };
        Self {
            values: Values {
                puzzle,
                ranking,
                hints,
                countdown_ms,
                time_limit_ms,
                auto_start,
                locked,
                r#match,
                last_call_ms,
                rivals,
                covered,
                nicknames,
            },
            challenge,
        }
    }
}

impl From<Change> for room::Change {
    fn from(Change { values, challenge }: Change) -> Self {
        let Values {
            puzzle,
            ranking,
            hints,
            countdown_ms,
            time_limit_ms,
            auto_start,
            locked,
            r#match,
            last_call_ms,
            rivals,
            covered,
            nicknames,
        } = values;
        let request = |Match { rounds, break_ms, handicap }| MatchRequest { rounds, break_ms, handicap };
        let ranking = ranking.map(Into::into);
        let values = SettingsChange {
            puzzle,
            ranking,
            hints,
            countdown_ms,
            time_limit_ms,
            auto_start,
            locked,
            challenge: None,
            r#match: r#match.map(|sent| sent.to.map(request)),
            last_call_ms: last_call_ms.map(|sent| sent.to),
            rivals,
            covered,
            nicknames,
        };
        let challenge = match challenge {
            ChallengeChange::Keep => room::ChallengeChange::Keep,
            ChallengeChange::End => room::ChallengeChange::End,
            ChallengeChange::Found { id, key, ranking, ghosts } => {
                let ghosts = ghosts.into_iter().map(Into::into).collect();
                room::ChallengeChange::Found(room::Challenge {
                    id: Id(id),
                    key,
                    ranking: ranking.into(),
                    ghosts,
                    sender: 0,
                })
            }
        };
        Self { values, challenge }
    }
}

impl From<room::Ghost> for Ghost {
    fn from(room::Ghost { name, marks, hinted, log }: room::Ghost) -> Self {
        // A challenge has no computer rivals.
        let protocol::Marks { bot, ghost, self_reported, level: _ } = marks;
        let logged = |protocol::LoggedMove { from, to, ms, undo }| LoggedMove { from, to, ms, undo };
        Self {
            name,
            marks: Marks { bot, ghost, self_reported },
            hinted,
            log: log.into_iter().map(logged).collect(),
        }
    }
}

impl From<Ghost> for room::Ghost {
    fn from(Ghost { name, marks: Marks { bot, ghost, self_reported }, hinted, log }: Ghost) -> Self {
        let marks = protocol::Marks { bot, ghost, self_reported, level: None };
        let logged = |LoggedMove { from, to, ms, undo }| protocol::LoggedMove { from, to, ms, undo };
        Self { name, marks, hinted, log: log.into_iter().map(logged).collect() }
    }
}
