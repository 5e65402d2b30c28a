use hanoi_race_shared::protocol::{ClientMessage, Marks, Phase};
use serde_json::json;

use super::ghosts::challenge;
use super::table::Table;
use super::world::{World, change, limits};

#[test]
fn one_ready_person_races_rivals_who_are_marked_as_such() {
    let mut table = Table::lobby(json!({"rivals": [10, 3]}), ["Ada"]);
    table.ready("Ada");
    assert_eq!(table.phase(), Phase::Racing);
    table.say("Ada", ClientMessage::Resign);
    let marks = Marks { bot: true, ghost: true, self_reported: false, level: Some(3) };
    assert_eq!((table.standing("Chip").marks, table.standing("Chip").rank), (marks, 2));
    assert_eq!((table.results().fewest_found, table.player("Bolt").score.wins), (None, 0));
}

#[test]
fn a_rival_goes_on_with_the_same_run_after_a_restart() {
    let mut table = Table::started(json!({"rivals": [10]}), ["Ada"]);
    table.wait(2500);
    table.world.crash(2000);
    assert_eq!((table.player("Bolt").moves, table.player("Bolt").ms), (4, 4000));
    table.wait(2500);
    assert_eq!(table.player("Bolt").stars, 3);
}

#[test]
fn rivals_score_in_a_match_and_wait_like_anybody() {
    let plan = json!({"rounds": ["hanoi-3", "hanoi-3"], "handicap": true});
    let mut table = Table::started(json!({"match": plan, "rivals": [10]}), ["Ada"]);
    table.wait(20_000);
    table.play_shortest("Ada");
    assert_eq!(table.points(), "1 Bolt 2, 2 Ada 1");
    table.ready("Ada");
    table.play_shortest("Ada");
    let bolt = table.standing("Bolt");
    assert_eq!((bolt.wait_ms > 0, bolt.ms), (true, Some(bolt.wait_ms + 7000)));
}

#[test]
fn rivals_come_and_go_beside_the_ghosts_of_a_challenge() {
    let world = World::new(change(json!({"countdown_ms": 0}), Some(challenge())), limits());
    let mut table = Table::around(world, ["Ada"]);
    table.configure("Ada", json!({"rivals": [9]}));
    table.ready("Ada");
    table.world.crash(4000);
    assert_eq!((table.player("Ghost").moves, table.player("Bolt").moves), (4, 2));
    table.join("Ada");
    table.play_shortest("Ada");
    table.configure("Ada", json!({"rivals": []}));
    let names: Vec<_> = table.snapshot().players.into_iter().map(|player| player.presence.name).collect();
    assert_eq!(names, ["Ada", "Ghost"]);
}
