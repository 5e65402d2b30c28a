//! Dropped sockets and restarted servers.

use std::time::Instant;

use crate::support::*;

/// In a cluster, a killed node's rooms wait out its lease.
const SHORT_LEASE: &str = "--lease 3s";

#[test]
fn moves_made_while_away_are_counted_once() {
    let site = Site::start();
    let [mut ada, mut bob] = site.room().race(["Ada", "Bob"]);
    ada.play(&THREE_DISKS[..3]);
    ada.cut();
    ada.send_moves(&THREE_DISKS[3..]);
    bob.expect_like(json!({"type": "presence", "player": 0, "connected": false}));
    ada.come_back();
    assert_eq!(engine::route_of(&ada.welcome["log"]), THREE_DISKS[..3]);
    let seat = json!({"name": "Ada", "connected": true, "moves": 3, "board": {"pegs": [[3], [1, 2], []]}});
    assert_like(&ada.welcome["room"]["players"][0], seat);
    bob.expect_like(json!({"type": "presence", "player": 0, "connected": true}));
    assert_eq!(bob.expect("finished")["moves"], 7);
    assert_like(&bob.finish_the_race(), json!({"interrupted": false}));
    assert_eq!(bob.seen_of("moved").len(), 14);
}

#[test]
fn moves_whose_acknowledgements_were_lost_are_counted_once() {
    let site = Site::start();
    let (room, link) = (site.room(), Link::to(site.address()));
    let (mut ada, mut spectator) = (room.via(link.address).join("Ada"), room.watch());
    ada.start();
    link.stop_reading();
    ada.send_moves(&THREE_DISKS[..4]);
    spectator.expect_like(json!({"type": "moved", "n": 4}));
    ada.room = room;
    ada.come_back();
    assert_eq!(ada.finish()["moves"], 7);
}

#[test]
fn the_newest_socket_holds_the_seat() {
    let site = Site::start();
    let room = site.room();
    let [mut old_tab, mut bob] = room.race(["Ada", "Bob"]);
    old_tab.play(&THREE_DISKS[..2]);
    let mut new_tab = room.enter(old_tab.hello_again());
    assert_eq!(old_tab.expect_turned_away("replaced"), Some(1000));
    assert_eq!(new_tab.finish()["moves"], 7);
    bob.expect("finished");
    assert!(bob.seen_of("presence").iter().all(|seat| seat["connected"] == true), "{:?}", bob.seen);
}

#[test]
fn a_socket_that_dies_without_closing_is_noticed_and_a_quiet_one_is_kept() {
    let site = Site::with("--heartbeat 1s");
    let (room, link) = (site.room(), Link::to(site.address()));
    let (mut quiet, mut dead) = (room.join("Quiet"), room.via(link.address).join("Dead"));
    link.go_dark();
    quiet.expect_like(json!({"type": "presence", "player": 1, "connected": false}));
    quiet.ping();
    link.mend();
    dead.closed();
    dead.come_back();
}

#[test]
fn a_finisher_does_not_wait_for_ever_for_one_who_is_away() {
    let site = Site::with("--away-grace 400ms");
    let [mut ada, mut bob] = site.room().race(["Ada", "Bob"]);
    ada.finish();
    let dropped = Instant::now();
    bob.cut();
    assert_eq!(ada.expect("results")["standings"].column("status"), ["finished", "timed_out"]);
    assert!(dropped.elapsed().as_millis() >= 395, "{:?}", dropped.elapsed());
}

#[test]
fn a_race_that_nobody_has_finished_waits_for_all_who_are_away() {
    let site = Site::with("--away-grace 100ms");
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    ada.play(&THREE_DISKS[..3]);
    ada.cut();
    wait_until("Ada is away", || room.snapshot()["players"][0]["connected"] == false);
    room.wait_past(&room.snapshot()["race"]);
    ada.come_back();
    assert_like(&ada.finish_the_race(), json!({"interrupted": false, "standings": [{"moves": 7}]}));
}

fn a_race_goes_on_after(signal: Signal) -> Value {
    let mut site = Site::with(SHORT_LEASE);
    let room = site.room();
    let mut spectator = room.watch();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    let clock = room.snapshot()["race"]["ms"].number();
    let since = Instant::now();
    bob.finish();
    ada.play(&THREE_DISKS[..4]);
    site.restart(signal);
    assert_eq!(ada.closed(), (signal != Signal::KILL).then_some(1012));
    let clock = clock + since.elapsed().as_millis() as u64;
    ada.come_back();
    let resumed = ada.welcome["room"].clone();
    assert!(resumed["race"]["ms"].number() + 20 >= clock, "the clock stood still: {resumed}");
    let results = ada.finish_the_race();
    assert_like(
        &results,
        json!({"interrupted": true, "standings": [{"name": "Bob"}, {"name": "Ada", "moves": 7}]}),
    );
    for other in [&mut bob, &mut spectator] {
        assert_like(&results, other.persist_until_results());
    }
    assert_eq!(room.races().len(), 1);
    engine::assert_replays(&site.record(&results), &results);
    resumed
}

#[test]
fn a_race_goes_on_after_a_stop_with_every_move() {
    for signal in [Signal::TERM, Signal::INT] {
        assert_eq!(a_race_goes_on_after(signal)["players"].column("moves"), [4, 7]);
    }
}

#[test]
fn a_race_goes_on_after_a_kill() {
    a_race_goes_on_after(Signal::KILL);
}

#[test]
fn whatever_was_announced_survives_a_kill_that_follows_at_once() {
    let mut site = Site::with("--lease 2s");
    let room = site.room();
    let mut kill_and_return = |player: &mut Client| {
        site.restart(Signal::KILL);
        player.come_back();
        player.welcome["room"].clone()
    };
    let [mut ada, mut bob, _cy] = ["Ada", "Bob", "Cy"].map(|name| room.join(name));
    assert_eq!(kill_and_return(&mut ada)["players"].column("name"), ["Ada", "Bob", "Cy"]);

    ada.send(json!({"type": "kick", "player": 2}));
    ada.configure(json!({"puzzle": "hanoi-4-scrambled"}));
    assert_like(
        &kill_and_return(&mut ada),
        json!({"settings": {"puzzle": "hanoi-4-scrambled"}, "players": [{}, {}]}),
    );

    bob.come_back();
    let started = ada.start();
    assert_like(
        &kill_and_return(&mut ada)["race"],
        json!({"race": started["race"], "board": started["board"]}),
    );

    ada.hint();
    assert_eq!(kill_and_return(&mut ada)["players"][0]["hinted"], true);

    let finish = ada.finish();
    let finisher = json!({"status": "finished", "moves": finish["moves"], "ms": finish["ms"], "stars": 2});
    assert_like(&kill_and_return(&mut bob)["players"][0], finisher);

    bob.say("resign");
    let results = bob.expect("results");
    let after = kill_and_return(&mut bob);
    assert_like(
        &after,
        json!({"phase": "results", "players": [{"score": {"wins": 1}}, {"status": "resigned"}]}),
    );
    assert_like(&results, after["history"][0].clone());
    assert_eq!(room.races().len(), 1);
}

#[test]
fn plain_moves_are_stored_without_waiting_for_anything_else() {
    let mut site = Site::with(SHORT_LEASE);
    let [mut ada] = site.room().race(["Ada"]);
    let stored = || site.database.sql("SELECT (SELECT count(*) FROM journal) + (SELECT count(*) FROM moves)");
    assert_eq!(stored(), "0");
    ada.play(&THREE_DISKS[..1]);
    wait_until("the move is committed", || stored() != "0");
    site.restart(Signal::KILL);
    ada.come_back();
    assert_eq!(engine::route_of(&ada.welcome["log"]), THREE_DISKS[..1]);
}

#[test]
fn a_restart_calls_off_a_countdown() {
    let mut site = Site::start();
    let mut ada = site.room_with(json!({"countdown_ms": 30_000})).join("Ada");
    ada.say("start");
    ada.expect("countdown");
    site.restart(Signal::TERM);
    ada.come_back();
    assert_like(&ada.welcome["room"], json!({"phase": "lobby", "race": null, "players": [{"status": null}]}));
    ada.configure(json!({"countdown_ms": 0}));
    ada.start();
    assert_eq!(ada.finish_the_race()["number"], 1);
}

#[test]
fn after_a_restart_players_get_time_to_come_back_before_a_deadline_fires() {
    let mut site = Site::with("--restart-grace 1h");
    let room = site.room();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    ada.finish();
    site.stop_all(Signal::TERM);
    site.flags += " --away-grace 1ms";
    site.start_all();
    ada.come_back();
    room.wait_past(&ada.welcome["room"]["race"]);
    bob.come_back();
    assert_eq!(bob.finish_the_race()["standings"].column("status"), ["finished"; 2]);
}

#[test]
fn that_time_runs_out() {
    let mut site = Site::start();
    let [mut ada, _bob] = site.room().race(["Ada", "Bob"]);
    ada.finish();
    site.stop_all(Signal::TERM);
    site.flags = "--restart-grace 500ms --away-grace 1ms".into();
    site.start_all();
    assert_eq!(ada.persist_until_results()["standings"].column("status"), ["finished", "timed_out"]);
}

#[test]
fn an_empty_room_leaves_memory_and_comes_back_as_it_was() {
    let site = Site::start();
    // A node of a cluster starts some lasting tasks when it first runs or relays a room.
    for node in &site.nodes {
        let room = site.room();
        let _visitors =
            (room.via(node.address).race(["Ada"])[0].finish_the_race(), room.watch(), room.watch());
    }
    wait_until("the first rooms have left", || site.metric("rooms") + site.metric("sockets") == 0.0);
    let idle_tasks = site.metric("tasks");
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    ada.finish_the_race();
    let before = room.snapshot();
    assert!(site.metric("rooms") >= 1.0);
    ada.cut();
    wait_until("nothing is left of the room", || {
        site.metric("rooms") + site.metric("sockets") == 0.0 && site.metric("tasks") <= idle_tasks
    });
    ada.come_back();
    assert_eq!(ada.welcome["room"], before);
}

#[test]
fn a_race_that_everybody_abandoned_still_gets_its_result() {
    for restart in [None, Some(Signal::TERM), Some(Signal::KILL)] {
        let mut site = Site::with("--restart-grace 100ms --lease 3s");
        let room = site.room_with(json!({"time_limit_ms": 2000}));
        drop(room.race(["Ada"]));
        if let Some(signal) = restart {
            site.restart(signal);
        }
        let results = eventually("the race has ended", || room.races().pop());
        assert_eq!(results["standings"].column("status"), ["timed_out"]);
    }
}

#[test]
fn one_who_drops_in_the_countdown_still_races() {
    let site = Site::start();
    let room = site.room_with(json!({"countdown_ms": 500}));
    let (mut ada, mut bob) = (room.join("Ada"), room.join("Bob"));
    ada.say("start");
    bob.expect("countdown");
    bob.cut();
    ada.expect("started");
    bob.come_back();
    assert_eq!(bob.finish()["moves"], 7);
}

#[test]
fn a_dropped_socket_is_no_longer_ready() {
    let site = Site::start();
    let room = site.room();
    let (mut ada, mut bob) = (room.join("Ada"), room.join("Bob"));
    bob.ready();
    ada.expect_like(json!({"type": "presence", "player": 1, "ready": true}));
    bob.cut();
    ada.expect_like(json!({"type": "presence", "player": 1, "connected": false, "ready": false}));
}
