//! What a relayed socket sends to its room.

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::change::Change;
use super::values::Refusal;
use crate::client_message;
use crate::ids::ConnId;
use crate::room::FromSocket;

/// The first release reads `conn` here as well as in the item.
#[derive(Serialize, Deserialize)]
pub enum Command {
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
        refusal: Box<Refusal>,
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
        match request {
            FromSocket::Say(message) => {
                Self::Say { conn, message: to_raw_value(&message).expect("wire types have string keys") }
            }
            FromSocket::Configure(change) => {
                Self::Configure { conn, change: Box::new(change.map(Into::into).map_err(Into::into)) }
            }
            FromSocket::Unreadable(refusal) => {
                Self::Unreadable { conn, refusal: Box::new((*refusal).into()) }
            }
            FromSocket::Lag { ms } => Self::Lag { conn, ms },
            FromSocket::Gone => Self::Gone { conn },
        }
    }
}

impl From<Command> for FromSocket {
    fn from(command: Command) -> Self {
        match command {
            Command::Say { message, .. } => match client_message::read(message.get()) {
                Ok(message) => Self::Say(message),
                Err(refusal) => Self::Unreadable(Box::new(refusal)),
            },
            Command::Configure { change, .. } => {
                Self::Configure(Box::new(change.map(Into::into).map_err(Into::into)))
            }
            Command::Unreadable { refusal, .. } => Self::Unreadable(Box::new((*refusal).into())),
            Command::Lag { ms, .. } => Self::Lag { ms },
            Command::Gone { .. } => Self::Gone,
        }
    }
}
