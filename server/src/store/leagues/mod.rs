//! Reading leagues and their members.

mod days;
mod edit;
mod expiry;
mod statements;
mod summaries;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use hanoi_race_shared::protocol::MemberId;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe};

pub use self::edit::LeagueEdit;
pub(super) use self::statements::LeagueStatement;
use super::Store;
use super::sql::{Columns, in_list};
use super::stored_json::StoredRanking;
use crate::ids::Id;
use crate::league::{League, Member};

impl Store {
    pub async fn league(&self, id: Id) -> Result<Option<League>> {
        read_league(&mut *self.reads.acquire().await?, id).await
    }

    /// All of the league's members, and those of `named` who have gone.
    pub async fn members_with(
        &self,
        league: &League,
        named: impl IntoIterator<Item = MemberId>,
    ) -> Result<BTreeMap<MemberId, Member>> {
        let mut all: BTreeMap<_, _> = league.members.iter().map(|one| (one.id, one.clone())).collect();
        let others: BTreeSet<_> = named.into_iter().filter(|id| !all.contains_key(id)).collect();
        if !others.is_empty() {
            let found = read_members(&mut *self.reads.acquire().await?, league.id, others).await?;
            all.extend(found.into_iter().map(|one| (one.id, one)));
        }
        Ok(all)
    }
}

async fn read_league(conn: &mut AnyConnection, id: Id) -> Result<Option<League>> {
    let of_league = |find| sqlx::query(find).bind(id.to_string());
    let find = of_league("SELECT * FROM leagues WHERE id = $1 AND deleted = 0");
    let Some(row) = find.fetch_optional(&mut *conn).await? else { return Ok(None) };
    let members = of_league(
        "SELECT * FROM league_members WHERE league = $1 AND token_hash IS NOT NULL ORDER BY member",
    );
    Ok(Some(League {
        id,
        name: row.text("name")?,
        puzzle: row.parsed("puzzle")?,
        ranking: row.word::<StoredRanking>("ranking")?.into(),
        hints: row.flag("hints")?,
        locked: row.flag("locked")?,
        owner: row.optional_number("owner")?,
        next_member: row.number("next_member")?,
        amendments: row.number("amendments")?,
        created: row.parsed("created")?,
        members: members.fetch_all(conn).await?.iter().map(member).collect::<Result<_>>()?,
    }))
}

/// Whether or not they have gone.
async fn read_members(
    conn: &mut AnyConnection,
    league: Id,
    ids: impl IntoIterator<Item = MemberId>,
) -> Result<Vec<Member>> {
    let find = format!("SELECT * FROM league_members WHERE league = $1 AND member IN ({})", in_list(ids));
    let find = sqlx::query(AssertSqlSafe(find)).persistent(false).bind(league.to_string());
    find.fetch_all(conn).await?.iter().map(member).collect()
}

fn member(row: &AnyRow) -> Result<Member> {
    Ok(Member {
        id: row.number("member")?,
        name: row.text("name")?,
        token_hash: row.optional_text("token_hash")?,
        is_named_by_owner: row.flag("named_by_owner")?,
        joined: row.parsed("joined")?,
        last_date: row.optional_parsed("last_date")?,
    })
}
