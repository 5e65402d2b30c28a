//! The client's files on the wire: their addresses, their types and how long they may be cached.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use sha2::{Digest, Sha256};

use super::minify;
use super::output::Shared;

pub const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; \
    frame-ancestors 'none'";

/// Holds one folder for each release's files.
const RELEASES: &str = "static/";

struct Asset {
    content: Bytes,
    hash: [u8; 32],
    as_written: OnceLock<Shared>,
    for_pages: OnceLock<Shared>,
}

/// Read all at once, so that a debug build too serves what the fingerprint was taken of.
static ASSETS: LazyLock<BTreeMap<String, Asset>> = LazyLock::new(|| {
    let read = |path: &str| {
        let (content, hash) = hanoi_race_client_web::asset(path)?;
        let (as_written, for_pages) = Default::default();
        let asset = Asset { content: Bytes::from_owner(content), hash, as_written, for_pages };
        Some((path.to_owned(), asset))
    };
    hanoi_race_client_web::asset_paths().filter_map(|path| read(&path)).collect()
});

/// One fingerprint for all files, so that a module's relative imports stay within its release.
static FOLDER: LazyLock<String> = LazyLock::new(|| {
    let add = |all: Sha256, (path, asset): (&String, &Asset)| all.chain_update(path).chain_update(asset.hash);
    format!("{RELEASES}{}/", short_hex(&ASSETS.iter().fold(Sha256::new(), add).finalize()))
});

/// The address, from the site's root, at which a file never changes.
pub fn fingerprinted(path: &str) -> String {
    format!("{}{path}", *FOLDER)
}

/// By either of a file's two addresses.
pub fn exists(address: &str) -> bool {
    ASSETS.contains_key(address.strip_prefix(&*FOLDER).unwrap_or(address))
}

pub fn text(path: &str) -> Option<&'static str> {
    str::from_utf8(&ASSETS.get(path)?.content).ok()
}

pub fn asset(address: &str, request: &HeaderMap) -> Option<Response> {
    if let Some(path) = address.strip_prefix(&*FOLDER) {
        let asset = ASSETS.get(path)?;
        let content = asset.for_pages.get_or_init(|| {
            let minified = text(path).filter(|_| path.ends_with(".js")).and_then(minify::module);
            Shared::new(kind_of(path), minified.map_or(asset.content.clone(), Bytes::from))
        });
        let mut response = file(content.kind(), content.clone(), &asset.hash, request);
        let for_ever = HeaderValue::from_static("max-age=31536000, immutable");
        response.headers_mut().insert(header::CACHE_CONTROL, for_ever);
        return Some(response);
    }
    if address.starts_with(RELEASES) {
        // Another release's, which the next node that is asked may have.
        return Some((StatusCode::NOT_FOUND, [(header::CACHE_CONTROL, "no-store")]).into_response());
    }
    let asset = ASSETS.get(address)?;
    let content = asset.as_written.get_or_init(|| Shared::new(kind_of(address), asset.content.clone()));
    Some(file(content.kind(), content.clone(), &asset.hash, request))
}

fn kind_of(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "text/plain; charset=utf-8",
    }
}

fn short_hex(hash: &[u8]) -> String {
    hash.iter().take(6).map(|byte| format!("{byte:02x}")).collect()
}

/// For an address whose content can change, and so must be checked by its ETag.
pub fn file(kind: &'static str, content: impl IntoResponse, hash: &[u8], request: &HeaderMap) -> Response {
    let tag = format!("\"{}\"", short_hex(hash));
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
