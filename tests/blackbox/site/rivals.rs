//! Computer rivals, with the runs that the server really composes.

use crate::support::*;

#[test]
fn one_ready_person_races_rivals_whose_runs_are_legal_and_set_no_record() {
    let site = Site::start();
    for puzzle in ["hanoi-3-scrambled", "words-easy"] {
        let room = site.room_with(json!({"puzzle": puzzle, "rivals": [2, 10]}));
        let mut ada = room.join("Ada");
        let rival = |level| json!({"bot": true, "ghost": true, "connected": false, "level": level});
        assert_like(&ada.view()["players"], json!([rival(2), rival(10), {"name": "Ada"}]));
        ada.ready();
        ada.expect("started");
        let results = ada.ask(json!({"type": "resign"}), "results");
        let finisher = |level| json!({"status": "finished", "level": level});
        assert_like(&results, json!({"fewest_found": null, "standings": [finisher(10), finisher(2), {}]}));
        engine::assert_replays(&site.record(&results), &results);
        site.post("/api/challenges", json!({"race": results["race"]})).json(400);
        let preview = site.get(&format!("/replay/{}", results["race"].text())).text();
        assert_mentions(&preview, "a computer, won");
    }
}

#[test]
fn rivals_run_beside_a_challenge_s_ghosts_and_are_left_out_of_the_next_one() {
    let site = Site::start();
    let room = site.room_with(json!({"challenge": site.challenge(solo_run("Bob", 500)), "rivals": [10]}));
    let [mut ada] = room.race(["Ada"]);
    let results = ada.finish_the_race();
    let record = site.record(&results);
    engine::assert_replays(&record, &results);
    assert_eq!(record["standings"].named("Bob")["ms"], 3500);
    let next =
        site.get(&format!("/api/challenges/{}", site.challenge(json!({"race": results["race"]})))).ok();
    assert_eq!(next["ghosts"].items().len(), 2);
    assert!(next["ghosts"].column("level").iter().all(Value::is_null), "{next}");
}
