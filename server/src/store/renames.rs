//! Names that have changed. They are put in as rows are read, so a rename costs one row however long the history.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use hanoi_race_shared::protocol::{PlayerId, Results};
use sqlx::AssertSqlSafe;

use super::Store;
use super::sql::{Columns, in_list};
use crate::room::names_in;

impl Store {
    pub(super) async fn renames(
        &self,
        room: &str,
        players: BTreeSet<PlayerId>,
    ) -> Result<HashMap<PlayerId, String>> {
        // Most rooms have none, and this statement can be kept for next time.
        let any = sqlx::query("SELECT player FROM renames WHERE room = $1 LIMIT 1").bind(room);
        if players.is_empty() || any.fetch_optional(&self.reads).await?.is_none() {
            return Ok(HashMap::new());
        }
        let find =
            format!("SELECT player, name FROM renames WHERE room = $1 AND player IN ({})", in_list(players));
        let rows =
            sqlx::query(AssertSqlSafe(find)).persistent(false).bind(room).fetch_all(&self.reads).await?;
        rows.iter().map(|row| Ok((row.number("player")?, row.text("name")?))).collect()
    }

    pub(super) async fn with_latest_names(
        &self,
        room: &str,
        mut races: Vec<Results>,
    ) -> Result<Vec<Results>> {
        let players = races.iter_mut().flat_map(names_in).map(|(player, _)| player).collect();
        let latest = self.renames(room, players).await?;
        for (player, name) in races.iter_mut().flat_map(names_in) {
            if let Some(latest) = latest.get(&player) {
                name.clone_from(latest);
            }
        }
        Ok(races)
    }
}
