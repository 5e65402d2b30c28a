//! What the rules do by themselves, once its time has come or its condition holds.

use super::hosts::StandInRule;
use super::{AT_ONCE, Events, Rules, Stage};
use crate::room::Moment;

#[derive(Clone, Copy)]
pub enum Deadline {
    Host,
    Ghosts,
    Break,
    NextPuzzle,
    Stage,
}

impl Deadline {
    /// In any order. Each deadline is worked out from the state, and all are checked again after one is met.
    pub const ALL: [Self; 5] = [Self::Host, Self::Ghosts, Self::Break, Self::NextPuzzle, Self::Stage];
}

impl Rules {
    /// When the rules next need an `Input::Tick`.
    pub fn deadline(&self) -> Option<Moment> {
        Deadline::ALL.into_iter().filter_map(|deadline| self.due(deadline)).min()
    }

    pub fn meet_deadlines(
        &mut self,
        deadlines: [Deadline; Deadline::ALL.len()],
        now: Moment,
        events: &mut Events,
    ) {
        while let Some(deadline) =
            deadlines.into_iter().find(|&deadline| self.due(deadline).is_some_and(|due| due <= now))
        {
            match deadline {
                Deadline::Host => self.hosts.review(&self.roster, self.stand_in_rule(), now, events),
                Deadline::Ghosts => self.stage.move_ghosts(self.roster.ghosts(), now, events),
                Deadline::Break => {
                    let match_break = self.match_break.as_mut().expect("only a break is due for review");
                    match_break.review(&self.roster, &self.settings, now, events);
                }
                Deadline::NextPuzzle => self.review_next_puzzle(now, events),
                Deadline::Stage => self.next_stage(now, events),
            }
        }
    }

    fn due(&self, deadline: Deadline) -> Option<Moment> {
        match (deadline, &self.stage) {
            (Deadline::Host, _) => self.hosts.review_due(&self.roster, self.stand_in_rule()),
            (Deadline::Ghosts, Stage::Racing(race)) => race.ghost_move_due(self.roster.ghosts()),
            (Deadline::Ghosts, _) => None,
            (Deadline::Break, _) => self.match_break.as_ref()?.review_due(&self.roster, &self.settings),
            (Deadline::NextPuzzle, _) => self.next_puzzle.until,
            (Deadline::Stage, Stage::Idle { .. }) => match &self.match_break {
                Some(match_break) => match_break.next_round_due(&self.roster, &self.settings),
                None if self.is_attempt() => self.owed_race_due(),
                None => (self.settings.auto_start && self.roster.all_ready() && self.roster.has_quorum())
                    .then(|| self.roster.reloading_until()),
            },
            (Deadline::Stage, Stage::Countdown(countdown)) => {
                let may_end = countdown.drawn.is_some() && countdown.is_confirmed;
                countdown.ends_at.filter(|_| may_end).map(|due| self.unless_match_ends(due))
            }
            (Deadline::Stage, Stage::Starting(_)) => None,
            (Deadline::Stage, Stage::Racing(race)) => {
                Some(self.unless_match_ends(race.end_due(&self.roster, self.limits.away_grace).0))
            }
            (Deadline::Stage, Stage::Ending(ending)) => Some(ending.results_due()),
        }
    }

    fn unless_match_ends(&self, due: Moment) -> Moment {
        if self.is_match_ending { AT_ONCE } else { due }
    }

    pub(super) fn stand_in_rule(&self) -> StandInRule {
        if self.settings.auto_start { StandInRule::After(self.limits.host_grace) } else { StandInRule::Never }
    }
}
