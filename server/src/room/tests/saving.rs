use hanoi_race_shared::protocol::{ClientMessage, Code, Phase, Status};
use serde_json::json;

use super::table::Table;
use crate::room::Command;

#[test]
fn a_finish_waits_to_be_stored_and_a_rival_s_move_does_not_wait_for_it() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo"]);
    table.is_prompt = false;
    table.play_shortest("Ada");
    table.play("Bo", 0, 2);
    assert_eq!((table.player("Ada").moves, table.player("Ada").status), (6, Some(Status::Racing)));
    assert_eq!(table.player("Bo").moves, 1);
    table.world.commit();
    assert_eq!(table.last_heard("Bo", 2), ["moved", "finished"]);
}

#[test]
fn a_winning_move_that_is_repeated_is_acknowledged_again_once_stored() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.is_prompt = false;
    table.play_shortest("Ada");
    let heard = table.heard("Ada").len();
    table.play_as("Ada", 7, 0, 2);
    assert_eq!(table.heard("Ada").len(), heard);
    table.world.settle();
    assert_eq!(table.last_heard("Ada", 4), ["moved", "finished", "results", "moved"]);
}

#[test]
fn a_failed_save_is_announced_and_tried_again() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.is_prompt = false;
    table.play_shortest("Ada");
    table.world.fail_commit();
    assert!(table.snapshot().saving_delayed);
    table.say("Ada", ClientMessage::Ping { t: json!(1) });
    table.wait(500);
    table.world.commit();
    assert_eq!(table.last_heard("Ada", 6), ["saving", "pong", "saving", "moved", "finished", "results"]);
    assert_eq!(table.phase(), Phase::Results);
}

#[test]
fn a_save_that_hangs_counts_as_delayed_after_two_seconds() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.is_prompt = false;
    table.hint("Ada");
    table.world.run_job();
    table.wait(1999);
    assert!(!table.snapshot().saving_delayed);
    table.wait(1);
    assert!(table.snapshot().saving_delayed);
}

#[test]
fn moves_that_a_stalled_journal_drops_are_saved_with_their_runs() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.play("Ada", 0, 2);
    table.world.journal.clear();
    table.world.handle(Command::JournalStalled);
    table.settle();
    table.world.crash(0);
    assert_eq!(table.player("Ada").moves, 1);
}

#[test]
fn what_waits_for_the_store_is_bounded_and_moves_go_on() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo"]);
    table.is_prompt = false;
    table.say("Bo", ClientMessage::Resign);
    for turn in 0..5000 {
        table.say("Bo", ClientMessage::SitOut { out: turn % 2 == 0 });
    }
    assert_eq!((table.refusal("Bo"), table.world.room.outbox.waiting()), (Some(Code::Busy), 4096));
    table.play("Ada", 0, 2);
    assert_eq!(table.player("Ada").moves, 1);
}

#[test]
fn a_seat_whose_token_was_never_given_is_freed() {
    let mut table = Table::lobby(json!({}), []);
    table.is_prompt = false;
    table.join("Ada");
    table.drop_socket("Ada");
    table.world.settle();
    assert_eq!((table.snapshot().players, table.snapshot().host), (vec![], None));
}
