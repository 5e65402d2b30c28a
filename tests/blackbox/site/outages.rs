//! A move's `at` counts for the time in which the server was away, and for no other.

use crate::support::*;

const TIME_LIMIT_MS: u64 = 900_000;
/// The most by which a move is put before its arrival.
const LAG_CREDIT_MS: u64 = 300;

/// In a cluster, a killed node's rooms wait out its lease.
fn site_with_grace(grace: &str) -> Site {
    Site::with(&format!("--lease 2s --restart-grace {grace}"))
}

/// Until every node has stored a sign of life that is later than this call.
fn wait_for_signs_of_life(site: &Site) {
    let now = jiff::Timestamp::now().as_millisecond();
    let later = format!("SELECT count(*) FROM clocks WHERE name LIKE 'alive%' AND moment > {now}");
    wait_until("they are stored", || site.database.sql(&later) == site.nodes.len().to_string());
}

/// Sends all seven moves with one `at`, as the last racer, and gives the standing.
#[track_caller]
fn finish_at(racer: &mut Client, at: u64) -> Value {
    racer.send_moves_made_at(at, &THREE_DISKS);
    racer.expect("results")["standings"][0].clone()
}

#[track_caller]
fn assert_timed_on_arrival(standing: &Value, sent_at: u64) {
    assert!(standing["ms"].number() + LAG_CREDIT_MS >= sent_at, "{standing} was sent at {sent_at}");
    assert_eq!(standing["self_reported"], false, "{standing}");
}

/// Each of these rooms tries one rule. They share a crash because in a cluster it takes seconds.
#[test]
fn after_a_crash_moves_count_from_when_they_were_made() {
    let mut site = site_with_grace("1h");
    let [mut parked] = site.room().race(["Parked"]);
    let parked_clock = RaceClock::of(&parked.room);
    parked.cut();
    wait_until("a race is parked", || site.database.sql("SELECT count(*) FROM parked_races") == "1");
    let [mut fast, mut slow] = site.room_with(json!({"last_call_ms": 600_000})).race(["Fast", "Slow"]);
    let [mut early, mut late, mut overdue, mut undoer, mut resumer] = [(); 5].map(|()| {
        let [racer] = site.room().race(["Ada"]);
        racer
    });
    let clock_of = |racer: &Client| RaceClock::of(&racer.room);
    let [duel_clock, early_clock, late_clock, undoer_clock, resumer_clock] =
        [&fast, &early, &late, &undoer, &resumer].map(clock_of);
    early.room.wait_past(&json!({"ms": 0}));
    let (still_alive, parked_and_still_alive) = (early_clock.at_least(), parked_clock.at_least());
    wait_for_signs_of_life(&site);

    site.stop_all(Signal::KILL);
    let (down, undone_at, resumed_at) =
        (early_clock.at_most(), undoer_clock.at_most(), resumer_clock.at_most());
    let (fast_at, slow_at) = duel_clock.two_moments();
    undoer_clock.wait_past(undone_at);
    resumer_clock.wait_past(resumed_at);
    site.start_all();

    // The faster wins, though the slower is back first.
    slow.come_back();
    let sent_at = duel_clock.at_least();
    slow.send_moves_made_at(slow_at, &THREE_DISKS);
    assert_eq!(slow.expect("finished")["ms"], slow_at);
    assert!(slow.expect("last_call")["ms"].number() >= sent_at + 600_000, "it counts from the arrival");
    fast.come_back();
    fast.send_moves_made_at(fast_at, &THREE_DISKS);
    let results = fast.expect("results");
    let standings = json!([
        {"name": "Fast", "rank": 1, "ms": fast_at, "self_reported": true},
        {"name": "Slow", "rank": 2, "ms": slow_at, "self_reported": true},
    ]);
    assert_like(&results, json!({"interrupted": true, "standings": standings}));
    engine::assert_replays(&site.record(&results), &results);
    assert_eq!(fast.room.csv().column("self_reported"), ["true"; 2]);
    assert_all_agree(&slow.room.clone(), [&mut fast, &mut slow]);

    // The outage begins at the last sign of life, even for a race that had left memory long before.
    early.come_back();
    let standing = finish_at(&mut early, 0);
    assert!((still_alive..down).contains(&standing["ms"].number()), "{standing} {still_alive} {down}");
    assert_eq!(standing["self_reported"], true);
    parked.come_back();
    let standing = finish_at(&mut parked, 0);
    assert!(standing["ms"].number() >= parked_and_still_alive, "{standing} {parked_and_still_alive}");
    assert_eq!(standing["self_reported"], true);

    // No move is put in the future, and one that was made past the end does not count.
    late.come_back();
    let standing = finish_at(&mut late, TIME_LIMIT_MS - 1);
    assert!(standing["ms"].number() <= late_clock.at_most(), "{standing}");
    overdue.come_back();
    overdue.send_moves_made_at(0, &THREE_DISKS[..6]);
    overdue.send_moves_made_at(TIME_LIMIT_MS + 1, &THREE_DISKS[6..]);
    overdue.expect_error("not_racing");
    let results = overdue.ask(json!({"type": "end"}), "results");
    assert_like(&results["standings"], json!([{"status": "timed_out", "moves": 6}]));

    // An undo has an `at` too, and times never fall.
    undoer.come_back();
    undoer.send_moves_made_at(0, &THREE_DISKS[..1]);
    undoer.send(json!({"type": "undo", "n": 2, "at": undone_at}));
    undoer.send(json!({"type": "move", "n": 3, "from": 0, "to": 2, "at": 0}));
    for n in [2, 3] {
        assert_eq!(undoer.expect_like(json!({"type": "moved", "n": n}))["ms"], undone_at);
    }

    // Once a move has been timed on arrival, all later ones are.
    resumer.come_back();
    let arrived = resumer.play(&THREE_DISKS[..1]);
    resumer_clock.wait_past(arrived["ms"].number() + LAG_CREDIT_MS);
    let sent_at = resumer_clock.at_least();
    resumer.send_moves_made_at(resumed_at, &THREE_DISKS[1..]);
    assert_timed_on_arrival(&resumer.expect("results")["standings"][0], sent_at);
}

#[test]
fn a_stop_is_an_outage_too_and_it_ends_for_each_racer_when_they_are_back() {
    let mut site = site_with_grace("1h");
    let room = site.room();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    let clock = RaceClock::of(&room);
    site.stop_all(Signal::TERM);
    let (at, _) = clock.two_moments();
    site.start_all();
    ada.come_back();
    ada.send_moves_made_at(at, &THREE_DISKS);
    assert_eq!(ada.expect("finished")["ms"], at);

    bob.come_back();
    let made_since = clock.at_most();
    clock.wait_past(made_since + LAG_CREDIT_MS);
    let sent_at = clock.at_least();
    bob.send_moves_made_at(made_since, &THREE_DISKS);
    assert_timed_on_arrival(&bob.expect("results")["standings"][1], sent_at);

    assert_like(room.races()[0]["standings"].named("Ada"), json!({"ms": at, "self_reported": true}));
    ada.start();
    bob.expect("started");
    bob.say("resign");
    assert_eq!(finish_at(&mut ada, 0)["self_reported"], false, "the mark and the outage were that race's");
}

#[test]
fn after_the_grace_moves_are_timed_on_arrival() {
    let mut site = site_with_grace("1ms");
    let [mut ada] = site.room().race(["Ada"]);
    let clock = RaceClock::of(&ada.room);
    site.stop_all(Signal::TERM);
    let (at, _) = clock.two_moments();
    site.start_all();
    ada.come_back();
    clock.wait_past(clock.at_most() + LAG_CREDIT_MS);
    let sent_at = clock.at_least();
    assert_timed_on_arrival(&finish_at(&mut ada, at), sent_at);
}

#[test]
fn nobody_gains_by_at_while_the_server_is_there_even_if_the_room_leaves_memory() {
    let site = Site::start();
    let ([mut stays], [mut leaves]) = (site.room().race(["Stays"]), site.room().race(["Leaves"]));
    let clocks = [&stays, &leaves].map(|racer| RaceClock::of(&racer.room));
    leaves.cut();
    wait_until("a room has left memory", || site.database.sql("SELECT count(*) FROM parked_races") == "1");
    leaves.come_back();
    for (racer, clock) in [&mut stays, &mut leaves].into_iter().zip(clocks) {
        clock.wait_past(LAG_CREDIT_MS);
        let sent_at = clock.at_least();
        racer.send_moves_made_at(0, &THREE_DISKS[..6]);
        racer.send_moves_made_at(TIME_LIMIT_MS + 1, &THREE_DISKS[6..]);
        let results = racer.expect("results");
        assert_eq!(results["interrupted"], false);
        assert_timed_on_arrival(&results["standings"][0], sent_at);
    }
}
