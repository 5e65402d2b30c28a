//! What the clock last read, kept so that a jump is noticed across a restart.

use anyhow::Result;
use sqlx::{AnyConnection, Executor};

use super::batch::Statement;
use super::sql::{Cell, Columns};
use super::{Batch, Store};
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

impl Batch {
    pub fn expiry_clock(moment: Moment) -> Self {
        write(EXPIRY, moment)
    }
}

impl Store {
    pub async fn expiry_clock(&self) -> Result<Option<Moment>> {
        read(&self.reads, EXPIRY).await
    }

    /// Empty on PostgreSQL, whose clock does not restart with a server.
    pub fn sign_of_life(&self) -> Batch {
        if self.is_postgres { Batch::default() } else { write(ALIVE, wall_clock()) }
    }
}
