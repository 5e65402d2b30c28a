pub mod boards;
pub mod crude;
pub mod plain;

use std::collections::HashMap;

use hanoi_race_shared::{Board, Budget, Key, Move, read_board};
use jiff::civil::{Date, date};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const FIRST_E2_DAILY: Date = date(2027, 1, 4);

pub fn key(text: &str) -> Key {
    text.parse().unwrap()
}

pub fn board(text: &str) -> Board {
    read_board(text).unwrap().board
}

/// Typed tubes, under an edition's list.
pub fn board_in(edition: u32, text: &str) -> Board {
    boards::in_edition(edition, &text.split(',').collect::<Vec<_>>())
}

/// Of a date's seeds, in their order, those whose boards are in the daily's band.
pub fn seeds_in_band(edition: u32, day: Date) -> impl Iterator<Item = Key> {
    let seeds = std::iter::once(day.to_string()).chain((1..).map(move |retry| format!("{day}.{retry}")));
    let keys = seeds.map(move |seed| key(&format!("words-medium-e{edition}:{seed}")));
    keys.filter(|key| (8..=10).contains(&solved(&key.board()).len()))
}

pub fn route(pairs: &[(u8, u8)]) -> Vec<Move> {
    pairs.iter().copied().map(Move::from).collect()
}

pub fn solved(board: &Board) -> Vec<Move> {
    board.solve(&mut Budget::unlimited()).unwrap()
}

/// Each legal move, and where it leads.
pub fn successors(board: Board) -> impl Iterator<Item = (Move, Board)> {
    let stacks = board.stack_count();
    let moves = (0..stacks).flat_map(move |from| (0..stacks).map(move |to| Move { from, to }));
    moves.filter_map(move |step| Some((step, board.verify(&[step]).ok()?)))
}

/// Breadth-first search: every position within `depth` moves, and how far it is.
pub fn distances(start: Board, depth: usize) -> HashMap<Board, usize> {
    let mut seen = HashMap::from([(start, 0)]);
    let mut frontier = vec![start];
    for distance in 1..=depth {
        let reached = frontier.into_iter().flat_map(successors).map(|(_, next)| next);
        frontier = Vec::new();
        for next in reached {
            seen.entry(next).or_insert_with(|| {
                frontier.push(next);
                distance
            });
        }
    }
    seen
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

pub fn any_key() -> impl Strategy<Value = Key> {
    "hanoi-[3-8]|(hanoi-[3-8]|words-(easy|medium|hard|expert)-e[12]):[A-Za-z0-9._-]{1,64}"
        .prop_map(|text| key(&text))
}

/// Legal or not, and sometimes off the board.
pub fn any_move() -> impl Strategy<Value = Move> {
    (0..6u8, 0..6u8).prop_map(Move::from)
}
