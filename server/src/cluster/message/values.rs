//! The small values in messages between nodes, and their conversions from and to the server's own.

use hanoi_race_shared::protocol::{self, Code};
use serde::{Deserialize, Serialize};

use crate::ids::{self, ConnId, RoomCode};
use crate::room;
use crate::same_variants::same_variants;

same_variants! {
    pub enum Access for ids::Access { Play, Watch }

    pub enum CloseCode for room::CloseCode { Done, BrokeProtocol, NotText, BrokeLimit, TooLarge, ComeBack, TryLater }
}

#[derive(Serialize, Deserialize)]
pub struct RoomIds {
    play: [u8; 10],
    watch: [u8; 10],
}

impl From<ids::RoomIds> for RoomIds {
    fn from(ids::RoomIds { play, watch }: ids::RoomIds) -> Self {
        Self { play: play.0, watch: watch.0 }
    }
}

impl From<RoomIds> for ids::RoomIds {
    fn from(RoomIds { play, watch }: RoomIds) -> Self {
        Self { play: RoomCode(play), watch: RoomCode(watch) }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Audience {
    All,
    Move(Option<ConnId>),
    Others(ConnId),
    One(ConnId),
    NewPlayer(ConnId),
    NewSpectator(ConnId),
}

impl From<room::Audience> for Audience {
    fn from(audience: room::Audience) -> Self {
        match audience {
            room::Audience::All => Self::All,
            room::Audience::Move(mover) => Self::Move(mover),
            room::Audience::Others(mover) => Self::Others(mover),
            room::Audience::One(conn) => Self::One(conn),
            room::Audience::NewPlayer(conn) => Self::NewPlayer(conn),
            room::Audience::NewSpectator(conn) => Self::NewSpectator(conn),
        }
    }
}

impl From<Audience> for room::Audience {
    fn from(audience: Audience) -> Self {
        match audience {
            Audience::All => Self::All,
            Audience::Move(mover) => Self::Move(mover),
            Audience::Others(mover) => Self::Others(mover),
            Audience::One(conn) => Self::One(conn),
            Audience::NewPlayer(conn) => Self::NewPlayer(conn),
            Audience::NewSpectator(conn) => Self::NewSpectator(conn),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Refusal {
    code: Code,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_after_ms: Option<u64>,
}

impl From<protocol::Refusal> for Refusal {
    fn from(protocol::Refusal { code, message, n, retry_after_ms }: protocol::Refusal) -> Self {
        Self { code, message, n, retry_after_ms }
    }
}

impl From<Refusal> for protocol::Refusal {
    fn from(Refusal { code, message, n, retry_after_ms }: Refusal) -> Self {
        Self { code, message, n, retry_after_ms }
    }
}
