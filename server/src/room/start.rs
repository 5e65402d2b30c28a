//! From the lobby through the countdown to the start.

use hanoi_race_shared::protocol::{Code, Presence, Refusal, ServerMessage, Status};
use hanoi_race_shared::{Choice, Tier};

use super::{Effect, Moment, Outcome, Puzzle, Race, RaceHeader, Room, Run, SavedRace, Seat};
use crate::ids::Id;

/// The stored start may lie this much before the real one without being stored again.
const START_TOLERANCE_MS: u64 = 100;

/// Never stored: after a restart the room is as it was before it.
pub struct Countdown {
    pub race: Id,
    pub runs: Vec<Run>,
    /// Set when the countdown is told.
    ends_at: Option<Moment>,
    puzzle: Option<Puzzle>,
}

impl Room {
    pub(super) fn ghosts(&self) -> Vec<Presence> {
        let ghosts = self.challenge.iter().flat_map(|challenge| &challenge.ghosts);
        (ghosts.zip(self.header.first_ghost..))
            .map(|(ghost, player)| Presence {
                player,
                name: ghost.name.clone(),
                connected: false,
                ready: false,
                out: false,
                marks: ghost.marks,
            })
            .collect()
    }

    fn entrants(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.conn.is_some() && !seat.saved.out)
    }

    pub(super) fn start_by_host(&mut self) -> Outcome {
        if self.is_in_play() {
            return Err(Refusal::new(Code::WrongPhase, "A race is under way already."));
        }
        if self.entrants().next().is_none() {
            return Err(Refusal::new(Code::WrongPhase, "Nobody can race: everybody is sitting out or away."));
        }
        self.begin_countdown();
        Ok(())
    }

    pub(super) fn settle_start(&mut self) -> Option<Moment> {
        // Ghosts are rivals enough.
        let quorum = if self.challenge.is_some() { 1 } else { 2 };
        if !self.is_in_play()
            && self.header.settings.auto_start
            && self.entrants().all(|seat| seat.ready)
            && self.entrants().count() >= quorum
        {
            self.begin_countdown();
        }
        let ends_at = self.countdown.as_ref()?.ends_at?;
        if self.now < ends_at {
            return Some(ends_at);
        }
        let puzzle = self.countdown.as_mut()?.puzzle.take()?;
        let countdown = self.countdown.take()?;
        self.start(countdown.race, countdown.runs, puzzle);
        None
    }

    fn begin_countdown(&mut self) {
        let mut runs: Vec<Run> = (self.entrants().map(Seat::presence).chain(self.ghosts()))
            .map(|Presence { player, name, marks, .. }| Run {
                player,
                name,
                marks,
                lag_ms: 0,
                status: Status::Racing,
                hinted: false,
                log: Vec::new(),
            })
            .collect();
        runs.sort_by_key(|run| run.player);
        for seat in &mut self.seats {
            seat.ready = false;
        }
        let event = ServerMessage::Countdown {
            race: self.spare_race_id.to_string(),
            starts_in_ms: self.header.settings.countdown_ms,
            racers: runs.iter().map(|run| run.player).collect(),
        };
        self.countdown =
            Some(Box::new(Countdown { race: self.spare_race_id, runs, ends_at: None, puzzle: None }));
        self.tell_all(event);
        self.effects.push(Effect::Draw(self.next_choice()));
    }

    fn next_choice(&self) -> Choice {
        let date = match (&self.challenge, &self.header.settings.puzzle) {
            (Some(challenge), _) => return Choice::Key(challenge.key.clone()),
            (None, Choice::Daily) => self.today(),
            (None, Choice::DailyOn(date)) => *date,
            (None, other) => return other.clone(),
        };
        if self.header.dailies.contains(&date) { Choice::Words(Tier::Medium) } else { Choice::DailyOn(date) }
    }

    pub(super) fn run_countdown(&mut self, ms: u64) {
        if let Some(countdown) = &mut self.countdown {
            countdown.ends_at = Some(self.now + ms);
        }
    }

    pub(super) fn take_puzzle(&mut self, puzzle: Puzzle, spare_race_id: Id) {
        self.spare_race_id = spare_race_id;
        if let Some(countdown) = &mut self.countdown {
            countdown.puzzle = Some(puzzle);
        }
    }

    fn start(&mut self, id: Id, mut runs: Vec<Run>, puzzle: Puzzle) {
        for run in &mut runs {
            run.lag_ms = self.seat(run.player).map_or(0, |seat| seat.lag_ms);
            run.hinted = self.ghost(run.player).is_some_and(|ghost| ghost.hinted);
            self.ledger.note_run(run.player);
        }
        self.ledger.before_telling();
        self.header.races += 1;
        self.header.dailies.extend(puzzle.daily.filter(|date| !self.header.dailies.contains(date)));
        let (board, par, daily) = (puzzle.key.board(), puzzle.par, puzzle.daily);
        self.tell_all(ServerMessage::Started { race: id.to_string(), board, par, daily });
        for run in runs.iter().filter(|run| run.hinted) {
            self.tell_all(ServerMessage::Hinted { player: run.player });
        }
        let header = RaceHeader {
            id,
            number: self.header.races,
            puzzle,
            ranking: self.header.settings.ranking,
            time_limit_ms: self.header.settings.time_limit_ms,
            started_at: self.now,
            interrupted: false,
            results: None,
        };
        self.race = Some(Box::new(Race::new(SavedRace { header, runs })));
    }

    /// The time that it took to store the start is nobody's.
    pub(super) fn run_clock(&mut self) {
        let Some(race) = &mut self.race else { return };
        if self.now > race.header.started_at + START_TOLERANCE_MS {
            self.ledger.note_race();
        }
        race.header.started_at = self.now;
        race.has_begun = true;
    }
}
