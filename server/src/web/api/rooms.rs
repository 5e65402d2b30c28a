//! Making a room, and reading its state and its history.

use std::collections::HashMap;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use bytes::Bytes;
use hanoi_race_shared::protocol::{Best, BestsPage, RacesPage, Refusal, Results, RoomCreated};

use super::puzzles::read_key;
use super::{Answer, AppState, Asker, Parameters, bad_message, json_body};
use crate::ids::RoomIds;
use crate::room::{RoomHeader, sets_records};
use crate::store::Batch;

const DEFAULT_PAGE: u32 = 20;
pub const MAX_PAGE: u32 = 100;

pub async fn create(
    State(app): AppState,
    Extension(visitor): Asker,
    body: Bytes,
) -> Answer<impl IntoResponse> {
    app.limiter.expect_capacity()?;
    app.hub.expect_space()?;
    app.limiter.rooms.spend(visitor.address)?;
    let ids = RoomIds::random();
    let header = RoomHeader::new(ids, &app.read_settings(&json_body(&body)?, visitor.address).await?);
    app.hub.write(Batch::new_room(&header, app.store.now().await?)).await?;
    let created = RoomCreated {
        room: ids.play.to_string(),
        watch: ids.watch.to_string(),
        url: app.site.link(&visitor, &format!("r/{}", ids.play)),
        watch_url: app.site.link(&visitor, &format!("w/{}", ids.watch)),
    };
    Ok((StatusCode::CREATED, Json(created)))
}

pub async fn snapshot(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(code): Path<String>,
) -> Answer<impl IntoResponse> {
    let (ids, access) = app.find_room(&code, visitor.address).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], app.hub.snapshot(ids, access, visitor.address).await?))
}

pub async fn races(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(code): Path<String>,
    Query(query): Parameters,
) -> Answer<Json<RacesPage>> {
    let (ids, _) = app.find_room(&code, visitor.address).await?;
    let (before, limit) = page_of(&query)?;
    let mut races = app.store.results_of_room(ids.play, before, limit + 1).await?;
    Ok(Json(RacesPage { next: cut_to(limit, &mut races), races }))
}

pub async fn bests(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(code): Path<String>,
    Query(query): Parameters,
) -> Answer<Json<BestsPage>> {
    let (ids, _) = app.find_room(&code, visitor.address).await?;
    let (before, limit) = page_of(&query)?;
    let mut races = match query.get("key") {
        Some(key) => Vec::from_iter(app.store.best_result(ids.play, &read_key(key)?).await?),
        None => app.store.best_results(ids.play, before, limit + 1).await?,
    };
    Ok(Json(BestsPage {
        next: cut_to(limit, &mut races),
        bests: races.into_iter().filter_map(best_of).collect(),
    }))
}

fn best_of(results: Results) -> Option<Best> {
    let moves = results.fewest_found?;
    let finders =
        results.standings.into_iter().filter(|standing| sets_records(standing) && standing.moves == moves);
    Some(Best {
        key: results.key,
        moves,
        par: results.par,
        vs_par: moves as i32 - results.par as i32,
        names: finders.map(|standing| standing.name).collect(),
        race: results.race,
        number: results.number,
    })
}

fn page_of(query: &HashMap<String, String>) -> Result<(u32, u32), Refusal> {
    let number = |name: &str, default, most| match query.get(name) {
        None => Ok(default),
        Some(text) => (text.parse().ok().filter(|number| (1..=most).contains(number)))
            .ok_or_else(|| bad_message(format!("\"{name}\" must be a whole number from 1 to {most}."))),
    };
    Ok((number("before", u32::MAX, u32::MAX)?, number("limit", DEFAULT_PAGE, MAX_PAGE)?))
}

/// Given one race more than a page holds, tells where the next page begins.
fn cut_to(limit: u32, races: &mut Vec<Results>) -> Option<u32> {
    let has_more = races.len() > limit as usize;
    races.truncate(limit as usize);
    races.last().filter(|_| has_more).map(|last| last.number)
}
