//! The play id, the seed and the tokens reach only those who should have them.

use crate::support::*;

fn all_heard(client: &Client) -> String {
    client.heard().map(Value::to_string).collect()
}

#[test]
fn the_play_id_reaches_no_spectator_record_or_log() {
    let site = Site::start();
    let room = site.room();
    let mut spectator = room.watch();
    let [mut ada] = room.race(["Ada"]);
    ada.configure(json!({"locked": true}));
    let results = ada.finish_the_race();
    spectator.expect("results");
    spectator.refuse(json!({"type": "start"}), "not_a_player");
    let (race, watch) = (results["race"].text(), &room.watch_id);
    let challenge = site.challenge(json!({"race": race}));

    let mut paths = ["", "/races", "/bests", "/export.csv", "/export.json"]
        .map(|rest| format!("/api/rooms/{watch}{rest}"))
        .to_vec();
    paths.extend([
        format!("/w/{watch}"),
        format!("/r/{watch}"),
        format!("/replay/{race}"),
        format!("/c/{challenge}"),
    ]);
    paths.extend([format!("/api/races/{race}"), format!("/api/races/{race}/review/0")]);
    paths.extend([format!("/api/challenges/{challenge}"), "/metrics".into()]);
    for path in paths {
        let reply = site.get(&path);
        assert_eq!(reply.status, 200, "{path}");
        assert!(!reveals(&(reply.text() + reply.header("content-disposition")), &room.id), "{path}");
    }
    assert!(reveals(&all_heard(&ada), &room.id));
    assert!(!reveals(&all_heard(&spectator), &room.id));
    assert!(!reveals(&site.log(), &room.id));
}

#[test]
fn a_token_reaches_nobody_else_no_log_and_no_table() {
    let mut site = Site::start();
    let room = site.room();
    let mut spectator = room.watch();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    let token = ada.welcome["token"].text().to_owned();
    assert!(token.len() >= 22, "{token} is too short to hold 128 bits");
    ada.come_back();
    site.room().socket().refuse(ada.hello_again(), "bad_token");
    room.socket().refuse(json!({"type": "join", "token": token, "bot": "unreadable"}), "bad_message");
    ada.finish();
    let results = bob.finish_the_race();
    spectator.expect("results");
    let mut elsewhere = vec![all_heard(&bob), all_heard(&spectator), site.record(&results).to_string()];
    elsewhere.extend(["", "/export.csv", "/export.json"].map(|rest| room.get(rest).text()));
    site.stop_all(Signal::TERM);
    elsewhere.extend([site.log(), site.database.dump()]);
    for text in elsewhere {
        assert!(!reveals(&text, &token), "{text}");
    }
}

#[test]
fn a_drawn_seed_stays_secret_until_the_results() {
    let site = Site::start();
    for puzzle in ["hanoi-4-scrambled", "words-easy"] {
        let room = site.room_with(json!({"puzzle": puzzle}));
        let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
        let race = room.snapshot()["race"]["race"].text().to_owned();
        bob.hint();
        bob.finish();
        site.get(&format!("/api/races/{race}")).refused(404, "not_found");
        site.get(&format!("/api/races/{race}/review/1")).refused(404, "not_found");
        site.post("/api/challenges", json!({"race": race})).refused(404, "not_found");
        let mut early = vec![all_heard(&bob), all_heard(&room.watch()), site.log()];
        early.extend(
            ["", "/races", "/bests", "/export.csv", "/export.json"].map(|rest| room.get(rest).text()),
        );
        early.extend(
            [format!("/r/{}", room.id), format!("/replay/{race}")].map(|path| site.get(&path).text()),
        );

        let results = ada.finish_the_race();
        let (_, seed) = results["key"].text().split_once(':').unwrap();
        assert!(seed.len() >= 12, "{seed} could be guessed");
        for text in early {
            assert!(!reveals(&text, seed), "{text}");
        }
    }
}

#[test]
fn the_countdown_does_not_show_the_board() {
    let site = Site::start();
    let room = site.room_with(json!({"puzzle": "hanoi-4-scrambled", "countdown_ms": 30_000}));
    let mut ada = room.join("Ada");
    ada.say("start");
    ada.expect("countdown");
    for text in [all_heard(&ada), room.snapshot().to_string(), all_heard(&room.watch())] {
        assert!(!text.contains("pegs") && !text.contains("hanoi-4:"), "{text}");
    }
}

#[test]
fn a_challenge_gives_away_neither_its_race_nor_its_room_nor_its_route() {
    let site = Site::start();
    let origin = site.room_with(json!({"puzzle": "words-easy"}));
    let [mut ada] = origin.race(["Ada"]);
    let results = ada.finish_the_race();
    let challenge = site.challenge(json!({"race": results["race"]}));
    site.get(&format!("/api/races/{challenge}")).refused(404, "not_found");

    let room = site.room_with(json!({"challenge": challenge}));
    let mut bob = room.join("Bob");
    bob.start();
    let info = site.get(&format!("/api/challenges/{challenge}")).text();
    assert!(!info.contains("\"from\"") && !info.contains("tubes"), "{info}");
    let seed = results["key"].text().split_once(':').unwrap().1;
    for text in
        [info, site.get(&format!("/c/{challenge}")).text(), all_heard(&bob), room.snapshot().to_string()]
    {
        for secret in [results["race"].text(), &origin.id, &origin.watch_id, seed] {
            assert!(!reveals(&text, secret), "{secret} in {text}");
        }
    }
}
