//! Building a room from what was stored.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use hanoi_race_shared::protocol::{Phase, PlayerView, RaceView, Results, Score, Snapshot};

use super::view::onlooker;
use super::{Ledger, Moment, Race, Room, RoomLimits, SavedRoom, Seat, View};
use crate::ids::Id;

impl Room {
    pub fn rebuild(saved: SavedRoom, rules: Arc<RoomLimits>, now: Moment, spare_race_id: Id) -> Self {
        let SavedRoom { header, challenge, seats, race, history } = saved;
        let mut ledger = Ledger::default();
        let mut seats: Vec<Seat> = seats.into_iter().map(Seat::new).collect();
        for seat in seats.iter_mut().filter(|seat| seat.saved.away_since.is_none()) {
            seat.saved.away_since = Some(now);
            ledger.note_seat(seat.saved.player);
        }
        let mut race = race.map(|race| Box::new(Race { has_begun: true, ..Race::new(race) }));
        // A race under way never leaves memory by itself, so this one has lived through a restart.
        if let Some(race) = race.as_mut().filter(|race| !race.is_over()) {
            race.header.interrupted = true;
            race.spared_until = now + rules.restart_grace;
            ledger.note_race();
        }

        let lobby = Snapshot {
            room: header.ids.play.to_string(),
            watch: header.ids.watch.to_string(),
            phase: Phase::Lobby,
            settings: header.settings.clone(),
            host: None,
            spectators: 0,
            race: None,
            players: Vec::new(),
            history: Vec::new(),
            saving_delayed: false,
        };
        let mut room = Self {
            view: View::new(lobby, race.as_ref().map_or(0, |race| race.header.started_at)),
            rules,
            header,
            challenge: challenge.map(Box::new),
            seats,
            conns: HashMap::new(),
            hellos: VecDeque::new(),
            countdown: None,
            race,
            spare_race_id,
            held: VecDeque::new(),
            ledger,
            effects: Vec::new(),
            now,
            deadline: None,
        };
        room.view.state = room.describe(history);
        room.settle();
        room
    }

    /// The truth as a snapshot, outside a countdown.
    pub(super) fn describe(&self, history: Vec<Results>) -> Snapshot {
        let seats = self.seats.iter().map(|seat| onlooker(seat.presence(), seat.saved.score));
        let ghosts = self.ghosts().into_iter().map(|ghost| onlooker(ghost, Score::default()));
        let mut players: Vec<_> = seats.chain(ghosts).map(|player| self.with_run(player)).collect();
        players.sort_by_key(|player| player.presence.player);
        Snapshot {
            phase: match &self.race {
                None => Phase::Lobby,
                Some(race) if race.is_over() => Phase::Results,
                Some(_) => Phase::Racing,
            },
            settings: self.header.settings.clone(),
            host: self.acting_host(),
            race: self.race.as_ref().map(|race| RaceView::Started {
                race: race.header.id.to_string(),
                board: race.board,
                par: race.header.puzzle.par,
                ms: race.header.results.as_ref().map_or(0, |results| results.ms),
                daily: race.header.puzzle.daily,
            }),
            players,
            history,
            ..self.view.state.clone()
        }
    }

    fn with_run(&self, player: PlayerView) -> PlayerView {
        let Some(race) = &self.race else { return player };
        let Some(racer) = race.racer(player.presence.player) else { return player };
        PlayerView {
            status: Some(racer.run.status),
            moves: racer.moves(),
            ms: racer.ms(),
            hinted: racer.run.hinted,
            board: Some(racer.play.board()),
            stars: racer.stars(&race.header.puzzle),
            ..player
        }
    }
}
