//! A ping's `t` is the only JSON whose shape a client chooses, so no owner is given it to parse.
//!
//! The relay writes the pong, and sends that text as the `t`. The room returns it in its place among the answers.

use hanoi_race_shared::protocol::ServerMessage;
use serde_json::Value;

pub fn wrap(t: Value) -> Value {
    serde_json::to_string(&ServerMessage::Pong { t }).expect("wire types have string keys").into()
}

/// The pong for the client, if `answer` is the room's pong.
pub fn unwrap(answer: &str) -> Option<String> {
    // A long answer of another kind is not worth parsing.
    match serde_json::from_str(Some(answer).filter(|answer| answer.starts_with(r#"{"type":"pong""#))?) {
        Ok(ServerMessage::Pong { t: Value::String(pong) }) => Some(pong),
        _ => None,
    }
}
