//! A room with named players at it, for tests that read like the rules.

use std::collections::HashMap;

use hanoi_race_shared::protocol::{
    ClientMessage, Code, MatchView, Phase, PlayerId, PlayerView, Presence, Results, ServerMessage, Snapshot,
    Standing,
};
use hanoi_race_shared::{Budget, Move};
use serde_json::{Value, json};

use super::world::{World, change, limits};
use crate::ids::{Access, ConnId};

pub struct Table {
    pub world: World,
    /// While false, saves and the solver wait for the test.
    pub is_prompt: bool,
    conns: HashMap<&'static str, ConnId>,
    seats: HashMap<&'static str, (PlayerId, String)>,
}

impl Table {
    pub fn around(world: World, names: impl IntoIterator<Item = &'static str>) -> Self {
        let mut table = Self { world, is_prompt: true, conns: HashMap::new(), seats: HashMap::new() };
        names.into_iter().for_each(|name| table.join(name));
        table
    }

    /// Unless `settings` say otherwise, the puzzle is `hanoi-3` and there is no countdown.
    pub fn lobby(mut settings: Value, names: impl IntoIterator<Item = &'static str>) -> Self {
        let fields = settings.as_object_mut().unwrap();
        fields.entry("puzzle").or_insert(json!("hanoi-3"));
        fields.entry("countdown_ms").or_insert(json!(0));
        Self::around(World::new(change(settings, None), limits()), names)
    }

    pub fn racing<const N: usize>(puzzle: &str, names: [&'static str; N]) -> Self {
        Self::started(json!({"puzzle": puzzle}), names)
    }

    /// In its first round, with breaks of the default length.
    pub fn in_match<const N: usize>(rounds: &[&str], names: [&'static str; N]) -> Self {
        Self::started(json!({"match": {"rounds": rounds}}), names)
    }

    pub fn started<const N: usize>(settings: Value, names: [&'static str; N]) -> Self {
        let mut table = Self::lobby(settings, names);
        table.say(names[0], ClientMessage::Start);
        assert_eq!(table.phase(), Phase::Racing);
        table
    }

    /// Takes a seat, or takes back the one that this name had.
    pub fn join(&mut self, name: &'static str) {
        self.conns.insert(name, self.world.connect(Access::Play));
        let token = self.seats.get(name).map(|(_, token)| token.clone());
        self.say(
            name,
            ClientMessage::Join { name: name.to_owned(), token, new_token: None, bot: name.ends_with("bot") },
        );
        if let Some(ServerMessage::Welcome { player: Some(player), token: Some(token), .. }) =
            self.heard(name).first()
        {
            self.seats.insert(name, (*player, token.clone()));
        }
    }

    pub fn conn(&self, name: &str) -> ConnId {
        self.conns[name]
    }

    pub fn number(&self, name: &str) -> PlayerId {
        self.seats[name].0
    }

    pub fn say(&mut self, name: &str, message: ClientMessage) {
        self.world.say(self.conn(name), message);
        self.settle();
    }

    pub fn configure(&mut self, name: &str, settings: Value) {
        self.say(name, ClientMessage::Configure { settings });
    }

    pub fn ready(&mut self, name: &str) {
        self.say(name, ClientMessage::Ready { ready: true });
    }

    pub fn hint(&mut self, name: &str) {
        self.say(name, ClientMessage::Hint);
    }

    pub fn play_as(&mut self, name: &str, n: u32, from: u8, to: u8) {
        self.say(name, ClientMessage::Move { n, from, to, race: None, at: None });
    }

    pub fn play(&mut self, name: &str, from: u8, to: u8) {
        self.play_as(name, self.player(name).moves + 1, from, to);
    }

    pub fn play_shortest(&mut self, name: &str) {
        for Move { from, to } in self.player(name).board.unwrap().solve(&mut Budget::unlimited()).unwrap() {
            self.play(name, from, to);
        }
    }

    /// Sends a shortest finish, each move with the same `at`.
    pub fn report_finish(&mut self, name: &str, at: u64) {
        let own = self.player(name);
        for (Move { from, to }, n) in
            own.board.unwrap().solve(&mut Budget::unlimited()).unwrap().into_iter().zip(1..)
        {
            self.say(name, ClientMessage::Move { n: own.moves + n, from, to, race: None, at: Some(at) });
        }
    }

    pub fn rename(&mut self, by: &str, whom: &str, name: &str) {
        self.say(by, ClientMessage::Rename { name: name.to_owned(), player: Some(self.number(whom)) });
    }

    pub fn disqualify(&mut self, by: &str, whom: &str) {
        self.say(by, ClientMessage::Disqualify { player: self.number(whom), race: None });
    }

    /// The first `count` moves of a shortest finish.
    pub fn play_part(&mut self, name: &str, count: usize) {
        let route = self.player(name).board.unwrap().solve(&mut Budget::unlimited()).unwrap();
        route[..count].iter().for_each(|step| self.play(name, step.from, step.to));
    }

    /// A tenth of a second apart.
    pub fn finish_in_order<const N: usize>(&mut self, names: [&str; N]) {
        for name in names {
            self.wait(100);
            self.play_shortest(name);
        }
    }

    pub fn drop_socket(&mut self, name: &str) {
        self.world.disconnect(self.conn(name));
        self.settle();
    }

    pub fn wait(&mut self, ms: u64) {
        let is_prompt = self.is_prompt;
        self.world.wait(ms, |world| {
            if is_prompt {
                world.settle()
            }
        });
    }

    pub fn settle(&mut self) {
        if self.is_prompt {
            self.world.settle();
        }
    }

    pub fn heard(&self, name: &str) -> &[ServerMessage] {
        &self.world.sockets[&self.conn(name)].inbox
    }

    /// The types of the last `count` messages to `name`.
    pub fn last_heard(&self, name: &str, count: usize) -> Vec<String> {
        let heard = self.heard(name);
        heard[heard.len() - count..]
            .iter()
            .map(|message| json!(message)["type"].as_str().unwrap().into())
            .collect()
    }

    /// The code of the last message to `name`, if that was an error.
    pub fn refusal(&self, name: &str) -> Option<Code> {
        if let Some(ServerMessage::Error(refusal)) = self.heard(name).last() {
            Some(refusal.code)
        } else {
            None
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        self.world.snapshot()
    }

    pub fn phase(&self) -> Phase {
        self.snapshot().phase
    }

    pub fn is_host(&self, name: &str) -> bool {
        self.snapshot().host == Some(self.number(name))
    }

    pub fn player(&self, name: &str) -> PlayerView {
        let is_meant = |Presence { player, name: shown, .. }: &Presence| {
            self.seats.get(name).map_or(shown == name, |(number, _)| number == player)
        };
        self.snapshot().players.into_iter().find(|player| is_meant(&player.presence)).unwrap()
    }

    pub fn results(&self) -> Results {
        assert_eq!(self.phase(), Phase::Results);
        self.snapshot().history.remove(0)
    }

    pub fn current_match(&self) -> MatchView {
        self.snapshot().r#match.unwrap()
    }

    /// The match's table from the top, as in "1 Ada 3, 2 Bo 1", where the last number is the points.
    pub fn points(&self) -> String {
        let rows = self.current_match().table.into_iter();
        rows.map(|row| format!("{} {} {}", row.rank, row.name, row.points)).collect::<Vec<_>>().join(", ")
    }

    /// The latest standings from the top, as in "1 Ada, 2 Bo".
    pub fn ranks(&self) -> String {
        let standings = self.snapshot().history.remove(0).standings.into_iter();
        standings.map(|one| format!("{} {}", one.rank, one.name)).collect::<Vec<_>>().join(", ")
    }

    pub fn standing(&self, name: &str) -> Standing {
        self.results().standings.into_iter().find(|standing| standing.name == name).unwrap()
    }
}
