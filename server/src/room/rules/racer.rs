//! One racer's board, log and hints.

use hanoi_race_shared::protocol::{Code, LoggedMove, Moved, Refusal, Status, StoppedBy};
use hanoi_race_shared::{Board, Move, Play};

use super::ghosts::Ghosts;
use super::{Events, MoveRequest};
use crate::room::event::{Event, Need};
use crate::room::{FoundHint, Outcome, Run};

#[derive(Debug)]
pub struct Racer {
    pub run: Run,
    play: Play,
    /// A computer rival's whole run, until the results.
    script: Box<[LoggedMove]>,
    /// How many moves had been made when the hint that is on its way was asked for.
    hint_asked_after: Option<u32>,
    /// After an outage: the latest time of a move that is taken on the racer's word.
    pub(super) reports_until: Option<u64>,
}

pub fn not_racing(message: &str) -> Refusal {
    Refusal::new(Code::NotRacing, message)
}

impl Racer {
    /// In a race under way, a computer rival's log is what it is going to play.
    pub(super) fn in_open_race(mut run: Run, board: Board) -> Self {
        let script = if run.marks.is_rival() { std::mem::take(&mut run.log) } else { Vec::new() };
        Self { script: script.into(), ..Self::replaying(run, board) }
    }

    /// Keeps the log as far as the engine accepts it.
    pub(super) fn replaying(mut run: Run, board: Board) -> Self {
        let log = std::mem::take(&mut run.log);
        let mut racer = Self {
            run,
            play: Play::new(board),
            script: Box::default(),
            hint_asked_after: None,
            reports_until: None,
        };
        for logged in log {
            if !racer.replay(logged) {
                break;
            }
        }
        racer
    }

    pub fn board(&self) -> Board {
        self.play.board()
    }

    pub fn moves(&self) -> u32 {
        self.run.log.len() as u32
    }

    /// The time of the latest move.
    pub fn ms(&self) -> u64 {
        self.run.log.last().map_or(0, |logged| logged.ms)
    }

    /// Those that take memory of their own, which a recorded ghost's do not.
    pub fn moves_held(&self) -> usize {
        if self.run.marks.is_recorded() { 0 } else { self.run.log.len() + self.script.len() }
    }

    /// The run as it is stored.
    pub fn saved(&self) -> Run {
        let log = if self.script.is_empty() { self.run.log.clone() } else { self.script.to_vec() };
        Run { log, name: self.run.name.clone(), ..self.run }
    }

    /// The moves that a ghost has yet to make. A person has none.
    pub(super) fn moves_to_come<'a>(&'a self, ghosts: &'a Ghosts) -> &'a [LoggedMove] {
        let all = ghosts.recorded(self.run.player).map_or(&*self.script, |ghost| &ghost.log);
        all.get(self.run.log.len()..).filter(|_| self.is_racing()).unwrap_or_default()
    }

    pub(super) fn is_racing(&self) -> bool {
        self.run.status == Status::Racing
    }

    pub(super) fn why_stopped(&self) -> Refusal {
        not_racing(match self.run.status {
            Status::Finished => "You have finished.",
            Status::Resigned => "You have resigned.",
            Status::Racing | Status::TimedOut => "The race is over.",
        })
    }

    pub(super) fn expect_wait_over(&self, clock: u64) -> Outcome {
        let wait_ms = self.run.wait_ms;
        if clock < wait_ms {
            return Err(not_racing(&format!("You start when the race's clock reads {wait_ms} ms.")));
        }
        Ok(())
    }

    /// Judges a live move, and times it by the race's `clock` unless its time is `reported`.
    pub(super) fn play(
        &mut self,
        &MoveRequest { n, step, .. }: &MoveRequest,
        max_moves: u32,
        clock: u64,
        reported: Option<u64>,
    ) -> Outcome {
        self.expect_wait_over(clock)?;
        let next = self.moves() + 1;
        if n != next {
            return Err(Refusal::new(Code::OutOfOrder, format!("Your next move is number {next}, not {n}.")));
        }
        if n > max_moves {
            let message = format!("A player has {max_moves} moves a race, and you have made them.");
            return Err(Refusal::new(Code::TooManyMoves, message));
        }
        let made = match step {
            Some(step) => self.play.play(step).map(|()| step).map_err(|illegal| illegal.to_string()),
            None => self.play.undo().ok_or_else(|| "There is no move to take back.".to_owned()),
        };
        let Move { from, to } = made.map_err(|why| Refusal::new(Code::IllegalMove, why))?;
        let ms =
            reported.unwrap_or(clock.saturating_sub(self.run.lag_ms)).max(self.ms()).max(self.run.wait_ms);
        self.reports_until = self.reports_until.filter(|_| reported.is_some());
        self.run.log.push(LoggedMove { from, to, ms, undo: step.is_none() });
        Ok(())
    }

    /// Makes a move from a log. False, and no change, if it does not fit.
    pub(super) fn replay(&mut self, logged: LoggedMove) -> bool {
        let step = Move { from: logged.from, to: logged.to };
        let fits = if logged.undo { self.undo_by(step) } else { self.play.play(step).is_ok() };
        if fits {
            self.run.log.push(logged);
        }
        fits
    }

    fn undo_by(&mut self, step: Move) -> bool {
        let undone = self.play.undo();
        if let Some(Move { from, to }) = undone.filter(|&undone| undone != step) {
            self.play.play(Move { from: to, to: from }).expect("it was played before");
        }
        undone == Some(step)
    }

    pub(super) fn has_made(&self, &MoveRequest { n, step, .. }: &MoveRequest) -> bool {
        let made = n.checked_sub(1).and_then(|index| self.run.log.get(index as usize));
        made.is_some_and(|made| step.map_or(made.undo, |step| (step.from, step.to) == (made.from, made.to)))
    }

    pub(super) fn latest_move(&self) -> Moved {
        self.moved(self.moves(), &self.board())
    }

    /// Move `n` of a run that began on `board`.
    pub(super) fn recall(&self, n: u32, mut board: Board) -> Moved {
        for logged in &self.run.log[..n as usize] {
            let _ = board.play(Move { from: logged.from, to: logged.to });
        }
        self.moved(n, &board)
    }

    /// Move `n`, which led to `board`.
    fn moved(&self, n: u32, board: &Board) -> Moved {
        let LoggedMove { from, to, ms, undo } = self.run.log[n as usize - 1];
        Moved { player: self.run.player, n, from, to, ms, left: board.left(), undo }
    }

    pub(super) fn resign(&mut self, cause: StoppedBy, events: &mut Events) {
        (self.run.status, self.run.stopped_by) = (Status::Resigned, Some(cause));
        events.push(Event::Resigned { player: self.run.player });
    }

    /// For every racer, when the race ends. It stops one who is still racing.
    pub(super) fn close(&mut self, cause: StoppedBy, events: &mut Events) {
        self.script = Box::default();
        if self.is_racing() {
            (self.run.status, self.run.stopped_by) = (Status::TimedOut, Some(cause));
            events.push(Event::TimedOut { player: self.run.player });
        }
    }

    pub(super) fn ask_hint(&mut self, events: &mut Events) {
        if self.hint_asked_after.is_none() {
            self.hint_asked_after = Some(self.moves());
            events.push(Event::Needs(Need::Hint(self.run.player, self.board())));
        }
    }

    pub(super) fn take_hint(&mut self, FoundHint { player, board, hint }: FoundHint, events: &mut Events) {
        // A hint from an earlier race was not asked for in this one.
        let Some(asked_after) = self.hint_asked_after.take() else { return };
        match hint {
            // Any move while the solver worked counts, so that `hinted` never tells of a move that was taken back.
            _ if asked_after != self.moves() || board != self.board() => self.ask_hint(events),
            Ok(hint) => {
                if !std::mem::replace(&mut self.run.hinted, true) {
                    events.push(Event::FirstHintTaken { player });
                }
                events.push(Event::HintGiven { player, hint: Box::new(hint), n: self.moves() });
            }
            Err(refusal) => events.push(Event::HintFailed { player, refusal: Box::new(refusal) }),
        }
    }
}
