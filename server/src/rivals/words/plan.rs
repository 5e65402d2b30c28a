//! Building words as people do: one at a time, from the bottom up, digging out each letter in turn.
//!
//! That never gets stuck. Finished words aside, eight places are free. The word's tube and the tube that is
//! being dug have so few of them that the others can always take whatever covers the letter.

use hanoi_race_shared::{Board, Move, Spelling};
use rand::RngExt;

use super::Word;
use crate::rivals::run::Run;

const TUBES: usize = 5;
const HEIGHT: usize = size_of::<Word>();

/// An imagined board, and the moves that led to it.
#[derive(Clone, Default)]
pub struct Plan {
    /// Bottom first.
    tubes: [Vec<u8>; TUBES],
    /// The tubes whose words are finished or under way, and so take no other tile.
    taken: [bool; TUBES],
    route: Vec<Move>,
}

impl Plan {
    pub fn at(board: Board) -> Self {
        let mut tubes = Spelling::of(board).map(|spelling| spelling.tubes).unwrap_or_default();
        tubes.iter_mut().for_each(|tube| tube.reverse());
        Self { tubes, ..Self::default() }
    }

    /// How far off some words look at a glance.
    pub fn guess_moves(&self, words: &[Word]) -> usize {
        let nearest = |&word| (0..TUBES).map(|tube| self.cost(word, tube)).min();
        words.iter().filter_map(nearest).sum()
    }

    /// A route that builds the words, which the tiles must be able to spell together. Close choices go by chance.
    pub fn build(mut self, words: &[Word], run: &mut Run) -> Vec<Move> {
        let mut later = words.to_vec();
        while let Some((index, tube)) = self.easiest(&later, run) {
            let word = later.swap_remove(index);
            self.taken[tube] = true;
            while self.tubes[tube].len() > self.settled(word, tube) {
                self.set_aside(tube, &word[..HEIGHT - self.settled(word, tube)], &later, run);
            }
            for missing in (0..HEIGHT - self.tubes[tube].len()).rev() {
                let (source, depth) = self.find(word[missing], &later, run);
                for _ in 0..depth {
                    self.set_aside(source, &word[..missing], &later, run);
                }
                self.play(source, tube);
            }
        }
        self.route
    }

    /// The word to build next, by its index, and its tube.
    fn easiest(&self, words: &[Word], run: &mut Run) -> Option<(usize, usize)> {
        let options = (0..words.len()).flat_map(|index| self.open().map(move |tube| (index, tube)));
        options.min_by_key(|&(index, tube)| 2 * self.cost(words[index], tube) + whim(run, 6.0))
    }

    /// The tube from which to take a letter, and how many tiles cover it there.
    fn find(&self, letter: u8, later: &[Word], run: &mut Run) -> (usize, usize) {
        let places = self.open().filter_map(|tube| Some((tube, self.depth(letter, tube)?)));
        let trouble = |&(tube, depth): &(usize, usize)| {
            let spoils = later.iter().any(|&word| self.settled(word, tube) + depth >= self.tubes[tube].len());
            2 * depth + 3 * usize::from(spoils) + whim(run, 3.0)
        };
        places.min_by_key(trouble).expect("the tiles spell the words")
    }

    /// Moves a tile that is in the way: to its place in a later word if it can, and not onto a `wanted` letter.
    fn set_aside(&mut self, from: usize, wanted: &[u8], later: &[Word], run: &mut Run) {
        let letter = self.tubes[from][self.tubes[from].len() - 1];
        let harm = |&to: &usize| {
            let height = self.tubes[to].len();
            let begun = || later.iter().filter(|&&word| self.settled(word, to) == height);
            let place = if begun().any(|word| word[HEIGHT - 1 - height] == letter) {
                0
            } else if height > 0 && begun().next().is_some() {
                7
            } else {
                5
            };
            // Letters are wanted from the last to the first, and one that goes sooner may cover the others.
            let sooner = wanted.iter().rposition(|&other| other == letter).map_or(0, |index| index + 1);
            let buries = wanted[sooner..].iter().any(|other| self.tubes[to].contains(other));
            place + 4 * usize::from(buries) + whim(run, 4.0)
        };
        let roomy = self.open().filter(|&to| to != from && self.tubes[to].len() < HEIGHT);
        let to = roomy.min_by_key(harm).expect("there is always room");
        self.play(from, to);
    }

    /// Roughly the moves that a word takes in a tube: clearing it, and digging out and fetching each letter.
    fn cost(&self, word: Word, tube: usize) -> usize {
        let settled = self.settled(word, tube);
        let fetch = |&letter: &u8| {
            let others = self.open().filter(|&other| other != tube);
            1 + others.filter_map(|other| self.depth(letter, other)).min().unwrap_or(1)
        };
        self.tubes[tube].len() - settled + word[..HEIGHT - settled].iter().map(fetch).sum::<usize>()
    }

    /// How many of a word's letters are in place at the bottom of a tube.
    fn settled(&self, word: Word, tube: usize) -> usize {
        self.tubes[tube].iter().zip(word.iter().rev()).take_while(|(tile, letter)| tile == letter).count()
    }

    fn depth(&self, letter: u8, tube: usize) -> Option<usize> {
        self.tubes[tube].iter().rev().position(|&tile| tile == letter)
    }

    fn open(&self) -> impl Iterator<Item = usize> {
        (0..TUBES).filter(|&tube| !self.taken[tube])
    }

    fn play(&mut self, from: usize, to: usize) {
        let tile = self.tubes[from].pop();
        self.tubes[to].extend(tile);
        self.route.push(Move { from: from as u8, to: to as u8 });
    }
}

/// What chance adds to the weight of a choice: up to `most` for the most careful rival, and more for others.
fn whim(run: &mut Run, most: f64) -> usize {
    (run.random.random::<f64>() * most * run.skill.haste) as usize
}
