//! A seat that asks for one thing at a time, and parses only the answer.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use hanoi_race_shared::Board;
use hanoi_race_shared::protocol::{ClientMessage, Phase};
use tokio::time::timeout;

use super::{SharedTally, is_temporary};
use crate::net::{Endpoint, Event, RoomAddress, Socket};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Player {
    pub socket: Socket,
    pub found_a_race: bool,
    tally: SharedTally,
}

impl Player {
    /// The same `seat` number finds the same seat again, so a room's first player stays its host.
    pub async fn join(endpoint: &Endpoint, room: &str, seat: u128, tally: &SharedTally) -> Result<Self> {
        let new_token = Some(format!("{seat:032x}"));
        let join = ClientMessage::Join { name: "Bot".to_owned(), token: None, new_token, bot: true };
        let (socket, welcome) =
            Socket::connect(endpoint, &RoomAddress::existing(room.to_owned()), &join).await?;
        let found_a_race = welcome.room.is_some_and(|room| room.phase == Phase::Racing);
        Ok(Self { socket, found_a_race, tally: tally.clone() })
    }

    /// Asks until an `answer` of this type comes, for as long as the refusals are temporary.
    pub async fn ask(&mut self, message: &ClientMessage, answer: &str) -> Result<Option<Event>> {
        loop {
            self.socket.send(message).await?;
            let answered = timeout(ANSWER_TIMEOUT, self.socket.skip_to(Some(answer))).await;
            match answered.with_context(|| format!("no {answer} came in {ANSWER_TIMEOUT:?}"))? {
                Err(error) if is_temporary(&error) => self.tally.not_served(error).await,
                answered => return answered,
            }
        }
    }

    pub async fn start(&mut self) -> Result<Board> {
        match self.ask(&ClientMessage::Start, "started").await? {
            Some(Event::Started(started)) => Ok(started.board),
            _ => bail!("a start had no board"),
        }
    }

    /// Gives the race's id.
    pub async fn end(&mut self) -> Result<String> {
        match self.ask(&ClientMessage::End, "results").await? {
            Some(Event::Results(results)) => Ok(results.race),
            _ => bail!("an end had no results"),
        }
    }
}
