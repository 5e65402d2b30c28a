//! Checks a `welcome`, and sets the member's state from its snapshot.

use std::time::Instant;

use hanoi_race_shared::protocol::{Phase, RaceView, Snapshot, Status};

use super::member_state::{Connection, Role};
use super::race::SentMove;
use super::{CheckResult, Checker, FoundFault};
use crate::net::Welcome;
use crate::stats::{Count, Fault, Stats, Timing};

/// A healthy server loses 250 ms. One whose commits are slow says so within this time.
const UNWARNED_LOSS_MS: u64 = 3000;

impl Checker {
    pub(super) fn check_welcome(
        &mut self,
        member: usize,
        welcome: Welcome,
        now: Instant,
        stats: &mut Stats,
    ) -> CheckResult {
        let state = &mut self.members[member];
        state.has_reconnected = state.has_joined();
        state.connection = Connection::Connected;
        self.spectator_count += u32::from(state.role == Role::Spectator && !state.has_reconnected);
        if let Some(seated) = self.players.get_mut(member) {
            *seated = seated.or(welcome.player);
            if seated.is_none() || *seated != welcome.player {
                return Err(FoundFault::new(Fault::Wrong, "the welcome is not to their own seat"));
            }
        }
        let Some(snapshot) = welcome.room else { return Ok(()) };
        stats.count(Count::SnapshotsChecked);
        self.apply_snapshot(member, &snapshot, now, stats)?;
        snapshot.history.iter().try_for_each(|results| self.check_results(results, stats))
    }

    fn apply_snapshot(
        &mut self,
        member: usize,
        snapshot: &Snapshot,
        now: Instant,
        stats: &mut Stats,
    ) -> CheckResult {
        let own = self.players.get(member).copied().flatten();
        let is_racer =
            snapshot.players.iter().any(|seen| Some(seen.presence.player) == own && seen.status.is_some());
        let number = match &snapshot.race {
            Some(RaceView::Started { race, board, par, .. }) => self.number_of(race, *board, *par)?,
            _ => snapshot.history.first().map_or(0, |latest| latest.number as usize),
        };
        let state = &self.members[member];
        let reopens =
            number == state.races && state.phase == Phase::Results && snapshot.phase == Phase::Racing;
        if number < state.races || reopens {
            return Err(FoundFault::new(Fault::Lost, "the snapshot takes back a start or a result"));
        }
        if number > self.races() {
            return Err(FoundFault::new(Fault::Wrong, "the snapshot has a race that nobody played"));
        }

        let state = &mut self.members[member];
        if number > state.races {
            state.begin(number);
        }
        (state.phase, state.is_racer, state.has_gap) = (snapshot.phase, is_racer, false);
        if matches!(snapshot.race, Some(RaceView::Started { .. })) {
            self.apply_boards(member, snapshot, now, stats)?;
        }
        Ok(())
    }

    fn apply_boards(
        &mut self,
        member: usize,
        snapshot: &Snapshot,
        now: Instant,
        stats: &mut Stats,
    ) -> CheckResult {
        let mut taken_back = 0;
        for racer in snapshot.players.iter().filter(|player| player.status.is_some()) {
            let seat = self.seat_of(racer.presence.player)?;
            let state = &mut self.members[member];
            let race = &mut self.recent_races[state.races - 1 - self.discarded_races];
            let finished = racer.status == Some(Status::Finished);
            let position = race.position(seat, racer.moves);
            if position.is_none_or(|board| racer.board != Some(board) || finished != board.is_won()) {
                return Err(FoundFault::new(Fault::Wrong, format!("the snapshot has {racer:?}")));
            }
            // A crash may lose the last moves, which their player sends again, but never a finish.
            let may_be_lost = |sent: &SentMove| {
                race.may_have_crashed
                    && (race.was_unsaved || sent.announced_ms + UNWARNED_LOSS_MS >= state.clock_ms)
            };
            let gone = race.racers[seat].log.get(racer.moves as usize..state.moves[seat] as usize);
            taken_back += gone.into_iter().flatten().filter(|sent| !may_be_lost(sent)).count() as u64;
            taken_back += u64::from(state.finished[seat] && !finished);
            (state.moves[seat], state.finished[seat]) = (racer.moves, finished);

            // The snapshot acknowledges one's own moves, and their wait counts in full.
            let own_moves = if seat == member { racer.moves as usize } else { 0 };
            for sent in race.racers[seat].log[..own_moves].iter_mut().filter(|sent| !sent.acknowledged) {
                sent.acknowledged = true;
                if sent.due.measured {
                    stats.time(Timing::OwnAck, now.saturating_duration_since(sent.due.at));
                }
            }
        }
        FoundFault::lost(taken_back, "the snapshot takes back moves or finishes that were announced")
    }
}
