//! What one member has received.

use hanoi_race_shared::protocol::Phase;

use super::race::Race;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Player,
    Spectator,
    SlowReader,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Connection {
    NeverJoined,
    Connected,
    Disconnected,
}

pub struct MemberState {
    pub role: Role,
    pub connection: Connection,
    pub phase: Phase,
    /// The number of the latest race whose start it knows of.
    pub races: usize,
    /// Whether this player is in that race.
    pub is_racer: bool,
    /// For each seat, in that race.
    pub moves: Vec<u32>,
    pub finished: Vec<bool>,
    /// The latest time on a move in that race.
    pub clock_ms: u64,
    /// Its own moves up to this one were sent twice, and may be acknowledged twice.
    pub resent_to: u32,
    pub has_reconnected: bool,
    /// After a gap, every later move would seem out of order too.
    pub has_gap: bool,
    pub counted_as_lost: bool,
}

impl MemberState {
    pub fn new(role: Role, seats: usize) -> Self {
        Self {
            role,
            connection: Connection::NeverJoined,
            phase: Phase::Lobby,
            races: 0,
            // The peers send no countdown to say so.
            is_racer: true,
            moves: vec![0; seats],
            finished: vec![false; seats],
            clock_ms: 0,
            resent_to: 0,
            has_reconnected: false,
            has_gap: false,
            counted_as_lost: false,
        }
    }

    pub fn has_joined(&self) -> bool {
        self.connection != Connection::NeverJoined
    }

    pub fn is_racing(&self) -> bool {
        self.phase == Phase::Racing && self.is_racer
    }

    pub fn begin(&mut self, race_number: usize) {
        self.races = race_number;
        self.phase = Phase::Racing;
        self.moves.fill(0);
        self.finished.fill(false);
        self.clock_ms = 0;
        self.resent_to = 0;
        self.has_gap = false;
    }

    /// The race's moves and finishes that it has yet to receive.
    pub fn missing(&self, race: &Race) -> u64 {
        let seats = race.racers.iter().zip(&self.moves).zip(&self.finished);
        let each = seats.map(|((racer, &moves), &finished)| {
            racer.log.len() as u64 - u64::from(moves) + u64::from(racer.planner.has_won() && !finished)
        });
        each.sum()
    }
}
