//! Noticing that a SQLite database's files were deleted, replaced or cut short.
//!
//! SQLite does not notice. It goes on committing to the files that it has open, which no restart would find.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use sqlx::{AnyConnection, Connection, Row};

use super::Database;

const RESTORE: &str = "restore a backup as docs/backups.md says";

pub struct SqliteFiles {
    files: Mutex<Files>,
    /// SQLite deletes the -wal file with its last connection, and the pools close idle ones.
    connection: Mutex<Option<AnyConnection>>,
}

/// They stay open, because closing any descriptor of a file drops all of this process's POSIX locks on it.
struct Files {
    main: OpenFile,
    wal: OpenFile,
    /// The -shm file, which says how long the log should be.
    wal_index: File,
    length: u64,
    /// `VACUUM` raises it, and nothing else makes a sound file shorter.
    schema_cookie: u32,
}

impl SqliteFiles {
    /// For a database that is in WAL mode already. `None` for PostgreSQL.
    pub async fn watch(database: &Database) -> Result<Option<Self>> {
        let Database::Sqlite(path) = database else { return Ok(None) };
        let mut connection = database.connection("mode=rw").await?;
        let cookie: i64 =
            sqlx::query("PRAGMA schema_version").fetch_one(&mut connection).await?.try_get(0)?;
        let files = Files {
            main: OpenFile::at(std::path::absolute(path)?)?,
            wal: OpenFile::at(beside(path, "-wal")?)?,
            wal_index: File::open(beside(path, "-shm")?)?,
            length: fs::metadata(path)?.len(),
            schema_cookie: cookie as u32,
        };
        Ok(Some(Self { files: files.into(), connection: Some(connection).into() }))
    }

    /// The error says what happened and what to do.
    pub fn check(&self) -> Result<()> {
        let mut files = self.files.lock();
        files.check_main()?;
        files.check_wal()
    }

    pub async fn close(&self) {
        let connection = self.connection.lock().take();
        if let Some(connection) = connection {
            let _ = connection.close().await;
        }
    }
}

impl Files {
    fn check_main(&mut self) -> Result<()> {
        let name = self.main.path.display();
        let Some(length) = self.main.length_if_in_place()? else {
            bail!("{name} was deleted, moved or replaced; move it back, or {RESTORE}");
        };
        let header = Header::of(&self.main.file)?;
        let is_shorter = length < self.length;
        ensure!(
            header.uses_wal() && (!is_shorter || header.schema_cookie() > self.schema_cookie),
            "{name} was truncated or overwritten; {RESTORE}"
        );
        if is_shorter {
            self.schema_cookie = header.schema_cookie();
        }
        self.length = length;
        Ok(())
    }

    fn check_wal(&self) -> Result<()> {
        let name = self.wal.path.display();
        let logged = Header::of(&self.wal_index)?.logged_bytes();
        let Some(length) = self.wal.length_if_in_place()? else {
            // Closing copies the open log into the main file.
            bail!(
                "{name} was deleted, moved or replaced; restart the server, without kill -9, and nothing is lost"
            );
        };
        // A commit that was under way makes the file long again, but leaves zeros at its start.
        let is_whole = length >= logged && !Header::of(&self.wal.file)?.is_blank();
        // A checkpoint may have emptied the log, even just now.
        ensure!(
            is_whole || logged == 0 || Header::of(&self.wal_index)?.logged_bytes() < logged,
            "{name} was truncated; {RESTORE}"
        );
        Ok(())
    }
}

/// SQLite would apply another database's log to a restored backup, and so ruin it. Call it before connecting.
pub fn refuse_foreign_wal(path: &Path) -> Result<()> {
    if has_wal(path) {
        let header = Header::of(&File::open(path)?)?;
        ensure!(
            header.is_blank() || header.uses_wal(),
            "the -wal file beside it is another database's; if this is a restored backup, delete that file"
        );
    }
    Ok(())
}

/// Whether part of the database may be in its log.
pub fn has_wal(path: &Path) -> bool {
    beside(path, "-wal").and_then(fs::metadata).is_ok_and(|wal| wal.len() > 0)
}

fn beside(path: &Path, suffix: &str) -> io::Result<PathBuf> {
    let mut name = path.canonicalize()?.into_os_string();
    name.push(suffix);
    Ok(name.into())
}

struct OpenFile {
    path: PathBuf,
    file: File,
    identity: (u64, u64),
}

impl OpenFile {
    fn at(path: PathBuf) -> Result<Self> {
        let file = File::open(&path).with_context(|| format!("cannot open {}", path.display()))?;
        Ok(Self { identity: identity(&file.metadata()?), path, file })
    }

    fn length_if_in_place(&self) -> Result<Option<u64>> {
        match fs::metadata(&self.path) {
            Ok(found) => Ok((identity(&found) == self.identity).then_some(found.len())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot reach {}", self.path.display())),
        }
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> (u64, u64) {
    (0, 0)
}

/// A file's first bytes, with zeros for those that it lacks. SQLite documents their layout.
struct Header([u8; 44]);

impl Header {
    fn of(mut file: &File) -> io::Result<Self> {
        let mut bytes = [0; _];
        file.rewind()?;
        file.chain(io::repeat(0)).read_exact(&mut bytes)?;
        Ok(Self(bytes))
    }

    fn is_blank(&self) -> bool {
        self.0 == [0; _]
    }

    /// A backup does not, until it is served.
    fn uses_wal(&self) -> bool {
        self.0[18..20] == [2, 2]
    }

    /// Of the -shm file: the bytes of the committed pages in the log.
    fn logged_bytes(&self) -> u64 {
        let page = u16::from_ne_bytes([self.0[14], self.0[15]]);
        let frames = u32::from_ne_bytes([self.0[16], self.0[17], self.0[18], self.0[19]]);
        u64::from(page) * u64::from(frames)
    }

    fn schema_cookie(&self) -> u32 {
        u32::from_be_bytes([self.0[40], self.0[41], self.0[42], self.0[43]])
    }
}
