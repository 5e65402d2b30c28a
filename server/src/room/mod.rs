//! A room, as a state machine with no socket, lock, clock or random source.
//!
//! A [`Command`] and the time go in, and [`Effect`]s and the next deadline come out. On the way, [`Connections`]
//! says who a socket is, [`Rules`] decide what happens, and the [`Outbox`] stores and announces it.

mod attempt;
mod command;
mod connections;
mod event;
mod names;
mod outbox;
mod requests;
mod rules;
mod saved;
mod settings;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal, Snapshot};

pub use self::attempt::{ATTEMPT_PLAYER, Attempt, EndedRun, Lineup};
pub use self::command::*;
use self::connections::Connections;
use self::event::Event;
pub use self::names::{Rename, names_in};
pub use self::outbox::HISTORY_LENGTH;
use self::outbox::{Context, Outbox};
use self::rules::{Input, Racer, Rules, Stage};
pub use self::rules::{
    SOLVER_WAIT_MS, Total, has_won, is_placed, is_too_fast, points, rank_anew, sets_records,
};
pub use self::saved::*;
pub use self::settings::{ChallengeChange, Change, read_setting_fields};
#[cfg(test)]
pub use self::tests::limits as test_limits;
use crate::ids::{Access, ConnId, Id, RoomCode};

/// Milliseconds since 1970, on a clock that does not jump while a room is in memory. It begins at the wall clock's time.
pub type Moment = u64;

type Outcome = Result<(), Refusal>;

/// The operator's limits. Durations are in milliseconds.
#[derive(Debug)]
pub struct RoomLimits {
    pub max_players: usize,
    pub max_spectators: u32,
    pub max_moves: u32,
    pub max_name_length: usize,
    pub hello_timeout: u64,
    pub host_grace: u64,
    pub host_hold: u64,
    pub away_grace: u64,
    pub restart_grace: u64,
    pub seat_hold: u64,
}

/// What the work and the memory that a room takes grow with.
pub struct Size {
    /// How many the results of the race that is being counted down to will name, but for a challenge's ghosts.
    pub entrants: usize,
    /// Of its challenge.
    pub ghosts: usize,
    pub ghost_moves: usize,
    /// Of the people and computer rivals in the latest race.
    pub moves: usize,
    /// In the snapshot.
    pub names: usize,
    pub name_bytes: usize,
}

pub struct Room {
    rules: Rules,
    connections: Connections,
    outbox: Outbox,
    deadline: Option<Moment>,
}

impl Room {
    pub fn rebuild(mut saved: SavedRoom, limits: Arc<RoomLimits>, now: Moment, next_race_id: Id) -> Self {
        let history = std::mem::take(&mut saved.history);
        let parked = saved.race.as_ref().and_then(|race| race.parked);
        let mut events = Vec::new();
        let rules = Rules::restore(saved, limits, next_race_id, now, &mut events);
        let outbox = Outbox::new(&rules, history, parked);
        let mut room = Self { rules, connections: Connections::default(), outbox, deadline: None };
        room.publish(events, now);
        room.settle(now);
        room
    }

    pub fn handle(&mut self, command: Command, now: Moment) {
        // A timer may fire late, and a deadline holds all the same, unless the command is news about the time.
        if self.deadline.is_some_and(|deadline| deadline <= now)
            && !matches!(command, Command::Resumed(_) | Command::WallClockSet(_))
        {
            self.settle(now);
        }
        match command {
            Command::Arrive { conn, access, token } => {
                self.connections.add(conn, access, token, now + self.rules.limits().hello_timeout);
            }
            Command::Socket(conn, request) => {
                let is_move = request.is_move();
                self.answer(conn, request, now);
                // The common case: a move that leaves nothing to save has changed no deadline.
                if is_move && !self.outbox.has_unsent_changes() {
                    return;
                }
            }
            Command::Drawn { drawn, next_race_id } => self.report(Input::Drawn { drawn, next_race_id }, now),
            Command::LeftFound(board, left) => self.report(Input::LeftFound(board, left), now),
            Command::HintFound(found) => self.report(Input::HintFound(*found), now),
            Command::LinedUp(lineup) => self.line_up(*lineup, now),
            Command::Stored => {
                let (outbox, mut context) = self.outbox(now);
                outbox.stored(&mut context);
            }
            Command::StoreFailed => self.outbox.store_failed(now),
            Command::JournalStalled => self.outbox.save_runs_whole(&self.rules),
            Command::Resumed(pause) => self.report(Input::Resumed(pause), now),
            Command::WallClockSet(wall) => self.report(Input::WallClockSet(wall), now),
            Command::Tick => {}
        }
        self.settle(now);
    }

    pub fn effects(&mut self) -> Vec<Effect> {
        self.outbox.take_effects()
    }

    /// When the room next needs a [`Command::Tick`].
    pub fn deadline(&self) -> Option<Moment> {
        self.deadline
    }

    pub fn snapshot(&self, access: Access, now: Moment) -> Snapshot {
        self.outbox.snapshot(access, now)
    }

    pub fn is_saved(&self) -> bool {
        self.outbox.is_saved()
    }

    /// Nothing would be lost if the room left memory now.
    pub fn is_idle(&self) -> bool {
        self.connections.is_empty()
            && (!self.rules.stage().is_in_play() || self.is_parked())
            && !self.rules.owes_a_race()
            && self.is_saved()
    }

    /// If so, it needs a [`Command::LinedUp`] before each `join` and `start`.
    pub fn is_attempt(&self) -> bool {
        self.rules.is_attempt()
    }

    pub fn id(&self) -> RoomCode {
        self.rules.id()
    }

    pub fn is_parked(&self) -> bool {
        self.outbox.is_parked()
    }

    pub fn socket_of(&self, player: PlayerId) -> Option<ConnId> {
        self.connections.of_player(player)
    }

    pub fn player_sockets(&self) -> impl Iterator<Item = ConnId> {
        self.connections.of_players()
    }

    pub fn size(&self) -> Size {
        let stage = self.rules.stage();
        let racers = stage.latest_race().into_iter().flat_map(|(race, _)| &race.racers);
        let challenge = self.rules.roster().ghosts().challenge();
        let ghosts = challenge.map_or(0, |challenge| challenge.ghosts.len());
        Size {
            ghosts,
            entrants: if let Stage::Countdown(countdown) = stage { countdown.rows() - ghosts } else { 0 },
            ghost_moves: challenge.map_or(0, Challenge::moves),
            moves: racers.map(Racer::moves_held).sum(),
            names: self.outbox.names().count(),
            name_bytes: self.outbox.names().map(str::len).sum(),
        }
    }

    /// The only way that the rules' state changes.
    fn apply(&mut self, input: Input, now: Moment) -> Outcome {
        let mut events = Vec::new();
        let outcome = self.rules.apply(input, now, &mut events);
        self.publish(events, now);
        outcome
    }

    /// For an input that states a fact.
    fn report(&mut self, input: Input, now: Moment) {
        self.apply(input, now).expect("the rules refuse only requests");
    }

    fn publish(&mut self, events: Vec<Event>, now: Moment) {
        let (outbox, mut context) = self.outbox(now);
        for event in events {
            outbox.push(event, &mut context);
        }
    }

    fn outbox(&mut self, now: Moment) -> (&mut Outbox, Context<'_>) {
        (&mut self.outbox, Context { rules: &self.rules, connections: &mut self.connections, now })
    }

    /// Does whatever the state and the time call for, and finds when that will next be so.
    fn settle(&mut self, now: Moment) {
        while let Some(conn) = self.connections.next_silent(now) {
            let refusal = Refusal::new(Code::TimedOut, "The socket neither joined nor watched in time.");
            self.refuse_and_close(conn, refusal, CloseCode::BrokeLimit);
        }
        let rules_due = self.advance_rules(now);
        self.outbox.set_parked(if self.connections.has_players() { None } else { self.rules.parking() });
        self.outbox.flush(&self.rules, now);
        let deadlines = [self.connections.deadline(), rules_due, self.outbox.deadline()];
        self.deadline = deadlines.into_iter().flatten().min();
    }

    /// Gives the rules' next deadline, which is after `now`.
    fn advance_rules(&mut self, now: Moment) -> Option<Moment> {
        loop {
            if self.outbox.take_confirmation() {
                self.report(Input::Confirmed, now);
            }
            match self.rules.deadline() {
                Some(deadline) if deadline <= now => self.report(Input::Tick, now),
                later => return later,
            }
        }
    }
}
