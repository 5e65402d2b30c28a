//! Rounds that follow each other, their points, and the match's end.

use crate::support::*;

#[test]
fn a_match_runs_by_itself_to_a_champion_and_is_in_the_history_and_the_exports() {
    let site = Site::start();
    let rounds = json!(["hanoi-3", WORD_KEY, "hanoi-3-scrambled"]);
    let room = site.room_with(json!({"match": {"rounds": rounds, "break_ms": 200}}));
    assert_like(&room.snapshot(), json!({"match": null, "next_puzzle": "hanoi-3"}));
    let mut spectator = room.watch();
    let [mut ada, mut bob, mut cy] = room.race(["Ada", "Bob", "Cy"]);

    room.wait_past(&ada.finish());
    bob.finish();
    let first = cy.ask(json!({"type": "resign"}), "results");
    let table = json!([
        {"name": "Ada", "points": 3, "gained": 3, "rank": 1},
        {"name": "Bob", "points": 2, "gained": 2, "rank": 2},
        {"name": "Cy", "points": 0, "gained": 0, "rank": 3},
    ]);
    assert_like(&first["match"], json!({"round": 1, "rounds": 3, "over": false, "table": table}));

    for player in [&mut ada, &mut bob, &mut cy] {
        player.expect("started");
    }
    assert_eq!(room.snapshot()["next_puzzle"], "hanoi-3-scrambled");
    let (near, start) = (cy.rest_of_the_route(), bob.rest_of_the_route());
    cy.play(&near[..near.len() - 1]);
    bob.play(&start[..1]);
    let second = ada.ask(json!({"type": "end"}), "results");
    assert_eq!(second["standings"].column("left"), [near.len(), near.len() - 1, 1]);
    assert_eq!(second["standings"].column("stopped_by"), ["host"; 3]);
    assert_like(&second["match"]["table"], json!([{"name": "Ada"}, {"points": 3, "rank": 2}, {"gained": 2}]));

    for player in [&mut ada, &mut bob, &mut cy] {
        player.expect("started");
    }
    ada.say("leave");
    room.wait_past(&cy.finish());
    let last = bob.finish_the_race()["match"].clone();
    let table = json!([
        {"name": "Cy", "points": 5, "wins": 1, "rank": 1, "previous_rank": 3, "by_round": [0, 2, 3]},
        {"name": "Bob", "points": 5, "wins": 0, "rank": 2},
        {"name": "Ada", "points": 3, "rank": 3},
    ]);
    assert_like(&last, json!({"round": 3, "over": true, "table": table}));
    assert_eq!(spectator.wait_for(|room| room["match"]["over"] == true)["match"], last);
    assert_eq!(room.snapshot()["match"], last);

    let races = room.races();
    races.iter().for_each(|results| engine::assert_replays(&site.record(results), results));
    assert_eq!(
        room.get("/export.json").ok()["races"].column("match")[..],
        [&last, &second["match"], &first["match"]].map(Value::clone)
    );
    let csv = room.get("/export.csv").text();
    let lines: Vec<_> = csv.lines().collect();
    let columns = ",self_reported,left,stopped_by,level,wait_ms,match,round,rounds,gained,points,match_rank,\
        won,disqualified,too_fast,away";
    assert!(lines[0].ends_with(columns), "{csv}");
    assert!(lines[1].contains(",Cy,") && lines[1].contains(",0,,,0,1,3,3,3,5,1,true,"), "{csv}");
    assert!(lines[3].contains(",Ada,") && lines[3].contains(",leaving,,0,1,3,3,0,3,3,false,"), "{csv}");
}

#[test]
fn the_host_closes_a_match_and_the_next_start_is_a_new_one() {
    let site = Site::start();
    let room = site.room_with(json!({"match": {"rounds": ["hanoi-3", "hanoi-4"], "break_ms": 120_000}}));
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    ada.say("resign");
    bob.finish_the_race();
    assert!(
        ada.expect("next_round")["starts_in_ms"] == 120_000 && room.snapshot()["next_round_in_ms"].is_u64()
    );
    ada.refuse(json!({"type": "configure", "settings": {"hints": false}}), "wrong_phase");
    bob.refuse(json!({"type": "end_match"}), "not_host");

    ada.say("end_match");
    assert_like(
        &bob.expect("match"),
        json!({"round": 1, "over": true, "table": [{"points": 2}, {"points": 0}]}),
    );
    assert_like(&ada.start(), json!({"puzzle": "hanoi-3", "shortest": 7, "next_puzzle": "hanoi-4"}));
    let anew = json!({"round": 1, "over": false, "table": [{"points": 0}, {"points": 0}]});
    assert_like(&room.snapshot()["match"], anew);
    assert_eq!(ada.ask(json!({"type": "end_match"}), "results")["match"]["over"], true);
}

#[test]
fn the_new_settings_can_be_set_and_cleared_through_any_node() {
    let site = Site::start();
    let room = site.room();
    let (mut ada, mut bob) = (room.join("Ada"), room.join("Bob"));
    let plan = json!({"rounds": ["daily", "hanoi-4"], "break_ms": 0, "handicap": true});
    let (on, off) = (
        json!({"match": plan, "last_call_ms": 1000, "rivals": [10, 1]}),
        json!({"match": null, "last_call_ms": null, "rivals": []}),
    );
    assert_like(&room.snapshot()["settings"], off.clone());
    ada.configure(on.clone());
    ada.configure(off.clone());
    ada.send(json!({"type": "make_host", "player": bob.player}));
    bob.wait_for(|room| room["host"] != ada.player);
    bob.configure(on);
    let refusal = bob.refuse(json!({"type": "configure", "settings": {"ranking": "fewest"}}), "bad_settings");
    assert_mentions(refusal["message"].text(), "handicap");
    bob.configure(off);

    let refusal = site.post("/api/rooms", json!({"match": plan, "ranking": "fewest"})).json(400);
    assert_mentions(&refusal.to_string(), "bad_settings");
}

#[test]
fn the_winner_of_a_round_starts_the_next_one_late() {
    let site = Site::start();
    let plan = json!({"rounds": ["hanoi-3", "hanoi-8"], "break_ms": 0, "handicap": true});
    let room = site.room_with(json!({"match": plan}));
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    room.wait_past(&json!({"ms": 500}));
    ada.finish();
    bob.say("resign");
    let waits = bob.expect("countdown")["waits"].clone();
    assert_like(&waits, json!([{"player": ada.player}]));
    assert!(waits[0]["ms"].number() > 20_000, "a tower of eight is far more work: {waits}");

    ada.expect("started");
    bob.expect("started");
    ada.refuse(json!({"type": "move", "n": 1, "from": 0, "to": 1}), "not_racing");
    bob.play(&[(0, 1)]);
    assert_eq!(room.snapshot()["players"].column("wait_ms"), [waits[0]["ms"].clone(), json!(0)]);
}
