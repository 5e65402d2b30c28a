//! A room's task from end to end: wait to be needed, run or relay the room, and retire.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use hanoi_race_shared::protocol::{Code, Refusal};
use tokio::time::{Instant, sleep, timeout};

use super::room_handle::LentRoom;
use super::task::RoomTask;
use super::{Hub, Inbox, Input, Place, Relay, no_such_room, unavailable};
use crate::by_address::Address;
use crate::error_chain::one_line;
use crate::ids::RoomIds;
use crate::room::CloseCode;
use crate::store::with_timeout;

/// Long enough for a dead server's rooms to be freed, so that its players come back on their first try.
const OPEN_TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_DELAY: Duration = Duration::from_millis(100);

enum Opened {
    Here(Box<RoomTask>),
    Elsewhere(Box<dyn Relay>),
}

pub async fn supervise(hub: Arc<Hub>, ids: RoomIds, mut inbox: Inbox, lent: LentRoom) {
    while !hub.stopping.is_cancelled() {
        let first = match timeout(RETRY_DELAY, inbox.recv()).await {
            // Meant for the room as it was before it last stopped.
            Ok(Input::Socket { .. } | Input::JournalStalled) => continue,
            Ok(input) => input,
            _ if hub.retire(ids, &inbox) => return,
            _ => continue,
        };
        let loader = match first {
            Input::Enter { address, .. } | Input::Snapshot { address, .. } => address,
            _ => Address::SERVER,
        };
        // Boxed, so that a room does not carry its loading's memory for life.
        let serving = match Box::pin(open(&hub, ids, loader)).await {
            Ok(Opened::Here(task)) => task.run(first, &mut inbox, &lent).boxed(),
            Ok(Opened::Elsewhere(relay)) => relay.run(first, &mut inbox),
            Err(refusal) => {
                refuse(first, &refusal);
                // Those who wait may be at other addresses.
                if refusal.code != Code::RateLimited {
                    refuse_all(&mut inbox, &refusal);
                }
                continue;
            }
        };
        if AssertUnwindSafe(serving).catch_unwind().await.is_err() {
            tracing::error!(watch = %ids.watch, "a room failed, and will be rebuilt from what is stored");
            hub.stopping.run_until_cancelled(Box::pin(fold_the_journal(&hub))).await;
        }
    }
    inbox.close();
    refuse_all(&mut inbox, &unavailable());
}

/// Loading a room does not read the journal, where its latest moves are.
async fn fold_the_journal(hub: &Hub) {
    while let Some(writer) = hub.placement.writer()
        && writer.fold().await.is_err()
    {
        sleep(RETRY_DELAY).await;
    }
}

async fn open(hub: &Hub, ids: RoomIds, loader: Address) -> Result<Opened, Refusal> {
    hub.budgets.take_load(loader)?;
    let give_up_at = Instant::now() + OPEN_TIMEOUT;
    let keep_trying = async {
        loop {
            match with_timeout(try_open(hub, ids, loader)).await {
                Ok(opened) => return opened,
                Err(error) if Instant::now() >= give_up_at => {
                    tracing::warn!(watch = %ids.watch, "cannot open a room: {}", one_line(&error));
                    return Err(unavailable());
                }
                Err(_) => sleep(RETRY_DELAY).await,
            }
        }
    };
    hub.stopping.run_until_cancelled(keep_trying).await.ok_or_else(unavailable)?
}

/// After an error, another try may succeed. A refusal is final.
async fn try_open(hub: &Hub, ids: RoomIds, loader: Address) -> anyhow::Result<Result<Opened, Refusal>> {
    let ownership = match hub.placement.place(ids).await {
        Ok(Place::Here(ownership)) => ownership,
        Ok(Place::Elsewhere(relay)) => return Ok(Ok(Opened::Elsewhere(relay))),
        Err(error) => {
            return hub.store.find_room(ids.play).await?.map_or(Ok(Err(no_such_room())), |_| Err(error));
        }
    };
    let turn = hub.loads.acquire().await?;
    if let Err(refusal) = hub.budgets.expect_memory(loader) {
        drop(turn);
        ownership.release.await;
        return Ok(Err(refusal));
    }
    let Some(saved) = hub.store.load_room(ids.play).await? else { return Ok(Err(no_such_room())) };
    Ok(Ok(Opened::Here(RoomTask::new(hub, saved, ownership, loader).await?)))
}

fn refuse_all(inbox: &mut Inbox, refusal: &Refusal) {
    while let Some(input) = inbox.try_recv() {
        refuse(input, refusal);
    }
}

fn refuse(input: Input, refusal: &Refusal) {
    match input {
        Input::Enter { conn, recipient, .. } => {
            recipient.refuse_and_close(conn, refusal.clone(), CloseCode::TryLater)
        }
        Input::Snapshot { reply, .. } => drop(reply.send(Err(refusal.clone()))),
        Input::Socket { .. } | Input::JournalStalled | Input::Wake(_) => {}
    }
}
