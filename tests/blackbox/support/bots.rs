//! Bots that race on in the background, whatever happens to the servers.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

use super::{Client, Value, json, wait_until};

#[derive(Default)]
pub struct Progress {
    turns: AtomicU64,
    over: AtomicBool,
}

impl Progress {
    /// Waits until the bots have taken so many more turns between them.
    pub fn wait_for_turns(&self, turns: u64) {
        let due = self.turns.load(Relaxed) + turns;
        wait_until("the bots have played on", || self.turns.load(Relaxed) >= due);
    }
}

/// Stops the bots however the test ends.
struct StopOnDrop<'a>(&'a Progress);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.over.store(true, Relaxed);
    }
}

/// Has `bots` race for as long as `meanwhile` runs, and then to the end of their last races.
pub fn race_during(bots: &mut [Client], mut random: Rng, meanwhile: impl FnOnce(&Progress)) {
    let progress = &Progress::default();
    std::thread::scope(|scope| {
        let _stop = StopOnDrop(progress);
        for bot in bots {
            let random = random.fork();
            scope.spawn(move || race_on(bot, random, progress));
        }
        meanwhile(progress);
    });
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
