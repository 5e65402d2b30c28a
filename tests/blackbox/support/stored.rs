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
        let record = || records.get(&race).unwrap_or_else(|| panic!("the race of {message} is lost"));
        let run = |player: &Value| {
            let found = record()["standings"].items().iter().find(|run| run["player"] == *player);
            found.unwrap_or_else(|| panic!("the run of {message} is lost"))
        };
        let finish = || json!({"status": "finished", "moves": message["moves"], "ms": message["ms"], "stars": message["stars"]});
        match message["type"].text() {
            "welcome" => race = message["room"]["race"]["race"].clone(),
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
            "finished" => assert_like(run(&message["player"]), finish()),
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
