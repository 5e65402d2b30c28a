//! The statements that write leagues, and the rows that an attempt's room adds to its saves.

use crate::league::League;
use crate::room::{ATTEMPT_PLAYER, Attempt, Challenge, EndedRun, Moment, Save};
use crate::store::Batch;
use crate::store::batch::Statement;
use crate::store::sql::Cell;
use crate::store::stored_json::{StoredEndedRun, StoredGhost, StoredRanking};

/// In the order that they run in, which is after all of a room's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeagueStatement {
    PutLeague,
    DeleteLeague,
    PutMember,
    DropMember,
    AddDay,
    AddAttempt,
    PutAttemptRoom,
    BeginAttempt,
    EndAttempt,
    AmendEntry,
    AddSummary,
    DropSummaries,
    DropAttemptRaces,
    DropAttempt,
    DropLeague,
}

impl From<LeagueStatement> for Statement {
    fn from(statement: LeagueStatement) -> Self {
        Self::League(statement)
    }
}

impl LeagueStatement {
    pub fn sql(self) -> &'static str {
        match self {
            Self::PutLeague => {
                "INSERT INTO leagues (id, name, puzzle, ranking, hints, locked, owner, next_member, amendments,
                    created, active_at) {rows}
                ON CONFLICT (id) DO UPDATE SET name = excluded.name, locked = excluded.locked, owner = excluded.owner,
                    next_member = excluded.next_member, amendments = excluded.amendments,
                    active_at = excluded.active_at"
            }
            // A league that was used after it was picked for expiry stays.
            Self::DeleteLeague => {
                "UPDATE leagues SET deleted = 1
                WHERE (id, active_at) IN (SELECT column1, column2 FROM ({rows}) AS picked)"
            }
            Self::PutMember => {
                "INSERT INTO league_members (league, member, name, token_hash, named_by_owner, joined, last_date) {rows}
                ON CONFLICT (league, member) DO UPDATE SET name = excluded.name, token_hash = excluded.token_hash,
                    named_by_owner = excluded.named_by_owner, last_date = excluded.last_date"
            }
            Self::DropMember => {
                "DELETE FROM league_members WHERE (league, member) IN (SELECT column1, column2 FROM ({rows}) AS gone)"
            }
            Self::AddDay => "INSERT INTO league_days (league, date, puzzle, daily, par, shortest) {rows}",
            Self::AddAttempt => {
                "INSERT INTO league_attempts (league, date, member, room) {rows}
                ON CONFLICT (league, date, member) DO NOTHING"
            }
            Self::PutAttemptRoom => {
                "INSERT INTO attempt_rooms (room, puzzle, ghosts, begun) {rows}
                ON CONFLICT (room) DO UPDATE SET ghosts = excluded.ghosts, begun = excluded.begun"
            }
            Self::BeginAttempt => {
                "UPDATE league_attempts SET started_at = column2 FROM ({rows}) AS begun
                WHERE room = column1 AND started_at IS NULL"
            }
            // The run may have been stored by an earlier save.
            Self::EndAttempt => {
                "UPDATE league_attempts
                SET ended = column2, log = (SELECT runs.log FROM runs WHERE race = column3 AND player = column4)
                FROM ({rows}) AS results WHERE room = column1 AND ended IS NULL"
            }
            Self::AmendEntry => {
                "UPDATE league_attempts SET disqualified = column2 FROM ({rows}) AS amended WHERE room = column1"
            }
            Self::AddSummary => {
                "INSERT INTO league_months (league, month, champions, points, streaks) {rows} ON CONFLICT DO NOTHING"
            }
            // From the month of each room's attempt on.
            Self::DropSummaries => {
                "DELETE FROM league_months WHERE (league, month) IN (
                    SELECT league, month FROM league_attempts JOIN league_months AS later USING (league)
                    WHERE room IN ({rows}) AND later.month >= substr(date, 1, 7))"
            }
            Self::DropAttemptRaces => "DELETE FROM races WHERE room IN ({rows})",
            Self::DropAttempt => "DELETE FROM league_attempts WHERE room IN ({rows})",
            Self::DropLeague => "DELETE FROM leagues WHERE id IN ({rows})",
        }
    }
}

impl Batch {
    pub fn of_league(league: &League, at: Moment) -> Self {
        let row = vec![
            Cell::text(league.id),
            Cell::text(&league.name),
            Cell::text(&league.puzzle),
            Cell::word(&StoredRanking::from(league.ranking)),
            league.hints.into(),
            league.locked.into(),
            league.owner.into(),
            league.next_member.into(),
            league.amendments.into(),
            Cell::text(league.created),
            at.into(),
        ];
        let mut batch = Self::default();
        batch.add(LeagueStatement::PutLeague, row);
        batch
    }

    /// An entry is written in the same commit as the start or the results that it tells of.
    pub(in crate::store) fn add_attempt(&mut self, save: &Save, attempt: Attempt) {
        let (room, has_begun) = (Cell::text(save.header.ids.play), attempt == Attempt::Begun);
        if let Some(Challenge { key, ghosts, .. }) = &save.attempt {
            let ghosts: Vec<_> = ghosts.iter().map(StoredGhost::from).collect();
            let row = vec![room.clone(), Cell::text(key), Cell::json(&ghosts), has_begun.into()];
            self.add(LeagueStatement::PutAttemptRoom, row);
            if has_begun {
                self.add(LeagueStatement::BeginAttempt, vec![room.clone(), save.at.into()]);
                // Only a clock that was ahead can have left any.
                self.add(LeagueStatement::DropSummaries, vec![room.clone()]);
            }
        }
        if let Some(ended) = save.race.as_ref().and_then(|race| EndedRun::of(race.results.as_ref()?)) {
            let (race, ended) = (Cell::text(&ended.race), Cell::json(&StoredEndedRun::from(ended)));
            self.add(LeagueStatement::EndAttempt, vec![room, ended, race, ATTEMPT_PLAYER.into()]);
        }
    }
}
