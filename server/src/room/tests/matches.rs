use hanoi_race_shared::protocol::{ClientMessage, Code, Phase, RaceView, ServerMessage, Status, StoppedBy};
use serde_json::json;

use super::ghosts::challenge;
use super::table::Table;
use super::world::{TODAY, World, change, limits};
use crate::room::{Change, RoomLimits};

const BREAK_MS: u64 = 8000;

#[test]
fn second_place_scores_for_everyone_it_beat() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-4"], ["Ada", "Bo", "Cy"]);
    table.finish_in_order(["Ada", "Bo", "Cy"]);
    assert_eq!(table.points(), "1 Ada 3, 2 Bo 2, 3 Cy 1");
    assert_eq!(table.results().r#match, Some(table.current_match()));
}

#[test]
fn those_who_were_caught_are_placed_by_what_was_left_and_above_those_who_gave_up() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-3"], ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]);
    table.play_shortest("Ada");
    [("Bo", 2), ("Cy", 5), ("Di", 2), ("Ed", 6)].into_iter().for_each(|(name, n)| table.play_part(name, n));
    table.say("Ed", ClientMessage::Resign);
    table.say("Flo", ClientMessage::Leave);
    table.say("Ada", ClientMessage::End);
    assert_eq!(table.points(), "1 Ada 6, 2 Cy 4, 3 Bo 2, 3 Di 2, 5 Ed 0, 5 Flo 0");
}

#[test]
fn equal_finishers_are_not_below_each_other() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-3"], ["Ada", "Bo", "Cy"]);
    ["Ada", "Bo"].into_iter().for_each(|name| table.play_shortest(name));
    table.finish_in_order(["Cy"]);
    assert_eq!(table.points(), "1 Ada 2, 1 Bo 2, 3 Cy 1");
}

#[test]
fn equal_points_go_to_rounds_won_and_then_to_stars() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-3"], ["Ada", "Bo", "Cy"]);
    table.finish_in_order(["Ada", "Bo", "Cy"]);
    table.wait(BREAK_MS);
    table.play("Ada", 0, 1);
    table.finish_in_order(["Cy", "Bo", "Ada"]);
    assert_eq!(table.points(), "1 Cy 4, 2 Ada 4, 3 Bo 4");
    let cy = table.current_match().table.remove(0);
    assert_eq!((cy.gained, cy.previous_rank, cy.by_round), (3, 3, vec![Some(1), Some(3)]));
}

#[test]
fn a_latecomer_enters_at_zero_and_one_who_leaves_stays() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-3"], ["Ada", "Bo"]);
    table.join("Cy");
    table.finish_in_order(["Bo", "Ada"]);
    table.say("Bo", ClientMessage::Leave);
    table.wait(BREAK_MS);
    assert_eq!(table.points(), "1 Bo 2, 2 Ada 1, 3 Cy 0");
    assert!(table.current_match().table.iter().all(|row| row.gained == 0));
}

#[test]
fn a_table_keeps_no_more_than_twice_the_seats() {
    let settings = json!({"countdown_ms": 0, "match": {"rounds": vec!["hanoi-3"; 5]}});
    let world = World::new(change(settings, None), RoomLimits { max_players: 2, ..limits() });
    let mut table = Table::around(world, ["Ada"]);
    for name in ["Bo", "Cy", "Di", "Ed"] {
        table.join(name);
        table.say("Ada", ClientMessage::Start);
        table.finish_in_order(if name == "Cy" { ["Ada", name] } else { [name, "Ada"] });
        table.say(name, ClientMessage::Leave);
    }
    assert_eq!(table.points(), "1 Ada 5, 2 Bo 2, 2 Di 2, 2 Ed 2");
}

#[test]
fn the_start_after_the_last_round_is_a_new_match() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-4:secret"], ["Ada", "Bo"]);
    assert_eq!(table.snapshot().next_puzzle.unwrap().to_string(), "hanoi-4-scrambled");
    table.finish_in_order(["Ada", "Bo"]);
    table.wait(BREAK_MS);
    table.finish_in_order(["Ada", "Bo"]);
    assert_eq!(table.results().key.to_string(), "hanoi-4:secret");
    table.wait(600_000);
    assert!(table.phase() == Phase::Results && table.current_match().over);
    assert_eq!(table.snapshot().next_puzzle.unwrap().to_string(), "hanoi-3");

    ["Ada", "Bo"].into_iter().for_each(|name| table.ready(name));
    assert_eq!((table.current_match().round, table.points().as_str()), (1, "1 Ada 0, 1 Bo 0"));
}

#[test]
fn only_the_lock_changes_until_the_match_is_over() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-3"], ["Ada", "Bo"]);
    table.finish_in_order(["Ada", "Bo"]);
    for settings in [json!({"hints": false}), json!({"match": null}), json!({"rivals": [1]})] {
        table.configure("Ada", settings);
        assert_eq!(table.refusal("Ada"), Some(Code::WrongPhase));
    }
    table.configure("Ada", json!({"locked": true}));
    assert!(table.snapshot().settings.locked);

    table.say("Ada", ClientMessage::EndMatch);
    table.configure("Ada", json!({"puzzle": "hanoi-4"}));
    table.say("Ada", ClientMessage::Start);
    assert_eq!((table.snapshot().settings.r#match, table.snapshot().r#match), (None, None));
}

#[test]
fn a_bad_match_is_refused_by_name() {
    let two = ["hanoi-3", "hanoi-4"];
    for (settings, name) in [
        (json!({"match": {"rounds": ["hanoi-3"]}}), "match.rounds"),
        (json!({"match": {"rounds": vec!["hanoi-3"; 16]}}), "match.rounds"),
        (json!({"match": {"rounds": ["hanoi-3", "chess"]}}), "match.rounds[1]"),
        (json!({"match": {"rounds": ["hanoi-3", "daily-2026-12-26"]}}), "match.rounds"),
        (json!({"match": {"rounds": two, "break_ms": 120_001}}), "match.break_ms"),
        (json!({"match": {"rounds": two, "colour": 1}}), "match.colour"),
        (json!({"match": {"rounds": two}, "challenge": "any"}), "challenge"),
        (json!({"match": {}}), "match"),
        (json!({"last_call_ms": 999}), "last_call_ms"),
        (json!({"last_call_ms": 600_001}), "last_call_ms"),
        (json!({"rivals": vec![1; 8]}), "rivals"),
        (json!({"rivals": [1, 0]}), "rivals[1]"),
        (json!({"rivals": [11]}), "rivals[0]"),
    ] {
        let refusal = Change::parse(&settings, TODAY).err().unwrap();
        assert_eq!(refusal.code, Code::BadSettings);
        assert!(refusal.message.contains(&format!("\"{name}\"")), "{}", refusal.message);
    }
}

#[test]
fn settings_that_cannot_go_together_are_refused_in_either_order() {
    let evened = json!({"match": {"rounds": ["hanoi-3", "hanoi-4"], "handicap": true}});
    let fewest = json!({"ranking": "fewest"});
    let in_challenge = Table::around(World::new(change(json!({}), Some(challenge())), limits()), ["Ada"]);
    for (mut table, then) in [
        (Table::lobby(evened.clone(), ["Ada"]), fewest.clone()),
        (Table::lobby(fewest, ["Ada"]), evened.clone()),
        (in_challenge, evened),
    ] {
        let before = table.snapshot();
        table.configure("Ada", then);
        assert_eq!((table.refusal("Ada"), table.snapshot()), (Some(Code::BadSettings), before));
    }
}

#[test]
fn ending_a_match_in_a_round_scores_everybody_where_they_stand() {
    let settings = json!({"match": {"rounds": ["hanoi-3", "hanoi-4", "hanoi-5"]}, "rivals": [10]});
    let mut table = Table::started(settings, ["Ada", "Bo"]);
    table.play_part("Bo", 3);
    table.wait(2500);
    table.say("Bo", ClientMessage::EndMatch);
    assert_eq!(table.refusal("Bo"), Some(Code::NotHost));
    table.say("Ada", ClientMessage::EndMatch);
    assert_eq!(table.points(), "1 Bo 2, 2 Bolt 1, 3 Ada 0");
    assert!(table.results().standings.iter().all(|one| one.stopped_by == Some(StoppedBy::Host)));
    assert!(table.results().r#match.unwrap().over);
    assert_eq!(table.snapshot().next_puzzle.unwrap().to_string(), "hanoi-3");
    table.say("Ada", ClientMessage::EndMatch);
    assert_eq!(table.refusal("Ada"), Some(Code::WrongPhase));
}

#[test]
fn ending_a_match_in_a_break_keeps_its_table_and_starts_nothing() {
    let mut table = Table::in_match(&["hanoi-3", "hanoi-4"], ["Ada", "Bo"]);
    table.finish_in_order(["Bo", "Ada"]);
    table.ready("Bo");
    table.say("Ada", ClientMessage::EndMatch);
    table.ready("Ada");
    table.wait(600_000);
    table.world.crash(0);
    assert_eq!((table.phase(), table.current_match().over), (Phase::Results, true));
    assert_eq!(table.points(), "1 Bo 2, 2 Ada 1");
}

#[test]
fn ending_a_match_in_a_countdown_changes_no_points() {
    let settings = json!({"countdown_ms": 3000, "match": {"rounds": vec!["hanoi-3"; 3]}});
    let mut table = Table::lobby(settings, ["Ada", "Bo"]);
    table.say("Ada", ClientMessage::Start);
    table.wait(3000);
    table.finish_in_order(["Bo", "Ada"]);
    table.wait(BREAK_MS + 1000);
    table.say("Ada", ClientMessage::EndMatch);
    assert_eq!((table.phase(), table.current_match().over), (Phase::Results, true));
    assert_eq!(table.points(), "1 Bo 2, 2 Ada 1");
}

/// Ada has won the first round by far, and the second has just started.
fn evened_up(time_limit_ms: u64) -> Table {
    let plan = json!({"rounds": ["hanoi-3", "hanoi-3"], "handicap": true});
    let mut table = Table::started(json!({"match": plan, "time_limit_ms": time_limit_ms}), ["Ada", "Bo"]);
    assert_eq!(table.player("Ada").wait_ms, 0);
    table.wait(3800);
    table.finish_in_order(["Ada"]);
    table.say("Bo", ClientMessage::Resign);
    table.wait(BREAK_MS);
    table
}

#[test]
fn an_outage_does_not_lengthen_the_winner_s_wait() {
    let wait_after = |down_ms: Option<u64>| {
        let plan = json!({"rounds": ["hanoi-3", "hanoi-3"], "handicap": true});
        let mut table = Table::started(json!({"match": plan}), ["Ada", "Bo"]);
        table.wait(20_000);
        table.play_part("Ada", 3);
        table.world.flush_journal();
        if let Some(down_ms) = down_ms {
            table.world.crash(down_ms);
            ["Ada", "Bo"].into_iter().for_each(|name| table.join(name));
        }
        table.finish_in_order(["Ada", "Bo"]);
        table.wait(BREAK_MS);
        table.player("Ada").wait_ms
    };
    assert_eq!([wait_after(None), wait_after(Some(120_000))], [14_000; 2]);
}

#[test]
fn the_winner_starts_late_and_is_timed_from_the_shared_start() {
    let mut table = evened_up(60_000);
    let wait_ms = table.player("Ada").wait_ms;
    assert_eq!((wait_ms > 0, table.player("Bo").wait_ms), (true, 0));
    let told = table.heard("Bo").iter().rev().find_map(|message| match message {
        ServerMessage::Countdown { waits, .. } => Some(json!(waits)),
        _ => None,
    });
    assert_eq!(told, Some(json!([{"player": table.number("Ada"), "ms": wait_ms}])));

    table.wait(wait_ms - 1);
    table.world.crash(0);
    ["Ada", "Bo"].into_iter().for_each(|name| table.join(name));
    table.play("Ada", 0, 2);
    assert_eq!(table.refusal("Ada"), Some(Code::NotRacing));
    table.hint("Ada");
    assert_eq!((table.refusal("Ada"), table.player("Ada").hinted), (Some(Code::NotRacing), false));
    table.play_shortest("Bo");
    table.wait(1);
    table.play_shortest("Ada");
    let ada = table.standing("Ada");
    assert_eq!((ada.status, ada.rank, ada.ms, ada.wait_ms), (Status::Finished, 2, Some(wait_ms), wait_ms));
}

#[test]
fn a_wait_leaves_half_of_the_time_limit() {
    assert!(evened_up(60_000).player("Ada").wait_ms > 2000);
    assert_eq!(evened_up(4000).player("Ada").wait_ms, 2000);
}

#[test]
fn a_daily_that_the_room_has_played_is_named_as_what_takes_its_place() {
    let mut table = Table::in_match(&["daily", "daily"], ["Ada"]);
    assert_eq!(table.snapshot().next_puzzle.unwrap().to_string(), "words-medium");
    table.say("Ada", ClientMessage::Resign);
    table.wait(BREAK_MS);
    assert!(matches!(table.snapshot().race, Some(RaceView::Started { daily: None, .. })));
    assert_eq!(json!(table.current_match().puzzles), json!(["daily", "words-medium"]));
    table.say("Ada", ClientMessage::Resign);

    table.wait(12 * 3_600_000 - BREAK_MS - 1);
    assert_eq!(table.snapshot().next_puzzle.unwrap().to_string(), "words-medium");
    table.wait(1);
    assert_eq!(table.snapshot().next_puzzle.unwrap().to_string(), "daily");
}
