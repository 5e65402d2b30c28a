use hanoi_race_shared::protocol::{ClientMessage, Code, Phase, ServerMessage, Status};
use serde_json::json;

use super::table::Table;
use super::world::{World, change, limits};
use crate::ids::Access;
use crate::room::{CloseCode, RoomLimits};

#[test]
fn the_newest_socket_holds_the_seat() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.play("Ada", 0, 2);
    let older = table.conn("Ada");
    table.join("Ada");
    assert!(matches!(&table.heard("Ada")[0], ServerMessage::Welcome { log, .. } if log.len() == 1));
    assert_eq!(table.world.sockets[&older].close_code, Some(CloseCode::Done));
    table.world.disconnect(older);
    assert!(table.player("Ada").presence.connected);
}

#[test]
fn a_crash_loses_only_unstored_moves_and_the_clock_runs_on() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.play("Ada", 0, 2);
    table.world.flush_journal();
    table.play("Ada", 0, 1);
    table.world.crash(5000);
    table.join("Ada");
    assert_eq!(table.player("Ada").moves, 1);
    table.play_shortest("Ada");
    assert_eq!((table.standing("Ada").ms, table.results().interrupted), (Some(5000), true));
}

#[test]
fn after_a_restart_no_deadline_fires_for_fifteen_seconds() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.world.crash(3_600_000);
    table.wait(14_999);
    assert_eq!(table.phase(), Phase::Racing);
    table.wait(1);
    assert_eq!((table.standing("Ada").status, table.results().ms), (Status::TimedOut, 15 * 60 * 1000));
}

#[test]
fn a_finisher_waits_two_minutes_for_the_last_racer_to_have_left() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo", "Cy"]);
    table.drop_socket("Bo");
    table.wait(200_000);
    table.play_shortest("Ada");
    table.drop_socket("Cy");
    table.wait(119_999);
    assert_eq!(table.phase(), Phase::Racing);
    table.wait(1);
    assert_eq!(table.standing("Bo").status, Status::TimedOut);
}

#[test]
fn a_full_room_frees_the_seat_that_has_been_empty_longest_but_never_the_host_s() {
    let world = World::new(change(json!({}), None), RoomLimits { max_players: 3, ..limits() });
    let mut table = Table::around(world, ["Ada", "Bo", "Cy"]);
    for name in ["Ada", "Cy", "Bo"] {
        table.drop_socket(name);
        table.wait(1000);
    }
    table.join("Di");
    assert_eq!(table.refusal("Di"), Some(Code::RoomFull));
    table.wait(600_000);
    table.join("Di");
    let names: Vec<_> = table.snapshot().players.into_iter().map(|player| player.presence.name).collect();
    assert_eq!(names, ["Ada", "Bo", "Di"]);
}

#[test]
fn a_socket_that_says_nothing_is_closed() {
    let mut table = Table::lobby(json!({}), ["Ada"]);
    let silent = table.world.connect(Access::Play);
    table.wait(10_000);
    let close_codes = [silent, table.conn("Ada")].map(|conn| table.world.sockets[&conn].close_code);
    assert_eq!(close_codes, [Some(CloseCode::BrokeLimit), None]);
}

#[test]
fn the_count_of_spectators_is_told_once_a_second_at_most() {
    let mut table = Table::lobby(json!({}), ["Ada"]);
    for _ in 0..30 {
        let conn = table.world.connect(Access::Watch);
        table.world.say(conn, ClientMessage::Watch);
        table.wait(50);
    }
    table.wait(1000);
    let count = |message: &ServerMessage| json!(message)["spectators"].as_u64();
    assert_eq!(table.heard("Ada").iter().filter_map(count).collect::<Vec<_>>(), [1, 20, 30]);
}

#[test]
fn a_join_that_is_repeated_while_its_seat_is_being_stored_waits_for_that() {
    let mut table = Table::lobby(json!({}), []);
    let join =
        ClientMessage::Join { name: "Ada".into(), token: None, new_token: Some("a1".repeat(16)), bot: false };
    let [lost, again] = [(); 2].map(|()| table.world.connect(Access::Play));
    table.world.say(lost, join.clone());
    table.world.say(again, join);
    assert_eq!(table.world.sockets[&again].inbox, []);
    table.settle();
    assert!(matches!(table.world.sockets[&again].inbox[0], ServerMessage::Welcome { player: Some(0), .. }));
    assert_eq!((table.snapshot().players.len(), table.snapshot().host), (1, Some(0)));
}

#[test]
fn a_new_seat_is_numbered_after_the_stored_ones_even_if_the_stored_count_is_damaged() {
    let mut table = Table::lobby(json!({}), ["Ada", "Bo"]);
    table.world.disk.header.next_player = 0;
    table.world.crash(0);
    table.join("Cy");
    assert_eq!(table.number("Cy"), 2);
}
