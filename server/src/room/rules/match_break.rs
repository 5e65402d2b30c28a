//! The break between two rounds of a match, and when it runs out.

use hanoi_race_shared::protocol::Settings;

use super::roster::Roster;
use super::{AT_ONCE, Events};
use crate::room::Moment;
use crate::room::event::Event;

/// Never stored: a break begins again for the first who comes back.
#[derive(Debug, Default)]
pub struct Break {
    /// Its clock does not run before the players have been shown the results.
    is_confirmed: bool,
    /// None while its clock is not running.
    began: Option<Moment>,
    /// The end that everybody was last told of.
    announced: Option<Moment>,
}

impl Break {
    pub fn confirm(&mut self) {
        self.is_confirmed = true;
    }

    pub fn begin_again(&mut self) {
        self.began = None;
    }

    pub fn review_due(&self, roster: &Roster, settings: &Settings) -> Option<Moment> {
        let is_current = self.began.is_some() == self.runs(roster, settings)
            && self.announced == self.end(roster, settings);
        (!is_current).then_some(AT_ONCE)
    }

    /// Starts or stops its clock, and tells of any new end.
    pub fn review(&mut self, roster: &Roster, settings: &Settings, now: Moment, events: &mut Events) {
        self.began = self.runs(roster, settings).then(|| self.began.unwrap_or(now));
        let end = self.end(roster, settings);
        // An end that has come is told by its countdown.
        if std::mem::replace(&mut self.announced, end) != end && end.is_none_or(|end| end > now) {
            events.push(Event::BreakTimed(end.map(|end| end - now)));
        }
    }

    pub fn next_round_due(&self, roster: &Roster, settings: &Settings) -> Option<Moment> {
        self.announced.filter(|_| self.review_due(roster, settings).is_none())
    }

    fn runs(&self, roster: &Roster, settings: &Settings) -> bool {
        self.is_confirmed && settings.auto_start && roster.entrants().next().is_some()
    }

    fn end(&self, roster: &Roster, settings: &Settings) -> Option<Moment> {
        let length = if roster.all_ready() { 0 } else { settings.r#match.as_ref()?.break_ms };
        Some((self.began? + length).max(roster.awaited_until()))
    }
}
