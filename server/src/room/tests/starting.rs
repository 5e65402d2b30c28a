use hanoi_race_shared::protocol::{ClientMessage, Phase};
use serde_json::json;

use super::table::Table;

fn two_ready_and_one_dropped() -> Table {
    let mut table = Table::lobby(json!({}), ["Ada", "Bo", "Cy"]);
    table.ready("Ada");
    table.ready("Bo");
    table.drop_socket("Cy");
    table.wait(9_999);
    assert_eq!(table.phase(), Phase::Lobby);
    table
}

#[test]
fn a_reload_of_up_to_ten_seconds_does_not_cost_the_race() {
    let mut table = two_ready_and_one_dropped();
    table.join("Cy");
    table.wait(60_000);
    table.ready("Cy");
    table.finish_in_order(["Cy", "Bo", "Ada"]);
    assert_eq!((table.ranks().as_str(), table.results().away), ("1 Cy, 2 Bo, 3 Ada", vec![]));
}

#[test]
fn after_ten_seconds_the_race_starts_and_its_results_say_who_was_away() {
    let mut table = two_ready_and_one_dropped();
    table.wait(1);
    table.world.crash(0);
    ["Ada", "Bo", "Cy"].into_iter().for_each(|name| table.join(name));
    table.finish_in_order(["Ada", "Bo"]);
    assert_eq!(json!(table.results().away), json!([{"player": 2, "name": "Cy"}]));
}

#[test]
fn one_who_sits_out_is_neither_waited_for_nor_away() {
    let mut table = Table::lobby(json!({}), ["Ada", "Bo", "Cy"]);
    table.say("Cy", ClientMessage::SitOut { out: true });
    table.drop_socket("Cy");
    table.ready("Ada");
    table.ready("Bo");
    table.finish_in_order(["Ada", "Bo"]);
    assert_eq!(table.results().away, []);
}

#[test]
fn a_clock_that_was_set_back_does_not_make_the_wait_longer() {
    let mut table = two_ready_and_one_dropped();
    table.world.now -= 3_600_000;
    table.world.crash(0);
    for name in ["Ada", "Bo"] {
        table.join(name);
        table.ready(name);
    }
    table.wait(10_000);
    assert_eq!(table.phase(), Phase::Racing);
}
