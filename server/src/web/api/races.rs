//! Ended races, and the review of one run in one.

use axum::extract::{Path, State};
use axum::{Extension, Json};
use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{Code, RaceRecord, Refusal, RunReview};

use super::{Answer, App, AppState, Asker};
use crate::ids::Id;

pub async fn find(app: &App, race: &str) -> Answer<RaceRecord> {
    let unknown =
        || Refusal::new(Code::NotFound, "There is no such race. It may not have ended yet, or have expired.");
    Ok(app.store.race_record(Id::parse(race).ok_or_else(unknown)?).await?.ok_or_else(unknown)?)
}

pub async fn record(State(app): AppState, Path(race): Path<String>) -> Answer<Json<RaceRecord>> {
    find(&app, &race).await.map(Json)
}

pub async fn review(
    State(app): AppState,
    Extension(visitor): Asker,
    Path((race, player)): Path<(String, String)>,
) -> Answer<Json<RunReview>> {
    app.limiter.solves.spend(visitor.address)?;
    let RaceRecord { board, standings, .. } = find(&app, &race).await?;
    let run = (standings.into_iter().find(|run| player.parse() == Ok(run.standing.player)))
        .ok_or_else(|| Refusal::new(Code::NotFound, "That player was not in this race."))?;
    let route: Vec<_> = run.log.iter().map(|logged| Move { from: logged.from, to: logged.to }).collect();
    let review = app
        .solver
        .run(visitor.address, move |budget| hanoi_race_shared::review(board, &route, budget))
        .await?;
    Ok(Json(RunReview { player: run.standing.player, left: review.left, better: review.better }))
}
