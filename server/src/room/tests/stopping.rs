use hanoi_race_shared::protocol::{ClientMessage, Code, Phase, StoppedBy};
use serde_json::json;

use super::table::Table;

#[test]
fn a_standing_says_why_its_run_stopped_even_after_a_restart() {
    let mut table = Table::racing("hanoi-3", ["Ada", "Bo", "Cy", "Di", "Ed"]);
    table.play_shortest("Ada");
    table.play_part("Bo", 2);
    table.say("Bo", ClientMessage::Resign);
    table.say("Cy", ClientMessage::Leave);
    table.say("Ada", ClientMessage::Kick { player: table.number("Di") });
    table.world.crash(0);
    table.wait(120_000);
    assert_eq!(
        ["Ada", "Bo", "Cy", "Di", "Ed"]
            .map(|name| (table.standing(name).stopped_by, table.standing(name).left)),
        [
            (None, Some(0)),
            (Some(StoppedBy::Resigning), Some(5)),
            (Some(StoppedBy::Leaving), Some(7)),
            (Some(StoppedBy::Removal), Some(7)),
            (Some(StoppedBy::Absence), Some(7)),
        ]
    );
}

/// The host has ended a round of words, and the solver has not yet answered.
fn waiting_for_the_solver() -> Table {
    let settings = json!({"match": {"rounds": ["words-easy-e1:demo", "hanoi-3"]}});
    let mut table = Table::started(settings, ["Ada", "Bo", "Cy"]);
    table.play_part("Bo", 2);
    table.play_part("Cy", 3);
    table.is_prompt = false;
    table.say("Ada", ClientMessage::End);
    table
}

#[test]
fn in_words_the_solver_finds_what_was_left_and_no_move_is_taken_meanwhile() {
    let mut table = waiting_for_the_solver();
    table.world.commit();
    table.say("Bo", ClientMessage::Undo { n: 3, race: None, at: None });
    assert_eq!((table.phase(), table.refusal("Bo")), (Phase::Racing, Some(Code::NotRacing)));
    table.world.settle();
    let shortest = table.results().shortest;
    assert_eq!(
        ["Ada", "Bo", "Cy"].map(|name| table.standing(name).left),
        [0, 2, 3].map(|n| Some(shortest - n))
    );
}

#[test]
fn results_wait_a_second_at_most_and_an_unknown_distance_is_placed_last() {
    let mut table = waiting_for_the_solver();
    table.world.run_job();
    table.world.wait(999, |world| world.commit());
    assert_eq!(table.phase(), Phase::Racing);
    table.wait(1);
    table.world.settle();
    assert_eq!((table.standing("Cy").left, table.results().ms), (None, 0));
    assert_eq!(table.points(), "1 Bo 2, 2 Ada 1, 3 Cy 0");
}

#[test]
fn one_who_left_after_an_end_that_a_crash_undid_is_not_waited_for() {
    let mut table = waiting_for_the_solver();
    table.say("Cy", ClientMessage::Leave);
    table.world.commit();
    table.world.crash(0);
    table.is_prompt = true;
    for name in ["Ada", "Bo"] {
        table.join(name);
        table.say(name, ClientMessage::Resign);
    }
    assert_eq!(table.standing("Cy").stopped_by, Some(StoppedBy::Leaving));
}
