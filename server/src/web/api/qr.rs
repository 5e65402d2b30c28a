//! QR codes of links.

use axum::Extension;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use bytes::Bytes;
use fast_qr::convert::Builder;
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};

use super::{Answer, App, AppState, Asker, Parameters, bad_message, solver_turn};
use crate::web::site::Visitor;

const MAX_BYTES: usize = 300;

pub async fn of_query(
    State(app): AppState,
    Extension(visitor): Asker,
    Query(mut query): Parameters,
) -> Answer<impl IntoResponse> {
    let svg = draw(&app, &visitor, query.remove("url").unwrap_or_default().into(), "a \"url\"").await?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "private, max-age=86400")], svg))
}

/// For a link with a token in it, which must stay out of logs and caches.
pub async fn of_body(
    State(app): AppState,
    Extension(visitor): Asker,
    body: Bytes,
) -> Answer<impl IntoResponse> {
    let svg = draw(&app, &visitor, body.trim_ascii().into(), "a body").await?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "no-store")], svg))
}

async fn draw(app: &App, visitor: &Visitor, link: Vec<u8>, source: &str) -> Answer<String> {
    let bad = || bad_message(format!("Give {source} of 1 to {MAX_BYTES} bytes."));
    let link = Some(link).filter(|link| (1..=MAX_BYTES).contains(&link.len())).ok_or_else(bad)?;
    let draw = move |_: &mut _| {
        QRBuilder::new(link)
            .ecl(ECL::M)
            .build()
            .ok()
            .map(|code| SvgBuilder::default().margin(4).to_str(&code))
    };
    Ok(solver_turn::take(app, visitor).await?.run(draw).await?.ok_or_else(bad)?)
}
