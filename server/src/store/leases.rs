//! Leases and the ownership of rooms, on PostgreSQL and by its clock.

use std::time::Duration;

use anyhow::{Context, Result};
use sqlx::{Any, AnyConnection, Executor};

use super::sql::Columns;
use super::{Store, clocks, journal};
use crate::ids::RoomCode;
use crate::room::Moment;

macro_rules! now_ms {
    () => {
        "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)"
    };
}

pub(super) async fn now(db: impl Executor<'_, Database = Any>) -> Result<Moment> {
    sqlx::query(concat!("SELECT ", now_ms!(), " AS now")).fetch_one(db).await?.number("now")
}

/// Numbers a lease. No number is given twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Epoch(pub i64);

impl Epoch {
    /// On SQLite, a lock on the file does the work of a lease.
    pub const NONE: Self = Self(0);
}

#[derive(Debug, PartialEq)]
pub enum Owner {
    /// `claim` is needed to release the room.
    Us {
        claim: i64,
    },
    Other(Epoch),
    /// It was released just now, or has expired.
    Nobody,
}

/// Fails if the lease is gone, and keeps it from being revoked until this transaction ends.
pub(super) async fn fence(conn: &mut AnyConnection, epoch: Epoch) -> Result<()> {
    let hold = sqlx::query("SELECT epoch FROM leases WHERE epoch = $1 FOR KEY SHARE").bind(epoch.0);
    hold.fetch_optional(conn).await?.map(drop).context("this server's lease has been revoked")
}

impl Store {
    /// None while another lease rules this one out: a `sole` lease stands alone.
    pub async fn take_lease(&self, sole: bool, length: Duration) -> Result<Option<Epoch>> {
        let mut tx = self.writes.begin().await?;
        // The row's lock makes servers that start together take turns.
        let next = sqlx::query("UPDATE site SET last_epoch = last_epoch + 1 RETURNING last_epoch");
        let epoch = Epoch(next.fetch_one(&mut *tx).await?.number("last_epoch")?);
        let take = concat!(
            "INSERT INTO leases (epoch, sole, expires_at) SELECT $1, $2, $3 + ",
            now_ms!(),
            " WHERE NOT EXISTS (SELECT 1 FROM leases WHERE sole + $2 > 0)"
        );
        let take = sqlx::query(take).bind(epoch.0).bind(i64::from(sole)).bind(length.as_millis() as i64);
        let taken = take.execute(&mut *tx).await?.rows_affected() == 1;
        if taken {
            let now = now(&mut *tx).await?;
            clocks::prolong_outages(&mut tx, now).await?;
        }
        tx.commit().await?;
        Ok(taken.then_some(epoch))
    }

    /// False if the lease has been revoked.
    pub async fn renew_lease(&self, epoch: Epoch, length: Duration) -> Result<bool> {
        let renew =
            sqlx::query(concat!("UPDATE leases SET expires_at = $2 + ", now_ms!(), " WHERE epoch = $1"));
        let renewed = renew.bind(epoch.0).bind(length.as_millis() as i64).execute(&self.writes).await?;
        Ok(renewed.rows_affected() == 1)
    }

    /// Frees the rooms of all lapsed leases but `spared`, and tells whether there were any.
    pub async fn revoke_lapsed_leases(&self, spared: Epoch) -> Result<bool> {
        let lapsed = concat!(
            "SELECT epoch FROM leases WHERE epoch <> $1 AND expires_at < ",
            now_ms!(),
            " FOR UPDATE SKIP LOCKED"
        );
        self.revoke(lapsed, spared).await
    }

    /// Rises whenever a lease is given up or revoked.
    pub async fn ended_leases(&self) -> Result<i64> {
        let count = sqlx::query("SELECT last_epoch - (SELECT count(*) FROM leases) AS ended FROM site");
        count.fetch_one(&self.reads).await?.number("ended")
    }

    pub async fn give_up_lease(&self, epoch: Epoch) -> Result<()> {
        self.revoke("SELECT epoch FROM leases WHERE epoch = $1 FOR UPDATE", epoch).await.map(drop)
    }

    /// All in one transaction, so whoever gets a room gets its moves and its outage too.
    async fn revoke(&self, lock: &'static str, parameter: Epoch) -> Result<bool> {
        let mut tx = self.writes.begin().await?;
        let revoked = sqlx::query(lock).bind(parameter.0).fetch_all(&mut *tx).await?;
        for lease in &revoked {
            let epoch = Epoch(lease.number("epoch")?);
            journal::fold(&mut tx, epoch).await?;
            let now = now(&mut *tx).await?;
            // While its rooms still name it.
            clocks::record_outage(&mut tx, epoch, now).await?;
            sqlx::query("DELETE FROM leases WHERE epoch = $1").bind(epoch.0).execute(&mut *tx).await?;
        }
        tx.commit().await?;
        Ok(!revoked.is_empty())
    }

    /// Takes the room if nobody has it. The foreign key refuses an `epoch` that has been revoked.
    pub async fn claim_room(&self, room: RoomCode, epoch: Epoch) -> Result<Owner> {
        let claim = "UPDATE rooms SET owner = $2, claims = claims + 1
            WHERE id = $1 AND (owner IS NULL OR owner = $2) RETURNING claims";
        let room = room.to_string();
        if let Some(row) = sqlx::query(claim).bind(&room).bind(epoch.0).fetch_optional(&self.reads).await? {
            return Ok(Owner::Us { claim: row.number("claims")? });
        }
        let ask = sqlx::query("SELECT owner FROM rooms WHERE id = $1 AND owner IS NOT NULL").bind(&room);
        Ok(match ask.fetch_optional(&self.reads).await? {
            Some(row) => Owner::Other(Epoch(row.number("owner")?)),
            None => Owner::Nobody,
        })
    }

    /// Does nothing if the room has been claimed again since, so it may safely arrive late.
    pub async fn release_room(&self, room: RoomCode, claim: i64) -> Result<()> {
        let release = sqlx::query("UPDATE rooms SET owner = NULL WHERE id = $1 AND claims = $2");
        release.bind(room.to_string()).bind(claim).execute(&self.reads).await?;
        Ok(())
    }
}
