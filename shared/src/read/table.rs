//! A route as a table, whose heading says which columns hold the moves.

use super::is_blank;

const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];
const FROM: &[&str] = &["from", "source"];
const TO: &[&str] = &["to", "destination", "target"];
const STEP: &[&str] = &["step", "move", "#", "no", "number"];
const DISK: &[&str] = &["disk", "disc"];
/// As in "From peg".
const STACK_NOUNS: [&str; 5] = ["peg", "tube", "rod", "stack", "tower"];

pub(super) struct Table {
    /// `None` if white space splits the cells.
    delimiter: Option<char>,
    width: usize,
    from: usize,
    to: usize,
    step: Option<usize>,
    disk: Option<usize>,
}

pub(super) enum Row {
    Blank,
    /// One move, written as a line of a typed route.
    Move(String),
    /// It does not follow the heading, but cannot be misread without it.
    Typed(String),
    /// Its cells do not match the heading's.
    Ragged,
}

impl Table {
    /// `None` unless the line names one column From and one To.
    pub fn headed(line: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter));
        let mut names: Vec<_> = records(delimiter, [line]).next()?.1.iter().map(column_name).collect();
        if delimiter.is_none() {
            names.retain(|name| !name.is_empty());
        }
        // A move such as `from A to C` has the words of a heading, and so may a comment.
        let names_stack = |name: &String| matches!(name.as_bytes(), [b'0'..=b'9', ..] | [b'a'..=b'e']);
        let is_known = |name: &String| [FROM, TO, STEP, DISK].concat().contains(&name.as_str());
        let is_comment = line.trim_start().starts_with("# ") && !names.iter().all(is_known);
        if names.iter().any(names_stack) || is_comment {
            return None;
        }
        let column = |wanted: &[&str]| {
            let mut found = (0..names.len()).filter(|&column| wanted.contains(&names[column].as_str()));
            found.next().filter(|_| found.next().is_none())
        };
        Some(Self {
            delimiter,
            width: names.iter().rposition(|name| !name.is_empty())? + 1,
            from: column(FROM)?,
            to: column(TO)?,
            step: column(STEP),
            disk: column(DISK),
        })
    }

    /// Each row, with how many lines come before it.
    pub fn rows<'a>(&self, lines: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = (usize, Row)> {
        records(self.delimiter, lines).map(|(line, cells)| (line, self.row(&cells)))
    }

    fn row(&self, cells: &csv::StringRecord) -> Row {
        let cells: Vec<_> = cells.iter().map(|cell| cell.trim_matches(is_blank)).collect();
        // Markdown rules off the heading with dashes.
        let is_rule = |cell: &&str| cell.chars().all(|c| "-:=+".contains(c));
        let Some(last) = cells.iter().rposition(|cell| !is_rule(cell)) else { return Row::Blank };
        let fits = (self.from.max(self.to)..self.width).contains(&last);
        let is_in_typed_order =
            (self.from + 2, self.to + 1) == (self.width, self.width) && self.disk.is_none();
        // As in `1. A→C`, which has two cells by chance.
        let is_typed = |column: usize| !cells[column].is_empty() && column_name(cells[column]).len() != 1;
        if cells[0] == "#" || cells[0].starts_with("# ") {
            Row::Blank
        } else if is_in_typed_order && (!fits || is_typed(self.from) || is_typed(self.to)) {
            Row::Typed(cells.join(&self.delimiter.unwrap_or(' ').to_string()))
        } else if fits {
            let number = |column: Option<usize>| {
                cells.get(column?).filter(|cell| cell.parse::<u32>().is_ok()).copied()
            };
            let step = number(self.step).map(|step| format!("#{step} ")).unwrap_or_default();
            let disk = number(self.disk).map(|disk| format!("disk {disk} ")).unwrap_or_default();
            Row::Move(format!("{step}{disk}from {} to {}", cells[self.from], cells[self.to]))
        } else {
            Row::Ragged
        }
    }
}

fn column_name(cell: &str) -> String {
    let cell = cell.to_lowercase();
    let words = cell.split(|c: char| !c.is_alphanumeric() && c != '#');
    words.filter(|word| !STACK_NOUNS.contains(word)).collect()
}

/// The cells of each row, with how many lines come before it.
fn records<'a>(
    delimiter: Option<char>,
    lines: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let cells = |line: &str| match delimiter {
        Some(_) => line.to_owned(),
        None => line.split(is_blank).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join("\t"),
    };
    // The space keeps an empty line a row, so that it is counted.
    let text: String = lines.into_iter().map(|line| cells(line) + " \n").collect();
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter.unwrap_or('\t') as u8).has_headers(false).flexible(true);
    reader.from_reader(std::io::Cursor::new(text)).into_records().map(|cells| {
        let cells = cells.expect("the text is UTF-8, and rows may have any length");
        (cells.position().map_or(0, |position| position.line() as usize - 1), cells)
    })
}
