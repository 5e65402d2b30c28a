use hanoi_race_shared::protocol::{ClientMessage, Code, Phase, Score, Status, StoppedBy};
use serde_json::json;

use super::table::Table;

#[test]
fn a_finisher_who_is_removed_in_mid_race_does_not_win() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo", "Eve"]);
    table.finish_in_order(["Eve", "Bo"]);
    table.say("Ada", ClientMessage::Kick { player: table.number("Eve") });
    assert_eq!(table.last_heard("Ada", 2), ["disqualified", "left"]);
    table.world.crash(0);
    table.join("Ada");
    table.say("Ada", ClientMessage::Resign);
    let eve = table.standing("Eve");
    assert_eq!(table.ranks(), "1 Bo, 2 Ada, 3 Eve");
    assert_eq!((eve.disqualified, eve.stars, eve.perfect, eve.status), (true, 0, false, Status::Finished));
}

#[test]
fn a_finisher_who_leaves_in_mid_race_stays_on_show_until_disqualified() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Eve"]);
    table.finish_in_order(["Eve"]);
    table.say("Eve", ClientMessage::Leave);
    table.world.crash(0);
    table.join("Ada");
    assert_eq!(json!(table.snapshot())["departed"][0]["name"], "Eve");
    table.disqualify("Ada", "Eve");
    assert_eq!(table.snapshot().departed, []);
}

#[test]
fn nobody_waits_for_a_racer_who_is_disqualified() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Eve"]);
    table.finish_in_order(["Ada"]);
    table.disqualify("Eve", "Ada");
    assert_eq!(table.refusal("Eve"), Some(Code::NotHost));
    table.disqualify("Ada", "Eve");
    assert_eq!(table.last_heard("Eve", 3), ["resigned", "disqualified", "results"]);
    assert_eq!(table.standing("Eve").stopped_by, Some(StoppedBy::Removal));
}

#[test]
fn after_the_results_the_win_the_stars_and_the_record_pass_on() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Eve"]);
    table.play("Ada", 0, 1);
    table.finish_in_order(["Eve", "Ada"]);
    table.disqualify("Ada", "Eve");
    table.disqualify("Ada", "Eve");
    assert_eq!(table.last_heard("Eve", 2), ["results", "amended"]);
    table.world.crash(0);
    assert_eq!((table.ranks().as_str(), table.results().fewest_found), ("1 Ada, 2 Eve", Some(8)));
    assert_eq!(table.player("Ada").score, Score { wins: 1, stars: 2, alone: 0 });
    assert_eq!((table.player("Eve").score, table.player("Eve").disqualified), (Score::default(), true));
}

#[test]
fn a_round_is_amended_even_in_the_next_countdown_which_waits_for_that_to_be_stored() {
    let settings = json!({"match": {"rounds": ["hanoi-3", "hanoi-3"]}, "countdown_ms": 500});
    let mut table = Table::lobby(settings, ["Ada", "Bo", "Eve"]);
    table.say("Ada", ClientMessage::Start);
    table.wait(500);
    table.finish_in_order(["Eve", "Ada", "Bo"]);
    let race = Some(table.results().race);
    table.say("Ada", ClientMessage::Start);
    table.is_prompt = false;
    table.disqualify("Ada", "Eve");
    table.world.fail_commit();
    table.wait(1000);
    table.is_prompt = true;
    table.settle();
    assert_eq!(table.last_heard("Bo", 3), ["amended", "match", "started"]);
    table.world.crash(0);
    assert_eq!(
        (table.points().as_str(), table.ranks().as_str()),
        ("1 Ada 3, 2 Bo 2, 3 Eve 0", "1 Ada, 2 Bo, 3 Eve")
    );
    table.join("Ada");
    table.say("Ada", ClientMessage::Disqualify { player: table.number("Bo"), race });
    assert_eq!(table.refusal("Ada"), Some(Code::WrongPhase));
}

#[test]
fn a_disqualified_finish_takes_its_last_call_with_it() {
    let mut table = Table::started(json!({"last_call_ms": 1000}), ["Ada", "Bo", "Eve"]);
    table.finish_in_order(["Eve"]);
    table.disqualify("Ada", "Eve");
    table.wait(60_000);
    table.finish_in_order(["Bo"]);
    table.wait(999);
    assert_eq!(table.phase(), Phase::Racing);
    table.wait(1);
    assert_eq!((table.results().ms, table.standing("Ada").stopped_by), (61_200, Some(StoppedBy::LastCall)));
}

#[test]
fn a_finish_in_under_sixty_milliseconds_a_move_is_marked_and_keeps_its_rank() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo"]);
    table.wait(7 * 60 - 1);
    table.play_shortest("Ada");
    table.wait(1);
    table.play_shortest("Bo");
    let marks =
        |name| (table.standing(name).too_fast, table.standing(name).perfect, table.standing(name).rank);
    assert_eq!([marks("Ada"), marks("Bo")], [(true, true, 1), (false, true, 2)]);
}

#[test]
fn a_win_with_no_other_racer_is_counted_apart() {
    let mut table = Table::racing("hanoi-3", ["Ada"]);
    table.play_shortest("Ada");
    assert_eq!(table.player("Ada").score, Score { wins: 1, stars: 3, alone: 1 });
    table.disqualify("Ada", "Ada");
    assert_eq!(table.player("Ada").score, Score::default());
}
