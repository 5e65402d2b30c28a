//! A run that the host strikes out is struck out everywhere.

use crate::support::*;

/// Eve finishes in 7 moves and Bob in 9. Ada, the host, is still racing.
fn race_that_eve_leads(room: &Room) -> [Client; 3] {
    let [ada, mut bob, mut eve] = room.race(["Ada", "Bob", "Eve"]);
    eve.finish();
    bob.play(&THERE_AND_BACK);
    bob.finish();
    [ada, bob, eve]
}

fn by_fewest(site: &Site) -> Room {
    site.room_with(json!({"ranking": "fewest"}))
}

/// Checks all that is kept of that race, once Ada has resigned and Eve is disqualified.
#[track_caller]
fn assert_bob_won(site: &Site, room: &Room, results: &Value) {
    let standings = json!([
        {"name": "Bob", "rank": 1, "stars": 2, "disqualified": false},
        {"name": "Ada", "rank": 2, "status": "resigned", "disqualified": false},
        {"name": "Eve", "rank": 3, "status": "finished", "moves": 7, "stars": 0, "perfect": false, "disqualified": true},
    ]);
    assert_like(results, json!({"fewest_found": 9, "standings": standings}));
    engine::assert_replays(&site.record(results), results);
    let snapshot = room.snapshot();
    assert_eq!(snapshot["players"].named("Bob")["score"], json!({"wins": 1, "stars": 2}));
    for races in
        [snapshot["history"].clone(), json!(room.races()), room.get("/export.json").ok()["races"].clone()]
    {
        assert_like(&races, json!([{"standings": results["standings"], "fewest_found": 9}]));
    }
    let rows = json!([
        {"name": "Bob", "won": "true", "disqualified": "false"},
        {"name": "Ada", "won": "false", "disqualified": "false"},
        {"name": "Eve", "won": "false", "disqualified": "true", "rank": "3", "stars": "0"},
    ]);
    assert_like(&room.csv(), rows);
    assert_like(&room.get("/bests").ok()["bests"], json!([{"moves": 9, "names": ["Bob"]}]));
    assert_eq!(site.get("/api/puzzles/hanoi-3").ok()["fewest_found"], 9);
    assert_mentions(&site.get(&format!("/replay/{}", results["race"].text())).text(), "Bob won");

    let challenge = site.challenge(json!({"race": results["race"]}));
    assert_eq!(site.get(&format!("/api/challenges/{challenge}")).ok()["ghosts"].column("name"), ["Bob"]);
    let from_eve = json!({"race": results["race"], "player": results["standings"][2]["player"]});
    site.post("/api/challenges", from_eve).refused(400, "bad_message");
}

#[test]
fn a_finisher_who_is_disqualified_in_mid_race_stays_so_through_a_restart() {
    let mut site = Site::start();
    let room = by_fewest(&site);
    let [mut ada, mut bob, mut eve] = race_that_eve_leads(&room);
    let mut spectator = room.watch();
    ada.disqualify(&eve.player);
    assert_eq!(spectator.expect("disqualified")["player"], eve.player);
    assert_all_agree(&room, [&mut ada, &mut bob, &mut eve, &mut spectator]);

    site.restart(Signal::TERM);
    ada.come_back();
    let struck =
        json!({"status": "finished", "disqualified": true, "stars": 0, "score": {"wins": 0, "stars": 0}});
    assert_like(&eve.seat_in(&ada.view()), struck.clone());
    assert_bob_won(&site, &room, &ada.ask(json!({"type": "resign"}), "results"));
    assert_like(&eve.seat_in(&room.snapshot()), struck);
}

#[test]
fn removing_a_finisher_in_mid_race_disqualifies_them() {
    let site = Site::start();
    let room = by_fewest(&site);
    let [mut ada, mut bob, mut eve] = race_that_eve_leads(&room);
    ada.send(json!({"type": "kick", "player": eve.player}));
    assert_eq!(bob.expect("disqualified")["player"], eve.player);
    eve.expect_turned_away("kicked");
    assert_bob_won(&site, &room, &ada.ask(json!({"type": "resign"}), "results"));
    assert_all_agree(&room, [&mut ada, &mut bob]);
}

#[test]
fn a_finisher_who_leaves_keeps_their_place_and_their_cover_until_disqualified() {
    let mut site = Site::start();
    let room = site.room_with(json!({"ranking": "fewest", "covered": true}));
    let [mut ada, mut bob, eve] = race_that_eve_leads(&room);
    eve.say("leave");
    ada.expect("left");
    ada.rename(&eve.player, "Gone");
    let departed = json!([{"name": "Gone", "status": "finished", "moves": 7, "stars": 3, "board": null}]);
    assert_like(&room.watch().welcome["room"]["departed"], departed.clone());
    assert_all_agree(&room, [&mut ada, &mut bob]);

    site.restart(Signal::TERM);
    ada.come_back();
    assert_like(&ada.welcome["room"]["departed"], departed);
    ada.ask(json!({"type": "disqualify", "player": eve.player}), "disqualified");
    assert_eq!(room.snapshot().get("departed"), None);
    let results = ada.ask(json!({"type": "resign"}), "results");
    assert_eq!(results["standings"].column("name"), ["Bob", "Ada", "Gone"]);
    assert_all_agree(&room, [&mut ada]);
}

#[test]
fn results_are_amended_with_their_scores_and_records() {
    let mut site = Site::start();
    let room = by_fewest(&site);
    let [mut ada, mut bob, mut eve] = race_that_eve_leads(&room);
    let first = ada.ask(json!({"type": "resign"}), "results");
    // Whatever is cached by these must not outlive the amendment.
    assert_eq!(site.record(&first)["standings"][0]["name"], "Eve");
    assert_eq!(site.get("/api/puzzles/hanoi-3").ok()["fewest_found"], 7);

    let order = json!({"type": "disqualify", "player": eve.player, "race": first["race"]});
    let amended = ada.ask(order.clone(), "amended")["results"].clone();
    assert_like(&amended, json!({"race": first["race"], "number": 1, "ended_at": first["ended_at"]}));
    assert_bob_won(&site, &room, &amended);
    ada.send(order.clone());
    ada.configure(json!({"locked": true}));
    assert_eq!(ada.seen_of("amended").len(), 1, "a second time, nothing happens");
    assert_all_agree(&room, [&mut ada, &mut bob, &mut eve]);

    site.restart(Signal::TERM);
    assert_bob_won(&site, &room, &amended);
    [&mut ada, &mut bob, &mut eve].into_iter().for_each(Client::come_back);
    assert_like(&eve.seat_in(&eve.view()), json!({"disqualified": true, "score": {"wins": 0, "stars": 0}}));
    ada.disqualify(&bob.player);
    let standings = json!([{"name": "Ada", "rank": 1}, {"rank": 2}, {"rank": 2}]);
    assert_like(&ada.expect("amended")["results"], json!({"fewest_found": null, "standings": standings}));
    assert_eq!(room.csv().column("won"), ["false"; 3]);
    assert_eq!(room.get("/bests").ok()["bests"], json!([]));
    assert_eq!(site.get("/api/puzzles/hanoi-3").ok()["fewest_found"], Value::Null);
    site.post("/api/challenges", json!({"race": first["race"]})).json(400);

    ada.start();
    ada.refuse(order, "wrong_phase");
    eve.expect("started");
    assert_eq!(eve.finish()["stars"], 3, "the next race is a fresh start");
    assert_all_agree(&room, [&mut ada, &mut bob, &mut eve]);
}

#[test]
fn a_racer_is_stopped_and_a_ghost_is_struck_out_too() {
    let site = Site::start();
    let room = site.room_with(json!({"challenge": site.challenge(solo_run("Ghost", 100_000))}));
    let [mut ada, mut bob, mut eve] = room.race(["Ada", "Bob", "Eve"]);
    eve.play(&THREE_DISKS[..6]);
    ada.disqualify(&ada.view()["players"].named("Ghost")["player"]);
    ada.disqualify(&eve.player);
    assert_eq!(eve.expect("resigned")["player"], eve.player);
    assert_eq!(eve.expect("disqualified")["player"], eve.player);
    eve.send_the_rest();
    eve.expect_error("not_racing");

    bob.say("resign");
    let results = ada.finish_the_race();
    let standings = &results["standings"];
    assert_eq!(standings.column("rank"), [1, 2, 3, 3]);
    assert_like(standings.named("Ghost"), json!({"disqualified": true, "stars": 0}));
    assert_like(
        standings.named("Eve"),
        json!({"disqualified": true, "status": "resigned", "stopped_by": "removal"}),
    );
    engine::assert_replays(&site.record(&results), &results);
    assert_all_agree(&room, [&mut ada, &mut bob, &mut eve]);
}

#[test]
fn it_takes_a_run_and_one_who_raced_alone_is_left_with_rank_1_and_no_win() {
    let site = Site::start();
    let room = site.room();
    let mut ada = room.join("Ada");
    ada.refuse(json!({"type": "disqualify", "player": 0}), "wrong_phase");
    ada.start();
    let latecomer = room.join("Late");
    for player in [&latecomer.player, &json!(99)] {
        ada.refuse(json!({"type": "disqualify", "player": player}), "not_found");
    }
    ada.finish_the_race();
    let amended = ada.ask(json!({"type": "disqualify", "player": 0}), "amended");
    assert_like(&amended["results"]["standings"], json!([{"rank": 1, "disqualified": true}]));
    assert_eq!(ada.seat_in(&room.snapshot())["score"], json!({"wins": 0, "stars": 0}));
    assert_eq!(room.csv().column("won"), ["false"]);
}

#[test]
fn the_last_call_follows_the_first_finish_that_still_counts() {
    const CALL_MS: u64 = 600_000;
    let site = Site::start();
    let room = site.room_with(json!({"last_call_ms": CALL_MS}));
    let [mut ada, mut bob, mut cy, mut eve] = room.race(["Ada", "Bob", "Cy", "Eve"]);
    let first = eve.finish();
    assert_eq!(ada.expect("last_call")["ms"], first["ms"].number() + CALL_MS);
    room.wait_past(&first);
    let second = bob.finish();
    ada.disqualify(&eve.player);
    assert_eq!(ada.expect("last_call")["ms"], second["ms"].number() + CALL_MS);
    ada.disqualify(&bob.player);
    assert_eq!(ada.expect("last_call")["ms"], room.snapshot()["settings"]["time_limit_ms"]);
    assert_all_agree(&room, [&mut bob]);
    let third = cy.finish();
    assert_eq!(ada.expect("last_call")["ms"], third["ms"].number() + CALL_MS);
    assert_all_agree(&room, [&mut ada, &mut bob, &mut cy, &mut eve]);
}

/// In the break after the first round, which Eve has won.
fn match_that_eve_leads(site: &Site, countdown_ms: u64) -> (Room, [Client; 3]) {
    let plan = json!({"rounds": ["hanoi-3", "hanoi-3"], "break_ms": 120_000});
    let room = site.room_with(json!({"match": plan, "ranking": "fewest", "countdown_ms": countdown_ms}));
    let [mut ada, bob, eve] = race_that_eve_leads(&room);
    let table = &ada.ask(json!({"type": "resign"}), "results")["match"]["table"];
    assert_like(table, json!([{"name": "Eve", "points": 3}, {"name": "Bob", "points": 2}, {"points": 0}]));
    (room, [ada, bob, eve])
}

#[track_caller]
fn assert_bob_leads(table: &Value) {
    let rows = json!([
        {"name": "Bob", "points": 3, "wins": 1, "rank": 1, "by_round": [3]},
        {"name": "Ada", "wins": 0},
        {"name": "Eve", "points": 0, "wins": 0, "stars": 0, "by_round": [0]},
    ]);
    assert_like(table, rows);
}

#[test]
fn a_round_is_scored_again_in_its_break_and_the_match_goes_on_from_there() {
    let mut site = Site::start();
    let (room, [mut ada, mut bob, mut eve]) = match_that_eve_leads(&site, 0);
    ada.disqualify(&eve.player);
    let amended = ada.expect("amended")["results"].clone();
    assert_bob_leads(&amended["match"]["table"]);
    assert_bob_won(&site, &room, &amended);
    assert_eq!(room.csv().named("Eve")["points"], "0");
    assert_all_agree(&room, [&mut ada, &mut bob, &mut eve]);

    site.restart(Signal::TERM);
    [&mut ada, &mut bob, &mut eve].into_iter().for_each(Client::come_back);
    assert_eq!(ada.view()["match"], amended["match"]);
    ada.start();
    eve.expect("started");
    eve.finish();
    let last = ada.ask(json!({"type": "end"}), "results");
    assert_like(last["match"]["table"].named("Eve"), json!({"by_round": [0, 3], "wins": 1}));
    ada.disqualify(&eve.player);
    let closed = &ada.expect("amended")["results"]["match"];
    assert_eq!((&closed["over"], &closed["table"].named("Eve")["points"]), (&json!(true), &json!(0)));
    assert_all_agree(&room, [&mut ada, &mut bob, &mut eve]);
}

#[test]
fn a_match_that_was_closed_in_a_break_is_scored_again_and_stays_closed() {
    let site = Site::start();
    let (room, [mut ada, mut bob, eve]) = match_that_eve_leads(&site, 0);
    ada.ask(json!({"type": "end_match"}), "match");
    ada.ask(json!({"type": "disqualify", "player": eve.player}), "amended");
    let closed = &room.snapshot()["match"];
    assert_eq!(closed["over"], true);
    assert_bob_leads(&closed["table"]);
    assert_all_agree(&room, [&mut ada, &mut bob]);
}

#[test]
fn in_a_countdown_it_is_the_round_before_that_is_scored_again() {
    let site = Site::with("--no-rate-limits");
    // A match's countdown cannot be made longer after its first round, so a slow machine may need another try.
    let (room, [mut ada, mut bob, mut eve]) = eventually("the order comes within the countdown", || {
        let (room, [mut ada, bob, eve]) = match_that_eve_leads(&site, 200);
        let race = ada.view()["race"]["race"].clone();
        ada.ask(json!({"type": "start"}), "countdown");
        let answer = ada.ask(json!({"type": "disqualify", "player": eve.player, "race": race}), "amended");
        (answer["code"] != "wrong_phase" || ada.view()["phase"] != "racing")
            .then_some((room, [ada, bob, eve]))
    });
    let running = ada.expect("match");
    assert_like(&running, json!({"round": 2, "over": false}));
    assert_bob_leads(&running["table"]);
    assert_eq!(running["table"].column("gained"), [0; 3]);
    assert_bob_leads(&room.races()[0]["match"]["table"]);
    eve.wait_for(|room| room["phase"] == "racing" && room["match"]["round"] == 2);
    assert_eq!(eve.finish()["stars"], 3);
    assert_all_agree(&room, [&mut ada, &mut bob, &mut eve]);
}
