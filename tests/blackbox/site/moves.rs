//! Numbered moves: judged by the server, and counted once.

use crate::support::*;

fn numbered(n: u64, from: u64, to: u64) -> Value {
    json!({"type": "move", "n": n, "from": from, "to": to})
}

#[test]
fn everybody_sees_a_move_with_the_distance_that_is_left() {
    let site = Site::start();
    let room = site.room();
    let mut spectator = room.watch();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    for (step, n, left) in [((0, 2), 1, 6), ((2, 0), 2, 7), ((0, 1), 3, 7)] {
        let moved = ada.play(&[step]);
        assert_like(&moved, json!({"player": 0, "n": n, "from": step.0, "to": step.1, "left": left}));
        assert_eq!((bob.expect("moved"), spectator.expect("moved")), (moved.clone(), moved));
    }
}

#[test]
fn a_word_move_does_not_tell_the_distance() {
    let site = Site::start();
    let [mut ada] = site.room_with(json!({"puzzle": WORD_KEY})).race(["Ada"]);
    let route = ada.rest_of_the_route();
    assert_eq!(ada.play(&route[..1]).get("left"), None);
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let site = Site::start();
    let [mut ada] = site.room().race(["Ada"]);
    ada.play(&THREE_DISKS[..1]);
    let mut reasons = std::collections::HashSet::new();
    for (from, to) in [(0, 2), (1, 0), (0, 0), (0, 3)] {
        let error = ada.refuse(numbered(2, from, to), "illegal_move");
        assert_eq!(error["n"], 2);
        assert!(reasons.insert(error["message"].clone()), "{error} has another move's reason");
    }
    assert_like(&ada.finish(), json!({"moves": 7, "stars": 3}));
}

#[test]
fn a_full_tube_takes_no_tile() {
    let site = Site::start();
    let [mut ada] = site.room_with(json!({"puzzle": WORD_KEY})).race(["Ada"]);
    let route = ada.rest_of_the_route();
    ada.play(&route[..route.len() - 1]);
    let tubes = ada.view()["players"][0]["board"]["tubes"].clone();
    let full = tubes.items().iter().position(|tube| tube.text().len() == 4).unwrap();
    let error =
        ada.refuse(numbered(route.len() as u64, route.last().unwrap().0.into(), full as u64), "illegal_move");
    assert_mentions(error["message"].text(), "full");
}

#[test]
fn any_number_but_the_next_is_out_of_order() {
    let site = Site::start();
    let [mut ada] = site.room().race(["Ada"]);
    ada.play(&THREE_DISKS[..1]);
    let undo = |n| json!({"type": "undo", "n": n});
    for message in [numbered(0, 0, 1), numbered(3, 0, 1), numbered(1, 0, 1), undo(1), undo(3)] {
        assert_eq!(ada.refuse(message.clone(), "out_of_order")["n"], message["n"]);
    }
    assert_eq!(ada.finish()["moves"], 7);
}

#[test]
fn a_repeat_is_acknowledged_again_to_its_sender_alone_even_after_the_results() {
    let site = Site::start();
    let [mut ada, mut bob] = site.room().race(["Ada", "Bob"]);
    let first = ada.play(&THREE_DISKS[..1]);
    let undone = ada.undo();
    let repeat_both = |ada: &mut Client| {
        ada.send(numbered(1, 0, 2));
        ada.expect_like(first.clone());
        ada.send(json!({"type": "undo", "n": 2}));
        ada.expect_like(undone.clone());
    };
    repeat_both(&mut ada);
    assert_eq!(ada.finish()["moves"], 9);
    bob.finish_the_race();
    repeat_both(&mut ada);
    ada.sit_out();
    bob.expect_like(json!({"type": "presence", "out": true}));
    assert_eq!(bob.seen_of("moved").len(), 9 + 7);
}

#[test]
fn undo_walks_back_through_the_moves_and_each_counts() {
    let site = Site::start();
    let [mut ada] = site.room().race(["Ada"]);
    ada.refuse(json!({"type": "undo", "n": 1}), "illegal_move");
    ada.play(&THREE_DISKS[..2]);
    assert_like(&ada.undo(), json!({"n": 3, "from": 1, "to": 0, "undo": true, "left": 6}));
    assert_like(&ada.undo(), json!({"n": 4, "from": 2, "to": 0, "undo": true, "left": 7}));
    ada.refuse(json!({"type": "undo", "n": 5}), "illegal_move");
    let results = ada.finish_the_race();
    let log = &site.record(&results)["standings"][0]["log"];
    assert_eq!(log.items().len(), 11);
    assert_eq!(log.column("undo")[1..5], [Value::Null, json!(true), json!(true), Value::Null]);
}

#[test]
fn nobody_moves_outside_their_own_race() {
    let site = Site::start();
    let room = site.room();
    let refuse_all = |player: &mut Client, n: u64| {
        let undo = json!({"type": "undo", "n": n});
        for message in [numbered(n, 2, 0), undo, json!({"type": "hint"}), json!({"type": "resign"})] {
            player.refuse(message, "not_racing");
        }
    };
    let [mut ada, mut bob, _cy] = ["Ada", "Bob", "Cy"].map(|name| room.join(name));
    refuse_all(&mut ada, 1);
    ada.start();
    ada.finish();
    refuse_all(&mut ada, 8);
    bob.say("resign");
    bob.expect("resigned");
    refuse_all(&mut bob, 1);
    ada.say("end");
    ada.expect("results");
    ada.configure(json!({"countdown_ms": 30_000}));
    ada.say("start");
    ada.expect("countdown");
    refuse_all(&mut ada, 1);
}

#[test]
fn a_move_left_over_from_the_last_race_does_not_enter_this_one() {
    let site = Site::start();
    let [mut ada] = site.room().race(["Ada"]);
    let last = ada.finish_the_race()["race"].clone();
    ada.start();
    ada.refuse(json!({"type": "move", "n": 1, "from": 0, "to": 2, "race": last}), "not_racing");
    ada.refuse(json!({"type": "undo", "n": 1, "race": last}), "not_racing");
    assert_eq!(ada.finish()["moves"], 7);
}

#[test]
fn two_hundred_queued_moves_and_then_a_whole_tower_at_speed_are_all_accepted() {
    let site = Site::start();
    let [mut ada] = site.room_with(json!({"puzzle": "hanoi-5"})).race(["Ada"]);
    ada.play(&THERE_AND_BACK.repeat(100));
    for step in ada.rest_of_the_route() {
        ada.play(&[step]);
    }
    assert_eq!(ada.expect("finished")["moves"], 231);
}

#[test]
fn a_time_that_the_client_claims_is_ignored() {
    let site = Site::start();
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    room.wait_past(&json!({"ms": 100}));
    ada.send(json!({"type": "move", "n": 1, "from": 0, "to": 2, "ms": 1, "player": 7}));
    let moved = ada.expect("moved");
    assert!(moved["ms"].number() >= 100 && moved["player"] == 0, "{moved}");
}
