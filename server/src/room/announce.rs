//! Stored before said: what cannot be sent again waits here, in order, for the save that holds it.
//! Ordinary moves do not wait, and so may pass what does.

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal, ServerMessage};

use super::{Audience, CloseCode, Effect, Moment, Role, Room};
use crate::ids::ConnId;

/// Past this many waiting notices, the room takes only moves.
const MAX_HELD: usize = 4096;
const SPECTATOR_COUNT_INTERVAL_MS: u64 = 1000;
/// A bigger crowd hears its count less often. Otherwise the cost of its arriving would grow with its square.
const SPECTATOR_COUNTS_PER_MS: u64 = 4;

pub enum Notice {
    Event(ServerMessage),
    /// Keeps its place, unless saving is delayed.
    Reply(ConnId, ServerMessage),
    /// For whichever socket holds the seat by then, and never early.
    ToSeat(PlayerId, ServerMessage),
    Welcome(ConnId),
    /// Why a seat was taken away.
    LastWord(ConnId, Refusal),
    Close(ConnId, CloseCode),
}

pub struct Held {
    /// The number of the save that releases it.
    save: u64,
    notice: Notice,
}

pub fn backed_up() -> Refusal {
    Refusal::new(Code::Busy, "Saving is delayed, so only moves are being taken. Try again shortly.")
        .retry_after_ms(1000)
}

impl Room {
    pub(super) fn tell_all(&mut self, event: ServerMessage) {
        self.tell(Notice::Event(event));
    }

    pub(super) fn tell(&mut self, notice: Notice) {
        match self.ledger.awaited_save() {
            Some(save) => self.held.push_back(Held { save, notice }),
            None => self.deliver(notice),
        }
    }

    pub(super) fn reply(&mut self, conn: ConnId, message: ServerMessage) {
        if self.view.state.saving_delayed || self.is_backed_up() {
            self.reply_at_once(conn, message);
        } else {
            self.tell(Notice::Reply(conn, message));
        }
    }

    pub(super) fn reply_at_once(&mut self, conn: ConnId, message: ServerMessage) {
        self.effects.push(Effect::Send(Audience::One(conn), message));
    }

    pub(super) fn announce_at_once(&mut self, audience: Audience, event: ServerMessage) {
        self.view.apply(&event, self.now);
        self.effects.push(Effect::Send(audience, event));
    }

    pub(super) fn is_backed_up(&self) -> bool {
        self.held.len() >= MAX_HELD
    }

    pub(super) fn release_through(&mut self, save: u64) {
        while let Some(held) = self.held.pop_front_if(|held| held.save <= save) {
            self.deliver(held.notice);
        }
        if self.held.is_empty() {
            self.held.shrink_to_fit();
        }
    }

    pub(super) fn set_saving_delayed(&mut self, delayed: bool) {
        if self.view.state.saving_delayed == delayed {
            return;
        }
        self.announce_at_once(Audience::All, ServerMessage::Saving { delayed });
        if delayed {
            for held in std::mem::take(&mut self.held) {
                match held.notice {
                    Notice::Reply(..) => self.deliver(held.notice),
                    Notice::Welcome(conn) => {
                        self.reply_at_once(conn, ServerMessage::Saving { delayed });
                        self.held.push_back(held);
                    }
                    _ => self.held.push_back(held),
                }
            }
        }
    }

    pub(super) fn settle_spectators(&mut self) -> Option<Moment> {
        if self.view.count_changed && self.view.count_due <= self.now {
            self.view.count_changed = false;
            let crowd_interval = u64::from(self.view.state.spectators) / SPECTATOR_COUNTS_PER_MS;
            self.view.count_due = self.now + SPECTATOR_COUNT_INTERVAL_MS.max(crowd_interval);
            let known = &self.view.state;
            let settings = Box::new(known.settings.clone());
            let event = ServerMessage::Room { host: known.host, settings, spectators: known.spectators };
            self.announce_at_once(Audience::All, event);
        }
        self.view.count_changed.then_some(self.view.count_due)
    }

    fn deliver(&mut self, notice: Notice) {
        match notice {
            Notice::Event(mut event) => {
                // Clocks and counts date from when an event is told, however long it waited.
                match &mut event {
                    ServerMessage::Room { spectators, .. } => *spectators = self.view.state.spectators,
                    ServerMessage::Countdown { starts_in_ms, .. } => self.run_countdown(*starts_in_ms),
                    ServerMessage::Started { .. } => self.run_clock(),
                    _ => {}
                }
                self.announce_at_once(Audience::All, event);
            }
            Notice::Reply(conn, message) => self.reply_at_once(conn, message),
            Notice::ToSeat(player, message) => {
                if let Some(conn) = self.seat(player).and_then(|seat| seat.conn) {
                    self.reply_at_once(conn, message);
                }
            }
            Notice::Welcome(conn) => {
                if let Some(newcomer) = self.conns.get(&conn)
                    && let Role::Newcomer(player) = newcomer.role
                {
                    self.welcome_player(conn, player, newcomer.token);
                }
            }
            Notice::LastWord(conn, reason) => self.reply_at_once(conn, ServerMessage::Error(reason)),
            Notice::Close(conn, close_code) => self.effects.push(Effect::Close(conn, close_code)),
        }
    }
}
