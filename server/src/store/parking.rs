//! Races under way whose rooms are not in memory.

use anyhow::Result;
use futures::TryStreamExt;

use super::batch::Statement;
use super::rooms::room_ids;
use super::sql::{Cell, Columns};
use super::{Batch, Epoch, Store};
use crate::ids::{RoomCode, RoomIds};
use crate::room::{Moment, Parked, RaceHeader};

impl Store {
    /// Also marks the race if it was interrupted before it was parked.
    pub(super) async fn parking_of(&self, race: &mut RaceHeader) -> Result<Option<Parked>> {
        let find = sqlx::query("SELECT ends_at, grace_until, interrupted FROM parked_races WHERE race = $1");
        let Some(row) = find.bind(race.id.to_string()).fetch_optional(&self.reads).await? else {
            return Ok(None);
        };
        race.interrupted |= row.flag("interrupted")?;
        Ok(Some(Parked { ends_at: row.number("ends_at")?, grace_until: row.number("grace_until")? }))
    }

    pub async fn has_parked_races(&self) -> Result<bool> {
        Ok(sqlx::query("SELECT race FROM parked_races LIMIT 1").fetch_optional(&self.reads).await?.is_some())
    }

    /// The rooms of some of the races that `epoch` owns, or has parked, and that are due to end, longest due first.
    pub async fn parked_until(&self, now: Moment, epoch: Epoch, limit: usize) -> Result<Vec<RoomIds>> {
        let find = "SELECT rooms.id, watch FROM parked_races JOIN races ON races.id = race JOIN rooms ON rooms.id = room
            WHERE ends_at <= $1 AND coalesce(owner, lease, 0) = $2 AND ended_at IS NULL
            ORDER BY ends_at LIMIT $3";
        let find = sqlx::query(find).bind(now as i64).bind(epoch.0).bind(limit as i64);
        find.fetch_all(&self.reads).await?.iter().map(room_ids).collect()
    }

    /// The rooms with a race under way that were last stored after `moment`, and that no other lease owns.
    pub async fn races_stored_after(&self, moment: Moment, epoch: Epoch) -> Result<Vec<RoomIds>> {
        let find =
            "SELECT id, watch FROM rooms WHERE racing = 1 AND active_at > $1 AND coalesce(owner, $2) = $2";
        let find = sqlx::query(find).bind(moment as i64).bind(epoch.0);
        find.fetch_all(&self.reads).await?.iter().map(room_ids).collect()
    }

    /// Parks the races whose servers have gone, without loading them. One's own may have failed to load.
    ///
    /// When a race ends is for its room to say. One that may end before its time limit is due at `grace_until`.
    pub async fn park_interrupted(
        &self,
        epoch: Epoch,
        grace_until: Moment,
        is_in_use: impl Fn(RoomCode) -> bool,
    ) -> Result<Batch> {
        let find = "SELECT rooms.id, watch, active_at, races.id AS race,
                CASE WHEN EXISTS (SELECT 1 FROM runs WHERE race = races.id AND ghost = 0 AND status <> 'racing')
                    THEN 0 ELSE started_at + time_limit_ms END AS ends_at
            FROM rooms JOIN races ON room = rooms.id AND number = rooms.races
            WHERE racing = 1 AND coalesce(owner, $1) = $1
                AND NOT EXISTS (SELECT 1 FROM parked_races WHERE race = races.id)";
        let mut batch = Batch::default();
        let mut rows = sqlx::query(find).bind(epoch.0).fetch(&self.reads);
        while let Some(row) = rows.try_next().await? {
            let room = room_ids(&row)?.play;
            if !is_in_use(room) {
                let parked = vec![
                    Cell::Text(row.text("race")?),
                    Cell::Number(epoch.0),
                    grace_until.max(row.number("ends_at")?).into(),
                    grace_until.into(),
                    Cell::text(room),
                    Cell::Number(row.number("active_at")?),
                ];
                batch.add(Statement::ParkInterrupted, parked);
            }
        }
        Ok(batch)
    }
}
