//! Changing a league. Each change is a transaction that holds the league's row, so those of all nodes take turns.

use anyhow::Result;
use hanoi_race_shared::protocol::MemberId;
use jiff::civil::Date;
use tokio::sync::OwnedMutexGuard;

use super::{LeagueStatement, read_league, read_members};
use crate::ids::{Id, RoomCode};
use crate::league::{League, Member};
use crate::room::{Moment, Puzzle, Save};
use crate::store::rooms::puzzle;
use crate::store::sql::{Cell, Columns};
use crate::store::{Batch, Store, WriteTransaction};

/// Dropping it changes nothing.
pub struct LeagueEdit {
    /// It is stored as it stands at the commit, but for its members.
    pub league: League,
    pub now: Moment,
    batch: Batch,
    tx: WriteTransaction,
    store: Store,
    _turn: OwnedMutexGuard<()>,
}

pub struct StoredAttempt {
    pub room: RoomCode,
    pub has_begun: bool,
    /// False once that has expired.
    pub has_room: bool,
}

impl Store {
    /// None if there is no such league.
    pub async fn edit_league(&self, id: Id) -> Result<Option<LeagueEdit>> {
        let _turn = self.league_turn.clone().lock_owned().await;
        let now = self.now().await?;
        let mut tx = self.begin_writing().await?;
        let hold = sqlx::query("UPDATE leagues SET active_at = active_at WHERE id = $1").bind(id.to_string());
        hold.execute(&mut *tx).await?;
        let (batch, store) = (Batch::default(), self.clone());
        Ok(read_league(&mut tx, id).await?.map(|league| LeagueEdit { league, now, batch, tx, store, _turn }))
    }
}

impl LeagueEdit {
    /// Whether or not they have gone.
    pub async fn any_member(&mut self, id: MemberId) -> Result<Option<Member>> {
        Ok(read_members(&mut self.tx, self.league.id, [id]).await?.pop())
    }

    /// How many have gone who asked for an attempt at `date` or a later one.
    pub async fn gone_since(&mut self, date: Date) -> Result<usize> {
        let count = "SELECT count(*) AS gone FROM league_members
            WHERE league = $1 AND token_hash IS NULL AND last_date >= $2";
        let count = sqlx::query(count).bind(self.league.id.to_string()).bind(date.to_string());
        count.fetch_one(&mut *self.tx).await?.number("gone")
    }

    pub async fn attempt(&mut self, date: Date, member: MemberId) -> Result<Option<StoredAttempt>> {
        let find = "SELECT room, started_at, id FROM league_attempts LEFT JOIN rooms ON id = room
            WHERE league = $1 AND date = $2 AND member = $3";
        let find = sqlx::query(find).bind(self.league.id.to_string()).bind(date.to_string());
        let Some(row) = find.bind(i64::from(member)).fetch_optional(&mut *self.tx).await? else {
            return Ok(None);
        };
        Ok(Some(StoredAttempt {
            room: row.room_code("room")?,
            has_begun: row.optional_number::<i64>("started_at")?.is_some(),
            has_room: row.optional_text("id")?.is_some(),
        }))
    }

    /// The date's board, which is `drawn` unless it has one already.
    pub async fn board_of(&mut self, date: Date, drawn: Puzzle) -> Result<Puzzle> {
        let find = sqlx::query("SELECT * FROM league_days WHERE league = $1 AND date = $2");
        let find = find.bind(self.league.id.to_string()).bind(date.to_string());
        if let Some(row) = find.fetch_optional(&mut *self.tx).await? {
            return puzzle(&row);
        }
        let Puzzle { key, daily, par, shortest } = &drawn;
        let row = [
            Cell::text(date),
            Cell::text(key),
            daily.map(Cell::text).into(),
            (*par).into(),
            (*shortest).into(),
        ];
        self.add(LeagueStatement::AddDay, row);
        Ok(drawn)
    }

    /// One who has gone is kept only if an entry may need their name.
    pub fn put_member(&mut self, member: Member) {
        let Member { id, name, token_hash, is_named_by_owner, joined, last_date } = member;
        if token_hash.is_none() && last_date.is_none() {
            return self.add(LeagueStatement::DropMember, [id.into()]);
        }
        let (token_hash, last_date) = (token_hash.map(Cell::Text).into(), last_date.map(Cell::text).into());
        let row = [
            id.into(),
            Cell::Text(name),
            token_hash,
            is_named_by_owner.into(),
            Cell::text(joined),
            last_date,
        ];
        self.add(LeagueStatement::PutMember, row);
    }

    pub fn put_attempt(&mut self, date: Date, member: Member, room: &Save) {
        self.add(
            LeagueStatement::AddAttempt,
            [Cell::text(date), member.id.into(), Cell::text(room.header.ids.play)],
        );
        self.put_member(Member { last_date: member.last_date.max(Some(date)), ..member });
        self.batch.merge(Batch::of_save(room));
    }

    pub fn amend_entry(&mut self, attempt: &StoredAttempt, is_disqualified: bool) {
        self.batch.add(LeagueStatement::AmendEntry, vec![Cell::text(attempt.room), is_disqualified.into()]);
        self.batch.add(LeagueStatement::DropSummaries, vec![Cell::text(attempt.room)]);
    }

    pub fn delete_league(&mut self) {
        self.add(LeagueStatement::DeleteLeague, [self.now.into()]);
    }

    /// Also counts as a use of the league.
    pub async fn commit(mut self) -> Result<()> {
        let mut batch = std::mem::take(&mut self.batch);
        batch.merge(Batch::of_league(&self.league, self.now));
        self.commit_only(batch).await
    }

    pub(super) async fn commit_only(mut self, batch: Batch) -> Result<()> {
        batch.run(&mut self.tx).await?;
        self.tx.commit().await?;
        self.store.check_files()
    }

    /// The row's first cell is the league.
    fn add(&mut self, statement: LeagueStatement, rest: impl IntoIterator<Item = Cell>) {
        self.batch.add(statement, [Cell::text(self.league.id)].into_iter().chain(rest).collect());
    }
}
