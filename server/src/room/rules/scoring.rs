//! Stars, ranks, points, records and running scores.

use hanoi_race_shared::protocol::{Results, Score, Standing, Status};
use hanoi_race_shared::{Board, Finish};

use super::racer::Racer;
use crate::day::timestamp;
use crate::room::{Moment, Puzzle, RaceHeader};

/// `left` gives a board's shortest finish, if it is known.
pub fn results(
    header: &RaceHeader,
    racers: &[Racer],
    left: impl Fn(Board) -> Option<u32>,
    now: Moment,
    wall: Moment,
) -> Results {
    let RaceHeader { id, number, puzzle, ranking, interrupted, .. } = header;
    let finishes: Vec<_> = racers.iter().map(finish).collect();
    let mut standings: Vec<_> = racers
        .iter()
        .zip(ranking.ranks(&finishes))
        .map(|(racer, rank)| standing(racer, rank, left(racer.board()), puzzle))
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
        ms: header.clock(now).min(header.time_out().0).max(last_live_move.unwrap_or(0)),
        ended_at: timestamp(wall),
        standings,
        r#match: None,
    }
}

/// What each standing earns in a round: 1 for finishing, and 1 for each racer placed below it.
pub fn points(standings: &[Standing]) -> impl Iterator<Item = u32> {
    let place = |standing: &Standing| match standing.status {
        Status::Finished => (0, standing.rank),
        Status::Racing | Status::TimedOut => (1, standing.left.unwrap_or(u32::MAX)),
        Status::Resigned => (2, 0),
    };
    standings.iter().map(move |standing| {
        let below = standings.iter().filter(|other| place(other) > place(standing)).count();
        u32::from(standing.status == Status::Finished) + below as u32
    })
}

pub fn has_won(standing: &Standing) -> bool {
    standing.rank == 1 && standing.status == Status::Finished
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
        score.wins += u32::from(has_won(standing));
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

fn standing(racer: &Racer, rank: u32, left: Option<u32>, puzzle: &Puzzle) -> Standing {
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
        left,
        stopped_by: run.stopped_by,
        wait_ms: run.wait_ms,
    }
}
