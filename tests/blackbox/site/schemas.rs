//! The served JSON Schema and OpenAPI documents describe real traffic, and all of it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::support::*;

const A_LEAGUE: &str = "/api/leagues/{league}";

/// The compiler is kept beside the JSON, since it is slow and compiles each part only once.
struct Document(Value, RefCell<(boon::Compiler, boon::Schemas)>);

impl Document {
    fn served_at(site: &Site, path: &str) -> Self {
        let (json, mut compiler) = (site.get(path).ok(), boon::Compiler::new());
        compiler.enable_format_assertions();
        compiler.add_resource("urn:served", json.clone()).unwrap();
        Self(json, RefCell::new((compiler, boon::Schemas::new())))
    }

    fn check(&self, pointer: &str, value: &Value) -> Result<(), String> {
        let (compiler, schemas) = &mut *self.1.borrow_mut();
        let schema = compiler.compile(&format!("urn:served#{pointer}"), schemas).unwrap();
        schemas.validate(value, schema).map_err(|error| format!("{value} is no {pointer}: {error:#}"))
    }

    /// A schema lets unknown fields pass, so their names are looked for as well.
    #[track_caller]
    fn assert_describes(&self, pointer: &str, value: &Value) {
        self.check(pointer, value).unwrap();
        let known = field_names(&self.0);
        assert_eq!(field_names(value).difference(&known).next(), None, "an undescribed field in {value}");
    }
}

fn field_names(value: &Value) -> BTreeSet<&str> {
    match value {
        Value::Object(fields) => {
            fields.keys().map(String::as_str).chain(fields.values().flat_map(field_names)).collect()
        }
        Value::Array(items) => items.iter().flat_map(field_names).collect(),
        _ => BTreeSet::new(),
    }
}

/// Has every type of message sent and answered, and gives what was sent and what was heard.
fn a_conversation(site: &Site) -> (Vec<Value>, Vec<Value>) {
    let room = site.room_with(json!({"challenge": site.challenge(solo_run("Ghost", 1))}));
    let hellos =
        [json!({"type": "join", "name": "Ada"}), json!({"type": "join", "name": "Bob", "bot": true})];
    let [mut ada, mut bob] = hellos.clone().map(|hello| room.enter(hello));
    let (cy, dee) = (room.join("Cy").player, room.join("Dee"));
    ada.see_drop(&mut room.join("Away"));
    let mut sent = hellos.to_vec();
    let mut heard = Vec::new();
    for (message, answer) in [
        (json!({"type": "ping", "t": 1}), "pong"),
        (json!({"type": "ready", "ready": true}), "presence"),
        (json!({"type": "sit_out", "out": false}), ""),
        (json!({"type": "kick", "player": cy}), "left"),
        (json!({"type": "rename", "name": "Robert", "player": bob.player}), "renamed"),
        (json!({"type": "claim_host"}), "error"),
        (json!({"type": "start"}), "started"),
        (json!({"type": "move", "n": 1, "from": 0, "to": 2, "at": 0}), ""),
        (json!({"type": "undo", "n": 2, "at": 0}), ""),
        (json!({"type": "hint"}), "hint"),
        (json!({"type": "undo", "n": 9}), "error"),
        (json!({"type": "resign"}), "resigned"),
        (json!({"type": "disqualify", "player": dee.player}), "disqualified"),
        (json!({"type": "end"}), "results"),
        (json!({"type": "disqualify", "player": bob.player}), "amended"),
        (json!({"type": "configure", "settings": {"puzzle": "daily", "countdown_ms": 100}}), ""),
        (json!({"type": "start"}), "countdown"),
        (json!({"type": "make_host", "player": dee.player}), "started"),
        (json!({"type": "leave"}), ""),
    ] {
        ada.send(message.clone());
        sent.push(message);
        if !answer.is_empty() {
            ada.expect(answer);
            heard.push(room.watch().welcome);
        }
    }
    ada.closed();
    bob.expect_like(json!({"type": "left", "player": ada.player}));
    heard.extend(ada.heard().chain(bob.heard()).cloned());
    bob.come_back();
    sent.extend([bob.hello_again(), json!({"type": "watch"})]);
    heard.push(bob.welcome);

    let plan = json!({"rounds": ["hanoi-3", "hanoi-3", "hanoi-3"], "handicap": true});
    let settings =
        json!({"match": plan, "last_call_ms": 1000, "rivals": [1], "covered": true, "nicknames": true});
    sent.extend([json!({"type": "configure", "settings": settings}), json!({"type": "end_match"})]);
    let [mut eve] = site.room_with(settings).race(["Eve"]);
    let mut spectator = eve.room.watch();
    eve.finish_the_race();
    eve.expect("next_round");
    eve.start();
    eve.ask(json!({"type": "end"}), "results");
    eve.ask(json!({"type": "end_match"}), "match");
    heard.push(spectator.expect("progress"));
    heard.extend(eve.heard().cloned().chain([eve.room.watch().welcome]));
    (sent, heard)
}

#[test]
fn the_socket_schema_describes_every_message() {
    let site = Site::start();
    let schema = Document::served_at(&site, "/api/socket.schema.json");
    let (sent, mut heard) = a_conversation(&site);
    // The storage tests hear this one from a real failure.
    heard.push(json!({"type": "saving", "delayed": true}));
    for (name, messages) in [("ClientMessage", sent), ("ServerMessage", heard)] {
        let pointer = format!("/$defs/{name}");
        messages.iter().for_each(|message| schema.assert_describes(&pointer, message));
        let variants = schema.0["$defs"][name]["oneOf"].items();
        let described: BTreeSet<_> =
            variants.iter().map(|one| one["properties"]["type"]["const"].text()).collect();
        assert_eq!(messages.iter().map(|message| message["type"].text()).collect::<BTreeSet<_>>(), described);
    }
    for wrong in [
        json!({"type": "dance"}),
        json!({"type": "move", "n": "1", "from": 0, "to": 2}),
        json!({"type": "moved", "player": 0}),
        json!({"type": "configure", "settings": {"countdown_ms": 30_001}}),
    ] {
        assert!(schema.check("", &wrong).is_err(), "{wrong}");
    }
}

/// Makes a request, and checks it and its answer against the route's description.
#[track_caller]
fn exchange(site: &Site, api: &Document, route: &str, path: &str, body: Option<Value>) -> u16 {
    let method = if body.is_some() { "post" } else { "get" };
    let reply = body.clone().map_or_else(|| site.get(path), |body| site.post(path, body));
    assert_described(api, (method, route), path, body, &reply);
    reply.status
}

#[track_caller]
fn assert_described(
    api: &Document,
    (method, route): (&str, &str),
    path: &str,
    body: Option<Value>,
    reply: &Reply,
) {
    let operation = &api.0["paths"][route][method];
    let escaped = route.replace('/', "~1").replace('{', "%7B").replace('}', "%7D");
    let json_at = |place: &str| format!("/paths/{escaped}/{method}/{place}/content/application~1json/schema");
    for pair in path.split(['?', '&']).skip(1) {
        operation["parameters"].named(pair.split('=').next().unwrap());
    }
    let status = if reply.status < 300 { reply.status.to_string() } else { "default".into() };
    let media_type = reply.header("content-type").split(';').next().unwrap();
    let content = &operation["responses"][&status]["content"][media_type];
    assert!(content.is_object(), "{path} answers {} with {media_type}, unlike {operation}", reply.status);
    if media_type == "application/json" && content["schema"] != true {
        api.assert_describes(&json_at(&format!("responses/{status}")), &reply.json(reply.status));
        assert!(
            reply.text() == "{}" || api.check(&json_at(&format!("responses/{status}")), &json!({})).is_err(),
            "{route} promises nothing"
        );
    }
    if let Some(body) = body.filter(|_| reply.status < 300) {
        api.assert_describes(&json_at("requestBody"), &body);
    }
}

#[test]
fn the_openapi_document_describes_every_route_of_a_league() {
    let (site, date) = (Site::at("2031-03-10T12:00:00Z", ""), "2031-03-10");
    let api = Document::served_at(&site, "/api/openapi.json");
    let league = site.league(json!({}));
    let [ada, _] = ["Ada", "Bo"].map(|name| league.join(name));
    finish_in_order(date, [&ada]);
    let mut unseen: BTreeSet<_> = (api.0["paths"].as_object().unwrap().iter())
        .filter(|(route, _)| route.starts_with(A_LEAGUE))
        .flat_map(|(route, methods)| {
            methods.as_object().unwrap().keys().map(|method| (method.clone(), route.clone()))
        })
        .collect();
    for (method, rest, member, body) in [
        ("get", "?month=2031-03", "", None),
        ("get", "/me", "", None),
        ("get", "/export.csv", "", None),
        ("get", "/days/{date}", "", None),
        ("get", "/days/{date}/review/{member}", "0", None),
        ("post", "/attempts", "", Some(json!({"date": date}))),
        ("post", "/members", "", Some(json!({"name": "Cy", "new_token": UNKNOWN_ID}))),
        ("post", "/members/{member}/token", "1", Some(json!({"new_token": "f".repeat(32)}))),
        ("patch", "/days/{date}/entries/{member}", "0", Some(json!({"disqualified": true}))),
        ("patch", "/members/{member}", "1", Some(json!({"name": "Robert"}))),
        ("delete", "/members/{member}", "1", None),
        ("patch", "", "", Some(json!({"name": "New", "locked": true, "owner": 0}))),
        ("delete", "", "", None),
    ] {
        let route = format!("{A_LEAGUE}{}", rest.split('?').next().unwrap());
        let path = rest.replace("{date}", date).replace("{member}", member);
        let security = &api.0["paths"][&route][method]["security"];
        for asker in [&league, &ada] {
            let reply = asker.call(&method.to_uppercase(), &path, json!(body));
            assert_described(&api, (method, &route), &path, body.clone(), &reply);
            let is_missing = asker.token.is_empty() && *security == json!([{"member": []}]);
            assert_eq!(reply.status == 401, is_missing, "{method} {route}");
            assert!(asker.token.is_empty() || reply.status < 300, "{method} {route}: {}", reply.text());
        }
        unseen.remove(&(method.to_owned(), route));
    }
    assert_eq!(unseen, BTreeSet::new());
}

#[test]
fn the_openapi_document_describes_every_route() {
    let site = Site::start();
    let api = Document::served_at(&site, "/api/openapi.json");
    assert!(api.0["openapi"].text().starts_with("3.1"));
    let room = site.room_with(json!({"puzzle": "daily"}));
    let [mut ada, bob] = room.race(["Ada", "Bob"]);
    bob.say("resign");
    let first = ada.rest_of_the_route()[0];
    ada.play(&[first]);
    ada.undo();
    let race = ada.finish_the_race()["race"].clone();
    let challenge = site.challenge(json!({"race": race}));
    let ids = [
        ("room", &*room.id),
        ("race", race.text()),
        ("challenge", &challenge),
        ("key", WORD_KEY),
        ("player", "0"),
        ("edition", "1"),
    ];
    let board = json!({"game": "hanoi", "pegs": [[1], [2], [3]]});

    for route in api.0["paths"].as_object().unwrap().keys().filter(|route| !route.starts_with(A_LEAGUE)) {
        let path =
            ids.iter().fold(route.clone(), |path, (name, id)| path.replace(&format!("{{{name}}}"), id));
        let (query, bodies) = match route.rsplit('/').next().unwrap() {
            "rooms" => ("", vec![json!({}), json!({"puzzle": "daily", "ranking": "fewest", "hints": false})]),
            "leagues" => {
                ("", vec![json!({"name": "Us", "puzzle": "daily", "ranking": "fastest", "hints": false})])
            }
            "solve" => ("", vec![json!({"key": WORD_KEY}), json!({"board": board})]),
            "verify" => ("", vec![json!({"board": board, "route": [[0, 1]]})]),
            "read" => ("", vec![json!({"board": "hanoi-3", "route": "AC"})]),
            "challenges" => ("", vec![json!({"race": race, "player": ada.player}), solo_run("Ada", 5)]),
            "races" | "bests" => ("?before=2&limit=1", vec![]),
            "daily" => ("?date=2026-02-28", vec![]),
            "practice" => ("?puzzle=words-easy", vec![]),
            "qr" => ("?url=http://localhost/", vec![]),
            _ => ("", vec![]),
        };
        let check = |path: &str, body| exchange(&site, &api, route, path, body);
        if bodies.is_empty() {
            assert_eq!(check(&format!("{path}{query}"), None), 200, "{route}");
        } else {
            bodies.into_iter().for_each(|body| assert!(check(&path, Some(body)) < 300, "{route}"));
            assert_eq!(check(&path, Some(json!("nonsense"))), 400, "{route}");
        }
        if route.contains('{') {
            assert!(check(&route.replace(['{', '}'], ""), None) >= 400, "{route}");
        }
    }
    let drawing = &api.0["paths"]["/api/qr"]["post"];
    assert!(drawing["requestBody"]["content"]["text/plain"].is_object(), "{drawing}");
    assert!(drawing["responses"]["200"]["content"]["image/svg+xml"].is_object(), "{drawing}");
    for promised in "rooms rooms/{room} rooms/{room}/races rooms/{room}/bests rooms/{room}/export.csv \
        rooms/{room}/export.json races/{race} races/{race}/review/{player} puzzles/{key} daily practice \
        words/{edition} solve verify read challenges challenges/{challenge} site qr"
        .split(' ')
    {
        assert!(api.0["paths"][format!("/api/{promised}")].is_object(), "{promised}");
    }
}
