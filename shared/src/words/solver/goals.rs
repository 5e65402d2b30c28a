//! The winning arrangements of a board's tiles.

use super::tiles::{Column, Kind, Tiles};
use crate::words::{TILES, TUBES, WORDS, Word};
use crate::{Budget, SolveError};

/// Three words, and the tube of each.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub columns: [Column; WORDS],
    pub tubes: [u8; WORDS],
}

/// A multiset of tiles: five bits for each kind, of which the highest guards against a borrow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bag(u64);

impl Bag {
    const BITS: usize = 5;
    const GUARDS: u64 = ((1 << (Self::BITS * TILES)) - 1) / 0b11111 * 0b10000;

    fn of<'a>(kinds: impl IntoIterator<Item = &'a Kind>) -> Self {
        Self(kinds.into_iter().map(|&kind| 1 << (Self::BITS * usize::from(kind))).sum())
    }

    fn without(self, part: Self) -> Option<Self> {
        let rest = (self.0 | Self::GUARDS) - part.0;
        (rest & Self::GUARDS == Self::GUARDS).then_some(Self(rest ^ Self::GUARDS))
    }

    fn highest_kind(self) -> usize {
        self.0.ilog2() as usize / Self::BITS
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    Familiar,
    Rare,
}

/// A word that the tiles can spell.
struct Candidate {
    bag: Bag,
    usage: Usage,
    column: Column,
    /// For each tube, the moves that its tiles need at the least if this word is to end there,
    /// less the one each that they need if it is to end empty.
    costs: [i8; TUBES],
    /// The least of the costs.
    floor: i8,
}

impl Candidate {
    fn new(column: Column, bag: Bag, usage: Usage, tiles: &Tiles) -> Self {
        let has_every = |kind: Kind| {
            column.iter().filter(|&&other| other == kind).count()
                == usize::from(tiles.counts[usize::from(kind)])
        };
        let costs: [i8; TUBES] = std::array::from_fn(|tube| {
            let stack = tiles.stack(tube);
            let settled = stack.iter().zip(column).take_while(|&(&tile, wanted)| tile == wanted).count();
            let returning = stack[settled..].iter().filter(|&&tile| has_every(tile)).count();
            returning as i8 - settled as i8
        });
        Self { bag, usage, column, costs, floor: costs.into_iter().fold(i8::MAX, i8::min) }
    }
}

/// Three candidates that use up the tiles.
struct Triple {
    words: [u16; WORDS],
    /// No placing of them has a lower bound.
    floor: i8,
}

pub(super) struct Goals {
    candidates: Vec<Candidate>,
    triples: Vec<Triple>,
    /// The goals found so far by `within`: by their number of rare words, and then by rising bound.
    near: [Vec<Goal>; WORDS + 1],
}

impl Goals {
    /// A word with no `usage` is in no goal.
    pub fn new(tiles: &Tiles, accepted: &[Word], usage: impl Fn(&Word) -> Option<Usage>) -> Self {
        let all = Bag::of((0..TUBES).flat_map(|tube| tiles.stack(tube)));
        let mut candidates: Vec<_> = accepted
            .iter()
            .filter_map(|word| {
                let column = tiles.column(word)?;
                let bag = Bag::of(&column);
                all.without(bag)?;
                Some(Candidate::new(column, bag, usage(word)?, tiles))
            })
            .collect();
        candidates.sort_unstable_by_key(|word| (std::cmp::Reverse(word.bag), word.column));
        Self { triples: triples(&candidates, all), candidates, near: Default::default() }
    }

    pub fn triples(&self) -> usize {
        self.triples.len()
    }

    /// The goals that may be within `length` moves. Call it with 1, 2, 3 and so on: each call adds those
    /// whose bound is just reached, so the far ones, which are most, are never listed.
    pub fn within(&mut self, length: u8, budget: &mut Budget) -> Result<&[Vec<Goal>], SolveError> {
        let cost = length as i8 - TILES as i8;
        for triple in self.triples.iter().filter(|triple| triple.floor <= cost) {
            budget.spend(1)?;
            let [a, b, c] = triple.words.map(|word| &self.candidates[usize::from(word)]);
            let near = &mut self.near[[a, b, c].iter().filter(|word| word.usage == Usage::Rare).count()];
            for first in 0..TUBES {
                for second in (0..TUBES).filter(|&second| second != first) {
                    let wanted = cost - a.costs[first] - b.costs[second];
                    for third in 0..TUBES {
                        if c.costs[third] == wanted && third != first && third != second {
                            let tubes = [first, second, third].map(|tube| tube as u8);
                            near.push(Goal { columns: [a.column, b.column, c.column], tubes });
                        }
                    }
                }
            }
        }
        Ok(&self.near)
    }
}

/// Lists each triple once, by falling bag. In that order each word holds the highest kind of tile that is
/// left, which rules out most pairs, and the third word can be looked up. Anagrams are taken together.
fn triples(candidates: &[Candidate], all: Bag) -> Vec<Triple> {
    let mut bags = Vec::new();
    let mut starts = vec![0];
    for anagrams in candidates.chunk_by(|a, b| a.bag == b.bag) {
        bags.push(anagrams[0].bag);
        starts.push(starts[bags.len() - 1] + anagrams.len());
    }
    let bags = &bags;
    let holding_highest = |from: usize, tiles: Bag| {
        (from.max(bags.partition_point(|&bag| bag > tiles))..bags.len())
            .take_while(move |&group| bags[group].highest_kind() == tiles.highest_kind())
            .filter_map(move |group| Some((group, tiles.without(bags[group])?)))
    };
    let spellings = |group: usize, from: usize| from.max(starts[group])..starts[group + 1];

    let mut triples = Vec::new();
    for (first, two_words) in holding_highest(0, all) {
        for (second, one_word) in holding_highest(first, two_words) {
            let Ok(third) = bags.binary_search_by(|bag| one_word.cmp(bag)) else { continue };
            for a in spellings(first, 0) {
                for b in spellings(second, a) {
                    for c in spellings(third, b) {
                        let floor = candidates[a].floor + candidates[b].floor + candidates[c].floor;
                        triples.push(Triple { words: [a, b, c].map(|word| word as u16), floor });
                    }
                }
            }
        }
    }
    triples
}
