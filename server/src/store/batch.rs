//! Rows to be written together. Many rooms' saves merge into one batch, and so into a few statements.

use anyhow::Result;
use hanoi_race_shared::protocol::{LoggedMove, Results};
use sqlx::AnyConnection;

use super::journal::write_log;
use super::leagues::LeagueStatement;
use super::sql::{Cell, run_for_rows};
use super::stored_json::{
    RaceDetails, RunDetails, SeatDetails, StoredGhost, StoredMatch, StoredRanking, StoredResults,
    StoredSettings, StoredStatus,
};
use crate::room::{Challenge, Moment, Parked, Rename, RoomHeader, Run, Save, SavedRace, SavedSeat};

/// In the order that they run in, which the foreign keys rely on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Statement {
    AddChallenge,
    AddRoom,
    PutRoom,
    PutSeat,
    PutSeatDetails,
    FreeSeat,
    PutRename,
    PutMatch,
    PutRace,
    AmendRace,
    PutRaceDetails,
    PutRun,
    PutRunDetails,
    AddRaceChallenge,
    ParkInterrupted,
    Park,
    Unpark,
    DropMoves,
    DropRoom,
    DropRace,
    KeepGhosts,
    DropChallenge,
    DropGhosts,
    DropRenames,
    PutClock,
    League(LeagueStatement),
}

macro_rules! insert_room {
    () => {
        "INSERT INTO rooms (id, watch, settings, challenge, host, stand_in, next_player, first_ghost, races,
            dailies, racing, active_at) {rows}"
    };
}

impl Statement {
    fn sql(self) -> &'static str {
        match self {
            Self::AddChallenge => "INSERT INTO challenges (id, puzzle, ranking, ghosts, created_at) {rows}",
            Self::AddRoom => insert_room!(),
            Self::PutRoom => concat!(
                insert_room!(),
                " ON CONFLICT (id) DO UPDATE SET settings = excluded.settings, challenge = excluded.challenge,
                    host = excluded.host, stand_in = excluded.stand_in, next_player = excluded.next_player,
                    first_ghost = excluded.first_ghost, races = excluded.races, dailies = excluded.dailies,
                    racing = excluded.racing, active_at = excluded.active_at"
            ),
            Self::PutSeat => {
                "INSERT INTO seats (room, player, name, token_hash, bot, sitting_out, wins, stars, away_since) {rows}
                ON CONFLICT (room, player) DO UPDATE SET sitting_out = excluded.sitting_out, wins = excluded.wins,
                    stars = excluded.stars, away_since = excluded.away_since"
            }
            Self::PutSeatDetails => {
                "INSERT INTO seat_details (room, player, details) {rows}
                ON CONFLICT (room, player) DO UPDATE SET details = excluded.details"
            }
            Self::PutRename => {
                "INSERT INTO renames (room, player, name) {rows}
                ON CONFLICT (room, player) DO UPDATE SET name = excluded.name"
            }
            Self::FreeSeat => {
                "DELETE FROM seats WHERE (room, player) IN (SELECT column1, column2 FROM ({rows}) AS freed)"
            }
            Self::PutRace => {
                "INSERT INTO races (id, room, number, puzzle, daily, par, shortest, ranking, time_limit_ms,
                    started_at, interrupted, ended_at, fewest, results) {rows}
                ON CONFLICT (id) DO UPDATE SET started_at = excluded.started_at, interrupted = excluded.interrupted,
                    ended_at = excluded.ended_at, fewest = excluded.fewest, results = excluded.results
                WHERE races.ended_at IS NULL"
            }
            // A column of nothing but nulls would have no type, so 0 stands for no `fewest`.
            Self::AmendRace => {
                "UPDATE races SET fewest = NULLIF(column2, 0), results = column3 FROM ({rows}) AS amended
                WHERE id = column1"
            }
            Self::PutRun => {
                "INSERT INTO runs (race, player, name, bot, ghost, self_reported, lag_ms, status, hinted, log) {rows}
                ON CONFLICT (race, player) DO UPDATE SET status = excluded.status, hinted = excluded.hinted,
                    self_reported = excluded.self_reported, log = excluded.log"
            }
            Self::PutMatch => {
                "INSERT INTO matches (room, races, state) {rows}
                ON CONFLICT (room) DO UPDATE SET races = excluded.races, state = excluded.state"
            }
            Self::PutRaceDetails => {
                "INSERT INTO race_details (race, details) {rows}
                ON CONFLICT (race) DO UPDATE SET details = excluded.details"
            }
            Self::PutRunDetails => {
                "INSERT INTO run_details (race, player, details) {rows}
                ON CONFLICT (race, player) DO UPDATE SET details = excluded.details"
            }
            Self::AddRaceChallenge => "INSERT INTO race_challenges (race, challenge) {rows} ON CONFLICT DO NOTHING",
            // Not if its room has been loaded since it was picked.
            Self::ParkInterrupted => {
                "INSERT INTO parked_races (race, lease, ends_at, grace_until, interrupted)
                SELECT column1, NULLIF(column2, 0), column3, column4, 1 FROM ({rows}) AS found, rooms
                WHERE id = column5 AND active_at = column6 AND (owner IS NULL OR owner = column2)
                ON CONFLICT DO NOTHING"
            }
            Self::Park => {
                "INSERT INTO parked_races (race, lease, ends_at, grace_until, interrupted)
                SELECT column1, owner, column3, column4, 0 FROM ({rows}) AS parked, rooms WHERE id = column2
                ON CONFLICT (race) DO UPDATE SET lease = excluded.lease, ends_at = excluded.ends_at,
                    grace_until = excluded.grace_until"
            }
            Self::Unpark => "DELETE FROM parked_races WHERE race IN ({rows})",
            Self::DropMoves => "DELETE FROM moves WHERE race IN ({rows})",
            // A room that was used after it was picked for expiry stays.
            Self::DropRoom => {
                "DELETE FROM rooms WHERE owner IS NULL
                    AND (id, active_at) IN (SELECT column1, column2 FROM ({rows}) AS expired)"
            }
            Self::DropRace => "DELETE FROM races WHERE id IN ({rows})",
            Self::KeepGhosts => {
                "INSERT INTO expired_challenges (id, ghosts) SELECT id, ghosts FROM challenges WHERE id IN ({rows})
                ON CONFLICT DO NOTHING"
            }
            Self::DropChallenge => "DELETE FROM challenges WHERE id IN ({rows})",
            Self::DropGhosts => "DELETE FROM expired_challenges WHERE id IN ({rows})",
            Self::DropRenames => "DELETE FROM renames WHERE room IN ({rows})",
            Self::PutClock => {
                "INSERT INTO clocks (name, moment) SELECT column1, max(column2) FROM ({rows}) AS read
                WHERE true GROUP BY column1 ON CONFLICT (name) DO UPDATE SET moment = excluded.moment"
            }
            Self::League(statement) => statement.sql(),
        }
    }
}

#[derive(Default)]
pub struct Batch(std::collections::BTreeMap<Statement, Vec<Vec<Cell>>>);

impl Batch {
    pub fn new_room(header: &RoomHeader, at: Moment) -> Self {
        let mut batch = Self::default();
        batch.add(Statement::AddRoom, room_row(header, false, at));
        batch
    }

    pub fn new_challenge(Challenge { id, key, ranking, ghosts, sender }: &Challenge, at: Moment) -> Self {
        let mut ghosts: Vec<_> = ghosts.iter().map(StoredGhost::from).collect();
        if *sender > 0 {
            ghosts[*sender].is_sender = true;
        }
        let row = vec![
            Cell::text(id),
            Cell::text(key),
            Cell::word(&StoredRanking::from(*ranking)),
            Cell::json(&ghosts),
            at.into(),
        ];
        let mut batch = Self::default();
        batch.add(Statement::AddChallenge, row);
        batch
    }

    pub fn of_save(save: &Save) -> Self {
        let room = Cell::text(save.header.ids.play);
        let mut batch = Self::default();
        batch.add(Statement::PutRoom, room_row(&save.header, save.is_racing, save.at));
        for seat in &save.seats {
            batch.add(Statement::PutSeat, seat_row(&room, seat));
            let details = SeatDetails::from(seat);
            // Only an amendment can take details back to their defaults.
            if details != SeatDetails::default() || save.amended.is_some() {
                batch.add(
                    Statement::PutSeatDetails,
                    vec![room.clone(), seat.player.into(), Cell::json(&details)],
                );
            }
        }
        for Rename { player, name } in &save.renames {
            batch.add(Statement::PutRename, vec![room.clone(), (*player).into(), Cell::text(name)]);
        }
        if let Some(results @ Results { race, fewest_found, .. }) = &save.amended {
            let json = Cell::json(&StoredResults::from(results));
            batch.add(Statement::AmendRace, vec![Cell::text(race), fewest_found.unwrap_or(0).into(), json]);
        }
        for &player in &save.freed_seats {
            batch.add(Statement::FreeSeat, vec![room.clone(), player.into()]);
        }
        if let Some(state) = save.r#match.clone().map(StoredMatch::from) {
            batch.add(Statement::PutMatch, vec![room.clone(), save.header.races.into(), Cell::json(&state)]);
        }
        if let Some(race) = &save.race {
            batch.add_race(&room, race);
            let id = Cell::text(race.header.id);
            match race.parked.filter(|_| save.has_parking_changed) {
                Some(Parked { ends_at, grace_until }) => {
                    batch.add(Statement::Park, vec![id, room, ends_at.into(), grace_until.into()]);
                }
                None if save.has_parking_changed => batch.add(Statement::Unpark, vec![id]),
                None => {}
            }
        }
        if let Some(attempt) = save.header.attempt {
            batch.add_attempt(save, attempt);
        }
        batch
    }

    fn add_race(&mut self, room: &Cell, race: &SavedRace) {
        let (id, challenge) = (Cell::text(race.header.id), race.header.challenge);
        self.add(Statement::PutRace, race_row(room, race));
        if let Some(details) = RaceDetails::unless_default(&race.header) {
            self.add(Statement::PutRaceDetails, vec![id.clone(), Cell::json(&details)]);
        }
        for run in &race.runs {
            let is_in_challenge = run.marks.is_recorded() && challenge.is_some();
            self.add(Statement::PutRun, run_row(&id, run, if is_in_challenge { &[] } else { &run.log }));
            if let Some(details) = RunDetails::unless_default(run) {
                self.add(Statement::PutRunDetails, vec![id.clone(), run.player.into(), Cell::json(&details)]);
            }
        }
        if race.results.is_some() {
            if let Some(challenge) = challenge {
                self.add(Statement::AddRaceChallenge, vec![id.clone(), Cell::text(challenge)]);
            }
            self.add(Statement::DropMoves, vec![id]);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(&mut self, statement: impl Into<Statement>, row: Vec<Cell>) {
        self.0.entry(statement.into()).or_default().push(row);
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (statement, rows) in other.0 {
            self.0.entry(statement).or_default().extend(rows);
        }
    }

    /// Counts the rows that it changed.
    pub(super) async fn run(&self, conn: &mut AnyConnection) -> Result<u64> {
        let mut changed = 0;
        for (statement, rows) in &self.0 {
            changed += run_for_rows(conn, statement.sql(), rows).await?;
        }
        Ok(changed)
    }
}

fn room_row(header: &RoomHeader, is_racing: bool, at: Moment) -> Vec<Cell> {
    vec![
        Cell::text(header.ids.play),
        Cell::text(header.ids.watch),
        Cell::json(&StoredSettings::from(header.settings.clone())),
        header.settings.challenge.as_ref().map(Cell::text).into(),
        header.host.into(),
        header.stand_in.into(),
        header.next_player.into(),
        header.first_ghost.into(),
        header.races.into(),
        Cell::json(&header.dailies),
        is_racing.into(),
        at.into(),
    ]
}

fn seat_row(room: &Cell, seat: &SavedSeat) -> Vec<Cell> {
    vec![
        room.clone(),
        seat.player.into(),
        Cell::text(&seat.name),
        Cell::text(&seat.token_hash),
        seat.bot.into(),
        seat.out.into(),
        seat.score.wins.into(),
        seat.score.stars.into(),
        seat.away_since.into(),
    ]
}

fn race_row(room: &Cell, SavedRace { header: race, results, .. }: &SavedRace) -> Vec<Cell> {
    let results = results.as_ref();
    vec![
        Cell::text(race.id),
        room.clone(),
        race.number.into(),
        Cell::text(&race.puzzle.key),
        race.puzzle.daily.map(Cell::text).into(),
        race.puzzle.par.into(),
        race.puzzle.shortest.into(),
        Cell::word(&StoredRanking::from(race.ranking)),
        race.time_limit_ms.into(),
        race.started_at.into(),
        race.interrupted.into(),
        results.map(|results| Cell::Number(results.ended_at.as_millisecond())).into(),
        results.and_then(|results| results.fewest_found).into(),
        results.map(|results| Cell::json(&StoredResults::from(results))).into(),
    ]
}

fn run_row(race: &Cell, run: &Run, log: &[LoggedMove]) -> Vec<Cell> {
    vec![
        race.clone(),
        run.player.into(),
        Cell::text(&run.name),
        run.marks.bot.into(),
        run.marks.ghost.into(),
        run.marks.self_reported.into(),
        run.lag_ms.into(),
        Cell::word(&StoredStatus::from(run.status)),
        run.hinted.into(),
        Cell::Text(write_log(log)),
    ]
}
