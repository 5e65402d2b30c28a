//! A SQLite file that is deleted, replaced or cut short while it is being served.

use std::fs::{self, File};

use crate::support::*;

/// A site whose main file holds one race, and whose -wal file holds a second that is under way.
struct MidRace {
    site: Site,
    ada: Client,
    first: Value,
}

impl MidRace {
    fn start() -> Self {
        let mut site = Site::single("");
        let [mut ada] = site.room().race(["Ada"]);
        let first = ada.finish_the_race();
        site.restart(Signal::TERM);
        let [ada] = site.room().race(["Ada"]);
        Self { site, ada, first }
    }

    fn file(&self, suffix: &str) -> String {
        format!("{}{suffix}", self.site.database.location)
    }

    fn backup(&self) -> String {
        let copy = self.file(".backup");
        run(&mut hanoi_race(&["backup", "--database", &self.file(""), &copy]), "").succeeded();
        copy
    }

    #[track_caller]
    fn assert_saving_fails(&mut self, logged: &str) {
        self.ada.send_moves(&THREE_DISKS);
        self.ada.expect_like(json!({"type": "saving", "delayed": true}));
        wait_until("the log says why", || self.site.log().contains(logged));
        assert_eq!(self.site.get("/readyz").status, 503);
        self.site.post("/api/rooms", json!({})).refused(503, "busy");
        assert!(self.ada.seen_of("finished").is_empty(), "a finish was announced that no restart would find");
    }
}

fn truncate(path: &str, length: u64) {
    File::options().write(true).open(path).unwrap().set_len(length).unwrap();
}

const GONE: &str = "races.db was deleted, moved or replaced; move it back, or restore a backup";
const CUT: &str = "races.db was truncated or overwritten; restore a backup";
const WAL_CUT: &str = "races.db-wal was truncated; restore a backup";

#[test]
fn saving_fails_once_the_file_is_deleted() {
    let mut race = MidRace::start();
    fs::remove_file(race.file("")).unwrap();
    race.assert_saving_fails(GONE);
    race.site.get(&format!("/api/races/{}", race.first["race"].text()));
    assert!(!fs::exists(race.file("")).unwrap(), "an empty database took its place");
}

#[test]
fn saving_fails_once_the_file_is_replaced() {
    let mut race = MidRace::start();
    fs::rename(race.backup(), race.file("")).unwrap();
    race.assert_saving_fails(GONE);
}

#[test]
fn saving_fails_once_a_backup_is_copied_over_the_file() {
    let mut race = MidRace::start();
    fs::copy(race.backup(), race.file("")).unwrap();
    race.assert_saving_fails(CUT);
}

#[test]
fn saving_fails_once_a_file_is_truncated() {
    for (suffix, length, logged) in
        [("", 0, CUT), ("", 8192, CUT), ("-wal", 0, WAL_CUT), ("-wal", 8192, WAL_CUT)]
    {
        let mut race = MidRace::start();
        truncate(&race.file(suffix), length);
        race.assert_saving_fails(logged);
    }
}

#[test]
fn saving_goes_on_when_a_moved_file_is_moved_back() {
    let mut race = MidRace::start();
    fs::rename(race.file(""), race.file(".moved")).unwrap();
    race.assert_saving_fails(GONE);
    fs::rename(race.file(".moved"), race.file("")).unwrap();
    let results = race.ada.expect("results");
    race.site.restart(Signal::KILL);
    engine::assert_replays(&race.site.record(&results), &results);
}

#[test]
fn a_restart_loses_nothing_after_the_wal_file_is_deleted() {
    let mut race = MidRace::start();
    fs::remove_file(race.file("-wal")).unwrap();
    race.assert_saving_fails("races.db-wal was deleted, moved or replaced; restart the server");
    race.site.restart(Signal::TERM);
    race.ada.come_back();
    assert_like(&race.ada.expect("results"), json!({"standings": [{"status": "finished", "moves": 7}]}));
}

/// Had the server lost its locks, `sqlite3` would take itself for the last user and delete the -wal file.
#[test]
fn a_vacuum_and_a_checkpoint_by_another_program_are_no_damage() {
    let mut race = MidRace::start();
    let (database, length) =
        (&race.site.database, || fs::metadata(&race.site.database.location).unwrap().len());
    database.sql("CREATE TABLE padding AS SELECT zeroblob(1000000); PRAGMA wal_checkpoint(TRUNCATE)");
    race.site.room();
    let padded = length();
    database.sql("DROP TABLE padding; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    assert!(length() < padded);
    let results = race.ada.finish_the_race();
    race.site.restart(Signal::KILL);
    engine::assert_replays(&race.site.record(&results), &results);
}

#[test]
fn a_backup_beside_the_old_wal_file_is_refused_untouched() {
    let mut race = MidRace::start();
    let copy = race.backup();
    race.site.stop_all(Signal::KILL);
    fs::copy(&copy, race.file("")).unwrap();
    run(&mut race.site.command(), "").failed_in_one_line_over("-wal file beside it");
    assert!(fs::read(race.file("")).unwrap() == fs::read(copy).unwrap());
}
