//! Each limit lets in all that is under it, and refuses the rest clearly.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::support::*;

/// The first answer that a newcomer gets.
fn answer_to(room: &Room, hello: Value) -> (Socket, Value) {
    let mut socket = room.socket();
    socket.send(hello);
    let answer = socket.receive().expect("an answer before the close");
    (socket, answer)
}

fn wait_for_a_place_to_watch(room: &Room) {
    wait_until("there is a place again", || answer_to(room, json!({"type": "watch"})).1["type"] == "welcome");
}

#[track_caller]
fn assert_rate_limited(reply: Reply) {
    reply.refused(429, "rate_limited");
    assert!(reply.json(429)["retry_after_ms"].number() > 0);
    assert!(reply.header("retry-after").parse::<u64>().unwrap() > 0);
}

#[test]
fn sizes_are_limited_to_the_byte_even_without_rate_limits() {
    let site =
        Site::single("--max-message-bytes 300 --max-body-bytes 500 --max-name-length 3 --no-rate-limits");
    site.request("POST", "/api/rooms", &[], &format!("{:500}", "{}")).json(201);
    site.request("POST", "/api/rooms", &[], &format!("{:501}", "{}")).refused(413, "too_large");
    let room = site.room();
    assert_mentions(room.refuse_join("Adam", "bad_name")["message"].text(), "3");
    site.post("/api/solve", json!({"key": "hanoi-3"})).ok();
    let mut ada = room.join("Ada");
    ada.send_frame(Message::text(format!("{:300}", r#"{"type":"ping"}"#)));
    ada.expect("pong");
    ada.send_frame(Message::text(format!("{:301}", r#"{"type":"ping"}"#)));
    assert_eq!(ada.closed(), Some(1009));
}

#[test]
fn a_racer_has_five_thousand_moves_and_so_long_a_run_can_be_shared() {
    let site = Site::single("--no-rate-limits");
    let [mut ada] = site.room().race(["Ada"]);
    for _ in 0..10 {
        ada.play(&THERE_AND_BACK.repeat(250));
    }
    ada.refuse(json!({"type": "move", "n": 5001, "from": 0, "to": 1}), "too_many_moves");
    ada.say("resign");
    let mut log = site.record(&ada.expect("results"))["standings"][0]["log"].items().to_vec();
    assert_eq!(log.len(), 5000);
    log.truncate(4992);
    log.extend_from_slice(solo_run("Ada", 1_000_000)["log"].items());
    site.challenge(json!({"key": "hanoi-3", "name": "Ada", "log": log}));
}

#[test]
fn the_last_allowed_move_can_win_and_an_undo_is_a_move() {
    let site = Site::single("--max-moves 7");
    let [mut ada, mut bob] = site.room().race(["Ada", "Bob"]);
    assert_eq!(ada.finish()["moves"], 7);
    bob.play(&THERE_AND_BACK.repeat(4)[..7]);
    assert_eq!(bob.refuse(json!({"type": "undo", "n": 8}), "too_many_moves")["n"], 8);
}

#[test]
fn a_flood_is_refused_before_it_is_read_and_may_go_on_after_a_wait() {
    let site = Site::single("--message-rate 2 --message-burst 20");
    let room = site.room();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    (0..15).for_each(|_| ada.ping());
    (0..25).for_each(|_| ada.send_frame(Message::text("not even JSON")));
    let refusal = std::iter::from_fn(|| ada.receive()).find(|error| error["code"] == "rate_limited").unwrap();
    assert!(
        refusal.get("n").is_none() && (1..=500).contains(&refusal["retry_after_ms"].number()),
        "{refusal}"
    );
    assert_eq!(bob.finish()["moves"], 7);
    wait_until("Ada is heard again", || {
        ada.say("ping");
        ada.catch_up();
        ada.seen_of("pong").len() > 15
    });
}

#[test]
fn by_default_a_burst_is_three_hundred_messages() {
    let site = Site::single("");
    let mut ada = site.room().join("Ada");
    (0..3000).for_each(|_| ada.say("ping"));
    ada.expect_error("rate_limited");
    // A refusal may overtake the answers to earlier messages.
    wait_until("the join and 299 pings are answered", || {
        ada.catch_up();
        ada.seen_of("pong").len() >= 299
    });
}

#[test]
fn by_default_one_address_has_two_hundred_and_fifty_six_sockets() {
    let site = Site::single("");
    let room = site.room();
    let _crowd: Vec<_> = (0..256).map(|_| room.watch()).collect();
    assert_eq!(site.metric("sockets"), 256.0);
}

#[test]
fn sockets_are_limited_for_an_address_for_a_room_and_in_all() {
    for (flags, code) in [
        ("--max-sockets-per-address 2", "rate_limited"),
        ("--max-sockets 2", "busy"),
        ("--max-spectators 2", "room_full"),
    ] {
        let site = Site::single(flags);
        let room = site.room();
        let (mut first, mut second) = (room.watch(), room.watch());
        assert_eq!(answer_to(&room, json!({"type": "watch"})).1["code"], code);
        first.ping();
        second.cut();
        wait_for_a_place_to_watch(&room);
    }
}

#[test]
fn live_rooms_are_limited() {
    let site = Site::single("--max-rooms 1");
    let (first, second) = (site.room(), site.room());
    let players = [first.join("Ada"), first.join("Bob")];
    let (mut socket, answer) = answer_to(&second, json!({"type": "watch"}));
    assert_eq!(answer["code"], "busy");
    socket.closed();
    drop(players);
    wait_for_a_place_to_watch(&second);
}

#[test]
fn making_rooms_is_limited() {
    let site = Site::single("--rooms-per-minute 1");
    let room = site.room();
    assert_rate_limited(site.post("/api/rooms", json!({})));
    room.join("Ada");
}

#[test]
fn making_challenges_is_limited() {
    let site = Site::single("--rooms-per-minute 1 --solves-per-minute 1");
    site.challenge(solo_run("Ada", 100));
    assert_rate_limited(site.post("/api/challenges", solo_run("Bob", 100)));
}

#[test]
fn wrong_codes_are_limited_wherever_they_are_tried() {
    for guess in
        ["/api/rooms/ID", "/api/rooms/ID/races", "/api/rooms/ID/export.csv", "/r/ID", "/w/ID", "/ws/ID"]
    {
        let site = Site::single("--wrong-codes-per-minute 1");
        let room = site.room();
        let mut ada = room.join("Ada");
        (0..3).for_each(|_| drop(room.snapshot()));
        let wrong = room.known_as(UNKNOWN_ROOM);
        match guess {
            "/ws/ID" => drop(wrong.socket().expect_error("room_not_found")),
            _ => assert_eq!(site.get(&guess.replace("ID", UNKNOWN_ROOM)).status, 404),
        }
        assert_rate_limited(wrong.get(""));
        wrong.socket().expect_turned_away("rate_limited");
        assert_eq!(site.get(&format!("/r/{UNKNOWN_ROOM}")).status, 429);
        ada.start();
    }
}

#[test]
fn a_guesser_does_not_keep_a_classmate_from_coming_back() {
    let site = Site::single("--wrong-codes-per-minute 1");
    let (room, unvisited) = (site.room(), site.room());
    let ada = room.join("Ada");
    let wrong = room.known_as(UNKNOWN_ROOM);
    wrong.get("").refused(404, "room_not_found");
    assert_rate_limited(wrong.get(""));
    assert_rate_limited(unvisited.get(""));
    assert_eq!(room.enter(ada.hello_again()).player, ada.player);
}

#[test]
fn checking_routes_and_taking_up_challenges_are_limited() {
    let site = Site::single("--solves-per-minute 1 --rooms-per-minute 1");
    let claim = json!({"key": "hanoi-3", "route": []});
    site.post("/api/verify", claim.clone()).ok();
    assert_rate_limited(site.post("/api/verify", claim));
    assert_rate_limited(site.post("/api/read", json!({"board": "hanoi-3"})));

    let challenge = site.challenge(solo_run("Ada", 100));
    let mut host = site.room().join("Bob");
    host.refuse(json!({"type": "configure", "settings": {"challenge": challenge}}), "rate_limited");
}

#[test]
fn solving_is_limited_but_hints_in_a_race_go_on() {
    let site = Site::single("--solves-per-minute 1");
    let [mut ada] = site.room_with(json!({"puzzle": WORD_KEY})).race(["Ada"]);
    let request = json!({"board": ada.view()["race"]["board"]});
    site.post("/api/solve", request.clone()).ok();
    assert_rate_limited(site.post("/api/solve", request));
    assert_rate_limited(site.get("/api/practice?puzzle=words-expert"));
    ada.hint();
}

#[test]
fn no_rate_limits_lifts_the_rates_and_counts_by_address() {
    let tight =
        "--rooms-per-minute 1 --wrong-codes-per-minute 1 --solves-per-minute 1 --max-sockets-per-address 1";
    let site = Site::single(&format!("{tight} --message-rate 1 --message-burst 1 --no-rate-limits"));
    for _ in 0..3 {
        let room = site.room();
        let [mut ada, _bob] = room.race(["Ada", "Bob"]);
        ada.finish();
        room.known_as(UNKNOWN_ROOM).get("").refused(404, "room_not_found");
        site.post("/api/solve", json!({"key": WORD_KEY})).ok();
    }
}

#[test]
fn a_solve_past_its_budget_is_refused_and_not_guessed() {
    let site = Site::single("--solver-budget 1");
    let board = json!({"game": "words", "tubes": ["STAE", "RLIN", "", "OEST", ""], "edition": 1});
    site.post("/api/solve", json!({"board": board})).refused(503, "busy");
}

#[test]
fn a_full_solver_queue_refuses_and_races_go_on() {
    let site = Site::single("--solver-queue 1 --no-rate-limits");
    let [mut ada] = site.room().race(["Ada"]);
    let refusal = eventually("the queue is full", || {
        std::thread::scope(|scope| {
            let asking: Vec<_> =
                (0..24).map(|_| scope.spawn(|| site.get("/api/practice?puzzle=words-expert"))).collect();
            ada.play(&THERE_AND_BACK);
            asking.into_iter().map(|reply| reply.join().unwrap()).find(|reply| reply.status != 200)
        })
    });
    refusal.refused(503, "busy");
    site.post("/api/solve", json!({"key": WORD_KEY})).ok();
}

#[test]
fn a_lagging_server_turns_newcomers_away_and_then_recovers() {
    let mut site = Site::single("");
    let room = site.room();
    site.flags = "--max-lag 20ms --no-rate-limits".into();
    site.restart(Signal::TERM);
    let mut ada = eventually("Ada gets in", || {
        Some(answer_to(&room, json!({"type": "watch"}))).filter(|(_, answer)| answer["type"] == "welcome")
    })
    .0;
    let refusal = eventually("the lag is noticed", || {
        // One stall is forgiven, so it gets a tenth of a core for a while.
        for _ in 0..15 {
            for (signal, ms) in [(Signal::STOP, 180), (Signal::CONT, 20)] {
                site.nodes[0].signal(signal);
                std::thread::sleep(std::time::Duration::from_millis(ms));
            }
        }
        (0..5).map(|_| site.post("/api/rooms", json!({}))).find(|reply| reply.status != 201)
    });
    refusal.refused(503, "busy");
    ada.ping();
    wait_until("it takes rooms again", || site.post("/api/rooms", json!({})).status == 201);
}

#[test]
fn a_request_that_never_ends_is_cut_off() {
    let site = Site::single("--header-timeout 300ms");
    for beginning in [
        "",
        "GET / HTTP/1.1\r\nHost: local",
        "POST /api/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{",
    ] {
        let mut stream = TcpStream::connect(site.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(beginning.as_bytes()).unwrap();
        stream
            .read_to_end(&mut Vec::new())
            .unwrap_or_else(|error| panic!("{beginning:?} was left open: {error}"));
    }
}

#[test]
fn a_socket_that_never_says_hello_is_cut_off() {
    let site = Site::single("--hello-timeout 2s");
    let room = site.room();
    let mut ada = room.join("Ada");
    room.socket().expect_turned_away("timed_out");
    ada.ping();
}

#[test]
fn running_out_of_file_descriptors_does_not_end_the_server() {
    let site = Site::single("--header-timeout 1h");
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    site.nodes[0].limit("--nofile=64:64");
    let crowd: Vec<_> = (0..100).map(|_| TcpStream::connect(site.address()).unwrap()).collect();
    wait_until("the server runs out", || site.log().contains("Too many open files"));
    assert_eq!(ada.finish_the_race()["standings"][0]["moves"], 7);
    drop(crowd);
    room.join("Bob");
}

#[test]
fn a_small_solver_budget_leaves_no_race_hanging() {
    let site = Site::single("--solver-budget 1");
    let [mut ada] = site.room_with(json!({"puzzle": "words-medium"})).race(["Ada"]);
    ada.say("hint");
    let answer = std::iter::from_fn(|| ada.receive())
        .find(|answer| answer["type"] == "hint" || answer["code"] == "busy");
    let hinted = answer.unwrap()["type"] == "hint";
    assert_eq!(ada.finish_the_race()["standings"][0]["hinted"], hinted);
}

/// A connection that has had an answer, and is kept for more.
fn kept_connection(site: &Site) -> RawHttp {
    let mut connection = RawHttp::asking(site.address(), "/healthz", &[]);
    assert_eq!(connection.status(), 200);
    connection
}

#[test]
fn a_connection_may_be_idle_for_longer_than_a_request_may_take() {
    let site = Site::single("--header-timeout 2s");
    let mut kept = kept_connection(&site);
    // Each lasts until the header timeout, so the second ends well after it.
    (0..2).for_each(|_| drop(RawHttp::connect(site.address()).rest()));
    kept.ask("/healthz", &[]);
    assert_eq!(kept.status(), 200);
    let mut unfinished = kept_connection(&site);
    unfinished.send("GET / HT");
    unfinished.rest();
}

#[test]
fn an_idle_connection_is_closed_in_the_end_and_sooner_when_they_are_scarce() {
    for flags in ["--idle-timeout 300ms --header-timeout 1h", "--max-connections 1 --header-timeout 2s"] {
        kept_connection(&Site::single(flags)).rest();
    }
}

#[test]
fn connections_are_limited_for_an_address_and_in_all() {
    for (flags, status, code) in [
        ("--max-sockets-per-address 1", 429, "rate_limited"),
        ("--max-connections 6 --trusted-proxy 127.0.0.1/32 --no-rate-limits", 503, "busy"),
    ] {
        let site = Site::single(&format!("{flags} --header-timeout 1h"));
        let kept = [(); 6].map(|()| kept_connection(&site));
        let mut refused = RawHttp::connect(site.address());
        assert_eq!(refused.status(), status);
        assert_mentions(&refused.rest(), code);
        drop(kept);
        wait_until("there is a place again", || {
            RawHttp::asking(site.address(), "/healthz", &[]).status() == 200
        });
    }
}

#[test]
fn requests_and_their_bytes_are_limited_but_sockets_are_let_in() {
    for flags in ["--requests-per-minute 4", "--http-bytes-per-minute 10000"] {
        let site = Site::single(flags);
        let room = site.room();
        let mut flood = RawHttp::connect(site.address());
        // In one write, since a close with something unread would reset the connection and lose the answers.
        flood.send(&"GET /api/openapi.json HTTP/1.1\r\nhost: test\r\n\r\n".repeat(10));
        assert_eq!(flood.rest().matches("HTTP/1.1 429").count(), 1, "{flags}");
        assert_rate_limited(site.get("/api/site"));
        room.join("Ada");
    }
}

#[test]
fn a_body_in_tiny_chunks_counts_for_more_than_its_bytes() {
    let site = Site::single("--http-bytes-per-minute 10000");
    let mut sender = RawHttp::connect(site.address());
    let chunks = "1\r\n \r\n".repeat(100) + "0\r\n\r\n";
    sender.send(&format!(
        "POST /api/rooms HTTP/1.1\r\nhost: test\r\ntransfer-encoding: chunked\r\n\r\n{chunks}"
    ));
    assert_eq!(sender.status(), 429);
}

#[test]
fn big_bodies_count_while_they_arrive() {
    let site = Site::single("--max-http-bytes-per-address 1 --header-timeout 1h --solves-per-minute 100000");
    let body = format!("{:20000}", r#"{"key":"hanoi-3"}"#);
    let solve = || site.request("POST", "/api/solve", &[], &body);
    let unfinished = eventually("an unfinished body takes the address's share", || {
        let mut unfinished = RawHttp::connect(site.address());
        unfinished
            .send(&format!("POST /api/solve HTTP/1.1\r\nhost: test\r\ncontent-length: 30000\r\n\r\n{body}"));
        (solve().status == 429).then_some(unfinished)
    });
    site.room();
    drop(unfinished);
    wait_until("the share is free again", || solve().status == 200);
}
