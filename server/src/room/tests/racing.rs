use hanoi_race_shared::protocol::{ClientMessage, Code, Phase, ServerMessage, Status};
use serde_json::json;

use super::table::Table;
use super::world::{TODAY, World, change, limits};
use crate::room::{Command, FromSocket, RoomLimits};

#[test]
fn the_countdown_waits_for_two_and_for_all_who_are_present() {
    let mut table = Table::lobby(json!({"countdown_ms": 3000}), ["Ada"]);
    table.ready("Ada");
    table.join("Bo");
    table.join("Cy");
    table.ready("Bo");
    assert_eq!(table.phase(), Phase::Lobby);
    table.drop_socket("Cy");
    table.wait(10_000 + 2999);
    assert_eq!(table.phase(), Phase::Countdown);
    table.wait(1);
    assert_eq!(table.phase(), Phase::Racing);
    assert_eq!((table.player("Ada").presence.ready, table.player("Cy").status), (false, None));
}

#[test]
fn the_start_waits_for_the_board_and_the_clock_for_the_start() {
    let mut table = Table::lobby(json!({}), ["Ada"]);
    table.is_prompt = false;
    table.say("Ada", ClientMessage::Start);
    table.wait(700);
    table.world.run_job();
    table.wait(700);
    assert_eq!(table.phase(), Phase::Countdown);
    table.world.commit();
    table.wait(40);
    table.play("Ada", 0, 2);
    assert_eq!(table.player("Ada").ms, 40);
}

#[test]
fn a_hint_caps_the_round_at_two_stars() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.hint("Ada");
    table.play_shortest("Ada");
    assert_eq!((table.standing("Ada").stars, table.results().fewest_found), (2, None));
}

#[test]
fn a_hint_is_for_the_board_as_it_is_when_the_solver_answers() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.is_prompt = false;
    table.hint("Ada");
    table.play("Ada", 0, 2);
    table.world.settle();
    assert_eq!(table.heard("Ada").last(), Some(&ServerMessage::Hint { from: 0, to: 1, n: 1, word: None }));
}

#[test]
fn an_undo_is_one_more_move() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.play("Ada", 0, 1);
    table.say("Ada", ClientMessage::Undo { n: 2, race: None, at: None });
    table.say("Ada", ClientMessage::Undo { n: 3, race: None, at: None });
    assert_eq!(table.refusal("Ada"), Some(Code::IllegalMove));
    table.play_shortest("Ada");
    let standing = table.standing("Ada");
    assert_eq!((standing.moves, standing.vs_par, standing.stars), (9, Some(2), 2));
}

#[test]
fn a_repeated_move_is_acknowledged_to_its_sender_alone_even_after_the_results() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo"]);
    table.play("Ada", 0, 2);
    let first = table.heard("Ada").last().cloned();
    table.play_shortest("Ada");
    table.say("Bo", ClientMessage::Resign);
    table.play_as("Ada", 1, 0, 2);
    assert_eq!(table.heard("Ada").last().cloned(), first);
    assert_eq!(table.last_heard("Bo", 1), ["results"]);
}

#[test]
fn equal_scores_share_a_rank_and_a_win() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo", "Cy"]);
    table.play_shortest("Ada");
    table.play_shortest("Bo");
    table.wait(1);
    table.play_shortest("Cy");
    let ranks_and_wins =
        ["Ada", "Bo", "Cy"].map(|name| (table.standing(name).rank, table.player(name).score.wins));
    assert_eq!(ranks_and_wins, [(1, 1), (1, 1), (3, 0)]);
}

#[test]
fn the_least_round_trip_before_the_start_is_taken_off_up_to_300_ms() {
    let mut table = Table::lobby(json!({}), ["Ada", "Bo"]);
    for (name, ms) in [("Ada", 260), ("Ada", 200), ("Ada", 240), ("Bo", 900)] {
        table.world.handle(Command::Socket(table.conn(name), FromSocket::Lag { ms }));
    }
    table.say("Ada", ClientMessage::Start);
    table.world.handle(Command::Socket(table.conn("Ada"), FromSocket::Lag { ms: 5 }));
    table.wait(100);
    table.play("Ada", 0, 2);
    assert_eq!(table.player("Ada").ms, 0);
    table.wait(900);
    table.play_shortest("Ada");
    table.play_shortest("Bo");
    assert_eq!(["Ada", "Bo"].map(|name| table.standing(name).ms), [Some(800), Some(700)]);
}

#[test]
fn a_move_after_the_time_limit_is_too_late_even_if_the_timer_has_not_fired() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.world.now += 15 * 60 * 1000;
    table.play("Ada", 0, 2);
    assert_eq!(table.refusal("Ada"), Some(Code::NotRacing));
    assert_eq!((table.standing("Ada").status, table.standing("Ada").moves), (Status::TimedOut, 0));
}

#[test]
fn moves_past_the_limit_are_refused() {
    let world = World::new(
        change(json!({"puzzle": "hanoi-3", "countdown_ms": 0}), None),
        RoomLimits { max_moves: 1, ..limits() },
    );
    let mut table = Table::around(world, ["Ada"]);
    table.say("Ada", ClientMessage::Start);
    table.play("Ada", 0, 2);
    table.play("Ada", 0, 1);
    assert_eq!((table.refusal("Ada"), table.player("Ada").moves), (Some(Code::TooManyMoves), 1));
}

#[test]
fn a_bot_sets_no_record() {
    let mut table = Table::racing("hanoi-3", ["Robot"]);
    table.play_shortest("Robot");
    assert_eq!((table.standing("Robot").stars, table.results().fewest_found), (3, None));
}

#[test]
fn a_room_plays_a_daily_once_even_across_a_restart() {
    let mut table = Table::racing("daily", ["Ada"]);
    table.play_shortest("Ada");
    assert_eq!(table.results().daily, Some(TODAY));
    table.world.crash(0);
    table.join("Ada");
    table.say("Ada", ClientMessage::Start);
    table.play_shortest("Ada");
    assert_eq!(
        (table.results().daily, table.results().key.kind().to_string()),
        (None, "words-medium".into())
    );
}

#[test]
fn leaving_in_the_countdown_is_resigning() {
    let mut table = Table::lobby(json!({"countdown_ms": 3000}), ["Ada"]);
    table.say("Ada", ClientMessage::Start);
    table.say("Ada", ClientMessage::Leave);
    table.wait(3000);
    assert_eq!(table.standing("Ada").status, Status::Resigned);
    assert!(table.world.room.is_idle());
}

#[test]
fn a_room_remembers_its_last_four_hundred_dailies() {
    let mut table = Table::lobby(json!({"puzzle": "daily"}), ["Ada"]);
    let long_ago = jiff::civil::date(2020, 1, 1).series(jiff::Span::new().days(1));
    table.world.disk.header.dailies = long_ago.clone().take(400).collect();
    table.world.crash(0);
    table.join("Ada");
    table.say("Ada", ClientMessage::Start);
    let expected: Vec<_> = long_ago.skip(1).take(399).chain([super::world::TODAY]).collect();
    assert_eq!(table.world.disk.header.dailies, expected);
}
