//! Stars, ranks, points, records and running scores.

use hanoi_race_shared::protocol::{LastBoard, PlayerId, Results, Score, Standing, Status};
use hanoi_race_shared::{Board, Finish, Ranking};

use super::racer::Racer;
use crate::day::timestamp;
use crate::room::{Moment, Puzzle, RaceHeader};

/// No person keeps up a faster pace than this.
const LEAST_MS_PER_MOVE: u64 = 60;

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
    let standings = racers
        .iter()
        .zip(ranking.ranks(&finishes))
        .map(|(racer, rank)| standing(racer, rank, left(racer.board()), header))
        .collect();
    let last_live_move = racers.iter().filter(|racer| !racer.run.marks.ghost).map(Racer::ms).max();
    let mut results = Results {
        race: id.to_string(),
        number: *number,
        key: puzzle.key.clone(),
        daily: puzzle.daily,
        par: puzzle.par,
        shortest: puzzle.shortest,
        ranking: *ranking,
        fewest_found: None,
        interrupted: *interrupted,
        ms: header.clock(now).min(header.time_out().0).max(last_live_move.unwrap_or(0)),
        ended_at: timestamp(wall),
        standings,
        r#match: None,
        boards: Vec::new(),
        away: header.away.clone(),
    };
    place(&mut results, &header.disqualified);
    results
}

/// Strikes out the disqualified, moves the others up, and finds the race's record.
pub fn place(results: &mut Results, disqualified: &[PlayerId]) {
    results.fewest_found = place_standings(&mut results.standings, disqualified);
}

/// Ranks runs from several races on one board as if they had been one, and gives its record.
pub fn rank_anew(standings: &mut [Standing], ranking: Ranking, disqualified: &[PlayerId]) -> Option<u32> {
    let finish = |one: &Standing| Some(Finish { moves: one.moves, ms: one.ms?, hinted: one.hinted });
    let ranks = ranking.ranks(&standings.iter().map(finish).collect::<Vec<_>>());
    standings.iter_mut().zip(ranks).for_each(|(one, rank)| one.rank = rank);
    place_standings(standings, disqualified)
}

fn place_standings(standings: &mut [Standing], disqualified: &[PlayerId]) -> Option<u32> {
    let counted = standings.iter().filter(|one| !disqualified.contains(&one.player));
    let ranks: Vec<_> = counted.map(|one| one.rank).collect();
    for one in standings.iter_mut() {
        if disqualified.contains(&one.player) {
            (one.disqualified, one.stars, one.perfect) = (true, 0, false);
        }
        one.rank = 1 + ranks.iter().filter(|&&rank| one.disqualified || rank < one.rank).count() as u32;
    }
    standings.sort_by_key(|one| (one.rank, one.player));
    standings.iter().filter(|one| sets_records(one)).map(|one| one.moves).min()
}

pub fn last_boards(racers: &[Racer]) -> Vec<LastBoard> {
    racers.iter().map(|racer| LastBoard { player: racer.run.player, board: racer.board() }).collect()
}

/// What each standing earns in a round: 1 for finishing, and 1 for each racer placed below it.
pub fn points(standings: &[Standing]) -> impl Iterator<Item = u32> {
    let place = |standing: &Standing| match standing.status {
        _ if standing.disqualified => (2, 0),
        Status::Finished => (0, standing.rank),
        Status::Racing | Status::TimedOut => (1, standing.left.unwrap_or(u32::MAX)),
        Status::Resigned => (2, 0),
    };
    standings.iter().map(move |standing| {
        let below = standings.iter().filter(|other| place(other) > place(standing)).count();
        u32::from(is_placed(standing)) + below as u32
    })
}

/// What rounds add up to in a table. The order of the fields is the order in which they decide.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Total {
    pub points: u32,
    pub wins: u32,
    pub stars: u32,
}

impl Total {
    pub fn of_round(points: u32, won: bool, stars: u8) -> Self {
        Self { points, wins: won.into(), stars: stars.into() }
    }

    /// In the order given. Equals share a rank.
    pub fn ranks(totals: &[Self]) -> Vec<u32> {
        let mut sorted = totals.to_vec();
        sorted.sort_by(|a, b| b.cmp(a));
        totals.iter().map(|own| 1 + sorted.partition_point(|other| other > own) as u32).collect()
    }
}

impl std::iter::Sum for Total {
    fn sum<I: Iterator<Item = Self>>(rounds: I) -> Self {
        rounds.fold(Self::default(), |a, b| Self {
            points: a.points + b.points,
            wins: a.wins + b.wins,
            stars: a.stars + b.stars,
        })
    }
}

/// A finish that counts.
pub fn is_placed(standing: &Standing) -> bool {
    standing.status == Status::Finished && !standing.disqualified
}

pub fn has_won(standing: &Standing) -> bool {
    standing.rank == 1 && is_placed(standing)
}

/// `ms` is a finisher's time.
pub fn is_too_fast(ms: Option<u64>, wait_ms: u64, moves: u32) -> bool {
    ms.is_some_and(|ms| ms.saturating_sub(wait_ms) < LEAST_MS_PER_MOVE * u64::from(moves))
}

pub fn stars(racer: &Racer, header: &RaceHeader) -> u8 {
    let puzzle = &header.puzzle;
    finish(racer).filter(|_| !header.is_disqualified(racer.run.player)).map_or(
        0,
        |Finish { moves, hinted, .. }| {
            hanoi_race_shared::stars(puzzle.key.game(), moves, puzzle.par, puzzle.shortest, hinted)
        },
    )
}

pub fn vs_par(racer: &Racer, puzzle: &Puzzle) -> i32 {
    racer.moves() as i32 - puzzle.par as i32
}

/// Only a person who finishes live and without a hint sets a `fewest_found`.
pub fn sets_records(standing: &Standing) -> bool {
    is_placed(standing) && !standing.hinted && !standing.marks.bot && !standing.marks.ghost
}

/// Adds what `new` gives the player, and takes away what the results that it replaces gave.
pub fn rescore(score: &mut Score, player: PlayerId, old: Option<&Results>, new: &Results) {
    let (lost, gained) = (old.map_or_else(Score::default, |old| earned(player, old)), earned(player, new));
    score.wins = (score.wins + gained.wins).saturating_sub(lost.wins);
    score.stars = (score.stars + gained.stars).saturating_sub(lost.stars);
    score.alone = (score.alone + gained.alone).saturating_sub(lost.alone);
}

fn earned(player: PlayerId, Results { standings, .. }: &Results) -> Score {
    let own = standings.iter().find(|one| one.player == player && !one.marks.ghost);
    let wins = u32::from(own.is_some_and(has_won));
    let alone = if standings.len() == 1 { wins } else { 0 };
    Score { wins, stars: own.map_or(0, |own| own.stars.into()), alone }
}

fn finish(racer: &Racer) -> Option<Finish> {
    let Racer { run, .. } = racer;
    (run.status == Status::Finished).then(|| Finish {
        moves: racer.moves(),
        ms: racer.ms(),
        hinted: run.hinted,
    })
}

fn standing(racer: &Racer, rank: u32, left: Option<u32>, header: &RaceHeader) -> Standing {
    let (run, finish, puzzle) = (&racer.run, finish(racer), &header.puzzle);
    let ms = finish.as_ref().map(|finish| finish.ms);
    Standing {
        player: run.player,
        name: run.name.clone(),
        rank,
        status: run.status,
        moves: racer.moves(),
        ms,
        stars: stars(racer, header),
        vs_par: finish.as_ref().map(|_| vs_par(racer, puzzle)),
        hinted: run.hinted,
        perfect: finish.is_some_and(|finish| finish.moves == puzzle.shortest && !finish.hinted),
        marks: run.marks,
        left,
        stopped_by: run.stopped_by,
        wait_ms: run.wait_ms,
        disqualified: false,
        too_fast: is_too_fast(ms, run.wait_ms, racer.moves()),
    }
}
