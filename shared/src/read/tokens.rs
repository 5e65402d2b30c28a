//! The parts of one line of a typed route.

use super::{excerpt, is_blank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// Digits: a stack, two stacks, a disk or the number of a step.
    Number(&'a str),
    /// One or two of the letters A to E.
    Letters(&'a str),
    /// A number that can only be a step's: `3.`, `3)`, `3:` or `#3`.
    Label(&'a str),
    Arrow,
    /// The word "from".
    From,
    /// The word "disk".
    Disk,
    /// A comma, a semicolon or the like.
    Pause,
}

const ARROW_PARTS: &str = ">-=‐‑‒–—−→⇒⟶➔➜➝➞➡⇨↦›»";
const FILLERS: [&str; 10] =
    ["move", "step", "peg", "tube", "rod", "then", "and", "route", "moves", "solution"];

/// The error is the text that could not be read.
pub(super) fn tokens(line: &str) -> Result<Vec<Token<'_>>, String> {
    let mut rest = without_bullet(line.trim_start_matches(is_blank));
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if first.is_ascii_digit() {
            let digits = take(&mut rest, |c| c.is_ascii_digit());
            // A full stop may also end the route: `1>3.`
            let ends_move = tokens.last() == Some(&Token::Arrow);
            let marked = !ends_move && !take(&mut rest, |c| ".):".contains(c)).is_empty();
            tokens.push(if marked { Token::Label(digits) } else { Token::Number(digits) });
        } else if first.is_alphabetic() {
            let word = take(&mut rest, char::is_alphabetic);
            let is = |other: &str| word.eq_ignore_ascii_case(other);
            if is("to") || is("onto") {
                tokens.push(Token::Arrow);
            } else if is("from") {
                tokens.push(Token::From);
            } else if is("disk") || is("disc") {
                tokens.push(Token::Disk);
            } else if word.len() <= 2 && word.chars().all(|c| matches!(c, 'a'..='e' | 'A'..='E')) {
                tokens.push(Token::Letters(word));
            } else if FILLERS.into_iter().any(is) {
                take(&mut rest, |c| c == ':');
            } else {
                return Err(excerpt(word));
            }
        } else if let Some(after) = rest.strip_prefix("**") {
            // Markdown's bold.
            rest = after;
        } else if ARROW_PARTS.contains(first) {
            take(&mut rest, |c| ARROW_PARTS.contains(c));
            tokens.push(Token::Arrow);
        } else {
            rest = &rest[first.len_utf8()..];
            match first {
                '#' if rest.starts_with(|c: char| c.is_ascii_digit()) => {
                    tokens.push(Token::Label(take(&mut rest, |c| c.is_ascii_digit())));
                    take(&mut rest, |c| ".):".contains(c));
                }
                // Without the space it may be a spreadsheet's `#REF!`, which stands where a move should.
                '#' if rest.chars().next().is_none_or(is_blank) => break,
                ',' | ';' | '.' | '|' | '/' => tokens.push(Token::Pause),
                _ if first == '"' || is_blank(first) => {}
                _ => return Err(first.to_string()),
            }
        }
    }
    Ok(tokens)
}

fn without_bullet(line: &str) -> &str {
    line.strip_prefix(['-', '*', '•', '>']).filter(|rest| rest.starts_with(is_blank)).unwrap_or(line)
}

fn take<'a>(rest: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    taken
}
