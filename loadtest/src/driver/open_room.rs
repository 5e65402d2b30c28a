//! Opens a room and starts a task for each of its members, and closes it again.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use hanoi_race_shared::protocol::SettingsChange;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::Run;
use super::member::Member;
use super::room::{Instruction, Room};
use crate::checker::HOST;
use crate::net::{Protocol, Refusal, RoomAddress};
use crate::stats::Count;
use crate::workload::{Placement, room_settings};

const LEAVE_TIMEOUT: Duration = Duration::from_secs(5);

/// A room and its members' tasks, which end when this is dropped.
pub struct OpenRoom {
    pub room: Arc<Room>,
    members: JoinSet<()>,
}

impl OpenRoom {
    /// Makes a room and fills it. `None` if the server has no room for it now.
    pub async fn open(run: &Arc<Run>, slot: usize) -> Result<Option<Self>> {
        let (workload, server) = (&run.workload, &run.server);
        let settings = SettingsChange {
            puzzle: Some(workload.puzzles[slot % workload.puzzles.len()].clone()),
            ..room_settings()
        };
        let created = loop {
            let created = RoomAddress::create(server.endpoint(slot), server.protocol, &settings).await;
            match created.as_ref().err().and_then(|error| run.retry_delay(slot, error)) {
                Some(pause) => sleep(pause).await,
                None => break created,
            }
        };
        let Some(address) = unless_shed(run, slot, created)? else { return Ok(None) };

        let (instructions, inboxes): (Vec<_>, Vec<_>) =
            (0..workload.members()).map(|_| mpsc::unbounded_channel()).unzip();
        let room = Arc::new(Room::new(run.clone(), slot, address, instructions));
        let mut open = Self { room, members: JoinSet::new() };

        // The first socket makes its node the owner, and the first player is the host.
        let mut waiting: Vec<_> = inboxes.into_iter().enumerate().collect();
        let spectator_goes_first = workload.placement != Placement::Spread && workload.spectators > 0;
        let first_spectator = spectator_goes_first.then(|| waiting.remove(workload.players));
        for (index, inbox) in first_spectator.into_iter().chain([waiting.remove(HOST)]) {
            if unless_shed(run, slot, open.spawn_member(index, inbox).await?)?.is_none() {
                return Ok(None);
            }
        }
        let mut connecting: FuturesUnordered<_> =
            waiting.into_iter().map(|(index, inbox)| open.spawn_member(index, inbox)).collect();
        while let Some(attempt) = connecting.next().await {
            unless_shed(run, slot, attempt?)?;
        }
        run.stats(slot).count(Count::RoomsOpened);
        *run.slots[slot].lock() = Some(open.room.clone());
        Ok(Some(open))
    }

    fn spawn_member(
        &mut self,
        index: usize,
        inbox: mpsc::UnboundedReceiver<Instruction>,
    ) -> oneshot::Receiver<Result<()>> {
        let run = &self.room.run;
        let threads =
            if index < run.workload.players { &run.threads.players } else { &run.threads.spectators };
        let (connected, attempt) = oneshot::channel();
        self.members.spawn_on(Member::new(self.room.clone(), index, inbox).run(connected), threads);
        attempt
    }

    /// Ends the race, so that its results are checked too, and leaves.
    pub async fn close(mut self, deadline: Instant) {
        let room = &self.room;
        if room.run.server.protocol == Protocol::HanoiRace {
            room.end_race();
            room.wait_for_pending(deadline).await;
        }
        room.leave();
        let _ = timeout(LEAVE_TIMEOUT, async { while self.members.join_next().await.is_some() {} }).await;
    }
}

impl Drop for OpenRoom {
    fn drop(&mut self) {
        self.room.run.slots[self.room.slot].lock().take();
    }
}

/// Counts a refusal for want of capacity, and passes on any other error.
fn unless_shed<T>(run: &Run, slot: usize, attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Ok(value) => Ok(Some(value)),
        Err(error) => match error.downcast_ref::<Refusal>() {
            Some(refusal) if refusal.is_temporary() => {
                run.stats(slot).refusal(&refusal.code);
                Ok(None)
            }
            _ => Err(error),
        },
    }
}
