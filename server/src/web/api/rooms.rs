//! Making a room, and reading its state and its history.

use std::collections::HashMap;

use anyhow::Context;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use bytes::Bytes;
use hanoi_race_shared::protocol::{Best, BestsPage, Refusal, Results, RoomCreated};

use super::listing::{Layout, Listing, Races, as_json};
use super::puzzles::read_key;
use super::{Answer, AppState, Asker, Parameters, bad_message, json_body};
use crate::ids::RoomIds;
use crate::room::{RoomHeader, sets_records};
use crate::store::{Batch, Store};
use crate::web::history;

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
    let change = {
        let settings = app.work_on(visitor.address, body, json_body).await??;
        app.read_settings(&settings, visitor.address).await?
    };
    let header = RoomHeader::new(ids, &change)?;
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
    let _turn = app.limiter.lookups.take(visitor.address).await;
    let (ids, access) = app.find_room(&code, visitor.address).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], app.hub.snapshot(ids, access, visitor.address).await?))
}

pub async fn races(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(code): Path<String>,
    Query(query): Parameters,
) -> Answer<Response> {
    let (ids, _) = app.find_stored_room(&code, visitor.address).await?;
    let (before, limit) = page_of(&query)?;
    let layout = Layout { head: r#"{"races":["#, race: as_json, between: ",", tail: page_end };
    let page = Listing::new(layout, ids.play, Races::All, before, limit);
    history::send(app, &visitor, "application/json", async move |_: &Store| Ok(page)).await
}

pub async fn bests(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(code): Path<String>,
    Query(query): Parameters,
) -> Answer<Response> {
    let (ids, _) = app.find_stored_room(&code, visitor.address).await?;
    let (before, limit) = page_of(&query)?;
    if let Some(key) = query.get("key") {
        let key = read_key(key)?;
        let read = async move |store: &Store| {
            let best = store.best_result(ids.play, &key).await?.and_then(best_of);
            Ok(Json(BestsPage { bests: Vec::from_iter(best), next: None }).into_response())
        };
        return Ok(app.history.read(visitor.address, read).await?);
    }
    let race =
        |results| Ok(serde_json::to_vec(&best_of(results).context("a best race has no fewest moves")?)?);
    let layout = Layout { head: r#"{"bests":["#, race, between: ",", tail: page_end };
    let page = Listing::new(layout, ids.play, Races::Best, before, limit);
    history::send(app, &visitor, "application/json", async move |_: &Store| Ok(page)).await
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

fn page_end(next: Option<u32>) -> String {
    format!(r#"],"next":{}}}"#, serde_json::json!(next))
}
