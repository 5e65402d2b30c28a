//! All that surrounds a room, simulated: the clock, sockets, the solver and the store.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use hanoi_race_shared::protocol::{
    ClientMessage, LoggedMove, Moved, Results, ServerMessage, Snapshot, Status,
};
use hanoi_race_shared::{Budget, Choice, Key, Move};
use jiff::civil::Date;
use serde_json::Value;

use crate::ids::{Access, ConnId, Id, RoomCode, RoomIds};
use crate::room::*;

/// Noon, UTC, on 2026-12-25.
const START: Moment = 1_798_200_000_000;
pub const WEEK_MS: u64 = 7 * 24 * 3_600_000;
pub const TODAY: Date = Date::constant(2026, 12, 25);

#[derive(Default)]
pub struct Socket {
    pub inbox: Vec<ServerMessage>,
    pub close_code: Option<CloseCode>,
    is_member: bool,
}

pub struct World {
    pub room: Room,
    pub now: Moment,
    pub sockets: BTreeMap<ConnId, Socket>,
    pub disk: SavedRoom,
    /// All that were ever stored, oldest first.
    pub stored_results: Vec<Results>,
    /// What the room has asked for and not yet been given.
    pub save: Option<Box<Save>>,
    pub pending_jobs: VecDeque<Effect>,
    pub journal: Vec<(Id, Moved)>,
    /// Everything told to all.
    pub events: Vec<ServerMessage>,
    limits: Arc<RoomLimits>,
    ids_made: u128,
}

pub fn limits() -> RoomLimits {
    RoomLimits {
        max_players: 64,
        max_spectators: 10_000,
        max_moves: 5_000,
        max_name_length: 24,
        hello_timeout: 10_000,
        host_grace: 30_000,
        host_hold: WEEK_MS,
        away_grace: 120_000,
        restart_grace: 15_000,
        seat_hold: 600_000,
    }
}

pub fn change(settings: Value, challenge: Option<Challenge>) -> Change {
    let mut change = Change::parse(&settings, TODAY).unwrap();
    change.challenge = challenge.map_or(change.challenge, ChallengeChange::Found);
    change
}

/// A rival of level 10 makes a move every second, one of level 9 every two, and so on.
fn steady_run(route: &[Move], level: u8) -> Vec<LoggedMove> {
    let pace = 1000 * (11 - u64::from(level));
    (route.iter().zip(1..))
        .map(|(&Move { from, to }, n)| LoggedMove { from, to, ms: n * pace, undo: false })
        .collect()
}

/// Whether `later` are the same results, but for names and for what more disqualifications have changed.
pub fn follows_from(later: &Results, earlier: &Results) -> bool {
    let struck_out = |results: &Results| -> BTreeSet<_> {
        results.standings.iter().filter(|one| one.disqualified).map(|one| one.player).collect()
    };
    let nameless = |results: &Results| {
        let mut results = results.clone();
        names_in(&mut results).for_each(|(_, name)| name.clear());
        results
    };
    let (now, before) = (struck_out(later), struck_out(earlier));
    if now == before {
        nameless(later) == nameless(earlier)
    } else {
        later.race == earlier.race && now.is_superset(&before)
    }
}

impl World {
    pub fn new(change: Change, limits: RoomLimits) -> Self {
        let code = |text| RoomCode::parse(text).unwrap();
        let header =
            RoomHeader::new(RoomIds { play: code("K7M-2QX-9PD"), watch: code("B4XW9-T2MNC") }, &change)
                .unwrap();
        let challenge = change.into_challenge();
        let disk = SavedRoom {
            saved_at: START,
            header,
            challenge,
            seats: Vec::new(),
            race: None,
            r#match: None,
            history: Vec::new(),
            renames: Vec::new(),
        };
        let limits = Arc::new(limits);
        Self {
            room: Room::rebuild(disk.clone(), limits.clone(), START, Id([0; 16])),
            now: START,
            sockets: BTreeMap::new(),
            disk,
            stored_results: Vec::new(),
            save: None,
            pending_jobs: VecDeque::new(),
            journal: Vec::new(),
            events: Vec::new(),
            limits,
            ids_made: 0,
        }
    }

    fn fresh_id(&mut self) -> Id {
        self.ids_made += 1;
        Id(self.ids_made.to_be_bytes())
    }

    pub fn handle(&mut self, command: Command) {
        self.room.handle(command, self.now);
        self.take_effects();
    }

    fn take_effects(&mut self) {
        for effect in self.room.effects() {
            match effect {
                Effect::Send(audience, message) => self.deliver(audience, message),
                Effect::Close(conn, close_code) => {
                    if let Some(socket) = self.sockets.get_mut(&conn) {
                        (socket.close_code, socket.is_member) = (Some(close_code), false);
                    }
                }
                Effect::Journal(race, moved) => self.journal.push((race, moved)),
                Effect::Save(save) => assert!(self.save.replace(save).is_none(), "two saves at once"),
                job => self.pending_jobs.push_back(job),
            }
        }
    }

    fn deliver(&mut self, audience: Audience, message: ServerMessage) {
        self.assert_stored(&message);
        if audience.is_broadcast() {
            let members = self.sockets.iter_mut().filter(|(_, socket)| socket.is_member);
            for (_, socket) in members.filter(|&(&conn, _)| audience != Audience::Others(conn)) {
                socket.inbox.push(message.clone());
            }
            self.events.push(message);
        } else if let Audience::One(conn) | Audience::NewPlayer(conn) | Audience::NewSpectator(conn) =
            audience
            && let Some(socket) = self.sockets.get_mut(&conn)
        {
            socket.is_member |= audience != Audience::One(conn);
            socket.inbox.push(message);
        }
    }

    /// Stored before said. A later change may be on disk as well.
    fn assert_stored(&self, message: &ServerMessage) {
        let race = self.disk.race.as_ref();
        let run = |player: &u32| race.and_then(|race| race.runs.iter().find(|run| run.player == *player));
        let is_stored = match message {
            ServerMessage::Welcome { player: Some(player), .. } => *player < self.disk.header.next_player,
            ServerMessage::Presence(presence) => presence.player < self.disk.header.next_player,
            ServerMessage::Left { player } => self.disk.seats.iter().all(|seat| seat.player != *player),
            ServerMessage::Started { race: id, .. } => {
                race.is_some_and(|race| race.header.id.to_string() == *id)
            }
            // A ghost's run follows from its challenge and the clock.
            ServerMessage::Finished { player, .. } if run(player).is_some_and(|run| run.marks.ghost) => true,
            ServerMessage::Hinted { player } => run(player).is_some_and(|run| run.hinted),
            ServerMessage::Finished { player, moves, .. } => run(player)
                .is_some_and(|run| run.status == Status::Finished && run.log.len() == *moves as usize),
            ServerMessage::Disqualified { player } => {
                race.is_some_and(|race| race.header.is_disqualified(*player))
            }
            ServerMessage::LastCall { ms } => race.is_some_and(|race| {
                race.header.last_call == Some(*ms) || !race.header.disqualified.is_empty()
            }),
            ServerMessage::Results(results) | ServerMessage::Amended { results } => {
                self.disk.history.first().is_some_and(|stored| follows_from(stored, results))
            }
            ServerMessage::Renamed { player, .. } => {
                self.disk.renames.iter().any(|one| one.player == *player)
            }
            ServerMessage::Match(view) => {
                !view.over || self.disk.r#match.as_ref().is_some_and(|it| it.is_over)
            }
            _ => true,
        };
        assert!(is_stored, "told before it was stored: {message:?}");
    }

    /// With every board, even in a covered race.
    pub fn snapshot(&self) -> Snapshot {
        self.room.outbox.uncovered_snapshot(self.now)
    }

    pub fn connect(&mut self, access: Access) -> ConnId {
        let token = self.fresh_id();
        let conn = self.ids_made as ConnId;
        self.sockets.insert(conn, Socket::default());
        self.handle(Command::Arrive { conn, access, token });
        conn
    }

    pub fn say(&mut self, conn: ConnId, message: ClientMessage) {
        self.handle(Command::Socket(conn, FromSocket::Say(message)));
    }

    pub fn disconnect(&mut self, conn: ConnId) {
        self.sockets.remove(&conn);
        self.handle(Command::Socket(conn, FromSocket::Gone));
    }

    /// Stops at each deadline on the way.
    pub fn wait(&mut self, ms: u64, mut at_each_stop: impl FnMut(&mut Self)) {
        let until = self.now + ms;
        while let Some(deadline) = self.room.deadline().filter(|&deadline| deadline <= until) {
            assert!(deadline > self.now, "a deadline that has passed would keep the task spinning");
            self.now = deadline;
            self.handle(Command::Tick);
            at_each_stop(self);
        }
        self.now = until;
    }

    pub fn run_job(&mut self) {
        match self.pending_jobs.pop_front() {
            Some(Effect::Draw(draw)) => {
                let Draw { choice, rivals, .. } = *draw;
                let key = Key::draw(&choice, TODAY, || self.fresh_id().to_string()).unwrap();
                let route = key.board().solve(&mut Budget::unlimited()).unwrap();
                let rival_runs = rivals.into_iter().map(|level| steady_run(&route, level)).collect();
                let daily = if let Choice::DailyOn(date) = choice { Some(date) } else { None };
                let puzzle =
                    Puzzle { par: key.route().len() as u32, shortest: route.len() as u32, daily, key };
                let next_race_id = self.fresh_id();
                self.handle(Command::Drawn { drawn: Box::new(Drawn { puzzle, rival_runs }), next_race_id });
            }
            Some(Effect::FindLeft(board)) => {
                let left = board.solve(&mut Budget::unlimited()).unwrap().len() as u32;
                self.handle(Command::LeftFound(board, Some(left)));
            }
            Some(Effect::FindHint(player, board)) => {
                let hint = crate::solver::find_hint(board, &mut Budget::unlimited());
                self.handle(Command::HintFound(Box::new(FoundHint { player, board, hint })));
            }
            _ => {}
        }
    }

    pub fn flush_journal(&mut self) {
        for (id, Moved { player, n, from, to, ms, undo, .. }) in self.journal.drain(..) {
            if let Some(race) = self.disk.race.as_mut().filter(|race| race.header.id == id)
                && let Some(run) = race.runs.iter_mut().find(|run| run.player == player)
                && n as usize == run.log.len() + 1
            {
                run.log.push(LoggedMove { from, to, ms, undo });
            }
        }
    }

    /// Puts the save on disk, without telling the room.
    pub fn write(&mut self) -> bool {
        let Some(save) = self.save.clone() else { return false };
        let Save { at, header, seats, freed_seats, race, r#match, amended, renames, .. } = *save;
        if header.settings.challenge != self.disk.header.settings.challenge {
            self.disk.challenge = header.settings.challenge.as_ref().map(|_| super::ghosts::challenge());
        }
        let is_same_race = header.races == self.disk.header.races;
        self.disk.r#match = r#match.or(self.disk.r#match.take().filter(|_| is_same_race));
        (self.disk.saved_at, self.disk.header) = (at, header);
        let is_replaced =
            |old: u32| freed_seats.contains(&old) || seats.iter().any(|seat| seat.player == old);
        self.disk.seats.retain(|seat| !is_replaced(seat.player));
        self.disk.seats.extend(seats);
        self.disk.seats.sort_by_key(|seat| seat.player);
        if let Some(mut race) = race {
            let old = self.disk.race.take().filter(|old| old.header.id == race.header.id);
            if old.as_ref().is_none_or(|old| old.results.is_none()) {
                self.disk.history.splice(0..0, race.results.clone());
                self.disk.history.truncate(5);
                self.stored_results.extend(race.results.clone());
            }
            race.header.outage = old.as_ref().and_then(|old| old.header.outage.clone());
            race.runs.extend(old.into_iter().flat_map(|old| old.runs));
            race.runs.sort_by_key(|run| run.player);
            race.runs.dedup_by(|old, new| {
                // The journal keeps moves that were stored after this save was made.
                if old.player == new.player && !new.marks.is_rival() {
                    new.log.extend(old.log.iter().skip(new.log.len()));
                }
                old.player == new.player
            });
            self.disk.race = Some(race);
        }
        if let Some(results) = amended {
            self.disk.history[0] = results.clone();
            *self.stored_results.last_mut().unwrap() = results.clone();
            self.disk.race.as_mut().unwrap().results = Some(results);
        }
        self.disk.renames.extend(renames);
        for rename in &self.disk.renames {
            rename.apply(self.disk.history.iter_mut().flat_map(names_in));
        }
        // A parked race is loaded without the journal, so its save alone must hold its moves.
        if self.disk.race.as_ref().is_none_or(|race| race.parked.is_none()) {
            self.flush_journal();
        }
        true
    }

    pub fn commit(&mut self) {
        if self.write() {
            self.save = None;
            self.handle(Command::Stored);
        }
    }

    pub fn fail_commit(&mut self) {
        if self.save.take().is_some() {
            self.handle(Command::StoreFailed);
        }
    }

    /// Does all that the room is waiting for.
    pub fn settle(&mut self) {
        while self.save.is_some() || !self.pending_jobs.is_empty() {
            self.commit();
            self.run_job();
        }
    }

    pub fn crash(&mut self, down_ms: u64) {
        // A sign of life is stored on each second.
        let last_sign = self.disk.saved_at.max(self.now - self.now % 1000);
        if let Some(race) = self.disk.race.as_mut().filter(|race| race.results.is_none()) {
            (race.parked, race.header.outage) =
                (None, race.header.clock_during(last_sign..self.now + down_ms));
        }
        self.load_after(down_ms);
    }

    pub fn stand_still(&mut self, ms: u64) {
        self.now += ms;
        self.handle(Command::Resumed(self.now - ms..self.now));
    }

    /// The room leaves memory, and what is only in the journal is not read again.
    pub fn load_after(&mut self, ms: u64) {
        (self.sockets, self.save, self.pending_jobs, self.journal) = Default::default();
        self.now += ms;
        let next_race_id = self.fresh_id();
        self.room = Room::rebuild(self.disk.clone(), self.limits.clone(), self.now, next_race_id);
        self.take_effects();
    }
}
