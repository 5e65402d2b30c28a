//! Racing against recorded runs.

use crate::support::*;

#[test]
fn a_race_s_finishers_run_again_at_their_recorded_times() {
    let site = Site::start();
    let [mut ada, quitter] = site.room_with(json!({"puzzle": "hanoi-4-scrambled"})).race(["Ada", "Quitter"]);
    quitter.say("resign");
    ada.hint();
    let original = site.record(&ada.finish_the_race());
    let run = original["standings"].named("Ada");
    let created = site.nodes[0].post("/api/challenges", json!({"race": original["race"]})).json(201);
    let id = created["challenge"].text();
    assert_eq!(created["url"], format!("http://{}/c/{id}", site.nodes[0].address));
    let ghost = json!({"name": "Ada", "moves": run["moves"], "ms": run["ms"], "stars": 2, "hinted": true, "self_reported": false});
    let info =
        json!({"challenge": id, "puzzle": "hanoi-4-scrambled", "par": original["par"], "ghosts": [ghost]});
    assert_like(&site.get(&format!("/api/challenges/{id}")).ok(), info);

    let mut bob = site.room_with(json!({"challenge": id})).join("Bob");
    assert_like(bob.welcome["room"]["players"].named("Ada"), json!({"ghost": true, "connected": false}));
    assert_eq!(bob.welcome["room"]["host"], bob.player);
    assert_eq!(bob.start()["board"], original["board"]);
    assert_eq!(bob.expect("finished")["ms"], run["ms"]);
    assert_like(&json!(bob.seen_of("moved")), run["log"].clone());
    let results = bob.finish_the_race();
    assert_like(
        &results,
        json!({"key": original["key"], "standings": [{"name": "Bob", "ghost": false}, ghost]}),
    );
    assert_eq!(results["standings"][1]["ghost"], true);
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn a_ghost_takes_no_seat_and_holds_up_neither_the_start_nor_the_end() {
    let site = Site::with("--max-players 2");
    let room = site.room_with(json!({"challenge": site.challenge(solo_run("Slow", 100_000))}));
    let mut players = ["Ada", "Bob"].map(|name| room.join(name));
    players.iter().for_each(Client::ready);
    for player in &mut players {
        player.expect("started");
        player.finish();
    }
    let results = players[0].expect("results");
    let ghost = json!({"name": "Slow", "rank": 3, "status": "finished", "ms": 700_000, "ghost": true, "self_reported": true});
    assert_like(&results["standings"][2], ghost);
    assert_eq!(players[0].view()["players"].named("Slow")["moves"], 7);
    let table = room.get("/export.csv").text();
    assert_mentions(&table, ",ghost,self_reported,");
    assert!(table.lines().last().unwrap().split(',').skip(19).take(2).eq(["true", "true"]), "{table}");
}

#[test]
fn a_ghost_sets_no_record_and_wins_no_score() {
    let site = Site::start();
    let room =
        site.room_with(json!({"challenge": site.challenge(solo_run("Ghost", 0)), "ranking": "fewest"}));
    assert_eq!(site.get("/api/puzzles/hanoi-3").ok()["fewest_found"], Value::Null);
    let [mut ada] = room.race(["Ada"]);
    ada.play(&THERE_AND_BACK);
    assert_like(
        &ada.finish_the_race(),
        json!({"fewest_found": 9, "standings": [{"ghost": true}, {"name": "Ada"}]}),
    );
    assert_eq!(site.get("/api/puzzles/hanoi-3").ok()["fewest_found"], 9);
    assert_like(&room.get("/bests").ok()["bests"], json!([{"moves": 9, "names": ["Ada"]}]));
    assert_eq!(room.snapshot()["players"].named("Ghost")["score"], json!({"wins": 0, "stars": 0}));
    assert_mentions(&room.get("/export.csv").text(), "ghost,");
}

#[test]
fn a_challenge_sent_back_carries_both_runs_and_their_marks() {
    let site = Site::start();
    let [mut bob] = site.room_with(json!({"challenge": site.challenge(solo_run("Ada", 10))})).race(["Bob"]);
    let back = site.challenge(json!({"race": bob.finish_the_race()["race"]}));
    let ghosts = &site.get(&format!("/api/challenges/{back}")).ok()["ghosts"];
    assert_like(ghosts.named("Ada"), json!({"ms": 70, "self_reported": true}));
    assert_like(ghosts.named("Bob"), json!({"moves": 7, "self_reported": false}));
}

#[test]
fn the_host_brings_ghosts_in_and_a_new_puzzle_sends_them_away() {
    let site = Site::start();
    let challenge = site.challenge(solo_run("Ghost", 10));
    let mut ada = site.room_with(json!({"puzzle": "hanoi-5"})).join("Ada");
    ada.configure(json!({"challenge": challenge}));
    let ghost = ada.wait_for(|room| room["players"].items().len() == 2)["players"][1]["player"].clone();
    ada.refuse(json!({"type": "make_host", "player": ghost}), "not_found");
    assert_eq!(ada.start()["par"], 7);
    ada.finish_the_race();
    ada.configure(json!({"puzzle": "hanoi-4"}));
    assert_eq!(ada.wait_for(|room| room["players"].items().len() == 1)["settings"]["challenge"], Value::Null);
    assert_eq!(ada.start()["par"], 15);
}

#[test]
fn ghosts_run_on_after_a_restart() {
    let mut site = Site::start();
    let [mut ada] =
        site.room_with(json!({"challenge": site.challenge(solo_run("Ghost", 300))})).race(["Ada"]);
    ada.expect("moved");
    site.restart(Signal::TERM);
    ada.persist_until(|room| room["players"].named("Ghost")["status"] == "finished");
    ada.come_back();
    let results = ada.finish_the_race();
    assert_like(results["standings"].named("Ghost"), json!({"moves": 7, "ms": 2100}));
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn a_solo_run_is_replayed_before_it_is_believed() {
    let site = Site::with("--no-rate-limits");
    let changed = |pointer: &str, value: Value| {
        let mut run = solo_run("Ada", 100);
        *run.pointer_mut(pointer).unwrap() = value;
        site.post("/api/challenges", run)
    };
    assert_mentions(&changed("/log/1/to", json!(2)).refused(422, "illegal_move"), "2");
    changed("/name", json!(" ")).refused(400, "bad_name");
    changed("/key", json!("hanoi-99")).refused(400, "bad_key");
    for (pointer, value) in [
        ("/log/6/to", json!(1)),
        ("/log", json!([])),
        ("/log/3/ms", json!(0)),
        ("/log/6/ms", json!(u64::MAX)),
        ("/log", Value::Null),
    ] {
        let reply = changed(pointer, value);
        assert!([400, 422].contains(&reply.status), "{pointer}: {}", reply.text());
    }
    let mut hinted = solo_run("Ada", 100);
    hinted["hinted"] = json!(true);
    let info = site.get(&format!("/api/challenges/{}", site.challenge(hinted))).ok();
    assert_like(&info["ghosts"], json!([{"hinted": true, "stars": 2, "ms": 700, "self_reported": true}]));
}

#[test]
fn a_challenge_needs_a_finisher() {
    let site = Site::start();
    let [mut ada] = site.room().race(["Ada"]);
    ada.say("resign");
    let reply = site.post("/api/challenges", json!({"race": ada.expect("results")["race"]}));
    assert!((400..500).contains(&reply.status));
    assert_mentions(reply.json(reply.status)["message"].text(), "finish");
    site.post("/api/challenges", json!({})).refused(400, "bad_message");
    site.post("/api/challenges", json!({"race": UNKNOWN_ID})).refused(404, "not_found");
    site.get(&format!("/api/challenges/{UNKNOWN_ID}")).refused(404, "not_found");
}

#[test]
fn a_ghost_s_run_is_stored_once_and_its_races_replay_after_its_challenge_has_expired() {
    let mut site = Site::with("--no-rate-limits");
    let challenge = site.challenge(longest_solo_run("Ghost", 1000));
    let mut ada = site.room_with(json!({"challenge": challenge})).join("Ada");
    let races = [7_200_000, 7_200_000, 60_000].map(|limit| {
        ada.configure(json!({"time_limit_ms": limit}));
        ada.start();
        ada.say("end");
        ada.expect("results")
    });
    let copies_of_a_move = |site: &Site| site.database.dump().matches("@42000 ").count();
    assert_eq!(copies_of_a_move(&site), 1);

    ada.configure(json!({"puzzle": "hanoi-3"}));
    site.database.sql("UPDATE challenges SET created_at = 0");
    site.restart(Signal::TERM);
    wait_until("the challenge expires", || site.get(&format!("/api/challenges/{challenge}")).status == 404);
    for (results, moves) in races.iter().zip([4999, 4999, 60]) {
        let record = site.record(results);
        assert_eq!(record["standings"].named("Ghost")["log"].items().len(), moves);
        engine::assert_replays(&record, results);
    }

    site.flags = "--race-ttl 1s".into();
    site.restart(Signal::TERM);
    wait_until("the run goes with its last race", || copies_of_a_move(&site) == 0);
}

#[test]
fn a_room_that_is_loaded_again_shows_how_its_ghosts_ended() {
    let mut site = Site::start();
    let [mut bob] = site.room_with(json!({"challenge": site.challenge(solo_run("Ada", 10))})).race(["Bob"]);
    bob.play(&THERE_AND_BACK);
    let both = site.challenge(json!({"race": bob.finish_the_race()["race"]}));
    let [mut cy] = site.room_with(json!({"challenge": both})).race(["Cy"]);
    let results = cy.finish_the_race();
    let players = cy.view()["players"].clone();
    site.restart(Signal::TERM);
    cy.come_back();
    assert_eq!(cy.view()["players"], players);
    assert_eq!(["Ada", "Bob"].map(|ghost| players.named(ghost)["moves"].number()), [7, 9]);
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn the_time_limit_grows_to_fit_the_slowest_ghost_unless_one_is_given() {
    const MINUTE: u64 = 60_000;
    let site = Site::start();
    let limit = |settings| site.room_with(settings).snapshot()["settings"]["time_limit_ms"].clone();
    let [quick, slow, endless] = [10, 170_000, 1_000_000].map(|pace| site.challenge(solo_run("Ghost", pace)));
    assert_eq!(limit(json!({"challenge": quick})), 15 * MINUTE);
    assert_eq!(limit(json!({"challenge": slow})), 30 * MINUTE);
    assert_eq!(limit(json!({"challenge": endless})), 120 * MINUTE);
    assert_eq!(limit(json!({"challenge": slow, "time_limit_ms": MINUTE})), MINUTE);

    let mut ada = site.room().join("Ada");
    ada.configure(json!({"challenge": slow}));
    assert_eq!(ada.view()["settings"]["time_limit_ms"], 30 * MINUTE);
    ada.start();
    let back = site.challenge(json!({"race": ada.finish_the_race()["race"]}));
    let ghosts = &site.get(&format!("/api/challenges/{back}")).ok()["ghosts"];
    assert_like(ghosts, json!([{"name": "Ada"}, {"name": "Ghost", "ms": 1_190_000}]));
    assert_eq!(limit(json!({"challenge": back})), 30 * MINUTE);
}

/// Alone, the clock starts with the first move, so the time to think before it is free.
#[test]
fn a_solo_word_run_is_raced_for_the_fewest_moves() {
    let site = Site::start();
    let route = engine::from_pairs(&site.get(&format!("/api/puzzles/{WORD_KEY}")).ok()["route"]);
    let log: Value = route.iter().map(|(from, to)| json!({"from": from, "to": to, "ms": 0})).collect();
    let words = json!({"key": WORD_KEY, "name": "Ada", "log": log});
    for (run, ranking) in [(words, "fewest"), (solo_run("Ada", 100), "fastest")] {
        let challenge = site.challenge(run);
        let info = site.get(&format!("/api/challenges/{challenge}")).ok();
        assert_like(&info, json!({"ranking": ranking, "sender": 0}));
        assert_eq!(
            site.room_with(json!({"challenge": challenge})).snapshot()["settings"]["ranking"],
            ranking
        );
    }
}

#[test]
fn a_challenge_names_the_finisher_who_sent_it() {
    let site = Site::start();
    let [mut ada, mut bob, cy] = site.room_with(json!({"ranking": "fewest"})).race(["Ada", "Bob", "Cy"]);
    cy.say("resign");
    ada.finish();
    bob.play(&THERE_AND_BACK);
    let race = bob.finish_the_race()["race"].clone();
    for (player, sender, name) in [(&Value::Null, 0, "Ada"), (&bob.player, 1, "Bob")] {
        let challenge = site.challenge(json!({"race": race, "player": player}));
        let info = site.get(&format!("/api/challenges/{challenge}")).ok();
        assert_like(&info, json!({"sender": sender, "ghosts": [{"name": "Ada"}, {"name": "Bob"}]}));
        assert_mentions(&site.get(&format!("/c/{challenge}")).text(), &format!("{name} "));
    }
    for player in [cy.player, json!(99)] {
        site.post("/api/challenges", json!({"race": race, "player": player})).refused(400, "bad_message");
    }
}
