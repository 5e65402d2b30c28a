//! What a relayed socket sends to its room.

use hanoi_race_shared::protocol::{self, Code};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::change::Change;
use super::values::Refusal;
use crate::ids::ConnId;
use crate::room::FromSocket;

/// Read apart from the item around it, so that one from a later release is refused to its sender and ends no link.
#[derive(Serialize, Deserialize)]
pub struct Command(Box<RawValue>);

/// The first release reads `conn` here as well as in the item.
#[derive(Serialize, Deserialize)]
enum Kind {
    /// `message` is the client's, and is not part of this format.
    Say {
        conn: ConnId,
        message: Box<RawValue>,
    },
    Configure {
        conn: ConnId,
        change: Box<Result<Change, Refusal>>,
    },
    Unreadable {
        conn: ConnId,
        refusal: Refusal,
    },
    Lag {
        conn: ConnId,
        ms: u64,
    },
    Gone {
        conn: ConnId,
    },
}

impl Command {
    pub fn new(conn: ConnId, request: FromSocket) -> Self {
        Self(raw(&match request {
            FromSocket::Say(message) => Kind::Say { conn, message: raw(&message) },
            FromSocket::Configure(change) => {
                Kind::Configure { conn, change: Box::new(change.map(Into::into).map_err(Into::into)) }
            }
            FromSocket::Unreadable(refusal) => Kind::Unreadable { conn, refusal: (*refusal).into() },
            FromSocket::Lag { ms } => Kind::Lag { conn, ms },
            FromSocket::Gone => Kind::Gone { conn },
        }))
    }

    fn read(&self) -> serde_json::Result<FromSocket> {
        Ok(match serde_json::from_str(self.0.get())? {
            Kind::Say { message, .. } => FromSocket::Say(serde_json::from_str(message.get())?),
            Kind::Configure { change, .. } => {
                FromSocket::Configure(Box::new(change.map(Into::into).map_err(Into::into)))
            }
            Kind::Unreadable { refusal, .. } => FromSocket::Unreadable(Box::new(refusal.into())),
            Kind::Lag { ms, .. } => FromSocket::Lag { ms },
            Kind::Gone { .. } => FromSocket::Gone,
        })
    }
}

impl From<Command> for FromSocket {
    fn from(command: Command) -> Self {
        command.read().unwrap_or_else(|error| {
            let cause = format!("The server that runs this room cannot read the message: {error}.");
            Self::Unreadable(Box::new(protocol::Refusal::new(Code::BadMessage, cause)))
        })
    }
}

fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("messages have string keys")
}
