//! One race as we played it, and what the engine makes of that.

use std::time::Instant;

use hanoi_race_shared::protocol::{PlayerId, Results, Standing, Status};
use hanoi_race_shared::{Board, Finish, stars};

use super::{Checked, Due, Finding};
use crate::net::Finished;
use crate::runner::{Runner, Step};
use crate::tally::Fault;

pub struct Race {
    pub id: String,
    pub board: Board,
    pub par: u32,
    shortest: u32,
    /// One for each seat.
    pub runs: Vec<Run>,
    /// As the first member heard them.
    pub results: Option<Results>,
    /// The server may have crashed, and then timed and ordered its last moves afresh.
    pub shaken: bool,
    /// The server has said that saving is delayed, so a crash may lose any number of moves.
    pub was_unsaved: bool,
    pub last_move: Option<Due>,
}

pub struct Run {
    pub runner: Runner,
    pub log: Vec<Sent>,
    pub finish: Option<Finished>,
}

pub struct Sent {
    pub step: Step,
    pub due: Due,
    /// The race's clock at this move, and how many moves of the race came before it.
    pub stamp: Option<(u64, u32)>,
    /// The clock that it was last told with, which a crash may change.
    pub told_ms: u64,
    pub acknowledged: bool,
    pub first_spectator: Option<Instant>,
    pub spectators: u32,
}

impl Race {
    pub fn new(id: &str, board: Board, par: u32, seats: usize) -> Checked<Self> {
        let runner =
            Runner::new(board).map_err(|error| Finding::new(Fault::Wrong, format!("{board}: {error}")))?;
        let shortest = runner.route_left();
        let runs =
            (0..seats).map(|_| Run { runner: runner.clone(), log: Vec::new(), finish: None }).collect();
        Ok(Self {
            id: id.to_owned(),
            board,
            par,
            shortest,
            runs,
            results: None,
            shaken: false,
            was_unsaved: false,
            last_move: None,
        })
    }

    pub fn play(&mut self, seat: usize, due: Due, mistakes: f64, random: &mut fastrand::Rng) -> Option<Step> {
        if self.results.is_some() {
            return None;
        }
        let run = &mut self.runs[seat];
        let step = run.runner.step(mistakes, random)?;
        run.log.push(Sent {
            step,
            due,
            stamp: None,
            told_ms: 0,
            acknowledged: false,
            first_spectator: None,
            spectators: 0,
        });
        self.last_move = Some(due);
        Some(step)
    }

    /// `None` if the seat has not made that many moves.
    pub fn position(&self, seat: usize, moves: u32) -> Option<Board> {
        match moves.checked_sub(1) {
            None => Some(self.board),
            Some(index) => self.runs[seat].log.get(index as usize).map(|sent| sent.step.after),
        }
    }

    pub fn check_finish(&mut self, seat: usize, heard: &Finished) -> Checked {
        let run = &self.runs[seat];
        let moves = run.log.len() as u32;
        let winning_ms = run.log.last().and_then(|sent| sent.stamp).map(|(ms, _)| ms);
        let expected = Finished {
            player: heard.player,
            moves,
            ms: run.finish.as_ref().map(|finish| finish.ms).or(winning_ms).unwrap_or(heard.ms),
            stars: stars(self.board.game(), moves, self.par, self.shortest, false),
            vs_par: moves as i32 - self.par as i32,
        };
        if !run.runner.has_won() || *heard != expected {
            let verdict = if run.runner.has_won() { format!("{expected:?}") } else { "no win".to_owned() };
            return Err(Finding::new(
                Fault::WrongResult,
                format!("heard {heard:?}; the engine says {verdict}"),
            ));
        }
        self.runs[seat].finish = Some(expected);
        Ok(())
    }

    /// Returns whether these are the first results heard for the race.
    pub fn check_results(&mut self, heard: &Results, players: &[Option<PlayerId>]) -> Checked<bool> {
        let wrong = |what: &str| Finding::new(Fault::WrongResult, format!("race {}: {what}", heard.race));
        if let Some(first) = &self.results {
            return if first == heard {
                Ok(false)
            } else {
                Err(wrong("the results differ from those first heard"))
            };
        }
        self.results = Some(heard.clone());

        let puzzle = (heard.key.board(), heard.key.route().len() as u32, heard.par, heard.shortest);
        if puzzle != (self.board, self.par, self.par, self.shortest) {
            return Err(wrong("key, par or shortest do not fit the board"));
        }
        if heard.interrupted && !self.shaken {
            return Err(wrong("it is marked as interrupted, but no socket was lost"));
        }
        let mut listed = 0;
        for (seat, &player) in players.iter().enumerate() {
            match heard.standings.iter().find(|standing| Some(standing.player) == player) {
                Some(standing) => {
                    self.check_standing(seat, standing)?;
                    listed += 1;
                }
                // One who was reconnecting at the start is not in the race.
                None if self.runs[seat].log.is_empty() => {}
                None => return Err(wrong("a racer has no standing")),
            }
        }
        let finish =
            |racer: &Standing| Some(Finish { moves: racer.moves, ms: racer.ms?, hinted: racer.hinted });
        let ranks = heard.ranking.ranks(&heard.standings.iter().map(finish).collect::<Vec<_>>());
        let people = heard.standings.iter().filter(|racer| racer.ms.is_some() && !racer.marks.bot);
        if heard.fewest_found != people.map(|racer| racer.moves).min() {
            Err(wrong("fewest_found is not the fewest moves of a finisher who is no bot"))
        } else if listed != heard.standings.len() {
            Err(wrong("a standing belongs to nobody"))
        } else if !ranks.is_sorted() || !ranks.iter().eq(heard.standings.iter().map(|racer| &racer.rank)) {
            Err(wrong("the ranks are not the engine's"))
        } else {
            Ok(true)
        }
    }

    fn check_standing(&mut self, seat: usize, heard: &Standing) -> Checked {
        let &Standing { player, status, moves, ms, stars, vs_par, hinted, perfect, .. } = heard;
        let run = &self.runs[seat];
        let sent = run.log.len() as u32;
        let fits = match (status, ms, vs_par) {
            (Status::Finished, Some(ms), Some(vs_par)) => {
                self.check_finish(seat, &Finished { player, moves, ms, stars, vs_par })?;
                perfect == (moves == self.shortest)
            }
            (Status::TimedOut, None, None) => {
                !run.runner.has_won() && moves == sent && stars == 0 && !perfect
            }
            _ => false,
        };
        if fits && !hinted {
            return Ok(());
        }
        Err(Finding::new(Fault::WrongResult, format!("after {sent} moves sent, heard {heard:?}")))
    }
}
