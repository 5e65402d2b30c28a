//! Which changes are not yet stored, and the one save that may be under way.

use std::collections::BTreeSet;

use hanoi_race_shared::protocol::PlayerId;

use super::{Effect, Moment, Room, Save, SavedRace};

const RETRY_MS: u64 = 500;
/// A save that takes this long counts as delayed, though it may yet succeed.
const PATIENCE_MS: u64 = 2000;

/// The room's header is part of every save.
#[derive(Default)]
struct Changes {
    seats: BTreeSet<PlayerId>,
    race: bool,
    runs: BTreeSet<PlayerId>,
}

#[derive(Default)]
pub struct Ledger {
    unsent: Option<Changes>,
    under_way: Option<Changes>,
    /// When the save under way becomes late, or a failed one is tried again.
    due: Moment,
    /// Saves are numbered from 1.
    last_sent: u64,
    last_stored: u64,
    last_awaited: u64,
}

impl Ledger {
    pub fn note_room(&mut self) -> &mut Self {
        self.unsent.get_or_insert_default();
        self
    }

    pub fn note_seat(&mut self, player: PlayerId) -> &mut Self {
        self.unsent.get_or_insert_default().seats.insert(player);
        self
    }

    pub fn note_race(&mut self) -> &mut Self {
        self.unsent.get_or_insert_default().race = true;
        self
    }

    pub fn note_run(&mut self, player: PlayerId) -> &mut Self {
        self.unsent.get_or_insert_default().runs.insert(player);
        self.note_race()
    }

    /// Holds back what is told from here on, until all that is noted so far is stored.
    pub fn before_telling(&mut self) {
        self.last_awaited = self.last_sent + 1;
    }

    pub fn awaited_save(&self) -> Option<u64> {
        (self.last_awaited > self.last_stored).then_some(self.last_awaited)
    }

    pub fn is_clean(&self) -> bool {
        self.unsent.is_none() && self.under_way.is_none()
    }
}

impl Room {
    pub(super) fn settle_saving(&mut self) -> Option<Moment> {
        if self.ledger.under_way.is_none() {
            self.ledger.unsent.as_ref()?;
            if self.now < self.ledger.due {
                return Some(self.ledger.due);
            }
            let changes = self.ledger.unsent.take()?;
            self.effects.push(Effect::Save(Box::new(self.save_of(&changes))));
            self.ledger.under_way = Some(changes);
            self.ledger.last_sent += 1;
            self.ledger.due = self.now + PATIENCE_MS;
        }
        if self.now < self.ledger.due {
            return Some(self.ledger.due);
        }
        self.set_saving_delayed(true);
        None
    }

    pub(super) fn stored(&mut self) {
        self.ledger.under_way = None;
        self.ledger.due = 0;
        self.ledger.last_stored = self.ledger.last_sent;
        self.set_saving_delayed(false);
        self.release_through(self.ledger.last_stored);
    }

    pub(super) fn store_failed(&mut self) {
        let failed = self.ledger.under_way.take().unwrap_or_default();
        let unsent = self.ledger.unsent.get_or_insert_default();
        unsent.seats.extend(failed.seats);
        unsent.race |= failed.race;
        unsent.runs.extend(failed.runs);
        self.ledger.due = self.now + RETRY_MS;
        self.set_saving_delayed(true);
    }

    /// Makes up for whatever the journal may drop.
    pub(super) fn save_runs_whole(&mut self) {
        for racer in self.race.iter().filter(|race| !race.is_over()).flat_map(|race| &race.racers) {
            self.ledger.note_run(racer.run.player);
        }
    }

    fn save_of(&self, changes: &Changes) -> Save {
        let race = self.race.as_ref().filter(|_| changes.race).map(|race| SavedRace {
            header: race.header.clone(),
            runs: changes.runs.iter().filter_map(|&player| Some(race.racer(player)?.run.clone())).collect(),
        });
        Save {
            at: self.now,
            header: self.header.clone(),
            is_racing: self.race.as_ref().is_some_and(|race| !race.is_over()),
            seats: changes
                .seats
                .iter()
                .filter_map(|&player| Some(self.seat(player)?.saved.clone()))
                .collect(),
            freed_seats: changes
                .seats
                .iter()
                .copied()
                .filter(|&player| self.seat(player).is_none())
                .collect(),
            race,
        }
    }
}
