//! The JSON and the words that are kept in text columns.
//!
//! These types are the stored format, so a change to the wire leaves it alone. They ignore fields that they do not
//! know, and a field that is added needs a default, for the rows from before it.

mod details;
mod leagues;
mod matches;
mod results;
mod settings;

use anyhow::Result;
use hanoi_race_shared::Ranking;
use hanoi_race_shared::protocol::{Marks, Status, StoppedBy};
use serde::{Deserialize, Serialize};

pub use self::details::{RaceDetails, RunDetails, SeatDetails};
pub use self::leagues::{StoredEndedRun, StoredStreak};
pub use self::matches::StoredMatch;
pub use self::results::StoredResults;
pub use self::settings::StoredSettings;
use super::journal::{read_log, write_log};
use crate::room::Ghost;
use crate::same_variants::same_variants;

same_variants! {
    #[serde(rename_all = "snake_case")]
    pub enum StoredRanking for Ranking { Fastest, Fewest }

    #[serde(rename_all = "snake_case")]
    pub enum StoredStatus for Status { Racing, Finished, Resigned, TimedOut }

    #[serde(rename_all = "snake_case")]
    pub enum StoredStop for StoppedBy { TimeLimit, LastCall, Host, Absence, Resigning, Leaving, Removal }
}

/// A field that was added is left out while it has its default, so that a plain room's rows stay as they were.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One of the array in `challenges.ghosts`.
#[derive(Serialize, Deserialize)]
pub struct StoredGhost {
    name: String,
    bot: bool,
    self_reported: bool,
    hinted: bool,
    log: String,
    /// The first is, if none says so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_sender: bool,
}

impl From<&Ghost> for StoredGhost {
    fn from(Ghost { name, marks, hinted, log }: &Ghost) -> Self {
        let Marks { bot, self_reported, .. } = *marks;
        Self {
            name: name.clone(),
            bot,
            self_reported,
            hinted: *hinted,
            log: write_log(log),
            is_sender: false,
        }
    }
}

impl TryFrom<StoredGhost> for Ghost {
    type Error = anyhow::Error;

    fn try_from(StoredGhost { name, bot, self_reported, hinted, log, .. }: StoredGhost) -> Result<Self> {
        let marks = Marks { bot, ghost: true, self_reported, level: None };
        Ok(Self { name, marks, hinted, log: read_log(&log)? })
    }
}

#[cfg(test)]
mod tests {
    use hanoi_race_shared::protocol::{Results, Settings};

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
