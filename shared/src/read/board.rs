use serde::Deserialize;
use serde_json::Value;

use super::{is_blank, lines, unwrapped};
use crate::board::{WireBoard, newest_edition};
use crate::{Board, BoardError, Choice, Key, KeyError};

/// A board, and its key if it was given by one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastedBoard {
    pub key: Option<Key>,
    pub board: Board,
}

impl From<Key> for PastedBoard {
    fn from(key: Key) -> Self {
        Self { board: key.board(), key: Some(key) }
    }
}

impl From<Board> for PastedBoard {
    fn from(board: Board) -> Self {
        Self { key: None, board }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadBoardError {
    #[error(
        "No board was given. Give a key, a link, JSON, or typed stacks such as OZY,,JOBS,CF,ITS or 5,124,3."
    )]
    Blank,
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error("{0} is a choice of board, not one board. Give its key, such as words-medium-e1:SEED.")]
    Choice(Choice),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("The board's JSON cannot be read: {0}.")]
    Json(String),
    #[error(
        "This link holds no ?key= or ?board=. For a race, copy the key from Share on its results, or from the foot of its replay."
    )]
    LinkWithoutBoard,
    #[error("Both a key and a board were given, and they are not the same board.")]
    TwoBoards,
    #[error("Typed stacks hold either letters or disk sizes, as in OZY,,JOBS,CF,ITS or 5,124,3, not both.")]
    LettersAndDisks,
    #[error("Typed stacks take no labels. List them in order, as in OZY,,JOBS,CF,ITS or 5,124,3.")]
    Labels,
    #[error("A disk is a size from 1 to 8, and {0:?} is not one.")]
    NotADisk(char),
}

/// Reads a key, a link that holds a key or a board, JSON, or typed stacks.
///
/// Typed stacks are listed top first. They are split by commas, semicolons, `/` or `|`; or by tabs,
/// lines or spaces, with `-` for an empty one.
///
/// ```
/// use hanoi_race_shared::read_board;
///
/// let board = read_board("hanoi-5:demo")?.board;
/// assert_eq!(read_board("5, 124, 3")?.board, board);
/// assert_eq!(read_board("https://example.org/verify?key=hanoi-5%3Ademo")?.board, board);
/// assert_eq!(read_board(r#"{"game":"hanoi","pegs":[[5],[1,2,4],[3]]}"#)?.board, board);
/// # Ok::<(), hanoi_race_shared::ReadBoardError>(())
/// ```
pub fn read_board(text: &str) -> Result<PastedBoard, ReadBoardError> {
    let text = unwrapped(text);
    if text.is_empty() {
        Err(ReadBoardError::Blank)
    } else if text.starts_with(['{', '[']) {
        from_json(&serde_json::from_str(text).map_err(json_error)?)
    } else if ["://", "?key=", "?board=", "&key=", "&board=", "?date=", PUZZLES_PATH]
        .iter()
        .any(|mark| text.contains(mark))
    {
        from_link(text)
    } else if text.contains('{') {
        Err(ReadBoardError::Json("other text comes before it".to_owned()))
    } else if text.matches(':').count() > 1 && text.contains(is_blank) {
        Err(ReadBoardError::Labels)
    } else if looks_like_key(text) {
        from_key(text)
    } else {
        from_stacks(text).map(PastedBoard::from)
    }
}

const PUZZLES_PATH: &str = "/api/puzzles/";

/// No stack is five letters long, so these beginnings are never typed stacks.
fn looks_like_key(text: &str) -> bool {
    let begins = |word: &str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    text.contains(':') || ["hanoi", "words", "daily"].into_iter().any(begins)
}

/// A phone capitalises the first letter. The seed's case matters, and is left alone.
fn from_key(text: &str) -> Result<PastedBoard, ReadBoardError> {
    let (id, seed) = text.split_at(text.find(':').unwrap_or(text.len()));
    let text = id.to_ascii_lowercase() + seed;
    text.parse::<Key>().map(PastedBoard::from).map_err(|error| match text.parse() {
        Ok(choice) => ReadBoardError::Choice(choice),
        Err(KeyError::Date) => KeyError::Date.into(),
        Err(_) => error.into(),
    })
}

fn from_link(link: &str) -> Result<PastedBoard, ReadBoardError> {
    let link = link.split_once('#').map_or(link, |(before, _)| before);
    let (path, query) = link.split_once('?').unwrap_or((link, ""));
    let query = match path.split_once(PUZZLES_PATH) {
        Some((_, key)) => format!("key={key}"),
        None => query.to_owned(),
    };
    let found = form_urlencoded::parse(query.as_bytes()).filter_map(|(name, value)| match &*name {
        "key" => Some(from_key(&value)),
        "date" => Some(from_key(&format!("daily-{value}"))),
        "board" if value.starts_with('{') => {
            Some(serde_json::from_str(&value).map_err(json_error).and_then(|json| from_json(&json)))
        }
        "board" if looks_like_key(&value) => Some(from_key(&value)),
        "board" => Some(from_stacks(&value).map(PastedBoard::from)),
        _ => None,
    });
    the_one(found)?.ok_or(ReadBoardError::LinkWithoutBoard)
}

/// A board in its wire form, its stacks alone, or any answer of the API that names one.
fn from_json(json: &Value) -> Result<PastedBoard, ReadBoardError> {
    let wire = |json: &Value| {
        let wire = match json.as_array().and_then(|stacks| stacks.first()) {
            None => WireBoard::deserialize(json),
            Some(Value::String(_)) => {
                Vec::deserialize(json).map(|tubes| WireBoard::Words { tubes, edition: newest_edition() })
            }
            Some(_) => Vec::deserialize(json).map(|pegs| WireBoard::Hanoi { pegs }),
        };
        Ok(Board::try_from(wire.map_err(json_error)?)?.into())
    };
    let daily = json["puzzle_id"].as_str().zip(json["seed"].as_str());
    let named = [
        json["key"].as_str().map(from_key),
        daily.map(|(id, seed)| from_key(&format!("{id}:{seed}"))),
        json.get("board").filter(|board| !board.is_null()).map(wire),
    ];
    the_one(named.into_iter().flatten())?.map_or_else(|| wire(json), Ok)
}

/// Some input names its board twice. The two must agree.
fn the_one(
    readings: impl Iterator<Item = Result<PastedBoard, ReadBoardError>>,
) -> Result<Option<PastedBoard>, ReadBoardError> {
    let readings: Vec<_> = readings.collect::<Result<_, _>>()?;
    if readings.windows(2).any(|pair| pair[0].board != pair[1].board) {
        return Err(ReadBoardError::TwoBoards);
    }
    Ok(readings.into_iter().max_by_key(|reading| reading.key.is_some()))
}

fn json_error(error: serde_json::Error) -> ReadBoardError {
    ReadBoardError::Json(error.to_string())
}

fn from_stacks(text: &str) -> Result<Board, ReadBoardError> {
    let stacks: Vec<String> = split_stacks(text)
        .into_iter()
        .map(|stack| stack.chars().filter(|&c| !is_blank(c) && c != '"').collect::<String>())
        .map(|stack| if stack.chars().all(|c| "-–—_.".contains(c)) { String::new() } else { stack })
        .collect();
    let wire = match (text.contains(char::is_alphabetic), text.contains(char::is_numeric)) {
        (true, true) => return Err(ReadBoardError::LettersAndDisks),
        (false, true) => {
            let disk = |c: char| c.to_digit(10).map(|size| size as u8).ok_or(ReadBoardError::NotADisk(c));
            let pegs = stacks.iter().map(|peg| peg.chars().map(disk).collect());
            WireBoard::Hanoi { pegs: pegs.collect::<Result<_, _>>()? }
        }
        (_, false) => WireBoard::Words { tubes: stacks, edition: newest_edition() },
    };
    Ok(wire.try_into()?)
}

/// Only a separator that can be seen may stand for an empty stack by itself: white space at the ends is
/// gone by now, and a blank line is as likely to be a slip.
fn split_stacks(text: &str) -> Vec<&str> {
    const SEPARATORS: [char; 4] = [',', ';', '/', '|'];
    let written = |stack: &&str| !stack.chars().all(is_blank);
    if text.contains(SEPARATORS) {
        text.split(SEPARATORS).collect()
    } else if text.contains(['\n', '\r']) {
        lines(text).filter(written).collect()
    } else if text.contains('\t') {
        text.split('\t').collect()
    } else {
        text.split(is_blank).filter(written).collect()
    }
}
