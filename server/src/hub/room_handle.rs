//! The two ways into a room: its inbox, and the room itself while its task has nothing to do.
//!
//! By a room's next move, its task, its inbox and its timer have all left the cache. So a socket's task may
//! borrow the room and play the move itself, which spares a hand-over.

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::sync::mpsc::error::{SendError, TrySendError};

use super::task::RoomTask;
use super::{Inbox, Input};

/// A socket that finds its room's inbox full stops reading until there is space.
pub const INBOX_SIZE: usize = 256;

#[derive(Clone)]
pub struct RoomHandle {
    inbox: mpsc::Sender<Input>,
    lent: LentRoom,
}

/// Holds the room only while its task waits.
#[derive(Clone, Default)]
pub(super) struct LentRoom(Arc<Mutex<Option<Loan>>>);

/// The room, and the way to wake its task.
type Loan = (Box<RoomTask>, Waker);

impl RoomHandle {
    pub(super) fn new() -> (Self, Inbox, LentRoom) {
        let ((sender, inbox), lent) = (mpsc::channel(INBOX_SIZE), LentRoom::default());
        (Self { inbox: sender, lent: lent.clone() }, inbox, lent)
    }

    pub fn try_send(&self, input: Input) -> Result<(), TrySendError<Input>> {
        self.inbox.try_send(input)
    }

    pub async fn send(&self, input: Input) -> Result<(), SendError<Input>> {
        self.inbox.send(input).await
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
