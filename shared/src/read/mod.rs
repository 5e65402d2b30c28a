//! Boards and routes as people type and paste them. What is ambiguous is refused, never guessed.

mod board;
mod route;
mod table;
mod tokens;

pub use board::{PastedBoard, ReadBoardError, read_board};
pub use route::{ReadRouteError, read_route};

/// Takes off what editors, chat apps and shells put around pasted text.
fn unwrapped(text: &str) -> &str {
    const WRAPPERS: [(&str, &str); 10] = [
        ("```json", "```"),
        ("```text", "```"),
        ("```csv", "```"),
        ("```", "```"),
        ("`", "`"),
        ("\"", "\""),
        ("'", "'"),
        ("“", "”"),
        ("‘", "’"),
        ("<", ">"),
    ];
    let text = text.trim_matches(is_blank);
    let inner = WRAPPERS.iter().find_map(|(open, close)| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    });
    inner.map_or(text, |inner| inner.trim_matches(is_blank))
}

/// White space, and the invisible marks that come along with copied text. The last ends old DOS files.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{1a}')
}

/// Lines end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Enough of some input to find it by.
fn excerpt(text: &str) -> String {
    const LENGTH: usize = 24;
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(LENGTH).collect();
    if chars.next().is_some() { start + "…" } else { start }
}
