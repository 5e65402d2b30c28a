//! One room under load: its ledger, and the orders to its members.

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
use super::member::{Member, Order};
use crate::ledger::{Due, HOST, Ledger, Stage};
use crate::mix::Placement;
use crate::net::{Dialect, Door, Event, Refusal};
use crate::tally::Count;

const POLL: Duration = Duration::from_millis(10);
const LONGEST_RACE_MS: u64 = 7_200_000;
const FAREWELL: Duration = Duration::from_secs(5);

pub struct Room {
    pub run: Arc<Run>,
    pub place: usize,
    pub door: Door,
    /// Orders to send are given under this lock, so that they keep the ledger's order.
    pub ledger: Mutex<Ledger>,
    orders: Vec<mpsc::UnboundedSender<Order>>,
}

/// A room and its members' tasks, which end when this is dropped.
pub struct OpenRoom {
    pub room: Arc<Room>,
    members: JoinSet<()>,
}

impl OpenRoom {
    /// Makes a room and fills it. `None` if the server has no room for it now.
    pub async fn open(run: &Arc<Run>, place: usize) -> Result<Option<Self>> {
        let (mix, target) = (&run.mix, &run.target);
        let settings = SettingsChange {
            puzzle: Some(mix.puzzles[place % mix.puzzles.len()].clone()),
            countdown_ms: Some(0),
            time_limit_ms: Some(LONGEST_RACE_MS),
            // So the host stays the host through any churn.
            auto_start: Some(false),
            ..SettingsChange::default()
        };
        let created = loop {
            let created = Door::to_new_room(target.site(place), target.dialect, &settings).await;
            match created.as_ref().err().and_then(|error| run.second_chance(place, error)) {
                Some(pause) => sleep(pause).await,
                None => break created,
            }
        };
        let Some(door) = unless_shed(run, place, created)? else { return Ok(None) };

        let (orders, inboxes): (Vec<_>, Vec<_>) =
            (0..mix.members()).map(|_| mpsc::unbounded_channel()).unzip();
        let ledger = Mutex::new(Ledger::new(&door.room, mix, place as u64));
        let room = Arc::new(Room { run: run.clone(), place, door, ledger, orders });
        let mut open = Self { room, members: JoinSet::new() };

        // The first socket makes its node the owner, and the first player is the host.
        let mut waiting: Vec<_> = inboxes.into_iter().enumerate().collect();
        let anchored = mix.placement != Placement::Spread && mix.spectators > 0;
        let anchor = anchored.then(|| waiting.remove(mix.players));
        for (index, inbox) in anchor.into_iter().chain([waiting.remove(HOST)]) {
            if unless_shed(run, place, open.admit(index, inbox).await?)?.is_none() {
                return Ok(None);
            }
        }
        let mut entries: FuturesUnordered<_> =
            waiting.into_iter().map(|(index, inbox)| open.admit(index, inbox)).collect();
        while let Some(entry) = entries.next().await {
            unless_shed(run, place, entry?)?;
        }
        run.tally(place).count(Count::RoomsOpened);
        *run.places[place].lock() = Some(open.room.clone());
        Ok(Some(open))
    }

    fn admit(
        &mut self,
        index: usize,
        inbox: mpsc::UnboundedReceiver<Order>,
    ) -> oneshot::Receiver<Result<()>> {
        let run = &self.room.run;
        let threads = if index < run.mix.players { &run.threads.players } else { &run.threads.audience };
        let (entered, entry) = oneshot::channel();
        self.members.spawn_on(Member::new(self.room.clone(), index, inbox).live(entered), threads);
        entry
    }

    /// Ends the race, so that its results are checked too, and leaves.
    pub async fn close(mut self, deadline: Instant) {
        let room = &self.room;
        if room.run.target.dialect == Dialect::HanoiRace {
            room.enter_stage(Stage::Ending);
            room.settled(deadline).await;
        }
        room.enter_stage(Stage::Closed);
        (0..room.orders.len()).for_each(|member| room.order(member, Order::Leave));
        let _ = timeout(FAREWELL, async { while self.members.join_next().await.is_some() {} }).await;
    }
}

impl Drop for OpenRoom {
    fn drop(&mut self) {
        self.room.run.places[self.room.place].lock().take();
    }
}

/// Counts an open refusal for want of capacity, and passes on any other error.
fn unless_shed<T>(run: &Run, place: usize, attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Ok(value) => Ok(Some(value)),
        Err(error) => match error.downcast_ref::<Refusal>() {
            Some(refusal) if refusal.is_temporary() => {
                run.tally(place).refusal(&refusal.code);
                Ok(None)
            }
            _ => Err(error),
        },
    }
}

impl Room {
    pub fn sockets(&self) -> usize {
        self.ledger.lock().admitted()
    }

    pub fn start(&self) {
        if self.run.mix.races() {
            self.enter_stage(Stage::Playing);
        }
    }

    /// Waits until the room has its history, and every player is in the race after it.
    pub async fn started(&self) -> Result<()> {
        let mix = &self.run.mix;
        let wanted = if mix.races() { mix.history + 1 } else { 0 };
        for races in 1..=wanted {
            let begun =
                self.wait(Instant::now() + mix.patience, |ledger| ledger.races_begun() >= races).await;
            let faults = || self.run.tally(self.place).examples.join("; ");
            ensure!(
                begun,
                "race {races} of room {} did not start in {:?}. {}",
                self.door.room,
                mix.patience,
                faults()
            );
        }
        Ok(())
    }

    /// Returns whether the player had a move to make.
    pub fn turn(&self, seat: usize, due: Due) -> bool {
        let mut ledger = self.ledger.lock();
        ledger.turn(seat, due).map(|message| self.send(seat, message)).is_some()
    }

    /// No more moves or races, and slow readers catch up.
    pub fn stop(&self) {
        self.enter_stage(Stage::Collecting);
        let mix = &self.run.mix;
        (mix.players + mix.spectators..mix.members()).for_each(|member| self.order(member, Order::ReadOn));
    }

    /// Waits for all that the members are owed. What is missing at the deadline is lost.
    pub async fn settled(&self, deadline: Instant) {
        if !self.wait(deadline, Ledger::is_settled).await {
            self.ledger.lock().write_off(&mut self.run.tally(self.place));
        }
    }

    pub fn reconnect(&self, members: impl IntoIterator<Item = usize>) {
        let mut ledger = self.ledger.lock();
        for member in members {
            if ledger.send_away(member) {
                self.order(member, Order::Reconnect);
            }
        }
    }

    /// Checks what a member heard, and answers it.
    pub fn hear(&self, ledger: &mut Ledger, member: usize, event: Event, now: Instant) {
        let may_need_host = matches!(event, Event::Welcome(_) | Event::Results(_));
        let started = matches!(event, Event::Started(_));
        ledger.hear(member, event, now, &mut self.run.tally(self.place));
        if member == HOST && may_need_host {
            self.prompt_host(ledger);
        }
        if started && member < self.run.mix.players && ledger.races() <= self.run.mix.history {
            while let Some(message) = ledger.turn(member, Due { at: now, measured: false }) {
                self.send(member, message);
            }
        }
    }

    fn enter_stage(&self, stage: Stage) {
        let mut ledger = self.ledger.lock();
        ledger.stage = stage;
        if stage != Stage::Collecting {
            self.prompt_host(&mut ledger);
        }
    }

    fn prompt_host(&self, ledger: &mut Ledger) {
        if let Some(duty) = ledger.host_duty() {
            self.send(HOST, duty);
        }
    }

    pub fn send(&self, member: usize, message: ClientMessage) {
        self.order(member, Order::Send(message));
    }

    fn order(&self, member: usize, order: Order) {
        // A member that was refused, or has given up, takes no orders; the ledger knows.
        let _ = self.orders[member].send(order);
    }

    async fn wait(&self, deadline: Instant, done: impl Fn(&Ledger) -> bool) -> bool {
        while !done(&self.ledger.lock()) {
            if Instant::now() > deadline {
                return false;
            }
            sleep(POLL).await;
        }
        true
    }
}
