//! Who a visitor is to the limits, and how much of the server one of them may use.

mod allowance;
mod memory;

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::LazyLock;
use std::time::Duration;

use hanoi_race_shared::protocol::{Code, Refusal};

pub use self::allowance::Allowance;
pub use self::memory::{Claim, Memory};

/// Stands for an IPv4 address or an IPv6 /64, since one subscriber has all of that.
///
/// It is a hash under a key that only this process has, so it tells other nodes nothing about the visitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(pub u64);

impl Address {
    /// For work that no visitor has asked for, and for what all of them use together.
    pub const SERVER: Self = Self(0);
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        static KEY: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self(KEY.hash_one(match ip {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        }))
    }
}

pub fn rate_limited(message: String, wait: Duration) -> Refusal {
    Refusal::new(Code::RateLimited, message).retry_after_ms(wait.as_millis() as u64 + 1)
}

pub fn too_many(what: &str, wait: Duration) -> Refusal {
    rate_limited(format!("Too many {what} from your address. Wait a moment."), wait)
}
