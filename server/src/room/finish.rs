//! How a racer gives up, and how a race ends.

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal, ServerMessage, Status};

use super::moves::expect_racing;
use super::view::add_to_score;
use super::{Moment, Outcome, Race, Room};

impl Room {
    pub(super) fn resign(&mut self, player: PlayerId) -> Outcome {
        expect_racing(self.racer_in_latest(player)?.1)?;
        self.withdraw(player);
        Ok(())
    }

    pub(super) fn withdraw(&mut self, player: PlayerId) {
        if let Some(countdown) = &mut self.countdown {
            for run in countdown.runs.iter_mut().filter(|run| run.player == player) {
                run.status = Status::Resigned;
            }
        } else if let Some(racer) = self.race.as_mut().and_then(|race| race.racer_mut(player)) {
            racer.run.status = Status::Resigned;
            self.ledger.note_run(player).before_telling();
        }
        self.tell_all(ServerMessage::Resigned { player });
    }

    pub(super) fn end_by_host(&mut self) -> Outcome {
        if !self.race.as_ref().is_some_and(|race| race.is_running()) {
            return Err(Refusal::new(Code::WrongPhase, "No race is running."));
        }
        self.end();
        Ok(())
    }

    pub(super) fn settle_end(&mut self) -> Option<Moment> {
        let due = self.end_due(self.race.as_ref().filter(|race| race.is_running())?);
        if self.now < due {
            return Some(due);
        }
        self.end();
        // One who came late may be ready for the next race already.
        self.settle_start()
    }

    fn end_due(&self, race: &Race) -> Moment {
        let people = || race.racers.iter().map(|racer| &racer.run).filter(|run| !run.marks.ghost);
        let racing = || people().filter(|run| run.status == Status::Racing);
        if racing().next().is_none() {
            return self.now;
        }
        let mut due = race.header.started_at + race.header.time_limit_ms;
        if people().any(|run| run.status == Status::Finished)
            && let Some(all_away_since) = racing()
                .try_fold(0, |latest: Moment, run| Some(latest.max(self.seat(run.player)?.saved.away_since?)))
        {
            due = due.min(all_away_since + self.rules.away_grace);
        }
        due.max(race.spared_until)
    }

    fn end(&mut self) {
        // Nobody waits for a ghost, but its run is known, so it gets its true standing.
        self.run_ghosts_until(self.header.settings.time_limit_ms);
        let ended_at = self.timestamp();
        let Some(race) = &mut self.race else { return };
        for racer in race.racers.iter_mut().filter(|racer| racer.run.status == Status::Racing) {
            racer.run.status = Status::TimedOut;
            self.ledger.note_run(racer.run.player);
        }
        let results = race.results(self.now, ended_at);
        race.header.results = Some(results.clone());
        for standing in results.standings.iter().filter(|standing| standing.status == Status::Finished) {
            if let Some(index) = self.seat_index(standing.player) {
                add_to_score(&mut self.seats[index].saved.score, standing);
                self.ledger.note_seat(standing.player);
            }
        }
        self.ledger.note_race().before_telling();
        self.tell_all(ServerMessage::Results(Box::new(results)));
    }
}
