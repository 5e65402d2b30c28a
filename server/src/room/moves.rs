//! Judging and timing moves, live ones and ghosts'.

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{Code, LoggedMove, PlayerId, Refusal, ServerMessage, Status};

use super::race::Racer;
use super::{Audience, Effect, Ghost, Moment, Notice, Outcome, Race, Room};
use crate::ids::{ConnId, Id};

pub fn not_racing(message: &str) -> Refusal {
    Refusal::new(Code::NotRacing, message)
}

impl Room {
    /// Move `n` of the player at `conn`: `step`, or without one an undo.
    pub(super) fn play(
        &mut self,
        conn: ConnId,
        named_race: Option<String>,
        n: u32,
        step: Option<Move>,
    ) -> Outcome {
        let numbered = |refusal| Refusal { n: Some(n), ..refusal };
        let player = self.player_at(conn).map_err(numbered)?;
        let (race, racer) = self.racer_in_latest(player).map_err(numbered)?;
        if named_race.is_some_and(|id| Id::parse(&id) != Some(race.header.id)) {
            return Err(numbered(not_racing("That move is for another race.")));
        }
        let accepted = n.checked_sub(1).and_then(|index| racer.run.log.get(index as usize));
        if accepted
            .is_some_and(|was| step.map_or(was.undo, |step| (step.from, step.to) == (was.from, was.to)))
        {
            let again = ServerMessage::Moved(race.recall(racer, n));
            if n <= self.view.moves_of(player) {
                self.reply_at_once(conn, again);
            } else if !self.is_backed_up() {
                // A winning move that is still being stored.
                self.tell(Notice::ToSeat(player, again));
            }
            return Ok(());
        }
        expect_racing(racer).map_err(numbered)?;
        match self.judge(player, n, step) {
            Ok(()) => self.publish_move(player, Some(conn)),
            // Accepted moves never wait, so a refusal that did could be overtaken by its correction.
            Err(refusal) => self.reply_at_once(conn, ServerMessage::Error(numbered(refusal))),
        }
        Ok(())
    }

    pub(super) fn racer_in_latest(&self, player: PlayerId) -> Result<(&Race, &Racer), Refusal> {
        let race = (self.race.as_deref().filter(|race| race.has_begun && self.countdown.is_none()))
            .ok_or_else(|| not_racing("The race has not started."))?;
        let racer = race.racer(player).ok_or_else(|| not_racing("You are seated for the next race."))?;
        Ok((race, racer))
    }

    fn judge(&mut self, player: PlayerId, n: u32, step: Option<Move>) -> Outcome {
        let Some(race) = &mut self.race else { return Ok(()) };
        let clock = race.clock(self.now);
        let Some(racer) = race.racer_mut(player) else { return Ok(()) };
        let next = racer.moves() + 1;
        if n != next {
            return Err(Refusal::new(Code::OutOfOrder, format!("Your next move is number {next}, not {n}.")));
        }
        if n > self.rules.max_moves {
            let message =
                format!("A player has {} moves a race, and you have made them.", self.rules.max_moves);
            return Err(Refusal::new(Code::TooManyMoves, message));
        }
        let made = match step {
            Some(step) => racer.play.play(step).map(|()| step).map_err(|illegal| illegal.to_string()),
            None => racer.play.undo().ok_or_else(|| "There is no move to take back.".to_owned()),
        };
        let Move { from, to } = made.map_err(|why| Refusal::new(Code::IllegalMove, why))?;
        let ms = clock.saturating_sub(racer.run.lag_ms).max(racer.ms());
        racer.run.log.push(LoggedMove { from, to, ms, undo: step.is_none() });
        Ok(())
    }

    /// Tells and stores the move that `player` has just made.
    fn publish_move(&mut self, player: PlayerId, mover: Option<ConnId>) {
        let Some(race) = &mut self.race else { return };
        let Some(index) = race.index_of(player) else { return };
        let (racer, id, puzzle) = (&mut race.racers[index], race.header.id, &race.header.puzzle);
        let board = racer.play.board();
        let moved = racer.moved(racer.moves(), &board);
        if !board.is_won() {
            self.effects.push(Effect::Journal(id, moved));
            self.announce_at_once(Audience::Move(mover), ServerMessage::Moved(moved));
            return;
        }
        racer.run.status = Status::Finished;
        let (stars, vs_par) = (racer.stars(puzzle), racer.vs_par(puzzle));
        // Held back until stored, because nobody can send a finish again.
        self.ledger.note_run(player).before_telling();
        self.tell_all(ServerMessage::Moved(moved));
        self.tell_all(ServerMessage::Finished { player, moves: moved.n, ms: moved.ms, stars, vs_par });
    }

    pub(super) fn ghost(&self, player: PlayerId) -> Option<&Ghost> {
        self.challenge.as_ref()?.ghosts.get(player.checked_sub(self.header.first_ghost)? as usize)
    }

    pub(super) fn settle_ghosts(&mut self) -> Option<Moment> {
        let race = self.race.as_ref().filter(|race| race.is_running())?;
        let (started_at, limit) = (race.header.started_at, race.header.time_limit_ms);
        self.run_ghosts_until(race.clock(self.now).min(limit))
            .filter(|&ms| ms <= limit)
            .map(|ms| started_at + ms)
    }

    /// Plays the ghosts' moves up to `clock`, in order of time, and gives the time of the next.
    pub(super) fn run_ghosts_until(&mut self, clock: u64) -> Option<u64> {
        self.challenge.as_ref()?;
        loop {
            let (player, logged) = (self.race.as_ref()?.racers.iter())
                .filter(|racer| racer.run.status == Status::Racing)
                .filter_map(|racer| {
                    let player = racer.run.player;
                    Some((player, *self.ghost(player)?.log.get(racer.run.log.len())?))
                })
                .min_by_key(|(_, logged)| logged.ms)?;
            if logged.ms > clock {
                return Some(logged.ms);
            }
            if self.race.as_mut()?.racer_mut(player)?.repeat(logged) {
                self.publish_move(player, None);
            } else {
                self.withdraw(player);
            }
        }
    }
}

pub fn expect_racing(racer: &Racer) -> Outcome {
    match racer.run.status {
        Status::Racing => Ok(()),
        Status::Finished => Err(not_racing("You have finished.")),
        Status::Resigned => Err(not_racing("You have resigned.")),
        Status::TimedOut => Err(not_racing("The race is over.")),
    }
}
