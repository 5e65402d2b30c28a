//! The JSON schemas of the engine's own types, and the JSON of those that are written as text.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::board::WireBoard;
use crate::{Board, Choice, Key, Move};

macro_rules! schema {
    ($type:ident, $schema:expr) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                $schema(generator)
            }
        }
    };
}

schema!(Board, WireBoard::json_schema);
schema!(Move, |_| json_schema!({
    "description": "[from, to]. Pegs and tubes count from 0.",
    "type": "array",
    "items": { "type": "integer", "minimum": 0, "maximum": 4 },
    "minItems": 2,
    "maxItems": 2,
}));
schema!(Key, |_| json_schema!({
    "description": "Names one board for good.",
    "type": "string",
    "pattern": "^(hanoi-[3-8]|(hanoi-[3-8]|words-(easy|medium|hard|expert)-e[1-9][0-9]*):[A-Za-z0-9._-]{1,64})$",
    "examples": ["hanoi-5", "hanoi-5:demo", "words-medium-e1:demo"],
}));
schema!(Choice, |_| json_schema!({
    "description": "A key, or a kind of board that the server turns into a key at each start.",
    "type": "string",
    "examples": ["daily", "daily-2026-12-25", "hanoi-5", "hanoi-5-scrambled", "words-easy"],
}));

macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

serde_as_text!(Key, Choice);
