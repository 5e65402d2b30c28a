//! From what a socket sends to an input of the rules, and the answers that need no rule.

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{ClientMessage, Code, PlayerId, Refusal, ServerMessage};

use super::connections::{Connection, Role};
use super::rules::{Action, HostAction, Input, MoveRequest, NewSeat};
use super::{ATTEMPT_PLAYER, Change, CloseCode, FromSocket, Lineup, Moment, Outcome, Room};
use crate::ids::{Access, ConnId, Id, token_hash};

fn unknown_token() -> Refusal {
    Refusal::new(Code::BadToken, "That token holds no seat in this room.")
}

impl Room {
    pub(super) fn answer(&mut self, conn: ConnId, request: FromSocket, now: Moment) {
        // A socket that the room has closed may have had more on its way.
        if let Some(from) = self.connections.get(conn)
            && let Err(refusal) = self.take_request(from, request, now)
        {
            self.outbox.refuse(conn, refusal);
        }
    }

    pub(super) fn refuse_and_close(&mut self, conn: ConnId, refusal: Refusal, close_code: CloseCode) {
        self.connections.remove(conn);
        self.outbox.refuse_and_close(conn, refusal, close_code);
    }

    /// A socket that holds the seat by a token that is now void loses it.
    pub(super) fn line_up(&mut self, lineup: Lineup, now: Moment) {
        if self.rules.roster().holder_of(&lineup.token_hash).is_none()
            && let Some(conn) = self.connections.of_player(ATTEMPT_PLAYER)
        {
            self.refuse_and_close(conn, unknown_token(), CloseCode::Done);
            self.report(Input::Disconnected { player: ATTEMPT_PLAYER }, now);
        }
        self.report(Input::LinedUp(Box::new(lineup)), now);
    }

    fn take_request(&mut self, from: Connection, request: FromSocket, now: Moment) -> Outcome {
        match request {
            FromSocket::Say(message) => return self.take_message(from, message, now),
            FromSocket::Configure(change) => {
                let change = Box::new(self.outbox.expect_space().and(*change));
                return self.act(from, Action::AsHost(HostAction::Configure(change)), now);
            }
            FromSocket::Unreadable(refusal) => return Err(*refusal),
            FromSocket::Lag { ms } => {
                let ms = self.connections.note_lag(from, ms);
                if let Role::Player(player) | Role::Joining(player) = from.role {
                    self.report(Input::Lag { player, ms }, now);
                }
            }
            FromSocket::Gone => self.disconnect(from, now),
        }
        Ok(())
    }

    fn take_message(&mut self, from: Connection, message: ClientMessage, now: Moment) -> Outcome {
        let action = match message {
            ClientMessage::Move { n, from: source, to, race, at } => {
                let step = Some(Move { from: source, to });
                return self.play(from, MoveRequest { race, n, step, at }, now);
            }
            ClientMessage::Undo { n, race, at } => {
                return self.play(from, MoveRequest { race, n, step: None, at }, now);
            }
            ClientMessage::Ping { t } => {
                self.outbox.reply(from.id, ServerMessage::Pong { t });
                return Ok(());
            }
            ClientMessage::Watch => return self.watch(from, now),
            ClientMessage::Join { name, token, new_token, bot } => {
                self.outbox.expect_space()?;
                return self.join(from, name, token, new_token, bot, now);
            }
            ClientMessage::Ready { ready } => Action::Ready(ready),
            ClientMessage::SitOut { out } => Action::SitOut(out),
            ClientMessage::Hint => Action::Hint,
            ClientMessage::Resign => Action::Resign,
            ClientMessage::Leave => Action::Leave,
            ClientMessage::Rename { name, player } => Action::Rename(player, name),
            ClientMessage::ClaimHost => Action::ClaimHost,
            ClientMessage::Disqualify { player, race } => {
                Action::AsHost(HostAction::Disqualify(player, race))
            }
            ClientMessage::Start => Action::AsHost(HostAction::Start),
            ClientMessage::End => Action::AsHost(HostAction::End),
            ClientMessage::EndMatch => Action::AsHost(HostAction::EndMatch),
            ClientMessage::Kick { player } => Action::AsHost(HostAction::Kick(player)),
            ClientMessage::MakeHost { player } => Action::AsHost(HostAction::MakeHost(player)),
            ClientMessage::Configure { settings } => Action::AsHost(HostAction::Configure(Box::new(
                Change::parse(&settings, self.rules.today(now)),
            ))),
        };
        self.outbox.expect_space()?;
        self.act(from, action, now)
    }

    fn act(&mut self, from: Connection, action: Action, now: Moment) -> Outcome {
        self.apply(Input::Act(from.player()?, action), now)
    }

    fn play(&mut self, from: Connection, request: MoveRequest, now: Moment) -> Outcome {
        let n = Some(request.n);
        self.act(from, Action::Move(request), now).map_err(|refusal| Refusal { n, ..refusal })
    }

    fn watch(&mut self, from: Connection, now: Moment) -> Outcome {
        from.expect_undecided()?;
        let limit = self.rules.limits().max_spectators;
        if self.connections.spectators() >= limit {
            let refusal =
                Refusal::new(Code::RoomFull, format!("The room has its {limit} spectators already."));
            self.refuse_and_close(from.id, refusal, CloseCode::TryLater);
        } else {
            self.connections.make_spectator(from);
            self.outbox.set_spectators(self.connections.spectators());
            self.outbox.welcome_spectator(from, now);
        }
        Ok(())
    }

    fn join(
        &mut self,
        from: Connection,
        name: String,
        token: Option<String>,
        new_token: Option<String>,
        bot: bool,
        now: Moment,
    ) -> Outcome {
        if from.access == Access::Watch {
            let message = "This is the link to watch by. Ask for the one to play by.";
            return Err(Refusal::new(Code::NotAPlayer, message));
        }
        from.expect_undecided()?;
        let malformed = || Refusal::new(Code::BadToken, "A \"new_token\" must be 32 hex digits.");
        let claimed = match (&token, new_token) {
            (Some(token), _) => Id::parse(token).ok_or_else(unknown_token)?,
            (None, Some(new_token)) => Id::parse(&new_token).ok_or_else(malformed)?,
            (None, None) => from.token,
        };
        let token_hash = token_hash(&claimed.to_string());
        let (player, is_seat_stored) = match self.rules.roster().holder_of(&token_hash) {
            Some(player) => {
                let was_joining = self.close_older_socket(player) == Some(Role::Joining(player));
                self.report(Input::Reconnected { player, lag_ms: from.lag_ms }, now);
                (player, !was_joining)
            }
            None if token.is_some() => return Err(unknown_token()),
            None => {
                let player = self.rules.roster().next_player();
                self.apply(Input::Join(NewSeat { name, token_hash, bot, lag_ms: from.lag_ms }), now)?;
                (player, false)
            }
        };
        self.connections.give_seat(from, player, claimed);
        // The welcome names the host, who may be another now.
        self.advance_rules(now);
        let (outbox, mut context) = self.outbox(now);
        outbox.welcome_player(from.id, is_seat_stored, &mut context);
        Ok(())
    }

    /// Gives the role that it had.
    fn close_older_socket(&mut self, player: PlayerId) -> Option<Role> {
        let older = self.connections.get(self.connections.of_player(player)?)?;
        let message = "Your seat is now in use in another tab or on another device.";
        self.refuse_and_close(older.id, Refusal::new(Code::Replaced, message), CloseCode::Done);
        Some(older.role)
    }

    fn disconnect(&mut self, from: Connection, now: Moment) {
        self.connections.remove(from.id);
        match from.role {
            Role::Player(player) => self.report(Input::Disconnected { player }, now),
            // It was never welcomed, so its client will join anew.
            Role::Joining(player) => self.report(Input::Act(player, Action::Leave), now),
            Role::Spectator => self.outbox.set_spectators(self.connections.spectators()),
            Role::Undecided => {}
        }
    }
}
