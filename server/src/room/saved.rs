//! The part of a room that outlives the process.

use std::collections::BTreeSet;
use std::ops::Range;

use hanoi_race_shared::protocol::{
    Absentee, LoggedMove, Marks, PlayerId, Results, Score, Settings, Status, StoppedBy,
};
use hanoi_race_shared::{Choice, Key, Ranking};
use jiff::civil::Date;

use super::{Attempt, Moment, Rename};
use crate::ids::{Id, RoomIds};

/// All that a room is built from.
#[derive(Clone, Debug)]
pub struct SavedRoom {
    pub saved_at: Moment,
    pub header: RoomHeader,
    pub challenge: Option<Challenge>,
    /// By rising player number.
    pub seats: Vec<SavedSeat>,
    pub race: Option<SavedRace>,
    /// The match that `race` belongs to.
    pub r#match: Option<Match>,
    /// Newest first.
    pub history: Vec<Results>,
    /// These take the place of the names in all but `history`, which has them already.
    pub renames: Vec<Rename>,
}

impl SavedRoom {
    /// All whose names it holds outside its history.
    pub fn named_players(&self) -> BTreeSet<PlayerId> {
        let ghosts =
            self.header.settings.rivals.len() + self.challenge.as_ref().map_or(0, |it| it.ghosts.len());
        let mut players: BTreeSet<_> = (self.header.first_ghost..).take(ghosts).collect();
        players.extend(self.seats.iter().map(|seat| seat.player));
        players.extend(self.r#match.iter().flat_map(|it| &it.entrants).map(|entrant| entrant.player));
        if let Some(race) = &self.race {
            players.extend(race.runs.iter().map(|run| run.player));
            players.extend(race.header.away.iter().map(|one| one.player));
        }
        players
    }

    /// The latest moment that its race under way has seen. The room's clock must not begin before it.
    pub fn race_seen_until(&self) -> Option<Moment> {
        let race = self.race.as_ref().filter(|race| race.results.is_none())?;
        let played = race.runs.iter().filter(|run| !run.marks.is_rival());
        let last_moves = played.filter_map(|run| Some(run.log.last()?.ms + run.lag_ms));
        Some(self.saved_at.max(race.header.started_at + last_moves.max().unwrap_or(0)))
    }
}

/// What changed since the last save. Storing it twice does no harm. Its moments are the wall clock's.
#[derive(Clone, Debug)]
pub struct Save {
    pub at: Moment,
    pub header: RoomHeader,
    pub is_racing: bool,
    pub seats: Vec<SavedSeat>,
    pub freed_seats: Vec<PlayerId>,
    /// With only the runs that changed.
    pub race: Option<SavedRace>,
    pub has_parking_changed: bool,
    /// The latest results, if they have changed since the race ended.
    pub amended: Option<Results>,
    pub renames: Vec<Rename>,
    /// Only if it has changed.
    pub r#match: Option<Match>,
    /// An attempt's board and ghosts, if those have changed or it has just begun.
    pub attempt: Option<Challenge>,
}

#[derive(Clone, Debug)]
pub struct RoomHeader {
    pub ids: RoomIds,
    pub settings: Settings,
    pub host: Option<PlayerId>,
    /// Acts as host until the host is back.
    pub stand_in: Option<PlayerId>,
    pub next_player: PlayerId,
    /// The computer rivals, and then the challenge's ghosts, are numbered from here.
    pub first_ghost: PlayerId,
    /// How many races have started.
    pub races: u32,
    /// The dailies that the room has played.
    pub dailies: Vec<Date>,
    /// Only a room for one attempt has this.
    pub attempt: Option<Attempt>,
}

#[derive(Clone, Debug)]
pub struct SavedSeat {
    pub player: PlayerId,
    pub name: String,
    pub token_hash: String,
    pub bot: bool,
    pub out: bool,
    pub score: Score,
    pub away_since: Option<Moment>,
    /// From then on, only the host can rename it.
    pub is_named_by_host: bool,
    /// It was taken while the room was without a host, so the others come first for that role.
    pub is_stranger: bool,
}

#[derive(Clone, Debug)]
pub struct SavedRace {
    pub header: RaceHeader,
    /// By rising player number. Until the results, a computer rival's log is all that it is going to play.
    pub runs: Vec<Run>,
    /// None while the race is under way.
    pub results: Option<Results>,
    pub parked: Option<Parked>,
}

/// A race under way that no player is connected to, and is stored whole so that its room can leave memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parked {
    /// When the room must be loaded again, to end it.
    pub ends_at: Moment,
    pub grace_until: Moment,
}

#[derive(Clone, Debug)]
pub struct RaceHeader {
    pub id: Id,
    pub number: u32,
    pub puzzle: Puzzle,
    pub ranking: Ranking,
    pub time_limit_ms: u64,
    pub started_at: Moment,
    pub interrupted: bool,
    /// Where its ghosts' logs are stored.
    pub challenge: Option<Id>,
    /// What the clock will read at the end, once somebody's finish has decided that.
    pub last_call: Option<u64>,
    /// The seats that were not connected when it was called.
    pub away: Vec<Absentee>,
    pub disqualified: Vec<PlayerId>,
    /// What the clock read while the server was last away. It is loaded with the race, and is not in its saves.
    pub outage: Option<Range<u64>>,
}

impl RaceHeader {
    pub fn clock(&self, now: Moment) -> u64 {
        now.saturating_sub(self.started_at)
    }

    /// None for a time that was over before the race began.
    pub fn clock_during(&self, time: Range<Moment>) -> Option<Range<u64>> {
        (time.end > self.started_at).then(|| self.clock(time.start)..self.clock(time.end))
    }

    pub fn is_disqualified(&self, player: PlayerId) -> bool {
        self.disqualified.contains(&player)
    }

    /// What the clock reads when time runs out, and what those whom that catches are stopped by.
    pub fn time_out(&self) -> (u64, StoppedBy) {
        match self.last_call {
            Some(ms) if ms < self.time_limit_ms => (ms, StoppedBy::LastCall),
            _ => (self.time_limit_ms, StoppedBy::TimeLimit),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub key: Key,
    pub par: u32,
    pub shortest: u32,
    /// The date whose daily this is.
    pub daily: Option<Date>,
}

/// One racer's part in a race.
#[derive(Clone, Debug)]
pub struct Run {
    pub player: PlayerId,
    pub name: String,
    pub marks: Marks,
    /// Taken off each of this racer's times.
    pub lag_ms: u64,
    /// The racer may not move until the clock reads this.
    pub wait_ms: u64,
    pub status: Status,
    pub stopped_by: Option<StoppedBy>,
    pub hinted: bool,
    pub log: Vec<LoggedMove>,
}

/// A match that has begun. Its table is worked out from `ended`.
#[derive(Clone, Debug)]
pub struct Match {
    /// What each round is, without any seed.
    pub puzzles: Vec<Choice>,
    /// How many rounds have begun.
    pub round: u32,
    pub is_over: bool,
    /// By rising player number.
    pub entrants: Vec<Entrant>,
    pub ended: Vec<Round>,
}

/// One who has a row in a match's table.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub player: PlayerId,
    pub name: String,
    pub level: Option<u8>,
}

/// What a match keeps of a round that has ended.
#[derive(Clone, Debug)]
pub struct Round {
    /// The kind of its board.
    pub puzzle: Choice,
    pub shortest: u32,
    pub runs: Vec<RoundRun>,
}

impl Round {
    pub fn run_of(&self, player: PlayerId) -> Option<&RoundRun> {
        self.runs.iter().find(|run| run.player == player)
    }
}

#[derive(Clone, Debug)]
pub struct RoundRun {
    pub player: PlayerId,
    /// On the race's clock, so it includes the wait, but less any outage, which says nothing of a player's pace.
    pub finish_ms: Option<u64>,
    pub wait_ms: u64,
    pub hinted: bool,
    pub points: u32,
    pub won: bool,
    pub stars: u8,
}

/// The moves that ghosts have left when a race ends are sent at once, and must fit a socket's queue.
pub const MAX_GHOST_MOVES: usize = 8000;

#[derive(Clone, Debug)]
pub struct Challenge {
    pub id: Id,
    pub key: Key,
    pub ranking: Ranking,
    pub ghosts: Vec<Ghost>,
    /// The index of the ghost whose player sent it.
    pub sender: usize,
}

impl Challenge {
    pub fn moves(&self) -> usize {
        self.ghosts.iter().map(|ghost| ghost.log.len()).sum()
    }
}

/// A finished run, to be played again at its own pace.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub name: String,
    pub marks: Marks,
    pub hinted: bool,
    pub log: Vec<LoggedMove>,
}
