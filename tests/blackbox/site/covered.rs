//! A covered race tells nobody where another racer stands until the results.

use crate::support::*;

/// The players whose boards `room` shows.
fn shown(room: &Value) -> Vec<Value> {
    let players = room["players"].items().iter();
    players.filter(|seat| !seat["board"].is_null()).map(|seat| seat["name"].clone()).collect()
}

#[track_caller]
fn assert_http_shows_no_board(room: &Room) {
    for id in [&room.id, &room.watch_id] {
        assert_eq!(shown(&room.known_as(id).snapshot()), [""; 0]);
    }
}

/// Of all that `client` has ever heard, no move is another's and no `progress` is its own or says too much.
#[track_caller]
fn assert_heard_only_its_own_moves(client: &Client) {
    for event in client.heard() {
        let is_own = event["player"] == client.player;
        match event["type"].text() {
            "moved" => assert!(is_own, "{event}"),
            "progress" => assert!(!is_own && event.as_object().unwrap().len() == 4, "{event}"),
            _ => {}
        }
    }
}

#[test]
fn others_hear_of_a_move_only_that_it_was_made_and_see_the_boards_with_the_results() {
    let site = Site::start();
    let room = site.room_with(json!({"covered": true}));
    let mut spectator = room.watch();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    let moved = ada.play(&THREE_DISKS[..1]);
    let progress = json!({"type": "progress", "player": ada.player, "n": 1, "ms": moved["ms"]});
    assert_eq!([bob.expect("progress"), spectator.expect("progress")], [progress.clone(), progress]);
    assert_eq!(ada.ask(json!({"type": "move", "n": 1, "from": 0, "to": 2}), "moved"), moved);
    ada.undo();
    ada.finish();
    bob.play(&THREE_DISKS[..3]);
    assert_eq!(spectator.expect("finished")["moves"], 9);

    let (mut latecomer, mut late_spectator) = (room.join("Cy"), room.enter(json!({"type": "watch"})));
    for late in [&latecomer, &late_spectator] {
        assert_eq!(shown(&late.welcome["room"]), [""; 0]);
        assert_eq!(late.welcome["room"]["players"].column("moves")[..2], [9, 3]);
        assert_eq!(late.welcome["room"]["race"]["board"]["pegs"], json!([[1, 2, 3], [], []]));
    }
    assert_http_shows_no_board(&room);
    bob.come_back();
    assert_eq!(shown(&bob.welcome["room"]), ["Bob"]);
    assert_eq!(engine::route_of(&bob.welcome["log"]), THREE_DISKS[..3]);

    let results = bob.ask(json!({"type": "resign"}), "results");
    let boards = json!([
        {"player": ada.player, "board": {"game": "hanoi", "pegs": [[], [], [1, 2, 3]]}},
        {"player": bob.player, "board": {"game": "hanoi", "pegs": [[3], [1, 2], []]}},
    ]);
    assert_eq!(results["boards"], boards);
    assert_eq!(shown(&room.snapshot()), ["Ada", "Bob"]);
    engine::assert_replays(&site.record(&results), &results);
    let mut everybody = [&mut ada, &mut bob, &mut spectator, &mut latecomer, &mut late_spectator];
    assert_all_agree(&room, everybody.iter_mut().map(|client| &mut **client));
    everybody.iter().for_each(|client| assert_heard_only_its_own_moves(client));

    ada.configure(json!({"covered": false}));
    ada.start();
    ada.play(&THREE_DISKS[..1]);
    assert_like(&spectator.expect("moved"), json!({"n": 1, "from": 0, "to": 2}));
    assert_eq!(ada.ask(json!({"type": "end"}), "results").get("boards"), None);
}

#[test]
fn ghosts_and_rivals_are_covered_too_and_a_restart_uncovers_nothing() {
    let mut site = Site::start();
    let challenge = site.challenge(solo_run("Ghost", 10));
    let room = site.room_with(json!({"covered": true, "challenge": challenge, "rivals": [1]}));
    let mut spectator = room.watch();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    ada.wait_for(|room| room["players"].named("Ghost")["status"] == "finished");
    ada.play(&THREE_DISKS[..2]);
    bob.play(&THREE_DISKS[..1]);
    ada.refuse(json!({"type": "configure", "settings": {"covered": false}}), "wrong_phase");

    site.restart(Signal::TERM);
    assert_http_shows_no_board(&room);
    for (client, own) in [(&mut ada, &["Ada"][..]), (&mut bob, &["Bob"]), (&mut spectator, &[])] {
        client.come_back();
        assert_eq!(shown(&client.welcome["room"]), own);
    }
    ada.finish();
    // What is left of the rival's run is told just before the results.
    let results = bob.finish_the_race();
    assert_eq!(results["boards"].column("board").iter().filter(|board| engine::is_won(board)).count(), 4);
    assert_all_agree(&room, [&mut ada, &mut bob, &mut spectator]);
    [&ada, &bob, &spectator].into_iter().for_each(assert_heard_only_its_own_moves);
}

/// Past eight players, a move is written to the others later, and to many at once.
#[test]
fn a_big_room_s_word_race_is_covered_for_everybody() {
    let site = Site::start();
    let room = site.room_with(json!({"covered": true, "puzzle": WORD_KEY}));
    let mut racers = room.race(["Racer"; 10]);
    let route = racers[0].rest_of_the_route();
    racers.iter_mut().for_each(|racer| racer.send_moves(&route));
    for racer in &mut racers {
        racer.expect("results");
        assert_heard_only_its_own_moves(racer);
        assert_eq!(
            [racer.seen_of("moved").len(), racer.seen_of("progress").len()],
            [route.len(), 9 * route.len()]
        );
    }
    assert_all_agree(&room, &mut racers);
}
