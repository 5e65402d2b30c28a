//! Where players' names stand, so that a new name reaches all of those places.

use hanoi_race_shared::protocol::{MatchView, PlayerId, Results};

#[derive(Clone, Debug)]
pub struct Rename {
    pub player: PlayerId,
    pub name: String,
}

impl Rename {
    pub(super) fn apply<'a>(&self, names: impl IntoIterator<Item = (PlayerId, &'a mut String)>) {
        for (_, name) in names.into_iter().filter(|&(player, _)| player == self.player) {
            name.clone_from(&self.name);
        }
    }
}

pub fn names_in(results: &mut Results) -> impl Iterator<Item = (PlayerId, &mut String)> {
    let standings = results.standings.iter_mut().map(|one| (one.player, &mut one.name));
    let away = results.away.iter_mut().map(|one| (one.player, &mut one.name));
    standings.chain(away).chain(results.r#match.iter_mut().flat_map(names_in_table))
}

pub fn names_in_table(view: &mut MatchView) -> impl Iterator<Item = (PlayerId, &mut String)> {
    view.table.iter_mut().map(|row| (row.player, &mut row.name))
}
