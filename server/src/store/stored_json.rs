//! The JSON and the words that are kept in text columns.
//!
//! These types are the stored format, so a change to the wire leaves it alone. They ignore fields that they do not
//! know, and a field that is added needs a default, for the rows from before it.

use anyhow::Result;
use hanoi_race_shared::protocol::{Marks, Results, Settings, Standing, Status};
use hanoi_race_shared::{Choice, Key, Ranking};
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::journal::{read_log, write_log};
use crate::room::Ghost;
use crate::same_variants::same_variants;

same_variants! {
    #[serde(rename_all = "snake_case")]
    pub enum StoredRanking for Ranking { Fastest, Fewest }

    #[serde(rename_all = "snake_case")]
    pub enum StoredStatus for Status { Racing, Finished, Resigned, TimedOut }
}

/// `rooms.settings`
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
}

impl From<Settings> for StoredSettings {
    fn from(settings: Settings) -> Self {
        let Settings { puzzle, ranking, hints, countdown_ms, time_limit_ms, auto_start, locked, challenge } =
            settings;
        Self {
            puzzle,
            ranking: ranking.into(),
            hints,
            countdown_ms,
            time_limit_ms,
            auto_start,
            locked,
            challenge,
        }
    }
}

impl From<StoredSettings> for Settings {
    fn from(stored: StoredSettings) -> Self {
        let StoredSettings {
            puzzle,
            ranking,
            hints,
            countdown_ms,
            time_limit_ms,
            auto_start,
            locked,
            challenge,
        } = stored;
        Self {
            puzzle,
            ranking: ranking.into(),
            hints,
            countdown_ms,
            time_limit_ms,
            auto_start,
            locked,
            challenge,
        }
    }
}

/// `races.results`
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
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredStanding {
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
}

impl From<&Standing> for StoredStanding {
    fn from(standing: &Standing) -> Self {
        let Standing { player, ref name, rank, status, moves, ms, stars, vs_par, hinted, perfect, marks } =
            *standing;
        let (name, status, Marks { bot, ghost, self_reported }) = (name.clone(), status.into(), marks);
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
        }
    }
}

impl From<StoredStanding> for Standing {
    fn from(stored: StoredStanding) -> Self {
        let marks = Marks { bot: stored.bot, ghost: stored.ghost, self_reported: stored.self_reported };
        let StoredStanding { player, name, rank, status, moves, ms, stars, vs_par, hinted, perfect, .. } =
            stored;
        Self { player, name, rank, status: status.into(), moves, ms, stars, vs_par, hinted, perfect, marks }
    }
}

/// One of the array in `challenges.ghosts`.
#[derive(Serialize, Deserialize)]
pub struct StoredGhost {
    name: String,
    bot: bool,
    self_reported: bool,
    hinted: bool,
    log: String,
}

impl From<&Ghost> for StoredGhost {
    fn from(Ghost { name, marks, hinted, log }: &Ghost) -> Self {
        let Marks { bot, self_reported, .. } = *marks;
        Self { name: name.clone(), bot, self_reported, hinted: *hinted, log: write_log(log) }
    }
}

impl TryFrom<StoredGhost> for Ghost {
    type Error = anyhow::Error;

    fn try_from(StoredGhost { name, bot, self_reported, hinted, log }: StoredGhost) -> Result<Self> {
        Ok(Self { name, marks: Marks { bot, ghost: true, self_reported }, hinted, log: read_log(&log)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format_checks::{assert_pinned, fixture};
    use crate::store::sql::Columns;
    use crate::store::{Database, Store};

    #[tokio::test]
    async fn the_first_release_s_rows_are_read_and_written_as_it_did() {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("copy.db");
        std::fs::copy(fixture("database-1.sqlite"), &copy).unwrap();
        let store = Store::open(&Database::Sqlite(copy)).await.unwrap();
        let samples = async |find: &'static str| -> Vec<String> {
            let rows = sqlx::query(find).fetch_all(&store.reads).await.unwrap();
            assert!(!rows.is_empty(), "{find}");
            rows.iter().map(|row| row.text("json").unwrap()).collect()
        };

        for json in samples("SELECT settings AS json FROM rooms").await {
            assert_pinned(&json, |stored: StoredSettings| Settings::from(stored).into());
        }
        for json in samples("SELECT results AS json FROM races WHERE results IS NOT NULL").await {
            assert_pinned(&json, |stored: StoredResults| (&Results::from(stored)).into());
        }
        for json in samples("SELECT ghosts AS json FROM challenges").await {
            assert_pinned(&json, |stored: Vec<StoredGhost>| {
                stored.into_iter().map(|ghost| (&Ghost::try_from(ghost).unwrap()).into()).collect()
            });
        }
        for word in samples("SELECT '\"' || status || '\"' AS json FROM runs").await {
            assert_pinned(&word, |stored: StoredStatus| Status::from(stored).into());
        }
    }
}
