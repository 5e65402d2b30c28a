//! A player or spectator who has been welcomed.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::{Json, Room, Socket, Value, engine, eventually, json, view};

pub struct Client {
    socket: Socket,
    /// Where it comes back to.
    pub room: Room,
    pub welcome: Value,
    /// Null for a spectator.
    pub player: Value,
    /// Its moves in the race named beside them, kept to be sent again.
    moves: Vec<(u8, u8)>,
    race: Value,
    /// What it had read on its earlier sockets.
    earlier: Vec<Value>,
    /// The room after this many of the socket's messages, so that each is applied only once.
    known: RefCell<(usize, Value)>,
}

impl Client {
    #[track_caller]
    pub fn enter(room: &Room, mut socket: Socket, hello: Value) -> Self {
        socket.send(hello);
        let welcome = socket.expect("welcome");
        let (player, race) = (welcome["player"].clone(), welcome["room"]["race"]["race"].clone());
        let moves = engine::route_of(&welcome["log"]);
        let known = RefCell::new((0, welcome["room"].clone()));
        Self { socket, room: room.clone(), known, welcome, player, moves, race, earlier: Vec::new() }
    }

    /// The first message that takes this client's place back.
    pub fn hello_again(&self) -> Value {
        match &self.welcome["token"] {
            Value::Null => json!({"type": "watch"}),
            token => json!({"type": "join", "name": "", "token": token}),
        }
    }

    /// Reconnects as the protocol says: with the token, then every move that the snapshot lacks.
    #[track_caller]
    pub fn come_back(&mut self) {
        self.cut();
        let (socket, welcome) = eventually("the room lets its client back", || {
            let mut socket = self.room.try_socket(&[]).ok()?;
            socket.send(self.hello_again());
            let answer = socket.receive().filter(|answer| answer["code"] != "busy")?;
            assert_eq!(answer["type"], "welcome", "{answer}");
            Some((socket, answer))
        });
        assert_eq!(welcome["player"], self.player, "the same seat");
        self.earlier.extend(std::mem::replace(&mut self.socket, socket).seen);
        self.known = RefCell::new((0, welcome["room"].clone()));
        self.welcome = welcome;
        if self.welcome["room"]["phase"] == "racing" && self.welcome["room"]["race"]["race"] == self.race {
            (self.welcome["log"].items().len()..self.moves.len())
                .for_each(|index| self.send(self.kept_move(index)));
        }
    }

    /// Reads on, coming back as often as it takes, until the room as this client knows it passes `test`.
    #[track_caller]
    pub fn persist_until(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        let mut room = self.view();
        while !test(&room) {
            match self.receive() {
                Some(event) => view::apply(&mut room, &event, &self.player),
                None => {
                    self.come_back();
                    room = self.view();
                }
            }
        }
        room
    }

    /// Reads on, on this socket, until the room as this client knows it passes `test`.
    #[track_caller]
    pub fn wait_for(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        let mut room = self.view();
        while !test(&room) {
            let event = self.receive().expect("the socket stays open");
            assert_ne!(event["type"], "error", "{event}");
            view::apply(&mut room, &event, &self.player);
        }
        room
    }

    /// Its own entry in `room`.
    #[track_caller]
    pub fn seat_in(&self, room: &Value) -> Value {
        let seat = room["players"].items().iter().find(|seat| seat["player"] == self.player);
        seat.unwrap_or_else(|| panic!("player {} has no seat in {room}", self.player)).clone()
    }

    /// The results of the race that is on, however the news of them comes.
    #[track_caller]
    pub fn persist_until_results(&mut self) -> Value {
        self.persist_until(|room| room["phase"] == "results")["history"][0].clone()
    }

    /// The welcome's snapshot with every event read since.
    pub fn view(&self) -> Value {
        let (applied, room) = &mut *self.known.borrow_mut();
        self.seen[*applied..].iter().for_each(|event| view::apply(room, event, &self.player));
        *applied = self.seen.len();
        room.clone()
    }

    /// Every message that it has read, on all its sockets.
    pub fn heard(&self) -> impl Iterator<Item = &Value> {
        self.earlier.iter().chain(&self.socket.seen)
    }

    pub fn ready(&self) {
        self.send(json!({"type": "ready", "ready": true}));
    }

    #[track_caller]
    pub fn sit_out(&mut self) {
        self.send(json!({"type": "sit_out", "out": true}));
        let own_change = json!({"type": "presence", "player": self.player, "out": true});
        self.expect_like(own_change);
    }

    #[track_caller]
    pub fn configure(&mut self, settings: Value) {
        self.send(json!({"type": "configure", "settings": settings}));
        self.expect_like(json!({"type": "room", "settings": settings}));
    }

    /// Renames `player`, and gives the name that the server made of it.
    #[track_caller]
    pub fn rename(&mut self, player: &Value, name: &str) -> Value {
        self.send(json!({"type": "rename", "player": player, "name": name}));
        self.expect_like(json!({"type": "renamed", "player": player}))["name"].clone()
    }

    pub fn disqualify(&self, player: &Value) {
        self.send(json!({"type": "disqualify", "player": player}));
    }

    /// Reads on until it is told that `other`, whose socket this cuts, is away.
    #[track_caller]
    pub fn see_drop(&mut self, other: &mut Client) {
        other.cut();
        self.expect_like(json!({"type": "presence", "player": other.player, "connected": false}));
    }

    /// Starts a race, as the host, and gives its `started`.
    #[track_caller]
    pub fn start(&mut self) -> Value {
        self.say("start");
        self.expect("started")
    }

    /// Sends moves without waiting for their acknowledgements.
    pub fn send_moves(&mut self, route: &[(u8, u8)]) {
        self.turn_to_the_present_race();
        for step in route {
            self.moves.push(*step);
            self.send(self.kept_move(self.moves.len() - 1));
        }
    }

    /// Sends moves that say that they were made when the race's clock read `at`.
    pub fn send_moves_made_at(&mut self, at: u64, route: &[(u8, u8)]) {
        self.turn_to_the_present_race();
        for step in route {
            self.moves.push(*step);
            let mut message = self.kept_move(self.moves.len() - 1);
            message["at"] = json!(at);
            self.send(message);
        }
    }

    /// Makes moves and gives the last one's acknowledgement.
    #[track_caller]
    pub fn play(&mut self, route: &[(u8, u8)]) -> Value {
        self.send_moves(route);
        let last = json!({"type": "moved", "player": self.player, "n": self.moves.len()});
        self.expect_like(last)
    }

    /// Takes a move back, and gives the acknowledgement.
    #[track_caller]
    pub fn undo(&mut self) -> Value {
        let n = self.moves.len() + 1;
        self.send(json!({"type": "undo", "n": n}));
        let own = json!({"type": "moved", "player": self.player, "n": n});
        let moved = self.expect_like(own);
        self.moves.push(engine::step_of(&moved));
        moved
    }

    /// A shortest finish from where its own moves have led.
    pub fn rest_of_the_route(&mut self) -> Vec<(u8, u8)> {
        self.turn_to_the_present_race();
        engine::shortest_route(&engine::after(&self.present_race()["board"], &self.moves))
    }

    pub fn send_the_rest(&mut self) {
        let rest = self.rest_of_the_route();
        self.send_moves(&rest);
    }

    /// Plays a shortest finish and gives its `finished`.
    #[track_caller]
    pub fn finish(&mut self) -> Value {
        self.send_the_rest();
        let own = json!({"type": "finished", "player": self.player});
        self.expect_like(own)
    }

    /// Finishes as the last racer and gives the `results`.
    #[track_caller]
    pub fn finish_the_race(&mut self) -> Value {
        self.finish();
        self.expect("results")
    }

    /// Takes a hint and gives the move that it names.
    #[track_caller]
    pub fn hint(&mut self) -> (u8, u8) {
        self.say("hint");
        engine::step_of(&self.expect("hint"))
    }

    fn present_race(&self) -> &Value {
        let started = self.seen.iter().rev().find(|message| message["type"] == "started");
        started.unwrap_or(&self.welcome["room"]["race"])
    }

    fn turn_to_the_present_race(&mut self) {
        let race = self.present_race()["race"].clone();
        if race != self.race {
            (self.race, self.moves) = (race, Vec::new());
        }
    }

    fn kept_move(&self, index: usize) -> Value {
        let (from, to) = self.moves[index];
        json!({"type": "move", "n": index + 1, "from": from, "to": to, "race": self.race})
    }
}

impl Deref for Client {
    type Target = Socket;

    fn deref(&self) -> &Socket {
        &self.socket
    }
}

impl DerefMut for Client {
    fn deref_mut(&mut self) -> &mut Socket {
        &mut self.socket
    }
}
