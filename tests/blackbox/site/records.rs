//! What a room remembers, and how it is taken away.

use crate::support::*;

#[test]
fn the_snapshot_has_the_latest_five_results_and_the_pages_have_all() {
    let mut site = Site::start();
    let room = site.room();
    let mut ada = room.join("Ada");
    for _ in 0..7 {
        ada.start();
        ada.finish_the_race();
    }
    let before = room.snapshot()["history"].clone();
    site.restart(Signal::TERM);
    assert_eq!(room.snapshot()["history"], before);
    assert_eq!(before.column("number"), [7, 6, 5, 4, 3]);

    let (mut query, mut pages) = ("/races?limit=3".to_owned(), Vec::new());
    for _ in 0..3 {
        let page = room.get(&query).ok();
        query = format!("/races?limit=3&before={}", page["next"]);
        pages.push(page["races"].column("number"));
    }
    assert_eq!(json!(pages), json!([[7, 6, 5], [4, 3, 2], [1]]));
    assert!(query.ends_with("null"), "{query}");
    assert_eq!(room.get("/races?limit=7").ok()["next"], Value::Null);
    assert_eq!(room.races()[..5], *before.items());
    assert_eq!(room.get("/export.json").ok()["races"].items(), room.races());
}

#[test]
fn a_record_holds_the_moves_and_times_that_were_announced() {
    let site = Site::start();
    let [mut ada] = site.room().race(["Ada"]);
    for step in THREE_DISKS {
        ada.play(&[step]);
    }
    let record = site.record(&ada.expect("results"));
    let logged = |moved: &Value| json!({"from": moved["from"], "to": moved["to"], "ms": moved["ms"]});
    assert_eq!(record["standings"][0]["log"], ada.seen_of("moved").iter().map(logged).collect::<Value>());
    assert_eq!(record["board"], json!({"game": "hanoi", "pegs": [[1, 2, 3], [], []]}));
    let ended_at: jiff::Timestamp = record["ended_at"].text().parse().unwrap();
    assert!(record["ended_at"].text().ends_with('Z'));
    assert!(jiff::Timestamp::now().duration_since(ended_at).unsigned_abs() < PATIENCE);
}

#[test]
fn an_unknown_race_is_not_found() {
    let site = Site::start();
    for id in [UNKNOWN_ID, "nonsense", "%00"] {
        site.get(&format!("/api/races/{id}")).refused(404, "not_found");
        site.get(&format!("/api/races/{id}/review/0")).refused(404, "not_found");
    }
}

#[test]
fn a_room_keeps_the_fewest_moves_on_each_puzzle_and_who_found_them_first() {
    let site = Site::start();
    let room = site.room();
    let mut players = ["Ada", "Bob"].map(|name| room.join(name));
    let race = |players: &mut [Client; 2], detours: [usize; 2]| {
        players[0].say("start");
        for (player, detours) in players.iter_mut().zip(detours) {
            player.expect("started");
            player.send_moves(&THERE_AND_BACK.repeat(detours));
            player.finish();
        }
        players[0].expect("results")["race"].clone()
    };
    let first = race(&mut players, [2, 1]);
    let best = json!({"key": "hanoi-3", "moves": 9, "par": 7, "vs_par": 2, "names": ["Bob"], "race": first, "number": 1});
    assert_eq!(room.get("/bests").ok(), json!({"bests": [best], "next": null}));
    race(&mut players, [1, 3]);
    assert_eq!(room.get("/bests").ok()["bests"], json!([best]));
    race(&mut players, [0, 0]);
    players[0].configure(json!({"puzzle": "hanoi-4"}));
    race(&mut players, [0, 1]);

    let page = room.get("/bests?limit=1").ok();
    assert_like(&page["bests"], json!([{"key": "hanoi-4", "moves": 15, "names": ["Ada"]}]));
    let older = room.get(&format!("/bests?limit=1&before={}", page["next"])).ok();
    assert_like(&older, json!({"bests": [{"key": "hanoi-3", "moves": 7, "number": 3}], "next": null}));
    assert_eq!(older["bests"][0]["names"].items().len(), 2);
    assert_eq!(room.get("/bests?key=hanoi-3").ok()["bests"], older["bests"]);
    assert_eq!(room.get("/bests?key=hanoi-8").ok()["bests"], json!([]));
    assert_eq!(site.room().get("/bests").ok()["bests"], json!([]));
}

#[test]
fn fewest_found_spans_all_rooms_and_leaves_out_bots_and_hints() {
    let site = Site::start();
    let fewest = || site.get("/api/puzzles/hanoi-3").ok()["fewest_found"].clone();
    let room = site.room();
    let (mut helped, mut bot) =
        (room.join("Helped"), room.enter(json!({"type": "join", "name": "Bot", "bot": true})));
    helped.start();
    helped.hint();
    helped.finish();
    bot.expect("started");
    assert_like(
        &bot.finish_the_race(),
        json!({"fewest_found": null, "standings": [{"bot": true}, {"bot": false}]}),
    );
    assert_eq!((fewest(), room.get("/bests").ok()["bests"].clone()), (Value::Null, json!([])));
    for (detours, expected) in [(2, 11), (1, 9), (3, 9)] {
        let [mut ada] = site.room().race(["Ada"]);
        ada.play(&THERE_AND_BACK.repeat(detours));
        ada.finish_the_race();
        assert_eq!(fewest(), expected);
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let site = Site::start();
    let room = site.room();
    let names = ["李明", "a,\"b\"", "=1+1", "+1", "-1", "@SUM(A1)"];
    let mut players = room.race(names);
    players[0].finish();
    players[0].say("end");
    players[0].expect("results");

    let reply = room.get("/export.csv");
    assert_mentions(reply.header("content-type"), "text/csv");
    assert_mentions(reply.header("content-disposition"), "attachment");
    let rows = room.csv();
    assert_eq!(rows.column("name"), ["李明", "a,\"b\"", "'=1+1", "'+1", "'-1", "'@SUM(A1)"]);
    assert_like(&rows[0], json!({"rank": "1", "status": "finished", "moves": "7", "stars": "3"}));
    assert_eq!(room.get("/export.json").ok()["races"][0]["standings"].column("name"), names);
}

#[test]
fn a_review_marks_each_move_that_lost_ground_and_shows_a_better_one() {
    let site = Site::start();
    for puzzle in ["hanoi-3", WORD_KEY] {
        let [mut ada] = site.room_with(json!({"puzzle": puzzle})).race(["Ada"]);
        let route = ada.rest_of_the_route();
        ada.play(&route[..1]);
        ada.undo();
        let race = ada.finish_the_race()["race"].text().to_owned();
        let review = site.get(&format!("/api/races/{race}/review/0")).ok();
        let left: Vec<_> =
            [route.len(), route.len() - 1].into_iter().chain((0..=route.len()).rev()).collect();
        assert_like(&review, json!({"player": 0, "left": left}));
        let marked: Vec<_> = review["better"].items().iter().map(|better| !better.is_null()).collect();
        assert_eq!(marked, (0..route.len() + 2).map(|index| index == 1).collect::<Vec<_>>());
        let better = engine::from_pairs(&json!([route[0], review["better"][1]]));
        let board = engine::after(&ada.view()["race"]["board"], &better);
        assert_eq!(engine::shortest_route(&board).len(), route.len() - 2);
        site.get(&format!("/api/races/{race}/review/1")).refused(404, "not_found");
    }
}

#[test]
fn an_export_holds_more_races_than_any_page() {
    let site = Site::with("--no-rate-limits");
    let room = site.room();
    let mut ada = room.join("Ada");
    for _ in 0..102 {
        ada.start();
        ada.say("resign");
        ada.expect("results");
    }
    assert!(!room.get("/races?limit=100").ok()["next"].is_null());
    assert_eq!(room.get("/export.json").ok()["races"].column("number"), (1..=102).rev().collect::<Vec<_>>());
    assert_eq!(room.get("/export.csv").text().lines().count(), 1 + 102);
}

#[test]
fn the_results_and_the_csv_say_who_won_why_each_run_stopped_and_who_was_away() {
    let mut site = Site::start();
    let room = site.room();
    let [mut ada, mut bob, cy, mut away, mut out] =
        ["Ada", "Bob", "Cy", "=Away", "Out"].map(|name| room.join(name));
    out.sit_out();
    ada.see_drop(&mut out);
    ada.see_drop(&mut away);
    ada.start();
    // Who was away is settled at the countdown.
    away.come_back();
    ada.finish();
    ada.ask(json!({"type": "kick", "player": cy.player}), "left");
    site.restart(Signal::TERM);
    [&mut ada, &mut bob, &mut away].into_iter().for_each(Client::come_back);
    let results = ada.ask(json!({"type": "end"}), "results");
    assert_eq!(results["away"], json!([{"player": away.player, "name": "=Away"}]));
    engine::assert_replays(&site.record(&results), &results);
    let rows = json!([
        {"name": "Ada", "won": "true", "stopped_by": "", "away": "false"},
        {"name": "Bob", "won": "false", "stopped_by": "host", "away": "false"},
        {"name": "Cy", "won": "false", "stopped_by": "removal", "away": "false"},
        {"name": "'=Away", "number": "1", "player": "3", "rank": "", "status": "", "away": "true"},
    ]);
    assert_like(&room.csv(), rows);
    assert_ne!(room.csv()[3]["won"], "true");

    ada.start();
    let unfinished = ada.ask(json!({"type": "end"}), "results");
    assert_eq!((unfinished.get("away"), unfinished["standings"].column("rank")), (None, vec![json!(1); 3]));
    assert_eq!(room.csv().column("won")[..3], ["false"; 3]);
}

#[test]
fn a_finish_in_under_60_ms_a_move_is_marked_and_keeps_its_rank() {
    let site = Site::start();
    for (pace_ms, too_fast) in [(59, true), (60, false)] {
        let room = site.room_with(json!({"challenge": site.challenge(solo_run("Ghost", pace_ms))}));
        let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
        bob.play(&THREE_DISKS[..6]);
        bob.say("resign");
        // So many moves have twelve seconds in which to be too fast.
        ada.send_moves(&THERE_AND_BACK.repeat(100));
        let results = ada.finish_the_race();
        let standings = &results["standings"];
        assert_like(standings.named("Ghost"), json!({"too_fast": too_fast, "perfect": true}));
        assert_like(standings.named("Ada"), json!({"too_fast": true, "stars": 1, "disqualified": false}));
        assert_like(standings.named("Bob"), json!({"too_fast": false, "rank": 3}));
        engine::assert_replays(&site.record(&results), &results);
        assert_eq!(room.csv().named("Ghost")["too_fast"], too_fast.to_string());
    }
}

#[test]
fn a_score_counts_apart_the_wins_in_which_nobody_else_raced() {
    let mut site = Site::start();
    let [mut ada] = site.room().race(["Ada"]);
    ada.finish_the_race();
    ada.configure(json!({"challenge": site.challenge(solo_run("Slow", 100_000))}));
    ada.start();
    ada.finish_the_race();
    let score = json!({"wins": 2, "stars": 6, "alone": 1});
    assert_eq!(ada.seat_in(&ada.view())["score"], score);
    site.restart(Signal::TERM);
    assert_eq!(ada.seat_in(&ada.room.snapshot())["score"], score);
}
