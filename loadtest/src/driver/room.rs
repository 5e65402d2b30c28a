//! One room under load: its checker, and the instructions to its members.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hanoi_race_shared::protocol::ClientMessage;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::Run;
use crate::checker::{Checker, Due, HOST, Stage};
use crate::net::{Event, RoomAddress};

const POLL: Duration = Duration::from_millis(10);

/// What a member's task is to do next.
pub enum Instruction {
    Send(ClientMessage),
    Reconnect,
    /// A slow reader stalls no more.
    StopStalling,
    Leave,
}

pub struct Room {
    pub run: Arc<Run>,
    pub slot: usize,
    pub address: RoomAddress,
    /// Messages are queued under this lock, so that they are sent in the checker's order.
    pub checker: Mutex<Checker>,
    instructions: Vec<mpsc::UnboundedSender<Instruction>>,
}

impl Room {
    pub fn new(
        run: Arc<Run>,
        slot: usize,
        address: RoomAddress,
        instructions: Vec<mpsc::UnboundedSender<Instruction>>,
    ) -> Self {
        let checker = Mutex::new(Checker::new(&address.room, &run.workload, slot as u64));
        Self { run, slot, address, checker, instructions }
    }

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

    pub fn end_race(&self) {
        self.set_stage(Stage::Ending);
    }

    /// Every member leaves, and nothing more is checked.
    pub fn leave(&self) {
        self.set_stage(Stage::Closed);
        (0..self.instructions.len()).for_each(|member| self.instruct(member, Instruction::Leave));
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
