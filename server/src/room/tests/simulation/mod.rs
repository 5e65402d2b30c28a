//! Random histories of races and matches, with drops, repeats, time-outs, failed saves and crashes, checked after every step.
//!
//! `HANOI_RACE_SIMULATION_SEED=N cargo test -p hanoi-race simulation` runs one history again.

mod checks;
mod covering;
mod follower;
mod recount;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hanoi_race_shared::protocol::{ClientMessage, Phase, PlayerId, ServerMessage};
use hanoi_race_shared::{Budget, Move};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use serde_json::json;

use self::checks::Tally;
use self::covering::SecretRacer;
use self::follower::Follower;
use super::ghosts::challenge;
use super::world::{WEEK_MS, World, change, limits};
use crate::ids::{Access, ConnId};
use crate::room::{Change, Command, FromSocket, Room, RoomLimits};

const HISTORIES: u64 = 10_000;
const STEPS: usize = 120;
/// A match needs more, to get past its first round.
const MATCH_STEPS: usize = 300;

struct History {
    world: World,
    dice: StdRng,
    followers: BTreeMap<ConnId, Follower>,
    /// Every token that was ever given, whether or not its seat is still there.
    tokens: BTreeMap<PlayerId, String>,
    secret: Option<SecretRacer>,
}

#[test]
fn random_histories_keep_every_promise() {
    let chosen = std::env::var("HANOI_RACE_SIMULATION_SEED").ok().map(|seed| seed.parse().unwrap());
    let seeds = chosen.map_or(0..HISTORIES, |seed| seed..seed + 1);
    let run_half = |half| {
        let mut tally = Tally::default();
        for seed in seeds.clone().filter(|seed| seed % 2 == half) {
            let run = catch_unwind(AssertUnwindSafe(|| History::new(seed, None).run(&mut tally)));
            assert!(run.is_ok(), "failed with HANOI_RACE_SIMULATION_SEED={seed}");
        }
        println!("{tally:?}");
        tally.counts()
    };
    let (odd, even) = std::thread::scope(|scope| {
        let (odd, even) = (scope.spawn(|| run_half(1)), run_half(0));
        (odd.join().unwrap(), even)
    });
    // Histories that went nowhere would pass every check.
    assert!(chosen.is_some() || odd.iter().zip(even).all(|(odd, even)| odd + even > 1000));
}

impl History {
    fn new(seed: u64, secret: Option<SecretRacer>) -> Self {
        let mut dice = StdRng::seed_from_u64(seed);
        let limits = RoomLimits { max_players: 4, seat_hold: 60_000, ..limits() };
        let world = World::new(any_settings(&mut dice, secret.as_ref()), limits);
        Self { world, dice, followers: BTreeMap::new(), tokens: BTreeMap::new(), secret }
    }

    fn run(mut self, tally: &mut Tally) {
        let has_match = self.world.disk.header.settings.r#match.is_some();
        for _ in 0..if has_match { MATCH_STEPS } else { STEPS } {
            self.step(tally);
            self.check(tally);
        }
        // Left alone, every room comes to rest.
        self.disconnect_all();
        self.world.wait(3 * 3_600_000, |world| world.settle());
        assert!(self.world.room.is_idle() && self.snapshot().phase != Phase::Racing);
        self.somebody_can_become_host(tally);
    }

    /// Whichever tokens have been lost by then: one who has any seat will do, and so will one who has none.
    fn somebody_can_become_host(&mut self, tally: &mut Tally) {
        self.world.load_after(WEEK_MS);
        let seats = self.world.disk.seats.iter().map(|seat| self.tokens.get(&seat.player).cloned());
        let token = seats.chain([None]).choose(&mut self.dice).flatten();
        let conn = self.world.connect(Access::Play);
        self.world.say(conn, ClientMessage::Join { name: "Di".into(), token, new_token: None, bot: false });
        self.world.settle();
        let player = self.world.room.connections.get(conn).unwrap().player().unwrap();
        tally.claims += u32::from(self.snapshot().host != Some(player));
        self.world.say(conn, ClientMessage::ClaimHost);
        self.world.say(conn, ClientMessage::Configure { settings: json!({"locked": false}) });
        self.world.settle();
        assert_eq!((self.snapshot().host, self.snapshot().settings.locked), (Some(player), false));
    }

    fn say(&mut self, conn: ConnId, mut message: ClientMessage) {
        if let Some(secret) = &mut self.secret {
            secret.choose_move(&self.world, conn, &mut message);
        }
        self.world.say(conn, message);
    }

    fn disconnect_all(&mut self) {
        for conn in self.world.sockets.keys().copied().collect::<Vec<_>>() {
            self.world.disconnect(conn);
        }
        self.world.settle();
    }

    /// Leaving memory and coming back changes nothing, even in mid-race.
    fn leave_memory(&mut self, tally: &mut Tally) {
        self.disconnect_all();
        while !self.world.room.is_idle() {
            self.world.wait(100, World::settle);
        }
        self.check(tally);
        let state = |room: &Room| {
            let race = room.rules.stage().latest_race().map(|(race, _)| race.header.interrupted);
            (room.outbox.uncovered_snapshot(0), room.rules.parking(), race)
        };
        let before = state(&self.world.room);
        self.world.load_after(0);
        assert_eq!(state(&self.world.room), before);
        assert!(self.world.room.is_idle());
        tally.parked += u32::from(before.1.is_some());
    }

    fn step(&mut self, tally: &mut Tally) {
        let anybody = self.world.sockets.keys().copied().choose(&mut self.dice);
        match (self.dice.random_range(0..100), anybody) {
            (0..2, _) => self.crash(tally),
            (2, _) => self.leave_memory(tally),
            (3..8, _) | (_, None) => self.arrive(),
            (8..11, Some(conn)) => self.world.disconnect(conn),
            (11..19, _) => {
                let ms =
                    *[1, 30, 30, 600, 600, 3_000, 3_000, 40_000, 130_000].choose(&mut self.dice).unwrap();
                self.world.wait(ms, |_| {});
            }
            (19..21, _) => self.world.flush_journal(),
            (21, _) => {
                // The commit may have gone through though the answer was lost.
                if self.dice.random() {
                    self.world.write();
                }
                self.world.fail_commit();
            }
            (22, _) => self.world.handle(Command::JournalStalled),
            (23, Some(conn)) => self
                .world
                .handle(Command::Socket(conn, FromSocket::Lag { ms: self.dice.random_range(0..500) })),
            (24, Some(conn)) => {
                let change = Box::new(Ok(any_settings(&mut self.dice, self.secret.as_ref())));
                self.world.handle(Command::Socket(conn, FromSocket::Configure(change)));
            }
            (25..45, Some(conn)) => {
                let message = self.any_message(conn);
                self.say(conn, message);
            }
            (45, _) if self.dice.random_ratio(1, 3) => self.world.stand_still(4_000),
            (_, Some(conn)) => self.make_progress(conn),
        }
        if self.dice.random_ratio(2, 3) {
            self.world.commit();
        }
        if self.dice.random_ratio(2, 3) {
            self.world.run_job();
        }
    }

    fn arrive(&mut self) {
        let access = if self.dice.random_ratio(1, 8) { Access::Watch } else { Access::Play };
        let conn = self.world.connect(access);
        let token =
            self.tokens.values().choose(&mut self.dice).filter(|_| self.dice.random_ratio(2, 3)).cloned();
        let name = ["Ada", "Bo", "ada", "李明", " "].choose(&mut self.dice).unwrap().to_string();
        // So few that joins repeat, also while their seats are being stored.
        let new_token =
            self.dice.random_ratio(1, 3).then(|| self.dice.random_range(0..3).to_string().repeat(32));
        let join = ClientMessage::Join { name, token, new_token, bot: self.dice.random_ratio(1, 10) };
        self.world.say(conn, if access == Access::Watch { ClientMessage::Watch } else { join });
    }

    /// What a sensible player would send, going by what they have been told.
    fn make_progress(&mut self, conn: ConnId) {
        let at = *[None, Some(0), Some(700), Some(6_000)].choose(&mut self.dice).unwrap();
        let own = self.followers.get(&conn).and_then(Follower::own);
        let step = own.filter(|_| self.followers[&conn].is_racing()).and_then(|own| {
            let Move { from, to } = own.board?.hint(&mut Budget::unlimited()).unwrap()?;
            Some(ClientMessage::Move { n: own.moves + 1, from, to, race: None, at })
        });
        let otherwise =
            if self.dice.random() { ClientMessage::Start } else { ClientMessage::Ready { ready: true } };
        self.say(conn, step.unwrap_or(otherwise));
    }

    fn any_message(&mut self, conn: ConnId) -> ClientMessage {
        let moves = self.followers.get(&conn).and_then(Follower::own).map_or(0, |own| own.moves);
        let dice = &mut self.dice;
        let n = (moves + dice.random_range(0..4)).saturating_sub(1);
        match dice.random_range(0..31) {
            0..9 => ClientMessage::Move {
                n,
                from: dice.random_range(0..4),
                to: dice.random_range(0..3),
                race: None,
                at: None,
            },
            9..12 => ClientMessage::Undo { n, race: None, at: None },
            12..14 => ClientMessage::Hint,
            14 => ClientMessage::Resign,
            15 => ClientMessage::Leave,
            16 if dice.random_ratio(1, 3) => ClientMessage::EndMatch,
            16 => ClientMessage::End,
            17 => ClientMessage::Kick { player: dice.random_range(0..5) },
            18 => ClientMessage::MakeHost { player: dice.random_range(0..5) },
            19 => ClientMessage::SitOut { out: dice.random_ratio(1, 3) },
            20 => ClientMessage::Ready { ready: dice.random() },
            21 => ClientMessage::Ping { t: json!(n) },
            22 => ClientMessage::Configure { settings: json!({"locked": dice.random_ratio(1, 4)}) },
            23..27 => ClientMessage::Disqualify { player: dice.random_range(0..5), race: None },
            27..29 => ClientMessage::Rename {
                name: ["Cy", "bo", "\0"].choose(dice).unwrap().to_string(),
                player: dice.random::<bool>().then(|| dice.random_range(0..5)),
            },
            29 => ClientMessage::ClaimHost,
            _ => ClientMessage::Watch,
        }
    }

    fn crash(&mut self, tally: &mut Tally) {
        if self.dice.random() {
            self.world.write();
        }
        let (told, stored) = (self.snapshot(), self.world.room.is_saved() && self.world.journal.is_empty());
        self.world.crash(*[0, 200, 20_000, 2_000_000].choose(&mut self.dice).unwrap());
        self.followers.clear();
        checks::nothing_announced_is_lost(&told, &self.snapshot(), stored);
        tally.rebuilds += 1;
        tally.rebuilt_matches += u32::from(told.r#match.is_some());
    }

    fn snapshot(&self) -> hanoi_race_shared::protocol::Snapshot {
        self.world.snapshot()
    }

    fn check(&mut self, tally: &mut Tally) {
        self.world.sockets.retain(|_, socket| socket.close_code.is_none());
        self.followers.retain(|conn, _| self.world.sockets.contains_key(conn));
        for (conn, socket) in &mut self.world.sockets {
            for message in socket.inbox.drain(..) {
                if let ServerMessage::Welcome { player, token, log, room, .. } = message {
                    self.tokens.extend(player.zip(token));
                    assert!(self.followers.insert(*conn, Follower::new(player, &log, *room)).is_none());
                } else if let Some(follower) = self.followers.get_mut(conn) {
                    follower.hear(message);
                }
            }
        }
        let announced = self.snapshot();
        self.followers.values().for_each(|follower| follower.assert_knows(&announced));
        checks::what_is_told_is_true(&self.world);
        for event in std::mem::take(&mut self.world.events) {
            tally.renames += u32::from(matches!(event, ServerMessage::Renamed { .. }));
            tally.amended += u32::from(matches!(event, ServerMessage::Amended { .. }));
            if let ServerMessage::Results(results) | ServerMessage::Amended { results } = event {
                checks::standings_equal_a_replay(&results, &self.world.disk, tally);
                let most_rows = 2 * self.world.room.rules.limits().max_players;
                recount::the_table_equals_a_recount(&results, &self.world.stored_results, most_rows, tally);
            }
        }
    }
}

fn any_settings(dice: &mut StdRng, secret: Option<&SecretRacer>) -> Change {
    const PUZZLES: [&str; 5] = ["hanoi-3", "hanoi-3", "hanoi-3-scrambled", "hanoi-3-scrambled", "words-easy"];
    let rivals: Vec<u8> = (0..dice.random_range(-2..3)).map(|_| dice.random_range(7..=10)).collect();
    let mut settings = json!({
        "puzzle": (PUZZLES.choose(dice)),
        "ranking": (["fastest", "fewest"].choose(dice)),
        "countdown_ms": ([0, 0, 0, 500].choose(dice)),
        "time_limit_ms": ([5_000, 900_000, 900_000].choose(dice)),
        "auto_start": dice.random_ratio(4, 5),
        "hints": dice.random_ratio(4, 5),
        "last_call_ms": ([None, Some(1_000), Some(30_000)].choose(dice)),
        "rivals": rivals,
        "covered": (secret.map_or(dice.random_ratio(1, 3), |secret| secret.is_covered)),
        "nicknames": dice.random_ratio(1, 8),
    });
    if dice.random_ratio(1, 3) {
        let rounds: Vec<_> = (0..dice.random_range(2..5)).map(|_| PUZZLES.choose(dice)).collect();
        let (break_ms, handicap) = ([0, 500, 8_000].choose(dice), settings["ranking"] == "fastest");
        settings["match"] = json!({"rounds": rounds, "break_ms": break_ms, "handicap": handicap});
        return change(settings, None);
    }
    change(settings, dice.random_ratio(1, 4).then(challenge))
}
