//! What every request passes on its way in and out: the sub-path, its origin, its body's size, and headers.

use std::net::IpAddr;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{HeaderValue, Method, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hanoi_race_shared::protocol::{Code, Refusal};
use hyper::body::Incoming;
use tower::ServiceExt;

use super::App;
use super::error::{ApiError, as_api_error};
use super::site::Origin;

pub async fn respond(app: &App, router: Router, peer: IpAddr, mut request: Request<Incoming>) -> Response {
    if let Some(uri) = app.site.without_sub_path(request.uri()) {
        *request.uri_mut() = uri;
    }
    let visitor = app.site.visitor(peer, request.headers());
    let origin = app.site.origin(&visitor, request.headers());
    request.extensions_mut().insert(visitor);
    let path = request.uri().path();
    let is_api = path == "/api" || path.starts_with("/api/");
    let acts =
        request.method() == Method::POST || request.method() == Method::OPTIONS || path.starts_with("/ws/");

    let mut response = match origin {
        Origin::Foreign if acts => {
            let message =
                "Pages of that site may not use this server. Its operator can let them with --allow-origin.";
            ApiError(Refusal::new(Code::BadOrigin, message)).into_response()
        }
        Origin::Allowed(_) if request.method() == Method::OPTIONS => preflight(),
        _ => match with_whole_body(app, request).await {
            Ok(request) => router.oneshot(request).await.into_response(),
            Err(refusal) => ApiError(refusal).into_response(),
        },
    };
    if is_api {
        response = as_api_error(response);
        let headers = response.headers_mut();
        headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
        headers.append(header::VARY, HeaderValue::from_static("origin"));
    }
    if let Origin::Allowed(origin) = origin {
        response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    }
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

fn preflight() -> Response {
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "content-type"),
        (header::ACCESS_CONTROL_MAX_AGE, "7200"),
    ];
    (StatusCode::NO_CONTENT, headers).into_response()
}

async fn with_whole_body(app: &App, request: Request<Incoming>) -> Result<Request<Body>, Refusal> {
    let limits = &app.limiter.limits;
    let (parts, body) = request.into_parts();
    let reading = to_bytes(Body::new(body), limits.max_body_bytes);
    match tokio::time::timeout(limits.header_timeout, reading).await {
        Ok(Ok(bytes)) => Ok(Request::from_parts(parts, bytes.into())),
        Ok(Err(_)) => Err(Refusal::new(
            Code::TooLarge,
            format!("The body must be whole, and {} bytes at most.", limits.max_body_bytes),
        )),
        Err(_) => Err(Refusal::new(Code::TimedOut, "The body took too long to arrive.")),
    }
}
