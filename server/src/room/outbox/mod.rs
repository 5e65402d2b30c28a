//! From events to effects: what is stored, what waits for that, and what is sent.
//!
//! Messages wait here, in order, for the save that holds their news. Ordinary moves do not wait, and so may pass
//! those that do. The outbox can read the rules, and cannot change them.

mod announced;
mod audience;
mod pending_saves;
mod spectator_count;

use std::collections::VecDeque;

use hanoi_race_shared::protocol::{self, Code, Moved, PlayerId, Refusal, Results, ServerMessage, Snapshot};

use self::announced::Announced;
pub use self::announced::HISTORY_LENGTH;
#[cfg(test)]
pub use self::announced::describe;
use self::audience::{Announcement, announcement, is_covered, visible_to};
use self::pending_saves::{PendingSaves, SaveNumber};
use self::spectator_count::SpectatorCount;
use super::connections::{Connection, Connections};
use super::event::{Durability, Event, Need, Part};
use super::rules::Rules;
use super::{Audience, CloseCode, Effect, Moment, Outcome, Parked};
use crate::ids::{Access, ConnId};

/// Past this many waiting notices, the room takes only moves.
const MAX_HELD: usize = 4096;

pub struct Outbox {
    announced: Announced,
    saves: PendingSaves,
    /// Each with the save that releases it.
    held: VecDeque<(SaveNumber, Notice)>,
    /// The rules have asked to hear when this save is stored.
    confirm_after: Option<SaveNumber>,
    spectator_count: SpectatorCount,
    effects: Vec<Effect>,
}

/// The rest of the room.
pub struct Context<'a> {
    pub rules: &'a Rules,
    pub connections: &'a mut Connections,
    pub now: Moment,
}

enum Notice {
    ToAll(ServerMessage),
    ToSeat(PlayerId, ServerMessage),
    /// Keeps its place, unless saving is delayed.
    Reply(ConnId, ServerMessage),
    Welcome(ConnId),
    /// Why a seat was taken away.
    Dismissal(ConnId, Box<Refusal>),
    Close(ConnId),
}

impl Outbox {
    pub fn new(rules: &Rules, history: Vec<Results>, parked: Option<Parked>) -> Self {
        Self {
            announced: Announced::new(rules, history),
            saves: PendingSaves::new(parked),
            held: VecDeque::new(),
            confirm_after: None,
            spectator_count: SpectatorCount::default(),
            effects: Vec::new(),
        }
    }

    pub fn push(&mut self, event: Event, context: &mut Context) {
        match event.durability() {
            Durability::NotStored => {}
            Durability::Journal(race, moved) => {
                self.saves.note_journalled(moved.player);
                self.effects.push(Effect::Journal(race, moved));
            }
            Durability::Eventually(part) => self.saves.note(part, context.rules),
            Durability::BeforeAnnouncing(part) => self.saves.note_and_await(part, context.rules),
        }
        match announcement(event, context.rules) {
            Announcement::Nobody => {}
            Announcement::Everybody(message) => self.in_turn(Notice::ToAll(message), context),
            Announcement::Seat(player, message) => self.in_turn(Notice::ToSeat(player, message), context),
            Announcement::Move(moved) => self.announce_move(moved, context.connections, context.now),
            Announcement::RepeatedMove(moved) => {
                let again = Notice::ToSeat(moved.player, ServerMessage::Moved(moved));
                if moved.n <= self.announced.moves_of(moved.player) {
                    self.deliver(again, context);
                } else if !self.is_full() {
                    // A winning move that is still being stored.
                    self.in_turn(again, context);
                }
            }
            Announcement::Departure(player, reason) => self.dismiss(player, reason, context),
            Announcement::Request(Need::Puzzle(draw)) => self.effects.push(Effect::Draw(draw)),
            Announcement::Request(Need::Left(board)) => self.effects.push(Effect::FindLeft(board)),
            Announcement::Request(Need::Hint(player, board)) => {
                self.effects.push(Effect::FindHint(player, board))
            }
            Announcement::Request(Need::Confirmation) => self.confirm_after = Some(self.saves.last_awaited()),
        }
    }

    /// True once for each `Need::Confirmation`, when all that came before it is stored.
    pub fn take_confirmation(&mut self) -> bool {
        self.confirm_after.take_if(|save| self.saves.is_stored(*save)).is_some()
    }

    pub fn reply(&mut self, conn: ConnId, message: ServerMessage) {
        match self.saves.awaited() {
            Some(save) if !self.announced.state.saving_delayed && !self.is_full() => {
                self.held.push_back((save, Notice::Reply(conn, message)));
            }
            _ => self.send(conn, message),
        }
    }

    pub fn refuse(&mut self, conn: ConnId, refusal: Refusal) {
        match refusal.code {
            // Accepted moves never wait, so a refusal that did could be overtaken by its correction.
            Code::IllegalMove | Code::OutOfOrder | Code::TooManyMoves => {
                self.send(conn, ServerMessage::Error(refusal));
            }
            _ => self.reply(conn, ServerMessage::Error(refusal)),
        }
    }

    pub fn refuse_and_close(&mut self, conn: ConnId, refusal: Refusal, close_code: CloseCode) {
        self.send(conn, ServerMessage::Error(refusal));
        self.effects.push(Effect::Close(conn, close_code));
    }

    /// A seat that is stored is welcomed at once, so that a racer gets back even while saving is delayed.
    pub fn welcome_player(&mut self, conn: ConnId, is_seat_stored: bool, context: &mut Context) {
        if is_seat_stored {
            return self.deliver(Notice::Welcome(conn), context);
        }
        self.in_turn(Notice::Welcome(conn), context);
        if self.announced.state.saving_delayed {
            self.send(conn, ServerMessage::Saving { delayed: true });
        }
    }

    pub fn welcome_spectator(&mut self, spectator: Connection, now: Moment) {
        let room = Box::new(self.snapshot(spectator.access, now));
        let welcome = ServerMessage::Welcome {
            protocol: protocol::VERSION,
            player: None,
            token: None,
            log: Vec::new(),
            room,
        };
        self.effects.push(Effect::Send(Audience::NewSpectator(spectator.id), welcome));
    }

    pub fn set_spectators(&mut self, count: u32) {
        self.announced.state.spectators = count;
        self.spectator_count.note_change();
    }

    pub fn stored(&mut self, context: &mut Context) {
        self.saves.succeeded();
        self.set_saving_delayed(false, context.now);
        while let Some((_, notice)) = self.held.pop_front_if(|(save, _)| self.saves.is_stored(*save)) {
            self.deliver(notice, context);
        }
        if self.held.is_empty() {
            self.held.shrink_to_fit();
        }
    }

    pub fn store_failed(&mut self, now: Moment) {
        self.saves.failed(now);
        self.set_saving_delayed(true, now);
    }

    /// Makes up for whatever the journal may drop.
    pub fn save_runs_whole(&mut self, rules: &Rules) {
        if rules.stage().open_race().is_some() {
            self.saves.note(Part::AllRuns, rules);
        }
    }

    pub fn set_parked(&mut self, parked: Option<Parked>) {
        self.saves.set_parked(parked);
    }

    pub fn is_parked(&self) -> bool {
        self.saves.is_parked()
    }

    /// In the snapshot: its players, those whom its history names, and the rows of its tables.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let Snapshot { players, departed, history, r#match, .. } = &self.announced.state;
        let standings = history.iter().flat_map(|results| &results.standings);
        let matches = history.iter().map(|results| &results.r#match).chain([r#match]).flatten();
        players
            .iter()
            .chain(departed)
            .map(|player| player.presence.name.as_str())
            .chain(standings.map(|one| one.name.as_str()))
            .chain(history.iter().flat_map(|results| &results.away).map(|one| one.name.as_str()))
            .chain(matches.flat_map(|view| &view.table).map(|row| row.name.as_str()))
    }

    /// Starts the next save, and announces what was waiting only for the time.
    pub fn flush(&mut self, rules: &Rules, now: Moment) {
        let Snapshot { host, ref settings, spectators, ref next_puzzle, .. } = self.announced.state;
        if self.spectator_count.take_due(spectators, now)
            && let Some(next_puzzle) = next_puzzle
        {
            let (settings, next_puzzle) = (Box::new(settings.clone()), Box::new(next_puzzle.clone()));
            self.announce(
                Audience::All,
                ServerMessage::Room { host, settings, spectators, next_puzzle },
                now,
            );
        }
        self.effects.extend(self.saves.start_next(rules, now).map(|save| Effect::Save(Box::new(save))));
        if self.saves.take_late(now) {
            self.set_saving_delayed(true, now);
        }
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.saves.deadline().into_iter().chain(self.spectator_count.deadline()).min()
    }

    /// The list is not kept for next time, since a new one gets memory that is still in the cache.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// For one who has no seat.
    pub fn snapshot(&self, access: Access, now: Moment) -> Snapshot {
        visible_to(access, None, self.announced.at(now))
    }

    #[cfg(test)]
    pub fn uncovered_snapshot(&self, now: Moment) -> Snapshot {
        self.announced.at(now)
    }

    pub fn is_saved(&self) -> bool {
        self.saves.is_empty()
    }

    pub fn has_unsent_changes(&self) -> bool {
        self.saves.has_unsent()
    }

    pub fn expect_space(&self) -> Outcome {
        if self.is_full() {
            let message = "Saving is delayed, so only moves are being taken. Try again shortly.";
            return Err(Refusal::new(Code::Busy, message).retry_after_ms(1000));
        }
        Ok(())
    }

    pub fn waiting(&self) -> usize {
        self.held.len()
    }

    fn is_full(&self) -> bool {
        self.waiting() >= MAX_HELD
    }

    fn dismiss(&mut self, player: PlayerId, reason: Option<Box<Refusal>>, context: &mut Context) {
        self.in_turn(Notice::ToAll(ServerMessage::Left { player }), context);
        if let Some(conn) = context.connections.of_player(player) {
            context.connections.remove(conn);
            if let Some(reason) = reason {
                self.in_turn(Notice::Dismissal(conn, reason), context);
            }
            self.in_turn(Notice::Close(conn), context);
        }
    }

    fn in_turn(&mut self, notice: Notice, context: &mut Context) {
        match self.saves.awaited() {
            Some(save) => self.held.push_back((save, notice)),
            None => self.deliver(notice, context),
        }
    }

    fn deliver(&mut self, notice: Notice, Context { rules, connections, now }: &mut Context) {
        match notice {
            Notice::ToAll(ServerMessage::Moved(moved)) => self.announce_move(moved, connections, *now),
            Notice::ToAll(mut message) => {
                if let ServerMessage::Room { spectators, .. } = &mut message {
                    *spectators = self.announced.state.spectators;
                }
                self.announce(Audience::All, message, *now);
            }
            Notice::ToSeat(player, message) => {
                if let Some(conn) = connections.of_player(player) {
                    self.send(conn, message);
                }
            }
            Notice::Reply(conn, message) => self.send(conn, message),
            Notice::Welcome(conn) => {
                if let Some((player, token)) = connections.welcome(conn) {
                    let welcome = ServerMessage::Welcome {
                        protocol: protocol::VERSION,
                        player: Some(player),
                        token: Some(token.to_string()),
                        log: self.announced.log_of(player, rules),
                        room: Box::new(visible_to(Access::Play, Some(player), self.announced.at(*now))),
                    };
                    self.effects.push(Effect::Send(Audience::NewPlayer(conn), welcome));
                }
            }
            Notice::Dismissal(conn, reason) => self.send(conn, ServerMessage::Error(*reason)),
            Notice::Close(conn) => self.effects.push(Effect::Close(conn, CloseCode::Done)),
        }
    }

    fn send(&mut self, conn: ConnId, message: ServerMessage) {
        self.effects.push(Effect::Send(Audience::One(conn), message));
    }

    fn announce(&mut self, audience: Audience, message: ServerMessage, now: Moment) {
        self.announced.apply(&message, now);
        self.effects.push(Effect::Send(audience, message));
    }

    fn announce_move(&mut self, moved: Moved, connections: &Connections, now: Moment) {
        let (mover, message) = (connections.of_player(moved.player), ServerMessage::Moved(moved));
        if !is_covered(&self.announced.state) {
            return self.announce(Audience::Move(mover), message, now);
        }
        self.announced.apply(&message, now);
        self.effects.extend(mover.map(|conn| Effect::Send(Audience::One(conn), message)));
        let Moved { player, n, ms, .. } = moved;
        let others = mover.map_or(Audience::Move(None), Audience::Others);
        self.effects.push(Effect::Send(others, ServerMessage::Progress { player, n, ms }));
    }

    fn set_saving_delayed(&mut self, delayed: bool, now: Moment) {
        if self.announced.state.saving_delayed == delayed {
            return;
        }
        self.announce(Audience::All, ServerMessage::Saving { delayed }, now);
        if delayed {
            for (save, notice) in std::mem::take(&mut self.held) {
                if let Notice::Welcome(conn) = notice {
                    self.send(conn, ServerMessage::Saving { delayed });
                }
                match notice {
                    Notice::Reply(conn, message) => self.send(conn, message),
                    notice => self.held.push_back((save, notice)),
                }
            }
        }
    }
}
