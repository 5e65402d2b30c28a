//! A rate that can be overdrawn, for work whose cost is known only once it is done.

use std::collections::HashMap;
use std::num::NonZero;
use std::time::Duration;

use hanoi_race_shared::protocol::Refusal;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::{Address, too_many};

const MINUTE: Duration = Duration::from_secs(60);

pub struct Allowance {
    what: &'static str,
    /// None for no limit.
    per_minute: Option<NonZero<u64>>,
    burst: Duration,
    debts: Mutex<Debts>,
}

struct Debts {
    /// When each address will have paid for all that it has used.
    paid_at: HashMap<Address, Instant>,
    tidied_at: Instant,
}

impl Allowance {
    /// An address may use at once what it earns in `burst`. A refusal says "Too many `what` from your address".
    pub fn new(what: &'static str, per_minute: Option<NonZero<u64>>, burst: Duration) -> Self {
        let debts = Debts { paid_at: HashMap::new(), tidied_at: Instant::now() };
        Self { what, per_minute, burst, debts: Mutex::new(debts) }
    }

    pub fn expect_left(&self, address: Address) -> Result<(), Refusal> {
        let paid_at = self.per_minute.and_then(|_| self.debts.lock().paid_at.get(&address).copied());
        match paid_at.and_then(|paid_at| paid_at.checked_duration_since(Instant::now() + self.burst)) {
            Some(wait) => Err(too_many(self.what, wait)),
            None => Ok(()),
        }
    }

    pub fn charge(&self, address: Address, amount: u64) {
        let Some(per_minute) = self.per_minute else { return };
        let (now, mut debts) = (Instant::now(), self.debts.lock());
        if now > debts.tidied_at + MINUTE {
            debts.paid_at.retain(|_, paid_at| *paid_at > now);
            debts.tidied_at = now;
        }
        let paid_at = debts.paid_at.entry(address).or_insert(now);
        *paid_at = now.max(*paid_at) + MINUTE.mul_f64(amount as f64 / per_minute.get() as f64);
    }

    /// What is refused is not charged.
    pub fn spend(&self, address: Address, amount: u64) -> Result<(), Refusal> {
        self.expect_left(address).map(|()| self.charge(address, amount))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn an_address_that_has_overdrawn_waits_until_it_has_earned_that_back() {
        let allowance = Allowance::new("starts", NonZero::new(60), Duration::from_secs(10));
        let (greedy, other) = (Address(1), Address(2));
        assert_eq!([9, 21].map(|amount| allowance.spend(greedy, amount).is_ok()), [true, true]);
        assert_eq!(allowance.spend(greedy, 1).unwrap_err().retry_after_ms, Some(20_001));
        assert_eq!(allowance.spend(other, 1), Ok(()));

        tokio::time::advance(Duration::from_millis(20_001)).await;
        assert_eq!(allowance.expect_left(greedy), Ok(()));
        tokio::time::advance(MINUTE).await;
        allowance.charge(other, 1);
        assert_eq!(allowance.debts.lock().paid_at.len(), 1);
    }
}
