//! Events to a room's spectators. They are written by tasks of their own, so that no player waits for a crowd.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::outlet::{Outlet, push_text_frame};
use crate::ids::ConnId;
use crate::room::Farewell;

/// The promise is 100 ms, and a pass over a full gallery takes about ten.
const HOLD: Duration = Duration::from_millis(80);
const GALLERY_SIZE: usize = 1024;
/// Room for every seat of a gallery to be filled and emptied while it writes.
const ORDERS_SIZE: usize = 8 * GALLERY_SIZE;
const WRITES_BETWEEN_YIELDS: usize = 16;

#[derive(Default)]
pub struct Galleries {
    galleries: Vec<Gallery>,
    feed: Vec<u8>,
    due: Option<Instant>,
}

struct Gallery {
    /// None once the gallery has fallen too far behind. It then closes its sockets, and they come back.
    orders: Option<mpsc::Sender<Order>>,
    spectators: usize,
}

enum Order {
    /// The next `Feed` begins with `seen` bytes of events that the welcome covers.
    Admit {
        conn: ConnId,
        outlet: Arc<Outlet>,
        welcome: Vec<u8>,
        seen: usize,
    },
    Feed(Bytes),
    Tell(ConnId, Vec<u8>),
    Remove(ConnId),
}

impl Gallery {
    fn order(&mut self, order: Order) {
        self.orders.take_if(|orders| orders.try_send(order).is_err());
    }
}

impl Galleries {
    /// Gives the number of the gallery that took the spectator.
    pub fn admit(&mut self, conn: ConnId, outlet: Arc<Outlet>, welcome: Vec<u8>) -> usize {
        let has_space = |gallery: &Gallery| gallery.orders.is_some() && gallery.spectators < GALLERY_SIZE;
        let number = (self.galleries.iter().position(has_space)).unwrap_or_else(|| self.open_gallery());
        let gallery = &mut self.galleries[number];
        gallery.spectators += 1;
        gallery.order(Order::Admit { conn, outlet: outlet.clone(), welcome, seen: self.feed.len() });
        if gallery.orders.is_none() {
            outlet.close(Farewell::ComeBack);
        }
        number
    }

    fn open_gallery(&mut self) -> usize {
        let (orders, taken) = mpsc::channel(ORDERS_SIZE);
        tokio::spawn(serve(taken));
        let number = self.galleries.iter().position(|gallery| gallery.spectators == 0).unwrap_or_else(|| {
            self.galleries.push(Gallery { orders: None, spectators: 0 });
            self.galleries.len() - 1
        });
        self.galleries[number].orders = Some(orders);
        number
    }

    pub fn remove(&mut self, gallery: usize, conn: ConnId) {
        let gallery = &mut self.galleries[gallery];
        gallery.order(Order::Remove(conn));
        gallery.spectators -= 1;
        if gallery.spectators == 0 {
            gallery.orders = None;
        }
    }

    pub fn tell(&mut self, gallery: usize, conn: ConnId, frame: Vec<u8>) {
        self.galleries[gallery].order(Order::Tell(conn, frame));
    }

    pub fn push(&mut self, event: &str) {
        if self.galleries.iter().any(|gallery| gallery.spectators > 0) {
            push_text_frame(&mut self.feed, event);
            self.due.get_or_insert_with(|| Instant::now() + HOLD);
        }
    }

    pub fn flush(&mut self) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.flush_all();
        }
    }

    pub fn flush_all(&mut self) {
        let feed = Bytes::from(std::mem::take(&mut self.feed));
        for gallery in &mut self.galleries {
            gallery.order(Order::Feed(feed.clone()));
        }
        self.due = None;
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }
}

struct Spectator {
    outlet: Arc<Outlet>,
    seen: usize,
}

async fn serve(mut orders: mpsc::Receiver<Order>) {
    let mut spectators: HashMap<ConnId, Spectator> = HashMap::new();
    // A gallery that has fallen behind joins the feeds that are waiting, and catches up in one pass.
    let mut feed = Vec::new();
    let mut taken = Vec::new();
    let mut writes = 0;
    while orders.recv_many(&mut taken, ORDERS_SIZE).await > 0 {
        for order in taken.drain(..) {
            match order {
                Order::Admit { conn, outlet, welcome, seen } => {
                    outlet.send(&welcome);
                    outlet.mark_spectator();
                    spectators.insert(conn, Spectator { outlet, seen: feed.len() + seen });
                    give_way(&mut writes).await;
                }
                Order::Feed(frames) => feed.extend_from_slice(&frames),
                Order::Tell(conn, frame) => {
                    spectators.get(&conn).iter().for_each(|one| one.outlet.send(&frame))
                }
                Order::Remove(conn) => drop(spectators.remove(&conn)),
            }
        }
        if !feed.is_empty() {
            for Spectator { outlet, seen } in spectators.values_mut() {
                outlet.send(feed.get(*seen..).unwrap_or_default());
                *seen = seen.saturating_sub(feed.len());
                give_way(&mut writes).await;
            }
            feed.clear();
        }
    }
    for spectator in spectators.values() {
        spectator.outlet.close(Farewell::ComeBack);
    }
}

async fn give_way(writes: &mut usize) {
    *writes += 1;
    if writes.is_multiple_of(WRITES_BETWEEN_YIELDS) {
        tokio::task::yield_now().await;
    }
}
