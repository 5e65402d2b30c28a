//! The routes for programs: those under `/api`, and those for monitoring.

mod challenges;
mod export;
mod leagues;
mod listing;
mod monitoring;
mod puzzles;
mod qr;
mod races;
mod rooms;
mod routes;
mod solver_turn;

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Query, State};
use axum::{Extension, Json, Router};
use hanoi_race_shared::protocol::*;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::export::Export;
use self::routes::Routes;
use super::error::ApiError;
use super::output::Shared;
use super::site::Visitor;
use super::{App, AppState};

type Answer<T> = Result<T, ApiError>;
type Asker = Extension<Visitor>;
type Parameters = Query<HashMap<String, String>>;

pub fn routes() -> Router<Arc<App>> {
    let mut api = Routes::new();
    api.post::<SettingsChange, RoomCreated, _>("/api/rooms", rooms::create, 201, "Make a room")
        .body_is_optional();
    api.get::<Snapshot, _>("/api/rooms/{room}", rooms::snapshot, "A room as it stands");
    api.get::<RacesPage, _>(
        "/api/rooms/{room}/races?before&limit",
        rooms::races,
        "A room's results, newest first",
    );
    api.get::<BestsPage, _>(
        "/api/rooms/{room}/bests?key&before&limit",
        rooms::bests,
        "The fewest moves that a room found on each puzzle",
    );
    api.get::<Export, _>("/api/rooms/{room}/export.json", export::json, "All of a room's results");
    api.get_text(
        "/api/rooms/{room}/export.csv",
        export::csv,
        "text/csv",
        "All of a room's standings, one to a row",
    );
    api.get::<RaceRecord, _>("/api/races/{race}", races::record, "An ended race, with every move");
    api.get::<RunReview, _>(
        "/api/races/{race}/review/{player}",
        races::review,
        "Which moves of a run lost ground, and better ones",
    );
    api.post::<ChallengeRequest, ChallengeCreated, _>(
        "/api/challenges",
        challenges::create,
        201,
        "Make a challenge from a race or a solo run",
    );
    api.get::<ChallengeInfo, _>(
        "/api/challenges/{challenge}",
        challenges::info,
        "Who is to be beaten in a challenge",
    );
    add_league_routes(&mut api);
    api.get::<PuzzleInfo, _>("/api/puzzles/{key}", puzzles::info, "A key's board, par and shortest");
    api.get::<DailyInfo, _>(
        "/api/daily?date",
        puzzles::daily,
        "The seed of today's daily, or of an earlier one",
    );
    api.get::<PracticeBoard, _>("/api/practice?puzzle!", puzzles::practice, "A fresh board for solo play");
    api.get::<WordLists, _>("/api/words/{edition}", puzzles::words, "An edition of the word list");
    api.post::<SolveRequest, Solution, _>("/api/solve", puzzles::solve, 200, "A proven shortest route");
    api.post::<VerifyRequest, Verdict, _>("/api/verify", puzzles::verify, 200, "Judge a route");
    api.post::<ReadRequest, Reading, _>(
        "/api/read",
        puzzles::read,
        200,
        "Read a board and a route as people paste them",
    );
    api.get::<SiteInfo, _>("/api/site", site, "The server's version and addresses");
    api.get_text("/api/qr?url!", qr::of_query, "image/svg+xml", "A QR code");
    api.post_text("/api/qr", qr::of_body, "image/svg+xml", "A QR code of a private link");
    api.get::<Value, _>(
        "/api/socket.schema.json",
        socket_schema(),
        "JSON Schema for the messages of /ws/{room}",
    );
    api.get_text("/healthz", async || "ok\n", "text/plain", "Liveness");
    api.get_text("/readyz", monitoring::readiness, "text/plain", "Readiness")
        .or_answers(503, "The reason for not being ready");
    api.get_text("/metrics", monitoring::metrics, "text/plain", "Prometheus metrics");
    api.with_openapi_at("/api/openapi.json")
}

fn add_league_routes(api: &mut Routes) {
    use leagues::{attempts, days, members};
    let at = |rest: &str| format!("/api/leagues/{{league}}{rest}");
    api.post::<LeagueRequest, LeagueCreated, _>("/api/leagues", leagues::create, 201, "Start a league");
    api.get::<LeagueView, _>(&at("?month"), leagues::view::view, "A league's days and tables")
        .token_is_optional();
    api.patch::<LeagueChange, _>(&at(""), leagues::change, "Rename, lock or hand over a league")
        .needs_token();
    api.delete(&at(""), leagues::delete, "Delete a league").needs_token();
    api.get_text(&at("/export.csv"), leagues::export::csv, "text/csv", "All of a league's entries")
        .needs_token();
    api.get::<Membership, _>(&at("/me"), members::own, "Which boards are waiting for a member").needs_token();
    api.post::<MemberRequest, MemberToken, _>(&at("/members"), members::join, 201, "Join a league");
    api.patch::<MemberChange, _>(&at("/members/{member}"), members::rename, "Rename a member").needs_token();
    api.delete(&at("/members/{member}"), members::remove, "Leave, or remove a member").needs_token();
    api.post::<TokenRequest, MemberToken, _>(
        &at("/members/{member}/token"),
        members::renew_token,
        200,
        "Replace a member's token",
    )
    .body_is_optional()
    .needs_token();
    api.post::<AttemptRequest, AttemptSeat, _>(
        &at("/attempts"),
        attempts::ask,
        200,
        "The room of one's attempt",
    )
    .body_is_optional()
    .needs_token();
    api.get::<RaceRecord, _>(&at("/days/{date}"), days::record, "A date's runs as one race")
        .token_is_optional();
    api.get::<RunReview, _>(
        &at("/days/{date}/review/{member}"),
        days::review,
        "The review of one of those runs",
    )
    .token_is_optional();
    api.patch::<EntryChange, _>(
        &at("/days/{date}/entries/{member}"),
        days::amend,
        "Strike out or restore an entry",
    )
    .needs_token();
}

fn socket_schema() -> Shared {
    let mut types = SchemaSettings::draft2020_12().into_generator();
    let messages = [types.subschema_for::<ClientMessage>(), types.subschema_for::<ServerMessage>()];
    Shared::json(&json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "The messages of /ws/{room}",
        "description": "Each text frame is a ClientMessage or a ServerMessage.",
        "anyOf": messages,
        "$defs": types.take_definitions(true),
    }))
}

async fn site(State(app): AppState, Extension(visitor): Asker) -> Json<SiteInfo> {
    Json(app.site.info(&visitor))
}

fn bad_message(message: impl Into<String>) -> Refusal {
    Refusal::new(Code::BadMessage, message)
}

/// Takes any content type, and an empty body as `{}`, so that a bare `curl -d` works.
fn json_body(body: &[u8]) -> Result<Value, Refusal> {
    match body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body).trim_ascii() {
        [] => Ok(json!({})),
        json => serde_json::from_slice(json)
            .map_err(|error| bad_message(format!("The body is not JSON: {error}."))),
    }
}

fn typed_body<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    let body =
        Some(json_body(body)?).filter(Value::is_object).ok_or_else(|| bad_message("Send a JSON object."))?;
    serde_path_to_error::deserialize(&body).map_err(|error| {
        let (field, cause) = (error.path().to_string(), error.inner().to_string());
        let subject = if field == "." { "The body".to_owned() } else { format!("The field \"{field}\"") };
        let code = if field == "key" { Code::BadKey } else { Code::BadMessage };
        Refusal::new(code, format!("{subject} is wrong: {}.", cause.trim_end_matches('.')))
    })
}
