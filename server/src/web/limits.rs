//! Rates and counts by address, the total of sockets, and knowing when the server is past its capacity.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::time::Duration;

use dashmap::DashMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use hanoi_race_shared::protocol::{Code, Refusal};
use lru::LruCache;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use crate::by_address::{Address, Allowance, rate_limited, too_many};
use crate::ids::RoomCode;

const LAG_SAMPLE_INTERVAL: Duration = Duration::from_millis(100);
/// A few late samples are a hiccup, or a crowd arriving. This many in a row are a load that the server cannot keep up with.
const LATE_SAMPLES_TO_SATURATE: u32 = 10;
const KNOWN_CODES: NonZero<usize> = NonZero::new(65_536).unwrap();
const FORGET_INTERVAL: Duration = Duration::from_secs(60);
/// A browser opens up to six connections for a page's files.
const CONNECTIONS_PER_SOCKET: usize = 6;

pub struct Limits {
    pub max_message_bytes: usize,
    pub max_body_bytes: usize,
    pub max_queue_bytes: usize,
    pub max_sockets: usize,
    pub heartbeat: Duration,
    pub header_timeout: Duration,
    pub max_lag: Duration,
    pub rates: Option<Rates>,
}

pub struct Rates {
    pub sockets_per_address: usize,
    pub messages_per_second: NonZero<u32>,
    pub message_burst: NonZero<u32>,
    pub rooms_per_minute: NonZero<u32>,
    pub wrong_codes_per_minute: NonZero<u32>,
    pub solves_per_minute: NonZero<u32>,
    pub messages_per_minute: NonZero<u64>,
    pub changes_per_minute: NonZero<u64>,
    pub socket_bytes_per_minute: NonZero<u64>,
}

pub struct Limiter {
    pub limits: Limits,
    pub rooms: Rate,
    pub challenges: Rate,
    pub solves: Rate,
    pub messages: Allowance,
    /// Of what a room's whole crowd hears of, other than the race itself.
    pub changes: Allowance,
    pub socket_bytes: Allowance,
    wrong_codes: Rate,
    /// Until when each is refused even a right code. Otherwise a refusal would tell that a guess was wrong.
    guessers: DashMap<Address, Instant>,
    /// Codes that an address has shown that it knows, so that a guesser cannot lock their classmates out.
    known_codes: Mutex<LruCache<(Address, RoomCode), ()>>,
    socket_count: Arc<AtomicUsize>,
    sockets: CountByAddress,
    connections: CountByAddress,
    late_samples: AtomicU32,
}

pub struct Rate {
    by_address: Option<DefaultKeyedRateLimiter<Address>>,
    what: &'static str,
}

impl Rate {
    pub fn spend(&self, address: Address) -> Result<(), Refusal> {
        let Some(rate) = &self.by_address else { return Ok(()) };
        rate.check_key(&address)
            .map_err(|not_until| self.refusal(not_until.wait_time_from(rate.clock().now())))
    }

    fn refusal(&self, wait: Duration) -> Refusal {
        too_many(self.what, wait)
    }
}

type CountByAddress = Arc<DashMap<Address, usize>>;

/// Counts for its address until it is dropped.
pub struct Counted(CountByAddress, Address);

impl Counted {
    fn within(limit: usize, counts: &CountByAddress, address: Address) -> Option<Self> {
        let count = *counts.entry(address).and_modify(|count| *count += 1).or_insert(1);
        Some(Self(counts.clone(), address)).filter(|_| count <= limit)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.remove_if_mut(&self.1, |_, count| {
            *count -= 1;
            *count == 0
        });
    }
}

/// A place among the server's sockets, and among its address's.
pub struct SocketPlace {
    of_address: Counted,
    socket_count: Arc<AtomicUsize>,
}

impl SocketPlace {
    pub fn address(&self) -> Address {
        self.of_address.1
    }
}

impl Drop for SocketPlace {
    fn drop(&mut self) {
        self.socket_count.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Limiter {
    pub fn new(limits: Limits) -> Self {
        let rate = |what, per_minute: fn(&Rates) -> NonZero<u32>| Rate {
            by_address: limits
                .rates
                .as_ref()
                .map(|rates| RateLimiter::keyed(Quota::per_minute(per_minute(rates)))),
            what,
        };
        let allowance = |what, per_minute: fn(&Rates) -> NonZero<u64>, burst_seconds| {
            Allowance::new(what, limits.rates.as_ref().map(per_minute), Duration::from_secs(burst_seconds))
        };
        Self {
            messages: allowance("messages and moves", |rates| rates.messages_per_minute, 60),
            changes: allowance("joins and changes to rooms", |rates| rates.changes_per_minute, 20),
            socket_bytes: allowance("bytes drawn by sockets", |rates| rates.socket_bytes_per_minute, 60),
            rooms: rate("new rooms", |rates| rates.rooms_per_minute),
            challenges: rate("challenges", |rates| rates.rooms_per_minute),
            solves: rate("requests for the solver", |rates| rates.solves_per_minute),
            wrong_codes: rate("wrong room codes", |rates| rates.wrong_codes_per_minute),
            guessers: DashMap::new(),
            known_codes: Mutex::new(LruCache::sparse(KNOWN_CODES)),
            socket_count: Arc::default(),
            sockets: CountByAddress::default(),
            connections: CountByAddress::default(),
            late_samples: AtomicU32::new(0),
            limits,
        }
    }

    fn sockets_per_address(&self) -> usize {
        self.limits.rates.as_ref().map_or(usize::MAX, |rates| rates.sockets_per_address)
    }

    /// None if the address has too many plain HTTP connections open.
    pub fn count_connection(&self, address: Address) -> Option<Counted> {
        Counted::within(
            self.sockets_per_address().saturating_mul(CONNECTIONS_PER_SOCKET),
            &self.connections,
            address,
        )
    }

    pub fn socket_count(&self) -> usize {
        self.socket_count.load(Ordering::Relaxed)
    }

    pub fn place_socket(&self, address: Address) -> Result<SocketPlace, Refusal> {
        self.socket_bytes.expect_left(address)?;
        let limit = self.sockets_per_address();
        let counted = Counted::within(limit, &self.sockets, address).ok_or_else(|| {
            rate_limited(
                format!("Your address has {limit} sockets open, which is the limit."),
                Duration::from_secs(5),
            )
        })?;
        let others = self.socket_count.fetch_add(1, Ordering::Relaxed);
        let place = SocketPlace { of_address: counted, socket_count: self.socket_count.clone() };
        if others >= self.limits.max_sockets {
            let message =
                format!("The server has {} sockets open, which is its limit.", self.limits.max_sockets);
            return Err(Refusal::new(Code::Busy, message).retry_after_ms(5000));
        }
        Ok(place)
    }

    pub fn expect_not_guessing(&self, address: Address, code: Option<RoomCode>) -> Result<(), Refusal> {
        let wait = self.guessers.get(&address).and_then(|until| until.checked_duration_since(Instant::now()));
        let is_known = || code.is_some_and(|code| self.known_codes.lock().contains(&(address, code)));
        wait.filter(|_| !is_known()).map_or(Ok(()), |wait| Err(self.wrong_codes.refusal(wait)))
    }

    pub fn note_right_code(&self, address: Address, code: RoomCode) {
        if self.limits.rates.is_some() {
            self.known_codes.lock().put((address, code), ());
        }
    }

    pub fn count_wrong_code(&self, address: Address) -> Result<(), Refusal> {
        self.wrong_codes.spend(address).inspect_err(|refusal| {
            self.guessers
                .insert(address, Instant::now() + Duration::from_millis(refusal.retry_after_ms.unwrap_or(0)));
        })
    }

    pub fn is_saturated(&self) -> bool {
        self.late_samples.load(Ordering::Relaxed) >= LATE_SAMPLES_TO_SATURATE
    }

    /// For whatever would add to the load. Racers who come back to their seats are let in regardless.
    pub fn expect_capacity(&self) -> Result<(), Refusal> {
        if self.is_saturated() {
            let message =
                "The server is at its capacity, and is finishing its races first. Try again shortly.";
            return Err(Refusal::new(Code::Busy, message).retry_after_ms(2000));
        }
        Ok(())
    }

    pub async fn maintain(&self) {
        tokio::join!(self.watch_lag(), self.forget_quiet_addresses());
    }

    async fn watch_lag(&self) {
        while !self.limits.max_lag.is_zero() {
            let due = Instant::now() + LAG_SAMPLE_INTERVAL;
            tokio::time::sleep_until(due).await;
            // Goes to the back of the queue of tasks, as a move does on its way to its room.
            let _ = tokio::spawn(async {}).await;
            let late = self.late_samples.load(Ordering::Relaxed);
            let late = match due.elapsed() > self.limits.max_lag {
                true => (late + 1).min(2 * LATE_SAMPLES_TO_SATURATE),
                false if late > LATE_SAMPLES_TO_SATURATE => late - 1,
                false => 0,
            };
            self.late_samples.store(late, Ordering::Relaxed);
        }
    }

    async fn forget_quiet_addresses(&self) {
        loop {
            sleep(FORGET_INTERVAL).await;
            for rate in [&self.rooms, &self.challenges, &self.solves, &self.wrong_codes] {
                rate.by_address.iter().for_each(|rate| rate.retain_recent());
            }
            self.guessers.retain(|_, until| *until > Instant::now());
        }
    }
}
