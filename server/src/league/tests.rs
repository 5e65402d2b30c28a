//! Holds the tables, champions and streaks of random leagues to a plain recount.

use std::collections::BTreeMap;

use hanoi_race_shared::protocol::{LeagueRequest, Marks, MemberId, Standing, Status};
use hanoi_race_shared::{Key, Ranking};
use jiff::civil::{Date, date};
use jiff::{Timestamp, ToSpan};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::room::EndedRun;

const CREATED: Date = date(2031, 11, 20);
const MEMBERS: MemberId = 6;

struct History {
    league: League,
    today: Date,
    entries: BTreeMap<(Date, MemberId), Entry>,
}

/// Values are few, so that ties are common.
fn random_entry(rng: &mut StdRng, member: MemberId, may_be_under_way: bool) -> Entry {
    let statuses = [[Status::Finished; 6].as_slice(), &[Status::Resigned, Status::TimedOut]].concat();
    let status = *statuses.choose(rng).unwrap();
    let is_finished = status == Status::Finished;
    let standing = Standing {
        player: 0,
        name: String::new(),
        rank: rng.random_range(1..9),
        status,
        moves: rng.random_range(7..10),
        ms: is_finished.then(|| 1000 * rng.random_range(5..8)),
        stars: if is_finished { rng.random_range(1..4) } else { 0 },
        vs_par: None,
        hinted: rng.random_bool(0.2),
        perfect: false,
        marks: Marks::default(),
        left: if is_finished { Some(0) } else { rng.random_bool(0.8).then(|| rng.random_range(1..4)) },
        stopped_by: None,
        wait_ms: 0,
        disqualified: false,
        too_fast: false,
    };
    let (board, moment) = ("hanoi-3".parse::<Key>().unwrap().board(), Timestamp::UNIX_EPOCH);
    let ended = EndedRun { race: String::new(), ended_at: moment, interrupted: false, board, standing };
    let ended = Some(ended).filter(|_| !(may_be_under_way && rng.random_bool(0.2)));
    Entry { member, started_at: moment, is_disqualified: rng.random_bool(0.05), ended }
}

impl History {
    fn random(seed: u64) -> Self {
        let rng = &mut StdRng::seed_from_u64(seed);
        let ranking = [Ranking::Fewest, Ranking::Fastest].choose(rng).copied();
        let request = LeagueRequest { name: "Test".into(), puzzle: None, ranking, hints: None };
        let mut league = League::new(Id([0; 16]), request, CREATED).unwrap();
        for _ in 0..MEMBERS {
            let member = league.join(Name::parse("Ada", 24).unwrap(), Id::random(), 0, 24, CREATED).unwrap();
            league.members.push(member);
        }
        // Half end within days of a month's end, where the cases are.
        let today = match rng.random_bool(0.5) {
            true => date(2032, 1, 31) + rng.random_range(0..4).days(),
            false => CREATED + rng.random_range(0..110).days(),
        };
        let mut entries = BTreeMap::new();
        for member in 0..MEMBERS {
            let keenness = *[0.05, 0.6, 1.0].choose(rng).unwrap();
            for date in dates(CREATED, today) {
                if rng.random_bool(keenness) {
                    entries.insert((date, member), random_entry(rng, member, date + 2.days() >= today));
                }
            }
        }
        Self { league, today, entries }
    }

    fn on(&self, date: Date) -> impl Iterator<Item = &Entry> {
        self.entries.range((date, 0)..(date, MEMBERS)).map(|(_, entry)| entry)
    }

    fn days_of(&self, month: Month) -> Vec<ScoredDay> {
        let (first, last) = month.dates_until(self.today).into_inner();
        let day = |date| Day { date, puzzle: None, entries: self.on(date).cloned().collect() };
        dates(first, last).map(|date| day(date).scored(self.league.ranking)).collect()
    }

    fn seasons(&self, stored: &[Summary]) -> Seasons {
        let champions = stored.iter().map(|summary| summary.champions.clone()).collect();
        let mut seasons = Seasons::after(&self.league, champions, stored.last().cloned(), self.today);
        while let Some(month) = seasons.next_month() {
            seasons.add(&self.league, &self.days_of(month));
        }
        seasons
    }

    /// The lower, the better. None while it is under way.
    fn place(&self, entry: &Entry) -> Option<(u8, u64, u64)> {
        let Standing { status, moves, ms, hinted, left, .. } = entry.ended.as_ref()?.standing;
        Some(match (status, self.league.ranking) {
            _ if entry.is_disqualified => (3, 0, 0),
            (Status::Finished, Ranking::Fewest) => (hinted.into(), moves.into(), ms?),
            (Status::Finished, Ranking::Fastest) => (hinted.into(), ms?, moves.into()),
            (Status::TimedOut, _) => (2, left.map_or(u64::MAX, u64::from), 0),
            _ => (3, 0, 0),
        })
    }

    /// Points, wins and stars.
    fn recount_day(&self, date: Date, member: MemberId) -> Option<[u32; 3]> {
        let entry = self.entries.get(&(date, member))?;
        let own = self.place(entry)?;
        let others =
            || self.on(date).filter(|other| !other.is_disqualified).filter_map(|other| self.place(other));
        let has_finished = own.0 < 2;
        Some([
            u32::from(has_finished) + others().filter(|&other| other > own).count() as u32,
            u32::from(has_finished && others().all(|other| other >= own)),
            if has_finished { entry.ended.as_ref()?.standing.stars.into() } else { 0 },
        ])
    }

    /// Rank, member, days played and the total.
    fn recount_month(&self, first: Date) -> Vec<(u32, MemberId, u32, [u32; 3])> {
        let count = |member| {
            let days = dates(first, first.last_of_month()).filter_map(|date| self.recount_day(date, member));
            let mut days: Vec<_> = days.collect();
            let played = days.len() as u32;
            days.sort();
            days.drain(..days.len().saturating_sub(20));
            (member, played, [0, 1, 2].map(|part| days.iter().map(|day| day[part]).sum::<u32>()))
        };
        let all: Vec<_> = (0..MEMBERS).map(count).collect();
        let rank = |total| 1 + all.iter().filter(|other| other.2 > total).count() as u32;
        let mut rows: Vec<_> =
            all.iter().map(|&(member, played, total)| (rank(total), member, played, total)).collect();
        rows.sort();
        rows
    }

    fn recount_streak(&self, member: MemberId) -> Streak {
        let letter = |date: Date| match self.entries.get(&(date, member)) {
            Some(entry) if self.place(entry).is_some_and(|place| place.0 < 2) => "x",
            Some(entry) if entry.ended.is_none() && !entry.is_disqualified => "?",
            None if date + 1.day() >= self.today => "?",
            _ => " ",
        };
        let text: String = dates(CREATED, self.today).map(letter).collect();
        let rows = || text.split([' ', '?']).map(|row| row.len() as u32);
        let current = text.rsplit(' ').next().unwrap().matches('x').count() as u32;
        Streak { current, certain: rows().next_back().unwrap(), best: rows().max().unwrap() }
    }
}

fn dates(first: Date, last: Date) -> impl Iterator<Item = Date> {
    first.series(1.day()).take_while(move |&date| date <= last)
}

#[test]
fn tables_champions_and_streaks_are_those_of_a_plain_recount() {
    let (mut capped, mut shared, mut summed) = (0, 0, 0);
    for seed in 0..150 {
        let history = History::random(seed);
        let (league, today) = (&history.league, history.today);
        let mut champions = Vec::new();
        for first in CREATED.first_of_month().series(1.month()).take_while(|&first| first <= today) {
            let (month, recount) = (Month::of(first), history.recount_month(first));
            let rows = table(league, month, &history.days_of(month)).into_iter();
            let rows = rows.map(|row| (row.rank, row.member, row.played, [row.points, row.wins, row.stars]));
            assert_eq!(rows.collect::<Vec<_>>(), recount, "seed {seed}, {month}");
            capped += recount.iter().filter(|row| row.2 > 20).count();
            shared += recount.windows(2).filter(|pair| pair[0].0 == pair[1].0).count();

            let last = first.last_of_month();
            if last + 2.days() <= today && history.on(last).all(|entry| entry.ended.is_some()) {
                let winners = recount.iter().filter(|row| row.0 == 1 && row.3[0] > 0).map(|row| row.1);
                champions.push((month.to_string(), winners.collect::<Vec<_>>()));
            }
        }
        let streaks: BTreeMap<_, _> =
            (0..MEMBERS).map(|member| (member, history.recount_streak(member))).collect();
        let summaries = history.seasons(&[]).new_summaries;
        summed += summaries.len();
        for stored in 0..=summaries.len() {
            let seasons = history.seasons(&summaries[..stored]);
            let found: Vec<_> = seasons.champions.into_iter().map(|won| (won.month, won.members)).collect();
            assert_eq!((&found, &seasons.streaks), (&champions, &streaks), "seed {seed}, {stored} stored");
        }
    }
    assert!(capped > 0 && shared > 0 && summed > 0, "the histories miss a case");
}
