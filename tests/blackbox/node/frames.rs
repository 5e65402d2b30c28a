//! What any WebSocket library may do beneath the messages.

use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};

use crate::support::*;

fn fragment(bytes: &[u8], kind: Data, is_last: bool) -> Message {
    Message::Frame(Frame::message(bytes.to_vec(), OpCode::Data(kind), is_last))
}

#[test]
fn a_message_may_be_split_even_within_a_character_and_around_a_ping() {
    let site = Site::single("");
    let mut ada = site.room().join("Ada");
    let (head, tail) = r#"{"type":"ping","t":"é"}"#.as_bytes().split_at(21);
    ada.send_frame(fragment(head, Data::Text, false));
    ada.send_frame(Message::Ping("hello".into()));
    ada.send_frame(fragment(tail, Data::Continue, true));
    assert_eq!(ada.expect("pong")["t"], "é");
    ada.ping();
    assert_eq!(ada.pong_frames, [b"hello"]);
}

#[test]
fn the_size_limit_counts_all_fragments() {
    let site = Site::single("--max-message-bytes 300");
    let mut ada = site.room().join("Ada");
    ada.send_frame(fragment(&[b' '; 200], Data::Text, false));
    ada.send_frame(fragment(&[b' '; 200], Data::Continue, false));
    assert_eq!(ada.closed(), Some(1009));
}

#[test]
fn messages_of_every_length_arrive_whole() {
    let site = Site::single("--max-message-bytes 100000");
    let mut ada = site.room().join("Ada");
    // A frame's header grows at these lengths.
    for length in [125, 126, 127, 65_535, 65_536] {
        let t = "x".repeat(length - r#"{"type":"pong","t":""}"#.len());
        ada.send(json!({"type": "ping", "t": t}));
        assert_eq!(ada.expect("pong")["t"], t);
    }
}

#[test]
fn a_close_is_answered_and_keeps_the_seat() {
    let site = Site::single("");
    let [mut ada] = site.room().race(["Ada"]);
    ada.send_moves(&THREE_DISKS[..3]);
    ada.send_frame(Message::Close(Some(CloseFrame { code: CloseCode::Normal, reason: "bye".into() })));
    assert_eq!(ada.closed(), Some(1000));
    ada.come_back();
    assert_eq!(ada.welcome["log"].items().len(), 3);
}

#[test]
fn a_broken_frame_closes_only_its_own_socket() {
    let site = Site::single("");
    let room = site.room();
    let mut ada = room.join("Ada");
    for (frame, code) in
        [(fragment(&[0xff], Data::Text, true), 1007), (fragment(b"{}", Data::Continue, true), 1002)]
    {
        let mut broken = room.watch();
        broken.send_frame(frame);
        assert_eq!(broken.closed(), Some(code));
    }
    ada.ping();
}

#[test]
fn a_welcome_that_is_bigger_than_the_queue_arrives_and_so_does_what_follows() {
    let site = Site::single("--max-queue-bytes 32768 --no-rate-limits --max-moves 100000");
    let (room, link) = (site.room(), Link::to(site.address()));
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    // More than the kernel will hold for a stalled reader.
    for _ in 0..100 {
        let last = ada.play(&THERE_AND_BACK.repeat(100));
        bob.expect_like(last);
    }
    let mut slow = room.via(link.address).socket();
    link.stop_reading();
    slow.send(ada.hello_again());
    ada.closed();
    let meanwhile = bob.play(&THERE_AND_BACK);
    link.mend();
    assert_eq!(slow.expect("welcome")["log"].items().len(), 20_000);
    slow.expect_like(meanwhile);
}

#[test]
fn a_close_with_a_code_that_is_not_allowed_is_a_broken_frame() {
    let site = Site::single("");
    let room = site.room();
    for code in [999, 1005, 5000] {
        let mut fan = room.watch();
        fan.send_frame(Message::Close(Some(CloseFrame { code: code.into(), reason: "".into() })));
        assert_eq!(fan.closed(), Some(1002), "{code}");
    }
}

#[test]
fn asking_for_another_version_is_answered_with_ours() {
    let site = Site::single("");
    let headers = [
        ("connection", "upgrade"),
        ("upgrade", "websocket"),
        ("sec-websocket-key", "dGhlIHNhbXBsZSBub25jZQ=="),
        ("sec-websocket-version", "8"),
    ];
    let reply = site.request("GET", &format!("/ws/{}", site.room().id), &headers, "");
    reply.refused(400, "bad_message");
    assert_eq!(reply.header("sec-websocket-version"), "13");
}
