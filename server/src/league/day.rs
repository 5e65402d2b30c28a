//! One date: its entries' places and points, its ghosts, and who may see its board.

use std::cmp::Reverse;
use std::iter::repeat;

use hanoi_race_shared::Ranking;
use hanoi_race_shared::protocol::{self, Code, LeagueDay, MemberId, Refusal, Results, Standing, Status};
use jiff::Timestamp;
use jiff::civil::Date;

use super::calendar::{closing_day, open_dates};
use crate::day::midnight;
use crate::room::{EndedRun, MAX_GHOST_MOVES, Puzzle, is_placed, points, rank_anew};

const MAX_GHOSTS: usize = 7;

#[derive(Clone, Debug)]
pub struct Day {
    pub date: Date,
    /// None until somebody has asked for an attempt.
    pub puzzle: Option<Puzzle>,
    /// By rising member number.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub member: MemberId,
    pub started_at: Timestamp,
    pub is_disqualified: bool,
    /// None while it is under way.
    pub ended: Option<EndedRun>,
}

pub struct ScoredDay {
    pub day: Day,
    /// The entries that have ended, best first, each with its points. `player` is the member.
    pub placed: Vec<(Standing, u32)>,
    fewest_found: Option<u32>,
    ranking: Ranking,
}

impl Day {
    /// As one race among all whose attempts have ended. One that is under way has no place yet.
    pub fn scored(self, ranking: Ranking) -> ScoredDay {
        let standing =
            |entry: &Entry| Some(Standing { player: entry.member, ..entry.ended.as_ref()?.standing.clone() });
        let mut standings: Vec<_> = self.entries.iter().filter_map(standing).collect();
        let struck_out = self.entries.iter().filter(|entry| entry.is_disqualified);
        let struck_out: Vec<_> = struck_out.map(|entry| entry.member).collect();
        let fewest_found = rank_anew(&mut standings, ranking, &struck_out);
        // The struck out come last, and earn nobody a point, so that made-up members can be undone.
        let counted = standings.partition_point(|standing| !standing.disqualified);
        let points: Vec<_> = points(&standings[..counted]).collect();
        let mut placed: Vec<_> = standings.into_iter().zip(points.into_iter().chain(repeat(0))).collect();
        placed.sort_by_key(|&(_, points)| Reverse(points));
        ScoredDay { day: self, placed, fewest_found, ranking }
    }

    pub fn entry_of(&self, member: MemberId) -> Option<&Entry> {
        let index = self.entries.binary_search_by_key(&member, |entry| entry.member).ok()?;
        Some(&self.entries[index])
    }

    /// Nothing can be added to it any more.
    pub fn is_over(&self, today: Date) -> bool {
        today >= closing_day(self.date) && self.entries.iter().all(|entry| entry.ended.is_some())
    }

    pub fn is_revealed_to(&self, asker: Option<MemberId>, today: Date) -> bool {
        let own = asker.and_then(|asker| self.entry_of(asker));
        own.is_some_and(|own| own.ended.is_some()) || self.is_over(today)
    }
}

impl ScoredDay {
    /// The best finishers, as far as their moves fit a race.
    pub fn ghosts(&self) -> Vec<&Standing> {
        let mut moves_left = MAX_GHOST_MOVES;
        let mut fits = |moves| moves_left.checked_sub(moves).map(|left| moves_left = left).is_some();
        let standings = self.placed.iter().map(|(standing, _)| standing);
        standings.filter(|one| is_placed(one) && fits(one.moves as usize)).take(MAX_GHOSTS).collect()
    }

    pub fn view(&self, asker: Option<MemberId>, today: Date) -> LeagueDay {
        let day @ Day { date, puzzle, entries } = &self.day;
        let revealed = day.is_revealed_to(asker, today);
        let ended = self.placed.iter().filter_map(|(standing, points)| {
            let entry = day.entry_of(standing.player)?;
            let shown = entry.ended.as_ref().filter(|_| revealed);
            Some(protocol::Entry {
                status: standing.status,
                moves: standing.moves,
                ms: standing.ms,
                stars: standing.stars,
                points: Some(*points),
                rank: Some(standing.rank),
                race: shown.map(|ended| ended.race.clone()),
                board: shown.map(|ended| ended.board),
                hinted: standing.hinted,
                too_fast: standing.too_fast,
                self_reported: standing.marks.self_reported,
                ..as_under_way(entry)
            })
        });
        let under_way = entries.iter().filter(|entry| entry.ended.is_none()).map(as_under_way);
        let puzzle = puzzle.as_ref().filter(|_| !entries.is_empty());
        LeagueDay {
            date: *date,
            open: open_dates(today).contains(date),
            closes_at: midnight(closing_day(*date)),
            revealed,
            key: puzzle.filter(|_| revealed).map(|puzzle| puzzle.key.clone()),
            par: puzzle.map(|puzzle| puzzle.par),
            shortest: puzzle.map(|puzzle| puzzle.shortest),
            fewest_found: self.fewest_found,
            entries: ended.chain(under_way).collect(),
        }
    }

    /// All the runs that have ended, as if they had been one race. The standings have no names.
    pub fn results(self, asker: Option<MemberId>, today: Date) -> Result<Results, Refusal> {
        let Self { day, placed, fewest_found, ranking } = self;
        if !day.is_revealed_to(asker, today) {
            let message = "This board is a secret until you have played it, or until nobody can any more.";
            return Err(Refusal::new(Code::WrongPhase, message));
        }
        let runs = || day.entries.iter().filter_map(|entry| entry.ended.as_ref());
        let (Some(puzzle), Some(ended_at)) = (&day.puzzle, runs().map(|run| run.ended_at).max()) else {
            return Err(Refusal::new(Code::NotFound, format!("Nobody played the board of {}.", day.date)));
        };
        Ok(Results {
            race: day.date.to_string(),
            number: 1,
            key: puzzle.key.clone(),
            daily: puzzle.daily,
            par: puzzle.par,
            shortest: puzzle.shortest,
            ranking,
            fewest_found,
            interrupted: runs().any(|run| run.interrupted),
            ms: runs().filter_map(|run| run.standing.ms).max().unwrap_or(0),
            ended_at,
            standings: placed.into_iter().map(|(standing, _)| standing).collect(),
            r#match: None,
            boards: Vec::new(),
            away: Vec::new(),
        })
    }
}

fn as_under_way(entry: &Entry) -> protocol::Entry {
    protocol::Entry {
        member: entry.member,
        status: Status::Racing,
        moves: 0,
        ms: None,
        stars: 0,
        points: None,
        rank: None,
        race: None,
        started_at: entry.started_at,
        board: None,
        hinted: false,
        disqualified: entry.is_disqualified,
        too_fast: false,
        self_reported: false,
    }
}
