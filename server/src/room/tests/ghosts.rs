use hanoi_race_shared::protocol::{ClientMessage, LoggedMove, Marks, Phase, Status};
use hanoi_race_shared::{Key, Move, Ranking};
use serde_json::{Value, json};

use super::table::Table;
use super::world::{World, change, limits};
use crate::ids::Id;
use crate::room::{Challenge, Ghost};

/// One ghost, who solves `hanoi-3` at a move a second.
pub fn challenge() -> Challenge {
    let key: Key = "hanoi-3".parse().unwrap();
    let timed = |(Move { from, to }, n): (Move, u64)| LoggedMove { from, to, ms: n * 1000, undo: false };
    let log = key.route().into_iter().zip(1..).map(timed).collect();
    let ghost =
        Ghost { name: "Ghost".into(), marks: Marks { ghost: true, ..Marks::default() }, hinted: false, log };
    Challenge { id: Id([9; 16]), key, ranking: Ranking::Fastest, ghosts: vec![ghost], sender: 0 }
}

fn against_the_ghost(mut settings: Value) -> Table {
    settings["countdown_ms"] = json!(0);
    let mut table = Table::around(World::new(change(settings, Some(challenge())), limits()), ["Ada"]);
    table.ready("Ada");
    table
}

#[test]
fn a_ghost_moves_at_its_recorded_times_even_across_a_restart() {
    let mut table = against_the_ghost(json!({}));
    table.wait(2500);
    assert_eq!((table.player("Ghost").moves, table.player("Ghost").ms), (2, 2000));
    table.world.crash(2000);
    assert_eq!((table.player("Ghost").moves, table.player("Ghost").ms), (4, 4000));
}

#[test]
fn nobody_waits_for_a_ghost_and_it_keeps_its_true_time() {
    let mut table = against_the_ghost(json!({}));
    table.play_shortest("Ada");
    let ghost = table.standing("Ghost");
    assert_eq!((ghost.rank, ghost.ms, ghost.marks.ghost), (2, Some(7000), true));
}

#[test]
fn a_ghost_sets_no_record_and_ends_no_race() {
    let mut table = against_the_ghost(json!({}));
    table.drop_socket("Ada");
    table.wait(600_000);
    assert_eq!(table.phase(), Phase::Racing);
    table.join("Ada");
    table.say("Ada", ClientMessage::Resign);
    assert_eq!((table.standing("Ghost").rank, table.results().fewest_found), (1, None));
}

#[test]
fn the_time_limit_holds_for_a_ghost_too() {
    let mut table = against_the_ghost(json!({"time_limit_ms": 3000}));
    table.play_shortest("Ada");
    assert_eq!((table.standing("Ghost").status, table.standing("Ghost").moves), (Status::TimedOut, 3));
}

#[test]
fn a_new_puzzle_ends_the_challenge() {
    let mut table = against_the_ghost(json!({}));
    table.play_shortest("Ada");
    table.configure("Ada", json!({"puzzle": "hanoi-4"}));
    assert_eq!((table.snapshot().players.len(), table.snapshot().settings.challenge), (1, None));
}

#[test]
fn the_time_limit_fits_a_slow_ghost_unless_one_is_given() {
    let limit = |settings, minutes: u64| {
        let mut slow = challenge();
        slow.ghosts[0].log[6].ms = minutes * 60_000;
        World::new(change(settings, Some(slow)), limits()).snapshot().settings.time_limit_ms / 60_000
    };
    assert_eq!([1, 20, 100].map(|minutes| limit(json!({}), minutes)), [15, 30, 120]);
    assert_eq!(limit(json!({"time_limit_ms": 60_000}), 20), 1);
}
