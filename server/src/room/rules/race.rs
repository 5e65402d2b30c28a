//! One race: its clock, the moves that it accepts, and when it ends.

use hanoi_race_shared::Board;
use hanoi_race_shared::protocol::{LoggedMove, Moved, PlayerId, Refusal, Results, Status, StoppedBy};

use super::ghosts::Ghosts;
use super::racer::{Racer, not_racing};
use super::roster::Roster;
use super::{AT_ONCE, Events, MoveRequest, scoring};
use crate::ids::Id;
use crate::room::event::{Event, Need};
use crate::room::{Moment, Outcome, Puzzle, RaceHeader, Run};

/// The stored start may lie this much before the real one without being stored again.
const START_TOLERANCE_MS: u64 = 100;

#[derive(Debug)]
pub struct Race {
    pub header: RaceHeader,
    pub board: Board,
    /// By rising player number.
    pub racers: Vec<Racer>,
    /// The race does not run out of time before this.
    pub grace_until: Moment,
}

#[derive(Debug)]
pub struct EndedRace {
    pub race: Race,
    pub results: Results,
}

/// A racer who is still racing, with the race that they are in.
pub struct ActiveRacer<'a> {
    header: &'a mut RaceHeader,
    pub racer: &'a mut Racer,
}

impl Race {
    pub(super) fn open(header: RaceHeader, runs: Vec<Run>) -> Self {
        Self::new(header, runs, Racer::in_open_race)
    }

    pub(super) fn ended(header: RaceHeader, runs: Vec<Run>) -> Self {
        Self::new(header, runs, Racer::replaying)
    }

    fn new(header: RaceHeader, runs: Vec<Run>, racer: fn(Run, Board) -> Racer) -> Self {
        let board = header.puzzle.key.board();
        let racers = runs.into_iter().map(|run| racer(run, board)).collect();
        Self { header, board, racers, grace_until: 0 }
    }

    pub(super) fn start(header: RaceHeader, runs: Vec<Run>, roster: &Roster, events: &mut Events) -> Self {
        let mut race = Self::open(header, runs);
        let Puzzle { par, shortest, daily, ref key } = race.header.puzzle;
        let (board, kind) = (race.board, Box::new(key.kind()));
        events.push(Event::RaceStarted { race: race.header.id, board, par, shortest, daily, kind });
        for Racer { run, .. } in &mut race.racers {
            run.lag_ms = roster.lag_credit_ms(run.player);
            run.hinted = roster.ghosts().recorded(run.player).is_some_and(|ghost| ghost.hinted);
            events.extend(run.hinted.then_some(Event::FirstHintTaken { player: run.player }));
        }
        events.push(Event::Needs(Need::Confirmation));
        race
    }

    /// The time that it took to store the start is nobody's.
    pub(super) fn run_clock(&mut self, now: Moment, events: &mut Events) {
        if now > self.header.started_at + START_TOLERANCE_MS {
            events.push(Event::StartDelayed);
        }
        self.header.started_at = now;
    }

    pub(super) fn resume(&mut self, grace_until: Moment, events: &mut Events) {
        (self.header.interrupted, self.grace_until) = (true, grace_until);
        events.push(Event::RaceInterrupted);
    }

    pub fn racer(&self, player: PlayerId) -> Option<&Racer> {
        self.index_of(player).map(|index| &self.racers[index])
    }

    /// What an interruption may have cost a person. When it began is not known, so their longest pause stands in.
    pub(super) fn outage_ms(&self, player: PlayerId) -> u64 {
        let run = self.racer(player).map(|racer| &racer.run);
        let Some(run) = run.filter(|run| self.header.interrupted && !run.marks.ghost) else { return 0 };
        let times = || run.log.iter().map(|logged| logged.ms);
        let before = std::iter::once(run.wait_ms).chain(times());
        times().zip(before).map(|(ms, before)| ms.saturating_sub(before)).max().unwrap_or(0)
    }

    pub(super) fn entrant(&self, player: PlayerId) -> Result<&Racer, Refusal> {
        self.racer(player).ok_or_else(not_entered)
    }

    pub(super) fn active(&mut self, player: PlayerId) -> Result<ActiveRacer<'_>, Refusal> {
        let active = self.active_at(self.index_of(player).ok_or_else(not_entered)?);
        if active.racer.is_racing() { Ok(active) } else { Err(active.racer.why_stopped()) }
    }

    /// The move as it was first announced, if the request repeats one that was accepted.
    pub(super) fn repeated(&self, player: PlayerId, request: &MoveRequest) -> Result<Option<Moved>, Refusal> {
        let racer = self.entrant(player)?;
        if request.race.as_ref().is_some_and(|id| Id::parse(id) != Some(self.header.id)) {
            return Err(not_racing("That move is for another race."));
        }
        Ok(racer.has_made(request).then(|| racer.recall(request.n, self.board)))
    }

    pub(super) fn ghost_move_due(&self, ghosts: &Ghosts) -> Option<Moment> {
        self.next_ghost_move(ghosts).map(|(_, logged)| self.header.started_at + logged.ms)
    }

    /// Plays the ghosts' moves up to `clock`, in order of time.
    pub(super) fn move_ghosts_until(&mut self, clock: u64, ghosts: &Ghosts, events: &mut Events) {
        while let Some((index, logged)) =
            self.next_ghost_move(ghosts).filter(|(_, logged)| logged.ms <= clock)
        {
            let active = self.active_at(index);
            if active.racer.replay(logged) {
                active.report_move(None, events);
            } else {
                active.racer.resign(StoppedBy::Resigning, events);
            }
        }
    }

    /// When the race ends as things stand, and what that stops the people who are still racing by.
    pub(super) fn end_due(&self, roster: &Roster, away_grace: u64) -> (Moment, StoppedBy) {
        let people = || self.racers.iter().map(|racer| &racer.run).filter(|run| !run.marks.ghost);
        let racing = || people().filter(|run| run.status == Status::Racing);
        let (end_ms, mut cause) = self.header.time_out();
        if racing().next().is_none() {
            return (AT_ONCE, cause);
        }
        let mut due = self.header.started_at + end_ms;
        if people().any(|run| run.status == Status::Finished)
            && let Some(all_away_since) =
                racing().try_fold(0, |latest: Moment, run| Some(latest.max(roster.away_since(run.player)?)))
            && all_away_since + away_grace < due
        {
            (due, cause) = (all_away_since + away_grace, StoppedBy::Absence);
        }
        (due.max(self.grace_until), cause)
    }

    /// The earliest before time runs out, and the index of its racer.
    fn next_ghost_move(&self, ghosts: &Ghosts) -> Option<(usize, LoggedMove)> {
        (self.racers.iter().enumerate())
            .filter_map(|(index, racer)| Some((index, *racer.moves_to_come(ghosts).first()?)))
            .min_by_key(|(_, logged)| logged.ms)
            .filter(|(_, logged)| logged.ms <= self.header.time_out().0)
    }

    fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.racers.binary_search_by_key(&player, |racer| racer.run.player).ok()
    }

    fn active_at(&mut self, index: usize) -> ActiveRacer<'_> {
        ActiveRacer { header: &mut self.header, racer: &mut self.racers[index] }
    }
}

impl ActiveRacer<'_> {
    pub fn play(
        self,
        request: &MoveRequest,
        max_moves: u32,
        last_call_ms: Option<u64>,
        now: Moment,
        events: &mut Events,
    ) -> Outcome {
        self.racer.play(request, max_moves, self.header.clock(now))?;
        self.report_move(last_call_ms, events);
        Ok(())
    }

    pub fn ask_hint(self, now: Moment, events: &mut Events) -> Outcome {
        self.racer.expect_wait_over(self.header.clock(now))?;
        self.racer.ask_hint(events);
        Ok(())
    }

    /// For the move that has just been logged. With `last_call_ms`, a finish can bring the last call.
    fn report_move(self, last_call_ms: Option<u64>, events: &mut Events) {
        let Self { header, racer } = self;
        let moved = racer.latest_move();
        if !racer.board().is_won() {
            let race = header.id;
            return events.push(if racer.run.marks.ghost {
                Event::GhostMoved(moved)
            } else {
                Event::Moved { race, moved }
            });
        }
        racer.run.status = Status::Finished;
        let (stars, vs_par) = (scoring::stars(racer, &header.puzzle), scoring::vs_par(racer, &header.puzzle));
        events.push(Event::WinningMove(moved));
        events.push(Event::Finished { player: moved.player, moves: moved.n, ms: moved.ms, stars, vs_par });
        if let Some(after) = last_call_ms.filter(|_| header.last_call.is_none() && !racer.run.hinted) {
            let ms = header.time_limit_ms.min(moved.ms + after);
            header.last_call = Some(ms);
            events.push(Event::LastCall { ms });
        }
    }
}

fn not_entered() -> Refusal {
    not_racing("You are seated for the next race.")
}
