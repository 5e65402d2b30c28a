//! The word lists, by edition. A released edition never changes, so no past board or win does.

use std::sync::OnceLock;

use jiff::civil::{Date, date};

use super::Word;

struct Source {
    /// The first date whose fresh boards use this edition.
    fresh_from: Date,
    /// The first date whose daily does. It is later, so that no daily changes while it is being played.
    daily_from: Date,
    common: &'static str,
    familiar: Option<&'static str>,
    accepted: &'static str,
}

const FIRST_FAMILIAR: &str = include_str!("../../data/e2/familiar.txt");

const SOURCES: [Source; 2] = [
    Source {
        fresh_from: Date::MIN,
        daily_from: Date::MIN,
        common: include_str!("../../data/e1/common.txt"),
        familiar: None,
        accepted: include_str!("../../data/e1/accepted.txt"),
    },
    Source {
        fresh_from: date(2027, 1, 2),
        daily_from: date(2027, 1, 4),
        common: include_str!("../../data/e2/common.txt"),
        familiar: Some(FIRST_FAMILIAR),
        accepted: include_str!("../../data/e2/accepted.txt"),
    },
];

/// Each list is in alphabetical order.
pub(super) struct Lexicon {
    pub common: Vec<Word>,
    /// Edition 1 has no such list, and its hints borrow edition 2's.
    pub familiar: Vec<Word>,
    pub accepted: Vec<Word>,
}

impl Lexicon {
    pub fn accepts(&self, word: &Word) -> bool {
        self.accepted.binary_search(word).is_ok()
    }

    pub fn is_familiar(&self, word: &Word) -> bool {
        self.familiar.binary_search(word).is_ok()
    }
}

/// An edition that this release has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edition(u8);

impl Edition {
    pub(super) const SECOND: Self = Self(2);
    pub const NEWEST: Self = Self(SOURCES.len() as u8);

    pub fn numbered(number: u32) -> Option<Self> {
        (1..=Self::NEWEST.number()).contains(&number).then_some(Self(number as u8))
    }

    pub fn of_fresh_boards(today: Date) -> Self {
        Self(SOURCES.partition_point(|source| source.fresh_from <= today) as u8)
    }

    pub fn of_daily(date: Date) -> Self {
        Self(SOURCES.partition_point(|source| source.daily_from <= date) as u8)
    }

    pub fn number(self) -> u32 {
        self.0.into()
    }

    pub(super) fn has_familiar_list(self) -> bool {
        SOURCES[self.index()].familiar.is_some()
    }

    pub(super) fn lexicon(self) -> &'static Lexicon {
        static LEXICONS: [OnceLock<Lexicon>; SOURCES.len()] = [const { OnceLock::new() }; SOURCES.len()];
        LEXICONS[self.index()].get_or_init(|| {
            let source = &SOURCES[self.index()];
            let accepted = words(source.accepted);
            let mut familiar = words(source.familiar.unwrap_or(FIRST_FAMILIAR));
            familiar.retain(|word| accepted.binary_search(word).is_ok());
            Lexicon { common: words(source.common), familiar, accepted }
        })
    }

    fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}

/// The lines of a list that are not comments.
pub(super) fn entries(list: &str) -> impl Iterator<Item = &[u8]> {
    list.lines().filter(|line| !line.starts_with('#')).map(str::as_bytes)
}

fn words(list: &str) -> Vec<Word> {
    entries(list).map(|entry| entry.try_into().expect("a listed word has four letters")).collect()
}

/// An edition's words, in upper case and alphabetical order. Each list is inside the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WordLists {
    /// Those that the setter draws from.
    pub common: Vec<String>,
    /// Those that a child knows, on which a drawn board's shortest route can end. Edition 1 has no such list.
    pub familiar: Option<Vec<String>>,
    /// Those that win.
    pub accepted: Vec<String>,
}

/// The lists of an edition, counted from 1, if this release has it.
pub fn word_lists(edition: u32) -> Option<WordLists> {
    let edition = Edition::numbered(edition)?;
    let Lexicon { common, familiar, accepted } = edition.lexicon();
    let texts = |words: &[Word]| words.iter().map(super::text).collect();
    Some(WordLists {
        common: texts(common),
        familiar: edition.has_familiar_list().then(|| texts(familiar)),
        accepted: texts(accepted),
    })
}
