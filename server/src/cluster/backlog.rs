//! A channel between two tasks that is bounded in bytes, for what has arrived on a link and waits to be taken.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::mpsc;

/// Only a node of the first release gets near this, since it sends without waiting.
const MAX_BYTES: usize = 16 << 20;

pub struct Sender<T> {
    items: mpsc::UnboundedSender<(T, usize)>,
    bytes: Arc<AtomicUsize>,
}

pub struct Receiver<T> {
    items: mpsc::UnboundedReceiver<(T, usize)>,
    bytes: Arc<AtomicUsize>,
}

pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let ((sender, receiver), bytes) = (mpsc::unbounded_channel(), Arc::<AtomicUsize>::default());
    (Sender { items: sender, bytes: bytes.clone() }, Receiver { items: receiver, bytes })
}

impl<T> Sender<T> {
    /// Always takes the item. A caller that then finds the backlog full must stop sending.
    pub fn send(&self, item: T, bytes: usize) {
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        let _ = self.items.send((item, bytes));
    }

    pub fn is_full(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) > MAX_BYTES
    }

    pub fn is_closed(&self) -> bool {
        self.items.is_closed()
    }
}

impl<T> Receiver<T> {
    pub async fn recv(&mut self) -> Option<T> {
        self.items.recv().await.map(|item| self.count(item))
    }

    pub fn try_recv(&mut self) -> Option<T> {
        self.items.try_recv().ok().map(|item| self.count(item))
    }

    fn count(&self, (item, bytes): (T, usize)) -> T {
        self.bytes.fetch_sub(bytes, Ordering::Relaxed);
        item
    }
}
