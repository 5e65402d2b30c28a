//! The crude lists, read apart from the engine.

use std::collections::HashSet;
use std::sync::LazyLock;

pub const OFFENSIVE: &str = include_str!("../../../data/e2/offensive.txt");

/// Every four-letter word that a hint should not lead to.
pub static CRUDE: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let milder =
        [include_str!("../../../data/e2/crude.txt"), include_str!("../../../data/e2/double-meanings.txt")];
    milder.into_iter().chain([OFFENSIVE]).flat_map(entries).collect()
});

pub fn short_entries() -> impl Iterator<Item = &'static str> {
    entries(include_str!("../../../data/e2/offensive-short.txt"))
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.starts_with('#'))
}
