//! Runs one room: gives it commands and the time, and carries out its effects. It waits on nothing else.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::future::BoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use hanoi_race_shared::protocol::ServerMessage;
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout};

use super::room_clock::RoomClock;
use super::room_handle::LentRoom;
use super::timer::Timer;
use super::usage::{Starter, Usage};
use super::{Hub, Inbox, Input, Members, RoomOwnership, lineup};
use crate::by_address::Address;
use crate::ids::{Access, Id};
use crate::metrics::METRICS;
use crate::room::{Command, Draw, Drawn, Effect, FoundHint, FromSocket, Room, SavedRoom, Size};
use crate::solver::Solver;
use crate::store::{Batch, Store, with_timeout};

/// Inputs that are waiting already share a write, up to this many.
pub const BATCH: usize = 32;
/// How long an idle room stays, so that a reload finds it in memory.
const LINGER: Duration = Duration::from_secs(1);
const MOVES_BETWEEN_WEIGHINGS: u32 = 256;
const LAST_SAVE_TIMEOUT: Duration = Duration::from_secs(1);

pub struct RoomTask {
    room: Room,
    members: Members,
    ownership: RoomOwnership,
    store: Store,
    solver: Arc<Solver>,
    /// Saves and jobs for the solver that are under way.
    pending_jobs: FuturesUnordered<BoxFuture<'static, Command>>,
    /// An attempt's `join` or `start`, which all later inputs wait behind.
    lineup_lookup: Option<BoxFuture<'static, Vec<Command>>>,
    clock: RoomClock,
    usage: Usage,
    /// Held while only a deadline has asked for the room. Nobody will reload it then, so it does not linger.
    woken: Option<OwnedSemaphorePermit>,
    unflushed_moves: u64,
}

/// What the task has woken for.
enum Next {
    End,
    Tick,
    Answers(Vec<Command>),
    Input(Input),
}

impl RoomTask {
    pub async fn new(
        hub: &Hub,
        mut saved: SavedRoom,
        ownership: RoomOwnership,
        loader: Address,
    ) -> anyhow::Result<Box<Self>> {
        let (limits, store_now) = (hub.limits.clone(), hub.store.now().await?);
        let clock = RoomClock::start(hub, store_now, &mut saved);
        let now = clock.now();
        // A full room's logs take longer to replay than a race should wait.
        let room = spawn_blocking(move || Room::rebuild(saved, limits, now, Id::random())).await?;
        let usage = Usage::new(hub.budgets.clone(), loader, room.size());
        Ok(Box::new(Self {
            room,
            members: Members::default(),
            ownership,
            store: hub.store.clone(),
            solver: hub.solver.clone(),
            pending_jobs: FuturesUnordered::new(),
            lineup_lookup: None,
            clock,
            usage,
            woken: None,
            unflushed_moves: 0,
        }))
    }

    pub async fn run(mut self: Box<Self>, first: Input, inbox: &mut Inbox, lent: &LentRoom) {
        let mut ended = pin!(self.ownership.ended.clone().cancelled_owned());
        let mut timer = Timer::default();
        let mut idle_until = None;
        self.carry_out_effects();
        self.take_batch(first, || inbox.try_recv());
        loop {
            let next;
            (self, next) = lent
                .while_waiting(self, |task, cx| {
                    task.members.flush();
                    let linger = if task.woken.is_some() { Duration::ZERO } else { LINGER };
                    idle_until =
                        task.room.is_idle().then(|| idle_until.unwrap_or_else(|| Instant::now() + linger));
                    let room_due = task.room.deadline().map(|deadline| task.clock.instant_of(deadline));
                    timer.set_no_later_than([room_due, task.members.due(), idle_until]);
                    if ended.as_mut().poll(cx).is_ready() {
                        Poll::Ready(Next::End)
                    } else if timer.poll_elapsed(cx).is_ready() {
                        Poll::Ready(Next::Tick)
                    } else {
                        task.poll_work(inbox, cx)
                    }
                })
                .await;
            match next {
                Next::End => return Box::pin(self.store_the_rest()).await,
                Next::Tick => {
                    self.handle(Command::Tick);
                    if self.room.is_idle() && idle_until.is_some_and(|until| until <= Instant::now()) {
                        return self.ownership.release.await;
                    }
                }
                Next::Answers(commands) => commands.into_iter().for_each(|command| self.handle(command)),
                Next::Input(input) => self.take_batch(input, || inbox.try_recv()),
            }
        }
    }

    fn poll_work(&mut self, inbox: &mut Inbox, cx: &mut Context) -> Poll<Next> {
        if let Poll::Ready(Some(answer)) = self.pending_jobs.poll_next_unpin(cx) {
            return Poll::Ready(Next::Answers(vec![answer]));
        }
        if let Some(lookup) = &mut self.lineup_lookup {
            let commands = ready!(lookup.poll_unpin(cx));
            self.lineup_lookup = None;
            return Poll::Ready(Next::Answers(commands));
        }
        inbox.poll_recv(cx).map(Next::Input)
    }

    pub fn takes_input(&self) -> bool {
        self.lineup_lookup.is_none()
    }

    /// For a caller other than the room's task. True if what that task waits for has changed.
    pub fn take_alone(&mut self, input: Input) -> bool {
        let awaited = |task: &Self| {
            let Self { room, members, pending_jobs, .. } = task;
            (room.deadline(), room.is_idle(), members.due(), pending_jobs.len(), task.takes_input())
        };
        let before = awaited(self);
        self.take_batch(input, || None);
        awaited(self) != before
    }

    fn take_batch(&mut self, first: Input, waiting: impl FnMut() -> Option<Input>) {
        let read_at = if let Input::Socket { read_at, .. } = &first { Some(*read_at) } else { None };
        for input in std::iter::once(first).chain(std::iter::from_fn(waiting).take(BATCH)) {
            self.take(input);
            if !self.takes_input() {
                break;
            }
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
            Input::Enter { conn, access, address, recipient } => {
                self.woken = None;
                self.members.enter(conn, recipient);
                if access == Access::Play {
                    self.usage.enter(conn, address);
                }
                self.handle(Command::Arrive { conn, access, token: Id::random() });
            }
            Input::JournalStalled => self.handle(Command::JournalStalled),
            Input::Socket { conn, mut request, .. } => {
                if let FromSocket::Gone = request {
                    self.members.remove(conn);
                }
                self.usage.screen(conn, &mut request, &self.room);
                if lineup::comes_first(&self.room, conn, &request) && self.usage.may_play(conn) {
                    self.lineup_lookup =
                        Some(lineup::look_up(self.store.clone(), self.room.id(), conn, request).boxed());
                } else {
                    self.handle(Command::Socket(conn, request));
                }
            }
            Input::Snapshot { access, reply, .. } => {
                self.woken = None;
                drop(reply.send(Ok(json(&self.room.snapshot(access, self.clock.now())))))
            }
            Input::Wake(place) => {
                self.woken = Some(place).filter(|_| self.members.is_empty());
                self.handle(Command::Tick);
            }
        }
    }

    fn handle(&mut self, command: Command) {
        let now = self.clock.now();
        if let Some(pause) = self.clock.take_pause(now) {
            self.room.handle(Command::Resumed(pause), now);
        }
        if self.clock.take_jump(now) {
            let store = self.store.clone();
            // The database's clock is the one that counts, and on PostgreSQL it may not have jumped.
            let read =
                async move { with_timeout(store.now()).await.map_or(Command::Tick, Command::WallClockSet) };
            self.begin(read.boxed()).into_iter().for_each(|answer| self.room.handle(answer, now));
        }
        self.room.handle(command, now);
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        let mut answers = Vec::new();
        for effect in self.room.effects() {
            let job = match effect {
                Effect::Send(audience, message) => {
                    match &message {
                        ServerMessage::Error(refusal) => METRICS.count_refusal(refusal.code),
                        ServerMessage::Moved(_) | ServerMessage::Progress { .. }
                            if audience.is_broadcast() =>
                        {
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
                    if moved.n.is_multiple_of(MOVES_BETWEEN_WEIGHINGS) {
                        self.usage.weigh(self.room.size());
                    }
                    continue;
                }
                Effect::Save(save) => {
                    self.usage.weigh(self.room.size());
                    (self.ownership.writer.write(Batch::of_save(&save)))
                        .map(|stored| if stored.is_ok() { Command::Stored } else { Command::StoreFailed })
                        .boxed()
                }
                Effect::Draw(wanted) => {
                    draw(self.solver.clone(), self.usage.starter(&self.room), self.room.size(), *wanted)
                        .boxed()
                }
                Effect::FindLeft(board) => (self.solver.clone().left(self.usage.address_of(None), board))
                    .map(move |left| Command::LeftFound(board, left))
                    .boxed(),
                Effect::FindHint(player, board) => {
                    (self.solver.clone().hint(self.usage.address_of(self.room.socket_of(player)), board))
                        .map(move |hint| Command::HintFound(Box::new(FoundHint { player, board, hint })))
                        .boxed()
                }
            };
            answers.extend(self.begin(job));
        }
        for answer in answers {
            self.handle(answer);
        }
    }

    /// An answer that needs no waiting comes before the next input, so a hint is for the board it was asked on.
    fn begin(&mut self, mut job: BoxFuture<'static, Command>) -> Option<Command> {
        let answer = (&mut job).now_or_never();
        if answer.is_none() {
            self.pending_jobs.push(job);
        }
        answer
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
}

async fn draw(solver: Arc<Solver>, mut starter: Starter, size: Size, wanted: Draw) -> Command {
    if wanted.is_later_round {
        starter.until_may_start().await;
    }
    starter.charge_start(size);
    let puzzle = solver.clone().draw_for_room(starter.address, wanted.choice).await;
    starter.charge_rivals(wanted.rivals.len(), puzzle.par);
    let rival_runs = solver.compose_rivals(starter.address, puzzle.key.board(), wanted.rivals).await;
    Command::Drawn { drawn: Box::new(Drawn { puzzle, rival_runs }), next_race_id: Id::random() }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("wire types have string keys")
}
