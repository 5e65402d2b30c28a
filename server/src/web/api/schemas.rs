//! OpenAPI for the routes and JSON Schema for the socket, made from the wire types.

use hanoi_race_shared::protocol::*;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

#[derive(JsonSchema)]
#[allow(dead_code, reason = "only its schema is used, since the file is sent in pieces")]
struct Export {
    /// Newest first.
    races: Vec<Results>,
}

pub fn socket() -> Value {
    let mut types = SchemaSettings::draft2020_12().into_generator();
    let messages = [types.subschema_for::<ClientMessage>(), types.subschema_for::<ServerMessage>()];
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "The messages of /ws/{room}",
        "description": "Each text frame is a ClientMessage or a ServerMessage.",
        "anyOf": messages,
        "$defs": types.take_definitions(true),
    })
}

pub fn openapi() -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut api = Api { types: settings.into_generator(), paths: Map::new() };

    api.post::<SettingsChange, RoomCreated>("/api/rooms", 201, "Make a room");
    api.get::<Snapshot>("/api/rooms/{room}", "A room as it stands");
    api.get::<RacesPage>("/api/rooms/{room}/races?before&limit", "A room's results, newest first");
    api.get::<BestsPage>(
        "/api/rooms/{room}/bests?key&before&limit",
        "The fewest moves that a room found on each puzzle",
    );
    api.get::<Export>("/api/rooms/{room}/export.json", "All of a room's results");
    api.get_text("/api/rooms/{room}/export.csv", "text/csv", "All of a room's standings, one to a row");
    api.get::<RaceRecord>("/api/races/{race}", "An ended race, with every move");
    api.get::<RunReview>(
        "/api/races/{race}/review/{player}",
        "Which moves of a run lost ground, and better ones",
    );
    api.post::<ChallengeRequest, ChallengeCreated>(
        "/api/challenges",
        201,
        "Make a challenge from a race or a solo run",
    );
    api.get::<ChallengeInfo>("/api/challenges/{challenge}", "Who is to be beaten in a challenge");
    api.get::<PuzzleInfo>("/api/puzzles/{key}", "A key's board, par and shortest");
    api.get::<DailyInfo>("/api/daily?date", "The seed of today's daily, or of an earlier one");
    api.get::<PracticeBoard>("/api/practice?puzzle!", "A fresh board for solo play");
    api.get::<WordLists>("/api/words/{edition}", "An edition of the word list");
    api.post::<SolveRequest, Solution>("/api/solve", 200, "A proven shortest route");
    api.post::<VerifyRequest, Verdict>("/api/verify", 200, "Judge a route");
    api.post::<ReadRequest, Reading>("/api/read", 200, "Read a board and a route as people paste them");
    api.get::<SiteInfo>("/api/site", "The server's version and addresses");
    api.get_text("/api/qr?url!", "image/svg+xml", "A QR code");
    api.get::<Value>("/api/openapi.json", "This document");
    api.get::<Value>("/api/socket.schema.json", "JSON Schema for the messages of /ws/{room}");
    api.get_text("/healthz", "text/plain", "Liveness");
    api.get_text("/readyz", "text/plain", "Readiness");
    api.get_text("/metrics", "text/plain", "Prometheus metrics");

    let readiness = &mut api.paths["/readyz"]["get"]["responses"];
    readiness["503"] =
        json!({"description": "The reason for not being ready", "content": readiness["200"]["content"]});

    let tag = json!({"type": "object", "required": ["type"], "properties": {"type": {"const": "error"}}});
    let error = json!({"allOf": [api.types.subschema_for::<Refusal>(), tag]});
    let mut schemas = api.types.take_definitions(true);
    schemas.insert("Error".to_owned(), error);
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Hanoi Race",
            "version": env!("CARGO_PKG_VERSION"),
            "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
        },
        "servers": [{"url": ".."}],
        "paths": api.paths,
        "components": {"schemas": schemas},
    })
}

struct Api {
    types: SchemaGenerator,
    paths: Map<String, Value>,
}

impl Api {
    fn get<Answer: JsonSchema>(&mut self, route: &str, summary: &str) {
        let content = self.json_of::<Answer>();
        self.add("get", route, 200, summary, content);
    }

    fn get_text(&mut self, route: &str, kind: &str, summary: &str) {
        self.add("get", route, 200, summary, json!({kind: {"schema": {"type": "string"}}}));
    }

    fn post<Body: JsonSchema, Answer: JsonSchema>(&mut self, route: &str, status: u16, summary: &str) {
        let (body, content) = (self.json_of::<Body>(), self.json_of::<Answer>());
        self.add("post", route, status, summary, content)["requestBody"] =
            json!({"required": route != "/api/rooms", "content": body});
    }

    fn json_of<T: JsonSchema>(&mut self) -> Value {
        json!({"application/json": {"schema": self.types.subschema_for::<T>()}})
    }

    /// `route` is a path and then its query's names, with `!` after one that is required.
    fn add(&mut self, method: &str, route: &str, status: u16, summary: &str, content: Value) -> &mut Value {
        let (path, query) = route.split_once('?').unwrap_or((route, ""));
        let in_path = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let in_query = query.split('&').filter(|name| !name.is_empty());
        let parameters: Vec<_> = (in_path.map(|name| parameter(name, "path", true)))
            .chain(in_query.map(|name| parameter(name.trim_end_matches('!'), "query", name.ends_with('!'))))
            .collect();
        let mut responses = json!({status.to_string(): {"description": summary, "content": content}});
        if path.starts_with("/api/") {
            let error = json!({"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}});
            responses["default"] = json!({"description": "A refusal", "content": error});
        }
        let words = path.split(|c: char| !c.is_alphanumeric()).filter(|word| !["", "api"].contains(word));
        let id = words.fold(method.to_owned(), |id, word| format!("{id}_{word}"));
        let operation = &mut self.paths.entry(path).or_insert(json!({}))[method];
        *operation =
            json!({"operationId": id, "summary": summary, "parameters": parameters, "responses": responses});
        operation
    }
}

fn parameter(name: &str, place: &str, required: bool) -> Value {
    let schema = match name {
        "player" => json!({"type": "integer", "minimum": 0}),
        "before" | "edition" => json!({"type": "integer", "minimum": 1}),
        "limit" => json!({"type": "integer", "minimum": 1, "maximum": super::rooms::MAX_PAGE}),
        "date" => json!({"type": "string", "format": "date"}),
        _ => json!({"type": "string"}),
    };
    json!({"name": name, "in": place, "required": required, "schema": schema})
}
