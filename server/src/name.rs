//! Players' names.

use std::fmt;

use hanoi_race_shared::protocol::{Code, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// A grapheme has no size limit. This is room for the longest emoji.
const MAX_BYTES_PER_GRAPHEME: usize = 40;

/// Trimmed, in NFC, on one line, and with something to see.
#[derive(Clone, Debug, PartialEq)]
pub struct Name(String);

#[derive(Debug, PartialEq)]
pub enum BadName {
    Blank,
    TooLong { limit: usize },
    TooManyMarks,
    Control(char),
}

impl fmt::Display for BadName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Blank => write!(f, "The name is blank."),
            Self::TooLong { limit } => write!(f, "The name is longer than {limit} characters."),
            Self::TooManyMarks => write!(f, "The name has too many marks on one character."),
            Self::Control(c) => write!(f, "The name holds the control character U+{:04X}.", u32::from(*c)),
        }
    }
}

impl From<BadName> for Refusal {
    fn from(bad: BadName) -> Self {
        Self::new(Code::BadName, bad.to_string())
    }
}

impl Name {
    pub fn parse(typed: &str, max_graphemes: usize) -> Result<Self, BadName> {
        let typed: String = typed.chars().filter(|&c| !is_dropped(c)).collect();
        let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if let Some(control) = name.chars().find(|c| c.is_control()) {
            Err(BadName::Control(control))
        } else if !name.chars().any(|c| is_visible(c) && !unicode_normalization::char::is_combining_mark(c)) {
            Err(BadName::Blank)
        } else if name.graphemes(true).count() > max_graphemes {
            Err(BadName::TooLong { limit: max_graphemes })
        } else if name.graphemes(true).any(|grapheme| grapheme.len() > MAX_BYTES_PER_GRAPHEME) {
            Err(BadName::TooManyMarks)
        } else {
            Ok(Self(name))
        }
    }

    /// This name, or with the lowest number that tells it from all of `taken`.
    pub fn distinct_from<'a>(self, taken: impl Iterator<Item = &'a str>, max_graphemes: usize) -> String {
        let taken: Vec<String> = taken.map(look).collect();
        let mut name = self.0.clone();
        let mut number = 1;
        while taken.contains(&look(&name)) {
            number += 1;
            let suffix = format!(" {number}");
            let stem: String =
                self.0.graphemes(true).take(max_graphemes.saturating_sub(suffix.len())).collect();
            name = stem.trim_end().to_owned() + &suffix;
        }
        name
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}

/// Names that look the same are the same name.
fn look(name: &str) -> String {
    name.nfkc().filter(|&c| is_visible(c)).flat_map(char::to_lowercase).collect()
}

/// Zero-width spaces, and direction overrides, which would reorder the text around the name.
fn is_dropped(c: char) -> bool {
    matches!(c, '\u{200B}' | '\u{FEFF}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// False for spaces, Unicode's default-ignorable code points and the blank Braille cell.
fn is_visible(c: char) -> bool {
    !c.is_whitespace()
        && !matches!(c,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{206F}' | '\u{2800}'
            | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFB}'
            | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(typed: &str) -> Result<String, BadName> {
        Name::parse(typed, 24).map(String::from)
    }

    #[test]
    fn names_of_any_script_are_kept_as_they_are() {
        let families = "👨‍👩‍👧‍👦".repeat(24);
        for name in ["李明", "Zoë", "مريم", &families, "<b>x</b>", "=1+1"] {
            assert_eq!(parsed(name).as_deref(), Ok(name));
        }
    }

    #[test]
    fn a_name_is_trimmed_composed_and_put_on_one_line() {
        assert_eq!(parsed(" \u{202E}Zoe\u{308}\r\n B\u{200B} ").as_deref(), Ok("Zoë B"));
    }

    #[test]
    fn a_bad_name_says_why() {
        for blank in ["", " \t", "\u{200B}\u{200D}", "\u{3164}", "\u{2800}", "\u{301}"] {
            assert_eq!(parsed(blank), Err(BadName::Blank), "{blank:?}");
        }
        assert_eq!(parsed(&"x".repeat(25)), Err(BadName::TooLong { limit: 24 }));
        assert_eq!(parsed(&format!("x{}", "\u{301}".repeat(30))), Err(BadName::TooManyMarks));
        assert_eq!(parsed("a\0b"), Err(BadName::Control('\0')));
    }

    #[test]
    fn a_taken_name_gets_a_number_and_stays_within_the_limit() {
        let distinct =
            |typed, taken: &[&str]| Name::parse(typed, 6).unwrap().distinct_from(taken.iter().copied(), 6);
        assert_eq!(distinct("Ada", &["Bo"]), "Ada");
        assert_eq!(distinct("ada\u{200D}", &["Ada", "Ada 2"]), "ada\u{200D} 3");
        assert_eq!(distinct("Marian", &["Marian"]), "Mari 2");
    }
}
