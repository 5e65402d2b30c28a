//! What every request passes on its way in and out: the sub-path, its origin, its address's limits, its body's size, and headers.

use std::net::IpAddr;

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderValue, Method, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::TryStreamExt;
use hanoi_race_shared::protocol::{Code, Refusal};
use hyper::body::Incoming;
use tower::ServiceExt;

use super::App;
use super::error::{ApiError, as_api_error};
use super::limits::{Counted, SMALL_BODY_BYTES};
use super::output::holding;
use super::site::Origin;
use crate::by_address::{Address, Claim};

/// A shorter chunk counts as this, since it takes as long to read.
const LEAST_BYTES_PER_CHUNK: usize = 1024;

pub async fn respond(app: &App, router: Router, peer: IpAddr, mut request: Request<Incoming>) -> Response {
    if let Some(uri) = app.site.without_sub_path(request.uri()) {
        *request.uri_mut() = uri;
    }
    let visitor = app.site.visitor(peer, request.headers());
    let is_health = request.uri().path() == "/healthz";
    // Any page may read that, so there is no refusal to log.
    let origin = if is_health { Origin::Own } else { app.site.origin(&visitor, request.headers()) };
    let address = visitor.address;
    request.extensions_mut().insert(visitor);
    let path = request.uri().path();
    let (is_api, is_socket) = (path == "/api" || path.starts_with("/api/"), path.starts_with("/ws/"));
    let acts = !matches!(*request.method(), Method::GET | Method::HEAD) || is_socket;

    // Sockets have limits of their own, so that a classmate's downloads keep nobody from a race.
    let admitted = if is_socket { Ok(None) } else { admit(app, peer, address) };
    let is_turned_away = admitted.is_err();
    let mut response = match (admitted, &origin) {
        (Err(refusal), _) => ApiError(refusal).into_response(),
        (_, Origin::Foreign) if acts => {
            let message =
                "Pages of that site may not use this server. Its operator can let them with --allow-origin.";
            ApiError(Refusal::new(Code::BadOrigin, message)).into_response()
        }
        (_, Origin::Allowed(_)) if request.method() == Method::OPTIONS => preflight(),
        (Ok(counted), _) => match with_whole_body(app, address, request).await {
            Ok((request, _claim)) => {
                router.oneshot(request).await.into_response().map(|body| holding(body, counted))
            }
            Err(refusal) => ApiError(refusal).into_response(),
        },
    };
    // No rate counts these, so the requests that are lined up behind them are not read.
    if is_turned_away || (is_socket && response.status() != StatusCode::SWITCHING_PROTOCOLS) {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    if is_api {
        response = as_api_error(response);
        response.headers_mut().entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    }
    let headers = response.headers_mut();
    if is_health {
        // By this a page can tell a server that is down from one that refuses its origin.
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    } else if let Origin::Allowed(origin) = origin {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    }
    // Files too, since other sites' pages import modules.
    headers.append(header::VARY, HeaderValue::from_static("origin"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

fn admit(app: &App, peer: IpAddr, address: Address) -> Result<Option<Counted>, Refusal> {
    app.limiter.take_request(address)?;
    app.site.trusts(peer).then(|| app.limiter.count_connection(address)).transpose()
}

fn preflight() -> Response {
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PATCH, DELETE"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type"),
        (header::ACCESS_CONTROL_MAX_AGE, "7200"),
    ];
    (StatusCode::NO_CONTENT, headers).into_response()
}

async fn with_whole_body(
    app: &App,
    sender: Address,
    request: Request<Incoming>,
) -> Result<(Request<Body>, Option<Claim>), Refusal> {
    let (parts, body) = request.into_parts();
    let reading = tokio::time::timeout(app.limiter.limits.header_timeout, read_body(app, sender, body));
    let (bytes, claim) =
        reading.await.map_err(|_| Refusal::new(Code::TimedOut, "The body took too long to arrive."))??;
    Ok((Request::from_parts(parts, bytes.into()), claim))
}

/// Copies each chunk as it comes, since a list of tiny ones would take many times their size.
async fn read_body(app: &App, sender: Address, body: Incoming) -> Result<(Vec<u8>, Option<Claim>), Refusal> {
    let limit = app.limiter.limits.max_body_bytes;
    let too_large =
        || Refusal::new(Code::TooLarge, format!("The body must be whole, and {limit} bytes at most."));
    let (mut chunks, mut bytes, mut claim) = (Body::new(body).into_data_stream(), Vec::new(), None::<Claim>);
    while let Some(chunk) = chunks.try_next().await.map_err(|_| too_large())? {
        app.limiter.http_bytes.spend(sender, chunk.len().max(LEAST_BYTES_PER_CHUNK) as u64)?;
        let length = bytes.len() + chunk.len();
        if length > limit {
            return Err(too_large());
        } else if length > SMALL_BODY_BYTES && claim.is_none() {
            claim = app.limiter.hold(sender, limit)?;
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok((bytes, claim))
}
