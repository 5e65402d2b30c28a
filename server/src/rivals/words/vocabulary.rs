//! The words that a rival looks for, and those that it keeps off its board.

use hanoi_race_shared::Spelling;

use super::Word;

pub struct Vocabulary {
    /// In alphabetical order.
    known: Vec<Word>,
    accepted: &'static [Word],
    /// Each three known words that use up the tiles.
    pub triples: Vec<[Word; 3]>,
    /// The known words that the tiles spell, but that are in no triple.
    pub dead_ends: Vec<Word>,
}

impl Vocabulary {
    /// This is the one place that chooses a rival's list: the plainest in which the tiles make three words.
    pub fn for_tiles(spelling: &Spelling) -> Self {
        let Spelling { common, familiar, accepted, .. } = *spelling;
        let plain = common.iter().copied().filter(|word| familiar.binary_search(word).is_ok());
        let clean = accepted.iter().copied().filter(|word| !Spelling::is_crude(word));
        let enough = |known| Some(Self::knowing(known, spelling)).filter(|words| !words.triples.is_empty());
        enough(plain.collect())
            .or_else(|| enough(familiar.to_vec()))
            .or_else(|| enough(clean.collect()))
            .unwrap_or_else(|| Self::knowing(common.to_vec(), spelling))
    }

    fn knowing(known: Vec<Word>, spelling: &Spelling) -> Self {
        let tiles = Letters::of(&spelling.tubes.concat());
        let mut spelt: Vec<_> = known.iter().map(|word| (Letters::of(word), *word)).collect();
        spelt.retain(|&(letters, _)| tiles.without(letters).is_some());
        spelt.sort_unstable();

        let mut triples = Vec::new();
        let mut used = vec![false; spelt.len()];
        for (a, &(letters, first)) in spelt.iter().enumerate() {
            let Some(eight) = tiles.without(letters) else { continue };
            for (b, &(letters, second)) in spelt.iter().enumerate().skip(a) {
                let Some(four) = eight.without(letters).filter(|&four| four >= letters) else { continue };
                let from = b.max(spelt.partition_point(|&(letters, _)| letters < four));
                for c in (from..spelt.len()).take_while(|&c| spelt[c].0 == four) {
                    triples.push([first, second, spelt[c].1]);
                    (used[a], used[b], used[c]) = (true, true, true);
                }
            }
        }
        let dead_ends =
            spelt.iter().zip(used).filter(|(_, used)| !used).map(|(&(_, word), _)| word).collect();
        Self { known, accepted: spelling.accepted, triples, dead_ends }
    }

    pub fn knows(&self, word: Word) -> bool {
        self.known.binary_search(&word).is_ok()
    }

    /// An accepted word that the rival does not know is obscure, and might win by accident.
    pub fn avoids(&self, tube: &[u8]) -> bool {
        match Word::try_from(tube) {
            Ok(word) if self.knows(word) => false,
            Ok(word) if self.accepted.binary_search(&word).is_ok() => true,
            _ => Spelling::is_crude(tube),
        }
    }
}

/// How many there are of each letter, in four bits each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Letters(u128);

impl Letters {
    /// The lowest bit of each count.
    const ONES: u128 = u128::MAX / 0b1111;

    fn of(letters: &[u8]) -> Self {
        Self(letters.iter().map(|letter| 1 << (4 * (letter - b'A'))).sum())
    }

    fn without(self, part: Self) -> Option<Self> {
        let rest = self.0.checked_sub(part.0)?;
        let borrows = self.0 ^ part.0 ^ rest;
        (borrows & Self::ONES == 0).then_some(Self(rest))
    }
}
