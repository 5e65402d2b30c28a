//! Where the data is, and how to connect to it.

use std::fmt;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use etcetera::BaseStrategy;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::{AnyConnection, AnyPool, ConnectOptions, Connection};
use tokio::time::timeout;
use url::Url;

use super::{schema, sqlite_files};

/// A managed database may have to wake up for the first connection.
const FIRST_CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub enum Database {
    Sqlite(PathBuf),
    Postgres(Url),
}

impl Database {
    /// Errors never repeat `setting`, which may hold a password.
    pub fn named(setting: Option<&str>) -> Result<Self> {
        let Some(setting) = setting else {
            let folders = etcetera::base_strategy::choose_native_strategy()
                .context("cannot find your data folder; name a file with --database")?;
            return Ok(Self::Sqlite(folders.data_dir().join("hanoi-race").join("hanoi-race.db")));
        };
        match setting.split_once("://") {
            Some(("postgres" | "postgresql", _)) => {
                ensure!(
                    !names_several_hosts(setting),
                    "the database's URL names several hosts, and only one host is supported; \
                    use a name or a proxy that leads to the primary"
                );
                Ok(Self::Postgres(
                    Url::parse(setting).context("the postgres:// URL of --database is malformed")?,
                ))
            }
            None if !setting.is_empty() => Ok(Self::Sqlite(setting.into())),
            _ => bail!("--database must be the path of a SQLite file or a postgres:// URL"),
        }
    }

    pub fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// Keeps other servers off a SQLite file for as long as the result is held. Makes its folder if need be.
    pub(super) fn lock(&self) -> Result<Option<File>> {
        let Self::Sqlite(path) = self else { return Ok(None) };
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).context("cannot make its folder")?;
        }
        if path.is_dir() {
            bail!("it is a folder");
        }
        let mut lock_path = path.canonicalize().unwrap_or_else(|_| path.clone()).into_os_string();
        lock_path.push(".lock");
        let lock =
            File::options().create(true).append(true).open(lock_path).context("cannot write beside it")?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => bail!("it is in use by another hanoi-race server"),
            Err(TryLockError::Error(error)) => Err(error).context("cannot lock it"),
        }
    }

    /// A pool, once a first connection has shown that the database can be used.
    pub(super) async fn connect(&self, size: u32) -> Result<AnyPool> {
        if let Self::Sqlite(path) = self {
            sqlite_files::refuse_foreign_wal(path)?;
        }
        // A pool would try again until its time ran out, and then hide the cause.
        let mut first = self.connection("mode=rwc").await?;
        // Before any write, so that a database that is refused stays untouched.
        schema::version(&mut first).await?;
        schema::check_encoding(&mut first).await?;
        first.close().await?;
        self.pool(size)
    }

    pub(super) async fn connection(&self, sqlite_options: &str) -> Result<AnyConnection> {
        let options = self.options(sqlite_options)?;
        Ok(timeout(FIRST_CONNECT_TIMEOUT, options.connect()).await.context("it does not answer")??)
    }

    pub(super) fn pool(&self, size: u32) -> Result<AnyPool> {
        let session = match self {
            // A commit survives a power cut. The log is cut back after a burst.
            Self::Sqlite(_) => {
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216"
            }
            // A server that freezes or is cut off inside a transaction must not keep its lease from being revoked.
            Self::Postgres(_) => {
                "SET idle_in_transaction_session_timeout = '4s'; SET tcp_user_timeout = '4s';
                SET client_min_messages = warning"
            }
        };
        let mut pool = AnyPoolOptions::new();
        if self.is_postgres() {
            // The pool's own check has no time limit, so a connection that fell silent would keep its place.
            pool = pool.after_release(|conn, _| {
                Box::pin(async {
                    let answer = timeout(CONNECT_TIMEOUT, conn.ping()).await;
                    answer.map_err(std::io::Error::from)?.map(|()| true)
                })
            });
        }
        Ok(pool
            .max_connections(size)
            .acquire_timeout(CONNECT_TIMEOUT)
            .after_connect(move |conn, _| {
                Box::pin(async move { sqlx::raw_sql(session).execute(conn).await.map(drop) })
            })
            // Never an empty file in the place of one that was deleted.
            .connect_lazy_with(self.options("mode=rw")?))
    }

    fn options(&self, sqlite_options: &str) -> Result<AnyConnectOptions> {
        sqlx::any::install_default_drivers();
        let url = match self {
            Self::Sqlite(path) => format!("sqlite://{}?{sqlite_options}", url_path(path)?),
            Self::Postgres(url) => url.to_string(),
        };
        Ok(AnyConnectOptions::from_str(&url)?.disable_statement_logging())
    }
}

/// In any of the ways that libpq allows. With a port for each host, the URL does not even parse.
fn names_several_hosts(url: &str) -> bool {
    match Url::parse(url) {
        Ok(url) => {
            url.host_str().is_some_and(|host| host.contains(','))
                || url.query_pairs().any(|(name, value)| name.starts_with("host") && value.contains(','))
        }
        Err(_) => {
            let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
            let after_password = after_scheme.rsplit_once('@').map_or(after_scheme, |(_, rest)| rest);
            after_password.split(['/', '?']).next().is_some_and(|hosts| hosts.contains(','))
        }
    }
}

fn url_path(path: &Path) -> Result<String> {
    let url =
        Url::from_file_path(std::path::absolute(path)?).map_err(|()| anyhow!("its path is malformed"))?;
    Ok(url.path().to_owned())
}

/// Leaves out credentials.
impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => {
                let (host, port) = (url.host_str().unwrap_or_default(), url.port().unwrap_or(5432));
                write!(f, "postgres://{host}:{port}{}", url.path())
            }
        }
    }
}
