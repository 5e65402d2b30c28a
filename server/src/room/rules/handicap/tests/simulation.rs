//! Seeded matches between players of known speed. With `--nocapture`, these print the figures in docs/rivals.md.

use hanoi_race_shared::{Finish, Ranking};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::super::*;
use super::run;
use crate::room::RoundRun;

const MATCHES: usize = 1_000;
const NOISE: f64 = 0.2;
const LAST_CALL_MS: u64 = 30_000;
/// The room allows no wait longer than half of its time limit, which is 15 minutes unless set.
const LONGEST_WAIT_MS: u64 = 450_000;

/// A kind, its shortest route, and the seconds that it takes a player of pace 1. On purpose, those are not
/// in the proportions that the formula assumes.
type Puzzle = (&'static str, u32, f64);

const THREE: Puzzle = ("hanoi-3", 7, 7.0);
const FOUR_SCRAMBLED: Puzzle = ("hanoi-4-scrambled", 13, 17.0);
const FIVE_SCRAMBLED: Puzzle = ("hanoi-5-scrambled", 25, 36.0);
const FIVE: Puzzle = ("hanoi-5", 31, 36.0);
const SIX_SCRAMBLED: Puzzle = ("hanoi-6-scrambled", 55, 80.0);
const SIX: Puzzle = ("hanoi-6", 63, 80.0);
const EASY: Puzzle = ("words-easy", 6, 25.0);
const MEDIUM: Puzzle = ("words-medium", 9, 40.0);
const HARD: Puzzle = ("words-hard", 12, 55.0);

const LISTS: [(&str, [Puzzle; 7]); 4] = [
    ("the same tower", [FIVE; 7]),
    ("growing towers", [THREE, FOUR_SCRAMBLED, FIVE_SCRAMBLED, FIVE, SIX_SCRAMBLED, SIX, SIX]),
    ("words", [EASY, EASY, MEDIUM, MEDIUM, MEDIUM, HARD, HARD]),
    ("a mix", [THREE, EASY, FOUR_SCRAMBLED, MEDIUM, FIVE_SCRAMBLED, HARD, FIVE]),
];

#[derive(Clone, Copy)]
struct Setup<'a> {
    /// Each player's time, against that of the puzzle.
    paces: &'a [f64],
    puzzles: &'a [Puzzle],
    handicap: bool,
    last_call: bool,
    /// How player 0 throws the first round.
    throws: Option<Throw>,
}

#[derive(Clone, Copy, PartialEq)]
enum Throw {
    /// By taking five times as long.
    Slowly,
    /// By waiting on the last move until somebody else has won.
    Narrowly,
}

/// By player.
struct Outcome {
    /// The percentage won of the rounds after the first.
    later_wins: Vec<f64>,
    /// The percentage of matches won. Equal champions share one.
    titles: Vec<f64>,
    /// On average in a match.
    points: Vec<f64>,
}

/// Gives out a round's wins and points. Those who did not finish are equal.
pub fn score(runs: &mut [RoundRun]) {
    let finish = |run: &RoundRun| run.finish_ms.map(|ms| Finish { moves: 0, ms, hinted: run.hinted });
    let ranks = Ranking::Fastest.ranks(&runs.iter().map(finish).collect::<Vec<_>>());
    for (run, &rank) in runs.iter_mut().zip(&ranks) {
        run.won = rank == 1 && run.finish_ms.is_some();
        run.points =
            u32::from(run.finish_ms.is_some()) + ranks.iter().filter(|&&other| other > rank).count() as u32;
    }
}

impl<'a> Setup<'a> {
    fn new(paces: &'a [f64], puzzles: &'a [Puzzle]) -> Self {
        Self { paces, puzzles, handicap: true, last_call: false, throws: None }
    }

    fn play(self, random: &mut Xoshiro256PlusPlus) -> Vec<Round> {
        let racers: Vec<_> = (0..self.paces.len() as PlayerId).collect();
        let mut rounds = Vec::new();
        for &(kind, shortest, seconds) in self.puzzles {
            let puzzle = kind.parse().unwrap();
            let waits = if self.handicap { waits(&rounds, &racers, &puzzle) } else { Vec::new() };
            let race = |(&player, pace): (&PlayerId, &f64)| {
                let wait = waits.iter().find(|wait| wait.player == player);
                let wait_ms = wait.map_or(0, |wait| wait.ms.min(LONGEST_WAIT_MS));
                // Three even draws from -1 to 1 make a bell with a standard deviation of 1.
                let bell: f64 = (0..3).map(|_| random.random_range(-1.0..1.0)).sum();
                let own_ms = 1_000.0 * seconds * pace * (1.0 + NOISE * bell);
                RoundRun { wait_ms, ..run(player, Some(wait_ms + own_ms as u64), false) }
            };
            let mut runs: Vec<_> = racers.iter().zip(self.paces).map(race).collect();
            if let Some(throw) = self.throws.filter(|_| rounds.is_empty()) {
                let beaten = runs[1..].iter().filter_map(|run| run.finish_ms).min().unwrap() + 1;
                let slowed = |ms: u64| beaten.max(if throw == Throw::Slowly { 5 * ms } else { ms });
                runs[0].finish_ms = runs[0].finish_ms.map(slowed);
            }
            if self.last_call {
                let end = runs.iter().filter_map(|run| run.finish_ms).min().unwrap() + LAST_CALL_MS;
                runs.iter_mut().for_each(|run| run.finish_ms = run.finish_ms.filter(|&ms| ms <= end));
            }
            score(&mut runs);
            rounds.push(Round { puzzle, shortest, runs });
        }
        rounds
    }

    fn outcome(self, matches: usize) -> Outcome {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(12);
        let zeros = vec![0.0; self.paces.len()];
        let mut outcome = Outcome { later_wins: zeros.clone(), titles: zeros.clone(), points: zeros };
        let each = 1.0 / matches as f64;
        for _ in 0..matches {
            let rounds = self.play(&mut random);
            let total = |player: usize| {
                let runs = rounds.iter().map(|round| &round.runs[player]);
                runs.fold((0, 0), |(points, wins), run| (points + run.points, wins + u32::from(run.won)))
            };
            let totals: Vec<_> = (0..self.paces.len()).map(total).collect();
            let best = totals.iter().max().unwrap();
            let champions = totals.iter().filter(|&total| total == best).count();
            for (player, total) in totals.iter().enumerate() {
                let later_wins = total.1 - u32::from(rounds[0].runs[player].won);
                outcome.later_wins[player] +=
                    each * 100.0 * f64::from(later_wins) / (rounds.len() - 1) as f64;
                outcome.titles[player] += each * 100.0 * f64::from(total == best) / champions as f64;
                outcome.points[player] += each * f64::from(total.0);
            }
        }
        outcome
    }
}

#[test]
fn a_player_half_as_fast_wins_30_to_50_percent_of_the_later_rounds() {
    println!("| puzzles | 3 rounds | 5 rounds | 7 rounds |");
    for (name, puzzles) in LISTS {
        let shares = [3, 5, 7].map(|rounds| {
            let setup = Setup { last_call: true, ..Setup::new(&[1.0, 2.0], &puzzles[..rounds]) };
            let share = setup.outcome(MATCHES).later_wins[1];
            let without_last_call = Setup { last_call: false, ..setup }.outcome(100).later_wins;
            assert_eq!(setup.outcome(100).later_wins, without_last_call);
            share
        });
        println!("| {name} | {} |", shares.map(|share| format!("{share:.0}%")).join(" | "));
        assert!(shares.iter().all(|share| (30.0..=50.0).contains(share)), "{name}: {shares:?}");
    }
    let unaided = Setup { handicap: false, ..Setup::new(&[1.0, 2.0], &[FIVE; 5]) }.outcome(MATCHES);
    println!("With no waits: {:.0}%", unaided.later_wins[1]);
    assert!(unaided.later_wins[1] < 3.0);
}

#[test]
fn equals_stay_even() {
    for ((name, puzzles), rounds) in LISTS.into_iter().zip([3, 5, 7, 5]) {
        let Outcome { later_wins, titles, .. } = Setup::new(&[1.0, 1.0], &puzzles[..rounds]).outcome(MATCHES);
        println!(
            "Equals, {name}: one wins {:.0}% of later rounds, {:.0}% of matches",
            later_wins[0], titles[0]
        );
        assert!((47.0..53.0).contains(&later_wins[0]) && (45.0..55.0).contains(&titles[0]), "{name}");
    }
}

#[test]
fn losing_the_first_round_slowly_does_not_pay() {
    for (paces, rounds) in
        [[1.0, 1.0], [1.0, 2.0], [2.0, 1.0]].into_iter().flat_map(|p| [3, 5, 7].map(|n| (p, n)))
    {
        let honest = Setup::new(&paces, &LISTS[3].1[..rounds]);
        let [honest, slow] =
            [honest, Setup { throws: Some(Throw::Slowly), ..honest }].map(|one| one.outcome(MATCHES));
        println!(
            "Paces {paces:?}, {rounds} rounds: {:.2} points and {:.0}% of matches, or by dawdling {:.2} and {:.0}%",
            honest.points[0], honest.titles[0], slow.points[0], slow.titles[0]
        );
        // The margins are for chance.
        assert!(slow.points[0] < honest.points[0] + 0.05 && slow.titles[0] < honest.titles[0] + 3.0);
    }
}

/// The slowest takes twice as long as the fastest, and the others are evenly spread between them.
fn field(count: usize) -> Vec<f64> {
    (0..count).map(|place| 2f64.powf(place as f64 / (count - 1) as f64)).collect()
}

#[test]
fn in_a_bigger_field_the_wins_are_shared_and_speed_still_counts() {
    println!("| players | fastest | second | the rest | fastest, with no waits | fastest is champion |");
    for (count, matches) in [(3, 500), (4, 500), (8, 300), (30, 100)] {
        let paces = field(count);
        let even = Setup::new(&paces, &[FIVE; 7]);
        let [even, plain] = [even, Setup { handicap: false, ..even }].map(|one| one.outcome(matches));
        let (fastest, second) = (even.later_wins[0], even.later_wins[1]);
        let rest = 100.0 - fastest - second;
        let (unaided, titles) = (plain.later_wins[0], even.titles[0]);
        println!("| {count} | {fastest:.0}% | {second:.0}% | {rest:.0}% | {unaided:.0}% | {titles:.0}% |");
        assert!(fastest <= unaided && fastest < 50.0 && second < 40.0 && rest > 15.0, "{count}");
        assert!(titles > 200.0 / count as f64, "{count}");
    }
}

#[test]
fn two_children_win_rounds_against_a_parent() {
    let parent = Setup::new(&[1.0, 2.0, 2.0], &LISTS[3].1[..5]).outcome(MATCHES).later_wins[0];
    println!("Two children win {:.0}% of later rounds", 100.0 - parent);
    assert!((40.0..70.0).contains(&parent));
}

#[test]
fn in_a_bigger_field_a_slow_loss_costs_points_and_a_narrow_one_gains_few() {
    for count in [3, 8] {
        let paces = field(count);
        let points = |throws| Setup { throws, ..Setup::new(&paces, &[FIVE; 7]) }.outcome(300).points[0];
        let [honest, slow, narrow] = [None, Some(Throw::Slowly), Some(Throw::Narrowly)].map(points);
        println!(
            "Fastest of {count}: {honest:.1} points, {slow:.1} by a slow loss, {narrow:.1} by a narrow one"
        );
        assert!(slow < honest && narrow < 1.03 * honest, "{count}");
    }
}
