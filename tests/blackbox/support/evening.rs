//! A match of three rounds between two people and a computer rival, for tests that interrupt it.

use super::{Client, Json, Room, Site, THREE_DISKS, Value, assert_like, engine, json};

pub struct Evening {
    pub room: Room,
    pub ada: Client,
    pub bob: Client,
}

impl Evening {
    /// No player is given up on while a test runs.
    pub const FLAGS: &str = "--lease 2s --restart-grace 1h";

    /// Ada has won the first round. She came through the first node, which so owns the room.
    pub fn in_a_break(site: &Site) -> Self {
        let plan =
            json!({"rounds": ["hanoi-3", "hanoi-3", "hanoi-3"], "break_ms": 120_000, "handicap": true});
        let room = site.room_with(json!({"match": plan, "rivals": [1], "last_call_ms": 600_000}));
        let through = |node: usize, name| {
            let mut player = room.via(site.nodes[node % site.nodes.len()].address).join(name);
            player.room = room.clone();
            player
        };
        let (mut ada, mut bob) = (through(0, "Ada"), through(1, "Bob"));
        ada.start();
        bob.expect("started");
        // A wait grows from the winner's time, which must so be more than nothing.
        room.wait_past(&json!({"ms": 0}));
        room.wait_past(&ada.finish());
        bob.finish_the_race();
        ada.expect("results");
        Self { room, ada, bob }
    }

    /// In the second round, where Ada has a wait. Bob has finished, and so brought the last call.
    pub fn in_a_round(site: &Site) -> Self {
        let mut evening = Self::in_a_break(site);
        evening.begin_round();
        evening.bob.finish();
        evening.bob.expect("last_call");
        evening
    }

    fn begin_round(&mut self) {
        self.ada.ready();
        // She may be ready already, and saying so again after the countdown would be refused.
        self.ada.ping();
        self.bob.ready();
        self.ada.expect("started");
        self.bob.expect("started");
    }

    /// Both come back after `interrupt`, find the match as it was, and play it to its end.
    #[track_caller]
    pub fn assert_survives(mut self, site: &mut Site, interrupt: impl FnOnce(&mut Site)) {
        let facts = |room: &Value| {
            let (race, waits) = (&room["race"], room["players"].column("wait_ms"));
            json!([room["phase"], room["match"], room["next_puzzle"], race["race"], race["last_call"], waits])
        };
        let before = self.room.snapshot();
        interrupt(site);
        self.ada.come_back();
        if before["phase"] == "results" {
            // Alone she is ready, but the round waits for Bob.
            self.ada.ask(json!({"type": "ready", "ready": true}), "presence");
        }
        self.bob.come_back();
        assert_eq!(facts(&self.bob.view()), facts(&before));

        if before["phase"] == "results" {
            self.begin_round();
            self.bob.finish();
        }
        let wait_ms = self.room.snapshot()["players"].named("Ada")["wait_ms"].clone();
        assert!(wait_ms.number() > 0);
        self.room.wait_past(&json!({"ms": wait_ms}));
        self.ada.play(&THREE_DISKS[..6]);
        self.ada.ask(json!({"type": "end"}), "results");
        self.bob.expect("results");
        self.begin_round();
        self.ada.say("resign");
        let last = self.bob.ask(json!({"type": "resign"}), "results");

        let table = json!([
            {"name": "Bolt", "level": 1, "by_round": [1, 2, 3]},
            {"name": "Bob", "by_round": [2, 3, 0]},
            {"name": "Ada", "by_round": [3, 0, 0]},
        ]);
        assert_like(&last["match"], json!({"round": 3, "over": true, "table": table}));
        let races = self.room.races();
        assert_eq!(races[1]["standings"].named("Ada")["wait_ms"], wait_ms);
        races.iter().for_each(|results| engine::assert_replays(&site.record(results), results));
    }
}
