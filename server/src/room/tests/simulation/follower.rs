//! A client that knows the room only by its welcome and the events since, as the protocol's manual says to.

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{
    LoggedMove, Phase, PlayerId, PlayerView, RaceView, Results, Score, ServerMessage, Snapshot, Status,
};
use serde_json::{Value, json};

pub struct Follower {
    me: Option<PlayerId>,
    state: Snapshot,
}

impl Follower {
    pub fn new(me: Option<PlayerId>, log: &[LoggedMove], state: Snapshot) -> Self {
        let follower = Self { me, state };
        assert_eq!(follower.own().map_or(0, |own| own.moves) as usize, log.len());
        assert_eq!(follower.own().is_some(), me.is_some());
        follower
    }

    pub fn own(&self) -> Option<&PlayerView> {
        self.state.players.iter().find(|player| Some(player.presence.player) == self.me)
    }

    pub fn is_racing(&self) -> bool {
        self.state.phase == Phase::Racing && self.own().is_some_and(|own| own.status == Some(Status::Racing))
    }

    fn is_in_a_break(&self) -> bool {
        self.state.phase == Phase::Results && self.state.r#match.as_ref().is_some_and(|view| !view.over)
    }

    fn player(&mut self, number: PlayerId) -> &mut PlayerView {
        self.state.players.iter_mut().find(|player| player.presence.player == number).expect("a known player")
    }

    fn racer(&mut self, number: PlayerId) -> &mut PlayerView {
        let racer = self.player(number);
        assert_eq!(racer.status, Some(Status::Racing));
        racer
    }

    pub fn hear(&mut self, message: ServerMessage) {
        match message {
            ServerMessage::Presence(presence) => {
                let players = &mut self.state.players;
                match players.iter_mut().find(|player| player.presence.player == presence.player) {
                    Some(known) => known.presence = presence,
                    None => {
                        let (status, board, score) = (None, None, Score::default());
                        players.push(PlayerView {
                            presence,
                            status,
                            moves: 0,
                            ms: 0,
                            hinted: false,
                            board,
                            stars: 0,
                            score,
                            wait_ms: 0,
                            disqualified: false,
                        });
                        players.sort_by_key(|player| player.presence.player);
                    }
                }
            }
            ServerMessage::Left { player } => {
                let mut gone = self.player(player).clone();
                assert_ne!(gone.status, Some(Status::Racing));
                if self.state.phase == Phase::Racing
                    && gone.status == Some(Status::Finished)
                    && !gone.disqualified
                {
                    (gone.presence.connected, gone.presence.ready, gone.presence.out) = (false, false, false);
                    self.state.departed.push(PlayerView { score: Score::default(), ..gone });
                    self.state.departed.sort_by_key(|gone| gone.presence.player);
                }
                self.state.players.retain(|other| other.presence.player != player);
            }
            ServerMessage::Room { host, settings, next_puzzle, .. } => {
                (self.state.host, self.state.settings, self.state.next_puzzle) =
                    (host, *settings, Some(*next_puzzle))
            }
            ServerMessage::Countdown { race, racers, waits, r#match, .. } => {
                (self.state.r#match, self.state.next_round_in_ms) = (r#match.map(|view| *view), None);
                assert!(matches!(self.state.phase, Phase::Lobby | Phase::Results));
                (self.state.phase, self.state.race) =
                    (Phase::Countdown, Some(RaceView::Countdown { race, starts_in_ms: 0 }));
                for player in &mut self.state.players {
                    (player.presence.ready, player.status, player.board, player.disqualified) =
                        (false, None, None, false);
                    (player.moves, player.ms, player.hinted, player.stars, player.wait_ms) =
                        (0, 0, false, 0, 0);
                }
                racers.into_iter().for_each(|racer| self.player(racer).status = Some(Status::Racing));
                waits.into_iter().for_each(|wait| self.racer(wait.player).wait_ms = wait.ms);
            }
            ServerMessage::Started { race, board, par, daily, puzzle, shortest, next_puzzle } => {
                let (puzzle, shortest, last_call) = (Some(*puzzle), Some(shortest), None);
                self.state.next_puzzle = Some(*next_puzzle);
                assert!(
                    matches!(&self.state.race, Some(RaceView::Countdown { race: counted, .. }) if *counted == race)
                );
                (self.state.phase, self.state.race) = (
                    Phase::Racing,
                    Some(RaceView::Started { race, board, par, ms: 0, daily, puzzle, shortest, last_call }),
                );
                self.state
                    .players
                    .iter_mut()
                    .filter(|player| player.status.is_some())
                    .for_each(|racer| racer.board = Some(board));
                cover(&mut self.state, self.me);
            }
            ServerMessage::Moved(moved)
                if Some(moved.player) == self.me && moved.n <= self.player(moved.player).moves => {}
            ServerMessage::Moved(moved) => {
                let racer = self.racer(moved.player);
                assert!(moved.n == racer.moves + 1 && moved.ms >= racer.ms, "{moved:?} after {racer:?}");
                assert!(moved.ms >= racer.wait_ms);
                let board = racer.board.as_mut().unwrap();
                board.play(Move { from: moved.from, to: moved.to }).unwrap();
                assert_eq!(moved.left, board.left());
                (racer.moves, racer.ms) = (moved.n, moved.ms);
            }
            ServerMessage::Hinted { player } => self.racer(player).hinted = true,
            ServerMessage::Hint { .. } => assert!(self.own().unwrap().hinted),
            ServerMessage::Finished { player, moves, ms, stars, .. } => {
                let racer = self.racer(player);
                assert!(
                    racer.board.is_none_or(|board| board.is_won()) && (racer.moves, racer.ms) == (moves, ms)
                );
                (racer.status, racer.stars) = (Some(Status::Finished), stars);
            }
            ServerMessage::Resigned { player } => self.racer(player).status = Some(Status::Resigned),
            ServerMessage::LastCall { ms } => {
                let Some(RaceView::Started { last_call, .. }) = &mut self.state.race else {
                    panic!("no race")
                };
                assert!(self.state.phase == Phase::Racing && last_call.replace(ms) != Some(ms));
            }
            ServerMessage::NextRound { starts_in_ms } => {
                assert!(self.is_in_a_break());
                self.state.next_round_in_ms = starts_in_ms;
            }
            ServerMessage::Match(view) => {
                assert!(if view.over { self.is_in_a_break() } else { self.state.phase == Phase::Countdown });
                (self.state.r#match, self.state.next_round_in_ms) = (Some(*view), None);
            }
            ServerMessage::Results(results) => {
                assert_eq!(results.r#match.is_some(), self.state.r#match.is_some());
                self.state.r#match.clone_from(&results.r#match);
                assert_eq!(std::mem::replace(&mut self.state.phase, Phase::Results), Phase::Racing);
                for player in self.state.players.iter_mut().filter(|player| player.status.is_some()) {
                    let standing =
                        results.standings.iter().find(|one| one.player == player.presence.player).unwrap();
                    assert_eq!(
                        (standing.moves, standing.stars, standing.hinted),
                        (player.moves, player.stars, player.hinted)
                    );
                    player.status = Some(standing.status);
                    assert_eq!(standing.disqualified, player.disqualified);
                    let last = results.boards.iter().find(|last| last.player == standing.player);
                    player.board = last.map(|last| last.board).or(player.board);
                }
                self.score(&results, 1);
                self.state.departed.clear();
                self.state.history.insert(0, *results);
                self.state.history.truncate(5);
            }
            ServerMessage::Progress { player, n, ms } => {
                // One's own comes so only if the seat has gone while a winning move was being stored.
                let is_own = self.me.take_if(|me| *me == player).is_some();
                let racer = self.racer(player);
                assert!(racer.board.take().is_some() == is_own && n == racer.moves + 1 && ms >= racer.ms);
                (racer.moves, racer.ms) = (n, ms);
            }
            ServerMessage::Disqualified { player } => {
                self.state.departed.retain(|gone| gone.presence.player != player);
                for racer in self.state.players.iter_mut().filter(|racer| racer.presence.player == player) {
                    assert!(racer.presence.marks.ghost || racer.status != Some(Status::Racing));
                    (racer.disqualified, racer.stars) = (true, 0);
                }
            }
            ServerMessage::Amended { results } => self.amend(*results),
            ServerMessage::Renamed { player, name } => {
                let mut state = json!(self.state);
                rename_in(&mut state, player, &name);
                self.state = serde_json::from_value(state).unwrap();
            }
            ServerMessage::Saving { delayed } => self.state.saving_delayed = delayed,
            ServerMessage::Welcome { .. } | ServerMessage::Pong { .. } | ServerMessage::Error(_) => {}
        }
    }

    fn score(&mut self, results: &Results, sign: i32) {
        for one in results.standings.iter().filter(|one| !one.marks.ghost) {
            let won = i32::from(one.status == Status::Finished && one.rank == 1 && !one.disqualified);
            let alone = if results.standings.len() == 1 { won } else { 0 };
            for PlayerView { score, .. } in
                self.state.players.iter_mut().filter(|seat| seat.presence.player == one.player)
            {
                score.wins = score.wins.strict_add_signed(sign * won);
                score.alone = score.alone.strict_add_signed(sign * alone);
                score.stars = score.stars.strict_add_signed(sign * i32::from(one.stars));
            }
        }
    }

    fn amend(&mut self, results: Results) {
        let old = std::mem::replace(&mut self.state.history[0], results.clone());
        assert_eq!(old.race, results.race);
        self.score(&old, -1);
        self.score(&results, 1);
        if self.state.phase == Phase::Results {
            for one in results.standings.iter().filter(|one| one.disqualified) {
                for player in self.state.players.iter_mut().filter(|seat| seat.presence.player == one.player)
                {
                    (player.disqualified, player.stars) = (true, 0);
                }
            }
            self.state.r#match = results.r#match;
        }
    }

    /// Clocks run and the count of spectators trails, so those are left out.
    pub fn assert_knows(&self, truth: &Snapshot) {
        let timeless = |race: &Option<RaceView>| {
            let mut race = race.clone();
            if let Some(RaceView::Countdown { starts_in_ms: ms, .. } | RaceView::Started { ms, .. }) =
                &mut race
            {
                *ms = 0;
            }
            race
        };
        let (known, mut truth) = (&self.state, truth.clone());
        cover(&mut truth, self.me);
        assert_eq!((&known.players, &known.departed), (&truth.players, &truth.departed));
        assert_eq!(timeless(&known.race), timeless(&truth.race));
        assert_eq!(
            (known.phase, known.host, known.saving_delayed),
            (truth.phase, truth.host, truth.saving_delayed)
        );
        assert_eq!((&known.settings, &known.history), (&truth.settings, &truth.history));
        assert_eq!((&known.r#match, &known.next_puzzle), (&truth.r#match, &truth.next_puzzle));
        assert_eq!(known.next_round_in_ms.is_some(), truth.next_round_in_ms.is_some());
    }
}

fn cover(state: &mut Snapshot, me: Option<PlayerId>) {
    if state.settings.covered && state.phase == Phase::Racing {
        let all = state.players.iter_mut().chain(&mut state.departed);
        let others = all.filter(|player| Some(player.presence.player) != me);
        others.for_each(|player| player.board = None);
    }
}

/// Wherever a number and a name stand together, so that a place which the server forgets is noticed.
fn rename_in(json: &mut Value, player: PlayerId, name: &str) {
    if json.get("player") == Some(&json!(player)) && json.get("name").is_some() {
        json["name"] = json!(name);
    }
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| rename_in(item, player, name)),
        Value::Object(fields) => fields.values_mut().for_each(|field| rename_in(field, player, name)),
        _ => {}
    }
}
