//! Answers about puzzles that need neither a room nor the store, the same over HTTP and on the command line.

use hanoi_race_shared::protocol::{
    Code, DailyInfo, HintedRoute, ReadRequest, Reading, Refusal, Solution, Verdict,
};
use hanoi_race_shared::{
    Board, Budget, Choice, DrawError, Key, KeyError, Move, PastedBoard, ReadBoardError, SolveError,
    read_board, read_route,
};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::Value;

use crate::day::day_of;

/// A shortest route for the `board` or `key` of a request.
pub fn solve(body: &Value, budget: &mut Budget) -> Result<Solution, Refusal> {
    let board = board_of(body)?;
    match body["hint"] {
        Value::Null | Value::Bool(false) => solve_board(&board, budget),
        Value::Bool(true) => {
            let shortest = board.solve(budget).map_err(unsolved)?;
            let hint = board.hinted_route(budget).map_err(unsolved)?;
            Ok(Solution { hint: Some(hint.clone()), ..solution(shortest, Some(hint)) })
        }
        _ => Err(Refusal::new(Code::BadMessage, "\"hint\" is true or false.")),
    }
}

pub fn solve_board(board: &Board, budget: &mut Budget) -> Result<Solution, Refusal> {
    let shortest = board.solve(budget).map_err(unsolved)?;
    Ok(solution(shortest, board.hinted_route(budget).ok()))
}

/// Of equally short routes, the hinted one has the better words.
fn solution(shortest: Vec<Move>, hint: Option<HintedRoute>) -> Solution {
    let route = hint.map(|hint| hint.route).filter(|route| route.len() == shortest.len()).unwrap_or(shortest);
    Solution { length: route.len() as u32, route, hint: None }
}

fn unsolved(error: SolveError) -> Refusal {
    match error {
        SolveError::Unsolvable => refusal(Code::Unsolvable, error),
        SolveError::OverBudget => refusal(Code::Busy, error),
    }
}

/// Judges the `route` of a request on its `board` or `key`.
pub fn verify(body: &Value) -> Result<Verdict, Refusal> {
    let board = board_of(body)?;
    let route = match &body["route"] {
        Value::Null => return Err(Refusal::new(Code::BadMessage, "Give a route, such as [[0,2],[0,1]].")),
        Value::String(typed) => pasted_route(typed, &board)?,
        json => pasted_route(&json.to_string(), &board)?,
    };
    verify_route(&board, &route)
}

pub fn verify_route(board: &Board, route: &[Move]) -> Result<Verdict, Refusal> {
    let end = board
        .verify(route)
        .map_err(|illegal| Refusal { n: Some(illegal.step as u32), ..refusal(Code::IllegalMove, illegal) })?;
    Ok(Verdict { solved: end.is_won(), moves: route.len() as u32 })
}

pub fn read(request: &ReadRequest, now: Timestamp) -> Result<Reading, Refusal> {
    let PastedBoard { key, board } = pasted_board(&request.board, now)?;
    let linked = route_in_link(&request.board).filter(|_| request.route.trim().is_empty());
    Ok(Reading { key, board, route: pasted_route(linked.as_ref().unwrap_or(&request.route), &board)? })
}

/// A link to a claim holds its route beside its board.
pub fn route_in_link(text: &str) -> Option<String> {
    let (_, query) = text.trim().split('#').next()?.split_once('?')?;
    url::form_urlencoded::parse(query.as_bytes())
        .find(|(name, _)| name == "route")
        .map(|(_, route)| route.into())
}

/// The daily of a date, or of today.
pub fn daily(date: Option<&str>, now: Timestamp) -> Result<DailyInfo, Refusal> {
    let date = daily_date(date, now)?;
    let key = Key::daily(date);
    daily_info(date, &key, solve_board(&key.board(), &mut Budget::unlimited())?.length)
}

pub fn daily_date(date: Option<&str>, now: Timestamp) -> Result<Date, Refusal> {
    let today = day_of(now);
    let date = match date.map(|date| format!("daily-{date}").parse()) {
        None => today,
        Some(Ok(Choice::DailyOn(date))) => date,
        Some(_) => return Err(refusal(Code::BadMessage, KeyError::Date)),
    };
    expect_out(&Choice::DailyOn(date), today)?;
    Ok(date)
}

pub fn expect_out(choice: &Choice, today: Date) -> Result<(), Refusal> {
    choice
        .future_daily(today)
        .map_or(Ok(()), |date| Err(refusal(Code::NotFound, DrawError::FutureDaily(date))))
}

pub fn daily_info(date: Date, key: &Key, shortest: u32) -> Result<DailyInfo, Refusal> {
    let next_at = TimeZone::UTC
        .to_timestamp(date.into())
        .and_then(|midnight| midnight.checked_add(SignedDuration::from_hours(24)))
        .map_err(|_| refusal(Code::BadMessage, KeyError::Date))?;
    let key = key.to_string();
    let (puzzle_id, seed) = key.split_once(':').expect("a word board's key has a seed");
    Ok(DailyInfo { date, puzzle_id: puzzle_id.to_owned(), seed: seed.to_owned(), shortest, next_at })
}

/// A daily that is out is a board too.
pub fn pasted_board(text: &str, now: Timestamp) -> Result<PastedBoard, Refusal> {
    let date = match read_board(text) {
        Err(ReadBoardError::Choice(Choice::Daily)) => None,
        Err(ReadBoardError::Choice(Choice::DailyOn(date))) => Some(date.to_string()),
        other => return other.map_err(unreadable_board),
    };
    Ok(Key::daily(daily_date(date.as_deref(), now)?).into())
}

fn unreadable_board(error: ReadBoardError) -> Refusal {
    let about_a_key = matches!(error, ReadBoardError::Key(_) | ReadBoardError::Choice(_));
    refusal(if about_a_key { Code::BadKey } else { Code::BadBoard }, error)
}

pub fn pasted_route(text: &str, board: &Board) -> Result<Vec<Move>, Refusal> {
    read_route(text, board).map_err(|error| refusal(Code::BadMessage, error))
}

fn board_of(body: &Value) -> Result<Board, Refusal> {
    let named = match &body["key"] {
        Value::Null => None,
        Value::String(key) => Some(key.parse::<Key>().map_err(|error| refusal(Code::BadKey, error))?.board()),
        _ => return Err(refusal(Code::BadKey, KeyError::NotAKey)),
    };
    let given = match &body["board"] {
        Value::Null => None,
        Value::String(pasted) => Some(read_board(pasted).map_err(unreadable_board)?.board),
        json => Some(Board::deserialize(json).map_err(|error| {
            let cause = error.to_string();
            Refusal::new(Code::BadBoard, format!("This is not a board: {}.", cause.trim_end_matches('.')))
        })?),
    };
    match (named, given) {
        (Some(named), Some(given)) if named != given => {
            Err(refusal(Code::BadMessage, ReadBoardError::TwoBoards))
        }
        (Some(board), _) | (_, Some(board)) => Ok(board),
        (None, None) => Err(Refusal::new(Code::BadMessage, "Send a JSON object with a board or a key.")),
    }
}

fn refusal(code: Code, cause: impl ToString) -> Refusal {
    Refusal::new(code, cause.to_string())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn tubes(tubes: [&str; 5]) -> Value {
        json!({"game": "words", "tubes": tubes, "edition": 1})
    }

    #[test]
    fn a_board_may_be_json_or_pasted_or_named_by_its_key() {
        for (body, length) in [
            (json!({"board": tubes(["OZY", "", "JOBS", "CF", "ITS"])}), 2),
            (json!({"board": "ozy,,jobs,cf,its"}), 2),
            (json!({"key": "hanoi-5:demo"}), 23),
            (json!({"key": "hanoi-5:demo", "board": "5,124,3"}), 23),
        ] {
            assert_eq!(solve(&body, &mut Budget::unlimited()).unwrap().length, length, "{body}");
        }
    }

    #[test]
    fn each_fault_of_a_solve_has_its_code() {
        for (body, code) in [
            (json!([]), Code::BadMessage),
            (json!({}), Code::BadMessage),
            (json!({"key": "hanoi-3", "board": "5,124,3"}), Code::BadMessage),
            (json!({"key": "hanoi-9"}), Code::BadKey),
            (json!({"key": 3}), Code::BadKey),
            (json!({"board": tubes(["OZY", "", "", "", ""])}), Code::BadBoard),
            (json!({"board": {"game": "chess"}}), Code::BadBoard),
            (json!({"board": tubes(["QQQQ", "XXXX", "ZZZZ", "", ""])}), Code::Unsolvable),
        ] {
            assert_eq!(solve(&body, &mut Budget::unlimited()).unwrap_err().code, code, "{body}");
        }
        let starved = solve(&json!({"key": "words-hard-e1:demo"}), &mut Budget::new(10));
        assert_eq!(starved.unwrap_err().code, Code::Busy);
    }

    #[test]
    fn a_route_is_judged_and_an_illegal_step_is_named() {
        let judge = |route: Value| verify(&json!({"key": "hanoi-3", "route": route}));
        assert_eq!(judge(json!("AC AB CB AC BA BC AC")), Ok(Verdict { solved: true, moves: 7 }));
        assert_eq!(judge(json!([[0, 2]])), Ok(Verdict { solved: false, moves: 1 }));
        assert_eq!(judge(json!([[0, 2], [0]])).unwrap_err().code, Code::BadMessage);
        assert_eq!(judge(Value::Null).unwrap_err().code, Code::BadMessage);

        let illegal = judge(json!([[0, 2], [0, 2]])).unwrap_err();
        assert_eq!((illegal.code, illegal.n), (Code::IllegalMove, Some(2)));
        assert_eq!(illegal.message, "Step 2 (A→C) is illegal. Disk 2 cannot go on the smaller disk 1.");
    }

    #[test]
    fn the_daily_changes_at_midnight_utc() {
        let midnight: Timestamp = "2026-12-26T00:00:00Z".parse().unwrap();
        let just_before = midnight - SignedDuration::from_millis(1);
        let christmas = daily(None, just_before).unwrap();
        assert_eq!((christmas.date.to_string().as_str(), christmas.next_at), ("2026-12-25", midnight));
        assert_eq!(daily(Some("2026-12-25"), midnight), Ok(christmas));
        assert_eq!(daily(Some("2026-12-26"), just_before).unwrap_err().code, Code::NotFound);
        assert_eq!(daily(None, midnight).unwrap().date.to_string(), "2026-12-26");
        for date in ["", "2026-02-30", "20261225", "25/12/2026", "2026-12-25T00:00"] {
            assert_eq!(daily(Some(date), midnight).unwrap_err().code, Code::BadMessage, "{date}");
        }
    }
}
