//! The two ways into a room: its inbox, and the room itself while its task has nothing to do.
//!
//! By a room's next move, its task, its inbox and its timer have all left the cache. So a socket's task may
//! borrow the room and play the move itself, which spares a hand-over.

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use parking_lot::Mutex;
use tokio::sync::mpsc;

use super::Input;
use super::task::RoomTask;

/// A socket that finds its room's inbox full stops reading until there is space.
pub const INBOX_SIZE: usize = 256;

#[derive(Clone)]
pub struct RoomHandle {
    inbox: mpsc::Sender<Box<Input>>,
    lent: LentRoom,
}

/// Inputs are boxed, since even an empty channel keeps space for 32.
pub struct Inbox(mpsc::Receiver<Box<Input>>);

/// Holds the room only while its task waits.
#[derive(Clone, Default)]
pub(super) struct LentRoom(Arc<Mutex<Option<Loan>>>);

/// The room, and the way to wake its task.
type Loan = (Box<RoomTask>, Waker);

impl RoomHandle {
    pub(super) fn new() -> (Self, Inbox, LentRoom) {
        let ((sender, inbox), lent) = (mpsc::channel(INBOX_SIZE), LentRoom::default());
        (Self { inbox: sender, lent: lent.clone() }, Inbox(inbox), lent)
    }

    /// Gives `input` back if the inbox is full or closed.
    pub fn try_send(&self, input: Input) -> Option<Input> {
        self.inbox.try_send(Box::new(input)).err().map(|error| *error.into_inner())
    }

    /// False if the inbox is closed.
    pub async fn send(&self, input: Input) -> bool {
        self.inbox.send(Box::new(input)).await.is_ok()
    }

    /// Has the room take `input` here and now. Gives it back if the room is busy, or if it would pass another.
    pub fn try_now(&self, input: Input) -> Option<Input> {
        let Some(mut lent) = self.lent.0.try_lock() else { return Some(input) };
        let is_next = |task: &RoomTask| task.takes_input() && self.inbox.capacity() == INBOX_SIZE;
        let Some((task, waker)) = lent.as_mut().filter(|(task, _)| is_next(task)) else { return Some(input) };
        match catch_unwind(AssertUnwindSafe(|| task.take_alone(input))) {
            Ok(needs_its_task) if needs_its_task => waker.wake_by_ref(),
            Ok(_) => {}
            // Its task finds the room gone, and has it rebuilt.
            Err(_) => lent.take().into_iter().for_each(|(_, waker)| waker.wake()),
        }
        None
    }

    pub(super) fn is_the_last(&self) -> bool {
        self.inbox.strong_count() == 1
    }
}

impl Inbox {
    /// The hub keeps a way to every inbox, so none ever ends.
    pub fn poll_recv(&mut self, cx: &mut Context) -> Poll<Input> {
        ready!(self.0.poll_recv(cx)).map_or(Poll::Pending, |input| Poll::Ready(*input))
    }

    pub async fn recv(&mut self) -> Input {
        poll_fn(|cx| self.poll_recv(cx)).await
    }

    pub fn try_recv(&mut self) -> Option<Input> {
        self.0.try_recv().ok().map(|input| *input)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn close(&mut self) {
        self.0.close();
    }
}

impl LentRoom {
    /// Polls with the room in hand, and lends it out between polls. Panics if the room did while it was out.
    pub async fn while_waiting<T>(
        &self,
        task: Box<RoomTask>,
        mut poll: impl FnMut(&mut RoomTask, &mut Context) -> Poll<T>,
    ) -> (Box<RoomTask>, T) {
        let mut in_hand = Some(task);
        poll_fn(move |cx| {
            let task = in_hand.take().or_else(|| Some(self.0.lock().take()?.0));
            let mut task = task.expect("the room failed in a socket's task");
            if let Poll::Ready(value) = poll(&mut task, cx) {
                return Poll::Ready((task, value));
            }
            *self.0.lock() = Some((task, cx.waker().clone()));
            Poll::Pending
        })
        .await
    }
}
