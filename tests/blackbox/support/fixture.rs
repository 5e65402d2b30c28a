//! `tests/fixtures/database-1.sqlite`, and beside it what the release that wrote it answered about it.
//!
//! Neither file is ever changed: they stand for data that users already have.

use super::{Database, Http, Json, Room, Site, Value, assert_like, engine, in_repository, json};

pub struct Fixture;

impl Fixture {
    /// The file only gets older, and its race is long past its time limit.
    pub const FLAGS: &str = "--room-ttl 36500days --race-ttl 36500days --restart-grace 1h";

    /// A copy, free to be changed.
    pub fn database() -> Database {
        let database = Database::sqlite();
        std::fs::copy(in_repository("tests/fixtures/database-1.sqlite"), &database.location).unwrap();
        database
    }

    /// A room between races that takes new players.
    pub fn open_room(site: &Site) -> Room {
        site.existing_room(&notes()["rooms"]["open"])
    }

    #[track_caller]
    pub fn assert_served_by(site: &Site) {
        let notes = notes();
        for (path, answer) in notes["answers"].as_object().unwrap() {
            assert_like(&site.get(path).ok(), answer.clone());
        }

        let room = site.existing_room(&notes["rooms"]["mid_race"]);
        let mut racer = room.enter(json!({"type": "join", "token": notes["racer"]["token"]}));
        assert_like(&racer.welcome, notes["racer"].clone());
        let results = racer.finish_the_race();
        assert_like(
            &results,
            json!({"interrupted": true, "standings": [{"status": "finished"}, {"hinted": true}]}),
        );
        engine::assert_replays(&site.record(&results), &results);

        let [mut challenger] = site.room_with(json!({"challenge": notes["challenge"]})).race(["Challenger"]);
        let ghosts = &notes["answers"][format!("/api/challenges/{}", notes["challenge"].text())]["ghosts"];
        assert_eq!(challenger.finish_the_race()["standings"].items().len(), 1 + ghosts.items().len());
    }
}

fn notes() -> Value {
    serde_json::from_slice(&std::fs::read(in_repository("tests/fixtures/database-1.json")).unwrap()).unwrap()
}
