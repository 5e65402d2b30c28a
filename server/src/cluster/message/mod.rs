//! What a relay and an owner say to each other. A `channel` is one relayed room within their link.
//!
//! These types are the format, so that a change to the room or to the wire leaves it alone. Nodes of two releases
//! meet during an upgrade: fields that a node does not know are ignored, and a new field needs a default.
//! A new kind of item, or of delivery, ends an older node's link, so it is sent only to a node whose
//! [`REVISION`] knows it.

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

/// The first release names none. Revision 1 adds `read`, `continues`, `Mark`, `Passed` and `Cut`.
/// Revision 2 adds the audience `Others`.
pub const REVISION: u32 = 2;

/// The first line of a NATS message. Each further line is one [`Up`] or [`Down`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Heading {
    pub link: [u8; 16],
    /// The owner's lease.
    pub epoch: i64,
    /// Counts from 0 in each direction. None ends the link.
    pub number: Option<u64>,
    /// The sender's [`REVISION`], in its first message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
    /// How many bytes of the other direction the sender has read so far, without the headings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read: Option<u64>,
    /// The message holds only a part of a line, which goes on in the next line that is sent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub continues: bool,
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
        /// What the relay knows the visitor's address by. The first release sends none.
        #[serde(skip_serializing_if = "Option::is_none")]
        address: Option<u64>,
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
        #[serde(skip_serializing_if = "Option::is_none")]
        address: Option<u64>,
    },
    Close {
        channel: u64,
    },
    /// Asks for a `Passed` once the room has been given all before it.
    Mark {
        channel: u64,
    },
    /// Answers [`Delivery::Mark`].
    Passed {
        channel: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Down {
    Echo {
        micros: u64,
    },
    To(u64, Delivery),
    /// Answers [`Up::Mark`].
    Passed {
        channel: u64,
    },
    /// The owner has dropped deliveries, and has closed the channel.
    Cut {
        channel: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Delivery {
    Send(Audience, String),
    Close(ConnId, CloseCode),
    Snapshot {
        ask: u64,
        snapshot: Result<String, Refusal>,
    },
    /// Asks for a `Passed` once the sockets have been given all before it.
    Mark,
}

impl Heading {
    pub fn end(link: [u8; 16], epoch: i64) -> Self {
        Self { link, epoch, number: None, revision: None, read: None, continues: false }
    }

    pub fn line(&self) -> Vec<u8> {
        line(self)
    }
}

/// An [`Up`] or a [`Down`].
pub trait Item: Serialize + Sized + 'static {
    /// Who sends it, for the log.
    const SENDER: &str;

    fn mark(channel: u64) -> Self;

    fn line(&self) -> Vec<u8> {
        line(self)
    }
}

impl Item for Up {
    const SENDER: &str = "relay";

    fn mark(channel: u64) -> Self {
        Self::Mark { channel }
    }
}

impl Item for Down {
    const SENDER: &str = "owner";

    fn mark(channel: u64) -> Self {
        Self::To(channel, Delivery::Mark)
    }
}

fn line(value: &impl Serialize) -> Vec<u8> {
    // Enough for a move.
    let mut line = Vec::with_capacity(256);
    serde_json::to_writer(&mut line, value).expect("the format's types have string keys");
    line
}

impl Up {
    /// A command that cannot be read, such as one from a later release, is refused to its sender, and ends no link.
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
