//! What one member has heard.

use hanoi_race_shared::protocol::Phase;

use super::race::Race;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Player,
    Spectator,
    SlowReader,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Attendance {
    NeverIn,
    Here,
    Away,
}

pub struct View {
    pub role: Role,
    pub attendance: Attendance,
    pub phase: Phase,
    /// The number of the latest race whose start it has heard of.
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
    pub has_come_back: bool,
    /// After a gap, every later move would seem out of place too.
    pub has_gap: bool,
    pub written_off: bool,
}

impl View {
    pub fn new(role: Role, seats: usize) -> Self {
        Self {
            role,
            attendance: Attendance::NeverIn,
            phase: Phase::Lobby,
            races: 0,
            // The peers send no countdown to say so.
            is_racer: true,
            moves: vec![0; seats],
            finished: vec![false; seats],
            clock_ms: 0,
            resent_to: 0,
            has_come_back: false,
            has_gap: false,
            written_off: false,
        }
    }

    pub fn is_admitted(&self) -> bool {
        self.attendance != Attendance::NeverIn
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

    /// The race's moves and finishes that it has yet to hear.
    pub fn missing(&self, race: &Race) -> u64 {
        let seats = race.runs.iter().zip(&self.moves).zip(&self.finished);
        let each = seats.map(|((run, &moves), &finished)| {
            run.log.len() as u64 - u64::from(moves) + u64::from(run.runner.has_won() && !finished)
        });
        each.sum()
    }
}
