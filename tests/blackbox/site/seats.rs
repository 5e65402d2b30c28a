//! Who is in a room, and under what name.

use crate::support::*;

#[test]
fn the_first_to_join_is_host_and_the_others_are_announced() {
    let site = Site::start();
    let room = site.room();
    let mut ada = room.join("Ada");
    assert_like(
        &ada.welcome,
        json!({"protocol": 1, "player": 0, "log": [], "room": {"room": room.id, "host": 0}}),
    );
    let bot = room.enter(json!({"type": "join", "name": "Bot", "bot": true}));
    let seat =
        json!({"player": 1, "name": "Bot", "connected": true, "ready": false, "out": false, "bot": true});
    assert_like(&ada.expect_like(json!({"type": "presence", "player": 1})), seat);
    assert_ne!(ada.welcome["token"], bot.welcome["token"]);
    let idle = json!({"status": null, "board": null, "moves": 0, "bot": false, "ghost": false});
    assert_like(&bot.welcome["room"], json!({"host": 0, "players": [idle, {"bot": true}]}));
}

#[test]
fn names_are_trimmed_and_normalised_and_otherwise_left_as_they_are() {
    let site = Site::start();
    let room = site.room();
    let family = "👨‍👩‍👧‍👦";
    let (longest, families) = ("x".repeat(24), family.repeat(3));
    let kept = ["李明", "مريم", family, "<b>x</b>", "=1+1", "O'Brien\"; --", &longest, &families];
    let names = [("  Ada\t", "Ada"), ("Zoe\u{308}", "Zoë")].into_iter().chain(kept.map(|name| (name, name)));
    for (typed, seated) in names {
        let player = room.join(typed);
        assert_eq!(player.seat_in(&room.snapshot())["name"], seated);
    }
}

#[test]
fn a_taken_name_gets_a_number() {
    let site = Site::start();
    let room = site.room();
    let longest = "x".repeat(24);
    let _seated = ["Zoë", "Zoë", "Zoe\u{308} ", &longest, &longest].map(|name| room.join(name));
    let names = room.snapshot()["players"].column("name");
    assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), 5, "{names:?}");
    assert!(names[1].text().starts_with("Zoë") && names[1].text().contains('2'), "{names:?}");
}

#[test]
fn a_blank_or_overlong_name_is_refused_and_another_may_be_tried() {
    let site = Site::start();
    let room = site.room();
    let mut socket = room.socket();
    let (long, piled_up) = ("x".repeat(25), format!("a{}", "\u{301}".repeat(600)));
    for name in ["", " \t\n", "\u{200b}\u{200d}", "\u{202e}", "\u{3164}", "\0", &long, &piled_up] {
        socket.refuse(json!({"type": "join", "name": name}), "bad_name");
    }
    let ada = Client::enter(&room, socket, json!({"type": "join", "name": "Ada"}));
    assert_eq!(ada.welcome["room"]["players"].column("name"), ["Ada"]);
}

#[test]
fn control_characters_never_get_into_a_name() {
    let site = Site::start();
    let room = site.room();
    for name in ["A\0da", "A\r\nda", "A\u{1b}[2Jda", "A\u{202e}da"] {
        let mut socket = room.socket();
        socket.send(json!({"type": "join", "name": name}));
        let answer = socket.receive().unwrap();
        assert!(answer["type"] == "welcome" || answer["code"] == "bad_name", "{answer}");
    }
    let names = room.join("Ada").welcome["room"]["players"].column("name");
    assert!(
        names.iter().all(|name| !name.text().contains(|c: char| c.is_control() || c == '\u{202e}')),
        "{names:?}"
    );
}

#[test]
fn the_watch_id_gives_no_seat() {
    let site = Site::start();
    let room = site.room();
    let ada = room.join("Ada");
    let mut socket = room.known_as(&room.watch_id).socket();
    socket.refuse(json!({"type": "join", "name": "Eve"}), "not_a_player");
    socket.refuse(ada.hello_again(), "not_a_player");
    let spectator = Client::enter(&room, socket, json!({"type": "watch"}));
    assert_like(
        &spectator.welcome,
        json!({"player": null, "token": null, "log": [], "room": {"players": [{}]}}),
    );
}

#[test]
fn spectators_are_counted_as_they_come_and_go() {
    let site = Site::start();
    let room = site.room();
    let mut ada = room.join("Ada");
    let mut spectators = vec![room.watch(), room.watch(), room.enter(json!({"type": "watch"}))];
    ada.wait_for(|room| room["spectators"] == 3);
    spectators.truncate(1);
    ada.wait_for(|room| room["spectators"] == 1);
}

#[test]
fn a_crowd_arriving_is_announced_once_a_second_at_most() {
    let site = Site::start();
    let room = site.room();
    let mut ada = room.join("Ada");
    let began = std::time::Instant::now();
    let _crowd: Vec<_> = (0..30).map(|_| room.watch()).collect();
    ada.wait_for(|room| room["spectators"] == 30);
    let counts = ada.seen_of("room").into_iter().filter(|room| room["spectators"] != 0).count();
    assert!(
        counts as u64 <= began.elapsed().as_secs() + 1,
        "{counts} announcements in {:?}",
        began.elapsed()
    );
}

#[test]
fn a_friend_who_arrives_after_the_start_watches_and_is_seated_for_the_next_race() {
    let site = Site::start();
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    ada.play(&THREE_DISKS[..1]);
    let mut bob = room.join("Bob");
    let players =
        json!([{"status": "racing", "board": {"pegs": [[2, 3], [], [1]]}}, {"status": null, "board": null}]);
    assert_like(&bob.welcome["room"], json!({"phase": "racing", "players": players}));
    bob.refuse(json!({"type": "move", "n": 1, "from": 0, "to": 2}), "not_racing");
    ada.finish();
    assert_eq!(bob.expect("results")["standings"].column("name"), ["Ada"]);
    ada.ready();
    bob.ready();
    assert_eq!(bob.expect("countdown")["racers"], json!([0, 1]));
}

#[test]
fn a_late_spectator_gets_every_live_board_or_the_last_results() {
    let site = Site::start();
    let room = site.room();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    ada.play(&THREE_DISKS[..2]);
    bob.play(&[(0, 1)]);
    let boards =
        json!([{"board": {"pegs": [[3], [2], [1]]}, "moves": 2}, {"board": {"pegs": [[2, 3], [1], []]}}]);
    assert_like(
        &room.watch().welcome["room"],
        json!({"phase": "racing", "race": {"par": 7}, "players": boards}),
    );
    ada.finish();
    let results = bob.finish_the_race();
    let last = json!([{"race": results["race"], "standings": results["standings"]}]);
    assert_like(&room.watch().welcome["room"], json!({"phase": "results", "history": last}));
}

#[test]
fn leaving_gives_up_the_seat_for_good() {
    let site = Site::start();
    let room = site.room();
    let (mut ada, mut bob) = (room.join("Ada"), room.join("Bob"));
    bob.say("leave");
    assert_eq!(bob.closed(), Some(1000));
    assert_eq!(ada.expect("left")["player"], bob.player);
    room.socket().refuse(bob.hello_again(), "bad_token");
    let namesake = room.join("Bob");
    assert_ne!(namesake.player, bob.player);
    assert_eq!(room.snapshot()["players"].column("name"), ["Ada", "Bob"]);
}

#[test]
fn a_token_opens_only_its_own_seat_in_its_own_room() {
    let site = Site::start();
    let (room, other) = (site.room(), site.room());
    let (ada, _bob) = (room.join("Ada"), other.join("Bob"));
    let mut socket = other.socket();
    socket.refuse(ada.hello_again(), "bad_token");
    socket.refuse(json!({"type": "join", "name": "Bob", "token": "guess"}), "bad_token");
    let back = room.enter(json!({"type": "join", "name": "Renamed", "token": ada.welcome["token"]}));
    assert_eq!(back.welcome["room"]["players"].column("name"), ["Ada"]);
}

#[test]
fn two_classes_join_from_one_address_and_a_room_seats_sixty_four() {
    let site = Site::start();
    let (full, other) = (site.room(), site.room());
    let _pupils: Vec<_> = std::thread::scope(|scope| {
        let rooms = (0..70).map(|pupil| if pupil < 64 { &full } else { &other });
        let joining: Vec<_> = rooms.map(|room| scope.spawn(|| room.join("Pupil"))).collect();
        joining.into_iter().map(|pupil| pupil.join().unwrap()).collect()
    });
    full.refuse_join("One more", "room_full");
    assert_eq!(full.watch().welcome["room"]["players"].items().len(), 64);
}

#[test]
fn a_full_room_holds_the_seat_of_one_who_has_just_dropped() {
    let site = Site::with("--max-players 2");
    let room = site.room();
    let (mut ada, mut bob) = (room.join("Ada"), room.join("Bob"));
    bob.cut();
    ada.expect_like(json!({"type": "presence", "player": 1, "connected": false}));
    room.refuse_join("Cy", "room_full");
    bob.come_back();
}

#[test]
fn seats_of_those_long_away_are_freed_when_needed_and_past_results_keep_their_names() {
    let site = Site::with("--max-players 2 --seat-hold 200ms");
    let room = site.room();
    let [mut ada, mut bob] = room.race(["Ada", "Bob"]);
    bob.finish();
    ada.finish_the_race();
    bob.cut();
    let _cy = eventually("a seat is freed", || {
        let mut socket = room.socket();
        socket.send(json!({"type": "join", "name": "Cy"}));
        (socket.receive()?["code"] != "room_full").then_some(socket)
    });
    assert_eq!(ada.expect("left")["player"], bob.player);
    assert_eq!(room.snapshot()["players"].column("name"), ["Ada", "Cy"]);
    room.races()[0]["standings"].named("Bob");
    room.socket().refuse(bob.hello_again(), "bad_token");
}

#[test]
fn a_join_with_a_new_token_can_be_repeated() {
    let site = Site::start();
    let room = site.room_with(json!({"auto_start": false, "locked": true}));
    let token = "0123456789abcdef".repeat(2);
    let join = json!({"type": "join", "name": "Teacher", "new_token": token});
    let mut unheard = room.enter(join.clone());
    let again = room.enter(join);
    unheard.expect_error("replaced");
    let seated = json!({"host": 0, "players": [{"name": "Teacher", "connected": true}]});
    assert_like(&again.welcome, json!({"player": 0, "token": token, "room": seated}));

    let weak = json!({"type": "join", "name": "Bo", "new_token": "1234"});
    assert_mentions(room.socket().refuse(weak, "bad_token")["message"].text(), "32 hex digits");
}
