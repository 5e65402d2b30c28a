//! What a balancer and Prometheus ask.

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use super::AppState;
use crate::metrics::METRICS;

pub async fn readiness(State(app): AppState) -> impl IntoResponse {
    match app.hub.unready_reason().or_else(|| app.limiter.is_saturated().then_some("overloaded")) {
        None => (StatusCode::OK, "ready\n".to_owned()),
        Some(reason) => (StatusCode::SERVICE_UNAVAILABLE, format!("{reason}\n")),
    }
}

pub async fn metrics(State(app): AppState) -> impl IntoResponse {
    let page = METRICS.page(app.limiter.socket_count(), app.hub.room_count(), app.hub.memory().held_bytes());
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], page)
}
