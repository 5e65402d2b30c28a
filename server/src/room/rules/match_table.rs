//! A match's rounds, and the table that follows from them.

use hanoi_race_shared::Choice;
use hanoi_race_shared::protocol::{MatchSettings, MatchView, PlayerId, Results, TableRow};

use super::race::EndedRace;
use super::schedule::without_seed;
use super::scoring::{Total, has_won, points};
use crate::room::{Entrant, Match, Round, RoundRun, Run};

impl Match {
    /// Before its first round.
    pub(super) fn new(settings: &MatchSettings) -> Self {
        let puzzles = settings.rounds.iter().map(without_seed).collect();
        Self { puzzles, round: 0, is_over: false, entrants: Vec::new(), ended: Vec::new() }
    }

    /// Every round could bring a roomful of new players, so past `most_rows` the lowest who have no seat are dropped.
    pub(super) fn begin_round(
        &mut self,
        puzzle: Choice,
        runs: &[Run],
        most_rows: usize,
        is_seated: impl Fn(PlayerId) -> bool,
    ) {
        self.puzzles[self.round as usize] = puzzle;
        self.round += 1;
        for Run { player, name, marks, .. } in runs {
            if let Err(index) = self.entrants.binary_search_by_key(player, |entrant| entrant.player) {
                self.entrants
                    .insert(index, Entrant { player: *player, name: name.clone(), level: marks.level });
            }
        }
        let gone = self.table().into_iter().rev().filter(|row| row.level.is_none() && !is_seated(row.player));
        for row in gone.take(self.entrants.len().saturating_sub(most_rows)) {
            self.entrants.retain(|entrant| entrant.player != row.player);
        }
    }

    pub(super) fn end_round(&mut self, ended: &EndedRace) {
        self.ended.push(round_of(ended));
        self.is_over = self.round as usize >= self.puzzles.len();
    }

    /// For the latest round to end.
    pub(super) fn amend_round(&mut self, ended: &EndedRace) {
        if let Some(latest) = self.ended.last_mut() {
            *latest = round_of(ended);
        }
    }

    pub fn view(&self) -> MatchView {
        MatchView {
            round: self.round,
            rounds: self.puzzles.len() as u32,
            over: self.is_over,
            puzzles: self.puzzles.clone(),
            table: self.table(),
        }
    }

    fn table(&self) -> Vec<TableRow> {
        let earlier = &self.ended[..self.ended.len().min(self.round.saturating_sub(1) as usize)];
        let (before, now) = (self.totals(earlier), self.totals(&self.ended));
        let (previous_ranks, ranks) = (Total::ranks(&before), Total::ranks(&now));
        let mut rows: Vec<_> = (self.entrants.iter().zip(before.iter().zip(&now)).enumerate())
            .map(|(index, (Entrant { player, name, level }, (was, is)))| TableRow {
                player: *player,
                name: name.clone(),
                points: is.points,
                gained: is.points - was.points,
                rank: ranks[index],
                previous_rank: previous_ranks[index],
                wins: is.wins,
                stars: is.stars,
                by_round: self.ended.iter().map(|round| Some(round.run_of(*player)?.points)).collect(),
                level: *level,
            })
            .collect();
        rows.sort_by_key(|row| row.rank);
        rows
    }

    /// In the order of the entrants.
    fn totals(&self, rounds: &[Round]) -> Vec<Total> {
        let total = |entrant: &Entrant| {
            let runs = rounds.iter().filter_map(|round| round.run_of(entrant.player));
            runs.map(|run| Total::of_round(run.points, run.won, run.stars)).sum()
        };
        self.entrants.iter().map(total).collect()
    }
}

fn round_of(EndedRace { race, results }: &EndedRace) -> Round {
    let Results { key, shortest, standings, .. } = results;
    let runs = standings.iter().zip(points(standings)).map(|(standing, points)| RoundRun {
        player: standing.player,
        finish_ms: standing.ms.map(|ms| ms.saturating_sub(race.outage_ms(standing.player))),
        wait_ms: standing.wait_ms,
        hinted: standing.hinted,
        points,
        won: has_won(standing),
        stars: standing.stars,
    });
    Round { puzzle: key.kind(), shortest: *shortest, runs: runs.collect() }
}
