//! Reading a client's message, and naming what is wrong with one that cannot be read.

use hanoi_race_shared::protocol::{ClientMessage, Code, Refusal};
use serde::Deserialize;
use serde_json::{Value, json};

/// `t` is the only JSON that is passed on as it came. Wrapped by a relay, it must stay within the parser's depth.
const MAX_ECHO_DEPTH: usize = 16;

/// Nearly every message is one. As a variant of the tagged enum, its fields would be buffered first.
#[derive(Deserialize)]
struct MoveFields<'a> {
    r#type: &'a str,
    n: u32,
    from: u8,
    to: u8,
    race: Option<String>,
}

pub fn read(text: &str) -> Result<ClientMessage, Refusal> {
    // serde would take an array for its fields in order.
    let is_object = text.trim_start().starts_with('{');
    if is_object && let Ok(MoveFields { r#type: "move", n, from, to, race }) = serde_json::from_str(text) {
        return Ok(ClientMessage::Move { n, from, to, race });
    }
    match serde_json::from_str(text).ok().filter(|_| is_object) {
        Some(ClientMessage::Ping { t }) if depth(&t) > MAX_ECHO_DEPTH => Err(Refusal::new(
            Code::BadMessage,
            format!("The field \"t\" may be nested {MAX_ECHO_DEPTH} deep at most."),
        )),
        Some(message) => Ok(message),
        None => Err(Refusal::new(Code::BadMessage, fault_of(text))),
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

fn fault_of(text: &str) -> String {
    let message: Value = match serde_json::from_str(text) {
        Ok(message) => message,
        Err(error) => return format!("The message is not JSON: {error}."),
    };
    let (Some(fields), Some(kind)) = (message.as_object(), message["type"].as_str()) else {
        return "A message must be a JSON object with a \"type\", such as {\"type\":\"watch\"}.".to_owned();
    };
    // For a tagged enum, serde does not say which field it stumbled on, so each is tried alone.
    let wrong = |alone: Value| {
        let error = ClientMessage::deserialize(&alone).err()?.to_string();
        (!error.starts_with("missing field")).then_some(error)
    };
    if let Some(error) = wrong(json!({"type": kind})) {
        return format!("The \"type\" is wrong: {error}.");
    }
    for (name, value) in fields {
        if let Some(error) = wrong(json!({"type": kind, name: value})) {
            return format!("The field \"{name}\" of {kind} is wrong: {error}.");
        }
    }
    let error = serde_json::from_str::<ClientMessage>(text).err().map(|error| error.to_string());
    format!("This {kind} cannot be read: {}.", error.unwrap_or_default())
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
        ] {
            let refusal = read(text).unwrap_err();
            assert!(refusal.message.contains(cause), "{text}: {}", refusal.message);
        }
    }

    #[test]
    fn a_ping_cannot_be_nested_deeper_than_a_relay_could_carry() {
        let ping = |depth| format!(r#"{{"type":"ping","t":{}{}}}"#, "[".repeat(depth), "]".repeat(depth));
        assert!(read(&ping(16)).is_ok());
        assert!(read(&ping(125)).unwrap_err().message.contains("nested"));
    }

    #[test]
    fn unknown_fields_are_ignored() {
        assert_eq!(read(r#" {"type":"watch","from":"a newer client"}"#), Ok(ClientMessage::Watch));
    }
}
