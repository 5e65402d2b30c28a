//! Checks what clients were told against the races that a site has stored.

use std::collections::HashMap;

use super::{Client, Json, Room, Site, Value, assert_like, engine, json};

/// The record of every race of `rooms`, by its id. A race that is missing or stored twice fails the test.
pub fn records<'a>(site: &Site, rooms: impl IntoIterator<Item = &'a Room>) -> HashMap<Value, Value> {
    let mut records = HashMap::new();
    for races in rooms.into_iter().map(Room::races) {
        assert!(
            races.iter().rev().zip(1..).all(|(results, number)| results["number"] == number),
            "{races:?}"
        );
        for results in races {
            let record = site.record(&results);
            engine::assert_replays(&record, &results);
            assert_eq!(records.insert(results["race"].clone(), record), None, "stored twice");
        }
    }
    records
}

/// Checks all that `bot` was told against the stored races, and counts the announcements.
pub fn check_announcements(bot: &Client, records: &HashMap<Value, Value>) -> usize {
    let (mut race, mut resigned_from, mut checked) = (Value::Null, None, 0);
    for message in bot.heard() {
        let record = || record_of(&race, records);
        let run = |player| run_in(record(), player);
        match message["type"].text() {
            "welcome" => {
                race = message["room"]["race"]["race"].clone();
                check_snapshot(&message["room"], records);
            }
            "started" => {
                race = message["race"].clone();
                assert_eq!(records.get(&race).map(|record| &record["board"]), Some(&message["board"]));
            }
            "hint" => assert_eq!(run(&bot.player)["hinted"], true),
            "hinted" => assert_eq!(run(&message["player"])["hinted"], true),
            "resigned" => {
                assert_eq!(run(&message["player"])["status"], "resigned");
                if message["player"] == bot.player {
                    resigned_from = Some(race.clone());
                }
            }
            "finished" => assert_finish(run(&message["player"]), message),
            "results" => engine::assert_replays(record(), message),
            // A bot that comes back while its resignation is being stored sees itself racing, and plays on.
            "error" if message["code"] == "not_racing" && resigned_from.as_ref() == Some(&race) => continue,
            "error" if !["busy", "wrong_phase"].contains(&message["code"].text()) => {
                panic!("a bot was told {message}")
            }
            _ => continue,
        }
        checked += 1;
    }
    checked
}

/// A client that was away learns of starts, finishes and results from its snapshot alone.
fn check_snapshot(room: &Value, records: &HashMap<Value, Value>) {
    for results in room["history"].items() {
        engine::assert_replays(record_of(&results["race"], records), results);
    }
    if room["phase"] == "racing" {
        let record = record_of(&room["race"]["race"], records);
        for finisher in room["players"].items().iter().filter(|player| player["status"] == "finished") {
            assert_finish(run_in(record, &finisher["player"]), finisher);
        }
    }
}

fn record_of<'a>(race: &Value, records: &'a HashMap<Value, Value>) -> &'a Value {
    records.get(race).unwrap_or_else(|| panic!("race {race} was announced, and has no stored results"))
}

fn run_in<'a>(record: &'a Value, player: &Value) -> &'a Value {
    let found = record["standings"].items().iter().find(|run| run["player"] == *player);
    found.unwrap_or_else(|| panic!("the run of player {player} is missing from {record}"))
}

#[track_caller]
fn assert_finish(run: &Value, told: &Value) {
    assert_like(
        run,
        json!({"status": "finished", "moves": told["moves"], "ms": told["ms"], "stars": told["stars"]}),
    );
}
