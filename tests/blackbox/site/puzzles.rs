//! Boards, word lists and the solver over HTTP.

use crate::support::*;

fn words(tubes: [&str; 5]) -> Value {
    json!({"game": "words", "tubes": tubes, "edition": 1})
}

#[test]
fn a_key_names_one_board_for_good() {
    let site = Site::start();
    for (key, pegs, par) in [
        ("hanoi-3", json!([[1, 2, 3], [], []]), 7),
        ("hanoi-5:demo", json!([[5], [1, 2, 4], [3]]), 23),
        ("hanoi-8:demo", json!([[3], [2, 4, 8], [1, 5, 6, 7]]), 247),
    ] {
        let board = json!({"game": "hanoi", "pegs": pegs});
        let route = engine::shortest_route(&board);
        let expected = json!({"key": key, "board": board, "par": par, "shortest": par, "route": route, "fewest_found": null});
        assert_like(&site.get(&format!("/api/puzzles/{key}")).ok(), expected);
    }
}

#[test]
fn par_s_route_and_the_solver_s_both_end_on_accepted_words() {
    let site = Site::start();
    let accepted = site.get("/api/words/1").ok()["accepted"].clone();
    let puzzle = site.get(&format!("/api/puzzles/{WORD_KEY}")).ok();
    let solution = site.post("/api/solve", json!({"key": WORD_KEY})).ok();
    assert_eq!(site.post("/api/solve", json!({"board": puzzle["board"]})).ok()["length"], puzzle["shortest"]);
    for (route, length) in [(&puzzle["route"], &puzzle["par"]), (&solution["route"], &puzzle["shortest"])] {
        assert_eq!(route.items().len(), *length);
        let end = engine::after(&puzzle["board"], &engine::from_pairs(route));
        assert!(
            end["tubes"].items().iter().all(|tube| tube == "" || accepted.items().contains(tube)),
            "{end}"
        );
    }
}

#[test]
fn a_bad_key_is_refused_wherever_a_key_is_taken() {
    let site = Site::with("--no-rate-limits");
    let long = format!("hanoi-3:{}", "x".repeat(65));
    for key in
        ["hanoi-2", "hanoi-9", "hanoi-3:", "hanoi-3:a*b", "words-easy", "words-easy-e3:a", "daily", &long]
    {
        site.get(&format!("/api/puzzles/{key}")).refused(400, "bad_key");
        site.post("/api/solve", json!({"key": key})).refused(400, "bad_key");
        site.post("/api/verify", json!({"key": key, "route": []})).refused(400, "bad_key");
    }
    site.room().get("/bests?key=chess").refused(400, "bad_key");
    site.get("/api/practice?puzzle=chess").refused(400, "bad_key");
}

#[test]
fn a_bad_board_is_refused() {
    let site = Site::with("--no-rate-limits");
    let tower = |pegs| json!({"game": "hanoi", "pegs": pegs});
    for board in [
        tower(json!([[2, 1, 3], [], []])),
        tower(json!([[1, 1, 2], [], []])),
        tower(json!([[1, 2, 4], [], []])),
        tower(json!([[1, 2, 3], []])),
        words(["OZY", "", "JOBS", "CF", "IT"]),
        words(["OZYC", "", "JOBSF", "", "ITS"]),
        words(["OZ1", "", "JOBS", "CF", "ITS"]),
        json!({"game": "chess"}),
    ] {
        site.post("/api/solve", json!({"board": board})).refused(400, "bad_board");
        site.post("/api/verify", json!({"board": board, "route": []})).refused(400, "bad_board");
    }
}

#[test]
fn the_solver_needs_exactly_one_board() {
    let site = Site::start();
    let board = json!({"game": "hanoi", "pegs": [[1, 2, 3], [], []]});
    for request in [json!({}), json!({"key": "hanoi-4", "board": board})] {
        site.post("/api/solve", request).refused(400, "bad_message");
    }
}

#[test]
fn the_solver_takes_any_legal_board() {
    let site = Site::start();
    let solve = |tubes| site.post("/api/solve", json!({"board": words(tubes)}));
    assert_eq!(solve(["COZY", "", "JOBS", "", "FITS"]).ok(), json!({"length": 0, "route": []}));
    assert_eq!(solve(["OZY", "", "JOBS", "CF", "ITS"]).ok(), json!({"length": 2, "route": [[3, 0], [3, 4]]}));
    solve(["QQQQ", "ZZZZ", "XXXX", "", ""]).refused(422, "unsolvable");
}

#[test]
fn a_claim_is_judged_step_by_step() {
    let site = Site::start();
    let verify = |route: &[_]| site.post("/api/verify", json!({"key": "hanoi-3", "route": route}));
    assert_eq!(verify(&THREE_DISKS).ok(), json!({"solved": true, "moves": 7}));
    assert_eq!(verify(&THREE_DISKS[..6]).ok(), json!({"solved": false, "moves": 6}));
    let reason = verify(&[(0, 2), (0, 1), (2, 1), (0, 1)]).refused(422, "illegal_move");
    assert_mentions(&reason, "4");
    assert_mentions(&reason, "smaller");
    let claim = json!({"board": words(["OZY", "", "JOBS", "CF", "ITS"]), "route": [[3, 0], [3, 4]]});
    assert_eq!(site.post("/api/verify", claim).ok(), json!({"solved": true, "moves": 2}));
}

#[test]
fn boards_and_routes_are_read_as_people_paste_them() {
    let site = Site::with("--no-rate-limits");
    let read = |board: &str, route: &str| site.post("/api/read", json!({"board": board, "route": route}));
    let tower = json!({"game": "hanoi", "pegs": [[5], [1, 2, 4], [3]]});
    for typed in ["hanoi-5:demo", "http://localhost/verify?key=hanoi-5%3Ademo", "5,124,3", &tower.to_string()]
    {
        assert_eq!(read(typed, "").ok()["board"], tower, "{typed}");
    }
    assert_like(
        &read("ozy,,jobs,cf,its", "").ok(),
        json!({"key": null, "board": {"tubes": ["OZY", "", "JOBS", "CF", "ITS"], "edition": 2}}),
    );
    for typed in ["1>3 2>1", "1-3, 2-1", "A→C B→A", "ac BA", "\u{feff}1. A-C\r\n2. B-A\r\n", "[[0,2],[1,0]]"]
    {
        assert_like(&read("hanoi-3", typed).ok(), json!({"key": "hanoi-3", "route": [[0, 2], [1, 0]]}));
    }
    assert_mentions(&read("hanoi-3", "0>2").invalid("bad_message"), "from 1");
    assert_eq!(read("what is this", "").status, 400);
}

#[test]
fn the_daily_is_a_medium_board_that_changes_at_midnight_and_is_not_shown() {
    let site = Site::start();
    let daily = site.get("/api/daily?date=2026-02-28").ok();
    assert_like(
        &daily,
        json!({"date": "2026-02-28", "puzzle_id": "words-medium-e1", "next_at": "2026-03-01T00:00:00Z"}),
    );
    assert_eq!((daily.get("board"), daily.get("route")), (None, None));
    let tries = (0..).map(|n| if n == 0 { "2026-02-28".into() } else { format!("2026-02-28.{n}") });
    let shortest =
        |seed: &str| site.get(&format!("/api/puzzles/words-medium-e1:{seed}")).ok()["shortest"].number();
    let first_in_band = tries.take(100).find(|seed| (8..=10).contains(&shortest(seed))).unwrap();
    assert_like(&daily, json!({"seed": first_in_band, "shortest": shortest(&first_in_band)}));
}

#[test]
fn today_s_daily_is_out_and_a_later_one_is_not() {
    let site = Site::start();
    let today = || jiff::Timestamp::now().to_zoned(jiff::tz::TimeZone::UTC).date();
    let (before, daily, after) = (today(), site.get("/api/daily").ok(), today());
    assert!([before, after].iter().any(|date| daily["date"] == date.to_string()), "{daily}");
    let later = after.tomorrow().unwrap().tomorrow().unwrap();
    site.get(&format!("/api/daily?date={later}")).refused(404, "not_found");
    site.get(&format!("/api/practice?puzzle=daily-{later}")).refused(404, "not_found");
    for date in ["2026-02-30", "yesterday", ""] {
        assert_eq!(site.get(&format!("/api/daily?date={date}")).json(400)["type"], "error");
    }
}

#[test]
fn practice_boards_are_fresh_and_in_their_band() {
    let site = Site::start();
    for (choice, prefix, band) in
        [("words-hard", "words-hard-e2:", 11..=12), ("hanoi-3-scrambled", "hanoi-3:", 1..=7)]
    {
        let [first, second] = [(); 2].map(|()| site.get(&format!("/api/practice?puzzle={choice}")).ok());
        assert!(first["key"].text().starts_with(prefix) && first["key"] != second["key"], "{first} {second}");
        assert!(band.contains(&first["shortest"].number()), "{first}");
        assert_eq!(site.post("/api/solve", json!({"key": first["key"]})).ok()["length"], first["shortest"]);
    }
}

#[test]
fn the_word_lists_are_sorted_and_the_common_words_are_accepted() {
    let site = Site::start();
    let lists = site.get("/api/words/1").ok();
    let [common, accepted] =
        ["common", "accepted"].map(|list| lists[list].items().iter().map(Value::text).collect::<Vec<_>>());
    assert!(
        lists["edition"] == 1
            && (800..1100).contains(&common.len())
            && (2000..2600).contains(&accepted.len())
    );
    assert!(common.is_sorted() && accepted.is_sorted());
    assert!(
        accepted.iter().all(|word| word.len() == 4 && word.bytes().all(|letter| letter.is_ascii_uppercase()))
    );
    assert!(common.iter().all(|word| accepted.binary_search(word).is_ok()));
    assert!(["COSY", "COZY", "FITS", "SUMS", "JOBS"].iter().all(|word| common.contains(word)));
    site.get("/api/words/3").refused(404, "not_found");
}
