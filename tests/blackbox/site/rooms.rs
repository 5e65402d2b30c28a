//! Making rooms and finding them.

use crate::support::*;

#[test]
fn a_room_starts_in_its_lobby_with_the_default_settings() {
    let site = Site::start();
    let created = site.post("/api/rooms", json!({})).json(201);
    let expected = json!({
        "room": created["room"], "watch": created["watch"], "phase": "lobby", "host": null, "spectators": 0,
        "race": null, "players": [], "history": [], "saving_delayed": false,
        "settings": {
            "puzzle": "hanoi-4-scrambled", "ranking": "fastest", "hints": true, "countdown_ms": 3000,
            "time_limit_ms": 900_000, "auto_start": true, "locked": false, "challenge": null,
            "covered": false, "nicknames": false,
        },
    });
    assert_like(&site.existing_room(&created).snapshot(), expected);
}

#[test]
fn a_room_needs_no_body() {
    Site::start().request("POST", "/api/rooms", &[], "").json(201);
}

#[test]
fn links_lead_to_the_address_that_was_asked() {
    let site = Site::start();
    let node = &site.nodes[0];
    let created = node.post("/api/rooms", json!({})).json(201);
    assert_eq!(created["url"], format!("http://{}/r/{}", node.address, created["room"].text()));
    assert_eq!(created["watch_url"], format!("http://{}/w/{}", node.address, created["watch"].text()));
}

#[test]
fn ids_are_short_distinct_and_easy_to_read_aloud() {
    let site = Site::start();
    let mut ids = std::collections::HashSet::new();
    for room in (0..8).map(|_| site.room()) {
        for (id, length) in [(room.id, 9), (room.watch_id, 10)] {
            let id = id.replace('-', "");
            assert!(
                id.len() == length && id.chars().all(|c| "23456789BCDFGHJKMNPQRSTVWXZ".contains(c)),
                "{id}"
            );
            assert!(ids.insert(id));
        }
    }
}

#[test]
fn case_hyphens_and_spaces_in_an_id_are_ignored() {
    let site = Site::start();
    let room = site.room();
    for typed in [room.id.to_lowercase(), room.id.replace('-', ""), room.id.replace('-', "%20")] {
        assert_eq!(room.known_as(&typed).snapshot()["room"], room.id);
        assert_eq!(room.known_as(&typed).join("Ada").welcome["room"]["room"], room.id);
        assert_eq!(site.get(&format!("/r/{typed}")).status, 200);
    }
    assert_eq!(room.snapshot()["players"].items().len(), 3);
    assert_eq!(room.known_as(&room.watch_id.to_lowercase()).snapshot()["room"], room.watch_id);
}

#[test]
fn settings_are_kept_up_to_their_bounds() {
    let site = Site::start();
    for settings in [
        json!({"puzzle": "hanoi-8:demo", "ranking": "fewest", "hints": false, "auto_start": false, "locked": true}),
        json!({"puzzle": "daily", "countdown_ms": 0, "time_limit_ms": 1000, "covered": true, "nicknames": true}),
        json!({"puzzle": "words-expert", "countdown_ms": 30_000, "time_limit_ms": 7_200_000}),
    ] {
        assert_like(&site.room_with(settings.clone()).snapshot()["settings"], settings);
    }
}

pub fn bad_settings() -> Vec<(&'static str, Value)> {
    vec![
        ("colour", json!("red")),
        ("puzzle", json!("hanoi-9")),
        ("puzzle", json!("chess")),
        ("puzzle", json!("hanoi-3:no spaces")),
        ("puzzle", json!("words-medium-e99:seed")),
        ("puzzle", json!("daily-2999-01-01")),
        ("puzzle", json!(5)),
        ("ranking", json!("prettiest")),
        ("hints", json!("yes")),
        ("countdown_ms", json!(30_001)),
        ("countdown_ms", json!(-1)),
        ("countdown_ms", json!(1.5)),
        ("time_limit_ms", json!(999)),
        ("time_limit_ms", json!(7_200_001)),
        ("auto_start", json!(1)),
        ("locked", json!([])),
        ("covered", json!("yes")),
        ("nicknames", json!(1)),
        ("challenge", json!(UNKNOWN_ID)),
        ("challenge", json!("'; DROP TABLE rooms; \0")),
    ]
}

#[test]
fn a_bad_setting_is_named() {
    let site = Site::with("--no-rate-limits");
    for (name, value) in bad_settings() {
        assert_mentions(&site.post("/api/rooms", json!({name: value})).invalid("bad_settings"), name);
    }
}

#[test]
fn a_body_that_is_not_json_is_refused_on_every_route() {
    let site = Site::start();
    for path in ["/api/rooms", "/api/solve", "/api/verify", "/api/read", "/api/challenges"] {
        site.request("POST", path, &[], "{\"puzzle\":").refused(400, "bad_message");
    }
}

#[test]
fn an_unknown_room_is_not_found_anywhere() {
    let site = Site::with("--no-rate-limits");
    for id in [UNKNOWN_ROOM, "B4XW9-T2MNC", "nonsense", "%00", "%F0%9F%98%80", "%27%20OR%201=1"] {
        let room = site.existing_room(&json!({"room": id, "watch": id}));
        for rest in ["", "/races", "/bests", "/export.csv", "/export.json"] {
            room.get(rest).refused(404, "room_not_found");
        }
        let mut socket = room.socket();
        socket.send(json!({"type": "join", "name": "Ada"}));
        socket.expect_turned_away("room_not_found");
    }
}

#[test]
fn every_failure_under_api_is_an_error_object() {
    let site = Site::start();
    site.get("/api/nothing").refused(404, "not_found");
    let room = site.room();
    for (method, path) in [
        ("DELETE", "/api/rooms".to_owned()),
        ("GET", "/api/solve".to_owned()),
        ("GET", "/api/rooms/%FF".to_owned()),
        ("GET", "/api/words/one".to_owned()),
        ("GET", "/api/practice".to_owned() + "?puzzle=%FF"),
        ("GET", "/api/qr".to_owned()),
        ("GET", format!("/api/races/{UNKNOWN_ID}/review/first")),
        ("GET", format!("/api/rooms/{}/races?limit=many", room.id)),
        ("GET", format!("/api/rooms/{}/bests?before=-1", room.id)),
    ] {
        let reply = site.request(method, &path, &[], "");
        assert!((400..500).contains(&reply.status), "{method} {path}: {}", reply.status);
        assert_eq!(reply.json(reply.status)["type"], "error", "{method} {path}");
    }
}

#[test]
fn a_socket_address_opened_as_a_page_is_a_bad_request() {
    let site = Site::start();
    assert!((400..500).contains(&site.get(&format!("/ws/{}", site.room().id)).status));
}

#[test]
fn a_room_that_is_made_locked_still_seats_its_host() {
    let site = Site::start();
    let room = site.room_with(json!({"locked": true}));
    let _host = room.join("Ada");
    room.refuse_join("Bob", "room_locked");
}
