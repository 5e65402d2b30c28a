//! One race as we played it, and what the engine makes of that.

use std::time::Instant;

use hanoi_race_shared::protocol::{PlayerId, Results, Standing, Status};
use hanoi_race_shared::{Board, Finish, stars};

use super::{CheckResult, Due, FoundFault};
use crate::move_planner::{MovePlanner, PlannedMove};
use crate::net::Finished;
use crate::stats::Fault;

pub struct Race {
    pub id: String,
    pub board: Board,
    pub par: u32,
    shortest: u32,
    /// One for each seat.
    pub racers: Vec<Racer>,
    /// As the first member received them.
    pub results: Option<Results>,
    /// The server may have crashed, and then timed and ordered its last moves afresh.
    pub may_have_crashed: bool,
    /// The server has said that saving is delayed, so a crash may lose any number of moves.
    pub was_unsaved: bool,
    pub last_move: Option<Due>,
}

pub struct Racer {
    pub planner: MovePlanner,
    pub log: Vec<SentMove>,
    pub finish: Option<Finished>,
}

pub struct SentMove {
    pub planned: PlannedMove,
    pub due: Due,
    /// The race's clock at this move, and how many moves of the race came before it.
    pub stamp: Option<(u64, u32)>,
    /// The clock that it was last announced with, which a crash may change.
    pub announced_ms: u64,
    pub acknowledged: bool,
    pub first_spectator: Option<Instant>,
    pub spectators: u32,
}

impl Race {
    pub fn new(id: &str, board: Board, par: u32, seats: usize) -> CheckResult<Self> {
        let planner = MovePlanner::new(board)
            .map_err(|error| FoundFault::new(Fault::Wrong, format!("{board}: {error}")))?;
        let shortest = planner.route_left();
        let racers =
            (0..seats).map(|_| Racer { planner: planner.clone(), log: Vec::new(), finish: None }).collect();
        Ok(Self {
            id: id.to_owned(),
            board,
            par,
            shortest,
            racers,
            results: None,
            may_have_crashed: false,
            was_unsaved: false,
            last_move: None,
        })
    }

    pub fn play(
        &mut self,
        seat: usize,
        due: Due,
        mistakes: f64,
        random: &mut fastrand::Rng,
    ) -> Option<PlannedMove> {
        if self.results.is_some() {
            return None;
        }
        let racer = &mut self.racers[seat];
        let planned = racer.planner.next_move(mistakes, random)?;
        racer.log.push(SentMove {
            planned,
            due,
            stamp: None,
            announced_ms: 0,
            acknowledged: false,
            first_spectator: None,
            spectators: 0,
        });
        self.last_move = Some(due);
        Some(planned)
    }

    /// `None` if the seat has not made that many moves.
    pub fn position(&self, seat: usize, moves: u32) -> Option<Board> {
        match moves.checked_sub(1) {
            None => Some(self.board),
            Some(index) => self.racers[seat].log.get(index as usize).map(|sent| sent.planned.after),
        }
    }

    pub fn check_finish(&mut self, seat: usize, received: &Finished) -> CheckResult {
        let racer = &self.racers[seat];
        let moves = racer.log.len() as u32;
        let winning_ms = racer.log.last().and_then(|sent| sent.stamp).map(|(ms, _)| ms);
        let expected = Finished {
            player: received.player,
            moves,
            ms: racer.finish.as_ref().map(|finish| finish.ms).or(winning_ms).unwrap_or(received.ms),
            stars: stars(self.board.game(), moves, self.par, self.shortest, false),
            vs_par: moves as i32 - self.par as i32,
        };
        if !racer.planner.has_won() || *received != expected {
            let engine_says =
                if racer.planner.has_won() { format!("{expected:?}") } else { "no win".to_owned() };
            return Err(FoundFault::new(
                Fault::WrongResult,
                format!("heard {received:?}; the engine says {engine_says}"),
            ));
        }
        self.racers[seat].finish = Some(expected);
        Ok(())
    }

    /// Returns whether these are the first results received for the race.
    pub fn check_results(&mut self, received: &Results, players: &[Option<PlayerId>]) -> CheckResult<bool> {
        let wrong =
            |what: &str| FoundFault::new(Fault::WrongResult, format!("race {}: {what}", received.race));
        if let Some(first) = &self.results {
            return if first == received {
                Ok(false)
            } else {
                Err(wrong("the results differ from those first heard"))
            };
        }
        self.results = Some(received.clone());

        let puzzle =
            (received.key.board(), received.key.route().len() as u32, received.par, received.shortest);
        if puzzle != (self.board, self.par, self.par, self.shortest) {
            return Err(wrong("key, par or shortest do not fit the board"));
        }
        if received.interrupted && !self.may_have_crashed {
            return Err(wrong("it is marked as interrupted, but no socket was lost"));
        }
        let mut listed = 0;
        for (seat, &player) in players.iter().enumerate() {
            match received.standings.iter().find(|standing| Some(standing.player) == player) {
                Some(standing) => {
                    self.check_standing(seat, standing)?;
                    listed += 1;
                }
                // One who was reconnecting at the start is not in the race.
                None if self.racers[seat].log.is_empty() => {}
                None => return Err(wrong("a racer has no standing")),
            }
        }
        let finish =
            |racer: &Standing| Some(Finish { moves: racer.moves, ms: racer.ms?, hinted: racer.hinted });
        let ranks = received.ranking.ranks(&received.standings.iter().map(finish).collect::<Vec<_>>());
        let people = received.standings.iter().filter(|racer| racer.ms.is_some() && !racer.marks.bot);
        if received.fewest_found != people.map(|racer| racer.moves).min() {
            Err(wrong("fewest_found is not the fewest moves of a finisher who is no bot"))
        } else if listed != received.standings.len() {
            Err(wrong("a standing belongs to nobody"))
        } else if !ranks.is_sorted() || !ranks.iter().eq(received.standings.iter().map(|racer| &racer.rank)) {
            Err(wrong("the ranks are not the engine's"))
        } else {
            Ok(true)
        }
    }

    fn check_standing(&mut self, seat: usize, received: &Standing) -> CheckResult {
        let &Standing { player, status, moves, ms, stars, vs_par, hinted, perfect, .. } = received;
        let racer = &self.racers[seat];
        let sent = racer.log.len() as u32;
        let fits = match (status, ms, vs_par) {
            (Status::Finished, Some(ms), Some(vs_par)) => {
                self.check_finish(seat, &Finished { player, moves, ms, stars, vs_par })?;
                perfect == (moves == self.shortest)
            }
            (Status::TimedOut, None, None) => {
                !racer.planner.has_won() && moves == sent && stars == 0 && !perfect
            }
            _ => false,
        };
        if fits && !hinted {
            return Ok(());
        }
        Err(FoundFault::new(Fault::WrongResult, format!("after {sent} moves sent, heard {received:?}")))
    }
}
