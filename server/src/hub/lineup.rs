//! Before a `join` or a `start` in a room for one attempt, finding who is in it now and whether it is too late.

use std::time::Duration;

use hanoi_race_shared::protocol::ClientMessage;
use tokio::time::timeout;

use super::{store_failed, unavailable};
use crate::day::today;
use crate::ids::{ConnId, RoomCode};
use crate::league::expect_open;
use crate::room::{ATTEMPT_PLAYER, Command, FromSocket, Room};
use crate::store::Store;

/// The room takes no other input meanwhile, which keeps each socket's messages in order.
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(3);

/// Anybody else's `start` is refused anyway.
pub fn comes_first(room: &Room, conn: ConnId, request: &FromSocket) -> bool {
    room.is_attempt()
        && match request {
            FromSocket::Say(ClientMessage::Join { .. }) => true,
            FromSocket::Say(ClientMessage::Start) => room.socket_of(ATTEMPT_PLAYER) == Some(conn),
            _ => false,
        }
}

/// Gives the lineup and then the request, or its refusal. A racer gets back in even if the store does not answer.
pub async fn look_up(store: Store, room: RoomCode, conn: ConnId, request: FromSocket) -> Vec<Command> {
    let start_on = matches!(request, FromSocket::Say(ClientMessage::Start)).then(today);
    let found = timeout(LOOKUP_TIMEOUT, store.lineup(room, start_on)).await;
    let (lineup, may_start) = match found.map_or(Err(unavailable()), |found| found.map_err(store_failed)) {
        Ok(Some((lineup, date))) => (Some(lineup), start_on.map_or(Ok(()), |today| expect_open(date, today))),
        Ok(None) => (Some(Default::default()), Ok(())),
        Err(refusal) => (None, Err(refusal)),
    };
    let request = match may_start {
        Err(refusal) if start_on.is_some() => FromSocket::Unreadable(Box::new(refusal)),
        _ => request,
    };
    let lineup = lineup.map(|lineup| Command::LinedUp(Box::new(lineup)));
    lineup.into_iter().chain([Command::Socket(conn, request)]).collect()
}
