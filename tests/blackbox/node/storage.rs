//! A database that fails for a while, and copies of one that does not.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::support::*;

/// Moves go on during the failure that `fail` causes, a finish waits, and all is stored once `mend` has run.
fn a_race_outlasts<T>(mut site: Site, fail: impl Fn(&Site) -> T, mend: impl Fn(&Site, T)) {
    let room = site.room();
    let mut spectator = room.watch();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    let failure = fail(&site);
    ada.play(&THREE_DISKS[..6]);
    ada.send_moves(&THREE_DISKS[6..]);
    for client in [&mut bob, &mut spectator] {
        client.expect_like(json!({"type": "saving", "delayed": true}));
    }
    spectator.expect_like(bob.play(&THREE_DISKS[..6]));
    assert!(spectator.seen_of("finished").is_empty(), "a finish was announced before it was stored");
    assert_like(
        &room.watch().welcome["room"],
        json!({"saving_delayed": true, "players": [{"status": "racing"}, {}]}),
    );
    let readiness = site.get("/readyz");
    assert_eq!((readiness.status, site.get("/healthz").status), (503, 200));
    assert_mentions(&readiness.text(), "database");
    site.post("/api/rooms", json!({})).refused(503, "busy");

    mend(&site, failure);
    bob.wait_for(|room| room["saving_delayed"] == false && room["players"][0]["status"] == "finished");
    wait_until("the server is ready", || site.nodes[0].is_ready());
    let results = bob.finish_the_race();
    site.restart(Signal::KILL);
    assert_eq!(room.races().len(), 1);
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn a_race_outlasts_a_locked_database() {
    a_race_outlasts(Site::single(""), |site| site.database.lock(), |_, lock| drop(lock));
}

/// No file can grow, the log included. Ignoring the signal makes that an error from `write`, as on a full disk.
#[test]
fn a_race_outlasts_a_full_disk() {
    let database = Database::sqlite();
    let mut command =
        launched_by(&["sh", "-c", "trap '' XFSZ; exec \"$@\"", "sh"], &serve(&database.location, ""));
    let site = Site::started_by(&mut command, database);
    a_race_outlasts(
        site,
        |site| site.nodes[0].limit("--fsize=0:"),
        |site, ()| site.nodes[0].limit("--fsize=unlimited:"),
    );
}

#[test]
fn a_finish_that_was_never_stored_is_sent_again() {
    let mut site = Site::single("");
    let [mut ada] = site.room().race(["Ada"]);
    let lock = site.database.lock();
    ada.play(&THREE_DISKS[..6]);
    ada.send_moves(&THREE_DISKS[6..]);
    ada.expect("saving");
    site.stop_all(Signal::KILL);
    drop(lock);
    site.start_all();
    ada.come_back();
    assert_eq!(ada.welcome["log"], json!([]));
    assert_like(
        &ada.expect("results"),
        json!({"interrupted": true, "standings": [{"status": "finished", "moves": 7}]}),
    );
}

fn backup(site: &Site, target: &str) -> std::process::Command {
    hanoi_race(&["backup", "--database", &site.database.location, target])
}

#[test]
fn a_backup_taken_under_load_is_whole_and_can_be_served() {
    let site = Site::single("--no-rate-limits");
    let (room, copy, copied) = (site.room(), Database::sqlite(), AtomicBool::new(false));
    let [mut ada] = room.race(["Ada"]);
    let first = ada.finish_the_race();
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !copied.load(Relaxed) {
                ada.start();
                ada.finish_the_race();
            }
        });
        let outcome = run(&mut backup(&site, &copy.location), "");
        copied.store(true, Relaxed);
        outcome
    });
    outcome.succeeded();
    assert_eq!(copy.sql("PRAGMA integrity_check"), "ok");
    let restored = Site::over(copy, None, "--no-rate-limits");
    let room = restored.existing_room(&room.snapshot());
    let races = room.races();
    assert_like(&first, races.last().unwrap().clone());
    races.iter().for_each(|results| engine::assert_replays(&restored.record(results), results));
    assert_eq!(room.enter(ada.hello_again()).player, ada.player);
}

#[test]
fn a_backup_overwrites_nothing_and_invents_nothing() {
    let (site, target, missing) = (Site::single(""), Database::sqlite(), Database::sqlite());
    fs::write(&target.location, "last week's").unwrap();
    for taken in [&target.location, &site.database.location] {
        run(&mut backup(&site, taken), "").failed_in_one_line_over(taken);
    }
    assert_eq!(fs::read_to_string(&target.location).unwrap(), "last week's");
    fs::remove_file(&target.location).unwrap();
    let mut command = hanoi_race(&["backup", "--database", &missing.location, &target.location]);
    run(&mut command, "").failed_in_one_line_over(&missing.location);
    assert!(!fs::exists(&missing.location).unwrap() && !fs::exists(&target.location).unwrap());
}
