//! The word lists, by edition. A released edition never changes, so no past board or win does.

use std::sync::OnceLock;

use jiff::civil::Date;

use super::Word;

struct Source {
    /// The first date whose daily, and whose fresh boards, use this edition.
    from: Date,
    common: &'static str,
    accepted: &'static str,
    slurs: &'static str,
}

const SOURCES: [Source; 1] = [Source {
    from: Date::MIN,
    common: include_str!("../../data/e1/common.txt"),
    accepted: include_str!("../../data/e1/accepted.txt"),
    slurs: include_str!("../../data/e1/slurs.txt"),
}];

/// Each list is in alphabetical order.
pub(super) struct Lexicon {
    pub common: Vec<Word>,
    pub accepted: Vec<Word>,
    pub slurs: Vec<Word>,
}

/// An edition that this release has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edition(u8);

impl Edition {
    pub const NEWEST: Self = Self(SOURCES.len() as u8);

    pub fn numbered(number: u32) -> Option<Self> {
        (1..=Self::NEWEST.number()).contains(&number).then_some(Self(number as u8))
    }

    pub fn on(date: Date) -> Self {
        Self(SOURCES.partition_point(|source| source.from <= date) as u8)
    }

    pub fn number(self) -> u32 {
        self.0.into()
    }

    pub(super) fn lexicon(self) -> &'static Lexicon {
        static LEXICONS: [OnceLock<Lexicon>; SOURCES.len()] = [const { OnceLock::new() }; SOURCES.len()];
        let index = usize::from(self.0) - 1;
        LEXICONS[index].get_or_init(|| Lexicon {
            common: parse(SOURCES[index].common),
            accepted: parse(SOURCES[index].accepted),
            slurs: parse(SOURCES[index].slurs),
        })
    }
}

fn parse(list: &str) -> Vec<Word> {
    let words = list.lines().filter(|line| !line.starts_with('#'));
    words.map(|line| line.as_bytes().try_into().expect("a listed word has four letters")).collect()
}

/// An edition's words, in upper case and alphabetical order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WordLists {
    /// Those that the setter draws from.
    pub common: Vec<String>,
    /// Those that win. They include the common ones.
    pub accepted: Vec<String>,
}

/// The lists of an edition, counted from 1, if this release has it.
pub fn word_lists(edition: u32) -> Option<WordLists> {
    let lexicon = Edition::numbered(edition)?.lexicon();
    let texts = |words: &[Word]| words.iter().map(|word| word.map(char::from).iter().collect()).collect();
    Some(WordLists { common: texts(&lexicon.common), accepted: texts(&lexicon.accepted) })
}
