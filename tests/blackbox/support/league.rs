//! A league and its members, as outside clients meet them.

use super::site::Balancer;
use super::{Client, Http, Json, Reply, Room, Site, THERE_AND_BACK, Value, json};

/// A league as seen by whoever has `token`, which is empty for a stranger.
#[derive(Clone)]
pub struct League {
    pub id: String,
    pub token: String,
    /// Null for a stranger.
    pub member: Value,
    balancer: Balancer,
}

impl Site {
    /// Of the three-disk tower, unless `settings` say otherwise.
    pub fn league(&self, mut settings: Value) -> League {
        let chosen = settings.as_object_mut().unwrap();
        chosen.entry("name").or_insert(json!("The Family"));
        chosen.entry("puzzle").or_insert(json!("hanoi-3"));
        self.existing_league(self.post("/api/leagues", settings).json(201)["league"].text())
    }

    pub fn existing_league(&self, id: &str) -> League {
        League { id: id.into(), token: String::new(), member: Value::Null, balancer: self.balancer.clone() }
    }
}

impl League {
    /// `/api/leagues/{league}` and what lies under it.
    pub fn call(&self, method: &str, rest: &str, body: Value) -> Reply {
        let bearer = format!("Bearer {}", self.token);
        let headers = [("authorization", &*bearer)];
        let headers = if self.token.is_empty() { &[][..] } else { &headers };
        self.balancer.request(method, &format!("/api/leagues/{}{rest}", self.id), headers, &body.to_string())
    }

    pub fn get(&self, rest: &str) -> Reply {
        self.call("GET", rest, Value::Null)
    }

    /// `seat` has a `member` and a `token`.
    pub fn held_by(&self, seat: &Value) -> Self {
        Self { token: seat["token"].text().into(), member: seat["member"].clone(), ..self.clone() }
    }

    #[track_caller]
    pub fn join(&self, name: &str) -> Self {
        self.held_by(&self.call("POST", "/members", json!({"name": name})).json(201))
    }

    /// The path of this member, under the league's.
    pub fn path(&self) -> String {
        format!("/members/{}", self.member)
    }

    #[track_caller]
    pub fn view(&self) -> Value {
        self.get("").ok()
    }

    #[track_caller]
    pub fn day(&self, date: &str) -> Value {
        let view = self.get(&format!("?month={}", &date[..7])).ok();
        let day = view["days"].items().iter().find(|day| day["date"] == date);
        day.unwrap_or_else(|| panic!("{date} is not listed in {view}")).clone()
    }

    /// A month's table from the top, as in "1 Ada 3, 2 Bo 1", where the last number is the points.
    #[track_caller]
    pub fn table(&self, month: &str) -> String {
        let view = self.get(&format!("?month={month}")).ok();
        let name = |row: &Value| {
            let member = view["members"].items().iter().find(|one| one["member"] == row["member"]);
            member.expect("the table names only listed members")["name"].text().to_owned()
        };
        let rows = view["table"].items().iter();
        rows.map(|row| format!("{} {} {}", row["rank"], name(row), row["points"]))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn ask(&self, date: &str) -> Reply {
        self.call("POST", "/attempts", json!({"date": date}))
    }

    /// `seat` is an answer of `ask`.
    pub fn room_of(&self, seat: &Value) -> Room {
        Room::behind(self.balancer.clone(), &json!({"room": seat["room"], "watch": ""}))
    }

    /// Takes the seat of an attempt, without starting it.
    #[track_caller]
    pub fn enter(&self, date: &str) -> Client {
        let seat = self.ask(date).ok();
        self.room_of(&seat).enter(json!({"type": "join", "token": seat["token"]}))
    }

    #[track_caller]
    pub fn begin(&self, date: &str) -> Client {
        let mut client = self.enter(date);
        client.start();
        client
    }
}

/// Starts each member's attempt. They share one countdown's wait, so none is another's ghost.
#[track_caller]
pub fn begin_together<const N: usize>(date: &str, members: [&League; N]) -> [Client; N] {
    let mut clients = members.map(|member| member.enter(date));
    clients.iter().for_each(|client| client.say("start"));
    clients.iter_mut().for_each(|client| drop(client.expect("started")));
    clients
}

/// On a classic tower, each finishes in two moves more than the one before.
#[track_caller]
pub fn finish_in_order<const N: usize>(date: &str, members: [&League; N]) {
    for (detours, mut client) in begin_together(date, members).into_iter().enumerate() {
        client.send_moves(&THERE_AND_BACK.repeat(detours));
        client.finish_the_race();
    }
}
