//! The client's files and pages on the wire: types, ETags and compression.

use std::io::Write;
use std::sync::LazyLock;

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use dashmap::DashMap;
use flate2::Compression;
use flate2::write::GzEncoder;

pub const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; \
    frame-ancestors 'none'";

/// By content hash. It holds only the client's own files, so it is bounded.
static GZIPPED: LazyLock<DashMap<[u8; 32], Bytes>> = LazyLock::new(DashMap::new);

pub fn asset(path: &str, request: &HeaderMap) -> Option<Response> {
    let (content, hash) = hanoi_race_client_web::asset(path)?;
    let kind = match path.rsplit('.').next()? {
        "js" => "text/javascript",
        "css" => "text/css",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        _ => "text/plain; charset=utf-8",
    };
    let gzipped = || GZIPPED.entry(hash).or_insert_with(|| gzip(&content)).clone();
    Some(file(kind, &content, &hash, gzipped, request))
}

/// Always to be checked by its ETag, so that a page never mixes two releases' modules.
pub fn file(
    kind: &'static str,
    content: &[u8],
    hash: &[u8],
    gzipped: impl FnOnce() -> Bytes,
    request: &HeaderMap,
) -> Response {
    let listed = |name| {
        request.get_all(name).iter().filter_map(|value| value.to_str().ok()).flat_map(|list| list.split(','))
    };
    let tag = format!("\"{:x}\"", hash.iter().take(6).fold(0, |tag, &byte| tag << 8 | u64::from(byte)));
    let takes_gzip = listed(header::ACCEPT_ENCODING).any(|coding| {
        let (name, weight) = coding.split_once(";q=").unwrap_or((coding, "1"));
        name.trim() == "gzip" && weight.parse() != Ok(0.0)
    });
    let mut response = if listed(header::IF_NONE_MATCH).any(|known| known.ends_with(&tag)) {
        StatusCode::NOT_MODIFIED.into_response()
    } else if takes_gzip && kind != "image/png" {
        ([(header::CONTENT_TYPE, kind), (header::CONTENT_ENCODING, "gzip")], gzipped()).into_response()
    } else {
        ([(header::CONTENT_TYPE, kind)], content.to_vec()).into_response()
    };
    let headers = response.headers_mut();
    headers.extend(format!("W/{tag}").parse().map(|tag| (header::ETAG, tag)));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    if kind.starts_with("text/html") || kind == "image/svg+xml" {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY));
        // A room's link is its key.
        headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    }
    response
}

pub fn gzip(content: &[u8]) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(content).and_then(|()| encoder.finish()).expect("a Vec takes every write").into()
}
