//! A race between its end and its results, while the solver finds how near each run was to a finish.

use hanoi_race_shared::protocol::{LoggedMove, Status, StoppedBy};
use hanoi_race_shared::{Board, Move};

use super::ghosts::Ghosts;
use super::race::{EndedRace, Race};
use super::racer::Racer;
use super::roster::Roster;
use super::{AT_ONCE, Events, scoring};
use crate::room::Moment;
use crate::room::event::{Event, Need};

/// The longest that results wait for the solver.
pub const SOLVER_WAIT_MS: u64 = 1000;

/// Nothing of it is stored or announced, so after a restart the race is still under way.
#[derive(Debug)]
pub struct Ending {
    pub race: Race,
    stop: Stop,
    /// The solver is working on the last.
    unsolved: Vec<Board>,
    solved: Vec<(Board, u32)>,
}

#[derive(Debug)]
pub struct Stop {
    pub at: Moment,
    pub wall: Moment,
    /// What stops the people who are still racing.
    pub cause: StoppedBy,
    /// The clock's value that ghosts play on to, and what stops them there.
    pub ghosts: (u64, StoppedBy),
}

impl Ending {
    pub(super) fn begin(race: Race, stop: Stop, ghosts: &Ghosts, events: &mut Events) -> Self {
        let solved = vec![(race.board, race.header.puzzle.shortest)];
        let mut ending = Self { race, stop, unsolved: Vec::new(), solved };
        // Those who are still racing come first, since their places depend on it.
        for status in [Status::Racing, Status::Resigned] {
            for racer in ending.race.racers.iter().filter(|racer| racer.run.status == status) {
                let board = last_board(racer, ghosts, ending.stop.ghosts.0);
                if left(board, &ending.solved).is_none() && !ending.unsolved.contains(&board) {
                    ending.unsolved.insert(0, board);
                }
            }
        }
        ending.ask(events);
        ending
    }

    /// One at a time, so that a full room takes no more of the solver than a duel does.
    fn ask(&self, events: &mut Events) {
        events.extend(self.unsolved.last().map(|&board| Event::Needs(Need::Left(board))));
    }

    pub(super) fn take_left(&mut self, board: Board, left: Option<u32>, events: &mut Events) {
        // Any other answer is a late one, for an earlier race.
        if self.unsolved.pop_if(|asked| *asked == board).is_some() {
            self.solved.extend(left.map(|left| (board, left)));
            self.ask(events);
        }
    }

    pub(super) fn results_due(&self) -> Moment {
        if self.unsolved.is_empty() { AT_ONCE } else { self.stop.at + SOLVER_WAIT_MS }
    }

    pub(super) fn conclude(self, roster: &mut Roster, events: &mut Events) -> EndedRace {
        let Self {
            mut race, stop: Stop { at, wall, cause, ghosts: (ghost_ms, ghost_cause) }, solved, ..
        } = self;
        race.move_ghosts_until(ghost_ms, roster.ghosts(), events);
        for racer in &mut race.racers {
            racer.close(if racer.run.marks.ghost { ghost_cause } else { cause }, events);
        }
        let results = scoring::results(&race.header, &race.racers, |board| left(board, &solved), at, wall);
        roster.rescore(None, &results, events);
        EndedRace { race, results }
    }
}

fn left(board: Board, solved: &[(Board, u32)]) -> Option<u32> {
    let looked_up = || solved.iter().find(|(known, _)| *known == board).map(|&(_, left)| left);
    board.left().or_else(|| board.is_won().then_some(0)).or_else(looked_up)
}

/// Where the racer will stand in the results.
fn last_board(racer: &Racer, ghosts: &Ghosts, ghost_ms: u64) -> Board {
    let mut board = racer.board();
    let moves = racer.moves_to_come(ghosts).iter().take_while(|logged| logged.ms <= ghost_ms);
    for &LoggedMove { from, to, .. } in moves {
        if board.play(Move { from, to }).is_err() {
            break;
        }
    }
    board
}
