//! One attempt for each member and one board for each date, whatever requests race and whatever crashes.

use std::collections::HashSet;

use crate::support::*;

const NOON: &str = "2031-03-10T12:00:00Z";
const TODAY: &str = "2031-03-10";

#[test]
fn an_attempt_s_room_has_one_seat_and_one_race_and_cannot_be_changed() {
    let site = Site::at(NOON, "");
    let ada = site.league(json!({"hints": false})).join("Ada");
    let seat = ada.call("POST", "/attempts", json!({})).ok();
    assert_eq!(ada.ask(TODAY).ok(), seat);
    let mut client = ada.enter(TODAY);
    let settings = json!({"covered": true, "time_limit_ms": 7_200_000, "ranking": "fewest", "hints": false});
    assert_like(&client.welcome["room"], json!({"settings": settings, "players": [{"name": "Ada"}]}));
    assert_eq!(ada.day(TODAY)["entries"], json!([]), "asking is not starting");
    client.room.refuse_join("Bo", "room_locked");
    client.room.socket().refuse(json!({"type": "join", "token": ada.token}), "bad_token");
    ada.held_by(&seat).get("/me").refused(401, "bad_token");

    let assert_fixed = |client: &mut Client| {
        for kind in
            ["leave", "sit_out", "rename", "configure", "end", "end_match", "kick", "make_host", "disqualify"]
        {
            let fields =
                json!({"type": kind, "out": true, "name": "Eve", "player": 0, "settings": {"locked": false}});
            client.refuse(fields, "wrong_phase");
        }
    };
    assert_fixed(&mut client);
    client.ask(json!({"type": "start"}), "countdown");
    assert_like(&ada.day(TODAY)["entries"], json!([{"member": 0, "status": "racing"}]));
    client.refuse(json!({"type": "start"}), "wrong_phase");
    client.expect("started");
    assert_fixed(&mut client);
    let results = client.finish_the_race();
    client.ready();
    client.refuse(json!({"type": "start"}), "wrong_phase");
    assert_fixed(&mut client);
    assert_eq!(ada.ask(TODAY).ok(), seat);
    let entry = json!({
        "member": 0, "status": "finished", "moves": 7, "ms": results["standings"][0]["ms"], "stars": 3,
        "points": 1, "race": results["race"],
    });
    assert_like(&ada.day(TODAY), json!({"fewest_found": 7, "par": 7, "entries": [entry]}));
}

#[test]
fn the_best_seven_who_finished_before_the_start_run_as_covered_ghosts() {
    let site = Site::at(NOON, "");
    let league = site.league(json!({}));
    let others = ["A", "B", "C", "D", "E", "F", "G", "H", "I"].map(|name| league.join(name));
    let zoe = league.join("Zoe");
    let mut client = zoe.enter(TODAY);
    finish_in_order(TODAY, others.each_ref());
    others[0].call("PATCH", &format!("/days/{TODAY}/entries/1"), json!({"disqualified": true})).ok();
    zoe.call("PATCH", &zoe.path(), json!({"name": "Zoë"})).ok();

    client.start();
    let names = client.view()["players"].column("name");
    assert_eq!(json!(names), json!(["Zoë", "A", "C", "D", "E", "F", "G", "H"]));
    // Two scripts with equal moves often tie to the millisecond, so hers are more than anybody's.
    client.send_moves(&THERE_AND_BACK.repeat(others.len()));
    let results = client.finish_the_race();
    assert!(client.seen_of("moved").iter().all(|moved| moved["player"] == 0));
    assert_eq!(client.seen_of("progress").len(), 7 + 11 + 13 + 15 + 17 + 19 + 21);
    engine::assert_replays(&site.record(&results), &results);
    let day = zoe.day(TODAY);
    assert_eq!(json!(day["entries"].column("member")), json!([0, 2, 3, 4, 5, 6, 7, 8, 9, 1]));
    assert_eq!(json!(day["entries"].column("points")), json!([9, 8, 7, 6, 5, 4, 3, 2, 1, 0]));
}

#[test]
fn requests_that_race_get_one_board_and_one_attempt_each() {
    let site = Site::at(NOON, "");
    let league = site.league(json!({"puzzle": "words-easy"}));
    let members = ["Ada", "Bo", "Cy", "Di"].map(|name| league.join(name));
    let seats = all_at_once(24, |index| members[index % 4].ask(TODAY).ok());
    assert!((0..24).all(|index| seats[index] == seats[index % 4]), "{seats:?}");
    assert_eq!(site.database.sql("SELECT count(*) FROM rooms"), "4");

    all_at_once(24, |index| {
        let mut socket = league.room_of(&seats[index]).socket();
        socket.send(json!({"type": "join", "token": seats[index]["token"]}));
        socket.say("start");
        while socket.receive().is_some_and(|heard| heard["type"] != "countdown" && heard["type"] != "error") {
        }
    });
    let keys: HashSet<_> = (members.iter())
        .map(|member| {
            let mut client = member.enter(TODAY);
            client.wait_for(|room| room["phase"] == "racing");
            client.ask(json!({"type": "resign"}), "results")["key"].clone()
        })
        .collect();
    assert_eq!(keys.len(), 1);
    assert_eq!(site.database.sql("SELECT count(*) FROM races"), "4");
    assert_eq!(league.day(TODAY)["entries"].items().len(), 4);
}

#[test]
fn a_kill_at_any_step_loses_nothing_and_gives_no_second_attempt() {
    let mut site = Site::at(NOON, "");
    let ada = site.league(json!({"puzzle": "words-easy"})).join("Ada");
    site.restart(Signal::KILL);
    let mut client = ada.enter(TODAY);
    client.ask(json!({"type": "start"}), "countdown");
    site.restart(Signal::KILL);
    assert_eq!(ada.day(TODAY)["entries"][0]["status"], "racing");

    let mut client = ada.enter(TODAY);
    let board = client.wait_for(|room| room["phase"] == "racing")["race"]["board"].clone();
    let route = client.rest_of_the_route();
    client.play(&route[..2]);
    site.restart(Signal::KILL);
    client.come_back();
    assert_eq!(client.welcome["room"]["race"]["board"], board);
    let finished = client.finish();
    site.restart(Signal::KILL);
    let entry = json!({"status": "finished", "moves": route.len(), "ms": finished["ms"], "points": 1});
    assert_like(&ada.day(TODAY)["entries"], json!([entry]));
    client.come_back();
    client.refuse(json!({"type": "start"}), "wrong_phase");
}

#[test]
fn an_attempt_that_nobody_comes_back_to_runs_out_of_time() {
    let mut site = Site::at(NOON, "");
    let ada = site.league(json!({})).join("Ada");
    let mut client = ada.enter(TODAY);
    client.ask(json!({"type": "start"}), "countdown");
    site.flags = "--restart-grace 100ms --room-ttl 1s".into();
    site.restart(Signal::KILL);
    wait_until("the race starts", || site.database.sql("SELECT count(*) FROM parked_races") == "1");
    site.stop_all(Signal::TERM);
    site.database.sql("UPDATE races SET started_at = started_at - 7200000");
    site.start_all();
    wait_until("the attempt ends", || ada.day(TODAY)["entries"][0]["status"] != "racing");
    assert_like(&ada.day(TODAY)["entries"], json!([{"status": "timed_out", "points": 0, "ms": null}]));
}
