//! The commands that need no server: `solve`, `verify` and `daily`.

mod input;

use std::io::{self, Write};
use std::process::ExitCode;

use hanoi_race_shared::protocol::{Code, Refusal, ServerMessage};
use hanoi_race_shared::{Board, Budget, Move, PastedBoard, stars};
use jiff::Timestamp;
use serde::Serialize;

use crate::puzzles;

const BOARDS: &str = "\
A board is one of:
  hanoi-5, hanoi-5:SEED, words-medium-e1:SEED   a key
  daily, daily-2026-12-25                       a daily
  OZY,,JOBS,CF,ITS  or  5,124,3                 typed stacks, each from the top down
  a link with ?key= or ?board=, or JSON
  a file that holds one of these, or - for standard input";

const ROUTES: &str = "\
A route is one of:
  '1>3 1>2', '1-3, 1-2', 'A→C A→B', 'AC AB'     typed moves, which count from 1 or A
  numbered lines, such as `solve` prints
  '[[0,2],[0,1]]'                               JSON, which counts from 0
  a file that holds one of these, or - for standard input
Quote a route that has > in it, or the shell will take it for a redirection.";

const STATUSES: &str = "\
Exit status: 0 if solved; 1 if unsolvable, not solved or illegal; 2 if the input cannot be read.";

#[derive(Debug, clap::Subcommand)]
pub enum PuzzleCommand {
    /// Print a proven shortest route for a board
    #[command(after_help = format!("{BOARDS}\n\nPrinted moves count from 1 or A; JSON counts from 0.\n{STATUSES}"))]
    Solve {
        /// A key, a link, JSON, typed stacks, a file or -
        #[arg(allow_hyphen_values = true)]
        board: String,
        /// Print what POST /api/solve would
        #[arg(long)]
        json: bool,
    },
    /// Play a route on a board, and say whether it wins
    #[command(after_help = format!("{BOARDS}\n\n{ROUTES}\n\n{STATUSES}"))]
    Verify {
        /// A key, a link, JSON, typed stacks, a file or -
        #[arg(allow_hyphen_values = true)]
        board: String,
        /// Moves, a file or - [default: the link's route, or standard input]
        #[arg(allow_hyphen_values = true)]
        route: Vec<String>,
        /// Print what POST /api/verify would
        #[arg(long)]
        json: bool,
    },
    /// Print the key of today's word board, or of an earlier day's
    Daily {
        /// YYYY-MM-DD [default: today, in UTC]
        date: Option<String>,
        /// Print what GET /api/daily would
        #[arg(long)]
        json: bool,
    },
}

/// One answer, in both of its forms.
struct Report {
    json: String,
    text: String,
    success: bool,
}

impl Report {
    fn new(answer: &impl Serialize, text: String) -> Self {
        Self { json: serde_json::to_string(answer).expect("wire types are JSON"), text, success: true }
    }
}

impl PuzzleCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (outcome, json) = match self {
            Self::Solve { board, json } => (solve(&board), json),
            Self::Verify { board, mut route, json } => {
                // A route may begin with a bullet, so clap takes whatever follows for more of it.
                let json = route.extract_if(.., |word| word == "--json").count() > 0 || json;
                (verify(&board, &route), json)
            }
            Self::Daily { date, json } => (daily(date.as_deref()), json),
        };
        match outcome {
            Ok(report) => {
                print(if json { &report.json } else { &report.text })?;
                Ok(ExitCode::from(u8::from(!report.success)))
            }
            Err(refusal) => {
                let understood =
                    matches!(refusal.code, Code::Unsolvable | Code::IllegalMove | Code::NotFound);
                if json {
                    print(&serde_json::to_string(&ServerMessage::Error(refusal))?)?;
                } else {
                    writeln!(io::stderr(), "{}", refusal.message)?;
                }
                Ok(ExitCode::from(if understood { 1 } else { 2 }))
            }
        }
    }
}

/// A reader that has seen enough, such as `head`, is no fault.
fn print(text: &str) -> io::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Prints all but the moves as comments, so that `verify` can read the whole of it.
fn solve(board: &str) -> Result<Report, Refusal> {
    let PastedBoard { board, .. } = input::read(board, Code::BadBoard, board_or_daily)?;
    let solution = puzzles::solve_board(&board, &mut Budget::unlimited())?;
    let mut lines = vec![match solution.length {
        0 => format!("# {board} is already won."),
        length => format!("# The shortest route from {board} takes {}.", counted(length, "move")),
    }];
    let width = solution.length.to_string().len();
    let mut position = board;
    for (number, &step) in (1..).zip(&solution.route) {
        position = after(&position, &[step]);
        lines.push(format!("{number:>width$}. {}  # {position}", step.notation(board.game())));
    }
    Ok(Report::new(&solution, lines.join("\n")))
}

fn verify(board: &str, route: &[String]) -> Result<Report, Refusal> {
    let linked = puzzles::route_in_link(board).filter(|_| route.is_empty());
    let argument = if linked.is_some() { String::new() } else { input::route_argument(board, route)? };
    let PastedBoard { key, board } = input::read(board, Code::BadBoard, board_or_daily)?;
    let route = match linked {
        Some(text) => puzzles::pasted_route(&text, &board)?,
        None => input::read(&argument, Code::BadMessage, |text| puzzles::pasted_route(text, &board))?,
    };
    let verdict = puzzles::verify_route(&board, &route)?;

    let (moves, end) = (counted(verdict.moves, "move"), after(&board, &route));
    if !verdict.solved {
        let text = format!("Not solved: after {moves} the board is {end}.");
        return Ok(Report { success: false, ..Report::new(&verdict, text) });
    }
    let shortest = puzzles::solve_board(&board, &mut Budget::unlimited())?.length;
    let mut text = format!("Solved in {moves}, ending on {end}. The shortest route takes {shortest}.");
    if let Some(key) = key {
        let par = key.route().len() as u32;
        let earned = stars(key.game(), verdict.moves, par, shortest, false);
        text += &format!(" Par is {par}, so this earns {}.", counted(earned.into(), "star"));
    }
    Ok(Report::new(&verdict, text))
}

fn daily(date: Option<&str>) -> Result<Report, Refusal> {
    let info = puzzles::daily(date, Timestamp::now())?;
    let key = format!("{}:{}", info.puzzle_id, info.seed);
    let text = format!(
        "date      {}\nkey       {key}\nboard     {}\nshortest  {}\nnext at   {}",
        info.date,
        board_or_daily(&key)?.board,
        info.shortest,
        info.next_at,
    );
    Ok(Report::new(&info, text))
}

fn board_or_daily(text: &str) -> Result<PastedBoard, Refusal> {
    puzzles::pasted_board(text, Timestamp::now())
}

fn after(board: &Board, legal_route: &[Move]) -> Board {
    board.verify(legal_route).expect("the route has been checked")
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
