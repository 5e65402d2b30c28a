//! Refusals over HTTP.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use hanoi_race_shared::protocol::{Code, Refusal, ServerMessage};

use crate::metrics::METRICS;

pub struct ApiError(pub Refusal);

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl From<anyhow::Error> for ApiError {
    fn from(error: anyhow::Error) -> Self {
        Self(crate::hub::store_failed(error))
    }
}

pub fn status_of(code: Code) -> StatusCode {
    match code {
        Code::RoomNotFound | Code::NotFound => StatusCode::NOT_FOUND,
        Code::IllegalMove | Code::Unsolvable | Code::TooManyMoves => StatusCode::UNPROCESSABLE_ENTITY,
        Code::BadToken => StatusCode::UNAUTHORIZED,
        Code::BadOrigin | Code::NotHost | Code::RoomLocked => StatusCode::FORBIDDEN,
        Code::WrongPhase | Code::RoomFull => StatusCode::CONFLICT,
        Code::TimedOut => StatusCode::REQUEST_TIMEOUT,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::BAD_REQUEST,
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let Self(refusal) = self;
        METRICS.count_refusal(refusal.code);
        let retry_after =
            refusal.retry_after_ms.map(|ms| [(header::RETRY_AFTER, ms.div_ceil(1000).to_string())]);
        let scheme = (refusal.code == Code::BadToken).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (status_of(refusal.code), retry_after, scheme, Json(ServerMessage::Error(refusal))).into_response()
    }
}

/// The same answer, for a connection that hyper never sees.
pub fn as_raw_response(refusal: Refusal) -> String {
    let body = serde_json::json!(ServerMessage::Error(refusal.clone())).to_string();
    let (head, _) = ApiError(refusal).into_response().into_parts();
    let headers: String = head
        .headers
        .iter()
        .map(|(name, value)| format!("{name}: {}\r\n", value.to_str().unwrap_or_default()))
        .collect();
    format!(
        "HTTP/1.1 {}\r\n{headers}content-length: {}\r\nconnection: close\r\n\r\n{body}",
        head.status,
        body.len()
    )
}

/// Gives the router's own failures the body that every error under `/api` has.
pub fn as_api_error(response: Response) -> Response {
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    let (code, message) = match response.status() {
        status if is_json || status.as_u16() < 400 => return response,
        StatusCode::NOT_FOUND => {
            (Code::NotFound, "There is no such route. They are listed at /api/openapi.json.")
        }
        StatusCode::METHOD_NOT_ALLOWED => (Code::BadMessage, "This route does not take that method."),
        _ => (Code::BadMessage, "The path or the query of the request is malformed."),
    };
    let allow = response.headers().get(header::ALLOW).map(|methods| [(header::ALLOW, methods.clone())]);
    (response.status(), allow, ApiError(Refusal::new(code, message))).into_response()
}
