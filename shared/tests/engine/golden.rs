//! The fixtures that hold every release, and the browser's port, to the same boards.
//!
//! A key names its board for good, so there is no switch to rewrite them: a missing one is written.

use std::fs;
use std::path::Path;

use hanoi_race_shared::{Choice, Key, Move, Tier};
use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::{Value, json};

use crate::support::{board, key, solved};

const FIRST_DAY: Date = date(2026, 12, 25);

fn check(name: &str, entries: Vec<Value>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
    if !path.exists() {
        let lines: Vec<_> = entries.iter().map(Value::to_string).collect();
        fs::write(&path, format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();
        panic!("{name} was missing and has been written; commit it");
    }
    let kept: Vec<Value> = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    assert_eq!(entries.len(), kept.len());
    for (entry, kept) in entries.iter().zip(&kept) {
        assert_eq!(entry, kept);
    }
}

fn golden_keys() -> Vec<Key> {
    let longest = "Az09._-x".repeat(8);
    let mut keys = Vec::new();
    for disks in 3..=8 {
        keys.extend(["", ":demo"].map(|seed| key(&format!("hanoi-{disks}{seed}"))));
    }
    keys.extend([key("hanoi-4:0"), key(&format!("hanoi-6:{longest}"))]);
    for tier in Tier::ALL {
        keys.extend(["demo", &longest].map(|seed| key(&format!("words-{tier}-e1:{seed}"))));
        let mut seeds = (0..).map(|count| format!("golden-{count}"));
        let draw = || Key::draw(&Choice::Words(tier), FIRST_DAY, || seeds.next().unwrap()).unwrap();
        keys.extend(std::iter::repeat_with(draw).take(3));
    }
    keys.extend(FIRST_DAY.series(1.day()).take(3).map(Key::daily));

    // Walks that pass through a win on the way, and one that ends on a win and so goes on.
    let easy = || (0..).map(|count| key(&format!("words-easy-e1:{count}")));
    keys.extend(easy().filter(|key| (2..16).contains(&key.route().len())).take(2));
    keys.extend(easy().find(|key| key.route().len() == 1));
    keys
}

#[test]
fn forty_golden_keys_give_the_same_boards_for_good() {
    let entry = |key: &Key| {
        let (board, route) = (key.board(), key.route());
        json!({"key": key, "board": board, "par": route.len(), "shortest": solved(&board).len(), "route": route})
    };
    let keys = golden_keys();
    assert_eq!(keys.len(), 40);
    check("golden-keys.json", keys.iter().map(entry).collect());
}

#[test]
fn a_year_of_dailies_never_changes() {
    let entry = |date: Date| {
        let key = Key::daily(date);
        json!({"date": date, "key": key, "board": key.board().to_string(), "shortest": solved(&key.board()).len()})
    };
    check("dailies.json", FIRST_DAY.series(1.day()).take(366).map(entry).collect());
}

#[test]
fn refusals_are_the_sentences_that_the_browser_shows() {
    let mut entries = Vec::new();
    for start in ["23,1,", "OZY,,JOBS,CF,ITS"].map(board) {
        for step in (0..=start.stack_count()).flat_map(|from| (0..3).map(move |to| Move { from, to })) {
            if let Err(illegal) = start.verify(&[step]) {
                entries.push(json!({"board": start, "move": step, "message": illegal.to_string()}));
            }
        }
    }
    check("refusals.json", entries);
}
