//! The fixtures that hold every release, and the browser's port, to the same boards.
//!
//! A key names its board for good, so there is no switch to rewrite them: a missing one is written.

use std::fs;
use std::path::Path;

use hanoi_race_shared::{Choice, Key, Move, Tier};
use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::{Value, json};

use crate::support::{FIRST_E2_DAILY, board, board_in, key, seeds_in_band, solved};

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

fn tower_keys() -> Vec<Key> {
    let mut keys = Vec::new();
    for disks in 3..=8 {
        keys.extend(["", ":demo"].map(|seed| key(&format!("hanoi-{disks}{seed}"))));
    }
    keys.extend([key("hanoi-4:0"), key(&format!("hanoi-6:{}", longest_seed()))]);
    keys
}

fn longest_seed() -> String {
    "Az09._-x".repeat(8)
}

/// `today` is a date on which fresh boards and dailies are both of `edition`.
fn word_keys(edition: u32, today: Date) -> Vec<Key> {
    let mut keys = Vec::new();
    for tier in Tier::ALL {
        keys.extend(["demo", &longest_seed()].map(|seed| key(&format!("words-{tier}-e{edition}:{seed}"))));
        let mut seeds = (0..).map(|count| format!("golden-{count}"));
        let draw = || Key::draw(&Choice::Words(tier), today, || seeds.next().unwrap()).unwrap();
        keys.extend(std::iter::repeat_with(draw).take(3));
    }
    keys.extend(today.series(1.day()).take(3).map(Key::daily));

    // Walks that pass through a win on the way, and one that ends on a win and so goes on.
    let easy = || (0..).map(|count| key(&format!("words-easy-e{edition}:{count}")));
    keys.extend(easy().filter(|key| (2..16).contains(&key.route().len())).take(2));
    keys.extend(easy().find(|key| key.route().len() == 1));
    keys
}

fn golden_entry(key: &Key) -> Value {
    let (board, route) = (key.board(), key.route());
    json!({"key": key, "board": board, "par": route.len(), "shortest": solved(&board).len(), "route": route})
}

#[test]
fn forty_golden_keys_give_the_same_boards_for_good() {
    let keys = [tower_keys(), word_keys(1, FIRST_DAY)].concat();
    assert_eq!(keys.len(), 40);
    check("golden-keys.json", keys.iter().map(golden_entry).collect());
}

#[test]
fn edition_2s_golden_keys_give_the_same_boards_for_good() {
    check("golden-keys-e2.json", word_keys(2, FIRST_E2_DAILY).iter().map(golden_entry).collect());
}

fn daily_entry(date: Date, key: &Key) -> Value {
    json!({"date": date, "key": key, "board": key.board().to_string(), "shortest": solved(&key.board()).len()})
}

/// The fixture runs on past the day on which edition 2 takes over. Its later keys keep their boards.
#[test]
fn edition_1s_dailies_never_change() {
    let entry = |date| {
        let key =
            if date < FIRST_E2_DAILY { Key::daily(date) } else { seeds_in_band(1, date).next().unwrap() };
        daily_entry(date, &key)
    };
    check("dailies.json", FIRST_DAY.series(1.day()).take(366).map(entry).collect());
}

#[test]
fn a_year_of_edition_2s_dailies_never_changes() {
    let entry = |date| daily_entry(date, &Key::daily(date));
    check("dailies-e2.json", FIRST_E2_DAILY.series(1.day()).take(366).map(entry).collect());
}

#[test]
fn refusals_are_the_sentences_that_the_browser_shows() {
    let mut entries = Vec::new();
    for start in [board("23,1,"), board_in(1, "OZY,,JOBS,CF,ITS")] {
        for step in (0..=start.stack_count()).flat_map(|from| (0..3).map(move |to| Move { from, to })) {
            if let Err(illegal) = start.verify(&[step]) {
                entries.push(json!({"board": start, "move": step, "message": illegal.to_string()}));
            }
        }
    }
    check("refusals.json", entries);
}
