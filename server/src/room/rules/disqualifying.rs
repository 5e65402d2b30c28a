//! Striking out a run, in the race under way or in the latest results.

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal, StoppedBy};

use super::race::{EndedRace, Race};
use super::roster::Roster;
use super::stage::Countdown;
use super::{Events, Rules, Stage, scoring, wrong_phase};
use crate::ids::Id;
use crate::room::event::{Event, Need};
use crate::room::{Match, Moment, Outcome};

impl Rules {
    /// `meant` is the race that the host had in mind, if they say.
    pub(super) fn disqualify(
        &mut self,
        player: PlayerId,
        meant: Option<&str>,
        now: Moment,
        events: &mut Events,
    ) -> Outcome {
        let (race, _) = self.stage.latest_race().ok_or_else(|| wrong_phase("There has been no race yet."))?;
        if meant.is_some_and(|id| Id::parse(id) != Some(race.header.id)) {
            return Err(wrong_phase("Another race has started since, so those results stand."));
        } else if race.racer(player).is_none() {
            return Err(Refusal::new(Code::NotFound, format!("Player {player} was not in that race.")));
        } else if race.header.is_disqualified(player) {
            return Ok(());
        }
        let (roster, current) = (&mut self.roster, self.r#match.as_deref_mut());
        match &mut self.stage {
            Stage::Starting(race) | Stage::Racing(race) => {
                let was_first = race.first_to_finish().is_some_and(|first| first.run.player == player);
                strike_out(race, player, events);
                if was_first {
                    race.put_off_last_call(self.settings.last_call_ms, now, events);
                }
            }
            Stage::Ending(ending) => strike_out(&mut ending.race, player, events),
            Stage::Idle { last: Some(last) } => amend(last, player, roster, current, events),
            Stage::Countdown(Countdown { last: Some(last), r#match: next, is_confirmed, .. }) => {
                amend(last, player, roster, current, events);
                if let Some(next) = next.as_mut().filter(|next| !next.ended.is_empty()) {
                    next.amend_round(last);
                    events.push(Event::MatchChanged(Box::new(next.view())));
                }
                // A save reads the latest race, so the next must not start before this one is stored.
                *is_confirmed = false;
                events.push(Event::Needs(Need::Confirmation));
            }
            Stage::Idle { last: None } | Stage::Countdown(_) => unreachable!("there is a latest race"),
        }
        Ok(())
    }
}

/// Nobody should have to wait for a person whose run cannot count. A ghost plays on, as nobody waits for it.
fn strike_out(race: &mut Race, player: PlayerId, events: &mut Events) {
    if let Some(active) = race.active(player).ok().filter(|active| !active.racer.run.marks.ghost) {
        active.racer.resign(StoppedBy::Removal, events);
    }
    race.header.disqualified.push(player);
    events.push(Event::Disqualified { player });
}

fn amend(
    ended: &mut EndedRace,
    player: PlayerId,
    roster: &mut Roster,
    current: Option<&mut Match>,
    events: &mut Events,
) {
    let old = ended.results.clone();
    ended.race.header.disqualified.push(player);
    scoring::place(&mut ended.results, &ended.race.header.disqualified);
    roster.rescore(Some(&old), &ended.results, events);
    if let Some(current) = current {
        current.amend_round(ended);
        ended.results.r#match = Some(current.view());
        events.push(Event::MatchAdvanced);
    }
    events.push(Event::Amended(Box::new(ended.results.clone())));
}
