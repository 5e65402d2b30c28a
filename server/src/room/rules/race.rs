//! One race: its clock, the moves that it accepts, and when it ends.

use hanoi_race_shared::Board;
use hanoi_race_shared::protocol::{LoggedMove, Moved, PlayerId, Refusal, Results, Status};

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
    header: &'a RaceHeader,
    pub racer: &'a mut Racer,
}

impl Race {
    pub(super) fn new(header: RaceHeader, runs: Vec<Run>) -> Self {
        let board = header.puzzle.key.board();
        let racers = runs.into_iter().map(|run| Racer::replaying(run, board)).collect();
        Self { header, board, racers, grace_until: 0 }
    }

    pub(super) fn start(header: RaceHeader, runs: Vec<Run>, roster: &Roster, events: &mut Events) -> Self {
        let mut race = Self::new(header, runs);
        let Puzzle { par, daily, .. } = race.header.puzzle;
        events.push(Event::RaceStarted { race: race.header.id, board: race.board, par, daily });
        for Racer { run, .. } in &mut race.racers {
            run.lag_ms = roster.lag_credit_ms(run.player);
            run.hinted = roster.ghosts().get(run.player).is_some_and(|ghost| ghost.hinted);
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
            if active.racer.replay(logged) { active.report_move(events) } else { active.racer.resign(events) }
        }
    }

    pub(super) fn end_due(&self, roster: &Roster, away_grace: u64) -> Moment {
        let people = || self.racers.iter().map(|racer| &racer.run).filter(|run| !run.marks.ghost);
        let racing = || people().filter(|run| run.status == Status::Racing);
        if racing().next().is_none() {
            return AT_ONCE;
        }
        let mut due = self.header.started_at + self.header.time_limit_ms;
        if people().any(|run| run.status == Status::Finished)
            && let Some(all_away_since) =
                racing().try_fold(0, |latest: Moment, run| Some(latest.max(roster.away_since(run.player)?)))
        {
            due = due.min(all_away_since + away_grace);
        }
        due.max(self.grace_until)
    }

    pub(super) fn end(
        mut self,
        roster: &mut Roster,
        now: Moment,
        wall: Moment,
        events: &mut Events,
    ) -> EndedRace {
        // Nobody waits for a ghost, but its run is known, so it gets its true standing.
        self.move_ghosts_until(self.header.time_limit_ms, roster.ghosts(), events);
        for racer in self.racers.iter_mut().filter(|racer| racer.is_racing()) {
            racer.run.status = Status::TimedOut;
            events.push(Event::TimedOut { player: racer.run.player });
        }
        let results = scoring::results(&self.header, &self.racers, now, wall);
        roster.add_scores(&results.standings, events);
        events.push(Event::RaceEnded(Box::new(results.clone())));
        EndedRace { race: self, results }
    }

    /// The earliest within the time limit, and the index of its racer.
    fn next_ghost_move(&self, ghosts: &Ghosts) -> Option<(usize, LoggedMove)> {
        (self.racers.iter().enumerate())
            .filter(|(_, racer)| racer.is_racing())
            .filter_map(|(index, Racer { run, .. })| {
                Some((index, *ghosts.get(run.player)?.log.get(run.log.len())?))
            })
            .min_by_key(|(_, logged)| logged.ms)
            .filter(|(_, logged)| logged.ms <= self.header.time_limit_ms)
    }

    fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.racers.binary_search_by_key(&player, |racer| racer.run.player).ok()
    }

    fn active_at(&mut self, index: usize) -> ActiveRacer<'_> {
        ActiveRacer { header: &self.header, racer: &mut self.racers[index] }
    }
}

impl ActiveRacer<'_> {
    pub fn play(self, request: &MoveRequest, max_moves: u32, now: Moment, events: &mut Events) -> Outcome {
        self.racer.play(request, max_moves, self.header.clock(now))?;
        self.report_move(events);
        Ok(())
    }

    /// For the move that has just been logged.
    fn report_move(self, events: &mut Events) {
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
    }
}

fn not_entered() -> Refusal {
    not_racing("You are seated for the next race.")
}
