//! Which changes are not yet stored, and the one save that may be under way.

use std::collections::{BTreeMap, BTreeSet};

use hanoi_race_shared::protocol::PlayerId;

use crate::room::event::Part;
use crate::room::rules::{Racer, Rules};
use crate::room::{Moment, Parked, RaceHeader, Rename, Save, SavedRace, SavedSeat};

const RETRY_MS: u64 = 500;
/// A save that takes this long counts as delayed, though it may yet succeed.
const LATE_AFTER_MS: u64 = 2000;

/// Saves are numbered from 1.
pub type SaveNumber = u64;

#[derive(Default)]
pub struct PendingSaves {
    unsent: Option<Changes>,
    latest: LatestSave,
    last_sent: SaveNumber,
    last_stored: SaveNumber,
    last_awaited: SaveNumber,
    /// As it is stored, or about to be.
    parked: Option<Parked>,
    /// Whose latest moves are in the journal alone.
    journalled: BTreeSet<PlayerId>,
}

#[derive(Default)]
enum LatestSave {
    #[default]
    Stored,
    /// `late_at` is taken once it has passed.
    UnderWay {
        changes: Changes,
        late_at: Option<Moment>,
    },
    Failed {
        retry_at: Moment,
    },
}

/// Names the parts and does not copy them, so a save that is tried again holds their latest state.
#[derive(Default)]
struct Changes {
    seats: BTreeSet<PlayerId>,
    race: bool,
    parking: bool,
    r#match: bool,
    attempt: bool,
    runs: BTreeSet<PlayerId>,
    amendment: bool,
    /// These are copies, since the room keeps nothing of one who has gone.
    names: BTreeMap<PlayerId, Rename>,
}

impl PendingSaves {
    pub fn new(parked: Option<Parked>) -> Self {
        Self { parked, ..Self::default() }
    }

    pub fn note_journalled(&mut self, player: PlayerId) {
        self.journalled.insert(player);
    }

    pub fn is_parked(&self) -> bool {
        self.parked.is_some()
    }

    /// Loading a room does not read the journal, so a race that is parked has its runs stored whole.
    pub fn set_parked(&mut self, parked: Option<Parked>) {
        if std::mem::replace(&mut self.parked, parked) != parked {
            let changes = self.unsent.get_or_insert_default();
            changes.parking = true;
            if parked.is_some() {
                changes.runs.append(&mut self.journalled);
            }
        }
    }

    pub fn note(&mut self, part: Part, rules: &Rules) {
        let changes = self.unsent.get_or_insert_default();
        match part {
            Part::Header => {}
            Part::Seat(player) => _ = changes.seats.insert(player),
            Part::Name(rename) => {
                changes.seats.extend(rules.roster().seat(rename.player).is_ok().then_some(rename.player));
                changes.names.insert(rename.player, rename);
            }
            Part::Race => changes.race = true,
            Part::Amendment => changes.amendment = true,
            Part::Run(player) => {
                changes.runs.insert(player);
                self.journalled.remove(&player);
            }
            Part::Parking => changes.parking = true,
            Part::Match => changes.r#match = true,
            Part::Attempt => changes.attempt = true,
            Part::Moments => {
                changes.race |= rules.stage().open_race().is_some();
                changes.seats.extend(rules.roster().seats().iter().map(|seat| seat.saved.player));
            }
            Part::AllRuns => {
                let racers = rules.stage().open_race().into_iter().flat_map(|race| &race.racers);
                changes.runs.extend(racers.map(|racer| racer.run.player));
            }
        }
    }

    pub fn note_and_await(&mut self, part: Part, rules: &Rules) {
        self.note(part, rules);
        self.last_awaited = self.last_sent + 1;
    }

    pub fn last_awaited(&self) -> SaveNumber {
        self.last_awaited
    }

    /// The save that a message must wait for.
    pub fn awaited(&self) -> Option<SaveNumber> {
        Some(self.last_awaited).filter(|&save| !self.is_stored(save))
    }

    pub fn is_stored(&self, save: SaveNumber) -> bool {
        save <= self.last_stored
    }

    pub fn has_unsent(&self) -> bool {
        self.unsent.is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_unsent() && matches!(self.latest, LatestSave::Stored)
    }

    pub fn deadline(&self) -> Option<Moment> {
        match self.latest {
            LatestSave::Stored => None,
            LatestSave::UnderWay { late_at, .. } => late_at,
            LatestSave::Failed { retry_at } => Some(retry_at),
        }
    }

    pub fn start_next(&mut self, rules: &Rules, now: Moment) -> Option<Save> {
        let may_start = match self.latest {
            LatestSave::Stored => true,
            LatestSave::UnderWay { .. } => false,
            LatestSave::Failed { retry_at } => retry_at <= now,
        };
        let changes = self.unsent.take_if(|_| may_start)?;
        let save = changes.read_from(rules, self.parked, now);
        self.latest = LatestSave::UnderWay { changes, late_at: Some(now + LATE_AFTER_MS) };
        self.last_sent += 1;
        Some(save)
    }

    /// True once for a save that takes too long.
    pub fn take_late(&mut self, now: Moment) -> bool {
        match &mut self.latest {
            LatestSave::UnderWay { late_at, .. } => late_at.take_if(|late_at| *late_at <= now).is_some(),
            LatestSave::Stored | LatestSave::Failed { .. } => false,
        }
    }

    pub fn succeeded(&mut self) {
        (self.latest, self.last_stored) = (LatestSave::Stored, self.last_sent);
    }

    pub fn failed(&mut self, now: Moment) {
        let failed = std::mem::replace(&mut self.latest, LatestSave::Failed { retry_at: now + RETRY_MS });
        let unsent = self.unsent.get_or_insert_default();
        if let LatestSave::UnderWay { changes, .. } = failed {
            unsent.seats.extend(changes.seats);
            unsent.race |= changes.race;
            unsent.parking |= changes.parking;
            unsent.r#match |= changes.r#match;
            unsent.attempt |= changes.attempt;
            unsent.runs.extend(changes.runs);
            unsent.amendment |= changes.amendment;
            for (player, rename) in changes.names {
                unsent.names.entry(player).or_insert(rename);
            }
        }
    }
}

impl Changes {
    fn read_from(&self, rules: &Rules, parked: Option<Parked>, now: Moment) -> Save {
        let has_race = self.race || self.parking || !self.runs.is_empty();
        let race = rules.stage().latest_race().filter(|_| has_race).map(|(race, results)| {
            // In between its start and its results, a ghost's run follows from the clock.
            let is_due = |Racer { run, .. }: &&Racer| match run.marks.ghost {
                true => results.is_some() || run.log.is_empty() && self.runs.contains(&run.player),
                false => self.runs.contains(&run.player),
            };
            SavedRace {
                header: RaceHeader { started_at: rules.wall(race.header.started_at), ..race.header.clone() },
                runs: race.racers.iter().filter(is_due).map(Racer::saved).collect(),
                results: results.cloned(),
                parked,
            }
        });
        let (mut seats, mut freed_seats) = (Vec::new(), Vec::new());
        for &player in &self.seats {
            match rules.roster().seat(player) {
                Ok(seat) => {
                    let away_since = seat.saved.away_since.map(|since| rules.wall(since));
                    seats.push(SavedSeat { away_since, ..seat.saved.clone() });
                }
                Err(_) => freed_seats.push(player),
            }
        }
        Save {
            at: rules.wall(now),
            header: rules.header(),
            is_racing: rules.stage().open_race().is_some(),
            seats,
            freed_seats,
            race,
            has_parking_changed: self.parking,
            amended: rules
                .stage()
                .latest_race()
                .filter(|_| self.amendment)
                .and_then(|(_, results)| results.cloned()),
            renames: self.names.values().cloned().collect(),
            r#match: rules.latest_match().filter(|_| self.r#match).cloned(),
            attempt: rules.roster().ghosts().challenge().filter(|_| self.attempt).cloned(),
        }
    }
}
