//! SQL and migrations, the same for SQLite and PostgreSQL.

mod advice;
mod batch;
mod clocks;
mod copy;
mod database;
mod ghosts;
mod journal;
mod leagues;
mod leases;
mod maintenance;
mod parking;
mod records;
mod renames;
mod rooms;
mod schema;
mod sql;
mod sqlite_files;
mod stored_json;
#[cfg(test)]
mod tests;
mod write_transaction;
mod writer;

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use sqlx::{AnyPool, Row};
use tokio::sync::Mutex;

pub use self::batch::Batch;
pub use self::copy::{back_up, copy_to_postgres};
pub use self::database::Database;
pub use self::leagues::LeagueEdit;
pub use self::leases::{Epoch, Owner};
use self::sqlite_files::SqliteFiles;
use self::write_transaction::WriteTransaction;
pub use self::writer::Writer;
use crate::day::wall_clock;
use crate::room::Moment;

/// One each for the writer, for leagues, and to renew and to revoke leases, so that none waits behind readers.
const WRITE_CONNECTIONS: u32 = 4;
/// Two, so that one address cannot hold them all.
pub const HISTORY_CONNECTIONS: u32 = 2;
const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);

/// For work that no client can call off. A query to a host that has vanished would wait for ever.
pub async fn with_timeout<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(ANSWER_TIMEOUT, work).await.context("the database does not answer")?
}

#[derive(Clone)]
pub struct Store {
    reads: AnyPool,
    /// For what has ended, so that no live room waits behind its readers.
    history: AnyPool,
    writes: AnyPool,
    is_postgres: bool,
    /// Held by the one transaction that SQLite lets write.
    sqlite_turn: Arc<Mutex<()>>,
    /// Held by the one league that is being changed, so that races' commits wait behind one at most.
    league_turn: Arc<Mutex<()>>,
    files: Option<Arc<SqliteFiles>>,
    _lock: Option<Arc<File>>,
}

impl Store {
    /// Opens the database for serving, and brings it up to this release's format.
    pub async fn open(database: &Database) -> Result<Self> {
        let open = async {
            let is_postgres = database.is_postgres();
            let mut store = Self {
                _lock: database.lock()?.map(Arc::new),
                writes: database.connect(WRITE_CONNECTIONS).await?,
                reads: database.pool(if is_postgres { 8 } else { 2 })?,
                history: database.pool(HISTORY_CONNECTIONS)?,
                is_postgres,
                sqlite_turn: Arc::default(),
                league_turn: Arc::default(),
                files: None,
            };
            schema::migrate(&store).await?;
            store.files = SqliteFiles::watch(database).await?.map(Arc::new);
            if !is_postgres {
                // The lock shows that whoever wrote the journal, and parked the races, has gone.
                let mut tx = store.writes.begin().await?;
                journal::fold(&mut tx, Epoch::NONE).await?;
                sqlx::query("DELETE FROM parked_races").execute(&mut *tx).await?;
                clocks::follow_step_back(&mut tx).await?;
                clocks::record_outage(&mut tx, Epoch::NONE, wall_clock()).await?;
                tx.commit().await?;
            }
            anyhow::Ok(store)
        };
        open.await.map_err(|error| database.cannot_use(error))
    }

    pub async fn close(&self) {
        tokio::join!(self.reads.close(), self.history.close(), self.writes.close());
        if let Some(files) = &self.files {
            files.close().await;
        }
    }

    /// Before a commit, so as not to write into a damaged file, and after it, before it counts as stored.
    fn check_files(&self) -> Result<()> {
        self.files.as_deref().map_or(Ok(()), SqliteFiles::check)
    }

    /// Random, and the same for all servers that share this database.
    pub async fn site_id(&self) -> Result<String> {
        Ok(sqlx::query("SELECT id FROM site").fetch_one(&self.reads).await?.try_get(0)?)
    }

    /// The database's clock, so that a race's times hold from one machine to the next.
    pub async fn now(&self) -> Result<Moment> {
        if self.is_postgres { leases::now(&self.reads).await } else { Ok(wall_clock()) }
    }
}
