//! Lets only a few of an address's requests at a shared queue, so that the rest wait behind their own.

use std::sync::{Arc, Weak};

use dashmap::DashMap;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::by_address::Address;

pub struct Turns {
    at_once: usize,
    by_address: DashMap<Address, Weak<Semaphore>>,
}

impl Turns {
    pub fn new(at_once: usize) -> Self {
        Self { at_once, by_address: DashMap::new() }
    }

    pub async fn take(&self, address: Address) -> OwnedSemaphorePermit {
        let semaphore = {
            let mut known = self.by_address.entry(address).or_default();
            let semaphore = known.upgrade().unwrap_or_else(|| Arc::new(Semaphore::new(self.at_once)));
            *known = Arc::downgrade(&semaphore);
            semaphore
        };
        semaphore.acquire_owned().await.expect("it is never closed")
    }

    pub fn forget_quiet_addresses(&self) {
        self.by_address.retain(|_, semaphore| semaphore.strong_count() > 0);
    }
}
