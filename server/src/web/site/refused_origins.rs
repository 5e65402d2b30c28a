//! Tells the operator of each origin that was refused, since its page's author sees only that something failed.

use std::collections::HashSet;

use axum::http::HeaderValue;
use parking_lot::Mutex;

/// Anybody can make origins up.
const MOST_LOGGED: usize = 100;
/// A scheme, the longest host name and a port.
const MAX_ORIGIN_BYTES: usize = 267;

#[derive(Default)]
pub struct RefusedOrigins {
    /// `None` stands for all that the flag cannot list.
    logged: Mutex<HashSet<Option<String>>>,
}

impl RefusedOrigins {
    pub fn log_once(&self, origin: &HeaderValue) {
        let origin = listable(origin);
        let mut logged = self.logged.lock();
        if logged.len() == MOST_LOGGED || !logged.insert(origin.map(str::to_owned)) {
            return;
        }
        let is_last = logged.len() == MOST_LOGGED;
        drop(logged);
        match origin {
            Some(origin) => {
                tracing::warn!("refused a page of another site; to let it in, add --allow-origin {origin}")
            }
            None => tracing::warn!(
                "refused a page with no web origin, such as a file; only --allow-origin '*' lets it in"
            ),
        }
        if is_last {
            tracing::warn!("{MOST_LOGGED} origins have been refused, and no more will be logged");
        }
    }
}

/// Only what is safe in a log, and in a shell that it is pasted into.
fn listable(origin: &HeaderValue) -> Option<&str> {
    let origin = origin.to_str().ok().filter(|origin| origin.len() <= MAX_ORIGIN_BYTES)?;
    let host = origin.strip_prefix("https://").or_else(|| origin.strip_prefix("http://"))?;
    let is_plain = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte));
    (is_plain && !host.is_empty()).then_some(origin)
}
