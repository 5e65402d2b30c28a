//! The format's version, and the steps up to it.

use anyhow::{Result, bail, ensure};
use sqlx::{AnyConnection, Row};

use super::Store;
use super::sql::is_postgres;
use crate::ids::Id;

/// Step N makes format N. A released step never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
    include_str!("migrations/5.sql"),
];

/// Any number that other programs on the same database are unlikely to lock.
const LOCK_OUT_OTHER_MIGRATORS: &str = "SELECT 1 FROM pg_advisory_xact_lock(4841694)";

pub async fn migrate(store: &Store) -> Result<()> {
    if !store.is_postgres {
        sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&store.writes).await?;
    }
    let mut tx = store.writes.begin().await?;
    if store.is_postgres {
        sqlx::raw_sql(LOCK_OUT_OTHER_MIGRATORS).execute(&mut *tx).await?;
    }
    let found = version(&mut tx).await?;
    if found == 0 {
        let create =
            "CREATE TABLE schema_version (version BIGINT NOT NULL); INSERT INTO schema_version VALUES (0)";
        sqlx::raw_sql(create).execute(&mut *tx).await?;
    }
    for step in &MIGRATIONS[found..] {
        sqlx::raw_sql(*step).execute(&mut *tx).await?;
    }
    if found == 0 {
        sqlx::query("INSERT INTO site (id) VALUES ($1)")
            .bind(Id::random().to_string())
            .execute(&mut *tx)
            .await?;
    }
    // Also when nothing changed: it shows now, and not at the first race, that the database takes writes.
    sqlx::query("UPDATE schema_version SET version = $1")
        .bind(MIGRATIONS.len() as i64)
        .execute(&mut *tx)
        .await?;
    Ok(tx.commit().await?)
}

/// In another encoding, one player's name could fail the commit that all rooms share.
pub async fn check_encoding(conn: &mut AnyConnection) -> Result<()> {
    if is_postgres(conn) {
        let row = sqlx::query("SELECT current_setting('server_encoding')").fetch_one(conn).await?;
        let encoding: String = row.try_get(0)?;
        // SQL_ASCII stores whatever bytes it is given.
        ensure!(
            matches!(&*encoding, "UTF8" | "SQL_ASCII"),
            "its encoding is {encoding}, which cannot hold every name; use one made with \
            `createdb --encoding UTF8 --template template0`, and move any data there with pg_dump"
        );
    }
    Ok(())
}

/// 0 for an empty database. A format from a newer release is an error.
pub async fn version(conn: &mut AnyConnection) -> Result<usize> {
    let has_table = if is_postgres(conn) {
        "SELECT 1 FROM pg_tables WHERE tablename = 'schema_version' AND schemaname = current_schema()"
    } else {
        "SELECT 1 FROM sqlite_master WHERE name = 'schema_version'"
    };
    if sqlx::query(has_table).fetch_optional(&mut *conn).await?.is_none() {
        return Ok(0);
    }
    let row = sqlx::query("SELECT version FROM schema_version").fetch_one(conn).await?;
    let (found, known) = (usize::try_from(row.try_get::<i64, _>(0)?)?, MIGRATIONS.len());
    if found > known {
        bail!("it is of format {found}, from a newer release; this one reads formats up to {known}");
    }
    Ok(found)
}
