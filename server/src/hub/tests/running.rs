//! A room's task while it runs, and when it is stopped.

use serde_json::json;

use super::support::{Client, TestHub, hold_clock, pass};
use crate::hub::room_handle::INBOX_SIZE;
use crate::ids::RoomIds;

async fn racing_alone(test: &TestHub, room: RoomIds) -> Client {
    let mut client = test.join(room, "Ada").await;
    client.say(json!({"type": "start"})).await;
    client.expect("started").await;
    client
}

#[tokio::test(start_paused = true)]
async fn a_race_is_timed_by_the_task_s_clock_and_ends_with_no_input() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    let mut ada = racing_alone(&test, room).await;
    pass(1234).await;
    ada.say(json!({"type": "move", "n": 1, "from": 0, "to": 2})).await;
    assert_eq!(ada.expect("moved").await["ms"], 1234);

    pass(3765).await;
    assert_eq!(test.snapshot(room).await["phase"], "racing");
    pass(2).await;
    assert_eq!(ada.expect("results").await["standings"][0]["status"], "timed_out");
}

#[tokio::test(start_paused = true)]
async fn a_race_that_everybody_has_left_leaves_memory_and_comes_back_with_its_moves() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    let ada = racing_alone(&test, room).await;
    ada.say(json!({"type": "move", "n": 1, "from": 0, "to": 2})).await;
    ada.disconnect().await;
    test.pass_until(|| test.hub.room_count() == 0).await;
    assert_eq!((test.hub.memory().held_bytes(), test.placement.placed_and_released()), (0, (1, 1)));
    let snapshot = test.snapshot(room).await;
    assert_eq!((&snapshot["phase"], &snapshot["players"][0]["moves"]), (&json!("racing"), &json!(1)));
}

#[tokio::test(start_paused = true)]
async fn more_messages_than_the_inbox_holds_are_all_answered_in_order() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let mut ada = test.enter(test.new_room().await).await;
    for t in 0..3 * INBOX_SIZE {
        ada.say(json!({"type": "ping", "t": t})).await;
    }
    for t in 0..3 * INBOX_SIZE {
        assert_eq!(ada.expect("pong").await["t"], t);
    }
}

#[tokio::test(start_paused = true)]
async fn when_the_ownership_ends_sockets_are_told_to_come_back_and_their_late_messages_load_nothing() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let mut ada = test.join(test.new_room().await, "Ada").await;
    test.placement.ended.lock().cancel();
    assert_eq!(ada.expect("close").await["code"], 1012);
    ada.say(json!({"type": "start"})).await;
    ada.disconnect().await;
    pass(200).await;
    assert_eq!((test.hub.room_count(), test.placement.placed_and_released()), (0, (1, 0)));
}

#[tokio::test(start_paused = true)]
async fn a_room_that_panics_is_rebuilt_from_what_is_stored() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    let mut ada = test.join(room, "Ada").await;
    ada.say(json!({"type": "ping", "t": "panic"})).await;
    assert_eq!(ada.expect("close").await["code"], 1012);
    let seat = &test.snapshot(room).await["players"][0];
    assert_eq!((&seat["name"], &seat["connected"]), (&json!("Ada"), &json!(false)));
}

#[tokio::test(start_paused = true)]
async fn a_room_that_panics_in_mid_race_keeps_its_moves() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    let mut ada = racing_alone(&test, room).await;
    ada.say(json!({"type": "move", "n": 1, "from": 0, "to": 2})).await;
    ada.expect("moved").await;
    ada.say(json!({"type": "ping", "t": "panic"})).await;
    ada.expect("close").await;
    assert_eq!(test.snapshot(room).await["players"][0]["moves"], 1);
}

#[tokio::test(start_paused = true)]
async fn a_shutdown_stores_and_announces_the_results_that_were_waiting() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    let mut ada = racing_alone(&test, room).await;
    ada.say(json!({"type": "resign"})).await;
    // Its answer shows that the room has taken the resignation, and comes before the save's.
    assert_eq!(test.snapshot(room).await["phase"], "racing");

    test.stopping.cancel();
    test.hub.stopped().await;
    ada.expect("results").await;
    assert_eq!(ada.expect("close").await["code"], 1012);
    assert_eq!(test.store.results_of_room(room.play, u32::MAX, 5).await.unwrap().len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_waiting_room_takes_a_move_in_the_socket_s_task_but_not_past_its_inbox() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let mut ada = racing_alone(&test, test.new_room().await).await;
    assert!(ada.say_now(json!({"type": "move", "n": 1, "from": 0, "to": 2})));
    assert!(ada.has_news());
    ada.say(json!({"type": "move", "n": 2, "from": 0, "to": 1})).await;
    assert!(!ada.say_now(json!({"type": "move", "n": 3, "from": 2, "to": 1})));
    for n in [1, 2] {
        assert_eq!(ada.expect("moved").await["n"], n);
    }
}

#[tokio::test(start_paused = true)]
async fn a_win_in_the_socket_s_task_wakes_the_room_s_task_to_announce_it() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let mut ada = racing_alone(&test, test.new_room().await).await;
    for (n, (from, to)) in (1..).zip([(0, 2), (0, 1), (2, 1), (0, 2), (1, 0), (1, 2), (0, 2)]) {
        assert!(ada.say_now(json!({"type": "move", "n": n, "from": from, "to": to})));
    }
    let won_at = tokio::time::Instant::now();
    assert_eq!(ada.expect("results").await["standings"][0]["status"], "finished");
    assert_eq!(won_at.elapsed().as_millis(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_room_that_panics_in_a_socket_s_task_is_rebuilt_too() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    let mut ada = racing_alone(&test, room).await;
    assert!(ada.say_now(json!({"type": "move", "n": 1, "from": 0, "to": 2})));
    assert!(ada.say_now(json!({"type": "ping", "t": "panic"})));
    assert_eq!(ada.expect("close").await["code"], 1012);
    assert_eq!(test.snapshot(room).await["players"][0]["moves"], 1);
}
