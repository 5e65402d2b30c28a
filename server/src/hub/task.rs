//! Runs one room: gives it commands and the time, and carries out its effects. It waits on nothing else.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use hanoi_race_shared::protocol::ServerMessage;
use tokio::time::{Instant, Sleep, timeout};

use super::{Hub, Inbox, Input, Members, RoomOwnership};
use crate::ids::Id;
use crate::metrics::METRICS;
use crate::room::{Command, Effect, FoundHint, FromSocket, Moment, Room, SavedRoom};
use crate::solver::Solver;
use crate::store::Batch;

/// Inputs that are waiting already share a write, up to this many.
pub const BATCH: usize = 32;
/// How long an idle room stays, so that a reload finds it in memory.
const LINGER: Duration = Duration::from_secs(1);
const LAST_SAVE_TIMEOUT: Duration = Duration::from_secs(1);

pub struct RoomTask {
    room: Room,
    members: Members,
    ownership: RoomOwnership,
    solver: Arc<Solver>,
    /// Saves, draws and hints that are under way.
    pending_jobs: FuturesUnordered<BoxFuture<'static, Command>>,
    /// One instant on both clocks. From there on, a change of the machine's time changes no race.
    anchor: (Instant, Moment),
    unflushed_moves: u64,
}

impl RoomTask {
    pub fn new(hub: &Hub, saved: SavedRoom, ownership: RoomOwnership, now: Moment) -> Self {
        Self {
            room: Room::rebuild(saved, hub.limits.clone(), now, Id::random()),
            members: Members::default(),
            ownership,
            solver: hub.solver.clone(),
            pending_jobs: FuturesUnordered::new(),
            anchor: (Instant::now(), now),
            unflushed_moves: 0,
        }
    }

    pub async fn run(mut self: Box<Self>, first: Input, inbox: &mut Inbox) {
        let mut ended = pin!(self.ownership.ended.clone().cancelled_owned());
        let mut timer = Timer::default();
        let mut idle_until = None;
        self.carry_out_effects();
        self.take_batch(first, inbox);
        loop {
            self.members.flush();
            idle_until = self.room.is_idle().then(|| idle_until.unwrap_or_else(|| Instant::now() + LINGER));
            let room_due = self.room.deadline().map(|deadline| self.instant_of(deadline));
            timer.set_no_later_than([room_due, self.members.due(), idle_until]);
            tokio::select! {
                biased;
                () = &mut ended => return Box::pin(self.store_the_rest()).await,
                () = timer.elapsed() => {
                    if idle_until.is_some_and(|until| until <= Instant::now()) {
                        return self.ownership.release.await;
                    }
                    self.handle(Command::Tick);
                }
                Some(command) = self.pending_jobs.next(), if !self.pending_jobs.is_empty() => self.handle(command),
                Some(input) = inbox.recv() => self.take_batch(input, inbox),
            }
        }
    }

    fn take_batch(&mut self, first: Input, inbox: &mut Inbox) {
        let read_at = if let Input::Socket { read_at, .. } = &first { Some(*read_at) } else { None };
        for input in std::iter::once(first).chain(std::iter::from_fn(|| inbox.try_recv().ok()).take(BATCH)) {
            self.take(input);
        }
        self.members.flush();
        let moves = std::mem::take(&mut self.unflushed_moves);
        if let Some(read_at) = read_at.filter(|_| moves > 0) {
            let seconds = read_at.elapsed().as_secs_f64();
            (0..moves).for_each(|_| METRICS.move_seconds.observe(seconds));
        }
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Enter { conn, access, recipient, .. } => {
                self.members.enter(conn, recipient);
                self.handle(Command::Arrive { conn, access, token: Id::random() });
            }
            Input::JournalStalled => self.handle(Command::JournalStalled),
            Input::Socket { conn, request, .. } => {
                if let FromSocket::Gone = request {
                    self.members.remove(conn);
                }
                self.handle(Command::Socket(conn, request));
            }
            Input::Snapshot { access, reply, .. } => {
                drop(reply.send(Ok(json(&self.room.snapshot(access, self.now())))))
            }
            Input::Wake => {}
        }
    }

    fn handle(&mut self, command: Command) {
        self.room.handle(command, self.now());
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        let mut answers = Vec::new();
        for effect in self.room.effects() {
            let mut job = match effect {
                Effect::Send(audience, message) => {
                    match &message {
                        ServerMessage::Error(refusal) => METRICS.count_refusal(refusal.code),
                        ServerMessage::Moved(_) if audience.is_everybody() => {
                            METRICS.moves.inc();
                            self.unflushed_moves += 1;
                        }
                        _ => {}
                    }
                    self.members.send(audience, &json(&message));
                    continue;
                }
                Effect::Close(conn, close_code) => {
                    self.members.close(conn, close_code);
                    continue;
                }
                Effect::Journal(race, moved) => {
                    self.ownership.writer.journal(race, moved);
                    continue;
                }
                Effect::Save(save) => (self.ownership.writer.write(Batch::of_save(&save)))
                    .map(|stored| if stored.is_ok() { Command::Stored } else { Command::StoreFailed })
                    .boxed(),
                Effect::Draw(choice) => {
                    (self.solver.clone().draw_for_room(crate::by_address::Address::SERVER, choice))
                        .map(|puzzle| Command::Drawn { puzzle: Box::new(puzzle), next_race_id: Id::random() })
                        .boxed()
                }
                Effect::FindHint(player, board) => {
                    (self.solver.clone().hint(crate::by_address::Address::SERVER, board))
                        .map(move |step| Command::HintFound(Box::new(FoundHint { player, board, step })))
                        .boxed()
                }
            };
            // An answer that needs no waiting comes before the next input, so a hint is for the board it was asked on.
            match (&mut job).now_or_never() {
                Some(answer) => answers.push(answer),
                None => self.pending_jobs.push(job),
            }
        }
        for answer in answers {
            self.handle(answer);
        }
    }

    /// On shutdown, what is waiting to be stored is stored and told. Without a lease it cannot be.
    async fn store_the_rest(&mut self) {
        let store = async {
            while !self.room.is_saved()
                && !self.ownership.writer.is_stopped()
                && let Some(answer) = self.pending_jobs.next().await
            {
                self.handle(answer);
            }
        };
        let _ = timeout(LAST_SAVE_TIMEOUT, store).await;
    }

    fn now(&self) -> Moment {
        self.anchor.1 + self.anchor.0.elapsed().as_millis() as u64
    }

    fn instant_of(&self, moment: Moment) -> Instant {
        self.anchor.0 + Duration::from_millis(moment.saturating_sub(self.anchor.1))
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("wire types have string keys")
}

/// A timer that is only ever brought forward, since waking early costs less than setting it often.
pub struct Timer {
    sleep: Pin<Box<Sleep>>,
    is_set: bool,
}

impl Default for Timer {
    fn default() -> Self {
        Self { sleep: Box::pin(tokio::time::sleep(Duration::ZERO)), is_set: false }
    }
}

impl Timer {
    pub fn set_no_later_than(&mut self, deadlines: impl IntoIterator<Item = Option<Instant>>) {
        if let Some(due) = deadlines.into_iter().flatten().min()
            && (!self.is_set || due < self.sleep.deadline())
        {
            self.sleep.as_mut().reset(due);
            self.is_set = true;
        }
    }

    pub async fn elapsed(&mut self) {
        if !self.is_set {
            std::future::pending::<()>().await;
        }
        self.sleep.as_mut().await;
        self.is_set = false;
    }
}
