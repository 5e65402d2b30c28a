//! A list of routes that makes both the router and the OpenAPI document, so the two cannot differ.

use std::sync::Arc;

use axum::Router;
use axum::handler::Handler;
use axum::routing::{MethodRouter, delete, get, patch, post};
use hanoi_race_shared::protocol::{Done, Refusal};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::web::App;
use crate::web::output::Shared;

/// A `route` is a path and then its query's names, with `!` after one that is required.
pub struct Routes {
    router: Router<Arc<App>>,
    types: SchemaGenerator,
    paths: Map<String, Value>,
}

/// One route's part of the document.
pub struct Operation<'a>(&'a mut Value);

impl Routes {
    pub fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|settings| settings.definitions_path = "/components/schemas".into());
        Self { router: Router::new(), types: settings.into_generator(), paths: Map::new() }
    }

    pub fn get<Answer: JsonSchema, T: 'static>(
        &mut self,
        route: &str,
        handler: impl Handler<T, Arc<App>>,
        summary: &str,
    ) -> Operation<'_> {
        let content = self.json_of::<Answer>();
        self.add(route, get(handler)).describe("get", route, 200, summary, content)
    }

    pub fn get_text<T: 'static>(
        &mut self,
        route: &str,
        handler: impl Handler<T, Arc<App>>,
        kind: &str,
        summary: &str,
    ) -> Operation<'_> {
        self.add(route, get(handler)).describe("get", route, 200, summary, text_of(kind))
    }

    pub fn post<Body: JsonSchema, Answer: JsonSchema, T: 'static>(
        &mut self,
        route: &str,
        handler: impl Handler<T, Arc<App>>,
        status: u16,
        summary: &str,
    ) -> Operation<'_> {
        let (body, content) = (self.json_of::<Body>(), self.json_of::<Answer>());
        self.add(route, post(handler)).describe("post", route, status, summary, content).with_body(body)
    }

    pub fn patch<Body: JsonSchema, T: 'static>(
        &mut self,
        route: &str,
        handler: impl Handler<T, Arc<App>>,
        summary: &str,
    ) -> Operation<'_> {
        let (body, content) = (self.json_of::<Body>(), self.json_of::<Done>());
        self.add(route, patch(handler)).describe("patch", route, 200, summary, content).with_body(body)
    }

    pub fn delete<T: 'static>(
        &mut self,
        route: &str,
        handler: impl Handler<T, Arc<App>>,
        summary: &str,
    ) -> Operation<'_> {
        let content = self.json_of::<Done>();
        self.add(route, delete(handler)).describe("delete", route, 200, summary, content)
    }

    pub fn post_text<T: 'static>(
        &mut self,
        route: &str,
        handler: impl Handler<T, Arc<App>>,
        kind: &str,
        summary: &str,
    ) {
        let operation = self.add(route, post(handler)).describe("post", route, 200, summary, text_of(kind));
        operation.with_body(text_of("text/plain"));
    }

    /// Adds a last route, which serves the document.
    pub fn with_openapi_at(mut self, path: &str) -> Router<Arc<App>> {
        let content = self.json_of::<Value>();
        self.describe("get", path, 200, "This document", content);
        let tag = json!({"type": "object", "required": ["type"], "properties": {"type": {"const": "error"}}});
        let error = json!({"allOf": [self.types.subschema_for::<Refusal>(), tag]});
        let mut schemas = self.types.take_definitions(true);
        schemas.insert("Error".to_owned(), error);
        let document = Shared::json(&json!({
            "openapi": "3.1.0",
            "info": {
                "title": "Hanoi Race",
                "version": env!("CARGO_PKG_VERSION"),
                "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
            },
            "servers": [{"url": ".."}],
            "paths": self.paths,
            "components": {"schemas": schemas, "securitySchemes": {"member": {"type": "http", "scheme": "bearer"}}},
        }));
        self.router.route(path, get(document))
    }

    fn add(&mut self, route: &str, method: MethodRouter<Arc<App>>) -> &mut Self {
        self.router = std::mem::take(&mut self.router).route(path_and_query(route).0, method);
        self
    }

    fn json_of<T: JsonSchema>(&mut self) -> Value {
        json!({"application/json": {"schema": self.types.subschema_for::<T>()}})
    }

    fn describe(
        &mut self,
        method: &str,
        route: &str,
        status: u16,
        summary: &str,
        content: Value,
    ) -> Operation<'_> {
        let (path, query) = path_and_query(route);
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
        Operation(operation)
    }
}

impl Operation<'_> {
    fn with_body(self, content: Value) -> Self {
        self.0["requestBody"] = json!({"required": true, "content": content});
        self
    }

    pub fn body_is_optional(self) -> Self {
        self.0["requestBody"]["required"] = json!(false);
        self
    }

    pub fn needs_token(self) {
        self.0["security"] = json!([{"member": []}]);
    }

    pub fn token_is_optional(self) {
        self.0["security"] = json!([{}, {"member": []}]);
    }

    /// Another status, with the same kind of content as 200.
    pub fn or_answers(self, status: u16, description: &str) {
        let responses = &mut self.0["responses"];
        responses[status.to_string()] =
            json!({"description": description, "content": responses["200"]["content"]});
    }
}

fn text_of(kind: &str) -> Value {
    json!({kind: {"schema": {"type": "string"}}})
}

fn path_and_query(route: &str) -> (&str, &str) {
    route.split_once('?').unwrap_or((route, ""))
}

fn parameter(name: &str, place: &str, required: bool) -> Value {
    let schema = match name {
        "player" | "member" => json!({"type": "integer", "minimum": 0}),
        "before" | "edition" => json!({"type": "integer", "minimum": 1}),
        "limit" => json!({"type": "integer", "minimum": 1, "maximum": super::rooms::MAX_PAGE}),
        "month" => json!({"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}$"}),
        "date" => json!({"type": "string", "format": "date"}),
        _ => json!({"type": "string"}),
    };
    json!({"name": name, "in": place, "required": required, "schema": schema})
}
