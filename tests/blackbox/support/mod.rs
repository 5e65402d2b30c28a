//! Servers that stop when dropped, and clients that wait for events.

mod agreement;
mod big_history;
pub mod bots;
mod client;
mod database;
pub mod engine;
mod evening;
mod fake_clock;
mod fixture;
mod http;
mod league;
mod link;
mod pgbouncer;
mod process;
mod race_clock;
mod raw_http;
mod room;
mod site;
mod socket;
pub mod stored;
mod view;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use agreement::assert_all_agree;
pub use big_history::BigHistory;
pub use client::Client;
pub use database::{Database, Service};
pub use evening::Evening;
pub use fake_clock::FakeClock;
pub use fixture::Fixture;
pub use http::{Http, Reply};
pub use league::{League, begin_together, finish_in_order};
pub use link::Link;
pub use pgbouncer::PgBouncer;
pub use process::{Node, hanoi_race, launched_by, run, serve};
pub use race_clock::RaceClock;
pub use raw_http::RawHttp;
pub use room::Room;
pub use rustix::process::Signal;
pub use serde_json::{Value, json};
pub use site::{Mode, Site};
pub use socket::Socket;
pub use tokio_tungstenite::tungstenite::Message;

/// How long anything may take before its test fails. It is long so that a busy machine fails nothing.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The shortest route of `hanoi-3`.
pub const THREE_DISKS: [(u8, u8); 7] = [(0, 2), (0, 1), (2, 1), (0, 2), (1, 0), (1, 2), (0, 2)];

/// Two moves that leave a classic tower as it was.
pub const THERE_AND_BACK: [(u8, u8); 2] = [(0, 1), (1, 0)];

/// A word board that is not a daily.
pub const WORD_KEY: &str = "words-easy-e1:blackbox";

/// Shaped like a room's id and a race's id, but never given out.
pub const UNKNOWN_ROOM: &str = "K7M-2QX-9PD";
pub const UNKNOWN_ID: &str = "0123456789abcdef0123456789abcdef";

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Polls for something that no event announces.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || holds().then_some(()));
}

/// Runs `work` on `count` threads that set off together.
pub fn all_at_once<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (ready, work) = (&std::sync::Barrier::new(count), &work);
    std::thread::scope(|scope| {
        let run = |index| {
            scope.spawn(move || {
                ready.wait();
                work(index)
            })
        };
        (0..count).map(run).collect::<Vec<_>>().into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// Whether `value` has every field of `pattern`. Arrays must also be equally long.
pub fn is_like(value: &Value, pattern: &Value) -> bool {
    match (value, pattern) {
        (Value::Object(value), Value::Object(pattern)) => {
            pattern.iter().all(|(name, wanted)| value.get(name).is_some_and(|field| is_like(field, wanted)))
        }
        (Value::Array(value), Value::Array(pattern)) => {
            value.len() == pattern.len()
                && value.iter().zip(pattern).all(|(item, wanted)| is_like(item, wanted))
        }
        _ => value == pattern,
    }
}

#[track_caller]
pub fn assert_like(value: &Value, pattern: Value) {
    assert!(is_like(value, &pattern), "expected something like\n  {pattern}\nbut got\n  {value}");
}

#[track_caller]
pub fn assert_mentions(text: &str, words: &str) {
    assert!(text.to_lowercase().contains(&words.to_lowercase()), "{words:?} is missing from {text:?}");
}

/// A solo run of `hanoi-3` for `POST /api/challenges`, with one move every `pace_ms`.
pub fn solo_run(name: &str, pace_ms: u64) -> Value {
    let log =
        (1..).zip(THREE_DISKS).map(|(n, (from, to))| json!({"from": from, "to": to, "ms": n * pace_ms}));
    json!({"key": "hanoi-3", "name": name, "log": log.collect::<Vec<_>>()})
}

/// The same with 4,999 moves, the longest win that there can be.
pub fn longest_solo_run(name: &str, pace_ms: u64) -> Value {
    let route = THERE_AND_BACK.repeat(2496).into_iter().chain(THREE_DISKS);
    let log = (1..).zip(route).map(|(n, (from, to))| json!({"from": from, "to": to, "ms": n * pace_ms}));
    json!({"key": "hanoi-3", "name": name, "log": log.collect::<Vec<_>>()})
}

/// Whether `text` holds `secret`, in any letter case and with or without hyphens.
pub fn reveals(text: &str, secret: &str) -> bool {
    let plain = |text: &str| text.to_uppercase().replace('-', "");
    plain(text).contains(&plain(secret))
}

/// Reads JSON whose shape the test is sure of.
pub trait Json {
    fn text(&self) -> &str;
    fn number(&self) -> u64;
    fn items(&self) -> &[Value];
    /// One field of every item.
    fn column(&self, field: &str) -> Vec<Value> {
        self.items().iter().map(|item| item[field].clone()).collect()
    }
    /// The item with this `name`.
    fn named(&self, name: &str) -> &Value {
        let found = self.items().iter().find(|item| item["name"] == name);
        found.unwrap_or_else(|| panic!("nobody is named {name} in {:?}", self.items()))
    }
}

impl Json for Value {
    #[track_caller]
    fn text(&self) -> &str {
        self.as_str().unwrap_or_else(|| panic!("{self} is not text"))
    }

    #[track_caller]
    fn number(&self) -> u64 {
        self.as_u64().unwrap_or_else(|| panic!("{self} is not a whole number"))
    }

    #[track_caller]
    fn items(&self) -> &[Value] {
        self.as_array().unwrap_or_else(|| panic!("{self} is not an array"))
    }
}
