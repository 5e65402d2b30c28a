//! What an operator can do about a database that cannot be opened.

use std::io;

use super::Database;

/// `SQLITE_FULL`, and the I/O errors of a write and of making the -shm file, which is where a start meets it.
const SQLITE_NO_ROOM: [&str; 4] = ["13", "778", "4618", "4874"];

const MAKE_ROOM: &str = "its disk seems to be full; free some megabytes there, or move it with its -wal file \
    to a larger disk";
/// sqlx always sends this parameter, and its `Any` driver has no way to leave it out.
const SET_UP_PGBOUNCER: &str = "put `ignore_startup_parameters = extra_float_digits` in pgbouncer.ini";

impl Database {
    /// Names this database in `error`, and adds what to do where that is known.
    pub(super) fn cannot_use(&self, error: anyhow::Error) -> anyhow::Error {
        let error = match error.chain().find_map(|cause| self.advice(cause)) {
            Some(advice) => error.context(advice),
            None => error,
        };
        error.context(format!("cannot use the database {self}"))
    }

    fn advice(&self, cause: &(dyn std::error::Error + 'static)) -> Option<&'static str> {
        if let Some(error) = cause.downcast_ref::<io::Error>() {
            let is_full = matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded);
            return is_full.then_some(MAKE_ROOM);
        }
        let error = cause.downcast_ref::<sqlx::Error>()?.as_database_error()?;
        match self {
            Self::Sqlite(_) => SQLITE_NO_ROOM.contains(&&*error.code()?).then_some(MAKE_ROOM),
            Self::Postgres(_) => error.message().contains("extra_float_digits").then_some(SET_UP_PGBOUNCER),
        }
    }
}
