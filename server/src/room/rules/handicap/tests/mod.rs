mod simulation;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::room::RoundRun;

fn run(player: PlayerId, finish_ms: Option<u64>, won: bool) -> RoundRun {
    RoundRun { player, finish_ms, wait_ms: 0, hinted: false, points: 0, won, stars: 0 }
}

/// A round that the first of the players wins in `ms`, and that the others do not finish.
fn round(puzzle: &str, players: &[PlayerId], ms: u64) -> Round {
    let puzzle = puzzle.parse().unwrap();
    let runs = players.iter().map(|&one| run(one, (one == players[0]).then_some(ms), one == players[0]));
    Round { shortest: usual_shortest(&puzzle) as u32, puzzle, runs: runs.collect() }
}

fn pairs(rounds: &[Round], racers: &[PlayerId], next: &str) -> Vec<(PlayerId, u64)> {
    waits(rounds, racers, &next.parse().unwrap()).into_iter().map(|wait| (wait.player, wait.ms)).collect()
}

#[test]
fn nobody_waits_without_a_lead() {
    let (first, second) = (round("hanoi-4", &[1, 2], 20_000), round("hanoi-4", &[2, 1], 30_000));
    let (mut tied, mut unfinished) = (first.clone(), first.clone());
    tied.runs[1] = run(2, Some(20_000), true);
    unfinished.runs[0] = run(1, None, false);
    for rounds in [vec![], vec![tied], vec![unfinished], vec![first.clone(), second]] {
        assert_eq!(pairs(&rounds, &[1, 2], "hanoi-4"), []);
    }
    for racers in [&[][..], &[1], &[2, 3]] {
        assert_eq!(pairs(std::slice::from_ref(&first), racers, "hanoi-4"), []);
    }
}

#[test]
fn a_wait_grows_with_the_lead_and_leaves_out_earlier_waits() {
    let mut rounds = vec![round("hanoi-4", &[1, 2], 20_000)];
    assert_eq!(pairs(&rounds, &[1, 2], "hanoi-4"), [(1, 14_000)]);
    rounds.push(round("hanoi-4", &[1, 2], 34_000));
    rounds[1].runs[0].wait_ms = 14_000;
    assert_eq!(pairs(&rounds, &[1, 2], "hanoi-4"), [(1, 28_000)]);
}

#[test]
fn a_wait_is_scaled_to_the_next_puzzle() {
    let rounds = [round("hanoi-4", &[1, 2], 20_000)];
    for (next, ms) in [
        ("hanoi-3", 6_500),
        ("hanoi-5", 29_000),
        ("hanoi-5-scrambled", 24_500),
        ("words-easy", 21_500),
        ("daily", 28_500),
        ("words-medium-e1:demo", 28_500),
        ("words-expert", 38_000),
    ] {
        assert_eq!(pairs(&rounds, &[1, 2], next), [(1, ms)], "{next}");
    }
}

#[test]
fn pace_comes_from_the_same_game_and_from_unhinted_wins_where_there_are_any() {
    let mut rounds = [round("hanoi-4", &[1, 2], 20_000), round("words-easy", &[1, 2], 100_000)];
    assert_eq!(pairs(&rounds, &[1, 2], "hanoi-4"), [(1, 28_000)]);
    assert_eq!(pairs(&rounds, &[1, 2], "words-easy"), [(1, 140_000)]);
    rounds[1].runs[0].hinted = true;
    assert_eq!(pairs(&rounds, &[1, 2], "words-easy"), [(1, 43_000)]);
    assert_eq!(pairs(&rounds[1..], &[1, 2], "words-easy"), [(1, 70_000)]);
}

#[test]
fn a_latecomer_starts_at_once_and_is_owed_nothing_for_earlier_rounds() {
    let mut rounds = vec![round("hanoi-4", &[1, 2], 20_000), round("hanoi-4", &[2, 1], 20_000)];
    assert_eq!(pairs(&rounds, &[1, 2, 3], "hanoi-4"), []);
    rounds.push(round("hanoi-4", &[2, 1, 3], 20_000));
    assert_eq!(pairs(&rounds, &[1, 2, 3], "hanoi-4"), [(2, 9_500)]);
}

#[test]
fn players_who_beat_each_other_in_a_circle_start_together() {
    let rounds = [[1, 2], [2, 3], [3, 1]].map(|players| round("hanoi-4", &players, 20_000));
    assert_eq!(pairs(&rounds, &[1, 2, 3], "hanoi-4"), []);
}

/// Rounds in which players come and go, take hints, tie and fail to finish.
fn any_rounds(random: &mut Xoshiro256PlusPlus, players: &[PlayerId]) -> Vec<Round> {
    let mut rounds = Vec::new();
    for _ in 0..random.random_range(1..8) {
        let kind = ["hanoi-3", "hanoi-6-scrambled", "words-hard", "daily"].choose(random).unwrap();
        let mut next = round(kind, &[], 0);
        for &player in players {
            let wait_ms = random.random_range(0..3) * 1_000;
            let finish_ms = random.random_bool(0.8).then(|| wait_ms + random.random_range(5..30) * 1_000);
            let run = RoundRun { wait_ms, hinted: random.random_bool(0.2), ..run(player, finish_ms, false) };
            next.runs.extend(random.random_bool(0.85).then_some(run));
        }
        simulation::score(&mut next.runs);
        rounds.push(next);
    }
    rounds
}

#[test]
fn somebody_starts_at_once_and_no_losers_time_changes_any_wait() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut waited = 0;
    for _ in 0..500 {
        let racers: Vec<_> = (0..random.random_range(2..7)).rev().collect();
        let rounds = any_rounds(&mut random, &racers);
        let before = pairs(&rounds, &racers, "hanoi-5");
        waited += before.len();
        assert!(before.len() < racers.len() && before.is_sorted(), "{rounds:?}");
        assert!(before.iter().all(|&(_, ms)| ms > 0 && (ms < 1000 || ms % 500 == 0)));

        for (number, round) in rounds.iter().enumerate() {
            for (index, loser) in round.runs.iter().enumerate().filter(|(_, run)| !run.won) {
                let later = loser.finish_ms.map(|ms| ms + random.random_range(1..60_000));
                let mut slower = rounds.clone();
                slower[number].runs[index].finish_ms = later.filter(|_| random.random_bool(0.7));
                simulation::score(&mut slower[number].runs);
                assert_eq!(pairs(&slower, &racers, "hanoi-5"), before, "{slower:?}");
            }
        }
    }
    assert!(waited > 500);
}
