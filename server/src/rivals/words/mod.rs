//! A rival at a word board: it reads, picks three words that it knows, and builds them one at a time.
//!
//! - `vocabulary` says which words it looks for and which it avoids.
//! - `plan` finds the moves that build given words.

mod plan;
mod vocabulary;

use hanoi_race_shared::{Board, Move, Spelling};
use rand::RngExt;
use rand::seq::IndexedRandom;

use self::plan::Plan;
use self::vocabulary::Vocabulary;
use super::run::Run;

/// Upper-case ASCII, top tile first.
type Word = [u8; 4];

/// Against a plain move. No move in Words is made from habit.
const EFFORT: f64 = 1.3;
/// The most plans tried beyond the level's own number, while each shows a word that it should not.
const SPARE_PLANS: usize = 60;

pub fn play(run: &mut Run, spelling: &Spelling) {
    let vocabulary = Vocabulary::for_tiles(spelling);
    if vocabulary.triples.is_empty() || run.board().is_won() {
        return;
    }
    run.think(16.0);
    if run.errs(run.skill.false_start) {
        start_falsely(run, &vocabulary);
    }
    let route = choose_route(run, &vocabulary);
    // A board that is further from its words takes longer to see through.
    run.think(0.5 * route.len() as f64);
    follow(run, &route, &vocabulary);
}

/// Builds a word that is easy to see, only to find that the other letters make no two words.
fn start_falsely(run: &mut Run, vocabulary: &Vocabulary) {
    let start = Plan::at(run.board());
    let glimpsed = vocabulary.dead_ends.sample(&mut run.random, 4);
    let Some(&word) = glimpsed.min_by_key(|&&word| start.guess_moves(&[word])) else { return };
    let mut route = start.build(&[word], run);
    if !cut_at_win(run.board(), &mut route) && keeps_off(run.board(), &route, |tube| vocabulary.avoids(tube))
    {
        follow(run, &route, vocabulary);
    }
}

/// The shortest of a few plans. A better player compares more, and is likelier to see the nearest words.
fn choose_route(run: &mut Run, vocabulary: &Vocabulary) -> Vec<Move> {
    // Rounded by chance, since the step from one plan to two would otherwise fall between two levels.
    let (board, plans) = (run.board(), (run.skill.plans + run.random.random::<f64>()) as usize);
    let start = Plan::at(board);
    let mut seen: Vec<_> = vocabulary.triples.sample(&mut run.random, 3 * plans).collect();
    seen.sort_by_cached_key(|words| start.guess_moves(*words));

    let mut best: Option<Vec<Move>> = None;
    let mut last_resort = Vec::new();
    for tried in 0..plans + SPARE_PLANS {
        let words = if tried < plans {
            // Mostly those that look nearest.
            seen[(run.random.random::<f64>().powi(3) * seen.len().min(plans) as f64) as usize]
        } else if best.is_none() {
            &vocabulary.triples[run.random.random_range(..vocabulary.triples.len())]
        } else {
            break;
        };
        let mut route = start.clone().build(words, run);
        let shorter = best.as_ref().is_none_or(|best| route.len() < best.len());
        if shorter && cut_at_win(board, &mut route) {
            if keeps_off(board, &route, |tube| vocabulary.avoids(tube)) {
                best = Some(route);
            } else if keeps_off(board, &route, Spelling::is_crude) {
                last_resort = route;
            }
        }
    }
    best.unwrap_or(last_resort)
}

/// Whether the route wins. It may do so early, on other words than were meant, and then it ends there.
fn cut_at_win(mut board: Board, route: &mut Vec<Move>) -> bool {
    let win = route.iter().position(|&step| board.play(step).is_ok() && board.is_won());
    win.inspect(|last| route.truncate(last + 1)).is_some()
}

/// Whether the route neither spells an avoided word nor wins with one that was there from the start.
fn keeps_off(mut board: Board, route: &[Move], avoids: impl Fn(&[u8]) -> bool) -> bool {
    let spells_none =
        route.iter().all(|&step| board.play(step).is_ok() && !avoids(&letters_in(board, step.to)));
    spells_none && !(board.is_won() && shows(board, avoids))
}

fn follow(run: &mut Run, route: &[Move], vocabulary: &Vocabulary) {
    for &step in route {
        run.think(0.3);
        run.play_or_slip(step, EFFORT, |board| shows(board, |tube| vocabulary.avoids(tube)));
        if letters_in(run.board(), step.to).try_into().is_ok_and(|word| vocabulary.knows(word)) {
            run.think(3.0);
        }
    }
}

fn shows(board: Board, avoids: impl Fn(&[u8]) -> bool) -> bool {
    (0..board.stack_count()).any(|tube| avoids(&letters_in(board, tube)))
}

/// Top first.
fn letters_in(board: Board, tube: u8) -> Vec<u8> {
    Spelling::of(board).and_then(|spelling| spelling.tubes.into_iter().nth(tube.into())).unwrap_or_default()
}
