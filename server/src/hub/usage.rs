//! Which address a room's loading, starts, solver jobs and memory count against.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use hanoi_race_shared::protocol::{ClientMessage, Code, Refusal};

use crate::by_address::{Address, Allowance, Claim, Memory};
use crate::ids::ConnId;
use crate::room::{FromSocket, Room, Size};

/// Enough for two classes to take up a challenge that holds one of them.
const START_BURST: Duration = Duration::from_secs(30);
/// Enough for all of an address's sockets to come back after a restart.
const LOAD_BURST: Duration = Duration::from_secs(20);

/// What counts as one start. Each racer is a row on disk, and each move of a ghost is sent to everybody.
const PEOPLE_PER_START: usize = 2;
const GHOSTS_PER_START: usize = 8;
const GHOST_MOVES_PER_START: usize = 1000;
/// A computer rival's run is stored with its race, and may be twice as long as par.
const RIVAL_PAR_PER_START: usize = 25;
const MOVES_PER_LOAD: usize = 1000;

/// Estimates, rounded up. A name's own text comes on top.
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

    /// A player can make a long race longer, and parking it again would store their run again.
    fn take_join(&self, address: Address, room: &Room) -> Result<(), Refusal> {
        match room.size().moves / MOVES_PER_LOAD {
            0 => Ok(()),
            loads if room.is_parked() => {
                self.memory.expect_space(address).and_then(|()| self.loads.spend(address, loads as u64))
            }
            _ => self.memory.expect_space(address),
        }
    }

    fn expect_start_left(&self, address: Address) -> Result<(), Refusal> {
        self.starts.expect_left(address)?;
        self.total_starts.expect_left(Address::SERVER).map_err(|refusal| Refusal {
            code: Code::Busy,
            message: "The server is starting as many races as it may. Try again shortly.".to_owned(),
            ..refusal
        })
    }

    fn expect_may_start(&self, address: Address) -> Result<(), Refusal> {
        self.expect_start_left(address).and_then(|()| self.memory.expect_space(address))
    }
}

/// Who pays for a race.
pub struct Starter {
    budgets: Arc<Budgets>,
    pub address: Address,
    /// Of the players who are connected.
    players: Vec<Address>,
}

impl Starter {
    /// A round that begins by itself has no request to refuse, so it waits. Any player may pay for it,
    /// so that one greedy address cannot hold up the others.
    pub async fn until_may_start(&mut self) {
        self.players.sort_by_key(|&player| player != self.address);
        if self.players.is_empty() {
            self.players.push(self.address);
        }
        loop {
            let mut wait_ms = u64::MAX;
            for &address in &self.players {
                match self.budgets.expect_start_left(address) {
                    Ok(()) => return self.address = address,
                    Err(refusal) => wait_ms = wait_ms.min(refusal.retry_after_ms.unwrap_or(1000)),
                }
            }
            tokio::time::sleep(Duration::from_millis(wait_ms)).await;
        }
    }

    pub fn charge_start(&self, size: Size) {
        self.charge(
            size.entrants.div_ceil(PEOPLE_PER_START)
                + size.ghosts / GHOSTS_PER_START
                + size.ghost_moves / GHOST_MOVES_PER_START,
        );
    }

    pub fn charge_rivals(&self, rivals: usize, par: u32) {
        self.charge(rivals * par as usize / RIVAL_PAR_PER_START);
    }

    fn charge(&self, starts: usize) {
        if starts > 0 {
            self.budgets.starts.charge(self.address, starts as u64);
            self.budgets.total_starts.charge(Address::SERVER, starts as u64);
        }
    }
}

pub struct Usage {
    budgets: Arc<Budgets>,
    /// Of whoever had the room loaded.
    memory: Claim,
    /// Of the sockets that came by the play id.
    addresses: HashMap<ConnId, Address>,
    /// Who last said `start` or `ready`. Only a match's later rounds begin without one of those.
    starter: Address,
}

impl Usage {
    pub fn new(budgets: Arc<Budgets>, loader: Address, size: Size) -> Self {
        budgets.loads.charge(loader, ((size.moves + size.ghost_moves) / MOVES_PER_LOAD) as u64);
        let mut memory = budgets.memory.claim(loader);
        memory.set(bytes_of(size));
        Self { memory, budgets, addresses: HashMap::new(), starter: loader }
    }

    pub fn enter(&mut self, conn: ConnId, address: Address) {
        self.addresses.insert(conn, address);
    }

    /// Whether the socket came by the play id.
    pub fn may_play(&self, conn: ConnId) -> bool {
        self.addresses.contains_key(&conn)
    }

    /// Work that no socket asked for counts against the starter.
    pub fn address_of(&self, conn: Option<ConnId>) -> Address {
        conn.and_then(|conn| self.addresses.get(&conn).copied()).unwrap_or(self.starter)
    }

    /// Puts a refusal in the place of a request that its address cannot afford.
    pub fn screen(&mut self, conn: ConnId, request: &mut FromSocket, room: &Room) {
        let outcome = match request {
            FromSocket::Gone => {
                self.addresses.remove(&conn);
                Ok(())
            }
            // It reads the store, even if it is then refused.
            FromSocket::Say(ClientMessage::Start) if room.is_attempt() => {
                let Some(&address) = self.addresses.get(&conn) else { return };
                let taken = self.budgets.take_load(address);
                taken.and_then(|()| self.budgets.expect_may_start(address)).map(|()| self.starter = address)
            }
            FromSocket::Say(ClientMessage::Start | ClientMessage::Ready { ready: true }) => {
                let Some(&address) = self.addresses.get(&conn) else { return };
                self.budgets.expect_may_start(address).map(|()| self.starter = address)
            }
            FromSocket::Say(ClientMessage::Join { .. }) => {
                let Some(&address) = self.addresses.get(&conn) else { return };
                self.budgets.take_join(address, room)
            }
            // A challenge's ghosts are numbered anew, and everybody is told of each.
            FromSocket::Configure(change)
                if change.as_ref().as_ref().is_ok_and(|change| change.values.rivals.is_some()) =>
            {
                let (Some(&address), starts @ 1..) =
                    (self.addresses.get(&conn), room.size().ghosts / GHOSTS_PER_START)
                else {
                    return;
                };
                self.budgets.starts.spend(address, starts as u64)
            }
            _ => return,
        };
        if let Err(refusal) = outcome {
            *request = FromSocket::Unreadable(Box::new(refusal));
        }
    }

    pub fn starter(&self, room: &Room) -> Starter {
        let players = room.player_sockets().map(|conn| self.address_of(Some(conn))).collect();
        Starter { budgets: self.budgets.clone(), address: self.starter, players }
    }

    pub fn weigh(&mut self, size: Size) {
        self.memory.set(bytes_of(size));
    }
}

fn bytes_of(size: Size) -> usize {
    // A ghost's moves are in its challenge, and again in its run.
    let moves = size.moves + 2 * size.ghost_moves;
    BYTES_PER_ROOM + size.names * BYTES_PER_NAME + size.name_bytes + moves * BYTES_PER_MOVE
}
