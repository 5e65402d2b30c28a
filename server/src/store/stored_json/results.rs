//! `races.results`

use hanoi_race_shared::protocol::{Absentee, LastBoard, Marks, Results, Standing};
use hanoi_race_shared::{Board, Key};
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::matches::{StoredMatchView, same_fields};
use super::{StoredRanking, StoredStatus, StoredStop, is_default};
use crate::room::is_too_fast;

#[derive(Serialize, Deserialize)]
pub struct StoredResults {
    race: String,
    number: u32,
    key: Key,
    daily: Option<Date>,
    par: u32,
    shortest: u32,
    ranking: StoredRanking,
    fewest_found: Option<u32>,
    interrupted: bool,
    ms: u64,
    ended_at: Timestamp,
    standings: Vec<StoredStanding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    r#match: Option<StoredMatchView>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    boards: Vec<StoredLastBoard>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    away: Vec<StoredAbsentee>,
}

same_fields! {
    struct StoredLastBoard for LastBoard { player: u32, board: Board }

    pub struct StoredAbsentee for Absentee { player: u32, name: String }
}

impl From<&Results> for StoredResults {
    fn from(results: &Results) -> Self {
        Self {
            race: results.race.clone(),
            number: results.number,
            key: results.key.clone(),
            daily: results.daily,
            par: results.par,
            shortest: results.shortest,
            ranking: results.ranking.into(),
            fewest_found: results.fewest_found,
            interrupted: results.interrupted,
            ms: results.ms,
            ended_at: results.ended_at,
            standings: results.standings.iter().map(Into::into).collect(),
            r#match: results.r#match.clone().map(Into::into),
            boards: results.boards.iter().cloned().map(Into::into).collect(),
            away: results.away.iter().cloned().map(Into::into).collect(),
        }
    }
}

impl From<StoredResults> for Results {
    fn from(stored: StoredResults) -> Self {
        Self {
            race: stored.race,
            number: stored.number,
            key: stored.key,
            daily: stored.daily,
            par: stored.par,
            shortest: stored.shortest,
            ranking: stored.ranking.into(),
            fewest_found: stored.fewest_found,
            interrupted: stored.interrupted,
            ms: stored.ms,
            ended_at: stored.ended_at,
            standings: stored.standings.into_iter().map(Into::into).collect(),
            r#match: stored.r#match.map(Into::into),
            boards: stored.boards.into_iter().map(Into::into).collect(),
            away: stored.away.into_iter().map(Into::into).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredStanding {
    player: u32,
    name: String,
    rank: u32,
    status: StoredStatus,
    moves: u32,
    ms: Option<u64>,
    stars: u8,
    vs_par: Option<i32>,
    hinted: bool,
    perfect: bool,
    bot: bool,
    ghost: bool,
    self_reported: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    left: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped_by: Option<StoredStop>,
    #[serde(default, skip_serializing_if = "is_default")]
    wait_ms: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    disqualified: bool,
}

impl From<&Standing> for StoredStanding {
    fn from(standing: &Standing) -> Self {
        let Standing {
            player,
            name,
            rank,
            status,
            moves,
            ms,
            stars,
            vs_par,
            hinted,
            perfect,
            marks,
            left,
            stopped_by,
            wait_ms,
            disqualified,
            too_fast: _,
        } = standing.clone();
        let Marks { bot, ghost, self_reported, level } = marks;
        let (status, stopped_by) = (status.into(), stopped_by.map(Into::into));
        Self {
            player,
            name,
            rank,
            status,
            moves,
            ms,
            stars,
            vs_par,
            hinted,
            perfect,
            bot,
            ghost,
            self_reported,
            level,
            left,
            stopped_by,
            wait_ms,
            disqualified,
        }
    }
}

impl From<StoredStanding> for Standing {
    fn from(stored: StoredStanding) -> Self {
        let StoredStanding { bot, ghost, self_reported, level, .. } = stored;
        Self {
            player: stored.player,
            name: stored.name,
            rank: stored.rank,
            status: stored.status.into(),
            moves: stored.moves,
            ms: stored.ms,
            stars: stored.stars,
            vs_par: stored.vs_par,
            hinted: stored.hinted,
            perfect: stored.perfect,
            marks: Marks { bot, ghost, self_reported, level },
            left: stored.left,
            stopped_by: stored.stopped_by.map(Into::into),
            wait_ms: stored.wait_ms,
            disqualified: stored.disqualified,
            too_fast: is_too_fast(stored.ms, stored.wait_ms, stored.moves),
        }
    }
}
