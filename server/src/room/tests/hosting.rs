use hanoi_race_shared::protocol::{ClientMessage, Code, Phase, Status};
use serde_json::json;

use super::table::Table;

#[test]
fn the_longest_seated_stands_in_after_thirty_seconds_until_the_host_is_back() {
    let mut table = Table::lobby(json!({}), ["Ada", "Bo", "Cy"]);
    table.drop_socket("Ada");
    table.wait(29_999);
    assert!(table.is_host("Ada"));
    table.wait(1);
    assert!(table.is_host("Bo"));
    table.join("Ada");
    assert!(table.is_host("Ada"));
}

#[test]
fn a_stand_in_cannot_take_the_role_from_the_host() {
    let mut table = Table::lobby(json!({}), ["Ada", "Bo", "Cy"]);
    table.drop_socket("Ada");
    table.wait(30_000);
    table.say("Bo", ClientMessage::Kick { player: table.number("Ada") });
    assert_eq!(table.refusal("Bo"), Some(Code::NotHost));
    table.configure("Bo", json!({"auto_start": false}));
    assert_eq!((table.refusal("Bo"), table.snapshot().settings.auto_start), (Some(Code::NotHost), true));
    let reason = &json!(table.heard("Bo").last())["message"];
    assert_eq!(reason, "One who stands in cannot turn \"auto_start\" off.");
    table.say("Bo", ClientMessage::MakeHost { player: table.number("Cy") });
    assert!(table.is_host("Cy"));
    table.join("Ada");
    assert!(table.is_host("Ada"));
}

#[test]
fn with_auto_start_off_nobody_stands_in_and_nobody_else_starts() {
    let mut table = Table::lobby(json!({"auto_start": false}), ["Teacher", "Ada", "Bo"]);
    table.drop_socket("Teacher");
    table.ready("Ada");
    table.ready("Bo");
    table.wait(3_600_000);
    table.say("Ada", ClientMessage::Start);
    assert_eq!((table.refusal("Ada"), table.phase()), (Some(Code::NotHost), Phase::Lobby));
}

#[test]
fn a_host_who_leaves_passes_the_role_on_for_good() {
    let mut table = Table::lobby(json!({}), ["Ada", "Bo", "Cy"]);
    table.drop_socket("Bo");
    table.say("Ada", ClientMessage::Leave);
    table.join("Bo");
    assert!(table.is_host("Cy"));
}

#[test]
fn the_lock_holds_after_the_host_has_left() {
    let mut table = Table::lobby(json!({"auto_start": false}), ["Teacher", "Ada"]);
    table.configure("Teacher", json!({"locked": true}));
    table.say("Teacher", ClientMessage::Leave);
    table.drop_socket("Ada");
    table.join("Stranger");
    assert_eq!((table.refusal("Stranger"), table.snapshot().host), (Some(Code::RoomLocked), None));
}

#[test]
fn sitting_out_is_stored_before_it_is_told() {
    let mut table = Table::lobby(json!({}), ["Teacher"]);
    table.is_prompt = false;
    table.say("Teacher", ClientMessage::SitOut { out: true });
    assert!(!table.player("Teacher").presence.out);
    table.world.commit();
    assert!(table.player("Teacher").presence.out);
}

#[test]
fn during_a_race_only_the_lock_can_change() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.configure("Ada", json!({"locked": true, "hints": false}));
    assert_eq!((table.refusal("Ada"), table.snapshot().settings.locked), (Some(Code::WrongPhase), false));
    table.configure("Ada", json!({"locked": true}));
    table.join("Bo");
    assert_eq!(table.refusal("Bo"), Some(Code::RoomLocked));
}

#[test]
fn a_kicked_racer_has_resigned_and_their_token_is_void() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo"]);
    table.say("Ada", ClientMessage::Kick { player: table.number("Bo") });
    assert_eq!(table.refusal("Bo"), Some(Code::Kicked));
    table.join("Bo");
    assert_eq!(table.refusal("Bo"), Some(Code::BadToken));
    table.say("Ada", ClientMessage::End);
    assert_eq!(["Ada", "Bo"].map(|name| table.standing(name).status), [Status::TimedOut, Status::Resigned]);
}
