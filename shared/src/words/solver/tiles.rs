use crate::words::{HEIGHT, TILES, TUBES, Tubes, Word};

/// One of the board's different letters, counted from 0.
pub(super) type Kind = u8;

/// A word as it stands in a tube: bottom tile first.
pub(super) type Column = [Kind; HEIGHT];

const ABSENT: Kind = Kind::MAX;

/// Triples are listed from the highest kind down, which is quickest if the fewest words have that one.
const COMMONEST_FIRST: [u8; 26] = *b"ESAOLTRINUDPMBCHGWKFYVJZXQ";

fn bit(letter: u8) -> u32 {
    1 << (letter - b'A')
}

/// A board whose letters are numbered.
pub(super) struct Tiles {
    /// Bottom first.
    pub stacks: [Column; TUBES],
    pub heights: [usize; TUBES],
    /// How many different letters there are.
    pub kinds: usize,
    /// How many tiles there are of each.
    pub counts: [u8; TILES],
    kind_of: [Kind; 256],
}

impl Tiles {
    pub fn new(tubes: &Tubes) -> Self {
        let mut tiles = Self {
            stacks: [[0; HEIGHT]; TUBES],
            heights: [0; TUBES],
            kinds: 0,
            counts: [0; TILES],
            kind_of: [ABSENT; 256],
        };
        let present =
            (0..TUBES).flat_map(|tube| tubes.letters(tube)).fold(0, |set, letter| set | bit(letter));
        for letter in COMMONEST_FIRST.into_iter().filter(|&letter| present & bit(letter) != 0) {
            tiles.kind_of[usize::from(letter)] = tiles.kinds as Kind;
            tiles.kinds += 1;
        }
        for tube in 0..TUBES {
            for letter in tubes.letters(tube).rev() {
                let kind = tiles.kind_of[usize::from(letter)];
                tiles.counts[usize::from(kind)] += 1;
                tiles.stacks[tube][tiles.heights[tube]] = kind;
                tiles.heights[tube] += 1;
            }
        }
        tiles
    }

    pub fn stack(&self, tube: usize) -> &[Kind] {
        &self.stacks[tube][..self.heights[tube]]
    }

    /// A tube of any height, bottom first. `None` if it has a letter that the board lacks.
    pub fn kinds_of(&self, top_first: &[u8]) -> Option<Vec<Kind>> {
        let kinds = top_first.iter().rev().map(|&letter| self.kind_of[usize::from(letter)]);
        kinds.clone().all(|kind| kind != ABSENT).then(|| kinds.collect())
    }

    /// `None` if the word has a letter that the board lacks.
    pub fn column(&self, word: &Word) -> Option<Column> {
        let [a, b, c, d] = word.map(|letter| self.kind_of[usize::from(letter)]);
        (a | b | c | d != ABSENT).then_some([d, c, b, a])
    }
}
