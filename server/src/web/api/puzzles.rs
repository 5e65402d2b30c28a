//! Boards, the daily, word lists, and checking anyone's claim.

use std::sync::LazyLock;

use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use bytes::Bytes;
use dashmap::DashMap;
use hanoi_race_shared::protocol::{Code, DailyInfo, PracticeBoard, PuzzleInfo, Refusal, WordLists};
use hanoi_race_shared::{Choice, Key, KeyError};
use jiff::Timestamp;

use super::{Answer, App, AppState, Asker, Parameters, json_body, solver_turn, typed_body};
use crate::puzzles;
use crate::room::Puzzle;
use crate::store::Store;
use crate::web::output::Shared;
use crate::web::site::Visitor;
use crate::web::today;

fn bad_key(error: KeyError) -> Refusal {
    Refusal::new(Code::BadKey, error.to_string())
}

pub fn read_key(text: &str) -> Result<Key, Refusal> {
    text.parse().map_err(bad_key)
}

/// Counts against the asker's rate only if it needs the solver.
pub async fn draw(app: &App, visitor: &Visitor, choice: Choice) -> Result<Puzzle, Refusal> {
    if let Some(puzzle) = app.solver.at_once(&choice) {
        return Ok(puzzle);
    }
    let _turn = solver_turn::take(app, visitor).await?;
    app.solver.draw_for_public(visitor.address, choice).await
}

pub async fn info(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(key): Path<String>,
) -> Answer<Json<PuzzleInfo>> {
    let Puzzle { key, par, shortest, .. } = draw(&app, &visitor, Choice::Key(read_key(&key)?)).await?;
    let read = async move |store: &Store| Ok((store.fewest_found(&key).await?, key));
    let (fewest_found, key) = app.history.read(visitor.address, read).await?;
    Ok(Json(PuzzleInfo { board: key.board(), route: key.route(), key, par, shortest, fewest_found }))
}

pub async fn daily(
    State(app): AppState,
    Extension(visitor): Asker,
    Query(query): Parameters,
) -> Answer<Json<DailyInfo>> {
    let date = puzzles::daily_date(query.get("date").map(String::as_str), Timestamp::now())?;
    let puzzle = draw(&app, &visitor, Choice::DailyOn(date)).await?;
    Ok(Json(puzzles::daily_info(date, &puzzle.key, puzzle.shortest)?))
}

pub async fn practice(
    State(app): AppState,
    Extension(visitor): Asker,
    Query(query): Parameters,
) -> Answer<Json<PracticeBoard>> {
    let missing =
        || Refusal::new(Code::BadKey, "Name a \"puzzle\", such as words-easy or hanoi-5-scrambled.");
    let choice = match query.get("puzzle").ok_or_else(missing)?.parse().map_err(bad_key)? {
        Choice::Daily => Choice::DailyOn(today()),
        choice => choice,
    };
    puzzles::expect_out(&choice, today())?;
    let Puzzle { key, shortest, .. } = draw(&app, &visitor, choice).await?;
    Ok(Json(PracticeBoard { key, shortest }))
}

pub async fn words(Path(edition): Path<String>) -> Answer<impl IntoResponse> {
    let unknown = || Refusal::new(Code::NotFound, "There is no such edition of the word list.");
    let edition = edition.parse().map_err(|_| unknown())?;
    static EDITIONS: LazyLock<DashMap<u32, Shared>> = LazyLock::new(DashMap::new);
    let lists = EDITIONS.entry(edition).or_try_insert_with(|| {
        let lists = hanoi_race_shared::word_lists(edition).ok_or_else(unknown)?;
        let hanoi_race_shared::WordLists { common, familiar, accepted, .. } = lists;
        Ok::<_, Refusal>(Shared::json(&WordLists { edition, common, familiar, accepted }))
    })?;
    // A released edition never changes.
    Ok(([(header::CACHE_CONTROL, "public, max-age=86400")], lists.clone()))
}

pub async fn solve(State(app): AppState, Extension(visitor): Asker, body: Bytes) -> Answer<Response> {
    solver_turn::take(&app, &visitor)
        .await?
        .answer(move |budget| puzzles::solve(&json_body(&body)?, budget))
        .await
}

/// Needs no search, but a long pasted route takes longer to read than a race should wait.
pub async fn verify(State(app): AppState, Extension(visitor): Asker, body: Bytes) -> Answer<Response> {
    solver_turn::take(&app, &visitor).await?.answer(move |_| puzzles::verify(&json_body(&body)?)).await
}

pub async fn read(State(app): AppState, Extension(visitor): Asker, body: Bytes) -> Answer<Response> {
    solver_turn::take(&app, &visitor)
        .await?
        .answer(move |_| puzzles::read(&typed_body(&body)?, Timestamp::now()))
        .await
}
