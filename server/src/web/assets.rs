//! The client's files and pages on the wire: types and ETags.

use std::sync::LazyLock;

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use dashmap::DashMap;

use super::output::Shared;

pub const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; \
    frame-ancestors 'none'";

type Hash = [u8; 32];

/// These hold only the client's own files, so they are bounded.
static FILES: LazyLock<DashMap<Hash, Shared>> = LazyLock::new(DashMap::new);
static HASHES: LazyLock<DashMap<String, Hash>> = LazyLock::new(DashMap::new);

pub fn asset(path: &str, request: &HeaderMap) -> Option<Response> {
    let hash = HASHES.get(path).map(|hash| *hash).or_else(|| load(path))?;
    let content = FILES.get(&hash)?.clone();
    Some(file(content.kind(), content, &hash, request))
}

fn load(path: &str) -> Option<Hash> {
    let (content, hash) = hanoi_race_client_web::asset(path)?;
    let kind = match path.rsplit('.').next()? {
        "js" => "text/javascript",
        "css" => "text/css",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        _ => "text/plain; charset=utf-8",
    };
    FILES.entry(hash).or_insert_with(|| Shared::new(kind, content.into_owned()));
    // A debug build reads the source tree, where a file can change.
    if !cfg!(debug_assertions) {
        HASHES.insert(path.to_owned(), hash);
    }
    Some(hash)
}

/// Always to be checked by its ETag, so that a page never mixes two releases' modules.
pub fn file(kind: &'static str, content: impl IntoResponse, hash: &[u8], request: &HeaderMap) -> Response {
    let tag = format!("\"{:x}\"", hash.iter().take(6).fold(0, |tag, &byte| tag << 8 | u64::from(byte)));
    let lists = request.get_all(header::IF_NONE_MATCH).iter().filter_map(|value| value.to_str().ok());
    let mut response = if lists.flat_map(|list| list.split(',')).any(|known| known.ends_with(&tag)) {
        StatusCode::NOT_MODIFIED.into_response()
    } else {
        ([(header::CONTENT_TYPE, kind)], content).into_response()
    };
    let headers = response.headers_mut();
    headers.extend(format!("W/{tag}").parse().map(|tag| (header::ETAG, tag)));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    if kind.starts_with("text/html") || kind == "image/svg+xml" {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY));
        // A room's link is its key.
        headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    }
    response
}
