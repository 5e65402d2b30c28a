//! Ended races, and the review of one run in one.

use anyhow::Context;
use axum::Extension;
use axum::extract::{Path, State};
use axum::response::Response;
use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{
    Code, LoggedMove, RaceRecord, RecordedRun, Refusal, Results, RunReview, Standing,
};
use jiff::civil::Date;

use super::{Answer, App, AppState, Asker, solver_turn};
use crate::ids::Id;
use crate::store::Store;
use crate::web::history::{self, PIECE_BYTES, Parts};
use crate::web::site::Visitor;

/// The most that JSON takes for a move, and for a standing with no name.
const MOVE_BYTES: usize = 44;
const STANDING_BYTES: usize = 360;
/// Closes the standings, which are a record's last field, and the record.
const RECORD_END: &[u8] = b"]}";

pub async fn find(store: &Store, race: &str) -> Answer<Results> {
    let unknown =
        || Refusal::new(Code::NotFound, "There is no such race. It may not have ended yet, or have expired.");
    Ok(store.results(Id::parse(race).ok_or_else(unknown)?).await?.ok_or_else(unknown)?)
}

pub async fn record(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(race): Path<String>,
) -> Answer<Response> {
    let open = async move |store: &Store| Ok(Record::new(find(store, &race).await?, Logs::OfRace));
    history::send(app, &visitor, "application/json", open).await
}

/// A `RaceRecord`, of which only a few runs are in memory at a time.
pub struct Record {
    results: Results,
    logs: Logs,
    runs_written: usize,
}

/// Where a record's moves are stored.
pub enum Logs {
    OfRace,
    OfLeagueDay(Id, Date),
}

impl Record {
    pub fn new(results: Results, logs: Logs) -> Self {
        Self { results, logs, runs_written: 0 }
    }

    async fn logs_of(&self, store: &Store, standings: &[&Standing]) -> anyhow::Result<Vec<Vec<LoggedMove>>> {
        match self.logs {
            Logs::OfRace => store.run_logs(&self.results, standings).await,
            Logs::OfLeagueDay(league, date) => store.league_logs(league, date, standings).await,
        }
    }
}

impl Parts for Record {
    fn held_bytes(&self) -> usize {
        let standings = &self.results.standings;
        let runs = || standings.iter().map(run_bytes);
        let piece = runs().sum::<usize>().min(PIECE_BYTES + runs().max().unwrap_or(0));
        // These are in the results, and in the first piece.
        let table = self.results.r#match.iter().flat_map(|view| &view.table).map(|row| &row.name);
        let others = table.chain(self.results.away.iter().map(|one| &one.name));
        piece
            + standings.iter().map(|standing| size_of::<Standing>() + standing.name.len()).sum::<usize>()
            + others.map(|name| 2 * (STANDING_BYTES + name.len())).sum::<usize>()
            + 2 * STANDING_BYTES * self.results.boards.len()
    }

    async fn write_next(&mut self, store: &Store, piece: &mut Vec<u8>) -> anyhow::Result<bool> {
        if self.runs_written == 0 {
            let record = serde_json::to_vec(&without_runs(&self.results))?;
            piece.extend(record.strip_suffix(RECORD_END).context("a record ends with its standings")?);
        }
        let (mut standings, mut bytes) = (Vec::new(), piece.len());
        for standing in &self.results.standings[self.runs_written..] {
            standings.push(standing);
            bytes += run_bytes(standing);
            if bytes >= PIECE_BYTES {
                break;
            }
        }
        let logs = self.logs_of(store, &standings).await?;
        for (standing, log) in standings.into_iter().cloned().zip(logs) {
            if self.runs_written > 0 {
                piece.push(b',');
            }
            serde_json::to_writer(&mut *piece, &RecordedRun { standing, log })?;
            self.runs_written += 1;
        }
        let has_ended = self.runs_written == self.results.standings.len();
        if has_ended {
            piece.extend(RECORD_END);
        }
        Ok(has_ended)
    }
}

fn run_bytes(standing: &Standing) -> usize {
    STANDING_BYTES + standing.name.len() + standing.moves as usize * MOVE_BYTES
}

fn without_runs(results: &Results) -> RaceRecord {
    RaceRecord {
        race: results.race.clone(),
        number: results.number,
        key: results.key.clone(),
        daily: results.daily,
        board: results.key.board(),
        par: results.par,
        shortest: results.shortest,
        ranking: results.ranking,
        fewest_found: results.fewest_found,
        interrupted: results.interrupted,
        ms: results.ms,
        ended_at: results.ended_at,
        r#match: results.r#match.clone(),
        boards: results.boards.clone(),
        away: results.away.clone(),
        standings: Vec::new(),
    }
}

pub async fn review(
    State(app): AppState,
    Extension(visitor): Asker,
    Path((race, player)): Path<(String, String)>,
) -> Answer<Response> {
    let open = async move |store: &Store| Ok(Record::new(find(store, &race).await?, Logs::OfRace));
    review_in(&app, &visitor, open, player).await
}

pub async fn review_in(
    app: &App,
    visitor: &Visitor,
    open: impl AsyncFnOnce(&Store) -> Answer<Record> + Send + 'static,
    player: String,
) -> Answer<Response> {
    let turn = solver_turn::take(app, visitor).await?;
    let read = async move |store: &Store| {
        let record = open(store).await?;
        let results = &record.results;
        let standing = (results.standings.iter().find(|standing| player.parse() == Ok(standing.player)))
            .ok_or_else(|| Refusal::new(Code::NotFound, "That player was not in this race."))?;
        let log = record.logs_of(store, &[standing]).await?.concat();
        let route: Vec<_> = log.iter().map(|logged| Move { from: logged.from, to: logged.to }).collect();
        Ok((standing.player, results.key.board(), route))
    };
    let (player, board, route) = app.history.read(visitor.address, read).await?;
    turn.answer(move |budget| {
        let review = hanoi_race_shared::review(board, &route, budget);
        Ok(RunReview { player, left: review.left, better: review.better })
    })
    .await
}
