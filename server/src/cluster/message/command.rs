//! What a relayed socket sends to its room.

use hanoi_race_shared::protocol::ClientMessage;
use serde::{Deserialize, Serialize};

use super::change::Change;
use super::values::Refusal;
use crate::ids::ConnId;
use crate::room::FromSocket;

/// The first release reads `conn` here as well as in the item.
#[derive(Serialize, Deserialize)]
pub enum Command {
    /// `message` is what the relay made of the client's text. Its shape is the wire's, and not this format's.
    Say {
        conn: ConnId,
        message: ClientMessage,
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
            FromSocket::Say(message) => Self::Say { conn, message },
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
            Command::Say { message, .. } => Self::Say(message),
            Command::Configure { change, .. } => {
                Self::Configure(Box::new(change.map(Into::into).map_err(Into::into)))
            }
            Command::Unreadable { refusal, .. } => Self::Unreadable(Box::new((*refusal).into())),
            Command::Lag { ms, .. } => Self::Lag { ms },
            Command::Gone { .. } => Self::Gone,
        }
    }
}
