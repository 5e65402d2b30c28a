//! What the rules do by themselves, once its time has come or its condition holds.

use super::hosts::StandInRule;
use super::{AT_ONCE, Events, Rules, Stage};
use crate::room::Moment;

#[derive(Clone, Copy)]
pub enum Deadline {
    Host,
    Ghosts,
    Stage,
}

impl Deadline {
    /// In any order. Each deadline is worked out from the state, and all are checked again after one is met.
    pub const ALL: [Self; 3] = [Self::Host, Self::Ghosts, Self::Stage];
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
                Deadline::Stage => self.next_stage(now, events),
            }
        }
    }

    fn due(&self, deadline: Deadline) -> Option<Moment> {
        match (deadline, &self.stage) {
            (Deadline::Host, _) => self.hosts.review_due(&self.roster, self.stand_in_rule()),
            (Deadline::Ghosts, Stage::Racing(race)) => race.ghost_move_due(self.roster.ghosts()),
            (Deadline::Ghosts, Stage::Idle { .. } | Stage::Countdown(_) | Stage::Starting(_)) => None,
            (Deadline::Stage, Stage::Idle { .. }) => {
                (self.settings.auto_start && self.roster.all_ready()).then_some(AT_ONCE)
            }
            (Deadline::Stage, Stage::Countdown(countdown)) => {
                countdown.puzzle.as_ref().and(countdown.ends_at)
            }
            (Deadline::Stage, Stage::Starting(_)) => None,
            (Deadline::Stage, Stage::Racing(race)) => {
                Some(race.end_due(&self.roster, self.limits.away_grace))
            }
        }
    }

    pub(super) fn stand_in_rule(&self) -> StandInRule {
        if self.settings.auto_start { StandInRule::After(self.limits.host_grace) } else { StandInRule::Never }
    }
}
