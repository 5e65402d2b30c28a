//! What the clock last read, kept so that a restart notices a jump, and knows since when the server was away.

use anyhow::Result;
use sqlx::{AnyConnection, Executor};

use super::batch::Statement;
use super::sql::{Cell, Columns};
use super::{Batch, Epoch, Store};
use crate::day::wall_clock;
use crate::room::Moment;

const ALIVE: &str = "alive";
const EXPIRY: &str = "expiry";

/// Of races under way. Their clocks then go on from the last sign of life.
const SHIFTS: [&str; 3] = [
    "UPDATE races SET started_at = started_at - $1
        WHERE (room, number) IN (SELECT id, races FROM rooms WHERE racing = 1)",
    "UPDATE seats SET away_since = away_since - $1 WHERE room IN (SELECT id FROM rooms WHERE racing = 1)",
    "UPDATE rooms SET active_at = active_at - $1 WHERE racing = 1",
];

/// The rooms are those that the lease owns or has parked. A room's own last save is a sign of life as well.
const RECORD_OUTAGE: &str = "INSERT INTO outages (race, began_ms, ended_ms)
    SELECT races.id, CASE WHEN active_at > $1 THEN active_at ELSE $1 END - started_at, $2 - started_at
    FROM rooms JOIN races ON room = rooms.id AND number = rooms.races
    WHERE racing = 1 AND coalesce(owner, (SELECT lease FROM parked_races WHERE race = races.id), 0) = $3
    ON CONFLICT (race) DO UPDATE SET began_ms = excluded.began_ms, ended_ms = excluded.ended_ms";

/// No server has loaded or parked these races since their own went.
const PROLONG_OUTAGES: &str = "UPDATE outages SET ended_ms = $1 - waiting.started_at FROM (
        SELECT races.id, started_at FROM rooms JOIN races ON room = rooms.id AND number = rooms.races
        WHERE racing = 1 AND owner IS NULL AND NOT EXISTS (SELECT 1 FROM parked_races WHERE race = races.id)
    ) AS waiting WHERE race = waiting.id";

fn alive(epoch: Epoch) -> String {
    if epoch == Epoch::NONE { ALIVE.to_owned() } else { format!("{ALIVE} {}", epoch.0) }
}

async fn read(db: impl Executor<'_, Database = sqlx::Any>, name: &str) -> Result<Option<Moment>> {
    let row = sqlx::query("SELECT moment FROM clocks WHERE name = $1").bind(name).fetch_optional(db).await?;
    row.map(|row| row.number("moment")).transpose()
}

fn write(name: &str, moment: Moment) -> Batch {
    let mut batch = Batch::default();
    batch.add(Statement::PutClock, vec![Cell::text(name), moment.into()]);
    batch
}

/// For SQLite, at start-up. Call it inside a transaction.
pub async fn follow_step_back(conn: &mut AnyConnection) -> Result<()> {
    let now = wall_clock();
    let Some(alive) = read(&mut *conn, ALIVE).await?.filter(|&alive| alive > now) else { return Ok(()) };
    tracing::warn!(
        "the clock has gone back by {} ms or more, so races go on from where they stopped",
        alive - now
    );
    for shift in SHIFTS {
        sqlx::query(shift).bind((alive - now) as i64).execute(&mut *conn).await?;
    }
    write(ALIVE, now).run(conn).await.map(drop)
}

/// For the races of a server that has gone, when they are taken over. Call it inside a transaction.
pub async fn record_outage(conn: &mut AnyConnection, epoch: Epoch, now: Moment) -> Result<()> {
    let last_sign = read(&mut *conn, &alive(epoch)).await?.unwrap_or(0);
    sqlx::query(RECORD_OUTAGE)
        .bind(last_sign as i64)
        .bind(now as i64)
        .bind(epoch.0)
        .execute(&mut *conn)
        .await?;
    if epoch != Epoch::NONE {
        sqlx::query("DELETE FROM clocks WHERE name = $1").bind(alive(epoch)).execute(conn).await?;
    }
    Ok(())
}

/// For a server that starts on PostgreSQL. The last one to stop could not know when another would be there.
pub async fn prolong_outages(conn: &mut AnyConnection, now: Moment) -> Result<()> {
    sqlx::query(PROLONG_OUTAGES).bind(now as i64).execute(conn).await?;
    Ok(())
}

impl Batch {
    pub fn sign_of_life(epoch: Epoch, now: Moment) -> Self {
        write(&alive(epoch), now)
    }

    pub fn expiry_clock(moment: Moment) -> Self {
        write(EXPIRY, moment)
    }
}

impl Store {
    pub async fn expiry_clock(&self) -> Result<Option<Moment>> {
        read(&self.reads, EXPIRY).await
    }
}
