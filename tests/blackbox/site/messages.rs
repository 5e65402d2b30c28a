//! What the socket makes of messages that are wrong in themselves.

use crate::support::*;

fn commands() -> Vec<Value> {
    let mut commands = vec![
        json!({"type": "ready", "ready": true}),
        json!({"type": "sit_out", "out": true}),
        json!({"type": "move", "n": 1, "from": 0, "to": 2}),
        json!({"type": "undo", "n": 1}),
        json!({"type": "configure", "settings": {"locked": true}}),
        json!({"type": "kick", "player": 0}),
        json!({"type": "make_host", "player": 0}),
        json!({"type": "rename", "name": "Eve", "player": 0}),
        json!({"type": "disqualify", "player": 0}),
    ];
    commands
        .extend(["hint", "resign", "leave", "start", "end", "claim_host"].map(|kind| json!({"type": kind})));
    commands
}

#[test]
fn an_unreadable_message_is_refused_and_the_socket_stays_open() {
    let site = Site::start();
    let [mut ada] = site.room().race(["Ada"]);
    let deep = "[".repeat(1000);
    for text in [
        "",
        "move",
        "null",
        "[]",
        r#"["resign"]"#,
        "{}",
        r#"{"type":7}"#,
        r#"{"type":"dance"}"#,
        r#"{"type":"ready"}"#,
        r#"{"type":"move","n":1,"from":0}"#,
        r#"{"type":"move","n":-1,"from":0,"to":2}"#,
        r#"{"type":"move","n":1e99,"from":0,"to":2}"#,
        r#"{"type":"move","n":1,"from":"A","to":"C"}"#,
        r#"{"type":"move","n":1,"from":0,"to":2,"at":-1}"#,
        r#"{"type":"resign"}{"type":"resign"}"#,
        &deep,
    ] {
        ada.send_frame(Message::text(text));
        ada.expect_error("bad_message");
    }
    ada.send_frame(Message::binary(vec![0xff, 0]));
    ada.expect_error("bad_message");
    assert_eq!(ada.finish()["moves"], 7);
}

#[test]
fn the_refusal_names_what_is_wrong() {
    let site = Site::start();
    let mut ada = site.room().join("Ada");
    for (message, cause) in [(json!({"type": "dance"}), "dance"), (json!({"type": "kick"}), "player")] {
        assert_mentions(ada.refuse(message, "bad_message")["message"].text(), cause);
    }
}

#[test]
fn the_first_message_must_be_join_or_watch() {
    let site = Site::start();
    let room = site.room();
    let mut socket = room.socket();
    for command in commands() {
        socket.refuse(command, "bad_message");
    }
    Client::enter(&room, socket, json!({"type": "join", "name": "Ada"}));
}

#[test]
fn one_socket_takes_one_seat() {
    let site = Site::start();
    let room = site.room();
    let mut ada = room.join("Ada");
    for hello in [json!({"type": "join", "name": "Again"}), json!({"type": "watch"})] {
        ada.refuse(hello, "bad_message");
    }
    assert_like(&room.snapshot(), json!({"spectators": 0, "players": [{"connected": true}]}));
}

#[test]
fn a_spectator_may_only_ping() {
    let site = Site::start();
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    let mut spectator = room.watch();
    for command in commands() {
        spectator.refuse(command, "not_a_player");
    }
    spectator.ping();
    assert_eq!(ada.finish()["moves"], 7);
}

#[test]
fn a_pong_returns_whatever_the_ping_carried() {
    let site = Site::start();
    let mut ada = site.room().join("Ada");
    for t in [json!(1_798_171_200_123_u64), json!(12.5), json!("now"), json!({"a": [1]})] {
        ada.send(json!({"type": "ping", "t": t}));
        assert_eq!(ada.expect("pong")["t"], t);
    }
}

#[test]
fn a_ping_is_echoed_up_to_a_depth_that_any_node_can_relay() {
    let site = Site::start();
    let nested = |depth| (0..depth).fold(json!(0), |inner, _| json!([inner]));
    for mut player in site.room().race(["Ada", "Bo"]) {
        player.send(json!({"type": "ping", "t": nested(16)}));
        assert_eq!(player.expect("pong")["t"], nested(16));
        let refusal = player.refuse(json!({"type": "ping", "t": nested(125)}), "bad_message");
        assert_mentions(refusal["message"].text(), "nested");
    }
}

#[test]
fn an_oversize_message_closes_the_socket_and_spares_the_seat() {
    let site = Site::start();
    let [mut ada] = site.room().race(["Ada"]);
    ada.send(json!({"type": "ping", "t": "x".repeat(100_000)}));
    assert_eq!(ada.closed(), Some(1009));
    ada.come_back();
    assert_eq!(ada.finish()["moves"], 7);
}
