//! Compares what clients have made of their events with the server's own snapshot.

use std::time::{Duration, Instant};

use super::{Client, PATIENCE, Room, Value};

/// Each view is checked for gaps and repeats as it is built, and must come to equal the server's.
#[track_caller]
pub fn assert_all_agree<'a>(room: &Room, clients: impl IntoIterator<Item = &'a mut Client>) {
    for client in clients {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let state = comparable(room.snapshot(), &Value::Null);
            client.catch_up();
            let view = comparable(client.view(), &client.player);
            if view == state {
                break;
            }
            assert!(
                Instant::now() < deadline,
                "player {} sees\n{view}\nbut the room is\n{state}",
                client.player
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

/// Leaves out what differs by right: running clocks, which id the viewer came by, and their own covered board.
fn comparable(mut room: Value, viewer: &Value) -> Value {
    room["room"] = Value::Null;
    room["next_round_in_ms"] = room["next_round_in_ms"].is_u64().into();
    if let Some(race) = room["race"].as_object_mut() {
        race.retain(|field, _| field != "ms" && field != "starts_in_ms");
    }
    if room["settings"]["covered"] == true && room["phase"] == "racing" {
        let players = room["players"].as_array_mut().unwrap().iter_mut();
        players.filter(|seat| seat["player"] == *viewer).for_each(|seat| seat["board"] = Value::Null);
    }
    room
}
