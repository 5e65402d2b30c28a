//! A snapshot and the events after it give the exact state, and everybody sees one order.

use fastrand::Rng;

use crate::support::*;

fn shared_events(client: &Client) -> Vec<&Value> {
    client
        .seen
        .iter()
        .filter(|event| !["welcome", "pong", "error", "hint"].contains(&event["type"].text()))
        .collect()
}

/// Something that a player might send, whether or not it is allowed just now.
fn whim(random: &mut Rng, player: &Client, challenge: &str) -> Value {
    let room = player.view();
    let seat = player.seat_in(&room);
    let n = seat["moves"].number() + 1;
    let anybody = random.choice(room["players"].column("player"));
    let best = (seat["status"] == "racing" && !seat["board"].is_null())
        .then(|| engine::shortest_route(&seat["board"]));
    match (random.u8(..27), best.as_deref()) {
        (0, _) => json!({"type": "sit_out", "out": random.u8(..4) == 0}),
        (1, _) => json!({"type": "make_host", "player": anybody}),
        (24, _) => json!({"type": "rename", "player": anybody, "name": random.choice(["Ada", "Bob"])}),
        (25, _) => json!({"type": "disqualify", "player": anybody}),
        (26, None) => json!({"type": "configure", "settings": {"covered": random.bool()}}),
        (2, Some(_)) => json!({"type": "hint"}),
        (3, Some(_)) => json!({"type": "undo", "n": n}),
        (4, Some(_)) => json!({"type": random.choice(["resign", "end"])}),
        (5, Some(_)) => json!({"type": "move", "n": n, "from": random.u8(..3), "to": random.u8(..3)}),
        (_, Some([(from, to), ..])) => json!({"type": "move", "n": n, "from": from, "to": to}),
        (2..=4, _) => json!({"type": "configure", "settings": {"challenge": challenge}}),
        (5..=7, _) => json!({"type": "configure", "settings": {"puzzle": "hanoi-3-scrambled"}}),
        (8..=11, _) => json!({"type": "start"}),
        _ => json!({"type": "ready", "ready": random.u8(..5) > 0}),
    }
}

fn random_history(seed: u64, seats: usize) {
    println!("seed {seed}");
    let mut random = Rng::with_seed(seed);
    let site = Site::with("--no-rate-limits");
    let challenge = site.challenge(solo_run("Ghost", 40));
    let room = site.room_with(json!({"puzzle": "hanoi-3-scrambled", "countdown_ms": 20}));
    let mut spectators = vec![room.watch()];
    let mut players: Vec<_> = (0..seats).map(|_| room.join("Player")).collect();
    for step in 1.. {
        let index = random.usize(..seats);
        match random.u8(..60) {
            0 => players[index].come_back(),
            1 => spectators.insert(1, room.watch()),
            2 => {
                players[index].say("leave");
                players[index].closed();
                players[index] = room.join("Player");
            }
            _ => {
                let player = &mut players[index];
                player.catch_up();
                player.send(whim(&mut random, player, &challenge));
                player.send(json!({"type": "ping", "t": step}));
                while player.receive().expect("the socket stays open")["t"] != step {}
            }
        }
        spectators.truncate(3);
        if step % 100 == 0 {
            assert_all_agree(&room, players.iter_mut().chain(&mut spectators));
            if step >= 400 && room.races().len() >= 3 {
                break;
            }
        }
    }
    for results in room.races() {
        engine::assert_replays(&site.record(&results), &results);
    }
}

#[test]
fn views_equal_the_state_through_a_random_history() {
    random_history(1, 3);
}

/// Past eight players, rivals' moves are held back to share a write.
#[test]
fn views_equal_the_state_in_a_big_room() {
    random_history(2, 10);
}

#[test]
fn everybody_sees_the_same_order_and_latecomers_miss_nothing() {
    let site = Site::with("--no-rate-limits");
    let room = site.room();
    let mut spectator = room.watch();
    let mut racers = room.race(["Racer"; 10]);
    let mut latecomers = std::thread::scope(|scope| {
        for racer in &mut racers {
            scope.spawn(|| {
                for _ in 0..20 {
                    racer.play(&THERE_AND_BACK);
                }
                racer.finish();
            });
        }
        (0..6).flat_map(|_| [room.watch(), room.join("Late")]).collect::<Vec<_>>()
    });
    spectator.expect("results");
    let story = |client: &Client| {
        let events = shared_events(client).into_iter().skip_while(|event| event["type"] != "countdown");
        events.take_while(|event| event["type"] != "results").cloned().collect::<Vec<_>>()
    };
    for racer in &mut racers {
        racer.expect("results");
        assert_eq!(story(racer), story(&spectator));
    }
    assert_all_agree(&room, racers.iter_mut().chain(&mut latecomers));
}
