use hanoi_race_shared::protocol::{ClientMessage, Code, Status};
use serde_json::{Value, json};

use super::table::Table;

/// The server's last sign of life is at 2,000 on the race's clock, and it is back at 7,500.
fn after_an_outage(settings: Value) -> Table {
    let mut table = Table::started(settings, ["Ada", "Bo"]);
    table.wait(2500);
    table.world.crash(5000);
    table
}

fn come_back_and_finish(table: &mut Table, name: &'static str, at: u64) {
    table.join(name);
    table.report_finish(name, at);
}

fn time_of(table: &Table, name: &str) -> (Option<u64>, bool) {
    (table.standing(name).ms, table.standing(name).marks.self_reported)
}

#[test]
fn the_faster_wins_whoever_comes_back_first() {
    for order in [[("Ada", 2700), ("Bo", 6000)], [("Bo", 6000), ("Ada", 2700)]] {
        let mut table = after_an_outage(json!({"last_call_ms": 1000}));
        for (name, at) in order {
            table.wait(3000);
            come_back_and_finish(&mut table, name, at);
        }
        assert_eq!([time_of(&table, "Ada"), time_of(&table, "Bo")], [(Some(2700), true), (Some(6000), true)]);
    }
}

#[test]
fn no_move_is_earlier_than_the_last_sign_of_life_or_later_than_its_arrival() {
    let mut table = after_an_outage(json!({}));
    come_back_and_finish(&mut table, "Ada", 0);
    come_back_and_finish(&mut table, "Bo", 60_000);
    assert_eq!([time_of(&table, "Ada"), time_of(&table, "Bo")], [(Some(2000), true), (Some(7500), false)]);
}

#[test]
fn a_move_counts_from_when_it_was_made_until_its_racer_is_back_within_the_grace() {
    let mut table = after_an_outage(json!({}));
    table.wait(15_000);
    come_back_and_finish(&mut table, "Ada", 9000);
    table.wait(1);
    come_back_and_finish(&mut table, "Bo", 3000);
    assert_eq!([time_of(&table, "Ada"), time_of(&table, "Bo")], [(Some(9000), true), (Some(22_501), false)]);
}

#[test]
fn after_a_move_that_was_timed_on_arrival_at_is_ignored_even_if_the_room_is_loaded_again() {
    let mut table = after_an_outage(json!({}));
    for name in ["Ada", "Bo"] {
        table.join(name);
        table.wait(100);
        table.play(name, 0, 2);
    }
    table.wait(1000);
    come_back_and_finish(&mut table, "Ada", 8000);
    ["Ada", "Bo"].into_iter().for_each(|name| table.drop_socket(name));
    table.world.load_after(1000);
    come_back_and_finish(&mut table, "Bo", 8000);
    assert_eq!([time_of(&table, "Ada"), time_of(&table, "Bo")], [(Some(8700), false), (Some(9700), false)]);
}

#[test]
fn a_move_made_after_the_time_limit_does_not_count() {
    let mut table = after_an_outage(json!({"time_limit_ms": 5000}));
    come_back_and_finish(&mut table, "Ada", 5000);
    come_back_and_finish(&mut table, "Bo", 5001);
    assert_eq!(table.refusal("Bo"), Some(Code::NotRacing));
    table.wait(15_000);
    assert_eq!((table.standing("Ada").ms, table.standing("Bo").status), (Some(5000), Status::TimedOut));
}

#[test]
fn neither_a_lost_socket_nor_a_room_that_left_memory_is_an_outage() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo"]);
    table.drop_socket("Ada");
    table.wait(4000);
    come_back_and_finish(&mut table, "Ada", 700);
    ["Ada", "Bo"].into_iter().for_each(|name| table.drop_socket(name));
    table.world.load_after(1000);
    come_back_and_finish(&mut table, "Bo", 700);
    assert_eq!([time_of(&table, "Ada"), time_of(&table, "Bo")], [(Some(4000), false), (Some(5000), false)]);
}

#[test]
fn a_server_that_stood_still_was_away() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo"]);
    table.wait(1000);
    table.world.stand_still(8000);
    table.report_finish("Bo", 0);
    table.say("Ada", ClientMessage::Resign);
    assert_eq!(time_of(&table, "Bo"), (Some(1000), true));
}

#[test]
fn only_the_finish_that_brought_a_last_call_can_take_it_back() {
    let mut table = Table::started(json!({"last_call_ms": 30_000}), ["Ada", "Bo", "Eve"]);
    table.world.crash(5000);
    come_back_and_finish(&mut table, "Ada", 700);
    table.wait(3000);
    table.disqualify("Ada", "Eve");
    table.wait(60_000);
    assert_eq!(table.results().ms, 35_000);
}
