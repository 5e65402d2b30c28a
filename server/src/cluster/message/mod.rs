//! What a relay and an owner say to each other. A `channel` is one relayed room within their link.
//!
//! These types are the format, so that a change to the room or to the wire leaves it alone. Nodes of two releases
//! meet during an upgrade: fields that a node does not know are ignored, and a new field needs a default.
//! A new kind of item, or of delivery, ends an older node's link.

mod change;
mod command;
#[cfg(test)]
mod tests;
mod values;

use hanoi_race_shared::protocol::{self, Code};
use serde::{Deserialize, Serialize};

pub use self::command::Command;
use self::values::{Access, Audience, CloseCode, Refusal, RoomIds};
use crate::ids::ConnId;
use crate::room::FromSocket;

/// The first line of a NATS message. Each further line is one [`Up`] or [`Down`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Heading {
    pub link: [u8; 16],
    /// The owner's lease.
    pub epoch: i64,
    /// Counts from 0 in each direction. None ends the link.
    pub number: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Up {
    /// A heartbeat, which the owner echoes.
    Probe {
        micros: u64,
    },
    Enter {
        channel: u64,
        room: RoomIds,
        conn: ConnId,
        #[serde(rename = "door")]
        access: Access,
    },
    Command {
        conn: ConnId,
        command: Command,
    },
    Snapshot {
        channel: u64,
        room: RoomIds,
        #[serde(rename = "door")]
        access: Access,
        ask: u64,
    },
    Close {
        channel: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Down {
    Echo { micros: u64 },
    To(u64, Delivery),
}

#[derive(Serialize, Deserialize)]
pub enum Delivery {
    Send(Audience, String),
    Close(ConnId, CloseCode),
    Snapshot { ask: u64, snapshot: Result<String, Refusal> },
}

impl Up {
    /// A command from a later release is refused to its sender, and ends no link.
    pub fn read(line: &[u8]) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        enum Sender {
            Command { conn: ConnId },
        }
        serde_json::from_slice(line).or_else(|error| {
            let Sender::Command { conn } = serde_json::from_slice(line)?;
            let cause = format!("The server that runs this room cannot read the message: {error}.");
            let refusal = Box::new(protocol::Refusal::new(Code::BadMessage, cause));
            Ok(Self::Command { conn, command: Command::new(conn, FromSocket::Unreadable(refusal)) })
        })
    }
}
