//! One race: each racer's board and log, and the standings that they make.

use hanoi_race_shared::protocol::{LoggedMove, Moved, PlayerId, Results, Standing, Status};
use hanoi_race_shared::{Board, Finish, Move, Play};
use jiff::Timestamp;

use super::{Moment, Puzzle, RaceHeader, Run, SavedRace};

pub struct Race {
    pub header: RaceHeader,
    pub board: Board,
    /// By rising player number.
    pub racers: Vec<Racer>,
    /// False until the start is stored and told.
    pub has_begun: bool,
    /// No deadline fires before this, so that players can come back after a restart.
    pub spared_until: Moment,
}

pub struct Racer {
    pub run: Run,
    pub play: Play,
    pub awaits_hint: bool,
}

impl Race {
    pub fn new(SavedRace { header, runs }: SavedRace) -> Self {
        let board = header.puzzle.key.board();
        let racers = runs.into_iter().map(|run| Racer::replaying(run, board)).collect();
        Self { header, board, racers, has_begun: false, spared_until: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.header.results.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.has_begun && !self.is_over()
    }

    pub fn clock(&self, now: Moment) -> u64 {
        now.saturating_sub(self.header.started_at)
    }

    pub fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.racers.binary_search_by_key(&player, |racer| racer.run.player).ok()
    }

    pub fn racer(&self, player: PlayerId) -> Option<&Racer> {
        self.index_of(player).map(|index| &self.racers[index])
    }

    pub fn racer_mut(&mut self, player: PlayerId) -> Option<&mut Racer> {
        self.index_of(player).map(|index| &mut self.racers[index])
    }

    /// Accepted move `n` of `racer`, as it was first told.
    pub fn recall(&self, racer: &Racer, n: u32) -> Moved {
        let mut board = self.board;
        for logged in &racer.run.log[..n as usize] {
            let _ = board.play(Move { from: logged.from, to: logged.to });
        }
        racer.moved(n, &board)
    }

    pub fn results(&self, now: Moment, ended_at: Timestamp) -> Results {
        let RaceHeader { id, number, puzzle, ranking, interrupted, time_limit_ms, .. } = &self.header;
        let finishes: Vec<_> = self.racers.iter().map(Racer::finish).collect();
        let mut standings: Vec<_> = (self.racers.iter().zip(ranking.ranks(&finishes)))
            .map(|(racer, rank)| racer.standing(rank, puzzle))
            .collect();
        standings.sort_by_key(|standing| standing.rank);
        let last_live_move = self.racers.iter().filter(|racer| !racer.run.marks.ghost).map(Racer::ms).max();
        Results {
            race: id.to_string(),
            number: *number,
            key: puzzle.key.clone(),
            daily: puzzle.daily,
            par: puzzle.par,
            shortest: puzzle.shortest,
            ranking: *ranking,
            fewest_found: standings
                .iter()
                .filter(|standing| sets_records(standing))
                .map(|standing| standing.moves)
                .min(),
            interrupted: *interrupted,
            ms: self.clock(now).min(*time_limit_ms).max(last_live_move.unwrap_or(0)),
            ended_at,
            standings,
        }
    }
}

impl Racer {
    /// Keeps the log as far as the engine accepts it.
    fn replaying(mut run: Run, board: Board) -> Self {
        let log = std::mem::take(&mut run.log);
        let mut racer = Self { run, play: Play::new(board), awaits_hint: false };
        for logged in log {
            if !racer.repeat(logged) {
                break;
            }
        }
        racer
    }

    /// Makes a move from a log. False, and no change, if it does not fit.
    pub fn repeat(&mut self, logged: LoggedMove) -> bool {
        let step = Move { from: logged.from, to: logged.to };
        let fits = if logged.undo {
            self.play.clone().undo() == Some(step) && self.play.undo().is_some()
        } else {
            self.play.play(step).is_ok()
        };
        if fits {
            self.run.log.push(logged);
        }
        fits
    }

    pub fn moves(&self) -> u32 {
        self.run.log.len() as u32
    }

    /// The time of the latest move.
    pub fn ms(&self) -> u64 {
        self.run.log.last().map_or(0, |logged| logged.ms)
    }

    /// Move `n`, which led to `board`.
    pub fn moved(&self, n: u32, board: &Board) -> Moved {
        let LoggedMove { from, to, ms, undo } = self.run.log[n as usize - 1];
        Moved { player: self.run.player, n, from, to, ms, left: board.left(), undo }
    }

    fn finish(&self) -> Option<Finish> {
        (self.run.status == Status::Finished).then(|| Finish {
            moves: self.moves(),
            ms: self.ms(),
            hinted: self.run.hinted,
        })
    }

    pub fn stars(&self, puzzle: &Puzzle) -> u8 {
        self.finish().map_or(0, |Finish { moves, hinted, .. }| {
            hanoi_race_shared::stars(puzzle.key.game(), moves, puzzle.par, puzzle.shortest, hinted)
        })
    }

    pub fn vs_par(&self, puzzle: &Puzzle) -> i32 {
        self.moves() as i32 - puzzle.par as i32
    }

    fn standing(&self, rank: u32, puzzle: &Puzzle) -> Standing {
        let finish = self.finish();
        Standing {
            player: self.run.player,
            name: self.run.name.clone(),
            rank,
            status: self.run.status,
            moves: self.moves(),
            ms: finish.as_ref().map(|finish| finish.ms),
            stars: self.stars(puzzle),
            vs_par: finish.as_ref().map(|_| self.vs_par(puzzle)),
            hinted: self.run.hinted,
            perfect: finish.is_some_and(|finish| finish.moves == puzzle.shortest && !finish.hinted),
            marks: self.run.marks,
        }
    }
}

/// Only a person who finishes live and without a hint sets a `fewest_found`.
pub fn sets_records(standing: &Standing) -> bool {
    standing.status == Status::Finished && !standing.hinted && !standing.marks.bot && !standing.marks.ghost
}
