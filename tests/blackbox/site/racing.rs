//! A race from the lobby to the rematch.

use crate::support::*;

#[test]
fn two_friends_race_while_a_third_watches() {
    let site = Site::start();
    for puzzle in ["hanoi-4-scrambled", "words-easy"] {
        let room = site.room_with(json!({"puzzle": puzzle}));
        let (mut ada, mut bob, mut spectator) = (room.join("Ada"), room.join("Bob"), room.watch());
        ada.ready();
        bob.ready();
        let started = ada.expect("started");
        assert_eq!((bob.expect("started"), spectator.expect("started")), (started.clone(), started.clone()));
        let finish = ada.finish();
        assert_eq!(spectator.expect("finished"), finish);
        let results = bob.finish_the_race();
        assert_eq!((ada.expect("results"), spectator.expect("results")), (results.clone(), results.clone()));

        let shortest = engine::shortest_route(&started["board"]).len() as i64;
        let vs_par = shortest - started["par"].number() as i64;
        let perfect =
            json!({"status": "finished", "moves": shortest, "stars": 3, "vs_par": vs_par, "perfect": true});
        let expected =
            json!({"race": started["race"], "number": 1, "shortest": shortest, "fewest_found": shortest});
        assert_like(&results, expected);
        assert_like(&results, json!({"interrupted": false, "daily": null, "standings": [perfect, perfect]}));
        assert_eq!(results["standings"].named("Ada")["ms"], finish["ms"]);
        assert_eq!(
            site.get(&format!("/api/puzzles/{}", results["key"].text())).ok()["board"],
            started["board"]
        );
        engine::assert_replays(&site.record(&results), &results);
    }
}

#[test]
fn the_countdown_waits_until_two_or_more_are_all_ready() {
    let site = Site::start();
    let room = site.room_with(json!({"countdown_ms": 30_000}));
    let mut ada = room.join("Ada");
    ada.ready();
    ada.expect_like(json!({"type": "presence", "ready": true}));
    let (mut bob, cy) = (room.join("Bob"), room.join("Cy"));
    bob.ready();
    bob.send(json!({"type": "ready", "ready": false}));
    bob.expect_like(json!({"type": "presence", "player": 1, "ready": true}));
    bob.expect_like(json!({"type": "presence", "player": 1, "ready": false}));
    cy.ready();
    bob.expect_like(json!({"type": "presence", "player": 2, "ready": true}));
    assert_eq!(room.snapshot()["phase"], "lobby");
    bob.ready();
    let countdown = ada.expect("countdown");
    assert_like(&countdown, json!({"starts_in_ms": 30_000, "racers": [0, 1, 2]}));
    let snapshot = room.snapshot();
    assert_like(&snapshot, json!({"phase": "countdown", "race": {"race": countdown["race"]}}));
    assert_eq!(snapshot["players"].column("ready"), [false; 3]);
    assert!(snapshot["race"]["starts_in_ms"].number() <= 30_000);
}

#[test]
fn the_start_comes_no_sooner_than_the_countdown_says() {
    let site = Site::start();
    let mut ada = site.room_with(json!({"countdown_ms": 700})).join("Ada");
    let asked = std::time::Instant::now();
    ada.start();
    assert!(asked.elapsed().as_millis() >= 695, "{:?}", asked.elapsed());
}

#[test]
fn those_who_sit_out_or_have_gone_do_not_hold_up_the_start() {
    let site = Site::start();
    let room = site.room();
    let [mut ada, mut bob, mut cy, dee] = ["Ada", "Bob", "Cy", "Dee"].map(|name| room.join(name));
    ada.sit_out();
    bob.ready();
    cy.ready();
    bob.wait_for(|room| room["players"].column("ready") == [false, true, true, false]);
    dee.say("leave");
    assert_eq!(cy.expect("countdown")["racers"], json!([1, 2]));
    assert_like(&ada.wait_for(|room| room["phase"] == "racing"), json!({"host": 0}));
    ada.refuse(json!({"type": "move", "n": 1, "from": 0, "to": 2}), "not_racing");
}

#[test]
fn an_automatic_start_waits_for_one_who_has_just_dropped_unless_they_sit_out() {
    let site = Site::start();
    let room = site.room_with(json!({"countdown_ms": 30_000}));
    let [mut ada, mut bob, cy, mut out] = ["Ada", "Bob", "Cy", "Out"].map(|name| room.join(name));
    out.sit_out();
    bob.ready();
    cy.ready();
    bob.wait_for(|room| room["players"].column("ready") == [false, true, true, false]);
    bob.see_drop(&mut ada);
    ada.come_back();
    assert_eq!(ada.welcome["room"]["phase"], "lobby");
    ada.see_drop(&mut out);
    ada.ready();
    // If the room were waiting again, this would start the race.
    ada.refuse(json!({"type": "start"}), "wrong_phase");
    assert_eq!(bob.expect("countdown")["racers"], json!([0, 1, 2]));
}

#[test]
fn hanoi_stars_follow_par() {
    let site = Site::start();
    let mut ada = site.room().join("Ada");
    let detours: [(&[_], _, _); 3] =
        [(&[], 7, 3), (&[(0, 1), (1, 2), (2, 0)], 10, 2), (&THERE_AND_BACK.repeat(2), 11, 1)];
    for (detour, moves, stars) in detours {
        ada.start();
        ada.send_moves(detour);
        assert_like(&ada.finish(), json!({"moves": moves, "stars": stars, "vs_par": moves - 7}));
        assert_eq!(ada.expect("results")["standings"][0]["perfect"], moves == 7);
    }
    assert_eq!(ada.room.snapshot()["players"][0]["score"], json!({"wins": 3, "stars": 6, "alone": 3}));
}

#[test]
fn word_stars_follow_the_shortest_route_and_par() {
    let site = Site::start();
    let key = "words-medium-e1:blackbox";
    let puzzle = site.get(&format!("/api/puzzles/{key}")).ok();
    let (par, shortest) = (puzzle["par"].number(), puzzle["shortest"].number());
    let (from, to) = engine::shortest_route(&puzzle["board"])[0];
    let mut ada = site.room_with(json!({"puzzle": key})).join("Ada");
    for (most_moves, stars) in [(shortest * 3 / 2, 3), (shortest * 3 / 2 + 2, 2), (par, 2), (par + 2, 1)] {
        ada.start();
        ada.send_moves(&[(from, to), (to, from)].repeat((most_moves - shortest) as usize / 2));
        assert_eq!(ada.finish_the_race()["standings"][0]["stars"], stars, "{most_moves} moves of {puzzle}");
    }
}

#[test]
fn the_ranking_decides_between_the_quick_and_the_careful() {
    let site = Site::start();
    for (ranking, order) in [("fastest", ["Quick", "Careful"]), ("fewest", ["Careful", "Quick"])] {
        let room = site.room_with(json!({"ranking": ranking}));
        let [mut careful, mut quick] = room.race(["Careful", "Quick"]);
        quick.play(&THERE_AND_BACK);
        room.wait_past(&quick.finish());
        let results = careful.finish_the_race();
        assert_like(
            &results,
            json!({"ranking": ranking, "fewest_found": 7, "standings": [{"rank": 1}, {"rank": 2}]}),
        );
        assert_eq!(results["standings"].column("name"), order);
    }
}

#[test]
fn hinted_finishers_come_after_the_unhinted_and_non_finishers_last() {
    let site = Site::start();
    let [quitter, mut helped, mut slow] = site.room().race(["Quitter", "Helped", "Slow"]);
    quitter.say("resign");
    assert_eq!(slow.expect("resigned")["player"], quitter.player);
    helped.hint();
    helped.finish();
    slow.play(&THERE_AND_BACK);
    let standings = json!([
        {"name": "Slow", "rank": 1, "moves": 9, "stars": 2, "hinted": false},
        {"name": "Helped", "rank": 2, "moves": 7, "stars": 2, "hinted": true, "perfect": false},
        {"name": "Quitter", "rank": 3, "status": "resigned", "stars": 0, "ms": null, "vs_par": null},
    ]);
    assert_like(&slow.finish_the_race(), json!({"fewest_found": 9, "standings": standings}));
}

#[test]
fn hints_lead_to_a_shortest_finish_and_only_their_asker_hears_them() {
    let site = Site::start();
    for puzzle in ["hanoi-4:demo", WORD_KEY] {
        let [mut ada, mut bob] = site.room_with(json!({"puzzle": puzzle})).race(["Ada", "Bob"]);
        let shortest = ada.rest_of_the_route().len();
        for _ in 0..shortest {
            let step = ada.hint();
            ada.play(&[step]);
        }
        assert_like(&bob.expect("finished"), json!({"moves": shortest, "stars": 2}));
        assert_eq!(ada.seen_of("hint").last().unwrap()["n"], shortest - 1);
        assert_eq!((bob.seen_of("hint").len(), bob.seen_of("hinted").len()), (0, 1));
    }
}

#[test]
fn a_refused_hint_costs_nothing() {
    let site = Site::start();
    let [mut ada] = site.room_with(json!({"hints": false})).race(["Ada"]);
    ada.refuse(json!({"type": "hint"}), "hints_off");
    assert_like(&ada.finish_the_race()["standings"], json!([{"hinted": false, "stars": 3}]));
}

#[test]
fn the_time_limit_ends_the_race() {
    let site = Site::start();
    let [mut ada, _bob] = site.room_with(json!({"time_limit_ms": 1000})).race(["Ada", "Bob"]);
    let results = ada.expect("results");
    let late = json!({"status": "timed_out", "rank": 1, "ms": null, "vs_par": null, "stars": 0});
    assert_like(&results, json!({"fewest_found": null, "standings": [late, late]}));
    assert!(results["ms"].number() >= 1000, "{results}");
    assert_eq!(ada.room.snapshot()["players"][0]["score"], json!({"wins": 0, "stars": 0}));
}

#[test]
fn leaving_mid_race_is_resigning() {
    let site = Site::start();
    let [mut ada, mut bob] = site.room().race(["Ada", "Bob"]);
    bob.play(&THREE_DISKS[..2]);
    bob.say("leave");
    ada.expect("resigned");
    ada.expect("left");
    let results = ada.finish_the_race();
    assert_like(&results["standings"][1], json!({"name": "Bob", "status": "resigned", "moves": 2}));
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn readying_again_is_a_rematch_on_a_fresh_board() {
    let site = Site::start();
    let [mut ada, mut bob] = site.room_with(json!({"puzzle": "hanoi-3-scrambled"})).race(["Ada", "Bob"]);
    ada.finish();
    let first = bob.finish_the_race();
    for player in [&ada, &bob] {
        player.ready();
    }
    for player in [&mut ada, &mut bob] {
        player.expect("started");
        player.finish();
    }
    let second = bob.expect("results");
    assert_eq!(second["number"], 2);
    assert!(first["race"] != second["race"] && first["key"] != second["key"], "{first} {second}");
}

#[test]
fn a_room_plays_a_daily_once() {
    let mut site = Site::start();
    let daily = site.get("/api/daily?date=2026-01-15").ok();
    let key = format!("{}:{}", daily["puzzle_id"].text(), daily["seed"].text());
    let mut ada = site.room_with(json!({"puzzle": "daily-2026-01-15"})).join("Ada");
    assert_eq!(ada.start()["daily"], "2026-01-15");
    assert_like(
        &ada.finish_the_race(),
        json!({"key": key, "daily": "2026-01-15", "shortest": daily["shortest"]}),
    );
    site.restart(Signal::TERM);
    ada.come_back();
    assert_eq!(ada.start()["daily"], Value::Null);
    let rematch = ada.finish_the_race();
    assert!(rematch["key"] != key && rematch["key"].text().starts_with("words-medium-e2:"), "{rematch}");
}

#[test]
fn the_daily_choice_is_the_daily_of_the_day_that_it_starts() {
    let site = Site::start();
    let mut ada = site.room_with(json!({"puzzle": "daily"})).join("Ada");
    let before = site.get("/api/daily").ok();
    ada.start();
    let (results, after) = (ada.finish_the_race(), site.get("/api/daily").ok());
    let daily = if results["daily"] == before["date"] { before } else { after };
    assert_like(
        &results,
        json!({"daily": daily["date"], "key": format!("{}:{}", daily["puzzle_id"].text(), daily["seed"].text())}),
    );
}

#[test]
fn each_tier_is_raced_in_its_band() {
    let site = Site::start();
    for (tier, band) in [("easy", 5..=7), ("medium", 8..=10), ("hard", 11..=12), ("expert", 13..=40)] {
        let [mut ada] = site.room_with(json!({"puzzle": format!("words-{tier}")})).race(["Ada"]);
        let results = ada.finish_the_race();
        assert!(results["key"].text().starts_with(&format!("words-{tier}-e2:")), "{results}");
        assert!(band.contains(&results["shortest"].number()), "{results}");
    }
}

#[test]
fn a_racer_cannot_be_ready_for_the_next_race_before_this_one_ends() {
    let site = Site::start();
    let [mut ada, _bob] = site.room().race(["Ada", "Bob"]);
    ada.finish();
    ada.refuse(json!({"type": "ready", "ready": true}), "wrong_phase");
}

#[test]
fn a_room_whose_racers_all_leave_in_the_countdown_can_race_again() {
    let site = Site::start();
    let room = site.room_with(json!({"countdown_ms": 500}));
    let (mut teacher, mut pupil) = (room.join("Teacher"), room.join("Pupil"));
    teacher.sit_out();
    teacher.say("start");
    pupil.expect("countdown");
    pupil.say("leave");
    teacher.expect("left");
    teacher.wait_for(|room| room["phase"] == "lobby" || room["phase"] == "results");
    let mut next = room.join("Next");
    teacher.say("start");
    next.expect("started");
    assert_eq!(next.finish_the_race()["standings"].column("name"), ["Next"]);
}
