//! One race: its clock, the moves that it accepts, and when it ends.

use hanoi_race_shared::Board;
use hanoi_race_shared::protocol::{LoggedMove, Moved, PlayerId, Refusal, Results, Status, StoppedBy};

use super::ghosts::Ghosts;
use super::racer::{Racer, not_racing};
use super::roster::Roster;
use super::{AT_ONCE, Events, MoveRequest, scoring};
use crate::ids::Id;
use crate::room::event::{Event, Need};
use crate::room::{Moment, Outcome, Puzzle, RaceHeader, RoomLimits, Run};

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
        let mut race = Self::new(header, runs, Racer::in_open_race);
        race.note_outage();
        race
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

    pub(super) fn note_outage(&mut self) {
        self.racers.iter_mut().for_each(|racer| racer.note_outage(&self.header));
    }

    /// The fastest of the finishes that could bring a last call.
    pub(super) fn first_to_finish(&self) -> Option<&Racer> {
        self.racers
            .iter()
            .filter(|racer| brings_last_call(racer, &self.header))
            .min_by_key(|racer| racer.ms())
    }

    /// For when the first finish no longer counts. With no other, that leaves the time limit.
    pub(super) fn put_off_last_call(&mut self, last_call_ms: Option<u64>, now: Moment, events: &mut Events) {
        let next =
            self.first_to_finish().and_then(|racer| last_call_by(racer, &self.header, last_call_ms, now));
        let ms = next.unwrap_or(self.header.time_limit_ms);
        if self.header.last_call.is_some_and(|called| called < ms) {
            self.header.last_call = Some(ms);
            events.push(Event::LastCall { ms });
        }
    }

    pub fn racer(&self, player: PlayerId) -> Option<&Racer> {
        self.index_of(player).map(|index| &self.racers[index])
    }

    /// What an interruption may have cost a person who did not report their own times. Their longest pause stands in.
    pub(super) fn outage_ms(&self, player: PlayerId) -> u64 {
        let run = self.racer(player).map(|racer| &racer.run);
        let was_delayed =
            |run: &&Run| self.header.interrupted && !run.marks.ghost && !run.marks.self_reported;
        let Some(run) = run.filter(was_delayed) else { return 0 };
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
            let mut active = self.active_at(index);
            if active.racer.replay(logged) {
                active.report_move(events);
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
        if people().any(|run| run.status == Status::Finished && !self.header.is_disqualified(run.player))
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
    /// With `last_call_ms`, a finish can bring the last call.
    pub fn play(
        mut self,
        request: &MoveRequest,
        limits: &RoomLimits,
        last_call_ms: Option<u64>,
        now: Moment,
        events: &mut Events,
    ) -> Outcome {
        let clock = self.header.clock(now);
        let reported = self.racer.reported_ms(request.at, self.header, limits.restart_grace, clock)?;
        self.racer.play(request, limits.max_moves, clock, reported)?;
        let run = &mut self.racer.run;
        if reported.is_some() && !std::mem::replace(&mut run.marks.self_reported, true) {
            events.push(Event::SelfReported { player: run.player });
        }
        self.report_move(events);
        let Self { header, racer } = self;
        // A call that was put off as far as the time limit leaves room for another.
        if let Some(ms) = last_call_by(racer, header, last_call_ms, now)
            && header.last_call.is_none_or(|called| called == header.time_limit_ms && ms < called)
        {
            header.last_call = Some(ms);
            events.push(Event::LastCall { ms });
        }
        Ok(())
    }

    pub fn note_return(self, now: Moment) {
        self.racer.note_return(self.header.clock(now));
    }

    pub fn ask_hint(self, now: Moment, events: &mut Events) -> Outcome {
        self.racer.expect_wait_over(self.header.clock(now))?;
        self.racer.ask_hint(events);
        Ok(())
    }

    /// For the move that has just been logged.
    fn report_move(&mut self, events: &mut Events) {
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
        let (stars, vs_par) = (scoring::stars(racer, header), scoring::vs_par(racer, &header.puzzle));
        events.push(Event::WinningMove(moved));
        events.push(Event::Finished { player: moved.player, moves: moved.n, ms: moved.ms, stars, vs_par });
    }
}

fn brings_last_call(Racer { run, .. }: &Racer, header: &RaceHeader) -> bool {
    run.status == Status::Finished && !run.hinted && !run.marks.ghost && !header.is_disqualified(run.player)
}

/// The end that this run would call, `after` its finish.
fn last_call_by(racer: &Racer, header: &RaceHeader, after: Option<u64>, now: Moment) -> Option<u64> {
    let after = after.filter(|_| brings_last_call(racer, header))?;
    // Nobody could be told of a finish while the server was away.
    let from = if racer.run.marks.self_reported { header.clock(now) } else { racer.ms() };
    Some(header.time_limit_ms.min(from + after))
}

fn not_entered() -> Refusal {
    not_racing("You are seated for the next race.")
}
