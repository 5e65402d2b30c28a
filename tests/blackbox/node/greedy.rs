//! One address takes all that it may through its sockets, and another is served all the same.

use crate::support::*;

const GREEDY: &str = "192.0.2.1";
const OTHER: &str = "192.0.2.2";
const MB: u64 = 1_000_000;

fn behind_a_proxy(flags: &str) -> Site {
    Site::single(&format!("--trusted-proxy 127.0.0.1 {flags}"))
}

#[track_caller]
fn assert_refused(error: &Value, code: &str, cause: &str) {
    assert_like(error, json!({"type": "error", "code": code}));
    assert_mentions(error["message"].text(), cause);
    assert!(error["retry_after_ms"].number() > 0);
}

fn start() -> Value {
    json!({"type": "start"})
}

#[test]
fn by_default_a_loop_of_starts_with_a_long_ghost_is_refused() {
    let site = behind_a_proxy("");
    let challenge = site.challenge(longest_solo_run("Ghost", 1000));
    let room = || site.room_with(json!({"challenge": challenge, "time_limit_ms": 10_000}));
    let mut hosts: Vec<_> = (0..20).map(|_| room().join_from(GREEDY, "Ada")).collect();
    let refusal = (0..30).find_map(|_| {
        hosts.iter_mut().find_map(|host| {
            let answer = host.ask(start(), "started");
            if answer["type"] == "error" {
                return Some(answer);
            }
            host.ask(json!({"type": "end"}), "results");
            None
        })
    });
    assert_refused(&refusal.expect("a refusal within 600 starts"), "rate_limited", "starts");
    room().join_from(OTHER, "Bob").start();
}

#[test]
fn by_default_two_classes_take_up_a_challenge_that_holds_one_of_them_at_once() {
    let site = Site::single("");
    let names: [String; 35] = std::array::from_fn(|n| format!("Pupil {n}"));
    let mut class = site.room().race(names.each_ref().map(String::as_str));
    class.iter_mut().for_each(Client::send_the_rest);
    let settings = json!({"challenge": site.challenge(json!({"race": class[0].expect("results")["race"]}))});
    let mut pupils: Vec<_> = (0..70).map(|_| site.room_with(settings.clone()).join("Ada")).collect();
    pupils.iter().for_each(Client::ready);
    pupils.iter_mut().for_each(|pupil| drop(pupil.expect("started")));
}

#[test]
fn starts_are_limited_for_an_address_and_in_all_whether_by_start_or_by_ready() {
    for (flags, code, others_answer) in [
        ("--starts-per-minute 1", "rate_limited", "started"),
        ("--total-starts-per-minute 1", "busy", "error"),
    ] {
        let site = behind_a_proxy(flags);
        let room = site.room();
        let mut duel = ["Ada", "Bob"].map(|name| room.join_from(GREEDY, name));
        duel.iter().for_each(Client::ready);
        for racer in &mut duel {
            racer.expect("started");
            racer.finish();
        }
        duel[0].expect("results");
        for message in [start(), json!({"type": "ready", "ready": true})] {
            assert_refused(&duel[0].ask(message, "countdown"), code, "start");
        }
        assert_eq!(site.room().join_from(OTHER, "Cy").ask(start(), "started")["type"], others_answer);
    }
}

#[test]
fn rivals_count_as_starts_and_a_round_that_follows_by_itself_waits_for_its_allowance() {
    let site = behind_a_proxy("--starts-per-minute 60");
    let plan = json!({"rounds": ["hanoi-8", "hanoi-3"], "break_ms": 0});
    let room = site.room_with(json!({"match": plan, "rivals": vec![10; 7]}));
    let mut host = room.join_from(GREEDY, "Ada");
    host.start();
    host.ask(json!({"type": "resign"}), "results");
    host.expect("countdown");
    assert_refused(&site.room().join_from(GREEDY, "Ada").ask(start(), "started"), "rate_limited", "starts");
    site.room().join_from(OTHER, "Bob").start();
    assert_eq!(room.snapshot()["phase"], "countdown");
}

#[test]
fn another_player_pays_for_a_round_that_its_starter_cannot_afford() {
    let site = behind_a_proxy("--starts-per-minute 1");
    let room = site.room_with(json!({"match": {"rounds": ["hanoi-3", "hanoi-3"], "break_ms": 0}}));
    let (mut host, _guest) = (room.join_from(GREEDY, "Ada"), room.join_from(OTHER, "Bob"));
    host.start();
    host.ask(json!({"type": "end"}), "results");
    host.expect("started");
    assert_refused(&site.room().join_from(OTHER, "Bob").ask(start(), "started"), "rate_limited", "starts");
}

#[test]
fn a_spectator_pays_for_no_round() {
    let site = behind_a_proxy("--starts-per-minute 1");
    let room = site.room_with(json!({"match": {"rounds": ["hanoi-3", "hanoi-3"], "break_ms": 0}}));
    let _spectator = room.enter_from(OTHER, json!({"type": "watch"}));
    let mut host = room.join_from(GREEDY, "Ada");
    host.start();
    host.ask(json!({"type": "end"}), "results");
    host.expect("countdown");
    assert_eq!(site.room().join_from(OTHER, "Bob").ask(start(), "started")["type"], "started");
}

#[test]
fn by_default_thirty_five_duels_behind_one_address_rematch_back_to_back() {
    let site = Site::single("");
    std::thread::scope(|scope| {
        for room in (0..35).map(|_| site.room()).collect::<Vec<_>>() {
            scope.spawn(move || {
                let mut duel = ["Ada", "Bob"].map(|name| room.join(name));
                for _ in 0..15 {
                    duel.iter().for_each(Client::ready);
                    for racer in &mut duel {
                        racer.expect("started");
                        racer.send_the_rest();
                    }
                    duel.iter_mut().for_each(|racer| drop(racer.expect("results")));
                }
            });
        }
    });
}

#[test]
fn by_default_toggling_ready_is_limited_for_the_whole_address() {
    let site = behind_a_proxy("");
    let rooms = [(); 32].map(|()| site.room_with(json!({"auto_start": false})));
    let mut togglers = rooms.each_ref().map(|room| room.join_from(GREEDY, "Ada"));
    // Each socket stays within its own burst.
    for toggler in &togglers {
        (0..250).for_each(|n| toggler.send(json!({"type": "ready", "ready": n % 2 == 0})));
        toggler.say("ping");
    }
    for toggler in &mut togglers {
        std::iter::from_fn(|| toggler.receive()).find(|message| message["type"] == "pong").unwrap();
    }
    let refusals: Vec<_> = togglers.iter().flat_map(|toggler| toggler.seen_of("error")).collect();
    assert!((1..=6100).contains(&refusals.len()), "{} of 8,000 were refused", refusals.len());
    assert_refused(&refusals[0], "rate_limited", "changes");
    rooms[0].join_from(OTHER, "Bob").sit_out();
}

#[test]
fn joining_counts_as_a_change_and_giving_up_does_not() {
    let site = Site::single("--changes-per-minute 1");
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    let mut late = room.socket();
    late.say("watch");
    assert_eq!(late.expect_turned_away("rate_limited"), Some(1013));
    assert_eq!(ada.ask(json!({"type": "resign"}), "results")["type"], "results");
}

#[test]
fn messages_are_limited_over_all_of_an_address_s_sockets_by_their_length() {
    let site = behind_a_proxy("--messages-per-minute 60");
    let room = site.room();
    let long_ping = json!({"type": "ping", "t": "x".repeat(4000)});
    let answers: Vec<_> = [GREEDY, GREEDY, GREEDY, OTHER]
        .map(|address| {
            let mut socket = room.join_from(address, "Ada");
            socket.ask(long_ping.clone(), "pong");
            socket.ask(json!({"type": "ping"}), "pong")
        })
        .into();
    assert_eq!(json!(answers).column("type"), ["pong", "pong", "error", "pong"]);
    assert_refused(&answers[2], "rate_limited", "messages");
}

#[test]
fn the_moves_of_new_challenges_are_limited() {
    let site = Site::single("--messages-per-minute 1000");
    site.challenge(longest_solo_run("Ada", 10));
    assert_mentions(&site.post("/api/challenges", solo_run("Ada", 10)).refused(429, "rate_limited"), "moves");
}

#[test]
fn sockets_that_draw_too_much_output_are_closed_and_cannot_come_straight_back() {
    let site = behind_a_proxy("--socket-bytes-per-minute 100000 --heartbeat 1s");
    let room = site.room_with(json!({"challenge": site.challenge(longest_solo_run("Ghost", 0))}));
    let mut ada = room.join_from(GREEDY, "Ada");
    ada.start();
    assert_eq!(ada.expect_turned_away("rate_limited"), Some(1013));
    assert_refused(
        &room.try_socket(&[("x-forwarded-for", GREEDY)]).unwrap().expect("error"),
        "rate_limited",
        "bytes",
    );
    room.join_from(OTHER, "Bob");
}

#[test]
fn the_rooms_that_are_kept_in_memory_are_limited_by_their_size() {
    for (flag, code, others_answer) in
        [("--max-held-bytes-per-address", "rate_limited", "welcome"), ("--max-held-bytes", "busy", "error")]
    {
        let site = behind_a_proxy(&format!("{flag} 200000"));
        let small = [(); 3].map(|()| site.room().join_from(GREEDY, "Ada"));
        let challenge = site.challenge(longest_solo_run("Ghost", 1000));
        let big = site.room_with(json!({"challenge": challenge})).join_from(GREEDY, "Ada");
        let watch_from = |address| {
            let mut socket = site.room().try_socket(&[("x-forwarded-for", address)]).unwrap();
            socket.ask(json!({"type": "watch"}), "welcome")
        };
        assert_refused(&watch_from(GREEDY), code, "memory");
        assert_eq!(watch_from(OTHER)["type"], others_answer);
        drop((small, big));
        wait_until("the memory is given back", || site.metric("held_bytes") == 0.0);
        assert_eq!(watch_from(GREEDY)["type"], "welcome");
    }
}

#[test]
fn loading_rooms_is_limited_and_entering_one_that_is_in_memory_is_not() {
    let site = behind_a_proxy("--loads-per-minute 1");
    let (first, second) = (site.room(), site.room());
    let _ada = first.join_from(GREEDY, "Ada");
    let mut refused = second.try_socket(&[("x-forwarded-for", GREEDY)]).unwrap();
    assert_refused(&refused.expect("error"), "rate_limited", "rooms opened");
    let _bob = second.join_from(OTHER, "Bob");
    second.join_from(GREEDY, "Ada");
}

#[test]
fn coming_back_to_a_long_race_counts_as_loading_it() {
    let site = Site::single("--loads-per-minute 4 --message-burst 3000");
    let [mut ada] = site.room().race(["Ada"]);
    let mut spectator = ada.room.watch();
    ada.play(&THERE_AND_BACK.repeat(1000));
    let mut leave = |ada: &mut Client| {
        ada.cut();
        spectator.expect_like(json!({"type": "presence", "connected": false}));
    };
    leave(&mut ada);
    ada.come_back();
    leave(&mut ada);
    assert_refused(&ada.room.socket().ask(ada.hello_again(), "welcome"), "rate_limited", "rooms opened");
}

#[test]
fn sockets_that_never_join_are_limited_and_store_nothing() {
    let site = Site::single("--socket-bytes-per-minute 500000");
    let room = site.room();
    room.race(["Ada"]);
    wait_until("the race is parked", || site.database.sql("SELECT count(*) FROM parked_races") == "1");
    let stored_at = || site.database.sql("SELECT active_at FROM rooms WHERE racing = 1");
    let before = stored_at();
    let refusal = (0..100)
        .map(|_| room.socket().ask(json!({"type": "ping"}), "pong"))
        .find(|answer| answer["type"] == "error");
    assert_refused(&refusal.expect("a refusal"), "rate_limited", "bytes");
    // A new room's commit comes after any save of the first.
    site.room();
    assert_eq!(stored_at(), before);
}

#[test]
fn abandoned_races_with_long_ghosts_take_no_memory_even_after_a_restart() {
    let mut site = Site::single("--no-rate-limits");
    let settings =
        json!({"challenge": site.challenge(longest_solo_run("Ghost", 1000)), "time_limit_ms": 7_200_000});
    let is_all_parked = |site: &Site| {
        site.database.sql("SELECT count(*) FROM parked_races") == "720" && site.metric("rooms") == 0.0
    };
    let at_first = site.nodes[0].peak_memory();
    for _ in 0..720 {
        site.room_with(settings.clone()).race(["Ada"]);
    }
    wait_until("every race is parked", || is_all_parked(&site));
    assert!(site.nodes[0].peak_memory() < at_first + 80 * MB);
    site.restart(Signal::KILL);
    wait_until("every race is parked again", || is_all_parked(&site));
    assert!(site.nodes[0].peak_memory() < at_first + 20 * MB);
}

#[test]
fn ten_thousand_abandoned_races_cost_under_twenty_megabytes_and_all_end() {
    let mut site = Site::single("--restart-grace 0s");
    site.room().race(["Ada"]);
    site.stop_all(Signal::TERM);
    // Copies of that room, under codes that count up in the letters of a code.
    site.database.sql(
        "CREATE TEMP TABLE copies AS SELECT printf('%032x', value) AS race,
            replace(replace(printf('BBB-%03d-%03d', value / 1000, value % 1000), '0', 'B'), '1', 'C') AS room
            FROM generate_series(1, 9999);
        INSERT INTO rooms SELECT room, room || 'B', settings, challenge, host, stand_in, next_player, first_ghost,
            races, dailies, racing, active_at, owner, claims FROM copies, rooms;
        INSERT INTO seats SELECT copies.room, player, name, token_hash, bot, sitting_out, wins, stars, away_since
            FROM copies, seats;
        INSERT INTO races SELECT race, copies.room, number, puzzle, daily, par, shortest, ranking, time_limit_ms,
            started_at, interrupted, ended_at, fewest, results FROM copies, races;
        INSERT INTO runs SELECT copies.race, player, name, bot, ghost, self_reported, lag_ms, status, hinted, log
            FROM copies, runs",
    );
    let empty = Site::single("");
    empty.room().race(["Ada"]);
    site.start_all();
    wait_until("every race is parked", || site.database.sql("SELECT count(*) FROM parked_races") == "10000");
    assert!(site.nodes[0].peak_memory() < empty.nodes[0].peak_memory() + 20 * MB);

    site.database.sql("UPDATE races SET time_limit_ms = 1; UPDATE parked_races SET ends_at = 0");
    for ended in (1000..=10_000).step_by(1000) {
        let count = || site.database.sql("SELECT count(ended_at) FROM races").parse::<u32>().unwrap();
        wait_until("more races end", || count() >= ended);
    }
    assert!(site.nodes[0].peak_memory() < empty.nodes[0].peak_memory() + 40 * MB);
}

#[test]
fn another_address_gets_its_board_and_its_hints_before_a_queue_of_expert_boards() {
    let site = behind_a_proxy("--no-rate-limits");
    let room = |puzzle| site.room_with(json!({"puzzle": puzzle}));
    let mut hosts: Vec<_> = (0..500).map(|_| room("words-expert").join_from(GREEDY, "Ada")).collect();
    let mut bob = room("words-easy").join_from(OTHER, "Bob");
    hosts.iter().for_each(|host| host.send(start()));
    hosts.iter_mut().for_each(|host| drop(host.expect("countdown")));
    bob.start();
    bob.hint();
    hosts.iter_mut().for_each(|host| host.catch_up());
    assert!(hosts.iter().any(|host| host.seen_of("started").is_empty()), "Bob was served last");
}
