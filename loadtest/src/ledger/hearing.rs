//! Checks each event that a member hears against what was sent, and times it.

use std::time::Instant;

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{Moved, Phase, PlayerId, Results};

use super::race::Race;
use super::view::{Role, View};
use super::{Checked, Finding, HOST, Ledger, Stage};
use crate::net::{Event, Finished, Refusal, Started};
use crate::tally::{Count, Fault, Tally, Wait};

impl Ledger {
    pub fn hear(&mut self, member: usize, event: Event, now: Instant, tally: &mut Tally) {
        if self.stage == Stage::Closed {
            return;
        }
        let checked = match event {
            Event::Moved(moved) => self.moved(member, moved, now, tally),
            Event::Welcome(welcome) => self.welcomed(member, welcome, now, tally),
            Event::Countdown(countdown) => self.countdown(member, &countdown.racers),
            Event::Started(started) => self.started(member, &started, now, tally),
            Event::Finished(finished) => self.finished(member, &finished),
            Event::Results(results) => self.results(member, &results, tally),
            Event::Refused(refusal) => self.refused(member, &refusal),
            Event::Saving => {
                self.recent.iter_mut().for_each(|race| race.was_unsaved = true);
                Ok(())
            }
            Event::Presence(_) => Ok(()),
        };
        if let Err(Finding { fault, times, what }) = checked {
            tally.fault(fault, times, || format!("{}: {what}", self.name(member)));
        }
    }

    fn moved(&mut self, member: usize, moved: Moved, now: Instant, tally: &mut Tally) -> Checked {
        let (seat, audience) = (self.seat_of(moved.player)?, self.audience);
        let view = &self.views[member];
        let heard_before = view.moves[seat];
        if moved.n <= heard_before {
            let was_resent = seat == member && moved.n <= view.resent_to;
            return if was_resent {
                Ok(())
            } else {
                Err(Finding::new(Fault::Repeated, format!("{moved:?}")))
            };
        }
        let (view, race) = self.racing(member, "a move")?;
        let wrong = |what: &str| Finding::new(Fault::Wrong, format!("{moved:?} {what}"));
        let place = view.moves.iter().sum();
        let log = &mut race.runs[seat].log;
        let index = moved.n as usize - 1;
        let earlier_ms = index.checked_sub(1).and_then(|index| log.get(index)?.stamp).map_or(0, |(ms, _)| ms);
        let sent = log.get_mut(index).ok_or_else(|| wrong("was never sent"))?;
        view.moves[seat] = moved.n;
        (view.clock_ms, sent.told_ms) = (view.clock_ms.max(moved.ms), moved.ms);
        tally.count(Count::DeliveriesChecked);

        if sent.due.measured {
            tally.count(Count::Deliveries);
            let latency = now.saturating_duration_since(sent.due.at);
            match view.role {
                Role::Player if seat != member => tally.time(Wait::Rival, latency),
                Role::Player => tally.time(Wait::OwnAck, latency),
                Role::Spectator => {
                    tally.time(Wait::Spectator, latency);
                    let first = *sent.first_spectator.get_or_insert(now);
                    sent.spectators += 1;
                    if audience > 1 && sent.spectators == audience {
                        tally.time(Wait::AudiencePass, now.saturating_duration_since(first));
                    }
                }
                Role::SlowReader => {}
            }
        }
        sent.acknowledged |= seat == member;

        let skipped = moved.n - heard_before - 1;
        view.has_gap |= skipped > 0;
        Finding::lost(skipped.into(), "a player's move numbers skip")?;
        let step = sent.step;
        let made = Move { from: moved.from, to: moved.to };
        if (made, moved.undo, moved.left) != (step.made, step.undo, step.after.left()) {
            return Err(wrong(&format!("was sent as {:?}, leaving {:?}", step.made, step.after.left())));
        }
        if race.shaken || view.has_gap {
            sent.stamp = sent.stamp.filter(|_| !race.shaken);
            return Ok(());
        }
        let (ms, first_place) = *sent.stamp.get_or_insert((moved.ms, place));
        if moved.ms != ms || moved.ms < earlier_ms {
            return Err(wrong("goes back in time, or has another time for others"));
        }
        if place != first_place {
            view.has_gap = true;
            let what = format!("{moved:?} came after {place} moves, and after {first_place} for others");
            return Err(Finding::new(Fault::Reordered, what));
        }
        Ok(())
    }

    fn countdown(&mut self, member: usize, racers: &[PlayerId]) -> Checked {
        let player = self.players.get(member).copied().flatten();
        let unheard = self.unheard_of_race(member);
        let view = &mut self.views[member];
        view.phase = Phase::Countdown;
        view.is_racer = player.is_some_and(|player| racers.contains(&player));
        Finding::lost(unheard, "a countdown came before the results")
    }

    fn started(&mut self, member: usize, started: &Started, now: Instant, tally: &mut Tally) -> Checked {
        let (unheard, known) = (self.unheard_of_race(member), self.views[member].races);
        let last_move = self.race_of(&self.views[member]).and_then(|race| race.last_move);
        let number = self.number_of(&started.race, started.board, started.par)?;
        if number <= known {
            return Err(Finding::new(Fault::Repeated, "a race started twice"));
        }
        if let Some(due) = last_move.filter(|due| due.measured && member == HOST) {
            tally.time(Wait::Rematch, now.saturating_duration_since(due.at));
        }
        self.views[member].begin(number);
        Finding::lost(unheard + (number - known - 1) as u64, "a race started before the last one's results")
    }

    fn finished(&mut self, member: usize, finished: &Finished) -> Checked {
        let seat = self.seat_of(finished.player)?;
        let (view, race) = self.racing(member, "a finish")?;
        if std::mem::replace(&mut view.finished[seat], true) {
            return Err(Finding::new(Fault::Repeated, format!("{finished:?}")));
        }
        race.check_finish(seat, finished)
    }

    fn results(&mut self, member: usize, results: &Results, tally: &mut Tally) -> Checked {
        let (view, race) = self.racing(member, "a result")?;
        if race.id != results.race {
            return Err(Finding::new(Fault::WrongResult, "the results are of another race"));
        }
        let missing = view.missing(race);
        view.phase = Phase::Results;
        self.check_results(results, tally)?;
        Finding::lost(missing, "the results came without all of the race's moves and finishes")
    }

    /// Results of a race that is forgotten were checked in their time.
    pub(super) fn check_results(&mut self, results: &Results, tally: &mut Tally) -> Checked {
        if let Some(race) = self.recent.iter_mut().rfind(|race| race.id == results.race)
            && race.check_results(results, &self.players)?
        {
            tally.count(Count::ResultsChecked);
        }
        Ok(())
    }

    fn refused(&self, member: usize, refusal: &Refusal) -> Checked {
        let view = &self.views[member];
        let crossed_in_the_post = match &*refusal.code {
            "wrong_phase" => member == HOST && (view.has_come_back || self.stage == Stage::Ending),
            "not_racing" => view.has_come_back && refusal.n.is_some(),
            _ => false,
        };
        if crossed_in_the_post { Ok(()) } else { Err(Finding::new(Fault::Error, refusal.to_string())) }
    }

    fn racing(&mut self, member: usize, what: &str) -> Checked<(&mut View, &mut Race)> {
        let view = &mut self.views[member];
        if view.phase != Phase::Racing {
            return Err(Finding::new(Fault::Wrong, format!("{what} came outside a race")));
        }
        let race = &mut self.recent[view.races - 1 - self.forgotten];
        Ok((view, race))
    }

    /// What a member who is still in a race has missed, if that race is over.
    fn unheard_of_race(&self, member: usize) -> u64 {
        let view = &self.views[member];
        self.race_of(view).filter(|_| view.phase == Phase::Racing).map_or(0, |race| view.missing(race) + 1)
    }
}
