//! Repeatable families of word boards, for the tests and the benchmark.

use hanoi_race_shared::{Board, Key, word_lists};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

/// Twelve letters that make very many triples of words.
const ANAGRAM_RICH: [&str; 4] = ["AAEELMPRSSTT", "AEILMNOPRSTD", "AAEEILPRSSTD", "AEEILOPRSSTT"];

/// Raw 40-move walks: expert keys, whether or not they are in the expert band.
pub fn walks(edition: u32, count: usize) -> Vec<Board> {
    (0..count)
        .map(|seed| format!("words-expert-e{edition}:walk-{seed}").parse::<Key>().unwrap().board())
        .collect()
}

/// The letters of three common words, in any order and any tubes.
pub fn shuffled(edition: u32, count: usize) -> Vec<Board> {
    let common = word_lists(edition).unwrap().common;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut board =
        || scattered(edition, &common.sample(&mut random, 3).cloned().collect::<String>(), &mut random);
    (0..count).map(|_| board()).collect()
}

pub fn anagram_rich(edition: u32, count: usize) -> Vec<Board> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    ANAGRAM_RICH.iter().cycle().take(count).map(|letters| scattered(edition, letters, &mut random)).collect()
}

pub fn scattered(edition: u32, letters: &str, random: &mut impl Rng) -> Board {
    let mut places: Vec<_> = letters.chars().map(Some).chain([None; 8]).collect();
    places.shuffle(random);
    let tubes: Vec<String> = places.chunks(4).map(|tube| tube.iter().flatten().collect()).collect();
    in_edition(edition, &tubes)
}

pub fn in_edition(edition: u32, tubes: &[impl serde::Serialize]) -> Board {
    serde_json::from_value(serde_json::json!({"game": "words", "tubes": tubes, "edition": edition})).unwrap()
}
