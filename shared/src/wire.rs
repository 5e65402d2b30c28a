//! The JSON forms and schemas of the engine's own types.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::board::Position;
use crate::hanoi::Tower;
use crate::words::{Edition, Tubes};
use crate::{Board, BoardError, Choice, Key, Move};

/// A position. Stacks are listed top first.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "game", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum WireBoard {
    Hanoi {
        /// Disk sizes, 1 the smallest.
        #[schemars(length(equal = 3))]
        pegs: Vec<Vec<u8>>,
    },
    Words {
        #[schemars(length(equal = 5))]
        tubes: Vec<String>,
        /// Of the word list. The newest, if left out.
        #[serde(default = "newest_edition")]
        edition: u32,
    },
}

pub(crate) fn newest_edition() -> u32 {
    Edition::NEWEST.number()
}

impl From<Board> for WireBoard {
    fn from(board: Board) -> Self {
        match board.0 {
            Position::Hanoi(tower) => Self::Hanoi { pegs: tower.pegs() },
            Position::Words(tubes) => Self::Words { tubes: tubes.texts(), edition: tubes.edition().number() },
        }
    }
}

impl TryFrom<WireBoard> for Board {
    type Error = BoardError;

    fn try_from(wire: WireBoard) -> Result<Self, BoardError> {
        Ok(Self(match wire {
            WireBoard::Hanoi { pegs } => Position::Hanoi(Tower::from_pegs(&pegs)?),
            WireBoard::Words { tubes, edition } => {
                let edition = Edition::numbered(edition).ok_or(BoardError::UnknownEdition(edition))?;
                Position::Words(Tubes::from_texts(&tubes, edition)?)
            }
        }))
    }
}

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
