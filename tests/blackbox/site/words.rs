//! Edition 2, and hints that keep to clean and familiar words.

use crate::support::*;

/// Its only shortest finish has ARSE in it.
const CRUDE_KEY: &str = "words-medium-e1:2025-12-16.2";

fn spelled(board: &Value) -> Vec<Value> {
    board["tubes"].items().iter().filter(|tube| tube.text().len() == 4).cloned().collect()
}

fn end_of(board: &Value, route: &Value) -> Vec<Value> {
    spelled(&engine::after(board, &engine::from_pairs(route)))
}

#[test]
fn edition_2_has_three_lists_each_inside_the_next() {
    let site = Site::start();
    let lists = site.get("/api/words/2").ok();
    let [common, familiar, accepted] = ["common", "familiar", "accepted"].map(|list| lists[list].items());
    assert!(lists["edition"] == 2 && common.len() > 800 && accepted.len() > 3_200);
    assert!(common.iter().all(|word| familiar.contains(word)));
    assert!(familiar.iter().all(|word| accepted.contains(word)));
    assert!(
        ["CAFE", "TECH", "WIFI", "BROS", "ORCA", "NAAN"].iter().all(|word| accepted.contains(&json!(word)))
    );
    assert_eq!(site.get("/api/words/1").ok().get("familiar"), None);
}

#[test]
fn dailies_change_edition_at_one_midnight_and_past_ones_stay() {
    let site = Site::at("2027-01-03T23:00:00Z", "--no-rate-limits");
    let before = site.get("/api/daily").ok();
    assert_like(&before, json!({"date": "2027-01-03", "puzzle_id": "words-medium-e1"}));
    assert_mentions(site.get("/api/practice?puzzle=words-easy").ok()["key"].text(), "words-easy-e2:");

    site.set_clock("2027-01-04T01:00:00Z");
    assert_like(&site.get("/api/daily").ok(), json!({"date": "2027-01-04", "puzzle_id": "words-medium-e2"}));
    assert_eq!(site.get("/api/daily?date=2027-01-03").ok(), before);
}

#[test]
fn a_word_hint_names_a_word_that_is_still_to_be_made() {
    let site = Site::with("--no-rate-limits");
    for key in [CRUDE_KEY, "words-medium-e2:demo"] {
        let [mut ada] = site.room_with(json!({"puzzle": key})).race(["Ada"]);
        let mut board = site.get(&format!("/api/puzzles/{key}")).ok()["board"].clone();
        loop {
            let hinted = site.post("/api/solve", json!({"board": board, "hint": true})).ok()["hint"].clone();
            if hinted["route"].items().is_empty() {
                assert_eq!(hinted["word"], Value::Null);
                break;
            }
            let step = ada.hint();
            let word = ada.seen_of("hint").last().unwrap()["word"].clone();
            assert!(
                end_of(&board, &hinted["route"]).contains(&word) && !spelled(&board).contains(&word),
                "{word}"
            );
            ada.play(&[step]);
            board = engine::after(&board, &[step]);
            assert!(!spelled(&board).contains(&json!("ARSE")), "{board}");
        }
        assert_like(&ada.expect("results")["standings"], json!([{"status": "finished", "hinted": true}]));
    }

    let [mut ada] = site.room().race(["Ada"]);
    ada.hint();
    assert_eq!(ada.seen_of("hint")[0].get("word"), None);
}

#[test]
fn the_solver_stays_true_where_the_hint_goes_round() {
    let site = Site::start();
    let puzzle = site.get(&format!("/api/puzzles/{CRUDE_KEY}")).ok();
    let solution = site.post("/api/solve", json!({"key": CRUDE_KEY, "hint": true})).ok();
    assert_eq!(solution["length"], puzzle["shortest"]);
    assert!(end_of(&puzzle["board"], &solution["route"]).contains(&json!("ARSE")));
    assert_eq!(solution["hint"]["route"].items().len() as u64, solution["length"].number() + 1);
    site.post("/api/solve", json!({"key": CRUDE_KEY, "hint": "yes"})).refused(400, "bad_message");
}

#[test]
fn of_equal_routes_the_solver_gives_the_hinted_one() {
    let site = Site::start();
    let daily = site.get("/api/daily?date=2026-06-08").ok();
    let key = format!("{}:{}", daily["puzzle_id"].text(), daily["seed"].text());
    let hinted = site.post("/api/solve", json!({"key": key, "hint": true})).ok()["hint"]["route"].clone();
    assert_eq!(
        site.post("/api/solve", json!({"key": key})).ok(),
        json!({"length": daily["shortest"], "route": hinted})
    );
}

#[test]
fn only_the_operator_says_where_to_ask_for_a_word() {
    assert_eq!(Site::single("").get("/api/site").ok().get("ask_word_url"), Some(&Value::Null));
    for url in ["https://example.test/new?title=A%20word", "mailto:words@example.test"] {
        assert_eq!(Site::single(&format!("--ask-word-url {url}")).get("/api/site").ok()["ask_word_url"], url);
    }
}
