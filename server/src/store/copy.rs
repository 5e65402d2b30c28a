//! Copies of a whole SQLite file: as a backup, or into PostgreSQL.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use futures::{StreamExt, TryStreamExt};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Column, Connection, Row};

use super::sql::{Cell, run_for_rows};
use super::sqlite_files::has_wal;
use super::{Database, Store, schema};

/// Those that others refer to come first. Opening a SQLite file leaves no journal and no parked race.
const TABLES: [&str; 21] = [
    "challenges",
    "expired_challenges",
    "rooms",
    "seats",
    "seat_details",
    "renames",
    "matches",
    "races",
    "race_details",
    "outages",
    "race_challenges",
    "runs",
    "run_details",
    "moves",
    "clocks",
    "attempt_rooms",
    "leagues",
    "league_members",
    "league_days",
    "league_attempts",
    "league_months",
];

fn existing_file(source: &Database) -> Result<&Path> {
    let Database::Sqlite(path) = source else {
        bail!("--database must name a SQLite file here; copy PostgreSQL with pg_dump");
    };
    match File::open(path).and_then(|file| file.metadata()) {
        Ok(found) if found.is_file() => Ok(path),
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot read {source}; run this as its owner, or as root"))
        }
        _ => bail!("there is no database at {source}; name the server's file with --database"),
    }
}

async fn open_ours(source: &Database, sqlite_options: &str) -> Result<AnyConnection> {
    let mut conn = source.connection(sqlite_options).await?;
    ensure!(schema::version(&mut conn).await? > 0, "it is not one of Hanoi Race");
    Ok(conn)
}

/// Safe while a server is using `source`.
pub async fn back_up(source: &Database, target: &Path) -> Result<()> {
    let path = existing_file(source)?;
    let modified = || fs::metadata(path)?.modified();
    // Even to read, SQLite makes files beside the database. Where it cannot, it must do without its locks.
    let (opened, unlocked_since) = match open_ours(source, "mode=rw").await {
        Err(error) if cannot_write_beside(&error) => {
            ensure!(
                !has_wal(path),
                "cannot write beside {source}, which reading its -wal file needs; \
                copy both files to a folder that takes writes, and back up from there"
            );
            let since = modified()?;
            (open_ours(source, "mode=ro&immutable=1").await, Some(since))
        }
        opened => (opened, None),
    };
    let mut conn = opened.map_err(|error| source.cannot_use(error))?;

    let failed = || format!("cannot write the backup {}", target.display());
    ensure!(!target.exists(), "{}: it exists already", failed());
    // Written under another name, so that a file at `target` is always whole.
    let partial =
        std::path::absolute(target)?.with_added_extension(format!("{}.partial", std::process::id()));
    let file = create_private(&partial).with_context(failed)?;
    let copy = async {
        let name = partial.to_str().context("its path is not UTF-8")?;
        sqlx::query("VACUUM INTO $1").bind(name).execute(&mut conn).await?;
        if let Some(since) = unlocked_since {
            ensure!(modified()? == since, "a server changed the database meanwhile; try again");
        }
        file.sync_all()?;
        anyhow::Ok(fs::rename(&partial, target)?)
    };
    let copied = copy.await.inspect_err(|_| drop(fs::remove_file(&partial))).with_context(failed);
    // Lets SQLite remove the files that it made, before the process ends.
    let _ = conn.close().await;
    copied
}

/// A backup holds every room's play id.
fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// `SQLITE_READONLY`, `SQLITE_IOERR`, `SQLITE_FULL` or `SQLITE_CANTOPEN`, in any extended form.
fn cannot_write_beside(error: &anyhow::Error) -> bool {
    let code = || error.downcast_ref::<sqlx::Error>()?.as_database_error()?.code()?.parse::<u32>().ok();
    code().is_some_and(|code| matches!(code & 0xff, 8 | 10 | 13 | 14))
}

/// All or nothing, into a database that holds nothing yet. Counts the rows of each table.
pub async fn copy_to_postgres(source: &Database, target: &Database) -> Result<Vec<(&'static str, u64)>> {
    ensure!(target.is_postgres(), "the target must be a postgres:// URL");
    existing_file(source)?;
    open_ours(source, "mode=rw").await.map_err(|error| source.cannot_use(error))?.close().await?;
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
