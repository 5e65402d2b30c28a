//! Whether a seed's board is one to set.

use super::solver::solve;
use super::{TUBES, Tier, Tubes, clean_route, crude};
use crate::Budget;

pub(crate) fn fits(tubes: &Tubes, tier: Tier) -> bool {
    let Ok(shortest) = solve(tubes, &mut Budget::unlimited()) else { return false };
    // Edition 1's dailies were chosen by the band alone.
    tier.band().contains(&(shortest.len() as u32))
        && (!tubes.edition().has_familiar_list() || (starts_clean(tubes) && is_fair(tubes, shortest.len())))
}

fn starts_clean(tubes: &Tubes) -> bool {
    !(0..TUBES).any(|tube| crude::is_bad_start(&tubes.letters(tube).collect::<Vec<_>>(), tubes.edition()))
}

/// Whether hints reach the best possible, on three familiar words.
fn is_fair(tubes: &Tubes, shortest: usize) -> bool {
    let lexicon = tubes.edition().lexicon();
    let is_familiar = |end: Tubes| end.words().all(|word| lexicon.is_familiar(&word));
    clean_route(tubes, &mut Budget::unlimited())
        .is_ok_and(|route| route.len() == shortest && tubes.along(&route).last().is_some_and(is_familiar))
}
