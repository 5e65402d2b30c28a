//! `tests/fixtures/database-N.sqlite`, and beside each what the server that wrote it answered about it.
//!
//! No such file is ever changed: they stand for data that users already have.

use super::{
    Client, Database, Http, Json, League, Room, Site, Value, assert_like, engine, in_repository, json,
};

pub struct Fixture;

impl Fixture {
    /// The file only gets older, and its race is long past its time limit.
    pub const FLAGS: &str = "--room-ttl 36500days --race-ttl 36500days --restart-grace 1h";

    pub fn database() -> Database {
        Self::of_format(1)
    }

    /// A copy, free to be changed.
    pub fn of_format(format: u32) -> Database {
        let database = Database::sqlite();
        std::fs::copy(file(format, "sqlite"), &database.location).unwrap();
        database
    }

    /// A room between races that takes new players.
    pub fn open_room(site: &Site) -> Room {
        site.existing_room(&notes(1)["rooms"]["open"])
    }

    #[track_caller]
    pub fn assert_served_by(site: &Site) {
        Self::assert_format_is_served_by(1, site);
    }

    /// The one who has yet to finish the race that was under way.
    #[track_caller]
    pub fn racer(format: u32, site: &Site) -> Client {
        let notes = notes(format);
        let room = site.existing_room(&notes["rooms"]["mid_race"]);
        let racer = room.enter(json!({"type": "join", "token": notes["racer"]["token"]}));
        assert_like(&racer.welcome, notes["racer"].clone());
        racer
    }

    /// That racer, as the member of a league.
    pub fn member(format: u32, site: &Site) -> League {
        let notes = notes(format);
        site.existing_league(notes["league"].text()).held_by(&notes["member"])
    }

    /// Checks the recorded answers, and gives the results of the race that was under way.
    #[track_caller]
    pub fn finish_the_race_of_format(format: u32, site: &Site) -> Value {
        let notes = notes(format);
        for (path, answer) in notes["answers"].as_object().unwrap() {
            assert_like(&site.get(path).ok(), answer.clone());
        }
        let results = Self::racer(format, site).finish_the_race();
        engine::assert_replays(&site.record(&results), &results);
        results
    }

    #[track_caller]
    pub fn assert_format_is_served_by(format: u32, site: &Site) {
        let (notes, results) = (notes(format), Self::finish_the_race_of_format(format, site));
        assert_like(
            &results,
            json!({"interrupted": true, "standings": [{"status": "finished"}, {"hinted": true}]}),
        );

        let [mut challenger] = site.room_with(json!({"challenge": notes["challenge"]})).race(["Challenger"]);
        let ghosts = &notes["answers"][format!("/api/challenges/{}", notes["challenge"].text())]["ghosts"];
        assert_eq!(challenger.finish_the_race()["standings"].items().len(), 1 + ghosts.items().len());
    }
}

fn file(format: u32, extension: &str) -> std::path::PathBuf {
    in_repository(&format!("tests/fixtures/database-{format}.{extension}"))
}

fn notes(format: u32) -> Value {
    serde_json::from_slice(&std::fs::read(file(format, "json")).unwrap()).unwrap()
}
