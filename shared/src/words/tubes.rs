use super::{Edition, HEIGHT, TILES, TUBES, WORDS, Word};
use crate::{BoardError, Game, IllegalMove, Move};

/// A byte for each letter, the top tile lowest, so that a full tube's bytes are its word.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Tube(u32);

impl Tube {
    fn height(self) -> usize {
        HEIGHT - self.0.leading_zeros() as usize / 8
    }

    fn push(&mut self, letter: u8) {
        self.0 = self.0 << 8 | u32::from(letter);
    }

    fn pop(&mut self) -> u8 {
        let letter = self.0 as u8;
        self.0 >>= 8;
        letter
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Tubes {
    tubes: [Tube; TUBES],
    edition: Edition,
}

impl Tubes {
    pub(super) fn from_words(words: [Word; WORDS], edition: Edition) -> Self {
        let tube = |index| words.get(index).map_or(Tube::default(), |word| Tube(u32::from_le_bytes(*word)));
        Self { tubes: std::array::from_fn(tube), edition }
    }

    pub fn from_texts(texts: &[String], edition: Edition) -> Result<Self, BoardError> {
        if texts.len() != TUBES {
            return Err(BoardError::TubeCount(texts.len()));
        }
        let mut tubes = [Tube::default(); TUBES];
        for (tube, text) in texts.iter().enumerate() {
            if let Some(stray) = text.chars().find(|c| !c.is_ascii_alphabetic()) {
                return Err(BoardError::NotALetter(stray));
            }
            if text.len() > HEIGHT {
                return Err(BoardError::Overfull { tube, letters: text.len() });
            }
            text.bytes().rev().for_each(|letter| tubes[tube].push(letter.to_ascii_uppercase()));
        }
        match texts.iter().map(String::len).sum() {
            TILES => Ok(Self { tubes, edition }),
            tiles => Err(BoardError::TileCount(tiles)),
        }
    }

    pub fn texts(&self) -> Vec<String> {
        (0..TUBES).map(|tube| self.letters(tube).map(char::from).collect()).collect()
    }

    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Top first.
    pub(super) fn letters(&self, tube: usize) -> impl DoubleEndedIterator<Item = u8> {
        let tube = self.tubes[tube];
        tube.0.to_le_bytes().into_iter().take(tube.height())
    }

    /// The letters of a full tube, accepted or not.
    pub(super) fn word(&self, tube: usize) -> Option<Word> {
        (self.tubes[tube].height() == HEIGHT).then(|| self.tubes[tube].0.to_le_bytes())
    }

    pub(super) fn words(&self) -> impl Iterator<Item = Word> {
        (0..TUBES).filter_map(|tube| self.word(tube))
    }

    /// The position after each move of a legal route.
    pub(super) fn along(self, route: &[Move]) -> impl Iterator<Item = Self> {
        route.iter().scan(self, |tubes, &step| tubes.play(step).ok().map(|()| *tubes))
    }

    /// `step` is between two different tubes that exist.
    pub fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        let (from, to) = (usize::from(step.from), usize::from(step.to));
        if self.tubes[from].height() == 0 {
            return Err(IllegalMove::Empty { game: Game::Words, stack: step.from });
        }
        if self.tubes[to].height() == HEIGHT {
            return Err(IllegalMove::Full { tube: step.to });
        }
        let letter = self.tubes[from].pop();
        self.tubes[to].push(letter);
        Ok(())
    }

    /// Each legal move and where it leads, by rising `from` and then `to`.
    pub(super) fn successors(self) -> impl Iterator<Item = (Move, Self)> {
        let pairs = (0..TUBES as u8).flat_map(|from| (0..TUBES as u8).map(move |to| Move { from, to }));
        pairs.filter(|step| step.from != step.to).filter_map(move |step| {
            let mut next = self;
            next.play(step).ok().map(|()| (step, next))
        })
    }

    pub fn is_won(&self) -> bool {
        let lexicon = self.edition.lexicon();
        self.words().count() == WORDS && self.words().all(|word| lexicon.accepts(&word))
    }
}
