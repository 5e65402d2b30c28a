//! The routes under `/api`.

mod challenges;
mod export;
mod puzzles;
mod races;
mod rooms;
mod schemas;

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use fast_qr::convert::Builder;
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};
use hanoi_race_shared::protocol::{Code, Refusal, SiteInfo};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::ApiError;
use super::site::Visitor;
use super::{App, AppState};

const MAX_QR_BYTES: usize = 300;

type Answer<T> = Result<T, ApiError>;
type Asker = Extension<Visitor>;
type Parameters = Query<HashMap<String, String>>;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/rooms", post(rooms::create))
        .route("/api/rooms/{room}", get(rooms::snapshot))
        .route("/api/rooms/{room}/races", get(rooms::races))
        .route("/api/rooms/{room}/bests", get(rooms::bests))
        .route("/api/rooms/{room}/export.csv", get(export::csv))
        .route("/api/rooms/{room}/export.json", get(export::json))
        .route("/api/races/{race}", get(races::record))
        .route("/api/races/{race}/review/{player}", get(races::review))
        .route("/api/challenges", post(challenges::create))
        .route("/api/challenges/{challenge}", get(challenges::info))
        .route("/api/puzzles/{key}", get(puzzles::info))
        .route("/api/daily", get(puzzles::daily))
        .route("/api/practice", get(puzzles::practice))
        .route("/api/words/{edition}", get(puzzles::words))
        .route("/api/solve", post(puzzles::solve))
        .route("/api/verify", post(puzzles::verify))
        .route("/api/read", post(puzzles::read))
        .route("/api/site", get(site))
        .route("/api/qr", get(qr_code))
        .route("/api/openapi.json", get(async || Json(schemas::openapi())))
        .route("/api/socket.schema.json", get(async || Json(schemas::socket())))
}

async fn site(State(app): AppState, Extension(visitor): Asker) -> Json<SiteInfo> {
    Json(app.site.info(&visitor))
}

async fn qr_code(
    State(app): AppState,
    Extension(visitor): Asker,
    Query(query): Parameters,
) -> Answer<impl IntoResponse> {
    let bad = || bad_message(format!("Give a \"url\" of 1 to {MAX_QR_BYTES} bytes."));
    let url = query.get("url").filter(|url| (1..=MAX_QR_BYTES).contains(&url.len())).ok_or_else(bad)?.clone();
    app.limiter.solves.spend(visitor.address)?;
    let draw = move |_: &mut _| {
        QRBuilder::new(url).ecl(ECL::M).build().ok().map(|code| SvgBuilder::default().margin(4).to_str(&code))
    };
    let svg = app.solver.run(draw).await?.ok_or_else(bad)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "private, max-age=86400")], svg))
}

fn bad_message(message: impl Into<String>) -> Refusal {
    Refusal::new(Code::BadMessage, message)
}

/// Takes any content type, and an empty body as `{}`, so that a bare `curl -d` works.
fn json_body(body: &[u8]) -> Result<Value, Refusal> {
    match body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body).trim_ascii() {
        [] => Ok(serde_json::json!({})),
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
