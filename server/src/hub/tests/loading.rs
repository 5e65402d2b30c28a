//! A room's way into memory and out of it.

use std::sync::atomic::Ordering;

use futures::future::join_all;
use hanoi_race_shared::protocol::Code;
use serde_json::json;

use super::support::{ADDRESS, Client, TestHub, hold_clock, pass};
use crate::ids::{Access, RoomIds};

#[tokio::test(start_paused = true)]
async fn sockets_that_arrive_together_share_one_room() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    let _clients = join_all(["Ada", "Bo", "Cy", "Di"].map(|name| test.join(room, name))).await;
    assert_eq!(test.snapshot(room).await["players"].as_array().unwrap().len(), 4);
    assert_eq!((test.hub.room_count(), test.placement.placed_and_released()), (1, (1, 0)));
}

#[tokio::test(start_paused = true)]
async fn an_idle_room_stays_a_second_and_is_loaded_again_when_it_is_needed() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    test.snapshot(room).await;
    pass(999).await;
    assert_eq!(test.placement.placed_and_released(), (1, 0));
    pass(200).await;
    assert_eq!((test.hub.room_count(), test.placement.placed_and_released()), (0, (1, 1)));
    assert!(test.hub.rooms.is_empty() && test.hub.by_watch_id.is_empty() && test.hub.tasks.is_empty());

    test.join(room, "Ada").await;
    assert_eq!(test.placement.placed_and_released(), (2, 1));
}

#[tokio::test(start_paused = true)]
async fn a_handle_that_was_taken_before_the_room_went_idle_still_leads_to_it() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    test.snapshot(room).await;
    let handle = test.hub.open(room).unwrap();
    pass(3000).await;
    assert_eq!((test.hub.room_count(), test.placement.placed_and_released()), (1, (1, 1)));

    let mut ada = Client::enter(handle).await;
    ada.say(json!({"type": "join", "name": "Ada"})).await;
    ada.expect("welcome").await;
    assert_eq!(test.snapshot(room).await["players"][0]["connected"], true);
}

#[tokio::test(start_paused = true)]
async fn a_socket_that_arrives_during_the_release_waits_for_it() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let (room, releasing) = (test.new_room().await, test.placement.release_lock.lock().await);
    test.snapshot(room).await;
    pass(1002).await;
    let mut watcher = test.enter(room).await;
    watcher.say(json!({"type": "watch"})).await;
    pass(500).await;
    assert_eq!((watcher.has_news(), test.placement.placed_and_released()), (false, (1, 1)));

    drop(releasing);
    watcher.expect("welcome").await;
    assert_eq!(test.placement.placed_and_released(), (2, 1));
}

#[tokio::test(start_paused = true)]
async fn the_limit_on_rooms_counts_this_hub_s_rooms_in_memory() {
    let (_clock, test, other) = (hold_clock(), TestHub::start(1).await, TestHub::start(1).await);
    let (first, second) = (test.new_room().await, test.new_room().await);
    let _elsewhere = other.join(other.new_room().await, "Ada").await;
    test.snapshot(first).await;
    assert_eq!(test.hub.open(second).err().map(|refusal| refusal.code), Some(Code::Busy));
    assert!(test.hub.open(first).is_ok());
    pass(1200).await;
    assert!(test.hub.open(second).is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_room_that_is_between_owners_is_waited_for() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    test.placement.is_down.store(true, Ordering::Relaxed);
    let mut watcher = test.enter(room).await;
    watcher.say(json!({"type": "watch"})).await;
    pass(9000).await;
    assert!(!watcher.has_news());

    test.placement.is_down.store(false, Ordering::Relaxed);
    test.pass_until(|| test.placement.placed_and_released() == (1, 0)).await;
    watcher.expect("welcome").await;
}

#[tokio::test(start_paused = true)]
async fn after_ten_seconds_without_an_owner_all_who_wait_are_told_to_try_later() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let room = test.new_room().await;
    test.placement.is_down.store(true, Ordering::Relaxed);
    let clients = [test.enter(room).await, test.enter(room).await];
    pass(9999).await;
    assert!(!clients[0].has_news());

    test.pass_until(|| clients[0].has_news()).await;
    for mut client in clients {
        assert_eq!(client.expect("error").await["code"], "busy");
        assert_eq!(client.expect("close").await["code"], 1013);
    }
}

#[tokio::test(start_paused = true)]
async fn a_room_that_has_expired_is_not_found_and_leaves_no_task() {
    let (_clock, test) = (hold_clock(), TestHub::start(10).await);
    let refusal = test.hub.snapshot(RoomIds::random(), Access::Play, ADDRESS).await.unwrap_err();
    assert_eq!(refusal.code, Code::RoomNotFound);
    pass(200).await;
    assert_eq!((test.hub.room_count(), test.hub.tasks.len()), (0, 0));
}
