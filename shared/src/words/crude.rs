//! What the engine keeps off a board of any edition. Draws depend on these lists, so they never change.

use std::sync::LazyLock;

use super::list::entries;
use super::{Edition, HEIGHT};

const SHORT: &str = include_str!("../../data/e2/offensive-short.txt");
const WORDS: [&str; 3] = [
    include_str!("../../data/e2/offensive.txt"),
    include_str!("../../data/e2/crude.txt"),
    include_str!("../../data/e2/double-meanings.txt"),
];

/// What no hint or rival makes a tube spell, read from the top, in alphabetical order.
pub(super) static AVOIDED: LazyLock<Vec<&[u8]>> = LazyLock::new(|| {
    let mut tubes: Vec<_> = WORDS.into_iter().flat_map(entries).collect();
    // Words are built from the bottom up, so there is no way to PASS but through its last three letters.
    let accepted = &Edition::SECOND.lexicon().accepted;
    let is_needed = |short| accepted.iter().any(|word| word.ends_with(short) && !tubes.contains(&&word[..]));
    let short: Vec<_> = entries(SHORT).filter(|short| !is_needed(short)).collect();
    tubes.extend(short);
    tubes.sort_unstable();
    tubes
});

pub(super) fn is_avoided(tube: &[u8]) -> bool {
    AVOIDED.binary_search(&tube).is_ok()
}

/// Whether no drawn board should start with such a tube.
pub(super) fn is_bad_start(tube: &[u8], edition: Edition) -> bool {
    let is_word = tube.try_into().is_ok_and(|word| edition.lexicon().accepts(word));
    let holds_short = || tube.windows(HEIGHT - 1).any(|part| entries(SHORT).any(|short| short == part));
    is_avoided(tube) || (!is_word && holds_short())
}
