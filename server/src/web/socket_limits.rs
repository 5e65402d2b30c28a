//! What one socket counts against its own limits and its address's.

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use hanoi_race_shared::protocol::{ClientMessage, Refusal};

use super::limits::{Limiter, SocketPlace};
use crate::by_address::{Address, rate_limited};
use crate::hub::SocketWriter;

/// A longer message counts as several, since it takes longer to read and a `ping` is sent back.
const BYTES_PER_MESSAGE: usize = 128;
/// An address's allowances are behind locks, so a socket settles with them in lots.
const MESSAGES_PER_CHARGE: u32 = 32;
const BYTES_PER_CHARGE: u64 = 64 * 1024;

pub struct SocketLimits {
    own_rate: Option<Box<DefaultDirectRateLimiter>>,
    uncharged_messages: u32,
    charged_bytes: u64,
    place: SocketPlace,
}

impl SocketLimits {
    pub fn new(limiter: &Limiter, place: SocketPlace) -> Self {
        let own_rate = limiter.limits.rates.as_ref().map(|rates| {
            let quota = Quota::per_second(rates.messages_per_second).allow_burst(rates.message_burst);
            Box::new(RateLimiter::direct(quota))
        });
        Self { own_rate, uncharged_messages: 0, charged_bytes: 0, place }
    }

    pub fn address(&self) -> Address {
        self.place.address()
    }

    /// Before a frame is parsed.
    pub fn take_frame(&mut self, limiter: &Limiter, bytes: usize) -> Result<(), Refusal> {
        let Some(rate) = &self.own_rate else { return Ok(()) };
        rate.check().map_err(|not_until| {
            let message = "Too many messages at once, so this one was dropped unread.".to_owned();
            rate_limited(message, not_until.wait_time_from(rate.clock().now()))
        })?;
        if self.uncharged_messages >= MESSAGES_PER_CHARGE {
            limiter.messages.spend(self.address(), self.uncharged_messages.into())?;
            self.uncharged_messages = 0;
        }
        self.uncharged_messages += 1 + (bytes / BYTES_PER_MESSAGE) as u32;
        Ok(())
    }

    /// Giving up and ending are never refused, and each follows a join or a start that was counted.
    pub fn take_message(&self, limiter: &Limiter, message: &ClientMessage) -> Result<(), Refusal> {
        use ClientMessage::*;
        match message {
            Join { .. }
            | Watch
            | Ready { .. }
            | SitOut { .. }
            | Configure { .. }
            | Rename { .. }
            | Disqualify { .. }
            | ClaimHost
            | Kick { .. }
            | MakeHost { .. } => limiter.changes.spend(self.address(), 1),
            Move { .. } | Undo { .. } | Hint | Ping { .. } | Start | End | EndMatch | Resign | Leave => {
                Ok(())
            }
        }
    }

    /// Refused if the address's sockets are being sent more than their allowance.
    pub fn check_output(&mut self, limiter: &Limiter, writer: &SocketWriter) -> Result<(), Refusal> {
        if writer.bytes_sent() - self.charged_bytes < BYTES_PER_CHARGE {
            return Ok(());
        }
        self.charge_output(limiter, writer);
        limiter.socket_bytes.expect_left(self.address())
    }

    pub fn charge_output(&mut self, limiter: &Limiter, writer: &SocketWriter) {
        let sent = writer.bytes_sent();
        limiter.socket_bytes.charge(self.address(), sent - self.charged_bytes);
        self.charged_bytes = sent;
    }
}
