use std::net::SocketAddr;

use super::site::Balancer;
use super::{Client, Http, Json, Socket, Value, json, wait_until};

#[derive(Clone)]
pub struct Room {
    pub id: String,
    pub watch_id: String,
    balancer: Balancer,
}

impl Room {
    /// The room whose `room` and `watch` ids are in `ids`, as reached at one address.
    pub fn at(address: SocketAddr, ids: &Value) -> Self {
        Self::behind(Balancer::default(), ids).via(address)
    }

    pub(super) fn behind(balancer: Balancer, ids: &Value) -> Self {
        Self { id: ids["room"].text().into(), watch_id: ids["watch"].text().into(), balancer }
    }

    /// This room as reached through one node or proxy alone.
    pub fn via(&self, address: SocketAddr) -> Self {
        let balancer = Balancer::default();
        balancer.add(address);
        Self { balancer, ..self.clone() }
    }

    /// This room as known to somebody who was given `id`.
    pub fn known_as(&self, id: &str) -> Self {
        Self { id: id.into(), ..self.clone() }
    }

    /// A socket that has said nothing yet.
    pub fn socket(&self) -> Socket {
        self.try_socket(&[]).unwrap()
    }

    pub fn try_socket(&self, headers: &[(&'static str, &str)]) -> Result<Socket, String> {
        Socket::open(self.balancer.address(), &format!("/ws/{}", self.id), headers)
    }

    #[track_caller]
    pub fn enter(&self, hello: Value) -> Client {
        Client::enter(self, self.socket(), hello)
    }

    #[track_caller]
    pub fn join(&self, name: &str) -> Client {
        self.enter(json!({"type": "join", "name": name}))
    }

    /// On a site with `--trusted-proxy 127.0.0.1`.
    #[track_caller]
    pub fn join_from(&self, address: &str, name: &str) -> Client {
        self.enter_from(address, json!({"type": "join", "name": name}))
    }

    #[track_caller]
    pub fn enter_from(&self, address: &str, hello: Value) -> Client {
        Client::enter(self, self.try_socket(&[("x-forwarded-for", address)]).unwrap(), hello)
    }

    #[track_caller]
    pub fn refuse_join(&self, name: &str, code: &str) -> Value {
        self.socket().refuse(json!({"type": "join", "name": name}), code)
    }

    #[track_caller]
    pub fn watch(&self) -> Client {
        self.known_as(&self.watch_id).enter(json!({"type": "watch"}))
    }

    /// Seats these players, of whom the first starts a race.
    #[track_caller]
    pub fn race<const N: usize>(&self, names: [&str; N]) -> [Client; N] {
        let mut players = names.map(|name| self.join(name));
        players[0].say("start");
        for player in &mut players {
            player.expect("started");
        }
        players
    }

    /// `GET /api/rooms/{room}` and what lies under it.
    pub fn get(&self, rest: &str) -> super::Reply {
        self.balancer.get(&format!("/api/rooms/{}{rest}", self.id))
    }

    #[track_caller]
    pub fn snapshot(&self) -> Value {
        self.get("").ok()
    }

    /// The rows of the CSV export, each as an object of texts.
    pub fn csv(&self) -> Value {
        self.get("/export.csv").csv()
    }

    /// Waits until no lag credit can put a later move before the timed `event`.
    pub fn wait_past(&self, event: &Value) {
        let later = event["ms"].number() + 300;
        wait_until("the race's clock has moved on", || self.snapshot()["race"]["ms"].number() > later);
    }

    /// The results of all its races, newest first.
    #[track_caller]
    pub fn races(&self) -> Vec<Value> {
        let (mut races, mut query) = (Vec::new(), String::new());
        loop {
            let page = self.get(&format!("/races{query}")).ok();
            races.extend_from_slice(page["races"].items());
            if page["next"].is_null() {
                return races;
            }
            query = format!("?before={}", page["next"]);
        }
    }
}
