//! Reading what has ended: results, records and challenges.

use anyhow::Result;
use hanoi_race_shared::Key;
use hanoi_race_shared::protocol::{RaceRecord, RecordedRun, Results};
use sqlx::any::AnyRow;

use super::Store;
use super::sql::Columns;
use super::stored_json::{StoredGhost, StoredRanking, StoredResults};
use crate::ids::{Id, RoomCode};
use crate::room::Challenge;

impl Store {
    /// Newest first, from the race before number `before`.
    pub async fn results_of_room(&self, room: RoomCode, before: u32, limit: u32) -> Result<Vec<Results>> {
        let page = "SELECT results FROM races WHERE room = $1 AND number < $2 AND results IS NOT NULL
            ORDER BY number DESC LIMIT $3";
        self.page_of_results(page, room, before, limit).await
    }

    /// For each puzzle, the race in which the room first found its fewest moves. Newest first.
    pub async fn best_results(&self, room: RoomCode, before: u32, limit: u32) -> Result<Vec<Results>> {
        let page = "SELECT results FROM races AS race WHERE room = $1 AND number < $2 AND fewest IS NOT NULL
            AND number = (SELECT number FROM races WHERE room = race.room AND puzzle = race.puzzle
                AND fewest IS NOT NULL ORDER BY fewest, number LIMIT 1)
            ORDER BY number DESC LIMIT $3";
        self.page_of_results(page, room, before, limit).await
    }

    pub async fn best_result(&self, room: RoomCode, key: &Key) -> Result<Option<Results>> {
        let find = "SELECT results FROM races WHERE room = $1 AND puzzle = $2 AND fewest IS NOT NULL
            ORDER BY fewest, number LIMIT 1";
        let find = sqlx::query(find).bind(room.to_string()).bind(key.to_string());
        find.fetch_optional(&self.reads).await?.as_ref().map(results).transpose()
    }

    async fn page_of_results(
        &self,
        sql: &'static str,
        room: RoomCode,
        before: u32,
        limit: u32,
    ) -> Result<Vec<Results>> {
        let page = sqlx::query(sql).bind(room.to_string()).bind(i64::from(before)).bind(i64::from(limit));
        page.fetch_all(&self.reads).await?.iter().map(results).collect()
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
        let find = sqlx::query("SELECT results FROM races WHERE id = $1 AND results IS NOT NULL");
        find.bind(race.to_string()).fetch_optional(&self.reads).await?.as_ref().map(results).transpose()
    }

    pub async fn race_record(&self, race: Id) -> Result<Option<RaceRecord>> {
        let Some(results) = self.results(race).await? else { return Ok(None) };
        let mut runs = self.runs(race).await?;
        for (player, log) in super::ghosts::logs(&self.reads, &results).await? {
            runs.iter_mut().find(|run| run.player == player).unwrap().log = log;
        }
        let standings = results.standings.into_iter().map(|standing| {
            let run = runs.iter_mut().find(|run| run.player == standing.player);
            RecordedRun { log: run.map(|run| std::mem::take(&mut run.log)).unwrap_or_default(), standing }
        });
        Ok(Some(RaceRecord {
            standings: standings.collect(),
            race: results.race,
            number: results.number,
            board: results.key.board(),
            key: results.key,
            daily: results.daily,
            par: results.par,
            shortest: results.shortest,
            ranking: results.ranking,
            fewest_found: results.fewest_found,
            interrupted: results.interrupted,
            ms: results.ms,
            ended_at: results.ended_at,
        }))
    }

    pub async fn challenge(&self, id: Id) -> Result<Option<Challenge>> {
        let find = sqlx::query("SELECT * FROM challenges WHERE id = $1").bind(id.to_string());
        let Some(row) = find.fetch_optional(&self.reads).await? else { return Ok(None) };
        let ghosts = row.json::<Vec<StoredGhost>>("ghosts")?.into_iter().map(TryInto::try_into);
        let ranking = row.word::<StoredRanking>("ranking")?.into();
        Ok(Some(Challenge {
            id,
            key: row.parsed("puzzle")?,
            ranking,
            ghosts: ghosts.collect::<Result<_>>()?,
        }))
    }
}

pub(super) fn results(row: &AnyRow) -> Result<Results> {
    Ok(row.json::<StoredResults>("results")?.into())
}
