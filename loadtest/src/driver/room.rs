//! One room under load: its checker, and the instructions to its members.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use hanoi_race_shared::protocol::{ClientMessage, SettingsChange};
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::Run;
use super::member::{Instruction, Member};
use crate::checker::{Checker, Due, HOST, Stage};
use crate::net::{Event, Protocol, Refusal, RoomAddress};
use crate::stats::Count;
use crate::workload::Placement;

const POLL: Duration = Duration::from_millis(10);
const LONGEST_RACE_MS: u64 = 7_200_000;
const LEAVE_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Room {
    pub run: Arc<Run>,
    pub slot: usize,
    pub address: RoomAddress,
    /// Messages are queued under this lock, so that they are sent in the checker's order.
    pub checker: Mutex<Checker>,
    instructions: Vec<mpsc::UnboundedSender<Instruction>>,
}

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
            countdown_ms: Some(0),
            time_limit_ms: Some(LONGEST_RACE_MS),
            // So the host stays the host through any churn.
            auto_start: Some(false),
            ..SettingsChange::default()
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
        let checker = Mutex::new(Checker::new(&address.room, workload, slot as u64));
        let room = Arc::new(Room { run: run.clone(), slot, address, checker, instructions });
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
            room.set_stage(Stage::Ending);
            room.wait_for_pending(deadline).await;
        }
        room.set_stage(Stage::Closed);
        (0..room.instructions.len()).for_each(|member| room.instruct(member, Instruction::Leave));
        let _ = timeout(LEAVE_TIMEOUT, async { while self.members.join_next().await.is_some() {} }).await;
    }
}

impl Drop for OpenRoom {
    fn drop(&mut self) {
        self.room.run.slots[self.room.slot].lock().take();
    }
}

/// Counts an open refusal for want of capacity, and passes on any other error.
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

impl Room {
    pub fn sockets(&self) -> usize {
        self.checker.lock().joined_count()
    }

    pub fn start(&self) {
        if self.run.workload.races() {
            self.set_stage(Stage::Playing);
        }
    }

    /// Waits until the room has its history, and every player is in the race after it.
    pub async fn wait_for_start(&self) -> Result<()> {
        let workload = &self.run.workload;
        let wanted = if workload.races() { workload.history + 1 } else { 0 };
        for races in 1..=wanted {
            let begun = self
                .wait_until(Instant::now() + workload.patience, |checker| checker.races_begun() >= races)
                .await;
            let faults = || self.run.stats(self.slot).examples.join("; ");
            ensure!(
                begun,
                "race {races} of room {} did not start in {:?}. {}",
                self.address.room,
                workload.patience,
                faults()
            );
        }
        Ok(())
    }

    /// Returns whether the player had a move to make.
    pub fn turn(&self, seat: usize, due: Due) -> bool {
        let mut checker = self.checker.lock();
        checker.turn(seat, due).map(|message| self.send(seat, message)).is_some()
    }

    /// No more moves or races, and slow readers catch up.
    pub fn stop(&self) {
        self.set_stage(Stage::Collecting);
        let workload = &self.run.workload;
        (workload.players + workload.spectators..workload.members())
            .for_each(|member| self.instruct(member, Instruction::StopStalling));
    }

    /// Waits for every event that the members should still get. What is missing at the deadline is lost.
    pub async fn wait_for_pending(&self, deadline: Instant) {
        if !self.wait_until(deadline, Checker::has_nothing_pending).await {
            self.checker.lock().count_pending_as_lost(&mut self.run.stats(self.slot));
        }
    }

    pub fn reconnect(&self, members: impl IntoIterator<Item = usize>) {
        let mut checker = self.checker.lock();
        for member in members {
            if checker.note_disconnect(member) {
                self.instruct(member, Instruction::Reconnect);
            }
        }
    }

    /// Checks what a member received, and answers it.
    pub fn handle_event(&self, checker: &mut Checker, member: usize, event: Event, now: Instant) {
        let may_need_host = matches!(event, Event::Welcome(_) | Event::Results(_));
        let started = matches!(event, Event::Started(_));
        checker.check_event(member, event, now, &mut self.run.stats(self.slot));
        if member == HOST && may_need_host {
            self.send_host_message(checker);
        }
        if started && member < self.run.workload.players && checker.races() <= self.run.workload.history {
            while let Some(message) = checker.turn(member, Due { at: now, measured: false }) {
                self.send(member, message);
            }
        }
    }

    fn set_stage(&self, stage: Stage) {
        let mut checker = self.checker.lock();
        checker.stage = stage;
        if stage != Stage::Collecting {
            self.send_host_message(&mut checker);
        }
    }

    fn send_host_message(&self, checker: &mut Checker) {
        if let Some(message) = checker.host_message() {
            self.send(HOST, message);
        }
    }

    pub fn send(&self, member: usize, message: ClientMessage) {
        self.instruct(member, Instruction::Send(message));
    }

    fn instruct(&self, member: usize, instruction: Instruction) {
        // A member that was refused, or has given up, takes no instructions; the checker knows.
        let _ = self.instructions[member].send(instruction);
    }

    async fn wait_until(&self, deadline: Instant, done: impl Fn(&Checker) -> bool) -> bool {
        while !done(&self.checker.lock()) {
            if Instant::now() > deadline {
                return false;
            }
            sleep(POLL).await;
        }
        true
    }
}
