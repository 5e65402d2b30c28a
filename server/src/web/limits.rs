//! Rates and counts by address, the totals of sockets and connections, and knowing when the server is past its capacity.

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

use super::turns::Turns;
use crate::by_address::{Address, Allowance, Claim, Memory, rate_limited, too_many};
use crate::ids::{Id, RoomCode};

const LAG_SAMPLE_INTERVAL: Duration = Duration::from_millis(100);
/// A few late samples are a hiccup, or a crowd arriving. This many in a row are a load that the server cannot keep up with.
const LATE_SAMPLES_TO_SATURATE: u32 = 10;
const KNOWN_CODES: NonZero<usize> = NonZero::new(65_536).unwrap();
const FORGET_INTERVAL: Duration = Duration::from_secs(60);
/// A browser opens up to six connections for a page's files.
const CONNECTIONS_PER_SOCKET: usize = 6;
/// What opening a socket counts as, so that silent ones cannot be opened without end.
const BYTES_PER_OPENING: u64 = 64 * 1024;
/// A body of this size costs no more than its connection's own buffers, so the limits on connections bound it.
pub const SMALL_BODY_BYTES: usize = 16 * 1024;
/// So that by default a full league behind one address can play in the same minute.
const ATTEMPTS_PER_ROOM: NonZero<u32> = NonZero::new(2).unwrap();
const LOOKUPS_AT_ONCE: usize = 4;
/// Fewer than an address's part of the solver's queue, so that a class that asks at once waits and is not refused.
const SOLVES_AT_ONCE: usize = 32;

pub struct Limits {
    pub max_message_bytes: usize,
    pub max_body_bytes: usize,
    pub max_queue_bytes: usize,
    pub max_sockets: usize,
    pub max_connections: usize,
    pub max_http_bytes: usize,
    pub history_queue: usize,
    pub heartbeat: Duration,
    pub header_timeout: Duration,
    pub idle_timeout: Duration,
    pub write_timeout: Duration,
    pub max_lag: Duration,
    pub rates: Option<Rates>,
}

pub struct Rates {
    pub sockets_per_address: usize,
    pub http_bytes_per_address: usize,
    pub requests_per_minute: NonZero<u64>,
    pub http_bytes_per_minute: NonZero<u64>,
    pub messages_per_second: NonZero<u32>,
    pub message_burst: NonZero<u32>,
    pub rooms_per_minute: NonZero<u32>,
    pub wrong_codes_per_minute: NonZero<u32>,
    pub solves_per_minute: NonZero<u32>,
    pub messages_per_minute: NonZero<u64>,
    pub changes_per_minute: NonZero<u64>,
    pub socket_bytes_per_minute: NonZero<u64>,
}

/// What a link names, and a guesser might try.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LinkCode {
    Room(RoomCode),
    League(Id),
}

pub struct Limiter {
    pub limits: Limits,
    pub rooms: Rate,
    pub challenges: Rate,
    pub attempts: Rate,
    pub solves: Rate,
    pub messages: Allowance,
    /// Of what a room's whole crowd hears of, other than the race itself.
    pub changes: Allowance,
    pub socket_bytes: Allowance,
    pub http_bytes: Allowance,
    /// At a live room, or at the database connections that rooms are loaded through.
    pub lookups: Turns,
    /// Apart, so that a snapshot that waits for its room keeps no socket out of another.
    pub socket_lookups: Turns,
    pub solver_turns: Turns,
    /// One at a time, as the store makes them.
    pub league_edits: Turns,
    requests: Allowance,
    /// Apart from the rooms' memory, so that readers cannot keep a race from starting.
    http_memory: Arc<Memory>,
    wrong_codes: Rate,
    /// Until when each is refused even a right code. Otherwise a refusal would tell that a guess was wrong.
    guessers: DashMap<Address, Instant>,
    /// Codes that an address has shown that it knows, so that a guesser cannot lock their classmates out.
    known_codes: Mutex<LruCache<(Address, LinkCode), ()>>,
    socket_count: Total,
    connection_count: Total,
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
    fn within(limit: usize, what: &str, counts: &CountByAddress, address: Address) -> Result<Self, Refusal> {
        let count = *counts.entry(address).and_modify(|count| *count += 1).or_insert(1);
        Some(Self(counts.clone(), address)).filter(|_| count <= limit).ok_or_else(|| {
            let message = format!("Your address has {limit} {what} open, which is the limit.");
            rate_limited(message, Duration::from_secs(5))
        })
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

#[derive(Default)]
struct Total(Arc<AtomicUsize>);

/// Counts for the whole server until it is dropped.
pub struct Place(Arc<AtomicUsize>);

impl Total {
    fn get(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    fn place(&self, limit: usize, what: &str) -> Result<Place, Refusal> {
        let (others, place) = (self.0.fetch_add(1, Ordering::Relaxed), Place(self.0.clone()));
        if others >= limit {
            let message = format!("The server has {limit} {what} open, which is its limit.");
            return Err(Refusal::new(Code::Busy, message).retry_after_ms(5000));
        }
        Ok(place)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// A place among the server's sockets, and among its address's.
pub struct SocketPlace {
    of_address: Counted,
    _of_server: Place,
}

impl SocketPlace {
    pub fn address(&self) -> Address {
        self.of_address.1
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
        let http_bytes_per_address =
            limits.rates.as_ref().map_or(usize::MAX, |rates| rates.http_bytes_per_address);
        Self {
            requests: allowance("requests", |rates| rates.requests_per_minute, 30),
            http_bytes: allowance("bytes over HTTP", |rates| rates.http_bytes_per_minute, 60),
            http_memory: Memory::new(limits.max_http_bytes, http_bytes_per_address),
            lookups: Turns::new(LOOKUPS_AT_ONCE),
            socket_lookups: Turns::new(LOOKUPS_AT_ONCE),
            solver_turns: Turns::new(SOLVES_AT_ONCE),
            league_edits: Turns::new(1),
            messages: allowance("messages and moves", |rates| rates.messages_per_minute, 60),
            changes: allowance("joins and changes to rooms", |rates| rates.changes_per_minute, 20),
            socket_bytes: allowance("bytes drawn by sockets", |rates| rates.socket_bytes_per_minute, 60),
            rooms: rate("new rooms", |rates| rates.rooms_per_minute),
            challenges: rate("challenges", |rates| rates.rooms_per_minute),
            attempts: rate("new attempts", |rates| rates.rooms_per_minute.saturating_mul(ATTEMPTS_PER_ROOM)),
            solves: rate("requests for the solver", |rates| rates.solves_per_minute),
            wrong_codes: rate("wrong room codes", |rates| rates.wrong_codes_per_minute),
            guessers: DashMap::new(),
            known_codes: Mutex::new(LruCache::sparse(KNOWN_CODES)),
            socket_count: Total::default(),
            connection_count: Total::default(),
            sockets: CountByAddress::default(),
            connections: CountByAddress::default(),
            late_samples: AtomicU32::new(0),
            limits,
        }
    }

    fn sockets_per_address(&self) -> usize {
        self.limits.rates.as_ref().map_or(usize::MAX, |rates| rates.sockets_per_address)
    }

    pub fn place_connection(&self) -> Result<Place, Refusal> {
        self.connection_count.place(self.limits.max_connections, "connections")
    }

    pub fn count_connection(&self, address: Address) -> Result<Counted, Refusal> {
        let limit = self.sockets_per_address().saturating_mul(CONNECTIONS_PER_SOCKET);
        Counted::within(limit, "connections", &self.connections, address)
    }

    /// Shorter while connections are scarce, so that idle ones do not keep newcomers out.
    pub fn idle_timeout(&self) -> Duration {
        let Limits { max_connections, idle_timeout, header_timeout, .. } = self.limits;
        let are_scarce = self.connection_count.get() > max_connections / 2;
        if are_scarce { idle_timeout.min(header_timeout) } else { idle_timeout }
    }

    pub fn take_request(&self, address: Address) -> Result<(), Refusal> {
        self.http_bytes.expect_left(address)?;
        self.requests.spend(address, 1)
    }

    /// For an HTTP body that stays in memory for as long as its client likes. A small one is never refused.
    pub fn hold(&self, address: Address, bytes: usize) -> Result<Option<Claim>, Refusal> {
        if bytes <= SMALL_BODY_BYTES {
            return Ok(None);
        }
        let mut claim = self.http_memory.claim(address);
        claim.expect_space().map_err(|refusal| {
            let whose = if refusal.code == Code::Busy { "The server" } else { "Your address" };
            let message =
                format!("{whose} has too many big requests and answers under way. Try again shortly.");
            Refusal { message, ..refusal }
        })?;
        claim.set(bytes);
        Ok(Some(claim))
    }

    pub fn socket_count(&self) -> usize {
        self.socket_count.get()
    }

    pub fn place_socket(&self, address: Address) -> Result<SocketPlace, Refusal> {
        self.socket_bytes.spend(address, BYTES_PER_OPENING)?;
        Ok(SocketPlace {
            of_address: Counted::within(self.sockets_per_address(), "sockets", &self.sockets, address)?,
            _of_server: self.socket_count.place(self.limits.max_sockets, "sockets")?,
        })
    }

    pub fn expect_not_guessing(&self, address: Address, code: Option<LinkCode>) -> Result<(), Refusal> {
        let wait = self.guessers.get(&address).and_then(|until| until.checked_duration_since(Instant::now()));
        let is_known = || code.is_some_and(|code| self.known_codes.lock().contains(&(address, code)));
        wait.filter(|_| !is_known()).map_or(Ok(()), |wait| Err(self.wrong_codes.refusal(wait)))
    }

    pub fn note_right_code(&self, address: Address, code: LinkCode) {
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
            for rate in [&self.rooms, &self.challenges, &self.attempts, &self.solves, &self.wrong_codes] {
                rate.by_address.iter().for_each(|rate| rate.retain_recent());
            }
            self.socket_lookups.forget_quiet_addresses();
            self.lookups.forget_quiet_addresses();
            self.solver_turns.forget_quiet_addresses();
            self.league_edits.forget_quiet_addresses();
            self.guessers.retain(|_, until| *until > Instant::now());
        }
    }
}
