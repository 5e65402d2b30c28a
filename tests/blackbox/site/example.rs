//! The client that the protocol's manual prints.

use std::process::Command;

use crate::support::*;

#[test]
fn the_manual_s_client_joins_by_a_link_and_races() {
    let manual = std::fs::read_to_string(in_repository("docs/protocol.md")).unwrap();
    let [_, rest] = manual.split("```js\n").collect::<Vec<_>>()[..] else {
        panic!("not exactly one js block")
    };
    let script = tempfile::Builder::new().suffix(".mjs").tempfile().unwrap();
    std::fs::write(&script, rest.split("```").next().unwrap()).unwrap();

    let site = Site::start();
    for puzzle in ["hanoi-4-scrambled", "words-easy"] {
        let created = site.post("/api/rooms", json!({"puzzle": puzzle, "countdown_ms": 0})).json(201);
        let mut rival = site.existing_room(&created).join("Rival");
        let mut node = Command::new("node");
        node.arg("--experimental-websocket").arg(script.path()).arg(created["url"].text());
        std::thread::scope(|scope| {
            let printed = scope.spawn(|| run(&mut node, "").succeeded());
            rival.ready();
            rival.expect("started");
            assert_eq!(rival.finish_the_race()["standings"].column("perfect"), [true; 2]);
            assert_mentions(&printed.join().unwrap(), "Rival");
        });
    }
}
