//! The last call, and what a standing says of a run that did not finish.

use crate::support::*;

#[test]
fn the_race_ends_at_the_last_call_and_each_standing_says_why_it_stopped() {
    let site = Site::start();
    let room = site.room_with(json!({"last_call_ms": 1000}));
    let [mut ada, mut bob, mut cy, dee] = room.race(["Ada", "Bob", "Cy", "Dee"]);
    bob.play(&THREE_DISKS[..5]);
    cy.ask(json!({"type": "resign"}), "resigned");
    ada.ask(json!({"type": "kick", "player": dee.player}), "left");
    let end = ada.finish()["ms"].number() + 1000;
    assert_eq!(bob.expect("last_call")["ms"], end);
    assert_eq!(room.snapshot()["race"]["last_call"], end);

    let standings = json!([
        {"name": "Ada", "left": 0, "stopped_by": null},
        {"name": "Bob", "left": 2, "stopped_by": "last_call", "status": "timed_out"},
        {"name": "Cy", "left": 7, "stopped_by": "resigning"},
        {"name": "Dee", "left": 7, "stopped_by": "removal"},
    ]);
    assert_like(&bob.expect("results"), json!({"ms": end, "match": null, "standings": standings}));
}
