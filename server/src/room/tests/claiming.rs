use hanoi_race_shared::protocol::{ClientMessage, Code};
use serde_json::json;

use super::table::Table;
use super::world::WEEK_MS;

fn class() -> Table {
    Table::lobby(json!({"auto_start": false}), ["Teacher", "Ada", "Bo"])
}

#[test]
fn the_role_can_be_claimed_only_once_the_host_has_left() {
    let mut table = class();
    table.say("Bo", ClientMessage::ClaimHost);
    assert_eq!(table.refusal("Bo"), Some(Code::WrongPhase));
    table.say("Teacher", ClientMessage::Leave);
    assert_eq!(table.snapshot().host, None);
    table.say("Bo", ClientMessage::ClaimHost);
    table.say("Ada", ClientMessage::ClaimHost);
    table.world.crash(0);
    assert!(table.is_host("Bo"));
}

#[test]
fn a_stranger_comes_after_every_member_who_was_there_in_the_last_week() {
    let mut table = class();
    table.say("Teacher", ClientMessage::Leave);
    table.drop_socket("Ada");
    table.drop_socket("Bo");
    table.join("Stranger");
    table.world.crash(WEEK_MS - 1);
    table.join("Stranger");
    table.say("Stranger", ClientMessage::ClaimHost);
    assert_eq!((table.refusal("Stranger"), table.snapshot().host), (Some(Code::NotHost), None));
    table.wait(1);
    table.say("Stranger", ClientMessage::ClaimHost);
    assert!(table.is_host("Stranger"));
}

#[test]
fn a_host_who_is_away_keeps_the_role_for_a_week_and_gets_it_back_after_that() {
    let mut table = class();
    table.drop_socket("Teacher");
    table.wait(WEEK_MS - 7_200_000);
    table.say("Ada", ClientMessage::ClaimHost);
    assert!(json!(table.heard("Ada").last())["message"].as_str().unwrap().contains("for 2 hours more"));
    table.wait(7_200_000);
    table.say("Ada", ClientMessage::ClaimHost);
    assert!(table.is_host("Ada"));
    table.join("Teacher");
    assert!(table.is_host("Teacher"));
}

#[test]
fn a_teacher_whose_browser_was_wiped_gets_into_a_locked_room_that_was_left_for_a_week() {
    let mut table = class();
    table.configure("Teacher", json!({"locked": true}));
    ["Teacher", "Ada", "Bo"].into_iter().for_each(|name| table.drop_socket(name));
    table.wait(WEEK_MS - 1);
    table.join("Teacher again");
    assert_eq!(table.refusal("Teacher again"), Some(Code::RoomLocked));
    table.wait(1);
    table.join("Teacher again");
    table.say("Teacher again", ClientMessage::ClaimHost);
    table.configure("Teacher again", json!({"locked": false}));
    assert!(!table.snapshot().settings.locked);
}

#[test]
fn a_stand_in_can_neither_rename_nor_disqualify_the_host() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo"]);
    table.drop_socket("Ada");
    table.wait(30_000);
    table.rename("Bo", "Ada", "Loser");
    assert_eq!(table.refusal("Bo"), Some(Code::NotHost));
    table.disqualify("Bo", "Ada");
    assert_eq!(
        (table.player("Ada").presence.name.as_str(), table.player("Ada").disqualified),
        ("Ada", false)
    );
}

#[test]
fn a_stand_in_can_neither_take_back_a_name_that_the_host_changed_nor_amend_results() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Rude", "Bo"]);
    table.finish_in_order(["Bo", "Rude", "Ada"]);
    table.rename("Ada", "Rude", "Pat");
    table.drop_socket("Ada");
    table.wait(30_000);
    table.rename("Rude", "Rude", "Rude");
    table.disqualify("Rude", "Bo");
    assert_eq!((table.is_host("Rude"), table.ranks().as_str()), (true, "1 Bo, 2 Pat, 3 Ada"));
}
