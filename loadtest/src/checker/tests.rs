//! Each way in which a server can go wrong, and the fault that it earns.

use std::time::Duration;

use hanoi_race_shared::Key;
use serde_json::{Value, json};

use super::*;
use crate::net::Event;
use crate::stats::{Count, Timing};
use crate::workload::Preset;

const SPECTATOR: usize = 2;
const MEMBERS: [usize; 3] = [0, 1, SPECTATOR];

/// Two players and a spectator in a race on `hanoi-3`.
struct TestRoom {
    checker: Checker,
    stats: Stats,
    due: Instant,
}

fn board() -> Board {
    "hanoi-3".parse::<Key>().unwrap().board()
}

impl TestRoom {
    fn racing() -> Self {
        let workload = Workload { players: 2, spectators: 1, ..Preset::Duels.workload() };
        let mut test_room = Self {
            checker: Checker::new("ROOM", &workload, 0),
            stats: Stats::default(),
            due: Instant::now(),
        };
        for member in MEMBERS {
            test_room.deliver(
                &[member],
                &json!({"type": "welcome", "player": (member != SPECTATOR).then_some(member)}),
            );
        }
        test_room.checker.stage = Stage::Playing;
        test_room.deliver(&MEMBERS, &json!({"type": "started", "race": "r", "board": board(), "par": 7}));
        test_room
    }

    /// Everything is received three seconds after it was due.
    fn deliver(&mut self, members: &[usize], event: &Value) {
        for &member in members {
            let event = Event::from_json(&event.to_string()).unwrap().unwrap();
            self.checker.check_event(member, event, self.due + Duration::from_secs(3), &mut self.stats);
        }
    }

    /// Makes a player's next move, and returns what a correct server says of it.
    fn play(&mut self, seat: usize) -> Value {
        let Some(ClientMessage::Move { n, from, to, .. }) =
            self.checker.turn(seat, Due { at: self.due, measured: true })
        else {
            panic!("seat {seat} has no move");
        };
        json!({"type": "moved", "player": seat, "n": n, "from": from, "to": to, "ms": n * 10, "left": 7 - n})
    }

    fn play_for_all(&mut self, seat: usize, moves: usize) {
        for _ in 0..moves {
            let moved = self.play(seat);
            self.deliver(&MEMBERS, &moved);
        }
    }

    /// Seat 0 wins, and seat 1 makes no move. Returns the correct results.
    fn win(&mut self) -> Value {
        self.play_for_all(0, 7);
        self.deliver(
            &MEMBERS,
            &json!({"type": "finished", "player": 0, "moves": 7, "ms": 70, "stars": 3, "vs_par": 0}),
        );
        json!({
            "type": "results", "race": "r", "number": 1, "key": "hanoi-3", "par": 7, "shortest": 7,
            "ranking": "fastest", "interrupted": false, "ms": 90, "fewest_found": 7, "ended_at": "2026-01-01T00:00:00Z",
            "standings": [
                {"player": 0, "name": "A", "rank": 1, "status": "finished", "moves": 7, "ms": 70, "stars": 3,
                 "vs_par": 0, "hinted": false, "perfect": true},
                {"player": 1, "name": "B", "rank": 2, "status": "timed_out", "moves": 0, "stars": 0,
                 "hinted": false, "perfect": false},
            ],
        })
    }

    /// Welcomes seat 0 back, with so many of its moves known to the server.
    fn reconnect(&mut self, moves: usize) {
        let position = board().verify(&"hanoi-3".parse::<Key>().unwrap().route()[..moves]).unwrap();
        let settings = json!({"puzzle": "hanoi-3", "ranking": "fastest", "hints": true, "countdown_ms": 0,
            "time_limit_ms": 1000, "auto_start": false, "locked": false});
        let player = json!({"player": 0, "name": "A", "connected": true, "ready": false, "out": false,
            "status": "racing", "moves": moves, "ms": 0, "hinted": false, "board": position, "stars": 0,
            "score": {"wins": 0, "stars": 0}});
        let room = json!({"room": "ROOM", "watch": "W", "phase": "racing", "settings": settings, "spectators": 1,
            "race": {"race": "r", "board": board(), "par": 7, "ms": 0}, "players": [player], "history": [],
            "saving_delayed": false});
        self.deliver(&[0], &json!({"type": "welcome", "player": 0, "room": room}));
    }

    fn faults(&mut self) -> Vec<(Fault, u64)> {
        self.checker.count_pending_as_lost(&mut self.stats);
        self.stats.faults.clone().into_iter().collect()
    }
}

fn changed(event: &Value, pointer: &str, value: Value) -> Value {
    let mut event = event.clone();
    *event.pointer_mut(pointer).unwrap() = value;
    event
}

#[test]
fn a_correct_race_has_no_fault_and_is_timed_from_the_schedule() {
    let mut test_room = TestRoom::racing();
    let results = test_room.win();
    test_room.deliver(&MEMBERS, &results);
    assert_eq!(test_room.faults(), []);
    assert_eq!([Count::Deliveries, Count::ResultsChecked].map(|what| test_room.stats.counts[&what]), [21, 1]);
    for timing in [Timing::OwnAck, Timing::Rival, Timing::Spectator] {
        let micros = &test_room.stats.timings[&timing];
        assert!(micros.len() == 7 && micros.equivalent(micros.min(), 3_000_000));
    }
}

#[test]
fn a_missing_move_is_lost_once_whether_or_not_another_follows() {
    for later_moves in [0, 2] {
        let mut test_room = TestRoom::racing();
        let moved = test_room.play(0);
        test_room.deliver(&[0, 1], &moved);
        test_room.play_for_all(0, later_moves);
        test_room.faults();
        assert_eq!(test_room.faults(), [(Fault::Lost, 1)]);
    }
}

#[test]
fn a_move_received_twice_is_repeated() {
    let mut test_room = TestRoom::racing();
    let moved = test_room.play(0);
    test_room.deliver(&[0, 0, 1, SPECTATOR], &moved);
    assert_eq!(test_room.faults(), [(Fault::Repeated, 1)]);
}

#[test]
fn everybody_must_receive_the_same_order() {
    let mut test_room = TestRoom::racing();
    let (first, second) = (test_room.play(0), test_room.play(1));
    test_room.deliver(&[0, 1], &first);
    test_room.deliver(&MEMBERS, &second);
    test_room.deliver(&[SPECTATOR], &first);
    assert_eq!(test_room.faults(), [(Fault::Reordered, 1)]);
}

#[test]
fn a_move_must_be_as_sent_and_alike_for_all() {
    for field in ["/from", "/to", "/left", "/ms"] {
        let mut test_room = TestRoom::racing();
        let moved = test_room.play(0);
        test_room.deliver(&[0, 1], &moved);
        test_room.deliver(&[SPECTATOR], &changed(&moved, field, json!(1)));
        assert_eq!(test_room.faults(), [(Fault::Wrong, 1)], "{field}");
    }
}

#[test]
fn every_part_of_the_results_is_checked() {
    let standing_parts =
        ["0/stars", "0/moves", "0/ms", "0/vs_par", "0/rank", "0/player", "1/moves", "1/stars"];
    let parts = standing_parts
        .map(|part| format!("/standings/{part}"))
        .into_iter()
        .chain(["/par", "/shortest"].map(String::from));
    for part in parts {
        let mut test_room = TestRoom::racing();
        let results = test_room.win();
        test_room.deliver(&MEMBERS, &changed(&results, &part, json!(2)));
        assert_eq!(test_room.faults(), [(Fault::WrongResult, 1)], "{part}");
    }
}

#[test]
fn results_must_reach_everybody() {
    let mut test_room = TestRoom::racing();
    let results = test_room.win();
    test_room.deliver(&[0, 1], &results);
    assert_eq!(test_room.faults(), [(Fault::Lost, 1)]);
}

#[test]
fn only_a_crash_may_take_back_moves_and_they_are_sent_again() {
    for (crashed, faults) in [(false, vec![(Fault::Lost, 2)]), (true, vec![])] {
        let mut test_room = TestRoom::racing();
        test_room.play_for_all(0, 3);
        if crashed {
            test_room.checker.note_lost_socket(0);
        }
        test_room.reconnect(1);
        assert_eq!(test_room.stats.faults.clone().into_iter().collect::<Vec<_>>(), faults);
        let again = test_room.checker.unacknowledged(0);
        assert!(matches!(again[..], [ClientMessage::Move { n: 2, .. }, ClientMessage::Move { n: 3, .. }]));
    }
}

#[test]
fn not_even_a_crash_may_take_back_a_finish() {
    let mut test_room = TestRoom::racing();
    test_room.win();
    test_room.checker.note_lost_socket(0);
    test_room.reconnect(6);
    assert_eq!(test_room.stats.faults[&Fault::Lost], 1);
}

#[test]
fn one_who_never_gets_back_is_a_loss() {
    let mut test_room = TestRoom::racing();
    test_room.checker.note_lost_socket(SPECTATOR);
    assert_eq!(test_room.faults(), [(Fault::Lost, 1)]);
}

#[test]
fn a_crash_may_take_back_old_moves_only_after_a_warning() {
    for (is_warned, lost) in [(false, 1), (true, 0)] {
        let mut test_room = TestRoom::racing();
        test_room.play_for_all(0, 1);
        let late = changed(&test_room.play(0), "/ms", json!(5000));
        test_room.deliver(&MEMBERS, &late);
        if is_warned {
            test_room.deliver(&MEMBERS, &json!({"type": "saving", "delayed": true}));
        }
        test_room.checker.note_lost_socket(0);
        test_room.reconnect(0);
        assert_eq!(test_room.stats.faults.get(&Fault::Lost).copied().unwrap_or(0), lost);
    }
}

#[test]
fn a_wrong_fewest_found_is_a_wrong_result() {
    let mut test_room = TestRoom::racing();
    let results = changed(&test_room.win(), "/fewest_found", json!(6));
    test_room.deliver(&MEMBERS, &results);
    assert_eq!(test_room.faults(), [(Fault::WrongResult, 1)]);
}
