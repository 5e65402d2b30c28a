//! A race with no socket leaves memory, and goes on as if it had not.

use crate::support::*;

fn wait_until_memory_is_empty(site: &Site) {
    wait_until("no room is in memory", || site.metric("rooms") == 0.0);
}

/// Reading a room's history does not load it.
fn only_results(room: &Room) -> Value {
    let mut races = eventually("the race has ended", || Some(room.races()).filter(|races| !races.is_empty()));
    assert_eq!(races.len(), 1);
    races.remove(0)
}

#[test]
fn a_racer_who_comes_back_finds_the_race_as_it_would_have_been() {
    let site = Site::start();
    let [mut ada] =
        site.room_with(json!({"challenge": site.challenge(solo_run("Ghost", 100))})).race(["Ada"]);
    for part in [&THREE_DISKS[..2], &THREE_DISKS[2..5]] {
        let moved = ada.play(part);
        ada.cut();
        wait_until_memory_is_empty(&site);
        ada.come_back();
        assert_eq!(json!(ada.welcome["log"].items().len()), moved["n"]);
        assert!(ada.welcome["room"]["race"]["ms"].number() >= moved["ms"].number() + 1000);
    }
    assert_like(ada.welcome["room"]["players"].named("Ghost"), json!({"status": "finished", "moves": 7}));
    let results = ada.finish_the_race();
    assert_like(
        &results,
        json!({"interrupted": false, "standings": [{"ms": 700}, {"name": "Ada", "moves": 7}]}),
    );
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn an_abandoned_race_ends_at_its_time_limit_with_one_result() {
    let site = Site::start();
    let room = site.room_with(json!({"time_limit_ms": 4000}));
    let [mut ada] = room.race(["Ada"]);
    ada.play(&THREE_DISKS[..3]);
    drop(ada);
    let results = only_results(&room);
    assert_like(
        &results,
        json!({"ms": 4000, "interrupted": false, "standings": [{"status": "timed_out", "moves": 3}]}),
    );
    engine::assert_replays(&site.record(&results), &results);
    wait_until_memory_is_empty(&site);
    assert_eq!(site.database.sql("SELECT count(*) FROM parked_races"), "0");
}

#[test]
fn a_finisher_who_has_left_too_waits_only_for_the_away_grace() {
    for is_restarted in [false, true] {
        let mut site = Site::with("--away-grace 3s --restart-grace 1s");
        let room = site.room();
        let [mut ada, bob] = room.race(["Ada", "Bob"]);
        ada.finish();
        if is_restarted {
            site.restart(Signal::TERM);
        }
        drop((ada, bob));
        let standings = json!([{"status": "finished"}, {"status": "timed_out"}]);
        assert_like(&only_results(&room), json!({"interrupted": is_restarted, "standings": standings}));
    }
}

#[test]
fn a_restart_loads_no_room_until_it_is_wanted_or_due() {
    let mut site = Site::with("--restart-grace 1s");
    let (long, short) = (site.room(), site.room_with(json!({"time_limit_ms": 6000})));
    let [mut ada] = long.race(["Ada"]);
    ada.play(&THREE_DISKS[..3]);
    ada.cut();
    wait_until_memory_is_empty(&site);
    let [mut bob] = short.race(["Bob"]);
    bob.play(&THREE_DISKS[..2]);
    site.restart(Signal::TERM);

    assert_like(&only_results(&short), json!({"interrupted": true, "standings": [{"moves": 2}]}));
    // A room that is loaded stores that its race was interrupted.
    assert_eq!(site.database.sql("SELECT interrupted FROM races WHERE ended_at IS NULL"), "0");
    ada.come_back();
    assert_eq!(ada.welcome["log"].items().len(), 3);
    assert_eq!(ada.finish_the_race()["interrupted"], true);
}
