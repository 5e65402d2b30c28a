//! The rules of a room, as a state machine with no socket, lock, clock or random source.
//!
//! A [`Command`] and the time go in; [`Effect`]s and the next deadline come out. The fields of [`Room`] are the
//! truth, which can run ahead of what is stored. Its [`View`] is what has been announced, and makes the snapshots.

mod announce;
mod command;
mod finish;
mod hints;
mod host;
mod ledger;
mod moves;
mod race;
mod rebuild;
mod saved;
mod seats;
mod settings;
mod start;
#[cfg(test)]
mod tests;
mod view;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{ClientMessage, Code, PlayerId, Refusal, ServerMessage, Snapshot};

use self::announce::{Held, Notice};
pub use self::command::*;
use self::ledger::Ledger;
use self::race::Race;
pub use self::race::sets_records;
pub use self::saved::*;
use self::seats::{Conn, Role, Seat};
pub use self::settings::{ChallengeChange, Change, future_daily};
use self::start::Countdown;
pub use self::view::HISTORY_LENGTH;
use self::view::View;
use crate::day::day_of;
use crate::ids::{Access, ConnId, Id};

/// Milliseconds since 1970, on a clock that does not go back while a room is in memory.
pub type Moment = u64;

/// The operator's limits. Durations are in milliseconds.
#[derive(Debug)]
pub struct RoomLimits {
    pub max_players: usize,
    pub max_spectators: u32,
    pub max_moves: u32,
    pub max_name_length: usize,
    pub hello_timeout: u64,
    pub host_grace: u64,
    pub away_grace: u64,
    pub restart_grace: u64,
    pub seat_hold: u64,
}

pub struct Room {
    rules: Arc<RoomLimits>,
    header: RoomHeader,
    challenge: Option<Box<Challenge>>,
    /// By rising player number, which is also by length of stay.
    seats: Vec<Seat>,
    conns: HashMap<ConnId, Conn>,
    /// When each socket's time to join or watch runs out, soonest first.
    hellos: VecDeque<(Moment, ConnId)>,
    countdown: Option<Box<Countdown>>,
    /// The latest race to start. It stays after its results, to acknowledge repeated moves.
    race: Option<Box<Race>>,
    spare_race_id: Id,

    view: View,
    held: VecDeque<Held>,
    ledger: Ledger,
    effects: Vec<Effect>,
    now: Moment,
    deadline: Option<Moment>,
}

type Outcome = Result<(), Refusal>;

impl Room {
    pub fn handle(&mut self, command: Command, now: Moment) {
        self.now = now;
        if self.deadline.is_some_and(|deadline| deadline <= now) {
            self.settle();
        }
        match command {
            Command::Arrive { conn, access, token } => self.arrive(conn, access, token),
            Command::Say { conn, message } => {
                let is_move = matches!(message, ClientMessage::Move { .. } | ClientMessage::Undo { .. });
                self.answer(conn, |room| room.hear(conn, message));
                // The common case: a move that does not win changes no deadline.
                if is_move && self.held.is_empty() {
                    return;
                }
            }
            Command::Configure { conn, change } => self.answer(conn, |room| room.configure(conn, *change)),
            Command::Unreadable { conn, refusal } => self.answer(conn, |_| Err(*refusal)),
            Command::Lag { conn, ms } => self.note_lag(conn, ms),
            Command::Gone { conn } => self.depart(conn),
            Command::Drawn { puzzle, spare_race_id } => self.take_puzzle(*puzzle, spare_race_id),
            Command::HintFound(found) => self.take_hint(*found),
            Command::Stored => self.stored(),
            Command::StoreFailed => self.store_failed(),
            Command::JournalStalled => self.save_runs_whole(),
            Command::Tick => {}
        }
        self.settle();
    }

    /// The list is not kept for next time, since a new one gets memory that is still in the cache.
    pub fn effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// When the room next needs a [`Command::Tick`].
    pub fn deadline(&self) -> Option<Moment> {
        self.deadline
    }

    pub fn snapshot(&self, access: Access, now: Moment) -> Snapshot {
        self.view.snapshot(access, now)
    }

    pub fn is_saved(&self) -> bool {
        self.ledger.is_clean()
    }

    /// Nothing would be lost if the room left memory now.
    pub fn is_idle(&self) -> bool {
        self.conns.is_empty() && !self.is_in_play() && self.is_saved()
    }

    fn is_in_play(&self) -> bool {
        self.countdown.is_some() || self.race.as_ref().is_some_and(|race| !race.is_over())
    }

    fn answer(&mut self, conn: ConnId, act: impl FnOnce(&mut Self) -> Outcome) {
        // A socket that was sent away may have had more on its way.
        if self.conns.contains_key(&conn)
            && let Err(refusal) = act(self)
        {
            self.reply(conn, ServerMessage::Error(refusal));
        }
    }

    fn hear(&mut self, conn: ConnId, message: ClientMessage) -> Outcome {
        match message {
            ClientMessage::Move { n, from, to, race } => self.play(conn, race, n, Some(Move { from, to })),
            ClientMessage::Undo { n, race } => self.play(conn, race, n, None),
            ClientMessage::Ping { t } => {
                self.reply(conn, ServerMessage::Pong { t });
                Ok(())
            }
            ClientMessage::Watch => self.watch(conn),
            _ if self.is_backed_up() => Err(announce::backed_up()),
            ClientMessage::Join { name, token, new_token, bot } => {
                self.join(conn, &name, token, new_token, bot)
            }
            ClientMessage::Ready { ready } => self.set_ready(self.player_at(conn)?, ready),
            ClientMessage::SitOut { out } => self.sit_out(self.player_at(conn)?, out),
            ClientMessage::Hint => self.ask_hint(self.player_at(conn)?),
            ClientMessage::Resign => self.resign(self.player_at(conn)?),
            ClientMessage::Leave => self.player_at(conn).map(|player| self.free_seat(player, None)),
            ClientMessage::Start => self.host_at(conn).and_then(|_| self.start_by_host()),
            ClientMessage::End => self.host_at(conn).and_then(|_| self.end_by_host()),
            ClientMessage::Kick { player } => self.kick(self.host_at(conn)?, player),
            ClientMessage::MakeHost { player } => self.make_host(self.host_at(conn)?, player),
            ClientMessage::Configure { settings } => {
                self.configure(conn, Change::parse(&settings, self.today()))
            }
        }
    }

    fn player_at(&self, conn: ConnId) -> Result<PlayerId, Refusal> {
        match self.conns[&conn].role {
            Role::Player(player) | Role::Newcomer(player) => Ok(player),
            Role::Spectator => Err(Refusal::new(Code::NotAPlayer, "A spectator can only watch.")),
            Role::Stranger => Err(Refusal::new(Code::BadMessage, "The first message must be join or watch.")),
        }
    }

    /// Does whatever the state and the time call for, and finds when that will next be so.
    fn settle(&mut self) {
        let deadlines = [
            self.settle_hellos(),
            self.settle_host(),
            self.settle_start(),
            self.settle_ghosts(),
            self.settle_end(),
            self.settle_spectators(),
            self.settle_saving(),
        ];
        self.deadline = deadlines.into_iter().flatten().min();
    }

    fn timestamp(&self) -> jiff::Timestamp {
        jiff::Timestamp::from_millisecond(self.now as i64).unwrap_or_default()
    }

    fn today(&self) -> jiff::civil::Date {
        day_of(self.timestamp())
    }
}
