//! The server is killed again and again under racing bots, and nothing that it announced goes missing.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

use crate::support::*;

const ROOMS: u64 = 4;

#[derive(Default)]
struct Progress {
    turns: AtomicU64,
    over: AtomicBool,
}

/// Stops the bots however the test ends.
struct Whistle<'a>(&'a Progress);

impl Drop for Whistle<'_> {
    fn drop(&mut self) {
        self.0.over.store(true, Relaxed);
    }
}

/// Sends `message`, and reads on until `done`, or until it had to come back and must look again.
fn attempt(bot: &mut Client, message: Option<Value>, done: impl Fn(&Value) -> bool) {
    if let Some(message) = message {
        bot.send(message);
    }
    loop {
        match bot.receive() {
            Some(event) if done(&event) || event["type"] == "error" => return,
            Some(_) => {}
            None => return bot.come_back(),
        }
    }
}

/// Races until the run is over and its last race has ended.
fn race_on(bot: &mut Client, mut random: Rng, progress: &Progress) {
    loop {
        let (room, me) = (bot.view(), bot.player.clone());
        let seat = bot.seat_in(&room);
        let own = |kind: &'static str| {
            let me = me.clone();
            move |event: &Value| event["type"] == kind && event["player"] == me
        };
        let between_races = room["phase"] == "lobby" || room["phase"] == "results";
        if between_races && progress.over.load(Relaxed) {
            // A start may be on its way, so only an acknowledged bow-out ends it.
            if seat["out"] == true {
                return;
            }
            attempt(bot, Some(json!({"type": "sit_out", "out": true})), own("presence"));
        } else if between_races && seat["ready"] == false {
            attempt(bot, Some(json!({"type": "ready", "ready": true})), own("presence"));
        } else if room["phase"] != "racing"
            || seat["status"] != "racing"
            || bot.rest_of_the_route().is_empty()
        {
            attempt(bot, None, |_| true);
        } else {
            match random.u8(..40) {
                0 => attempt(bot, Some(json!({"type": "resign"})), own("resigned")),
                1 | 2 => attempt(bot, Some(json!({"type": "hint"})), |event| event["type"] == "hint"),
                _ => {
                    let next = bot.rest_of_the_route()[0];
                    bot.send_moves(&[next]);
                    attempt(bot, None, own("moved"));
                }
            }
            progress.turns.fetch_add(1, Relaxed);
        }
    }
}

/// Checks all that `bot` was told against the stored races, and counts the announcements.
fn check_announcements(bot: &Client, records: &HashMap<Value, Value>) -> usize {
    let (mut race, mut resigned_from, mut checked) = (Value::Null, None, 0);
    for message in bot.heard() {
        let record = || records.get(&race).unwrap_or_else(|| panic!("the race of {message} is lost"));
        let run = |player: &Value| {
            let found = record()["standings"].items().iter().find(|run| run["player"] == *player);
            found.unwrap_or_else(|| panic!("the run of {message} is lost"))
        };
        let finish = || json!({"status": "finished", "moves": message["moves"], "ms": message["ms"], "stars": message["stars"]});
        match message["type"].text() {
            "welcome" => race = message["room"]["race"]["race"].clone(),
            "started" => {
                race = message["race"].clone();
                assert_eq!(records.get(&race).map(|record| &record["board"]), Some(&message["board"]));
            }
            "hint" => assert_eq!(run(&bot.player)["hinted"], true),
            "hinted" => assert_eq!(run(&message["player"])["hinted"], true),
            "resigned" => {
                assert_eq!(run(&message["player"])["status"], "resigned");
                if message["player"] == bot.player {
                    resigned_from = Some(race.clone());
                }
            }
            "finished" => assert_like(run(&message["player"]), finish()),
            "results" => engine::assert_replays(record(), message),
            // A bot that comes back while its resignation is being stored sees itself racing, and plays on.
            "error" if message["code"] == "not_racing" && resigned_from.as_ref() == Some(&race) => continue,
            "error" if !["busy", "wrong_phase"].contains(&message["code"].text()) => {
                panic!("a bot was told {message}")
            }
            _ => continue,
        }
        checked += 1;
    }
    checked
}

#[test]
fn nothing_announced_is_lost_however_often_the_server_is_killed() {
    let kills = std::env::var("HANOI_RACE_TEST_KILLS").map_or(6, |kills| kills.parse().unwrap());
    let mut site = Site::with("--no-rate-limits --lease 2s --restart-grace 1h --away-grace 1h");
    let settings = json!({"puzzle": "hanoi-4-scrambled", "time_limit_ms": 7_200_000});
    let rooms: Vec<_> = (0..ROOMS).map(|_| site.room_with(settings.clone())).collect();
    let mut bots: Vec<_> =
        rooms.iter().flat_map(|room| ["Ada", "Bob", "Cy"].map(|name| room.join(name))).collect();
    let (mut random, progress, mut visitors) = (Rng::with_seed(5), Progress::default(), Vec::new());

    std::thread::scope(|scope| {
        let _whistle = Whistle(&progress);
        for bot in &mut bots {
            let (random, progress) = (random.fork(), &progress);
            scope.spawn(move || race_on(bot, random, progress));
        }
        for kill in 0..kills {
            let due = progress.turns.load(Relaxed) + random.u64(20..300);
            wait_until("the bots have played on", || progress.turns.load(Relaxed) >= due);
            visitors.push(site.room().join("Visitor"));
            site.restart_node(kill % site.nodes.len(), Signal::KILL);
        }
    });

    visitors.iter_mut().for_each(Client::come_back);
    let mut records = HashMap::new();
    for races in rooms.iter().map(Room::races) {
        assert!(
            races.iter().rev().zip(1..).all(|(results, number)| results["number"] == number),
            "{races:?}"
        );
        for results in races {
            let record = site.record(&results);
            engine::assert_replays(&record, &results);
            assert_eq!(records.insert(results["race"].clone(), record), None, "stored twice");
        }
    }
    let checked: usize = bots.iter().map(|bot| check_announcements(bot, &records)).sum();
    let interrupted = records.values().filter(|record| record["interrupted"] == true).count();
    assert!(interrupted > 0, "no kill met a race");
    println!(
        "{kills} kills, {} races, {interrupted} interrupted, {checked} announcements found again",
        records.len()
    );
}
