//! A wall clock that jumps, and a server that stands still.

use std::time::{Duration, Instant};

use crate::support::*;

/// A server whose wall clock the test sets.
struct Machine {
    site: Site,
}

impl Machine {
    fn start(flags: &str) -> Self {
        Self { site: Site::with_clock(Mode::Sqlite, Some(FakeClock::new()), flags) }
    }

    fn set_clock(&self, offset: &str) {
        self.site.clock().set_offset(offset);
    }

    fn restart_at(&mut self, offset: &str, signal: Signal) {
        self.site.stop_all(signal);
        self.set_clock(offset);
        self.site.start_all();
    }

    fn stored_clock(&self, name: &str) -> u64 {
        let read = format!("SELECT moment FROM clocks WHERE name = '{name}'");
        eventually("the clock is stored", || self.site.database.sql(&read).parse().ok())
    }

    /// Each sweep ends by storing the time that it went by. The first of these two may have begun already.
    fn wait_for_a_whole_sweep(&self) {
        for _ in 0..2 {
            let last = self.stored_clock("expiry");
            wait_until("a sweep ends", || self.stored_clock("expiry") != last);
        }
    }

    fn today(&self) -> String {
        self.site.get("/api/daily").ok()["date"].text().to_owned()
    }
}

const AN_HOUR_MS: u64 = 3_600_000;

#[test]
fn a_room_that_stays_open_overnight_deals_the_new_day_s_daily_and_stamps_its_date() {
    let machine = Machine::start("");
    let mut ada = machine.site.room_with(json!({"puzzle": "daily"})).join("Ada");
    let yesterday = machine.today();
    machine.set_clock("+1d");
    let daily = ada.start()["daily"].text().to_owned();
    assert!(yesterday < daily && daily <= machine.today(), "{daily} after {yesterday}");
    assert!(ada.finish_the_race()["ended_at"].text() >= daily.as_str());
}

#[test]
fn a_jump_in_mid_race_changes_no_duration_even_if_the_room_then_leaves_memory() {
    for offset in ["+2h", "-2h"] {
        let machine = Machine::start("");
        let [mut ada] = machine.site.room().race(["Ada"]);
        machine.set_clock(offset);
        let moved = ada.play(&THREE_DISKS[..3]);
        ada.cut();
        wait_until("the room leaves memory", || machine.site.metric("rooms") == 0.0);
        ada.come_back();
        let results = ada.finish_the_race();
        assert_eq!(results["interrupted"], false);
        let ms = results["standings"][0]["ms"].number();
        assert!((moved["ms"].number() + 500..AN_HOUR_MS).contains(&ms), "{ms} with {offset}");
    }
}

#[test]
fn a_race_s_clock_goes_on_after_a_restart_with_the_clock_an_hour_back() {
    for signal in [Signal::TERM, Signal::KILL] {
        let mut machine = Machine::start("");
        let [mut ada] = machine.site.room().race(["Ada"]);
        let started_at: u64 = machine.site.database.sql("SELECT started_at FROM races").parse().unwrap();
        wait_until("two seconds are raced", || machine.stored_clock("alive") >= started_at + 2500);
        machine.restart_at("-1h", signal);
        ada.come_back();
        let ms = ada.finish()["ms"].number();
        assert!((2000..AN_HOUR_MS).contains(&ms), "{ms}");
        assert_mentions(&machine.site.log(), "the clock has gone back");
    }
}

#[test]
fn a_parked_race_s_clock_goes_on_when_the_clock_is_set_back() {
    let machine = Machine::start("");
    let [mut ada] = machine.site.room().race(["Ada"]);
    ada.room.wait_past(&json!({"ms": 1000}));
    ada.cut();
    wait_until("the room leaves memory", || machine.site.metric("rooms") == 0.0);
    machine.set_clock("-1h");
    ada.come_back();
    assert!((1000..AN_HOUR_MS).contains(&ada.finish()["ms"].number()));
}

#[test]
fn a_jump_ahead_deletes_nothing_and_ends_no_race() {
    // A short life for rooms makes the sweeps frequent.
    let machine = Machine::start("--room-ttl 4s");
    let ([mut ada], [mut bob]) = (machine.site.room().race(["Ada"]), machine.site.room().race(["Bob"]));
    let results = ada.finish_the_race();
    bob.cut();
    wait_until("Bob's room leaves memory", || machine.site.metric("rooms") == 1.0);
    machine.set_clock("+400d");
    machine.wait_for_a_whole_sweep();
    machine.set_clock("+0");
    assert_mentions(&machine.site.log(), "ahead of its last reading");
    engine::assert_replays(&machine.site.record(&results), &results);
    bob.come_back();
    assert_eq!(bob.finish()["moves"], 7);
}

#[test]
fn a_parked_race_that_is_loaded_during_a_jump_ahead_goes_on() {
    let machine = Machine::start("");
    let [mut ada] = machine.site.room().race(["Ada"]);
    ada.cut();
    wait_until("the room leaves memory", || machine.site.metric("rooms") == 0.0);
    machine.set_clock("+400d");
    ada.come_back();
    machine.set_clock("+0");
    assert!(ada.finish()["ms"].number() < AN_HOUR_MS);
}

#[test]
fn a_race_that_was_parked_before_the_clock_went_back_still_ends() {
    // A short life for rooms makes the sweeps frequent.
    let machine = Machine::start("--room-ttl 4s");
    let [mut ada] = machine.site.room_with(json!({"time_limit_ms": 5000})).race(["Ada"]);
    ada.cut();
    wait_until("the room leaves memory", || machine.site.metric("rooms") == 0.0);
    machine.set_clock("-400d");
    wait_until("the race ends", || machine.site.database.sql("SELECT count(ended_at) FROM races") == "1");
}

#[test]
fn after_a_restart_far_ahead_things_expire_only_once_the_clock_has_settled() {
    let mut machine = Machine::start("");
    let [mut ada] = machine.site.room().race(["Ada"]);
    let (results, before) = (ada.finish_the_race(), machine.stored_clock("expiry"));
    machine.site.database.sql(
        "CREATE TABLE sweeps (moment); CREATE TRIGGER count_sweeps AFTER UPDATE ON clocks WHEN new.name = 'expiry'
        BEGIN INSERT INTO sweeps VALUES (new.moment); END",
    );
    machine.restart_at("+400d", Signal::TERM);
    wait_until("a sweep ends", || machine.site.database.sql("SELECT count(*) FROM sweeps") != "0");
    assert!(machine.stored_clock("expiry") < before + AN_HOUR_MS);
    assert_eq!(ada.room.races().len(), 1);

    machine.site.flags = "--clock-settle 0s".into();
    machine.restart_at("+400d", Signal::TERM);
    let record = format!("/api/races/{}", results["race"].text());
    wait_until("the race expires", || machine.site.get(&record).status == 404);
    ada.room.get("").refused(404, "room_not_found");
}

#[test]
fn a_server_that_was_frozen_takes_the_moves_that_were_sent_in_time_and_goes_by_their_at() {
    let (site, running) = (Site::single("--max-pause 2s"), Site::single(""));
    let race_on = |site: &Site| site.room_with(json!({"time_limit_ms": 5000})).race(["Ada"]);
    let ([mut stays], [mut leaves]) = (race_on(&site), race_on(&site));
    let [mut slow, mut fast, mut overdue] =
        site.room_with(json!({"time_limit_ms": 60_000})).race(["Slow", "Fast", "Overdue"]);
    let clock = RaceClock::of(&slow.room);
    leaves.cut();
    wait_until("one room leaves memory", || site.metric("rooms") == 2.0);
    site.nodes[0].signal(Signal::STOP);
    stays.send_the_rest();
    // The same race, begun later on another server, shows when the time is up.
    race_on(&running)[0].expect("results");
    let (fast_at, slow_at) = clock.two_moments();
    slow.send_moves_made_at(slow_at, &THREE_DISKS);
    overdue.send_moves_made_at(60_001, &THREE_DISKS[..1]);
    fast.cut();
    site.nodes[0].signal(Signal::CONT);

    leaves.come_back();
    for results in [stays.expect("results"), leaves.finish_the_race()] {
        assert_like(&results, json!({"interrupted": true, "standings": [{"status": "finished"}]}));
    }
    overdue.expect_error("not_racing");
    overdue.say("resign");
    assert_eq!(slow.expect("finished")["ms"], slow_at);
    fast.come_back();
    fast.send_moves_made_at(fast_at, &THREE_DISKS);
    let standings =
        json!([{"name": "Fast", "ms": fast_at, "self_reported": true}, {"name": "Slow"}, {"moves": 0}]);
    assert_like(&fast.expect("results"), json!({"interrupted": true, "standings": standings}));
    wait_until("the pause is logged", || site.log().contains("stood still"));
}

/// The grace counts from the server's return, and not from when it said goodbye.
#[test]
fn the_faster_wins_after_a_stop_that_was_longer_than_the_grace() {
    const GRACE_MS: u64 = 1500;
    let race_through_a_stop = |mode| {
        let mut site = Site::on(mode, &format!("--restart-grace {GRACE_MS}ms"));
        let [mut fast, mut slow] = site.room().race(["Fast", "Slow"]);
        let clock = RaceClock::of(&fast.room);
        site.stop_all(Signal::TERM);
        let (fast_at, slow_at) = clock.two_moments();
        clock.wait_past(slow_at + GRACE_MS);
        let returning = Instant::now();
        site.start_all();
        for (racer, at) in [(&mut slow, slow_at), (&mut fast, fast_at)] {
            racer.come_back();
            racer.send_moves_made_at(at, &THREE_DISKS);
            racer.ping();
        }
        // On a machine so slow that the racers missed the grace, the attempt shows nothing.
        (returning.elapsed() < Duration::from_millis(GRACE_MS)).then(|| {
            let standings = json!([{"name": "Fast", "ms": fast_at}, {"name": "Slow", "ms": slow_at}]);
            assert_like(&fast.persist_until_results()["standings"], standings);
        })
    };
    std::thread::scope(|scope| {
        for mode in [Mode::Sqlite, Mode::Postgres] {
            scope.spawn(move || eventually("the racers are back in time", || race_through_a_stop(mode)));
        }
    });
}
