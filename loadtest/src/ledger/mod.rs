//! A room's accounts: what was sent, what each member has heard, and where the two differ.
//! It has no socket or clock of its own.

mod hearing;
mod race;
mod snapshot;
#[cfg(test)]
mod tests;
mod view;

use std::collections::VecDeque;
use std::time::Instant;

use hanoi_race_shared::Board;
use hanoi_race_shared::protocol::{ClientMessage, Phase, PlayerId};

use self::race::Race;
use self::view::{Attendance, Role, View};
use crate::mix::Mix;
use crate::tally::{Fault, Tally};

/// The member who joins first.
pub const HOST: usize = 0;

/// A move's place in the schedule. Its latency runs from here, not from its sending.
#[derive(Clone, Copy)]
pub struct Due {
    pub at: Instant,
    pub measured: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Filling,
    /// Each race is followed by another.
    Playing,
    Collecting,
    /// The host ends the race.
    Ending,
    Closed,
}

/// What is wrong with one event.
struct Finding {
    fault: Fault,
    times: u64,
    what: String,
}

impl Finding {
    fn new(fault: Fault, what: impl Into<String>) -> Self {
        Self { fault, times: 1, what: what.into() }
    }

    fn lost(times: u64, what: impl Into<String>) -> Checked {
        if times == 0 { Ok(()) } else { Err(Self { times, ..Self::new(Fault::Lost, what) }) }
    }
}

type Checked<T = ()> = Result<T, Finding>;

pub struct Ledger {
    pub stage: Stage,
    room: String,
    /// The server's number for the player in each seat.
    players: Vec<Option<PlayerId>>,
    /// One for each member, the players first.
    views: Vec<View>,
    /// The spectators who read at once.
    audience: u32,
    /// The races that some member may still hear of.
    recent: VecDeque<Race>,
    forgotten: usize,
    /// How many races there are once the host's last `start` is obeyed.
    asked_for: usize,
    mistakes: f64,
    random: fastrand::Rng,
}

impl Ledger {
    pub fn new(room: &str, mix: &Mix, place: u64) -> Self {
        let roles = [
            (Role::Player, mix.players),
            (Role::Spectator, mix.spectators),
            (Role::SlowReader, mix.slow_readers),
        ];
        let roles = roles.into_iter().flat_map(|(role, count)| std::iter::repeat_n(role, count));
        Self {
            stage: Stage::Filling,
            room: room.to_owned(),
            players: vec![None; mix.players],
            views: roles.map(|role| View::new(role, mix.players)).collect(),
            audience: 0,
            recent: VecDeque::new(),
            forgotten: 0,
            asked_for: 0,
            mistakes: mix.mistakes,
            random: fastrand::Rng::with_seed(mix.seed ^ place.rotate_left(32)),
        }
    }

    pub fn name(&self, member: usize) -> String {
        match member.checked_sub(self.players.len()) {
            None => format!("room {}, player {}", self.room, member + 1),
            Some(spectator) => format!("room {}, spectator {}", self.room, spectator + 1),
        }
    }

    pub fn admitted(&self) -> usize {
        self.views.iter().filter(|view| view.is_admitted()).count()
    }

    pub fn races(&self) -> usize {
        self.forgotten + self.recent.len()
    }

    /// The races that every player knows to have begun.
    pub fn races_begun(&self) -> usize {
        let players = self.views[..self.players.len()].iter().filter(|view| view.is_admitted());
        players.map(|view| view.races).min().unwrap_or(0)
    }

    /// A player's next move, if they are racing. Like a page, they play on while they are cut off.
    pub fn turn(&mut self, seat: usize, due: Due) -> Option<ClientMessage> {
        let view = &self.views[seat];
        if self.stage != Stage::Playing || !view.is_racing() || view.races != self.races() {
            return None;
        }
        let step = self.recent.back_mut()?.play(seat, due, self.mistakes, &mut self.random)?;
        Some(step.message(None))
    }

    /// The moves that a player who has just come back must send again.
    pub fn unacknowledged(&mut self, member: usize) -> Vec<ClientMessage> {
        let view = &mut self.views[member];
        if view.role != Role::Player || !view.is_racing() {
            return Vec::new();
        }
        let race = &self.recent[view.races - 1 - self.forgotten];
        let log = &race.runs[member].log;
        view.resent_to = log.len() as u32;
        log.iter().skip(view.moves[member] as usize).map(|sent| sent.step.message(Some(&race.id))).collect()
    }

    /// What the host must send now, to bring the room to our stage.
    pub fn host_duty(&mut self) -> Option<ClientMessage> {
        let host = &self.views[HOST];
        match host.phase {
            Phase::Racing if self.stage == Stage::Ending => Some(ClientMessage::End),
            // A `start` may have gone down with its socket.
            Phase::Lobby | Phase::Results if self.stage == Stage::Playing || self.asked_for > host.races => {
                self.asked_for = host.races + 1;
                Some(ClientMessage::Start)
            }
            _ => None,
        }
    }

    /// Notes that we are about to drop a member's socket. False if they have none.
    pub fn send_away(&mut self, member: usize) -> bool {
        let view = &mut self.views[member];
        let is_here = view.attendance == Attendance::Here;
        if is_here {
            view.attendance = Attendance::Away;
        }
        is_here
    }

    /// Notes that the server let go of a member's socket.
    pub fn lose(&mut self, member: usize) {
        self.send_away(member);
        if self.views[member].role != Role::SlowReader {
            self.recent.iter_mut().for_each(|race| race.shaken = true);
        }
    }

    pub fn is_settled(&self) -> bool {
        self.views.iter().all(|view| self.owed(view) == 0)
    }

    /// Counts all that is still owed as lost, once.
    pub fn write_off(&mut self, tally: &mut Tally) {
        for member in 0..self.views.len() {
            let view = &self.views[member];
            let owed = self.owed(view);
            tally.fault(Fault::Lost, owed, || match view.attendance {
                Attendance::Away => format!("{} never got back in", self.name(member)),
                _ => format!("{} still waits for {owed} events", self.name(member)),
            });
            self.views[member].written_off |= owed > 0;
        }
    }

    fn owed(&self, view: &View) -> u64 {
        if !view.is_admitted() || view.written_off {
            return 0;
        }
        let welcome = u64::from(view.attendance == Attendance::Away);
        let starts = self.races().max(self.asked_for).saturating_sub(view.races) as u64;
        let Some(race) = self.race_of(view).filter(|_| view.phase == Phase::Racing) else {
            return welcome + starts;
        };
        let mut seated = race.runs.iter().zip(&self.players).filter(|(_, player)| player.is_some());
        let is_over = self.stage == Stage::Ending || seated.all(|(run, _)| run.runner.has_won());
        welcome + starts + view.missing(race) + u64::from(is_over || race.results.is_some())
    }

    fn race_of(&self, view: &View) -> Option<&Race> {
        self.recent.get(view.races.checked_sub(1 + self.forgotten)?)
    }

    /// The race's number, from 1. The first member to hear of a race opens its account.
    fn number_of(&mut self, id: &str, board: Board, par: u32) -> Checked<usize> {
        if let Some(index) = self.recent.iter().rposition(|race| race.id == id) {
            let race = &self.recent[index];
            if (race.board, race.par) != (board, par) {
                return Err(Finding::new(
                    Fault::Wrong,
                    format!("race {id} has another board or par for others"),
                ));
            }
            return Ok(self.forgotten + index + 1);
        }
        let race = Race::new(id, board, par, self.players.len())?;
        let behind =
            self.views.iter().filter(|view| view.is_admitted()).map(|view| view.races).min().unwrap_or(0);
        while self.forgotten + 1 < behind {
            self.recent.pop_front();
            self.forgotten += 1;
        }
        self.recent.push_back(race);
        Ok(self.races())
    }

    fn seat_of(&self, player: PlayerId) -> Checked<usize> {
        let seat = self.players.iter().position(|&seated| seated == Some(player));
        seat.ok_or_else(|| Finding::new(Fault::Wrong, format!("nobody was seated as player {player}")))
    }
}
