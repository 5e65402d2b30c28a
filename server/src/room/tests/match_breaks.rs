use hanoi_race_shared::protocol::{ClientMessage, Phase};
use serde_json::{Value, json};

use super::table::Table;

fn in_a_break(mut settings: Value) -> Table {
    settings["match"] = json!({"rounds": vec!["hanoi-3"; 3], "break_ms": 5000});
    let mut table = Table::started(settings, ["Ada", "Bo"]);
    table.finish_in_order(["Ada", "Bo"]);
    table
}

#[track_caller]
fn assert_round_begins_after(table: &mut Table, ms: u64) {
    assert_eq!(table.snapshot().next_round_in_ms, Some(ms));
    table.wait(ms - 1);
    assert_eq!(table.phase(), Phase::Results);
    table.wait(1);
    assert_eq!((table.phase(), table.current_match().round), (Phase::Racing, 2));
    assert_eq!(table.snapshot().next_round_in_ms, None);
}

#[test]
fn a_round_follows_by_itself_when_the_break_is_over() {
    assert_round_begins_after(&mut in_a_break(json!({})), 5000);
}

#[test]
fn a_round_begins_sooner_when_all_are_ready_or_the_host_starts_it() {
    let mut table = in_a_break(json!({}));
    table.ready("Bo");
    assert_eq!(table.phase(), Phase::Results);
    table.ready("Ada");
    table.finish_in_order(["Ada", "Bo"]);
    table.say("Ada", ClientMessage::Start);
    assert_eq!((table.phase(), table.current_match().round), (Phase::Racing, 3));
}

#[test]
fn without_auto_start_only_the_host_starts_a_round() {
    let mut table = in_a_break(json!({"auto_start": false}));
    ["Ada", "Bo"].into_iter().for_each(|name| table.ready(name));
    table.wait(600_000);
    assert_eq!((table.phase(), table.snapshot().next_round_in_ms), (Phase::Results, None));
    table.say("Ada", ClientMessage::Start);
    assert_eq!(table.current_match().round, 2);
}

#[test]
fn a_break_runs_from_when_its_results_are_announced() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-3"], ["Ada"]);
    table.is_prompt = false;
    table.say("Ada", ClientMessage::Resign);
    table.wait(20_000);
    table.is_prompt = true;
    table.settle();
    assert_round_begins_after(&mut table, 8000);
}

#[test]
fn a_reload_at_the_end_of_a_break_costs_nobody_the_round() {
    let mut table = in_a_break(json!({}));
    table.wait(4000);
    table.drop_socket("Bo");
    table.ready("Ada");
    table.wait(9000);
    table.join("Bo");
    assert!(table.phase() == Phase::Racing && table.player("Bo").status.is_some());
}

#[test]
fn one_who_stays_away_holds_the_match_up_for_ten_seconds() {
    let mut table = in_a_break(json!({}));
    table.drop_socket("Bo");
    assert_round_begins_after(&mut table, 10_000);
    table.finish_in_order(["Ada"]);
    table.wait(5000);
    assert_eq!((table.current_match().round, table.points().as_str()), (3, "1 Ada 3, 2 Bo 1"));
}

#[test]
fn a_match_waits_while_nobody_is_there_even_with_rivals() {
    let mut table = in_a_break(json!({"rivals": [5]}));
    ["Ada", "Bo"].into_iter().for_each(|name| table.drop_socket(name));
    table.wait(600_000);
    assert!(table.world.room.is_idle() && table.snapshot().next_round_in_ms.is_none());
    table.world.load_after(600_000);
    table.join("Bo");
    assert_round_begins_after(&mut table, 5000);
}

#[test]
fn after_a_restart_everybody_has_the_grace_to_come_back() {
    let mut table = in_a_break(json!({}));
    table.world.crash(60_000);
    table.world.settle();
    table.world.load_after(2000);
    table.join("Ada");
    table.ready("Ada");
    assert_round_begins_after(&mut table, 13_000);
    assert_eq!(table.points(), "1 Ada 2, 2 Bo 1");
}

#[test]
fn a_server_that_stood_still_gives_the_whole_break_again() {
    let mut table = in_a_break(json!({}));
    table.world.stand_still(60_000);
    assert_round_begins_after(&mut table, 5000);
}
