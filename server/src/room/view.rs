//! A room as its members know it: a snapshot that only announced events change.

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{
    Phase, PlayerId, PlayerView, Presence, RaceView, Results, Score, ServerMessage, Snapshot, Standing,
    Status,
};

use super::Moment;
use crate::ids::Access;

/// How many results a snapshot holds.
pub const HISTORY_LENGTH: usize = 5;

pub struct View {
    pub state: Snapshot,
    /// When the clock was, or will be, at 0.
    pub zero: Moment,
    /// When `state.spectators` may next be announced on its own, and whether it needs to be.
    pub count_due: Moment,
    pub count_changed: bool,
}

impl View {
    pub fn new(state: Snapshot, zero: Moment) -> Self {
        Self { state, zero, count_due: 0, count_changed: false }
    }

    pub fn snapshot(&self, access: Access, now: Moment) -> Snapshot {
        let mut snapshot = self.state.clone();
        if access == Access::Watch {
            snapshot.room.clone_from(&snapshot.watch);
        }
        match &mut snapshot.race {
            Some(RaceView::Countdown { starts_in_ms, .. }) => *starts_in_ms = self.zero.saturating_sub(now),
            Some(RaceView::Started { ms, .. }) if snapshot.phase == Phase::Racing => {
                *ms = now.saturating_sub(self.zero);
            }
            _ => {}
        }
        snapshot
    }

    pub fn moves_of(&self, player: PlayerId) -> u32 {
        self.index_of(player).map_or(0, |index| self.state.players[index].moves)
    }

    pub fn apply(&mut self, event: &ServerMessage, now: Moment) {
        match event {
            ServerMessage::Moved(moved) => self.change(moved.player, |player| {
                (player.moves, player.ms) = (moved.n, moved.ms);
                if let Some(board) = &mut player.board {
                    // The room has played it on its own copy of this board.
                    let _ = board.play(Move { from: moved.from, to: moved.to });
                }
            }),
            ServerMessage::Presence(presence) => match self.index_of(presence.player) {
                Ok(index) => self.state.players[index].presence = presence.clone(),
                Err(index) => {
                    self.state.players.reserve_exact(1);
                    self.state.players.insert(index, onlooker(presence.clone(), Score::default()));
                }
            },
            ServerMessage::Left { player } => {
                self.state.players.retain(|seat| seat.presence.player != *player)
            }
            ServerMessage::Room { host, settings, spectators } => {
                (self.state.host, self.state.spectators) = (*host, *spectators);
                self.state.settings.clone_from(settings);
            }
            ServerMessage::Countdown { race, starts_in_ms, racers } => {
                self.zero = now + starts_in_ms;
                self.state.phase = Phase::Countdown;
                self.state.race =
                    Some(RaceView::Countdown { race: race.clone(), starts_in_ms: *starts_in_ms });
                for player in &mut self.state.players {
                    *player = onlooker(Presence { ready: false, ..player.presence.clone() }, player.score);
                    player.status = racers.contains(&player.presence.player).then_some(Status::Racing);
                }
            }
            ServerMessage::Started { race, board, par, daily } => {
                self.zero = now;
                self.state.phase = Phase::Racing;
                self.state.race = Some(RaceView::Started {
                    race: race.clone(),
                    board: *board,
                    par: *par,
                    ms: 0,
                    daily: *daily,
                });
                for player in &mut self.state.players {
                    player.board = player.status.map(|_| *board);
                }
            }
            ServerMessage::Hinted { player } => self.change(*player, |player| player.hinted = true),
            ServerMessage::Finished { player, stars, .. } => self.change(*player, |player| {
                (player.status, player.stars) = (Some(Status::Finished), *stars);
            }),
            ServerMessage::Resigned { player } => {
                self.change(*player, |player| player.status = Some(Status::Resigned));
            }
            ServerMessage::Results(results) => self.apply_results(results),
            ServerMessage::Saving { delayed } => self.state.saving_delayed = *delayed,
            ServerMessage::Welcome { .. }
            | ServerMessage::Hint { .. }
            | ServerMessage::Pong { .. }
            | ServerMessage::Error(_) => {}
        }
    }

    fn apply_results(&mut self, results: &Results) {
        self.state.phase = Phase::Results;
        if let Some(RaceView::Started { ms, .. }) = &mut self.state.race {
            *ms = results.ms;
        }
        for standing in &results.standings {
            self.change(standing.player, |player| {
                player.status = Some(standing.status);
                add_to_score(&mut player.score, standing);
            });
        }
        self.state.history.truncate(HISTORY_LENGTH - 1);
        self.state.history.insert(0, results.clone());
    }

    fn index_of(&self, player: PlayerId) -> Result<usize, usize> {
        self.state.players.binary_search_by_key(&player, |seat| seat.presence.player)
    }

    fn change(&mut self, player: PlayerId, change: impl FnOnce(&mut PlayerView)) {
        if let Ok(index) = self.index_of(player) {
            change(&mut self.state.players[index]);
        }
    }
}

/// One who is not in the race.
pub fn onlooker(presence: Presence, score: Score) -> PlayerView {
    PlayerView { presence, status: None, moves: 0, ms: 0, hinted: false, board: None, stars: 0, score }
}

pub fn add_to_score(score: &mut Score, standing: &Standing) {
    if !standing.marks.ghost {
        score.wins += u32::from(standing.rank == 1 && standing.status == Status::Finished);
        score.stars += u32::from(standing.stars);
    }
}
