//! Removing leagues that have expired or been deleted, with their attempts' rooms and races.

use anyhow::Result;

use super::LeagueStatement;
use crate::ids::RoomCode;
use crate::room::Moment;
use crate::store::batch::Statement;
use crate::store::sql::{Cell, Columns};
use crate::store::{Batch, Store};

impl Store {
    /// The next step of that, which is small enough not to hold up races' commits.
    pub async fn expired_leagues(
        &self,
        before: Moment,
        is_in_use: impl Fn(RoomCode) -> bool,
    ) -> Result<Batch> {
        let unused = "SELECT id, active_at FROM leagues WHERE deleted = 0 AND active_at < $1 AND NOT EXISTS (
                SELECT 1 FROM league_attempts WHERE league = leagues.id AND started_at IS NOT NULL AND ended IS NULL
            ) LIMIT 200";
        let attempts = "SELECT room, rooms.active_at FROM league_attempts LEFT JOIN rooms ON rooms.id = room
            WHERE league IN (SELECT id FROM leagues WHERE deleted = 1)
                AND coalesce(racing, 0) = 0 AND rooms.owner IS NULL LIMIT 100";
        let emptied = "SELECT id FROM leagues WHERE deleted = 1
            AND NOT EXISTS (SELECT 1 FROM league_attempts WHERE league = leagues.id) LIMIT 10";

        let mut batch = Batch::default();
        for row in self.older_than(unused, before).await? {
            let picked = vec![Cell::Text(row.text("id")?), Cell::Number(row.number("active_at")?)];
            batch.add(LeagueStatement::DeleteLeague, picked);
        }
        for row in sqlx::query(attempts).fetch_all(&self.reads).await? {
            let room = row.room_code("room")?;
            if is_in_use(room) {
                continue;
            }
            if let Some(active_at) = row.optional_number("active_at")? {
                batch.add(Statement::DropRoom, vec![Cell::text(room), Cell::Number(active_at)]);
            }
            batch.add(LeagueStatement::DropAttemptRaces, vec![Cell::text(room)]);
            batch.add(LeagueStatement::DropAttempt, vec![Cell::text(room)]);
        }
        for row in sqlx::query(emptied).fetch_all(&self.reads).await? {
            batch.add(LeagueStatement::DropLeague, vec![Cell::Text(row.text("id")?)]);
        }
        Ok(batch)
    }
}
