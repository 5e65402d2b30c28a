//! Checks one room: what was sent, what each member has received, and where the two differ.
//! A member is a player or a spectator. The checker has no socket or clock of its own.

mod check_events;
mod check_snapshot;
mod member_state;
mod race;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Instant;

use hanoi_race_shared::Board;
use hanoi_race_shared::protocol::{ClientMessage, Phase, PlayerId};

use self::member_state::{Connection, MemberState, Role};
use self::race::Race;
use crate::stats::{Fault, Stats};
use crate::workload::Workload;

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
struct FoundFault {
    fault: Fault,
    times: u64,
    what: String,
}

impl FoundFault {
    fn new(fault: Fault, what: impl Into<String>) -> Self {
        Self { fault, times: 1, what: what.into() }
    }

    fn lost(times: u64, what: impl Into<String>) -> CheckResult {
        if times == 0 { Ok(()) } else { Err(Self { times, ..Self::new(Fault::Lost, what) }) }
    }
}

type CheckResult<T = ()> = Result<T, FoundFault>;

pub struct Checker {
    pub stage: Stage,
    room: String,
    /// The server's number for the player in each seat.
    players: Vec<Option<PlayerId>>,
    /// One for each member, the players first.
    members: Vec<MemberState>,
    /// The spectators who read at once.
    spectator_count: u32,
    /// The races that some member may still get events of.
    recent_races: VecDeque<Race>,
    discarded_races: usize,
    /// How many races there are once the host's last `start` is obeyed.
    races_requested: usize,
    mistakes: f64,
    random: fastrand::Rng,
}

impl Checker {
    pub fn new(room: &str, workload: &Workload, slot: u64) -> Self {
        let roles = [
            (Role::Player, workload.players),
            (Role::Spectator, workload.spectators),
            (Role::SlowReader, workload.slow_readers),
        ];
        let roles = roles.into_iter().flat_map(|(role, count)| std::iter::repeat_n(role, count));
        Self {
            stage: Stage::Filling,
            room: room.to_owned(),
            players: vec![None; workload.players],
            members: roles.map(|role| MemberState::new(role, workload.players)).collect(),
            spectator_count: 0,
            recent_races: VecDeque::new(),
            discarded_races: 0,
            races_requested: 0,
            mistakes: workload.mistakes,
            random: fastrand::Rng::with_seed(workload.seed ^ slot.rotate_left(32)),
        }
    }

    pub fn name(&self, member: usize) -> String {
        match member.checked_sub(self.players.len()) {
            None => format!("room {}, player {}", self.room, member + 1),
            Some(spectator) => format!("room {}, spectator {}", self.room, spectator + 1),
        }
    }

    pub fn joined_count(&self) -> usize {
        self.members.iter().filter(|state| state.has_joined()).count()
    }

    pub fn races(&self) -> usize {
        self.discarded_races + self.recent_races.len()
    }

    /// The races that every player knows to have begun.
    pub fn races_begun(&self) -> usize {
        let players = self.members[..self.players.len()].iter().filter(|state| state.has_joined());
        players.map(|state| state.races).min().unwrap_or(0)
    }

    /// A player's next move, if they are racing. Like a page, they play on while they are cut off.
    pub fn turn(&mut self, seat: usize, due: Due) -> Option<ClientMessage> {
        let state = &self.members[seat];
        if self.stage != Stage::Playing || !state.is_racing() || state.races != self.races() {
            return None;
        }
        let planned = self.recent_races.back_mut()?.play(seat, due, self.mistakes, &mut self.random)?;
        Some(planned.message(None))
    }

    /// The moves that a player who has just come back must send again.
    pub fn unacknowledged(&mut self, member: usize) -> Vec<ClientMessage> {
        let state = &mut self.members[member];
        if state.role != Role::Player || !state.is_racing() {
            return Vec::new();
        }
        let race = &self.recent_races[state.races - 1 - self.discarded_races];
        let log = &race.racers[member].log;
        state.resent_to = log.len() as u32;
        log.iter()
            .skip(state.moves[member] as usize)
            .map(|sent| sent.planned.message(Some(&race.id)))
            .collect()
    }

    /// What the host must send now, to bring the room to our stage.
    pub fn host_message(&mut self) -> Option<ClientMessage> {
        let host = &self.members[HOST];
        match host.phase {
            Phase::Racing if self.stage == Stage::Ending => Some(ClientMessage::End),
            // A `start` may have gone down with its socket.
            Phase::Lobby | Phase::Results
                if self.stage == Stage::Playing || self.races_requested > host.races =>
            {
                self.races_requested = host.races + 1;
                Some(ClientMessage::Start)
            }
            _ => None,
        }
    }

    /// Notes that we are about to drop a member's socket. False if they have none.
    pub fn note_disconnect(&mut self, member: usize) -> bool {
        let state = &mut self.members[member];
        let is_connected = state.connection == Connection::Connected;
        if is_connected {
            state.connection = Connection::Disconnected;
        }
        is_connected
    }

    /// Notes that the server let go of a member's socket.
    pub fn note_lost_socket(&mut self, member: usize) {
        self.note_disconnect(member);
        if self.members[member].role != Role::SlowReader {
            self.recent_races.iter_mut().for_each(|race| race.may_have_crashed = true);
        }
    }

    pub fn has_nothing_pending(&self) -> bool {
        self.members.iter().all(|state| self.pending(state) == 0)
    }

    /// Counts all that is still pending as lost, once.
    pub fn count_pending_as_lost(&mut self, stats: &mut Stats) {
        for member in 0..self.members.len() {
            let state = &self.members[member];
            let pending = self.pending(state);
            stats.fault(Fault::Lost, pending, || match state.connection {
                Connection::Disconnected => format!("{} never got back in", self.name(member)),
                _ => format!("{} still waits for {pending} events", self.name(member)),
            });
            self.members[member].counted_as_lost |= pending > 0;
        }
    }

    fn pending(&self, state: &MemberState) -> u64 {
        if !state.has_joined() || state.counted_as_lost {
            return 0;
        }
        let welcome = u64::from(state.connection == Connection::Disconnected);
        let starts = self.races().max(self.races_requested).saturating_sub(state.races) as u64;
        let Some(race) = self.race_of(state).filter(|_| state.phase == Phase::Racing) else {
            return welcome + starts;
        };
        let mut seated = race.racers.iter().zip(&self.players).filter(|(_, player)| player.is_some());
        let is_over = self.stage == Stage::Ending || seated.all(|(racer, _)| racer.planner.has_won());
        welcome + starts + state.missing(race) + u64::from(is_over || race.results.is_some())
    }

    fn race_of(&self, state: &MemberState) -> Option<&Race> {
        self.recent_races.get(state.races.checked_sub(1 + self.discarded_races)?)
    }

    /// The race's number, from 1. The first member to learn of a race adds it.
    fn number_of(&mut self, id: &str, board: Board, par: u32) -> CheckResult<usize> {
        if let Some(index) = self.recent_races.iter().rposition(|race| race.id == id) {
            let race = &self.recent_races[index];
            if (race.board, race.par) != (board, par) {
                return Err(FoundFault::new(
                    Fault::Wrong,
                    format!("race {id} has another board or par for others"),
                ));
            }
            return Ok(self.discarded_races + index + 1);
        }
        let race = Race::new(id, board, par, self.players.len())?;
        let behind = self
            .members
            .iter()
            .filter(|state| state.has_joined())
            .map(|state| state.races)
            .min()
            .unwrap_or(0);
        while self.discarded_races + 1 < behind {
            self.recent_races.pop_front();
            self.discarded_races += 1;
        }
        self.recent_races.push_back(race);
        Ok(self.races())
    }

    fn seat_of(&self, player: PlayerId) -> CheckResult<usize> {
        let seat = self.players.iter().position(|&seated| seated == Some(player));
        seat.ok_or_else(|| FoundFault::new(Fault::Wrong, format!("nobody was seated as player {player}")))
    }
}
