//! A room's socket, in the product's protocol or a peer's.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use futures::{SinkExt, StreamExt};
use hanoi_race_shared::protocol::{ClientMessage, SettingsChange};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::endpoint::Stream;
use super::event::Body;
use super::{Endpoint, Event, Welcome};

/// The server pings a quiet socket three times in this long.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(15);
/// The library zeroes this much before each read.
const READ_BUFFER: usize = 4096;
const WELCOME_TIMEOUT: Duration = Duration::from_secs(60);
const COLYSEUS_JOINED: u8 = 10;
const COLYSEUS_DATA: u8 = 13;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    HanoiRace,
    /// The same JSON, but one race only, with no snapshot, countdown or results.
    MinimalJson,
    /// As `MinimalJson`, through Colyseus's matchmaking and MessagePack.
    Colyseus,
}

/// What it takes to connect to one room, through any node.
pub struct RoomAddress {
    /// The play id.
    pub room: String,
    protocol: Protocol,
    /// Colyseus keeps a seat for the room's maker, and would pay for it if it lapsed.
    reserved: Mutex<Option<Reservation>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reservation {
    room_id: String,
    process_id: String,
    session_id: String,
}

impl RoomAddress {
    pub fn existing(room: String) -> Self {
        Self { room, protocol: Protocol::HanoiRace, reserved: Mutex::default() }
    }

    pub async fn create(endpoint: &Endpoint, protocol: Protocol, settings: &SettingsChange) -> Result<Self> {
        #[derive(Deserialize)]
        struct Created {
            room: String,
        }
        if protocol == Protocol::Colyseus {
            let seat: Reservation = endpoint.post("matchmake/create/hanoi", settings).await?;
            return Ok(Self { room: seat.room_id.clone(), protocol, reserved: Mutex::new(Some(seat)) });
        }
        let Created { room } = endpoint.post("api/rooms", settings).await?;
        Ok(Self { protocol, ..Self::existing(room) })
    }

    async fn socket_path(&self, endpoint: &Endpoint) -> Result<String> {
        if self.protocol != Protocol::Colyseus {
            return Ok(format!("ws/{}", self.room));
        }
        let reserved = self.reserved.lock().take();
        let seat = match reserved {
            Some(seat) => seat,
            None => endpoint.post(&format!("matchmake/joinById/{}", self.room), &json!({})).await?,
        };
        Ok(format!("{}/{}?sessionId={}", seat.process_id, seat.room_id, seat.session_id))
    }
}

pub struct Socket {
    frames: WebSocketStream<Box<dyn Stream>>,
    protocol: Protocol,
}

impl Socket {
    /// Connects, sends `first_message` and waits to be welcomed. If turned away, the error is a `Refusal`.
    pub async fn connect(
        endpoint: &Endpoint,
        address: &RoomAddress,
        first_message: &ClientMessage,
    ) -> Result<(Self, Welcome)> {
        let attempt = async {
            let mut socket = Self::open(endpoint, address).await?;
            socket.queue(first_message).await?;
            // A server that refuses the socket may have closed already, and its reason is still to be read.
            let _ = socket.flush().await;
            loop {
                match socket.next().await? {
                    Some(Event::Welcome(welcome)) => return Ok((socket, welcome)),
                    Some(Event::Refused(refusal)) => return Err(refusal.into()),
                    _ => {}
                }
            }
        };
        let connected = tokio::time::timeout(WELCOME_TIMEOUT, attempt).await;
        connected.map_err(|_| anyhow!("{endpoint} sent no welcome in {WELCOME_TIMEOUT:?}"))?
    }

    async fn open(endpoint: &Endpoint, address: &RoomAddress) -> Result<Self> {
        let protocol = address.protocol;
        let url = endpoint.socket_url(&address.socket_path(endpoint).await?);
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER);
        let upgrade =
            tokio_tungstenite::client_async_with_config(url, endpoint.connect().await?, Some(config));
        let (mut frames, _) = upgrade.await.with_context(|| format!("{endpoint} did not open a socket"))?;
        if protocol == Protocol::Colyseus {
            while frames.next().await.context("closed unseated")??.into_data().first()
                != Some(&COLYSEUS_JOINED)
            {}
            frames.send(Message::binary(vec![COLYSEUS_JOINED])).await?;
        }
        Ok(Self { frames, protocol })
    }

    pub async fn queue(&mut self, message: &ClientMessage) -> Result<()> {
        let frame = match self.protocol {
            Protocol::Colyseus => Message::binary(pack(message)?),
            _ => Message::text(serde_json::to_string(message)?),
        };
        Ok(self.frames.feed(frame).await?)
    }

    pub async fn flush(&mut self) -> Result<()> {
        Ok(self.frames.flush().await?)
    }

    pub async fn send(&mut self, message: &ClientMessage) -> Result<()> {
        self.queue(message).await?;
        self.flush().await
    }

    /// Gives up the seat, and waits a little for the server to close, lest our reset overtake the message.
    pub async fn leave(mut self) {
        let leaving = async {
            if self.send(&ClientMessage::Leave).await.is_ok() {
                while self.next().await.is_ok() {}
            }
        };
        let _ = tokio::time::timeout(Duration::from_secs(2), leaving).await;
    }

    /// The next frame: `None` for a ping or an unknown type, an error once closed. Safe to cancel.
    pub async fn next(&mut self) -> Result<Option<Event>> {
        match self.next_frame().await? {
            Message::Text(text) => Event::from_json(&text).with_context(|| format!("unreadable: {text}")),
            Message::Binary(bytes) if self.protocol == Protocol::Colyseus => unpack(&bytes),
            _ => Ok(None),
        }
    }

    /// Passes over other types unparsed. An `error` ends it as a `Refusal`. Safe to cancel.
    pub async fn skip_to(&mut self, wanted: Option<&str>) -> Result<Option<Event>> {
        loop {
            let Message::Text(text) = self.next_frame().await? else { continue };
            let kind = Event::type_of(&text)?;
            if kind == "error" || Some(kind) == wanted {
                return match Event::from_json(&text)? {
                    Some(Event::Refused(refusal)) => Err(refusal.into()),
                    event => Ok(event),
                };
            }
        }
    }

    async fn next_frame(&mut self) -> Result<Message> {
        match self.frames.next().await.context("the connection ended")?? {
            Message::Close(Some(frame)) => bail!("closed with {} {}", frame.code, frame.reason),
            frame => Ok(frame),
        }
    }
}

fn pack(message: &ClientMessage) -> Result<Vec<u8>> {
    let mut fields = serde_json::to_value(message)?;
    let kind: Option<Value> = fields.as_object_mut().and_then(|fields| fields.remove("type"));
    Ok([vec![COLYSEUS_DATA], rmp_serde::to_vec(&kind)?, rmp_serde::to_vec(&fields)?].concat())
}

fn unpack(frame: &[u8]) -> Result<Option<Event>> {
    let [COLYSEUS_DATA, rest @ ..] = frame else { return Ok(None) };
    let kind: &str = rmp_serde::from_slice(rest)?;
    // Every type is short enough for a one-byte string header.
    Event::read(kind, Body::MessagePack(&rest[1 + kind.len()..]))
}
