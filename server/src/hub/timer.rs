//! A timer that is only ever brought forward, since waking early costs less than setting it often.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::time::{Instant, Sleep};

pub struct Timer {
    sleep: Pin<Box<Sleep>>,
    is_set: bool,
}

impl Default for Timer {
    fn default() -> Self {
        Self { sleep: Box::pin(tokio::time::sleep(Duration::ZERO)), is_set: false }
    }
}

impl Timer {
    pub fn set_no_later_than(&mut self, deadlines: impl IntoIterator<Item = Option<Instant>>) {
        if let Some(due) = deadlines.into_iter().flatten().min()
            && (!self.is_set || due < self.sleep.deadline())
        {
            self.sleep.as_mut().reset(due);
            self.is_set = true;
        }
    }

    pub fn poll_elapsed(&mut self, cx: &mut Context) -> Poll<()> {
        if !self.is_set {
            return Poll::Pending;
        }
        self.sleep.as_mut().poll(cx).map(|()| self.is_set = false)
    }
}
