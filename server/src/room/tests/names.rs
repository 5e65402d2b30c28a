use hanoi_race_shared::protocol::{ClientMessage, Code};
use serde_json::json;

use super::table::Table;
use super::world::{World, change, limits};
use crate::room::RoomLimits;

fn names(table: &Table) -> Vec<String> {
    table.snapshot().players.into_iter().map(|player| player.presence.name).collect()
}

#[test]
fn a_new_name_is_checked_and_numbered_as_at_a_join() {
    let mut table = Table::lobby(json!({}), ["Ada", "Bo"]);
    table.rename("Bo", "Bo", " \u{200B}");
    assert_eq!(table.refusal("Bo"), Some(Code::BadName));
    table.rename("Bo", "Bo", " ada ");
    table.rename("Ada", "Ada", "ADA");
    assert_eq!(names(&table), ["ADA", "ada 2"]);
}

#[test]
fn once_the_host_has_renamed_a_seat_only_the_host_can_even_after_a_restart() {
    let mut table = Table::lobby(json!({}), ["Ada", "Rude"]);
    table.rename("Rude", "Ada", "Ruder");
    assert_eq!(table.refusal("Rude"), Some(Code::NotHost));
    table.rename("Ada", "Rude", "Bo");
    table.world.crash(0);
    table.join("Rude");
    table.rename("Rude", "Rude", "Rude");
    assert_eq!(
        (table.refusal("Rude"), names(&table)),
        (Some(Code::NotHost), vec!["Ada".into(), "Bo".into()])
    );
}

#[test]
fn the_name_of_one_who_has_gone_changes_in_past_rounds_and_in_those_to_come() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-3"], ["Ada", "Rude"]);
    table.finish_in_order(["Rude", "Ada"]);
    table.say("Rude", ClientMessage::Leave);
    table.rename("Ada", "Rude", "Bo");
    assert_eq!(table.ranks(), "1 Bo, 2 Ada");
    table.world.crash(0);
    table.join("Ada");
    table.say("Ada", ClientMessage::Start);
    table.finish_in_order(["Ada"]);
    assert!(table.points().contains("Bo 2") && !json!(table.snapshot()).to_string().contains("Rude"));
}

#[test]
fn the_host_can_rename_a_ghost_but_nobody_who_never_came() {
    let mut table = Table::lobby(json!({"rivals": [3]}), ["Ada"]);
    table.say("Ada", ClientMessage::Rename { name: "Robot".into(), player: Some(0) });
    table.say("Ada", ClientMessage::Rename { name: "Nobody".into(), player: Some(2) });
    assert_eq!(table.refusal("Ada"), Some(Code::NotFound));
    table.world.crash(0);
    assert_eq!(names(&table), ["Robot", "Ada"]);
}

#[test]
fn a_rename_that_failed_to_save_does_not_undo_a_later_one() {
    let mut table = Table::lobby(json!({}), ["Ada"]);
    table.is_prompt = false;
    table.rename("Ada", "Ada", "First");
    table.rename("Ada", "Ada", "Second");
    table.world.fail_commit();
    table.is_prompt = true;
    table.wait(1000);
    table.world.crash(0);
    assert_eq!(names(&table), ["Second"]);
}

#[test]
fn a_full_room_gets_nicknames_that_all_end_differently_and_only_the_host_changes_one() {
    let mut table = Table::lobby(json!({"nicknames": true}), ["", "Rude"]);
    (2..64).for_each(|number| table.join(number.to_string().leak()));
    let animals: std::collections::BTreeSet<_> =
        names(&table).iter().map(|name| name.split_once(' ').unwrap().1.to_owned()).collect();
    assert_eq!(animals.len(), 64);
    table.rename("Rude", "Rude", "Rude");
    assert_eq!(table.refusal("Rude"), Some(Code::NotHost));
    table.rename("", "Rude", "Bo");
    assert_eq!(table.player("Rude").presence.name, "Bo");
}

#[test]
fn a_nickname_fits_a_short_limit() {
    let limits = RoomLimits { max_name_length: 4, ..limits() };
    let table = Table::around(World::new(change(json!({"nicknames": true}), None), limits), ["a", "b", "c"]);
    assert!(names(&table).len() == 3 && names(&table).iter().all(|name| name.len() <= 4));
}
