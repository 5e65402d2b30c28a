//! A room for one attempt: one seat, one race, and nothing to change.

use hanoi_race_shared::protocol::{Code, Refusal};

use super::{Action, Events, HostAction, Rules, wrong_phase};
use crate::room::event::Event;
use crate::room::{ATTEMPT_PLAYER, Attempt, Challenge, Lineup, Moment, Outcome, Rename};

impl Rules {
    pub fn is_attempt(&self) -> bool {
        self.attempt.is_some()
    }

    /// A countdown is not stored, so after a restart an attempt can have begun and have no race.
    pub fn owes_a_race(&self) -> bool {
        self.attempt == Some(Attempt::Begun) && self.schedule.races == 0
    }

    pub(super) fn expect_open_to_newcomers(&self) -> Outcome {
        if self.is_attempt() {
            return Err(Refusal::new(Code::RoomLocked, "This room is for one player's attempt."));
        }
        Ok(())
    }

    pub(super) fn expect_allowed_in_attempt(&self, action: &Action) -> Outcome {
        match (self.attempt, action) {
            (None, _)
            | (_, Action::Move(_) | Action::Hint | Action::Resign | Action::Ready(_))
            | (Some(Attempt::Waiting), Action::AsHost(HostAction::Start)) => Ok(()),
            (Some(Attempt::Begun), Action::AsHost(HostAction::Start)) => {
                Err(wrong_phase("There is one attempt at each board, and you have started yours."))
            }
            (Some(_), _) => Err(wrong_phase("This room is for one attempt, and cannot be changed or left.")),
        }
    }

    /// Does nothing in any other room.
    pub(super) fn begin_attempt(&mut self, events: &mut Events) {
        if self.attempt == Some(Attempt::Waiting) {
            self.attempt = Some(Attempt::Begun);
            events.push(Event::AttemptChanged);
        }
    }

    /// The name and the ghosts stay as they are from the start on.
    pub(super) fn line_up(&mut self, Lineup { token_hash, entrants }: Lineup, events: &mut Events) {
        self.roster.set_token_hash(ATTEMPT_PLAYER, token_hash);
        let Some((name, ghosts)) = entrants.filter(|_| self.attempt == Some(Attempt::Waiting)) else {
            return;
        };
        if self.roster.seat(ATTEMPT_PLAYER).is_ok_and(|seat| seat.saved.name != name) {
            let rename = Rename { player: ATTEMPT_PLAYER, name };
            self.set_name(&rename);
            events.push(Event::Renamed(rename));
        }
        if self.roster.ghosts().challenge().is_some_and(|old| old.ghosts != ghosts) {
            let challenge = self.roster.remove_ghosts(events).map(|old| Challenge { ghosts, ..old });
            self.roster.add_ghosts(Vec::new(), challenge, events);
            events.push(Event::AttemptChanged);
        }
    }

    /// As soon as its player is back, or has had the time to come back.
    pub(super) fn owed_race_due(&self) -> Option<Moment> {
        self.owes_a_race().then(|| self.roster.awaited_until())
    }
}
