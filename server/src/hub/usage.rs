//! Which address a room's loading, starts, solver jobs and memory count against.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use hanoi_race_shared::protocol::{ClientMessage, Code, Refusal};

use crate::by_address::{Address, Allowance, Claim, Memory};
use crate::ids::ConnId;
use crate::room::{FromSocket, Size};

const START_BURST: Duration = Duration::from_secs(10);
/// What counts as one start. Each racer is a row on disk, and each move of a ghost is sent to everybody.
const RACERS_PER_START: usize = 2;
const GHOST_MOVES_PER_START: usize = 1000;

/// Enough for all of an address's sockets to come back after a restart.
const LOAD_BURST: Duration = Duration::from_secs(20);
const BYTES_PER_LOAD: usize = 256 * 1024;

/// Estimates, rounded up.
const BYTES_PER_ROOM: usize = 16 * 1024;
const BYTES_PER_NAME: usize = 256;
const BYTES_PER_MOVE: usize = 24;

pub struct RoomRates {
    pub starts_per_minute: NonZero<u64>,
    pub total_starts_per_minute: NonZero<u64>,
    pub loads_per_minute: NonZero<u64>,
}

/// What all rooms draw on.
pub struct Budgets {
    pub(super) memory: Arc<Memory>,
    starts: Allowance,
    total_starts: Allowance,
    loads: Allowance,
}

impl Budgets {
    pub fn new(memory: Arc<Memory>, rates: Option<RoomRates>) -> Self {
        let rates = rates.as_ref();
        Self {
            memory,
            starts: Allowance::new("starts", rates.map(|rates| rates.starts_per_minute), START_BURST),
            total_starts: Allowance::new(
                "starts",
                rates.map(|rates| rates.total_starts_per_minute),
                START_BURST,
            ),
            loads: Allowance::new("rooms opened", rates.map(|rates| rates.loads_per_minute), LOAD_BURST),
        }
    }

    /// The server loads a room only to end its race, which is never refused.
    pub(super) fn take_load(&self, loader: Address) -> Result<(), Refusal> {
        if loader == Address::SERVER { Ok(()) } else { self.loads.spend(loader, 1) }
    }

    pub(super) fn expect_memory(&self, loader: Address) -> Result<(), Refusal> {
        if loader == Address::SERVER { Ok(()) } else { self.memory.expect_space(loader) }
    }

    fn expect_may_start(&self, address: Address) -> Result<(), Refusal> {
        self.starts.expect_left(address)?;
        self.total_starts.expect_left(Address::SERVER).map_err(|refusal| Refusal {
            code: Code::Busy,
            message: "The server is starting as many races as it may. Try again shortly.".to_owned(),
            ..refusal
        })?;
        self.memory.expect_space(address)
    }
}

pub struct Usage {
    budgets: Arc<Budgets>,
    /// Of whoever had the room loaded.
    memory: Claim,
    /// Of the sockets that came by the play id.
    addresses: HashMap<ConnId, Address>,
    /// Who last said `start` or `ready`. No countdown begins without one of those since the last.
    starter: Address,
}

impl Usage {
    pub fn new(budgets: Arc<Budgets>, loader: Address, size: Size) -> Self {
        let (mut memory, bytes) = (budgets.memory.claim(loader), bytes_of(size));
        memory.set(bytes);
        budgets.loads.charge(loader, (bytes / BYTES_PER_LOAD) as u64);
        Self { memory, budgets, addresses: HashMap::new(), starter: loader }
    }

    pub fn enter(&mut self, conn: ConnId, address: Address) {
        self.addresses.insert(conn, address);
    }

    pub fn address_of(&self, conn: Option<ConnId>) -> Address {
        conn.and_then(|conn| self.addresses.get(&conn).copied()).unwrap_or(self.starter)
    }

    /// Puts a refusal in the place of a request that could start one race too many.
    pub fn screen(&mut self, conn: ConnId, request: &mut FromSocket) {
        match request {
            FromSocket::Gone => drop(self.addresses.remove(&conn)),
            FromSocket::Say(ClientMessage::Start | ClientMessage::Ready { ready: true }) => {
                let Some(&address) = self.addresses.get(&conn) else { return };
                match self.budgets.expect_may_start(address) {
                    Ok(()) => self.starter = address,
                    Err(refusal) => *request = FromSocket::Unreadable(Box::new(refusal)),
                }
            }
            _ => {}
        }
    }

    /// Gives the address that it was charged to.
    pub fn charge_start(&self, size: Size) -> Address {
        let starts = size.entrants.div_ceil(RACERS_PER_START) + size.ghost_moves / GHOST_MOVES_PER_START;
        self.budgets.starts.charge(self.starter, starts as u64);
        self.budgets.total_starts.charge(Address::SERVER, starts as u64);
        self.starter
    }

    pub fn weigh(&mut self, size: Size) {
        self.memory.set(bytes_of(size));
    }
}

fn bytes_of(size: Size) -> usize {
    // A ghost's moves are in its challenge, and again in its run.
    let moves = size.moves + 2 * size.ghost_moves;
    BYTES_PER_ROOM + size.names * BYTES_PER_NAME + moves * BYTES_PER_MOVE
}
