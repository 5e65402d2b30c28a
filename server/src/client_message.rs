//! Reading a client's message, and naming what is wrong with one that cannot be read.

use std::fmt;

use hanoi_race_shared::protocol::{ClientMessage, Code, Refusal};
use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Value, json};

/// `t` is the only JSON that is sent back as it came, and a client's parser has a limit too.
const MAX_ECHO_DEPTH: usize = 16;
/// Under such a key, `Value` parses a string as more JSON, so a message would not read back as it was written.
const RESERVED_KEYS: &str = "$serde_json::private::";
const SHAPE: &str = "a JSON object with a \"type\", such as {\"type\":\"watch\"}";

/// Nearly every message is one. As a variant of the tagged enum, its fields would be buffered first.
#[derive(Deserialize)]
struct MoveFields<'a> {
    r#type: &'a str,
    n: u32,
    from: u8,
    to: u8,
    race: Option<String>,
    at: Option<u64>,
}

pub fn read(text: &str) -> Result<ClientMessage, Refusal> {
    // serde would take an array for its fields in order.
    if text.trim_start().starts_with('{')
        && let Ok(MoveFields { r#type: "move", n, from, to, race, at }) = serde_json::from_str(text)
    {
        return Ok(ClientMessage::Move { n, from, to, race, at });
    }
    let bad = |cause| Refusal::new(Code::BadMessage, cause);
    let Fields(fields) = serde_json::from_str(text).map_err(|error| match error.is_data() {
        true => bad(format!("The message cannot be read: {error}.")),
        false => bad(format!("The message is not JSON: {error}.")),
    })?;
    let Some((_, Value::String(kind))) = fields.iter().find(|(name, _)| name == "type") else {
        return Err(bad(format!("A message must be {SHAPE}.")));
    };
    let in_order = fields.iter().map(|(name, value)| (name.as_str(), value));
    match ClientMessage::deserialize(MapDeserializer::new(in_order)) {
        Ok(ClientMessage::Ping { t }) if depth(&t) > MAX_ECHO_DEPTH => {
            Err(bad(format!("The field \"t\" may be nested {MAX_ECHO_DEPTH} deep at most.")))
        }
        Ok(message) => Ok(message),
        Err(error) => Err(bad(
            wrong_field(kind, &fields).unwrap_or_else(|| format!("This {kind} cannot be read: {error}."))
        )),
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// For a tagged enum, serde does not say which field it stumbled on, so each is tried alone.
fn wrong_field(kind: &str, fields: &[(String, Value)]) -> Option<String> {
    let wrong = |alone: Value| {
        let error = ClientMessage::deserialize(&alone).err()?.to_string();
        (!error.starts_with("missing field")).then_some(error)
    };
    if let Some(error) = wrong(json!({"type": kind})) {
        return Some(format!("The \"type\" is wrong: {error}."));
    }
    fields.iter().find_map(|(name, value)| {
        let error = wrong(json!({"type": kind, name: value}))?;
        Some(format!("The field \"{name}\" of {kind} is wrong: {error}."))
    })
}

/// An object's fields in order, with any that are repeated.
struct Fields(Vec<(String, Value)>);

/// Any JSON without a reserved key.
struct PlainJson(Value);

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FieldsVisitor)
    }
}

impl<'de> Deserialize<'de> for PlainJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PlainVisitor).map(Self)
    }
}

struct FieldsVisitor;

impl<'de> Visitor<'de> for FieldsVisitor {
    type Value = Fields;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(SHAPE)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
        let mut fields = Vec::new();
        while let Some((name, PlainJson(value))) = map.next_entry::<String, _>()? {
            if name.starts_with(RESERVED_KEYS) {
                return Err(Error::custom(format!("a key may not begin with {RESERVED_KEYS}")));
            }
            fields.push((name, value));
        }
        Ok(Fields(fields))
    }
}

struct PlainVisitor;

macro_rules! visit_scalars {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for PlainVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    visit_scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|item| item.map(|PlainJson(it)| it))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Value, A::Error> {
        Ok(Value::from_iter(FieldsVisitor.visit_map(map)?.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_that_cannot_be_read_is_refused_with_its_cause() {
        for (text, cause) in [
            ("{", "not JSON"),
            (r#"["watch"]"#, "a JSON object"),
            (r#"["move",1,0,2,null]"#, "a JSON object"),
            (r#"{"type":7}"#, "a JSON object"),
            (r#"{"type":"fly"}"#, "`fly`"),
            (r#"{"type":"move","n":1,"from":0}"#, "missing field `to`"),
            (r#"{"type":"move","n":1,"from":-1,"to":2}"#, "\"from\""),
            (r#"{"type":"move","n":1,"n":2,"from":0,"to":2}"#, "duplicate field `n`"),
            (r#"{"type":"ping","t":[{"\u0024serde_json::private::RawValue":"1"}]}"#, "a key may not"),
        ] {
            let refusal = read(text).unwrap_err();
            assert!(refusal.message.contains(cause), "{text}: {}", refusal.message);
        }
    }

    #[test]
    fn a_ping_cannot_be_nested_without_end() {
        let ping = |depth| format!(r#"{{"type":"ping","t":{}{}}}"#, "[".repeat(depth), "]".repeat(depth));
        assert!(read(&ping(16)).is_ok());
        assert!(read(&ping(125)).unwrap_err().message.contains("nested"));
    }

    #[test]
    fn unknown_fields_are_ignored() {
        assert_eq!(read(r#" {"type":"watch","from":"a newer client"}"#), Ok(ClientMessage::Watch));
    }
}
