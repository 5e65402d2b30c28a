//! Checks each event that a member receives against what was sent, and times it.

use std::time::Instant;

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{Moved, Phase, PlayerId, Results};

use super::member_state::{MemberState, Role};
use super::race::Race;
use super::{CheckResult, Checker, FoundFault, HOST, Stage};
use crate::net::{Event, Finished, Refusal, Started};
use crate::stats::{Count, Fault, Stats, Timing};

impl Checker {
    pub fn check_event(&mut self, member: usize, event: Event, now: Instant, stats: &mut Stats) {
        if self.stage == Stage::Closed {
            return;
        }
        let checked = match event {
            Event::Moved(moved) => self.moved(member, moved, now, stats),
            Event::Welcome(welcome) => self.check_welcome(member, welcome, now, stats),
            Event::Countdown(countdown) => self.countdown(member, &countdown.racers),
            Event::Started(started) => self.started(member, &started, now, stats),
            Event::Finished(finished) => self.finished(member, &finished),
            Event::Results(results) => self.results(member, &results, stats),
            Event::Refused(refusal) => self.refused(member, &refusal),
            Event::Saving => {
                self.recent_races.iter_mut().for_each(|race| race.was_unsaved = true);
                Ok(())
            }
            Event::Presence(_) => Ok(()),
        };
        if let Err(FoundFault { fault, times, what }) = checked {
            stats.fault(fault, times, || format!("{}: {what}", self.name(member)));
        }
    }

    fn moved(&mut self, member: usize, moved: Moved, now: Instant, stats: &mut Stats) -> CheckResult {
        let (seat, spectator_count) = (self.seat_of(moved.player)?, self.spectator_count);
        let state = &self.members[member];
        let received_before = state.moves[seat];
        if moved.n <= received_before {
            let was_resent = seat == member && moved.n <= state.resent_to;
            return if was_resent {
                Ok(())
            } else {
                Err(FoundFault::new(Fault::Repeated, format!("{moved:?}")))
            };
        }
        let (state, race) = self.racing(member, "a move")?;
        let wrong = |what: &str| FoundFault::new(Fault::Wrong, format!("{moved:?} {what}"));
        let order = state.moves.iter().sum();
        let log = &mut race.racers[seat].log;
        let index = moved.n as usize - 1;
        let earlier_ms = index.checked_sub(1).and_then(|index| log.get(index)?.stamp).map_or(0, |(ms, _)| ms);
        let sent = log.get_mut(index).ok_or_else(|| wrong("was never sent"))?;
        state.moves[seat] = moved.n;
        (state.clock_ms, sent.announced_ms) = (state.clock_ms.max(moved.ms), moved.ms);
        stats.count(Count::DeliveriesChecked);

        if sent.due.measured {
            stats.count(Count::Deliveries);
            let latency = now.saturating_duration_since(sent.due.at);
            match state.role {
                Role::Player if seat != member => stats.time(Timing::Rival, latency),
                Role::Player => stats.time(Timing::OwnAck, latency),
                Role::Spectator => {
                    stats.time(Timing::Spectator, latency);
                    let first = *sent.first_spectator.get_or_insert(now);
                    sent.spectators += 1;
                    if spectator_count > 1 && sent.spectators == spectator_count {
                        stats.time(Timing::AudiencePass, now.saturating_duration_since(first));
                    }
                }
                Role::SlowReader => {}
            }
        }
        sent.acknowledged |= seat == member;

        let skipped = moved.n - received_before - 1;
        state.has_gap |= skipped > 0;
        FoundFault::lost(skipped.into(), "a player's move numbers skip")?;
        let planned = sent.planned;
        let made = Move { from: moved.from, to: moved.to };
        if (made, moved.undo, moved.left) != (planned.made, planned.undo, planned.after.left()) {
            return Err(wrong(&format!(
                "was sent as {:?}, leaving {:?}",
                planned.made,
                planned.after.left()
            )));
        }
        if race.may_have_crashed || state.has_gap {
            sent.stamp = sent.stamp.filter(|_| !race.may_have_crashed);
            return Ok(());
        }
        let (ms, first_order) = *sent.stamp.get_or_insert((moved.ms, order));
        if moved.ms != ms || moved.ms < earlier_ms {
            return Err(wrong("goes back in time, or has another time for others"));
        }
        if order != first_order {
            state.has_gap = true;
            let what = format!("{moved:?} came after {order} moves, and after {first_order} for others");
            return Err(FoundFault::new(Fault::Reordered, what));
        }
        Ok(())
    }

    fn countdown(&mut self, member: usize, racers: &[PlayerId]) -> CheckResult {
        let player = self.players.get(member).copied().flatten();
        let missed = self.missed_in_race(member);
        let state = &mut self.members[member];
        state.phase = Phase::Countdown;
        state.is_racer = player.is_some_and(|player| racers.contains(&player));
        FoundFault::lost(missed, "a countdown came before the results")
    }

    fn started(&mut self, member: usize, started: &Started, now: Instant, stats: &mut Stats) -> CheckResult {
        let (missed, known) = (self.missed_in_race(member), self.members[member].races);
        let last_move = self.race_of(&self.members[member]).and_then(|race| race.last_move);
        let number = self.number_of(&started.race, started.board, started.par)?;
        if number <= known {
            return Err(FoundFault::new(Fault::Repeated, "a race started twice"));
        }
        if let Some(due) = last_move.filter(|due| due.measured && member == HOST) {
            stats.time(Timing::Rematch, now.saturating_duration_since(due.at));
        }
        self.members[member].begin(number);
        FoundFault::lost(missed + (number - known - 1) as u64, "a race started before the last one's results")
    }

    fn finished(&mut self, member: usize, finished: &Finished) -> CheckResult {
        let seat = self.seat_of(finished.player)?;
        let (state, race) = self.racing(member, "a finish")?;
        if std::mem::replace(&mut state.finished[seat], true) {
            return Err(FoundFault::new(Fault::Repeated, format!("{finished:?}")));
        }
        race.check_finish(seat, finished)
    }

    fn results(&mut self, member: usize, results: &Results, stats: &mut Stats) -> CheckResult {
        let (state, race) = self.racing(member, "a result")?;
        if race.id != results.race {
            return Err(FoundFault::new(Fault::WrongResult, "the results are of another race"));
        }
        let missing = state.missing(race);
        state.phase = Phase::Results;
        self.check_results(results, stats)?;
        FoundFault::lost(missing, "the results came without all of the race's moves and finishes")
    }

    /// Results of a race that is discarded were checked in their time.
    pub(super) fn check_results(&mut self, results: &Results, stats: &mut Stats) -> CheckResult {
        if let Some(race) = self.recent_races.iter_mut().rfind(|race| race.id == results.race)
            && race.check_results(results, &self.players)?
        {
            stats.count(Count::ResultsChecked);
        }
        Ok(())
    }

    fn refused(&self, member: usize, refusal: &Refusal) -> CheckResult {
        let state = &self.members[member];
        let is_harmless = match &*refusal.code {
            "wrong_phase" => member == HOST && (state.has_reconnected || self.stage == Stage::Ending),
            "not_racing" => state.has_reconnected && refusal.n.is_some(),
            _ => false,
        };
        if is_harmless { Ok(()) } else { Err(FoundFault::new(Fault::Error, refusal.to_string())) }
    }

    fn racing(&mut self, member: usize, what: &str) -> CheckResult<(&mut MemberState, &mut Race)> {
        let state = &mut self.members[member];
        if state.phase != Phase::Racing {
            return Err(FoundFault::new(Fault::Wrong, format!("{what} came outside a race")));
        }
        let race = &mut self.recent_races[state.races - 1 - self.discarded_races];
        Ok((state, race))
    }

    /// What a member who is still in a race has missed, if that race is over.
    fn missed_in_race(&self, member: usize) -> u64 {
        let state = &self.members[member];
        self.race_of(state).filter(|_| state.phase == Phase::Racing).map_or(0, |race| state.missing(race) + 1)
    }
}
