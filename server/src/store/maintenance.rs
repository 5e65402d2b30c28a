//! Finding what has expired.

use anyhow::Result;
use sqlx::any::AnyRow;

use super::batch::Statement;
use super::rooms::room_ids;
use super::sql::{Cell, Columns};
use super::{Batch, Store};
use crate::ids::RoomCode;
use crate::room::Moment;

impl Store {
    /// The deletion of some of what is older than these moments: few enough not to hold up races' commits.
    pub async fn expired(
        &self,
        rooms_before: Moment,
        races_before: Moment,
        is_in_use: impl Fn(RoomCode) -> bool,
    ) -> Result<Batch> {
        let rooms =
            "SELECT id, watch, active_at FROM rooms WHERE racing = 0 AND active_at < $1 AND owner IS NULL
                AND (races > 0 OR NOT EXISTS (SELECT 1 FROM attempt_rooms WHERE room = id AND begun = 1))
            ORDER BY active_at LIMIT 200";
        let races = "SELECT id FROM races WHERE ended_at < $1 LIMIT 200";
        let challenges = "SELECT id FROM challenges WHERE created_at < $1
            AND NOT EXISTS (SELECT 1 FROM rooms WHERE challenge = challenges.id) LIMIT 200";
        let ghosts = "SELECT id FROM expired_challenges AS expired
            WHERE NOT EXISTS (SELECT 1 FROM race_challenges WHERE challenge = expired.id)
                AND NOT EXISTS (SELECT 1 FROM rooms WHERE challenge = expired.id) LIMIT 200";
        let renames = "SELECT room FROM (SELECT DISTINCT room FROM renames) AS renamed
            WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE id = renamed.room)
                AND NOT EXISTS (SELECT 1 FROM races WHERE room = renamed.room) LIMIT 200";

        let mut batch = Batch::default();
        for row in self.older_than(rooms, rooms_before).await? {
            let room = room_ids(&row)?.play;
            if !is_in_use(room) {
                batch
                    .add(Statement::DropRoom, vec![Cell::text(room), Cell::Number(row.number("active_at")?)]);
            }
        }
        for row in self.older_than(races, races_before).await? {
            batch.add(Statement::DropRace, vec![Cell::Text(row.text("id")?)]);
        }
        for row in self.older_than(challenges, races_before).await? {
            for statement in [Statement::KeepGhosts, Statement::DropChallenge] {
                batch.add(statement, vec![Cell::Text(row.text("id")?)]);
            }
        }
        for row in sqlx::query(ghosts).fetch_all(&self.reads).await? {
            batch.add(Statement::DropGhosts, vec![Cell::Text(row.text("id")?)]);
        }
        for row in sqlx::query(renames).fetch_all(&self.reads).await? {
            batch.add(Statement::DropRenames, vec![Cell::Text(row.text("room")?)]);
        }
        Ok(batch)
    }

    pub(super) async fn older_than(&self, find: &'static str, moment: Moment) -> Result<Vec<AnyRow>> {
        Ok(sqlx::query(find).bind(moment as i64).fetch_all(&self.reads).await?)
    }
}
