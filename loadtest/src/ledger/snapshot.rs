//! Checks a `welcome`, and picks up the member's view from it.

use std::time::Instant;

use hanoi_race_shared::protocol::{Phase, RaceView, Snapshot, Status};

use super::race::Sent;
use super::view::{Attendance, Role};
use super::{Checked, Finding, Ledger};
use crate::net::Welcome;
use crate::tally::{Count, Fault, Tally, Wait};

/// A sound server loses 250 ms. One whose commits are slow says so within this time.
const UNWARNED_LOSS_MS: u64 = 3000;

impl Ledger {
    pub(super) fn welcomed(
        &mut self,
        member: usize,
        welcome: Welcome,
        now: Instant,
        tally: &mut Tally,
    ) -> Checked {
        let view = &mut self.views[member];
        view.has_come_back = view.is_admitted();
        view.attendance = Attendance::Here;
        self.audience += u32::from(view.role == Role::Spectator && !view.has_come_back);
        if let Some(seated) = self.players.get_mut(member) {
            *seated = seated.or(welcome.player);
            if seated.is_none() || *seated != welcome.player {
                return Err(Finding::new(Fault::Wrong, "the welcome is not to their own seat"));
            }
        }
        let Some(snapshot) = welcome.room else { return Ok(()) };
        tally.count(Count::SnapshotsChecked);
        self.take_up(member, &snapshot, now, tally)?;
        snapshot.history.iter().try_for_each(|results| self.check_results(results, tally))
    }

    fn take_up(&mut self, member: usize, snapshot: &Snapshot, now: Instant, tally: &mut Tally) -> Checked {
        let own = self.players.get(member).copied().flatten();
        let is_racer =
            snapshot.players.iter().any(|seen| Some(seen.presence.player) == own && seen.status.is_some());
        let number = match &snapshot.race {
            Some(RaceView::Started { race, board, par, .. }) => self.number_of(race, *board, *par)?,
            _ => snapshot.history.first().map_or(0, |latest| latest.number as usize),
        };
        let view = &self.views[member];
        let reopens = number == view.races && view.phase == Phase::Results && snapshot.phase == Phase::Racing;
        if number < view.races || reopens {
            return Err(Finding::new(Fault::Lost, "the snapshot takes back a start or a result"));
        }
        if number > self.races() {
            return Err(Finding::new(Fault::Wrong, "the snapshot has a race that nobody played"));
        }

        let view = &mut self.views[member];
        if number > view.races {
            view.begin(number);
        }
        (view.phase, view.is_racer, view.has_gap) = (snapshot.phase, is_racer, false);
        if matches!(snapshot.race, Some(RaceView::Started { .. })) {
            self.take_up_boards(member, snapshot, now, tally)?;
        }
        Ok(())
    }

    fn take_up_boards(
        &mut self,
        member: usize,
        snapshot: &Snapshot,
        now: Instant,
        tally: &mut Tally,
    ) -> Checked {
        let mut taken_back = 0;
        for racer in snapshot.players.iter().filter(|player| player.status.is_some()) {
            let seat = self.seat_of(racer.presence.player)?;
            let view = &mut self.views[member];
            let race = &mut self.recent[view.races - 1 - self.forgotten];
            let finished = racer.status == Some(Status::Finished);
            let position = race.position(seat, racer.moves);
            if position.is_none_or(|board| racer.board != Some(board) || finished != board.is_won()) {
                return Err(Finding::new(Fault::Wrong, format!("the snapshot has {racer:?}")));
            }
            // A crash may lose the last moves, which their player sends again, but never a finish.
            let is_excused = |sent: &Sent| {
                race.shaken && (race.was_unsaved || sent.told_ms + UNWARNED_LOSS_MS >= view.clock_ms)
            };
            let gone = race.runs[seat].log.get(racer.moves as usize..view.moves[seat] as usize);
            taken_back += gone.into_iter().flatten().filter(|sent| !is_excused(sent)).count() as u64;
            taken_back += u64::from(view.finished[seat] && !finished);
            (view.moves[seat], view.finished[seat]) = (racer.moves, finished);

            // The snapshot acknowledges one's own moves, and their wait counts in full.
            let own_moves = if seat == member { racer.moves as usize } else { 0 };
            for sent in race.runs[seat].log[..own_moves].iter_mut().filter(|sent| !sent.acknowledged) {
                sent.acknowledged = true;
                if sent.due.measured {
                    tally.time(Wait::OwnAck, now.saturating_duration_since(sent.due.at));
                }
            }
        }
        Finding::lost(taken_back, "the snapshot takes back moves or finishes that were announced")
    }
}
