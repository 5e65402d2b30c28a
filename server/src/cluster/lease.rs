//! Taking, renewing and giving up this server's lease, and revoking those that have lapsed.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;

use super::{Bus, Lease, Node, owner};
use crate::error_chain::one_line;
use crate::hub::Hub;
use crate::store::{Epoch, Store, with_timeout};

const RENEWALS_PER_LEASE: u32 = 5;
const REVOCATION_CHECKS_PER_LEASE: u32 = 10;
/// However long the lease, a node is ready again soon after a fault.
const LONGEST_RETRY_DELAY: Duration = Duration::from_secs(1);

impl Node {
    pub async fn join(
        store: Store,
        bus: Option<Bus>,
        lease_length: Duration,
        stopping: CancellationToken,
    ) -> Result<Arc<Self>> {
        let node = Self {
            store,
            bus,
            lease_length,
            lease: Default::default(),
            is_renewal_failing: false.into(),
            stopping,
        };
        // A lease in the way may be our own from before a crash, and then it lapses.
        let give_up_at = Instant::now() + lease_length + lease_length / 2;
        while !node.take_lease().await? {
            if Instant::now() > give_up_at {
                bail!(
                    "the database is in use by another hanoi-race server; to share it, give every server --nats"
                );
            }
            sleep(lease_length / REVOCATION_CHECKS_PER_LEASE).await;
        }
        Ok(Arc::new(node))
    }

    /// Runs until the server stops.
    pub async fn serve(self: Arc<Self>, hub: Arc<Hub>) {
        let work = async {
            tokio::join!(self.hold_leases(&hub), self.revoke_lapsed(), self.notice_departures(&hub))
        };
        self.stopping.run_until_cancelled(work).await;
    }

    /// Once the rooms have stopped: frees them for the other servers, without waiting for the lease to lapse.
    pub async fn leave(&self) {
        if let Some(lease) = self.lease() {
            lease.writer.stop();
            if let Err(error) = self.store.give_up_lease(lease.epoch).await {
                tracing::warn!("cannot give up the lease, so it will lapse: {}", one_line(&error));
            }
        }
        if let Some(bus) = &self.bus {
            bus.finish().await;
        }
    }

    async fn take_lease(&self) -> Result<bool> {
        self.store.revoke_lapsed_leases(Epoch::NONE).await?;
        let Some(epoch) = self.store.take_lease(self.bus.is_none(), self.lease_length).await? else {
            return Ok(false);
        };
        tracing::info!(epoch = epoch.0, "took a lease");
        let (writer, ended) = (self.store.writer(epoch), self.stopping.child_token());
        *self.lease.lock() = Some(Arc::new(Lease { epoch, writer, ended, links: Default::default() }));
        Ok(true)
    }

    async fn hold_leases(&self, hub: &Arc<Hub>) {
        while let Some(lease) = self.lease() {
            if let Some(bus) = &self.bus {
                tokio::spawn(owner::listen(bus.clone(), lease.epoch, hub.clone(), lease.ended.clone()));
            }
            self.renew_until_lost(lease.epoch).await;
            tracing::error!(
                epoch = lease.epoch.0,
                "lost the lease, so this server's rooms stop until it has another"
            );
            *self.lease.lock() = None;
            lease.writer.stop();
            lease.ended.cancel();

            let replace = || async {
                self.store.give_up_lease(lease.epoch).await?;
                ensure!(self.is_reachable());
                self.take_lease().await
            };
            while self.lease().is_none() {
                if !matches!(timeout(self.lease_length, replace()).await, Ok(Ok(true))) {
                    sleep(self.lease_length / REVOCATION_CHECKS_PER_LEASE).await;
                }
            }
            tokio::spawn(park_races(hub.clone()));
        }
    }

    async fn renew_until_lost(&self, epoch: Epoch) {
        let mut good_until = Instant::now() + self.lease_length;
        loop {
            let asked_at = Instant::now();
            let renew = async {
                ensure!(self.is_reachable());
                self.store.renew_lease(epoch, self.lease_length).await
            };
            let renewed = timeout_at(good_until, renew).await;
            let has_failed = !matches!(renewed, Ok(Ok(true)));
            self.is_renewal_failing.store(has_failed, Ordering::Relaxed);
            match renewed {
                Ok(Ok(true)) => good_until = asked_at + self.lease_length,
                Ok(Ok(false)) => return,
                Ok(Err(_)) if asked_at < good_until => {}
                // With no other server to take them over, rooms may as well go on and be saved later.
                _ if self.bus.is_none() => good_until = Instant::now() + self.lease_length,
                _ => return,
            }
            let delay = self.lease_length / RENEWALS_PER_LEASE;
            sleep(if has_failed { delay.min(LONGEST_RETRY_DELAY) } else { delay }).await;
        }
    }

    /// Whether a server has left or was revoked, and by whom, its races are now nobody's.
    async fn notice_departures(&self, hub: &Arc<Hub>) {
        let mut known = None;
        while self.bus.is_some() {
            if let Ok(ended) = with_timeout(self.store.ended_leases()).await
                && known.replace(ended).is_some_and(|before| before < ended)
            {
                tokio::spawn(park_races(hub.clone()));
            }
            sleep(self.lease_length / RENEWALS_PER_LEASE).await;
        }
    }

    async fn revoke_lapsed(&self) {
        if self.bus.is_none() {
            return;
        }
        loop {
            sleep(self.lease_length / REVOCATION_CHECKS_PER_LEASE).await;
            if let Some(lease) = self.lease()
                && let Ok(Ok(true)) =
                    timeout(self.lease_length * 4, self.store.revoke_lapsed_leases(lease.epoch)).await
            {
                tracing::warn!("another server's lease lapsed, and its rooms are free");
            }
        }
    }
}

/// Late, so that the races that players come back to need not be parked first.
async fn park_races(hub: Arc<Hub>) {
    sleep(Duration::from_secs(5)).await;
    hub.park_interrupted_races().await;
}
