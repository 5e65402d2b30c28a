use hanoi_race_shared::protocol::Phase;
use serde_json::json;

use super::ghosts::challenge;
use super::table::Table;
use super::world::{World, change, limits};
use crate::room::rules::{Deadline, Stage};

/// The host's grace, a ghost's moves and the time limit have all run out, and one who came late is ready.
fn with_every_deadline_overdue() -> World {
    let settings = json!({"countdown_ms": 0, "time_limit_ms": 5500});
    let mut table = Table::around(World::new(change(settings, Some(challenge())), limits()), ["Ada"]);
    table.ready("Ada");
    table.join("Bo");
    table.ready("Bo");
    table.drop_socket("Ada");
    assert_eq!(table.phase(), Phase::Racing);
    table.world.now += 60_000;
    table.world
}

/// Each rotation, forwards and backwards, which puts each deadline before and after each other.
fn orders() -> impl Iterator<Item = [Deadline; Deadline::ALL.len()]> {
    (0..Deadline::ALL.len()).flat_map(|by| {
        let (mut forwards, mut backwards) = (Deadline::ALL, Deadline::ALL);
        forwards.rotate_left(by);
        backwards.reverse();
        backwards.rotate_left(by);
        [forwards, backwards]
    })
}

#[test]
fn the_order_in_which_deadlines_are_checked_changes_nothing() {
    let outcome = |deadlines| {
        let World { mut room, now, .. } = with_every_deadline_overdue();
        room.rules.meet_deadlines(deadlines, now, &mut Vec::new());
        let (_, results) = room.rules.stage().latest_race().unwrap();
        assert_eq!(results.unwrap().standings.iter().map(|standing| standing.moves).max(), Some(5));
        assert!(matches!(room.rules.stage(), Stage::Countdown(_)));
        assert_eq!(room.rules.acting_host(), Some(2));
        format!("{:?}", room.rules)
    };
    for deadlines in orders() {
        assert_eq!(outcome(deadlines), outcome(Deadline::ALL));
    }
}

#[test]
fn a_countdown_that_waits_for_a_save_runs_from_when_it_is_announced() {
    let mut table = Table::lobby(json!({"countdown_ms": 3000}), ["Ada", "Bo"]);
    table.is_prompt = false;
    table.configure("Ada", json!({"hints": false}));
    table.ready("Ada");
    table.ready("Bo");
    table.wait(1500);
    assert_eq!(table.phase(), Phase::Lobby);
    table.is_prompt = true;
    table.settle();
    table.wait(2999);
    assert_eq!(table.phase(), Phase::Countdown);
    table.wait(1);
    assert_eq!(table.phase(), Phase::Racing);
}
