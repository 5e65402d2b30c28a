//! Health, metrics and logs.

use crate::support::*;

#[test]
fn a_fresh_server_is_alive_and_ready() {
    let site = Site::single("");
    assert_eq!(["/healthz", "/readyz"].map(|path| site.get(path).status), [200, 200]);
}

#[test]
fn metrics_count_what_happened() {
    let site = Site::single("");
    let room = site.room();
    let _spectator = room.watch();
    let [mut ada] = room.race(["Ada"]);
    ada.refuse(json!({"type": "move", "n": 1, "from": 1, "to": 2}), "illegal_move");
    ada.play(&THREE_DISKS[..1]);
    ada.send(json!({"type": "move", "n": 1, "from": 0, "to": 2}));
    ada.finish_the_race();
    room.known_as(UNKNOWN_ROOM).get("").refused(404, "room_not_found");

    assert_eq!(["sockets", "rooms", "moves_total"].map(|series| site.metric(series)), [2.0, 1.0, 7.0]);
    for code in ["illegal_move", "room_not_found"] {
        assert_eq!(site.metric(&format!("refusals_total{{code=\"{code}\"}}")), 1.0, "{code}");
    }
    for series in
        ["tasks", "move_seconds_count", "commit_seconds_count", "commit_seconds_sum", "rows_written_total"]
    {
        assert!(site.metric(series) > 0.0, "{series}");
    }
    assert_eq!(site.metric("relay_messages_total"), 0.0);
    let page = site.get("/metrics").text();
    assert_mentions(&page, "# TYPE hanoi_race_move_seconds histogram");
    assert_mentions(&page, "# TYPE hanoi_race_moves_total counter");
}

#[test]
fn json_logs_are_one_object_a_line_on_stderr_whatever_players_are_called() {
    let mut site = Site::single("--log-format json");
    let [mut player] = site.room().race(["\"}{\\n"]);
    player.finish_the_race();
    site.stop_all(Signal::TERM);
    assert_ne!(site.log(), "");
    for line in site.log().lines() {
        let entry: Value = serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
        assert!(entry["level"].is_string() && entry["timestamp"].is_string(), "{line}");
    }
    assert!(!site.nodes[0].stdout().contains('{'));
}

#[test]
fn text_logs_in_a_file_have_no_colour_codes() {
    let mut site = Site::single("--log-format text");
    site.stop_all(Signal::TERM);
    assert!(site.log().contains("INFO") && !site.log().contains('\u{1b}'), "{:?}", site.log());
}
