//! A whole site: its database, its nodes, and a balancer in front of them.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};

use super::process::{binary_under_test, serve_with};
use super::{Database, FakeClock, Http, Json, Node, Room, Service, Signal, Value, eventually, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Sqlite,
    Postgres,
    Cluster,
}

impl Mode {
    fn chosen() -> Self {
        match std::env::var("HANOI_RACE_TEST_MODE").as_deref() {
            Err(_) | Ok("sqlite") => Self::Sqlite,
            Ok("postgres") => Self::Postgres,
            Ok("cluster") => Self::Cluster,
            Ok(other) => panic!("HANOI_RACE_TEST_MODE is sqlite, postgres or cluster, not {other}"),
        }
    }
}

/// Hands out the nodes in turn, with no stickiness.
#[derive(Clone, Default)]
pub struct Balancer(Arc<Mutex<VecDeque<SocketAddr>>>);

impl Balancer {
    pub fn add(&self, address: SocketAddr) {
        self.0.lock().unwrap().push_back(address);
    }

    pub fn remove(&self, address: SocketAddr) {
        self.0.lock().unwrap().retain(|listed| *listed != address);
    }
}

impl Http for Balancer {
    fn address(&self) -> SocketAddr {
        eventually("a node is up", || {
            let mut addresses = self.0.lock().unwrap();
            let next = addresses.pop_front()?;
            addresses.push_back(next);
            Some(next)
        })
    }
}

// Fields drop in this order: the nodes stop before what they stand on.
pub struct Site {
    pub nodes: Vec<Node>,
    pub balancer: Balancer,
    pub database: Database,
    pub nats: Option<Service>,
    clock: Option<FakeClock>,
    /// These two are for the nodes that start from now on.
    pub binary: PathBuf,
    pub flags: String,
}

impl Site {
    pub fn start() -> Self {
        Self::with("")
    }

    pub fn with(flags: &str) -> Self {
        Self::on(Mode::chosen(), flags)
    }

    pub fn on(mode: Mode, flags: &str) -> Self {
        Self::with_clock(mode, None, flags)
    }

    /// Its nodes' clocks begin at `moment`, and follow `set_clock`. PostgreSQL keeps the true time.
    pub fn at(moment: &str, flags: &str) -> Self {
        Self::at_on(Mode::chosen(), moment, flags)
    }

    pub fn at_on(mode: Mode, moment: &str, flags: &str) -> Self {
        let clock = FakeClock::new();
        clock.set(moment);
        Self::with_clock(mode, Some(clock), flags)
    }

    pub fn with_clock(mode: Mode, clock: Option<FakeClock>, flags: &str) -> Self {
        let database = if mode == Mode::Sqlite { Database::sqlite() } else { Database::postgres() };
        Self::launch(database, (mode == Mode::Cluster).then(|| Service::shared("nats")), clock, flags)
    }

    /// One node, or with NATS three, which start at the same moment.
    pub fn over(database: Database, nats: Option<Service>, flags: &str) -> Self {
        Self::launch(database, nats, None, flags)
    }

    pub fn launch(database: Database, nats: Option<Service>, clock: Option<FakeClock>, flags: &str) -> Self {
        let mut site = Self {
            nodes: Vec::new(),
            balancer: Balancer::default(),
            database,
            nats,
            clock,
            binary: binary_under_test(),
            flags: flags.into(),
        };
        site.start_all();
        site
    }

    pub fn clock(&self) -> &FakeClock {
        self.clock.as_ref().expect("a site with a clock of its own")
    }

    pub fn set_clock(&self, moment: &str) {
        self.clock().set(moment);
    }

    pub fn start_all(&mut self) {
        let count = if self.nats.is_some() { 3 } else { 1 };
        self.nodes = std::thread::scope(|scope| {
            let starting: Vec<_> = (0..count).map(|_| scope.spawn(|| self.start_node())).collect();
            starting.into_iter().map(|node| node.join().unwrap()).collect()
        });
    }

    pub fn start_node(&self) -> Node {
        let node = Node::start(&mut self.command());
        self.balancer.add(node.address);
        node
    }

    /// What starts one of its nodes.
    pub fn command(&self) -> Command {
        let mut command = serve_with(&self.binary, &self.database.location, &self.flags);
        if let Some(nats) = &self.nats {
            command.args(["--nats", &nats.url]);
        }
        self.clock.iter().for_each(|clock| clock.apply_to(&mut command));
        command
    }

    /// One node on SQLite, whatever the other tests run on.
    pub fn single(flags: &str) -> Self {
        Self::on(Mode::Sqlite, flags)
    }

    /// One node that `command` starts on `database`.
    pub fn started_by(command: &mut Command, database: Database) -> Self {
        let (node, balancer) = (Node::start(command), Balancer::default());
        balancer.add(node.address);
        Self {
            nodes: vec![node],
            balancer,
            database,
            nats: None,
            clock: None,
            binary: binary_under_test(),
            flags: String::new(),
        }
    }

    pub fn stop_node(&mut self, index: usize, signal: Signal) {
        self.balancer.remove(self.nodes[index].address);
        let status = self.nodes[index].stop(signal);
        assert!(signal == Signal::KILL || status.success(), "asked to stop, the server ended with {status}");
    }

    pub fn restart_node(&mut self, index: usize, signal: Signal) {
        self.stop_node(index, signal);
        self.nodes[index] = self.start_node();
    }

    pub fn stop_all(&mut self, signal: Signal) {
        // Emptied first, so that no client comes back to a node that is next to go.
        self.balancer.0.lock().unwrap().clear();
        (0..self.nodes.len()).for_each(|index| self.stop_node(index, signal));
    }

    pub fn restart(&mut self, signal: Signal) {
        self.stop_all(signal);
        self.start_all();
    }

    /// A room for the three-disk tower with no countdown.
    pub fn room(&self) -> Room {
        self.room_with(json!({}))
    }

    /// The same, but for `settings`.
    pub fn room_with(&self, mut settings: Value) -> Room {
        let chosen = settings.as_object_mut().unwrap();
        chosen.entry("countdown_ms").or_insert(json!(0));
        if !chosen.contains_key("challenge") {
            chosen.entry("puzzle").or_insert(json!("hanoi-3"));
        }
        self.existing_room(&self.post("/api/rooms", settings).json(201))
    }

    /// The room whose `room` and `watch` ids are in `ids`.
    pub fn existing_room(&self, ids: &Value) -> Room {
        Room::behind(self.balancer.clone(), ids)
    }

    /// The stored record of the race that `results` came from.
    pub fn record(&self, results: &Value) -> Value {
        self.get(&format!("/api/races/{}", results["race"].text())).ok()
    }

    /// The id of a new challenge.
    pub fn challenge(&self, run: Value) -> String {
        self.post("/api/challenges", run).json(201)["challenge"].text().to_owned()
    }

    /// The sum over all nodes.
    pub fn metric(&self, series: &str) -> f64 {
        self.nodes.iter().map(|node| node.metric(series)).sum()
    }

    pub fn log(&self) -> String {
        self.nodes.iter().map(Node::log).collect()
    }
}

impl Http for Site {
    fn address(&self) -> SocketAddr {
        self.balancer.address()
    }
}

impl Drop for Site {
    /// A task can panic without its test noticing, so every test looks for that.
    fn drop(&mut self) {
        assert!(std::thread::panicking() || !self.log().contains("panicked"), "{}", self.log());
    }
}
