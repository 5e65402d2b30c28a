//! A room as its members know it: a snapshot that only announced messages change.

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{
    LoggedMove, Marks, Phase, PlayerId, PlayerView, Presence, RaceView, Results, Score, ServerMessage,
    Snapshot, Status,
};

use crate::room::names::names_in_table;
use crate::room::rules::{Race, Rules, rescore, stars};
use crate::room::{Match, Moment, Rename, names_in};

/// How many results a snapshot holds.
pub const HISTORY_LENGTH: usize = 5;

pub struct Announced {
    pub state: Snapshot,
    /// When the clock was, or will be, at 0.
    zero: Moment,
    next_round_at: Option<Moment>,
}

impl Announced {
    /// For a room that has just been loaded, so that all of it is stored.
    pub fn new(rules: &Rules, history: Vec<Results>) -> Self {
        let zero = rules.stage().latest_race().map_or(0, |(race, _)| race.header.started_at);
        Self { state: describe(rules, history), zero, next_round_at: None }
    }

    pub fn at(&self, now: Moment) -> Snapshot {
        let mut snapshot = self.state.clone();
        snapshot.next_round_in_ms = self.next_round_at.map(|at| at.saturating_sub(now));
        match &mut snapshot.race {
            Some(RaceView::Countdown { starts_in_ms, .. }) => *starts_in_ms = self.zero.saturating_sub(now),
            Some(RaceView::Started { ms, .. }) if snapshot.phase == Phase::Racing => {
                *ms = now.saturating_sub(self.zero);
            }
            _ => {}
        }
        snapshot
    }

    /// The player's moves, as far as they have been announced.
    pub fn log_of(&self, player: PlayerId, rules: &Rules) -> Vec<LoggedMove> {
        let racer = rules.stage().latest_race().and_then(|(race, _)| race.racer(player));
        racer.iter().flat_map(|racer| &racer.run.log).take(self.moves_of(player) as usize).copied().collect()
    }

    pub fn moves_of(&self, player: PlayerId) -> u32 {
        self.index_of(player).map_or(0, |index| self.state.players[index].moves)
    }

    pub fn apply(&mut self, message: &ServerMessage, now: Moment) {
        match message {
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
                    self.state.players.insert(index, outside_race(presence.clone(), Score::default()));
                }
            },
            ServerMessage::Left { player } => self.remove(*player),
            ServerMessage::Room { host, settings, spectators, next_puzzle } => {
                self.state.next_puzzle = Some((**next_puzzle).clone());
                (self.state.host, self.state.spectators) = (*host, *spectators);
                self.state.settings.clone_from(settings);
            }
            ServerMessage::Countdown { race, starts_in_ms, racers, waits, r#match } => {
                (self.zero, self.next_round_at) = (now + starts_in_ms, None);
                self.state.r#match = r#match.as_deref().cloned();
                self.state.phase = Phase::Countdown;
                self.state.race =
                    Some(RaceView::Countdown { race: race.clone(), starts_in_ms: *starts_in_ms });
                for player in &mut self.state.players {
                    *player =
                        outside_race(Presence { ready: false, ..player.presence.clone() }, player.score);
                    player.status = racers.contains(&player.presence.player).then_some(Status::Racing);
                }
                for wait in waits {
                    self.change(wait.player, |player| player.wait_ms = wait.ms);
                }
            }
            ServerMessage::Started { race, board, par, daily, puzzle, shortest, next_puzzle } => {
                self.zero = now;
                self.state.next_puzzle = Some((**next_puzzle).clone());
                self.state.phase = Phase::Racing;
                self.state.race = Some(RaceView::Started {
                    race: race.clone(),
                    board: *board,
                    par: *par,
                    ms: 0,
                    daily: *daily,
                    puzzle: Some((**puzzle).clone()),
                    shortest: Some(*shortest),
                    last_call: None,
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
            ServerMessage::Disqualified { player } => {
                self.change(*player, disqualify);
                self.state.departed.retain(|gone| gone.presence.player != *player);
            }
            ServerMessage::LastCall { ms } => {
                if let Some(RaceView::Started { last_call, .. }) = &mut self.state.race {
                    *last_call = Some(*ms);
                }
            }
            ServerMessage::Results(results) => self.apply_results(results),
            ServerMessage::Amended { results } => self.amend(results),
            ServerMessage::Renamed { player, name } => {
                let Snapshot { players, departed, history, r#match, .. } = &mut self.state;
                let seats = players
                    .iter_mut()
                    .chain(departed)
                    .map(|seat| (seat.presence.player, &mut seat.presence.name));
                let past = history.iter_mut().flat_map(names_in);
                let table = r#match.iter_mut().flat_map(names_in_table);
                Rename { player: *player, name: name.clone() }.apply(seats.chain(past).chain(table));
            }
            ServerMessage::NextRound { starts_in_ms } => self.next_round_at = starts_in_ms.map(|ms| now + ms),
            ServerMessage::Match(view) => {
                (self.state.r#match, self.next_round_at) = (Some((**view).clone()), None)
            }
            ServerMessage::Saving { delayed } => self.state.saving_delayed = *delayed,
            ServerMessage::Welcome { .. }
            | ServerMessage::Progress { .. }
            | ServerMessage::Hint { .. }
            | ServerMessage::Pong { .. }
            | ServerMessage::Error(_) => {}
        }
    }

    fn remove(&mut self, player: PlayerId) {
        let Ok(index) = self.index_of(player) else { return };
        let gone = self.state.players.remove(index);
        if self.state.phase == Phase::Racing && keeps_a_place(&gone) {
            let presence = Presence { connected: false, ready: false, out: false, ..gone.presence };
            self.state.departed.push(PlayerView { presence, score: Score::default(), ..gone });
            self.state.departed.sort_by_key(|gone| gone.presence.player);
        }
    }

    fn apply_results(&mut self, results: &Results) {
        self.state.departed = Vec::new();
        self.state.phase = Phase::Results;
        self.state.r#match.clone_from(&results.r#match);
        if let Some(RaceView::Started { ms, .. }) = &mut self.state.race {
            *ms = results.ms;
        }
        for standing in &results.standings {
            self.change(standing.player, |player| {
                player.status = Some(standing.status);
                rescore(&mut player.score, standing.player, None, results);
            });
        }
        self.state.history.truncate(HISTORY_LENGTH - 1);
        self.state.history.insert(0, results.clone());
    }

    fn amend(&mut self, results: &Results) {
        let Some(latest) = self.state.history.first_mut() else { return };
        let old = std::mem::replace(latest, results.clone());
        // A countdown has cleared the race from the players, and has a match of its own.
        let is_shown = self.state.phase == Phase::Results;
        for standing in &results.standings {
            self.change(standing.player, |player| {
                rescore(&mut player.score, standing.player, Some(&old), results);
                if is_shown && standing.disqualified {
                    disqualify(player);
                }
            });
        }
        if is_shown {
            self.state.r#match.clone_from(&results.r#match);
        }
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

/// The rules' state as a snapshot. It shows the latest race to start, and so no countdown.
pub fn describe(rules: &Rules, history: Vec<Results>) -> Snapshot {
    let (header, roster, latest) = (rules.header(), rules.roster(), rules.stage().latest_race());
    let seats = roster.seats().iter().map(|seat| outside_race(seat.presence(), seat.saved.score));
    let ghosts = roster.ghosts().presences().map(|ghost| outside_race(ghost, Score::default()));
    let mut players: Vec<_> = seats.chain(ghosts).collect();
    players.sort_by_key(|player| player.presence.player);
    if let Some((race, _)) = latest {
        players.iter_mut().for_each(|player| add_run(player, race));
    }
    Snapshot {
        room: header.ids.play.to_string(),
        watch: header.ids.watch.to_string(),
        phase: match latest {
            None => Phase::Lobby,
            Some((_, None)) => Phase::Racing,
            Some((_, Some(_))) => Phase::Results,
        },
        settings: header.settings,
        host: rules.acting_host(),
        spectators: 0,
        race: latest.map(|(race, results)| RaceView::Started {
            race: race.header.id.to_string(),
            board: race.board,
            par: race.header.puzzle.par,
            ms: results.map_or(0, |results| results.ms),
            daily: race.header.puzzle.daily,
            puzzle: Some(race.header.puzzle.key.kind()),
            shortest: Some(race.header.puzzle.shortest),
            last_call: race.header.last_call,
        }),
        players,
        departed: rules.stage().open_race().map_or_else(Vec::new, |race| departed(race, rules)),
        history,
        saving_delayed: false,
        r#match: rules.latest_match().map(Match::view),
        next_round_in_ms: None,
        next_puzzle: Some(rules.next_puzzle().clone()),
    }
}

fn departed(race: &Race, rules: &Rules) -> Vec<PlayerView> {
    let people = race.racers.iter().map(|racer| &racer.run).filter(|run| !run.marks.ghost);
    let gone = people.filter(|run| rules.roster().seat(run.player).is_err()).map(|run| {
        let (player, name, marks) =
            (run.player, run.name.clone(), Marks { bot: run.marks.bot, ..Marks::default() });
        let presence = Presence { player, name, connected: false, ready: false, out: false, marks };
        let mut view = outside_race(presence, Score::default());
        add_run(&mut view, race);
        view
    });
    gone.filter(keeps_a_place).collect()
}

fn keeps_a_place(player: &PlayerView) -> bool {
    player.status == Some(Status::Finished) && !player.disqualified
}

fn outside_race(presence: Presence, score: Score) -> PlayerView {
    PlayerView {
        presence,
        status: None,
        moves: 0,
        ms: 0,
        hinted: false,
        board: None,
        stars: 0,
        score,
        wait_ms: 0,
        disqualified: false,
    }
}

fn disqualify(player: &mut PlayerView) {
    (player.disqualified, player.stars) = (true, 0);
}

fn add_run(player: &mut PlayerView, race: &Race) {
    if let Some(racer) = race.racer(player.presence.player) {
        (player.status, player.hinted) = (Some(racer.run.status), racer.run.hinted);
        (player.moves, player.ms, player.board) = (racer.moves(), racer.ms(), Some(racer.board()));
        (player.stars, player.wait_ms) = (stars(racer, &race.header), racer.run.wait_ms);
        player.disqualified = race.header.is_disqualified(racer.run.player);
    }
}
