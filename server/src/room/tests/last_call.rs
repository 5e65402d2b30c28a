use hanoi_race_shared::protocol::{Phase, RaceView, StoppedBy};
use serde_json::json;

use super::table::Table;

fn last_call(table: &Table) -> Option<u64> {
    let Some(RaceView::Started { last_call, .. }) = table.snapshot().race else { panic!("no race") };
    last_call
}

#[test]
fn the_first_finish_brings_the_last_call_and_a_later_one_does_not_move_it() {
    let mut table = Table::started(json!({"last_call_ms": 5000}), ["Ada", "Bo", "Cy"]);
    table.finish_in_order(["Ada"]);
    assert_eq!(table.last_heard("Cy", 2), ["finished", "last_call"]);
    table.finish_in_order(["Bo"]);
    table.play_part("Cy", 3);
    table.wait(4899);
    assert_eq!((table.phase(), last_call(&table)), (Phase::Racing, Some(5100)));
    table.wait(1);
    let cy = table.standing("Cy");
    assert_eq!((table.results().ms, cy.stopped_by, cy.left), (5100, Some(StoppedBy::LastCall), Some(4)));
}

#[test]
fn neither_a_hinted_finish_nor_a_rival_s_brings_it() {
    let mut table = Table::started(json!({"last_call_ms": 1000, "rivals": [10]}), ["Ada", "Bo"]);
    table.hint("Ada");
    table.play_shortest("Ada");
    table.wait(60_000);
    assert_eq!((table.player("Bolt").moves, table.phase(), last_call(&table)), (7, Phase::Racing, None));
}

#[test]
fn the_time_limit_holds_if_it_is_sooner() {
    let mut table = Table::started(json!({"last_call_ms": 5000, "time_limit_ms": 3000}), ["Ada", "Bo"]);
    table.play_shortest("Ada");
    assert_eq!(last_call(&table), Some(3000));
    table.wait(3000);
    assert_eq!(table.standing("Bo").stopped_by, Some(StoppedBy::TimeLimit));
}

#[test]
fn rivals_stop_at_the_last_call_though_nobody_waits_for_it() {
    let mut table = Table::started(json!({"last_call_ms": 8000, "rivals": [10, 9]}), ["Ada"]);
    table.play_shortest("Ada");
    let (fast, slow) = (table.standing("Bolt"), table.standing("Chip"));
    assert_eq!((fast.ms, slow.moves, slow.stopped_by), (Some(7000), 4, Some(StoppedBy::LastCall)));
}

#[test]
fn a_last_call_outlives_a_restart_and_leaves_the_grace() {
    let mut table = Table::started(json!({"last_call_ms": 5000}), ["Ada", "Bo"]);
    table.play_shortest("Ada");
    table.world.crash(10_000);
    table.wait(14_999);
    assert_eq!((table.phase(), last_call(&table)), (Phase::Racing, Some(5000)));
    table.wait(1);
    assert_eq!(table.standing("Bo").stopped_by, Some(StoppedBy::LastCall));
}
