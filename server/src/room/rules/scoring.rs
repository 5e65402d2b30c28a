//! Stars, ranks, records and running scores.

use hanoi_race_shared::Finish;
use hanoi_race_shared::protocol::{Results, Score, Standing, Status};

use super::racer::Racer;
use crate::day::timestamp;
use crate::room::{Moment, Puzzle, RaceHeader};

pub fn results(header: &RaceHeader, racers: &[Racer], now: Moment, wall: Moment) -> Results {
    let RaceHeader { id, number, puzzle, ranking, interrupted, time_limit_ms, .. } = header;
    let finishes: Vec<_> = racers.iter().map(finish).collect();
    let mut standings: Vec<_> = racers
        .iter()
        .zip(ranking.ranks(&finishes))
        .map(|(racer, rank)| standing(racer, rank, puzzle))
        .collect();
    standings.sort_by_key(|standing| standing.rank);
    let last_live_move = racers.iter().filter(|racer| !racer.run.marks.ghost).map(Racer::ms).max();
    Results {
        race: id.to_string(),
        number: *number,
        key: puzzle.key.clone(),
        daily: puzzle.daily,
        par: puzzle.par,
        shortest: puzzle.shortest,
        ranking: *ranking,
        fewest_found: standings.iter().filter(|one| sets_records(one)).map(|one| one.moves).min(),
        interrupted: *interrupted,
        ms: header.clock(now).min(*time_limit_ms).max(last_live_move.unwrap_or(0)),
        ended_at: timestamp(wall),
        standings,
    }
}

pub fn stars(racer: &Racer, puzzle: &Puzzle) -> u8 {
    finish(racer).map_or(0, |Finish { moves, hinted, .. }| {
        hanoi_race_shared::stars(puzzle.key.game(), moves, puzzle.par, puzzle.shortest, hinted)
    })
}

pub fn vs_par(racer: &Racer, puzzle: &Puzzle) -> i32 {
    racer.moves() as i32 - puzzle.par as i32
}

/// Only a person who finishes live and without a hint sets a `fewest_found`.
pub fn sets_records(standing: &Standing) -> bool {
    standing.status == Status::Finished && !standing.hinted && !standing.marks.bot && !standing.marks.ghost
}

pub fn add_to_score(score: &mut Score, standing: &Standing) {
    if !standing.marks.ghost {
        score.wins += u32::from(standing.rank == 1 && standing.status == Status::Finished);
        score.stars += u32::from(standing.stars);
    }
}

fn finish(racer: &Racer) -> Option<Finish> {
    let Racer { run, .. } = racer;
    (run.status == Status::Finished).then(|| Finish {
        moves: racer.moves(),
        ms: racer.ms(),
        hinted: run.hinted,
    })
}

fn standing(racer: &Racer, rank: u32, puzzle: &Puzzle) -> Standing {
    let (run, finish) = (&racer.run, finish(racer));
    Standing {
        player: run.player,
        name: run.name.clone(),
        rank,
        status: run.status,
        moves: racer.moves(),
        ms: finish.as_ref().map(|finish| finish.ms),
        stars: stars(racer, puzzle),
        vs_par: finish.as_ref().map(|_| vs_par(racer, puzzle)),
        hinted: run.hinted,
        perfect: finish.is_some_and(|finish| finish.moves == puzzle.shortest && !finish.hinted),
        marks: run.marks,
    }
}
