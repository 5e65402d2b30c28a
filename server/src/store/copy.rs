//! Copies of a whole SQLite file: as a backup, or into PostgreSQL.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use futures::{StreamExt, TryStreamExt};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Column, Row};

use super::sql::{Cell, run_for_rows};
use super::{Database, Store, schema};

/// Those that others refer to come first. Opening a SQLite file leaves no journal and no parked race.
const TABLES: [&str; 9] = [
    "challenges",
    "expired_challenges",
    "rooms",
    "seats",
    "races",
    "race_challenges",
    "runs",
    "moves",
    "clocks",
];

async fn open_existing(source: &Database) -> Result<AnyConnection> {
    let Database::Sqlite(path) = source else {
        bail!("--database must name a SQLite file here; copy PostgreSQL with pg_dump");
    };
    ensure!(path.is_file(), "there is no database at {source}");
    let open = async {
        let mut conn = source.connection("rw").await?;
        ensure!(schema::version(&mut conn).await? > 0, "it is not one of Hanoi Race");
        Ok(conn)
    };
    open.await.with_context(|| format!("cannot use the database {source}"))
}

/// Safe while a server is using `source`.
pub async fn back_up(source: &Database, target: &Path) -> Result<()> {
    let mut conn = open_existing(source).await?;
    let failed = || format!("cannot write the backup {}", target.display());
    ensure!(!target.exists(), "{}: it exists already", failed());
    // Written under another name, so that a file at `target` is always whole.
    let partial =
        std::path::absolute(target)?.with_added_extension(format!("{}.partial", std::process::id()));
    let copy = async {
        let name = partial.to_str().context("its path is not UTF-8")?;
        sqlx::query("VACUUM INTO $1").bind(name).execute(&mut conn).await?;
        std::fs::File::options().write(true).open(&partial)?.sync_all()?;
        anyhow::Ok(std::fs::rename(&partial, target)?)
    };
    copy.await.inspect_err(|_| drop(std::fs::remove_file(&partial))).with_context(failed)
}

/// All or nothing, into a database that holds nothing yet. Counts the rows of each table.
pub async fn copy_to_postgres(source: &Database, target: &Database) -> Result<Vec<(&'static str, u64)>> {
    ensure!(target.is_postgres(), "the target must be a postgres:// URL");
    open_existing(source).await?;
    let (from, to) = (Store::open(source).await?, Store::open(target).await?);
    let mut tx = to.writes.begin().await?;
    let mut counts = Vec::new();
    for table in TABLES {
        let any = sqlx::query(AssertSqlSafe(format!("SELECT 1 FROM {table} LIMIT 1")));
        ensure!(
            any.fetch_optional(&mut *tx).await?.is_none(),
            "{target} is not empty: it holds {table} already"
        );

        let all = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}")));
        let mut chunks = all.fetch(&from.reads).try_chunks(200).map(|chunk| chunk.map_err(|error| error.1));
        let mut count = 0;
        while let Some(rows) = chunks.try_next().await? {
            let columns: Vec<_> = rows[0].columns().iter().map(Column::name).collect();
            let insert = format!("INSERT INTO {table} ({}) {{rows}}", columns.join(", "));
            count +=
                run_for_rows(&mut tx, &insert, &rows.iter().map(cells).collect::<Result<Vec<_>>>()?).await?;
        }
        counts.push((table, count));
    }
    tx.commit().await?;
    tokio::join!(from.close(), to.close());
    Ok(counts)
}

fn cells(row: &AnyRow) -> Result<Vec<Cell>> {
    (0..row.len())
        .map(|index| match row.try_get::<Option<i64>, _>(index) {
            Ok(number) => Ok(number.map(Cell::Number).into()),
            Err(_) => Ok(row.try_get::<Option<String>, _>(index)?.map(Cell::Text).into()),
        })
        .collect()
}
