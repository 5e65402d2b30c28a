use serde_json::Value;

use super::table::{Row, Table};
use super::tokens::{Token, tokens};
use super::{excerpt, lines, unwrapped};
use crate::board::Position;
use crate::{Board, Move};

/// Why some text is not a route. Lines and steps count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadRouteError {
    #[error(
        "Line {line}, step {step}: {text:?} is not part of a move. Write moves like 1>3, 1-3, A→C or AC."
    )]
    Unreadable { line: usize, step: usize, text: String },
    #[error("Line {line}, step {step}: a move names exactly two stacks, like 1>3, 1-3, A→C or AC.")]
    NotAPair { line: usize, step: usize },
    #[error(
        "Line {line}, step {step}: there is no stack 0. Typed moves count from 1; \
         only JSON, such as [[0,2]], counts from 0."
    )]
    Zero { line: usize, step: usize },
    #[error(
        "Line {line}, step {step}: a letter with a number could mean a piece or a stack. \
         Name both stacks the same way, like 1>3 or A>C."
    )]
    Mixed { line: usize, step: usize },
    #[error("Line {line} is numbered {found} where {expected} was expected. Is a line missing or repeated?")]
    Numbering { line: usize, found: String, expected: usize },
    #[error("Line {line}, step {step}: it names disk {named}, which is not on top of that peg.")]
    WrongDisk { line: usize, step: usize, named: String },
    #[error("Line {line}, step {step}: the row's cells do not match the columns of the table's heading.")]
    Ragged { line: usize, step: usize },
    #[error("The route's JSON cannot be read: {0}. It looks like [[0,2],[0,1]], and counts from 0.")]
    Json(String),
}

/// Reads a route for a board, and leaves it to [`Board::verify`] to judge the moves.
///
/// Typed moves count stacks from 1 or from A, and JSON counts them from 0. Lines may be numbered,
/// and `#` with a space after it begins a comment. A table's columns may come in any order, under a heading
/// that names them From and To.
///
/// ```
/// use hanoi_race_shared::{read_board, read_route};
///
/// let board = read_board("hanoi-3")?.board;
/// let route = read_route("[[0,2],[0,1]]", &board)?;
/// for typed in ["1>3 1>2", "1-3, 1-2", "ac ab", "1. A→C\r\n2. A→B\r\n"] {
///     assert_eq!(read_route(typed, &board)?, route);
/// }
/// assert!(read_route("0>2 0>1", &board).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_route(text: &str, board: &Board) -> Result<Vec<Move>, ReadRouteError> {
    let inner = unwrapped(text);
    if inner.starts_with(['[', '{']) {
        return from_json(inner).map_err(ReadRouteError::Json);
    }
    let opening = &text[..inner.as_ptr().addr() - text.as_ptr().addr()];
    let mut reader = Reader {
        route: Vec::new(),
        board: Some(*board),
        line: lines(&format!("{opening}.")).count(),
        label: 0,
        bare_labels: false,
    };
    let mut lines = lines(inner);
    while let Some(line) = lines.next() {
        if reader.route.is_empty()
            && let Some(table) = Table::headed(line)
        {
            reader.read_rows(table.rows(lines))?;
            break;
        }
        reader.read_line(line)?;
        reader.line += 1;
    }
    Ok(reader.route)
}

/// `[[from,to],…]` or `[{from,to},…]`, alone or as the `route` or `log` of an object.
fn from_json(text: &str) -> Result<Vec<Move>, String> {
    let json: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let list = json.get("route").or(json.get("log")).unwrap_or(&json);
    let steps = list.as_array().ok_or("it holds no list of moves")?;
    let stack = |json: &Value| json.as_u64()?.try_into().ok();
    let read = |json: &Value| match json.as_array().map(Vec::as_slice) {
        Some([from, to]) => Some(Move { from: stack(from)?, to: stack(to)? }),
        _ => Some(Move { from: stack(&json["from"])?, to: stack(&json["to"])? }),
    };
    (1..)
        .zip(steps)
        .map(|(step, json)| read(json).ok_or_else(|| format!("step {step} is not two stacks")))
        .collect()
}

struct Reader {
    route: Vec<Move>,
    /// The position so far, until a move is illegal.
    board: Option<Board>,
    line: usize,
    /// The latest step or line number that the text gave.
    label: usize,
    /// Lines begin with their number and no mark, as the rows of a table do.
    bare_labels: bool,
}

impl Reader {
    fn step(&self) -> usize {
        self.route.len() + 1
    }

    fn read_rows(&mut self, rows: impl Iterator<Item = (usize, Row)>) -> Result<(), ReadRouteError> {
        let first = self.line + 1;
        for (before, row) in rows {
            self.line = first + before;
            let (line, step) = (self.line, self.step());
            match row {
                Row::Blank => {}
                Row::Typed(text) => self.read_line(&text)?,
                Row::Move(text) => {
                    self.read_line(&text)?;
                    if self.route.len() != step {
                        return Err(ReadRouteError::NotAPair { line, step });
                    }
                }
                Row::Ragged => return Err(ReadRouteError::Ragged { line, step }),
            }
        }
        Ok(())
    }

    fn read_line(&mut self, text: &str) -> Result<(), ReadRouteError> {
        let (line, step) = (self.line, self.step());
        let tokens = tokens(text).map_err(|text| ReadRouteError::Unreadable { line, step, text })?;
        let mut rest = without_pauses(&tokens);
        let heading = matches!(rest, [Token::From, Token::Arrow] | [Token::From, Token::Pause, Token::Arrow]);
        if rest.is_empty() || (heading && self.route.is_empty()) {
            return Ok(());
        }
        match rest {
            [Token::Number(label), after @ ..]
                if self.bare_labels || (step == 1 && *label == "1" && whole_line_move(after).is_some()) =>
            {
                self.bare_labels = true;
                self.count(label)?;
                rest = after;
            }
            [Token::Label(label), after @ ..] if !after.is_empty() => {
                self.count(label)?;
                rest = after;
            }
            _ => {}
        }
        if let Some((from, to)) = whole_line_move(rest) {
            return self.add(from, to, None);
        }
        while !rest.is_empty() {
            rest = self.read_part(rest)?;
        }
        Ok(())
    }

    /// Reads one move, number or pause, and gives what follows it.
    fn read_part<'a>(&mut self, tokens: &'a [Token<'a>]) -> Result<&'a [Token<'a>], ReadRouteError> {
        let (disk, tokens) = match tokens {
            [Token::Pause, rest @ ..] => return Ok(rest),
            [Token::Label(label), rest @ ..] if self.label > 0 && !rest.is_empty() => {
                return self.count(label).map(|()| rest);
            }
            [Token::Disk, Token::Number(disk) | Token::Label(disk), rest @ ..] => (Some(*disk), rest),
            _ => (None, tokens),
        };
        let tokens = tokens.strip_prefix(&[Token::From]).unwrap_or(tokens);
        let not_a_pair = ReadRouteError::NotAPair { line: self.line, step: self.step() };
        let (from, to, rest) = leading_move(tokens).ok_or(not_a_pair)?;
        self.add(from, to, disk).map(|()| rest)
    }

    /// Numbers count either the steps or the lines, and skip none.
    fn count(&mut self, label: &str) -> Result<(), ReadRouteError> {
        let number = label.parse().ok().filter(|&number| number == self.step() || number == self.label + 1);
        let (line, expected) = (self.line, self.step());
        self.label =
            number.ok_or_else(|| ReadRouteError::Numbering { line, found: excerpt(label), expected })?;
        Ok(())
    }

    fn add(&mut self, from: u8, to: u8, disk: Option<&str>) -> Result<(), ReadRouteError> {
        let (line, step) = (self.line, self.step());
        if from.is_ascii_digit() != to.is_ascii_digit() {
            return Err(ReadRouteError::Mixed { line, step });
        }
        let index = |stack: u8| match stack {
            b'0' => Err(ReadRouteError::Zero { line, step }),
            b'1'..=b'9' => Ok(stack - b'1'),
            letter => Ok(letter.to_ascii_uppercase() - b'A'),
        };
        let read = Move { from: index(from)?, to: index(to)? };
        if let (Some(named), Some(Board(position))) = (disk, self.board) {
            let top = match position {
                Position::Hanoi(tower) => tower.top(read.from),
                Position::Words(_) => None,
            };
            if top.is_none() || top != named.parse().ok() {
                return Err(ReadRouteError::WrongDisk { line, step, named: excerpt(named) });
            }
        }
        self.board = self.board.and_then(|board| board.verify(&[read]).ok());
        self.route.push(read);
        Ok(())
    }
}

fn without_pauses<'a>(mut tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    while let [Token::Pause, rest @ ..] | [rest @ .., Token::Pause] = tokens {
        tokens = rest;
    }
    tokens
}

/// The characters of a token that could name stacks.
fn stacks<'a>(token: &Token<'a>) -> &'a [u8] {
    match token {
        Token::Number(text) | Token::Letters(text) => text.as_bytes(),
        _ => &[],
    }
}

/// `1>3` or `13`, unless it runs on as `1>3>2` does.
fn leading_move<'a>(tokens: &'a [Token<'a>]) -> Option<(u8, u8, &'a [Token<'a>])> {
    let (from, to, rest) = match (stacks(tokens.first()?), &tokens[1..]) {
        (&[from, to], rest) => (from, to, rest),
        (&[from], [Token::Arrow, to, rest @ ..]) if stacks(to).len() == 1 => (from, stacks(to)[0], rest),
        _ => return None,
    };
    (rest.first() != Some(&Token::Arrow)).then_some((from, to, rest))
}

/// A move with a line to itself needs no arrow: `1 3` or `A,C`.
fn whole_line_move(tokens: &[Token<'_>]) -> Option<(u8, u8)> {
    match without_pauses(tokens) {
        [from, to] | [from, Token::Pause, to] => match (stacks(from), stacks(to)) {
            (&[from], &[to]) => Some((from, to)),
            _ => None,
        },
        tokens => leading_move(tokens).filter(|(.., rest)| rest.is_empty()).map(|(from, to, _)| (from, to)),
    }
}
