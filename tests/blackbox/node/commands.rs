//! The commands that need no server.

use tempfile::NamedTempFile;

use crate::support::*;

fn output(arguments: &[&str], stdin: &str) -> String {
    run(&mut hanoi_race(arguments), stdin).succeeded()
}

fn json_output(arguments: &[&str], stdin: &str) -> Value {
    serde_json::from_str(&output(&[arguments, &["--json"]].concat(), stdin)).unwrap()
}

#[test]
fn with_json_each_prints_what_its_route_would() {
    let site = Site::single("");
    for key in ["hanoi-5:demo", WORD_KEY] {
        let solution = site.post("/api/solve", json!({"key": key})).ok();
        assert_eq!(json_output(&["solve", key], ""), solution);
        let verdict = site.post("/api/verify", json!({"key": key, "route": solution["route"]})).ok();
        assert_eq!(json_output(&["verify", key, &solution["route"].to_string()], ""), verdict);
    }
    assert_eq!(json_output(&["daily", "2026-02-28"], ""), site.get("/api/daily?date=2026-02-28").ok());
    let daily = json_output(&["daily"], "");
    assert_eq!(daily, site.get(&format!("/api/daily?date={}", daily["date"].text())).ok());
}

#[test]
fn with_json_a_refusal_is_the_route_s_error_object() {
    let site = Site::single("");
    let outcome = run(&mut hanoi_race(&["verify", "--json", "hanoi-3", "AC AC"]), "");
    let error = site.post("/api/verify", json!({"key": "hanoi-3", "route": [[0, 2], [0, 2]]})).json(422);
    assert_eq!(
        (outcome.status.success(), serde_json::from_str::<Value>(&outcome.stdout).ok()),
        (false, Some(error))
    );
}

#[test]
fn a_board_is_a_key_a_link_json_or_typed_stacks() {
    let as_json = r#"{"game":"hanoi","pegs":[[5],[1,2,4],[3]]}"#;
    for board in ["hanoi-5:demo", "http://localhost/verify?key=hanoi-5:demo", as_json, "5,124,3"] {
        assert_eq!(json_output(&["solve", board], "")["length"], 23, "{board}");
    }
    assert_mentions(&output(&["solve", "hanoi-5:demo"], ""), "23");
}

#[test]
fn a_route_comes_typed_or_from_a_file_or_from_stdin() {
    let (board, pasted) = ("OZY,,JOBS,CF,ITS", "\u{feff}1. 4>1\r\n2. 4>5\r\n");
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, pasted).unwrap();
    for (route, stdin) in [("4-1, 4-5", ""), (file.path().to_str().unwrap(), ""), ("-", pasted)] {
        assert_eq!(
            json_output(&["verify", board, route], stdin),
            json!({"solved": true, "moves": 2}),
            "{route}"
        );
    }
}

#[test]
fn a_script_can_tell_a_route_that_falls_short() {
    let outcome = run(&mut hanoi_race(&["verify", "hanoi-3", "AC"]), "");
    assert_eq!(outcome.status.code(), Some(1), "{outcome:?}");
    output(&["verify", "hanoi-3", "AC AB CB AC BA BC AC"], "");
}

#[test]
fn a_refusal_names_its_cause() {
    for (arguments, cause) in [
        (&["solve", "hanoi-9"][..], "8"),
        (&["solve", "QQQQ,ZZZZ,XXXX,,"], "words"),
        (&["verify", "hanoi-3", "AC AC"], "step 2"),
        (&["verify", "hanoi-3", "0>2"], "from 1"),
        (&["daily", "2026-02-30"], "calendar"),
        (&["daily", "2999-01-01"], "2999-01-01"),
    ] {
        run(&mut hanoi_race(arguments), "").failed_over(cause);
    }
}

#[test]
fn help_says_how_stacks_are_counted() {
    let help = output(&["verify", "--help"], "").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_mentions(&help, "from 1");
    assert_mentions(&help, "from 0");
}

#[test]
fn the_command_and_the_site_agree_on_the_version() {
    assert_mentions(&output(&["--version"], ""), Site::single("").get("/api/site").ok()["version"].text());
}

#[test]
fn a_link_to_a_claim_brings_its_route_unless_another_is_given() {
    let link = "https://example.org/verify?key=hanoi-3&route=AC+AB+CB+AC+BA+BC+AC";
    assert_eq!(json_output(&["verify", link], ""), json!({"solved": true, "moves": 7}));
    assert_mentions(&run(&mut hanoi_race(&["verify", link, "AC"]), "").stdout, "after 1 move");
    let reading = Site::single("").post("/api/read", json!({"board": link, "route": ""})).ok();
    assert_eq!(reading["route"].items().len(), 7);
}

#[test]
fn a_route_may_be_a_bulleted_answer_from_a_chat() {
    let route = "- **A → C**\n- AB\n- CB\n- AC\n- BA\n- BC\n- AC";
    for route in [route, &format!("Solution:\n{route}")] {
        assert_eq!(json_output(&["verify", "hanoi-3", route], "")["solved"], true);
    }
}

#[test]
fn a_past_daily_s_link_is_a_board_and_labelled_stacks_are_refused_as_such() {
    let by_link = json_output(&["solve", "https://example.org/words?date=2026-02-28"], "");
    assert_eq!(by_link, json_output(&["solve", "daily-2026-02-28"], ""));
    let reading = Site::single("").post("/api/read", json!({"board": "/words?date=2026-02-28", "route": ""}));
    assert_eq!(json_output(&["solve", reading.ok()["key"].text()], ""), by_link);
    run(&mut hanoi_race(&["solve", "A:123 B: C:"]), "").failed_over("no labels");
}
