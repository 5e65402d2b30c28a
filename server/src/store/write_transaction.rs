//! Transactions that write while the server runs.
//!
//! SQLite takes one at a time, and would make another sleep and try again. Here they queue instead, in order.

use std::ops::{Deref, DerefMut};

use anyhow::Result;
use sqlx::{Any, AnyConnection, Transaction};
use tokio::sync::OwnedMutexGuard;

use super::Store;

pub struct WriteTransaction {
    tx: Transaction<'static, Any>,
    _turn: Option<OwnedMutexGuard<()>>,
}

impl Store {
    pub(super) async fn begin_writing(&self) -> Result<WriteTransaction> {
        let _turn = if self.is_postgres { None } else { Some(self.sqlite_turn.clone().lock_owned().await) };
        self.check_files()?;
        Ok(WriteTransaction { tx: self.writes.begin().await?, _turn })
    }
}

impl WriteTransaction {
    pub async fn commit(self) -> Result<()> {
        Ok(self.tx.commit().await?)
    }
}

impl Deref for WriteTransaction {
    type Target = AnyConnection;

    fn deref(&self) -> &AnyConnection {
        &self.tx
    }
}

impl DerefMut for WriteTransaction {
    fn deref_mut(&mut self) -> &mut AnyConnection {
        &mut self.tx
    }
}
