//! What a server sends, read as cheaply as a load test needs.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use hanoi_race_shared::Board;
use hanoi_race_shared::protocol::{Moved, PlayerId, Presence, Results, Snapshot};
use serde::Deserialize;

/// `ServerMessage` would buffer every frame to find its tag, and refuse the peers' shorter `welcome`.
#[derive(Clone, Debug)]
pub enum Event {
    Welcome(Welcome),
    Presence(Presence),
    Countdown(Countdown),
    Started(Started),
    Moved(Moved),
    Finished(Finished),
    Results(Box<Results>),
    /// Saving is delayed, or was.
    Saving,
    Refused(Refusal),
}

#[derive(Clone, Debug, Deserialize)]
pub struct Welcome {
    pub player: Option<PlayerId>,
    pub token: Option<String>,
    /// The peers send none.
    pub room: Option<Box<Snapshot>>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Countdown {
    pub racers: Vec<PlayerId>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Started {
    pub race: String,
    pub board: Board,
    pub par: u32,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Finished {
    pub player: PlayerId,
    pub moves: u32,
    pub ms: u64,
    pub stars: u8,
    pub vs_par: i32,
}

/// The code stays text, since a newer server may have more of them.
#[derive(Clone, Debug, Deserialize)]
pub struct Refusal {
    pub code: String,
    pub message: String,
    pub n: Option<u32>,
    retry_after_ms: Option<u64>,
}

impl Refusal {
    pub(super) fn busy() -> Self {
        Self { code: "busy".to_owned(), message: "Try later.".to_owned(), n: None, retry_after_ms: None }
    }

    /// The server is shedding load, which is no fault.
    pub fn is_temporary(&self) -> bool {
        matches!(&*self.code, "busy" | "rate_limited")
    }

    /// The wait that the server asks for and a little more, so that the refused do not return as one.
    pub fn pause(&self) -> Duration {
        Duration::from_millis(self.retry_after_ms.unwrap_or(0).min(60_000) + fastrand::u64(100..300))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({})", self.message, self.code)
    }
}

impl std::error::Error for Refusal {}

#[derive(Clone, Copy)]
pub(super) enum Body<'a> {
    Json(&'a str),
    MessagePack(&'a [u8]),
}

impl<'a> Body<'a> {
    fn read<T: Deserialize<'a>>(self) -> Result<T> {
        Ok(match self {
            Self::Json(text) => serde_json::from_str(text)?,
            Self::MessagePack(bytes) => rmp_serde::from_slice(bytes)?,
        })
    }
}

impl Event {
    pub fn from_json(text: &str) -> Result<Option<Self>> {
        Self::read(Self::type_of(text)?, Body::Json(text))
    }

    pub(super) fn type_of(text: &str) -> Result<&str> {
        #[derive(Deserialize)]
        struct Tag<'a> {
            r#type: &'a str,
        }
        // The tag nearly always comes first, which saves a pass over the frame.
        Ok(match text.strip_prefix(r#"{"type":""#).and_then(|rest| rest.split_once('"')) {
            Some((kind, _)) => kind,
            None => serde_json::from_str::<Tag>(text)?.r#type,
        })
    }

    /// `None` for a type that neither the bot nor the checker uses.
    pub(super) fn read(kind: &str, body: Body) -> Result<Option<Self>> {
        Ok(Some(match kind {
            "moved" => Self::Moved(body.read()?),
            "welcome" => Self::Welcome(body.read()?),
            "presence" => Self::Presence(body.read()?),
            "countdown" => Self::Countdown(body.read()?),
            "started" => Self::Started(body.read()?),
            "finished" => Self::Finished(body.read()?),
            "results" => Self::Results(body.read()?),
            "saving" => Self::Saving,
            "error" => Self::Refused(body.read()?),
            _ => return Ok(None),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_type_may_come_anywhere_and_unknown_ones_are_ignored() {
        let late = Event::from_json(r#"{"player":1,"n":2,"from":0,"to":1,"ms":9,"new":[],"type":"moved"}"#);
        assert!(matches!(late, Ok(Some(Event::Moved(Moved { player: 1, n: 2, .. })))));
        assert!(matches!(Event::from_json(r#"{"type":"confetti"}"#), Ok(None)));
        assert!(Event::from_json(r#"{"type":"moved","player":1}"#).is_err());
    }
}
