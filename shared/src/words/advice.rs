//! The route that hints follow: the shortest that spells nothing crude, in familiar words among equals.

use std::cmp::Reverse;

use super::crude::{self, AVOIDED};
use super::solver::{solve, solve_avoiding};
use super::{TUBES, Tubes, Word};
use crate::{Budget, Move, SolveError};

pub(crate) fn clean_route(start: &Tubes, budget: &mut Budget) -> Result<Vec<Move>, SolveError> {
    match solve_avoiding(start, &AVOIDED, budget) {
        // No setter's word is crude, so only a typed board can have no clean win.
        Err(SolveError::Unsolvable) => solve(start, budget),
        Ok(route) if wins_early(start, &route) => break_up_first(start, budget),
        found => found,
    }
}

/// A crude word that is there already can win the game before the route has come to take it apart.
fn wins_early(start: &Tubes, route: &[Move]) -> bool {
    start.along(route).take(route.len().saturating_sub(1)).any(|tubes| tubes.is_won())
}

fn break_up_first(start: &Tubes, budget: &mut Budget) -> Result<Vec<Move>, SolveError> {
    let is_crude = |tube: u8| start.word(tube.into()).is_some_and(|word| crude::is_avoided(&word));
    let mut routes = Vec::new();
    for (step, next) in start.successors().filter(|(step, _)| is_crude(step.from)) {
        let spells_another = crude::is_avoided(&next.letters(step.to.into()).collect::<Vec<_>>());
        if !spells_another {
            routes.push([vec![step], clean_route(&next, budget)?].concat());
        }
    }
    routes.into_iter().min_by_key(Vec::len).map_or_else(|| solve(start, budget), Ok)
}

/// A word that the route ends on and the board does not spell yet: a familiar one, and the first to be built.
pub(crate) fn word_to_aim_for(start: &Tubes, route: &[Move]) -> Option<String> {
    let end = start.along(route).last()?;
    let spelled: Vec<Word> = start.words().collect();
    let built = (0..TUBES).filter_map(|tube| {
        Some((end.word(tube)?, route.iter().rposition(|step| usize::from(step.to) == tube)?))
    });
    let is_familiar = |word| start.edition().lexicon().is_familiar(&word);
    // If all that is missing is a second of some word, that word is the answer.
    let (word, _) =
        built.max_by_key(|&(word, done)| (!spelled.contains(&word), is_familiar(word), Reverse(done)))?;
    Some(super::text(&word))
}
