//! Reading what has ended: results, records and challenges.

use std::collections::HashMap;

use anyhow::Result;
use hanoi_race_shared::Key;
use hanoi_race_shared::protocol::{LoggedMove, PlayerId, Results, Standing};
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe};

use super::sql::{Columns, in_list};
use super::stored_json::{StoredGhost, StoredRanking, StoredResults};
use super::{Store, ghosts, journal};
use crate::ids::{Id, RoomCode};
use crate::room::Challenge;

impl Store {
    /// The same store, but reading through connections that no live room waits for.
    pub fn for_history(&self) -> Self {
        Self { reads: self.history.clone(), ..self.clone() }
    }

    /// Newest first, from the race before number `before`.
    pub async fn results_of_room(&self, room: RoomCode, before: u32, limit: u32) -> Result<Vec<Results>> {
        let page = "SELECT room, results FROM races WHERE room = $1 AND number < $2 AND results IS NOT NULL
            ORDER BY number DESC LIMIT $3";
        self.page_of_results(page, room, before, limit).await
    }

    /// For each puzzle, the race in which the room first found its fewest moves. Newest first.
    pub async fn best_results(&self, room: RoomCode, before: u32, limit: u32) -> Result<Vec<Results>> {
        let page =
            "SELECT room, results FROM races AS race WHERE room = $1 AND number < $2 AND fewest IS NOT NULL
            AND number = (SELECT number FROM races WHERE room = race.room AND puzzle = race.puzzle
                AND fewest IS NOT NULL ORDER BY fewest, number LIMIT 1)
            ORDER BY number DESC LIMIT $3";
        self.page_of_results(page, room, before, limit).await
    }

    pub async fn best_result(&self, room: RoomCode, key: &Key) -> Result<Option<Results>> {
        let find = "SELECT room, results FROM races WHERE room = $1 AND puzzle = $2 AND fewest IS NOT NULL
            ORDER BY fewest, number LIMIT 1";
        let find = sqlx::query(find).bind(room.to_string()).bind(key.to_string());
        Ok(self.read_results(find).await?.pop())
    }

    async fn page_of_results(
        &self,
        sql: &'static str,
        room: RoomCode,
        before: u32,
        limit: u32,
    ) -> Result<Vec<Results>> {
        let page = sqlx::query(sql).bind(room.to_string()).bind(i64::from(before)).bind(i64::from(limit));
        self.read_results(page).await
    }

    /// `find` gives races of one room.
    async fn read_results(&self, find: Query<'_, Any, AnyArguments>) -> Result<Vec<Results>> {
        let rows = find.fetch_all(&self.reads).await?;
        let Some(room) = rows.first().map(|row| row.text("room")).transpose()? else { return Ok(Vec::new()) };
        let races = rows.into_iter().map(|row| results(&row)).collect::<Result<_>>()?;
        self.with_latest_names(&room, races).await
    }

    /// The best of all races on this key.
    pub async fn fewest_found(&self, key: &Key) -> Result<Option<u32>> {
        let find =
            "SELECT fewest FROM races WHERE puzzle = $1 AND fewest IS NOT NULL ORDER BY fewest LIMIT 1";
        let row = sqlx::query(find).bind(key.to_string()).fetch_optional(&self.reads).await?;
        row.map(|row| row.number("fewest")).transpose()
    }

    /// None until the race has ended.
    pub async fn results(&self, race: Id) -> Result<Option<Results>> {
        let find = sqlx::query("SELECT room, results FROM races WHERE id = $1 AND results IS NOT NULL");
        Ok(self.read_results(find.bind(race.to_string())).await?.pop())
    }

    /// The moves of each of `standings`, which are some of those in `results`.
    pub async fn run_logs(&self, results: &Results, standings: &[&Standing]) -> Result<Vec<Vec<LoggedMove>>> {
        if standings.is_empty() {
            return Ok(Vec::new());
        }
        let players = in_list(standings.iter().map(|standing| standing.player));
        let find = format!("SELECT player, log FROM runs WHERE race = $1 AND player IN ({players})");
        let find = sqlx::query(AssertSqlSafe(find)).persistent(false).bind(&results.race);
        let mut logs = HashMap::<PlayerId, _>::new();
        for row in find.fetch_all(&self.reads).await? {
            logs.insert(row.number("player")?, journal::read_log(&row.text("log")?)?);
        }
        if standings.iter().any(|standing| standing.marks.ghost) {
            logs.extend(ghosts::logs(&self.reads, results).await?);
        }
        Ok(standings.iter().map(|standing| logs.remove(&standing.player).unwrap_or_default()).collect())
    }

    pub async fn challenge(&self, id: Id) -> Result<Option<Challenge>> {
        let find = sqlx::query("SELECT * FROM challenges WHERE id = $1").bind(id.to_string());
        let Some(row) = find.fetch_optional(&self.reads).await? else { return Ok(None) };
        let ghosts = row.json::<Vec<StoredGhost>>("ghosts")?;
        let sender = ghosts.iter().position(|ghost| ghost.is_sender).unwrap_or(0);
        let ranking = row.word::<StoredRanking>("ranking")?.into();
        Ok(Some(Challenge {
            id,
            key: row.parsed("puzzle")?,
            ranking,
            ghosts: ghosts.into_iter().map(TryInto::try_into).collect::<Result<_>>()?,
            sender,
        }))
    }
}

pub(super) fn results(row: &AnyRow) -> Result<Results> {
    Ok(row.json::<StoredResults>("results")?.into())
}
