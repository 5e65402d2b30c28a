//! Memory whose size a visitor decides: rooms with their moves, and what waits for slow sockets.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use hanoi_race_shared::protocol::{Code, Refusal};
use parking_lot::Mutex;

use super::{Address, rate_limited};

pub struct Memory {
    max_bytes: usize,
    max_bytes_per_address: usize,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// Counts for its address until it is dropped.
pub struct Claim {
    memory: Arc<Memory>,
    address: Address,
    bytes: usize,
}

impl Memory {
    pub fn new(max_bytes: usize, max_bytes_per_address: usize) -> Arc<Self> {
        Arc::new(Self { max_bytes, max_bytes_per_address, held: Mutex::default() })
    }

    pub fn claim(self: &Arc<Self>, address: Address) -> Claim {
        Claim { memory: self.clone(), address, bytes: 0 }
    }

    pub fn held_bytes(&self) -> usize {
        self.held.lock().total
    }

    pub fn expect_space(&self, address: Address) -> Result<(), Refusal> {
        let held = self.held.lock();
        if held.by_address.get(&address).is_some_and(|&bytes| bytes >= self.max_bytes_per_address) {
            let message = "Your address keeps too many rooms and moves in the server's memory. Leave a room.";
            return Err(rate_limited(message.to_owned(), Duration::from_secs(2)));
        }
        if held.total >= self.max_bytes {
            let message =
                "The server holds all the rooms and moves that it has memory for. Try again shortly.";
            return Err(Refusal::new(Code::Busy, message).retry_after_ms(5000));
        }
        Ok(())
    }
}

impl Claim {
    /// Never refused, since the memory is in use already. What would add to it asks `expect_space` first.
    pub fn set(&mut self, bytes: usize) {
        let before = std::mem::replace(&mut self.bytes, bytes);
        if before == bytes {
            return;
        }
        let mut held = self.memory.held.lock();
        held.total = held.total + bytes - before;
        match held.by_address.get(&self.address).unwrap_or(&0) + bytes - before {
            0 => held.by_address.remove(&self.address),
            of_address => held.by_address.insert(self.address, of_address),
        };
    }

    pub fn expect_space(&self) -> Result<(), Refusal> {
        self.memory.expect_space(self.address)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.set(0);
    }
}
