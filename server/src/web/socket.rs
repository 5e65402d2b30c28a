//! One socket's task: it limits, parses and passes on what the client sends, and keeps the heartbeat.

use std::future::poll_fn;
use std::ops::ControlFlow::{self, Break, Continue};
use std::pin::pin;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use hanoi_race_shared::protocol::{ClientMessage, Code, Refusal, ServerMessage};
use tokio::time::{Instant, sleep_until};
use tungstenite::{Error, Message};

use super::App;
use super::limits::SocketPlace;
use super::socket_limits::SocketLimits;
use super::transport::Transport;
use crate::client_message;
use crate::hub::{Input, Recipient, RoomHandle, SocketWriter};
use crate::ids::{Access, ConnId};
use crate::room::{CloseCode, FromSocket};

/// Sent back to back at first, so that the lag credit is ready for the first race.
const OPENING_PINGS: u32 = 4;
/// A client that has had this many more messages dropped than taken is not going to slow down.
const MAX_EXCESS_MESSAGES: u32 = 10_000;
/// Moves that come closer together than this go to the room's inbox, where they share its writes and its turns.
const BURST_GAP: Duration = Duration::from_millis(5);
const TICKS_PER_HEARTBEAT: u32 = 50;

pub struct Socket {
    app: Arc<App>,
    transport: Transport,
    room: RoomHandle,
    conn: ConnId,
    limits: SocketLimits,
    excess_messages: u32,
    pings: u32,
    /// When ping number `pings` was sent, until it is answered.
    pinged_at: Option<Instant>,
    least_round_trip: Duration,
    is_watching: bool,
}

impl Socket {
    pub fn new(app: Arc<App>, transport: Transport, room: RoomHandle, place: SocketPlace) -> Box<Self> {
        Box::new(Self {
            limits: SocketLimits::new(&app.limiter, place),
            app,
            transport,
            room,
            conn: rand::random(),
            excess_messages: 0,
            pings: 0,
            pinged_at: None,
            least_round_trip: Duration::MAX,
            is_watching: false,
        })
    }

    pub async fn run(mut self: Box<Self>, access: Access) {
        let (conn, recipient) = (self.conn, Recipient::Socket(self.writer().clone()));
        if self
            .pass(Input::Enter { conn, access, address: self.limits.address(), recipient })
            .await
            .is_continue()
        {
            self.listen().await;
            let _ =
                self.pass(Input::Socket { conn, request: FromSocket::Gone, read_at: Instant::now() }).await;
        }
        let Self { app, mut transport, room, mut limits, .. } = *self;
        limits.charge_output(&app.limiter, &transport.writer);
        // It keeps its place among the sockets until it has closed.
        drop(room);
        Box::pin(transport.finish_closing()).await;
    }

    fn writer(&self) -> &Arc<SocketWriter> {
        &self.transport.writer
    }

    async fn listen(&mut self) {
        let (writer, heartbeat) = (self.writer().clone(), self.app.limiter.limits.heartbeat);
        // A little short of three, since the promise is to notice within that.
        let longest_silence = heartbeat * 29 / 10;
        let mut heard = Instant::now();
        let mut check = pin!(sleep_until(on_a_tick(heard + heartbeat, heartbeat)));
        self.ping();
        loop {
            let frame = tokio::select! {
                biased;
                () = poll_fn(|cx| writer.poll_closing(cx)) => return,
                frame = poll_fn(|cx| self.transport.poll_message(cx)) => frame,
                () = &mut check => {
                    let now = Instant::now();
                    if now >= heard + longest_silence && self.pinged_at.is_some() {
                        return writer.hang_up();
                    }
                    if let Err(refusal) = self.limits.check_output(&self.app.limiter, &writer) {
                        writer.refuse(refusal);
                        return writer.close(CloseCode::TryLater);
                    }
                    let mut next = heard + heartbeat;
                    if now >= next {
                        self.ping();
                        // After a stall of our own, the client still gets time to answer.
                        next = (now + heartbeat).min(heard + longest_silence).max(now + heartbeat / 2);
                    }
                    check.as_mut().reset(on_a_tick(next, heartbeat));
                    continue;
                }
            };
            let heard_before = std::mem::replace(&mut heard, Instant::now());
            let request = match self.read(frame, heard) {
                Break(()) => return,
                Continue(None) => continue,
                Continue(Some(FromSocket::Say(ClientMessage::Configure { settings }))) => {
                    let change = Box::pin(self.app.read_settings(&settings, self.limits.address())).await;
                    FromSocket::Configure(Box::new(change))
                }
                Continue(Some(request)) => request,
            };
            let is_lone_move = request.is_move() && heard >= heard_before + BURST_GAP;
            let input = Input::Socket { conn: self.conn, request, read_at: heard };
            let left = if is_lone_move { self.room.try_now(input) } else { Some(input) };
            if let Some(input) = left
                && self.pass(input).await.is_break()
            {
                return;
            }
        }
    }

    async fn pass(&mut self, input: Input) -> ControlFlow<()> {
        let passed = match self.room.try_send(input) {
            None => true,
            // Boxed, so that the wait takes up memory only while there is one.
            Some(input) => Box::pin(self.room.send(input)).await,
        };
        if passed { Continue(()) } else { self.close(CloseCode::ComeBack) }
    }

    fn close<T>(&self, close_code: CloseCode) -> ControlFlow<(), T> {
        self.writer().close(close_code);
        Break(())
    }

    /// Gives what the room must hear of this frame, if anything.
    fn read(&mut self, frame: Result<Message, Error>, now: Instant) -> ControlFlow<(), Option<FromSocket>> {
        let frame = match frame {
            // tungstenite turns a code that RFC 6455 forbids into this one.
            Ok(Message::Close(Some(frame))) if u16::from(frame.code) == CloseCode::BrokeProtocol as u16 => {
                return self.close(CloseCode::BrokeProtocol);
            }
            Ok(Message::Close(_)) => return self.close(CloseCode::Done),
            Ok(Message::Pong(payload))
                if *payload == self.pings.to_be_bytes() && self.pinged_at.is_some() =>
            {
                return Continue(self.measure_lag(now));
            }
            Ok(frame) => frame,
            Err(Error::Capacity(_)) => {
                let limit = self.app.limiter.limits.max_message_bytes;
                self.writer().refuse(Refusal::new(
                    Code::TooLarge,
                    format!("A message may have {limit} bytes at most."),
                ));
                return self.close(CloseCode::TooLarge);
            }
            Err(Error::Utf8(_)) => return self.close(CloseCode::NotText),
            Err(Error::Protocol(_)) => return self.close(CloseCode::BrokeProtocol),
            Err(_) => {
                self.writer().hang_up();
                return Break(());
            }
        };
        if let Err(refusal) = self.limits.take_frame(&self.app.limiter, frame.len()) {
            self.writer().refuse(refusal);
            self.excess_messages += 1;
            return if self.excess_messages < MAX_EXCESS_MESSAGES {
                Continue(None)
            } else {
                self.close(CloseCode::BrokeLimit)
            };
        }
        self.excess_messages = self.excess_messages.saturating_sub(1);
        let message = match frame {
            Message::Text(text) => client_message::read(&text),
            Message::Binary(_) => {
                Err(Refusal::new(Code::BadMessage, "Send JSON in text frames, not binary ones."))
            }
            _ => return Continue(None),
        };
        match message {
            Ok(message) => self.screen(message),
            Err(refusal) => Continue(Some(FromSocket::Unreadable(Box::new(refusal)))),
        }
    }

    fn screen(&mut self, message: ClientMessage) -> ControlFlow<(), Option<FromSocket>> {
        // A crowd's heartbeats are no work for its room.
        if let ClientMessage::Ping { t } = &message
            && self.writer().is_spectator()
        {
            self.writer().send_text(&serde_json::json!(ServerMessage::Pong { t: t.clone() }).to_string());
            return Continue(None);
        }
        let limiter = &self.app.limiter;
        let is_hello = matches!(message, ClientMessage::Watch | ClientMessage::Join { .. });
        let is_newcomer = matches!(message, ClientMessage::Watch | ClientMessage::Join { token: None, .. });
        let has_capacity = if is_newcomer { limiter.expect_capacity() } else { Ok(()) };
        match has_capacity.and_then(|()| self.limits.take_message(limiter, &message)) {
            Err(refusal) if is_hello => {
                self.writer().refuse(refusal);
                self.close(CloseCode::TryLater)
            }
            Err(refusal) => Continue(Some(FromSocket::Unreadable(Box::new(refusal)))),
            Ok(()) => {
                if is_newcomer {
                    self.is_watching = message == ClientMessage::Watch;
                }
                Continue(Some(FromSocket::Say(message)))
            }
        }
    }

    fn ping(&mut self) {
        self.pings += 1;
        self.pinged_at = Some(Instant::now());
        self.writer().ping(&self.pings.to_be_bytes());
    }

    fn measure_lag(&mut self, now: Instant) -> Option<FromSocket> {
        let round_trip = now - self.pinged_at.take().filter(|_| !self.is_watching)?;
        let is_news = round_trip.as_millis() < self.least_round_trip.as_millis();
        self.least_round_trip = self.least_round_trip.min(round_trip);
        if self.pings < OPENING_PINGS && self.least_round_trip.as_millis() > 0 {
            self.ping();
        }
        is_news.then_some(FromSocket::Lag { ms: round_trip.as_millis() as u64 })
    }
}

/// Rounds up to a moment that many sockets share. Apart, each check would wake a thread for next to nothing.
fn on_a_tick(moment: Instant, heartbeat: Duration) -> Instant {
    static FIRST_TICK: LazyLock<Instant> = LazyLock::new(Instant::now);
    let tick = (heartbeat / TICKS_PER_HEARTBEAT).as_micros().max(1);
    let micros = moment.duration_since(*FIRST_TICK).as_micros();
    *FIRST_TICK + Duration::from_micros((micros + 1).next_multiple_of(tick) as u64)
}
