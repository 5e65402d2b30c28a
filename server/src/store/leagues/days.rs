//! Reading a league's boards, attempts and entries.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use hanoi_race_shared::protocol::{LoggedMove, Marks, MemberId, Standing};
use jiff::ToSpan;
use jiff::civil::Date;
use sqlx::AssertSqlSafe;

use crate::day::timestamp;
use crate::ids::{Id, RoomCode, RoomIds};
use crate::league::{Day, Entry, League, ScoredDay, open_dates};
use crate::room::{Ghost, Lineup};
use crate::store::rooms::{puzzle, room_ids};
use crate::store::sql::{Columns, damaged, in_list};
use crate::store::stored_json::StoredEndedRun;
use crate::store::{Store, journal};

impl Store {
    /// One for each of `dates`, in order.
    pub async fn league_days(&self, league: &League, dates: RangeInclusive<Date>) -> Result<Vec<ScoredDay>> {
        let (first, last) = dates.into_inner();
        let read = |find| {
            let find = sqlx::query(find).bind(league.id.to_string());
            find.bind(first.to_string()).bind(last.to_string()).fetch_all(&self.reads)
        };
        let mut days: BTreeMap<_, _> = (first.series(1.day()).take_while(|&date| date <= last))
            .map(|date| (date, Day { date, puzzle: None, entries: Vec::new() }))
            .collect();
        let entries = "SELECT date, member, disqualified, started_at, ended FROM league_attempts
            WHERE league = $1 AND date BETWEEN $2 AND $3 AND started_at IS NOT NULL ORDER BY date, member";
        for row in read(entries).await? {
            days.get_mut(&row.parsed("date")?).with_context(|| damaged("date"))?.entries.push(Entry {
                member: row.number("member")?,
                started_at: timestamp(row.number("started_at")?),
                is_disqualified: row.flag("disqualified")?,
                ended: row.optional_json::<StoredEndedRun>("ended")?.map(Into::into),
            });
        }
        // After the entries, so that each of those has its board.
        for row in read("SELECT * FROM league_days WHERE league = $1 AND date BETWEEN $2 AND $3").await? {
            days.get_mut(&row.parsed("date")?).with_context(|| damaged("date"))?.puzzle = Some(puzzle(&row)?);
        }
        Ok(days.into_values().map(|day| day.scored(league.ranking)).collect())
    }

    pub async fn league_day(&self, league: &League, date: Date) -> Result<ScoredDay> {
        self.league_days(league, date..=date).await?.pop().context("a date has a day")
    }

    /// The latest date before `date` that has a board.
    pub async fn league_date_before(&self, league: Id, date: Date) -> Result<Option<Date>> {
        let find = "SELECT date FROM league_days WHERE league = $1 AND date < $2 ORDER BY date DESC LIMIT 1";
        let find = sqlx::query(find).bind(league.to_string()).bind(date.to_string());
        find.fetch_optional(&self.reads).await?.map(|row| row.parsed("date")).transpose()
    }

    /// The moves of each of `standings`, which are some of that date's.
    pub async fn league_logs(
        &self,
        league: Id,
        date: Date,
        standings: &[&Standing],
    ) -> Result<Vec<Vec<LoggedMove>>> {
        if standings.is_empty() {
            return Ok(Vec::new());
        }
        let members = in_list(standings.iter().map(|standing| standing.player));
        let find = format!(
            "SELECT member, log FROM league_attempts WHERE league = $1 AND date = $2 AND member IN ({members})"
        );
        let find = sqlx::query(AssertSqlSafe(find)).persistent(false).bind(league.to_string());
        let mut logs = HashMap::<MemberId, _>::new();
        for row in find.bind(date.to_string()).fetch_all(&self.reads).await? {
            logs.insert(row.number("member")?, journal::read_log(&row.text("log")?)?);
        }
        Ok(standings.iter().map(|standing| logs.remove(&standing.player).unwrap_or_default()).collect())
    }

    pub async fn league_ghosts(&self, league: &League, day: &ScoredDay) -> Result<Vec<Ghost>> {
        let chosen = day.ghosts();
        let members = self.members_with(league, chosen.iter().map(|run| run.player)).await?;
        let logs = self.league_logs(league.id, day.day.date, &chosen).await?;
        let ghost = |(run, log): (&Standing, _)| {
            let name = members.get(&run.player).with_context(|| damaged("member"))?.name.clone();
            Ok(Ghost { name, marks: Marks { ghost: true, ..run.marks }, hinted: run.hinted, log })
        };
        chosen.into_iter().zip(logs).map(ghost).collect()
    }

    /// The dates from `since` on whose attempts a member has ended.
    pub async fn dates_played(&self, league: Id, member: MemberId, since: Date) -> Result<Vec<Date>> {
        let find = "SELECT date FROM league_attempts
            WHERE league = $1 AND member = $2 AND date >= $3 AND ended IS NOT NULL";
        let find = sqlx::query(find).bind(league.to_string()).bind(i64::from(member)).bind(since.to_string());
        find.fetch_all(&self.reads).await?.iter().map(|row| row.parsed("date")).collect()
    }

    /// A member's attempts that are under way, by date.
    pub async fn attempts_under_way(&self, league: Id, member: MemberId) -> Result<BTreeMap<Date, RoomCode>> {
        let find = "SELECT date, room FROM league_attempts
            WHERE league = $1 AND member = $2 AND started_at IS NOT NULL AND ended IS NULL";
        let rows = sqlx::query(find).bind(league.to_string()).bind(i64::from(member)).fetch_all(&self.reads);
        rows.await?.iter().map(|row| Ok((row.parsed("date")?, row.room_code("room")?))).collect()
    }

    /// Who is in a room's attempt now, and its date. None if its member or its league has gone.
    ///
    /// Its entrants take far more reading, and come only with a day on which it can be started.
    pub async fn lineup(&self, room: RoomCode, start_on: Option<Date>) -> Result<Option<(Lineup, Date)>> {
        let find = "SELECT league, date, started_at, members.name, token_hash FROM league_attempts
            JOIN league_members AS members USING (league, member) JOIN leagues ON id = league
            WHERE room = $1 AND token_hash IS NOT NULL AND deleted = 0";
        let row = sqlx::query(find).bind(room.to_string()).fetch_optional(&self.reads).await?;
        let Some(row) = row else { return Ok(None) };
        let (date, mut entrants) = (row.parsed("date")?, None);
        if start_on.is_some_and(|today| open_dates(today).contains(&date))
            && row.optional_number::<i64>("started_at")?.is_none()
        {
            let id = Id::parse(&row.text("league")?).with_context(|| damaged("league"))?;
            let Some(league) = self.league(id).await? else { return Ok(None) };
            let ghosts = self.league_ghosts(&league, &self.league_day(&league, date).await?).await?;
            entrants = Some((row.text("name")?, ghosts));
        }
        Ok(Some((Lineup { token_hash: row.text("token_hash")?, entrants }, date)))
    }

    /// The rooms of attempts that a restart caught in their countdowns, and that no server has.
    pub async fn attempts_without_races(&self) -> Result<Vec<RoomIds>> {
        let find = "SELECT id, watch FROM league_attempts JOIN rooms ON id = room
            WHERE started_at IS NOT NULL AND ended IS NULL AND races = 0 AND owner IS NULL";
        sqlx::query(find).fetch_all(&self.reads).await?.iter().map(room_ids).collect()
    }
}
