//! What waits to be sent on a link, and whose turn it is. Each relayed room, or channel, has a queue.
//!
//! A mark follows every so many bytes of a channel, and the other node says when its room has got that far.
//! A channel that is too many marks ahead waits, so a slow room holds up no other.

use std::collections::{HashMap, VecDeque};
use std::task::{Context, Poll, Waker};

const TURN_BYTES: usize = 4 << 10;
const BYTES_PER_MARK: usize = 16 << 10;
const MARKS_AHEAD: u32 = 4;
/// From here on, a sender that can wait should.
const FULL_QUEUE_BYTES: usize = 32 << 10;

pub type Line = Vec<u8>;

#[derive(Default)]
pub struct Queues {
    /// Writes a channel's mark. None while the other node is not known to answer marks.
    pub mark: Option<fn(u64) -> Line>,
    next: VecDeque<Line>,
    queues: HashMap<u64, Queue>,
    /// Channels that had nothing waiting. They go first, so a move does not wait for other rooms' bursts.
    fresh: VecDeque<u64>,
    /// Channels that had lines left after a turn.
    busy: VecDeque<u64>,
    bytes: usize,
}

#[derive(Default)]
struct Queue {
    lines: VecDeque<Line>,
    bytes: usize,
    bytes_since_mark: usize,
    marks_ahead: u32,
    awaits_turn: bool,
    is_closing: bool,
    sender: Option<Waker>,
}

impl Queue {
    /// Gives whether the channel must be added to a list.
    fn ask_for_turn(&mut self) -> bool {
        // Nobody may be left to answer a closed channel's marks.
        let may_send = !self.lines.is_empty() && (self.marks_ahead < MARKS_AHEAD || self.is_closing);
        may_send && !std::mem::replace(&mut self.awaits_turn, true)
    }
}

impl Queues {
    pub fn open(&mut self, channel: u64) {
        self.queues.entry(channel).or_default();
    }

    /// For a line that need not keep its place in any channel.
    pub fn push_first(&mut self, line: Line) {
        self.next.push_back(line);
    }

    /// Gives whether the channel has space for more. None if it is not open, and the line is then dropped.
    pub fn push(&mut self, channel: u64, line: Line) -> Option<bool> {
        let queue = self.queues.get_mut(&channel)?;
        queue.bytes += line.len();
        self.bytes += line.len();
        queue.lines.push_back(line);
        if queue.ask_for_turn() {
            self.fresh.push_back(channel);
        }
        Some(queue.bytes < FULL_QUEUE_BYTES)
    }

    pub fn poll_space(&mut self, channel: u64, cx: &Context) -> Poll<()> {
        match self.queues.get_mut(&channel) {
            Some(queue) if queue.bytes >= FULL_QUEUE_BYTES => {
                queue.sender = Some(cx.waker().clone());
                Poll::Pending
            }
            _ => Poll::Ready(()),
        }
    }

    /// The channel's lines are still sent, and then `last`.
    pub fn close(&mut self, channel: u64, last: Line) {
        let Some(queue) = self.queues.get_mut(&channel) else { return self.push_first(last) };
        queue.is_closing = true;
        self.push(channel, last);
    }

    /// Closes the channel and drops its lines. Gives whether it was open.
    pub fn discard(&mut self, channel: u64) -> bool {
        let Some(queue) = self.queues.remove(&channel) else { return false };
        self.bytes -= queue.bytes;
        // The other node must still hear of the end.
        self.next.extend(queue.lines.into_iter().next_back().filter(|_| queue.is_closing));
        true
    }

    /// The channel that must be discarded, if too much is waiting. A room cannot wait, so it is the longest.
    pub fn excess(&self, max_bytes: usize) -> Option<u64> {
        let queues = (self.bytes > max_bytes).then_some(&self.queues)?;
        queues.iter().max_by_key(|(_, queue)| queue.bytes).map(|(&channel, _)| channel)
    }

    pub fn mark_passed(&mut self, channel: u64) {
        let Some(queue) = self.queues.get_mut(&channel) else { return };
        queue.marks_ahead = queue.marks_ahead.saturating_sub(1);
        if queue.ask_for_turn() {
            self.busy.push_back(channel);
        }
    }

    pub fn pop(&mut self) -> Option<Line> {
        while self.next.is_empty() {
            let is_fresh = !self.fresh.is_empty();
            let channel = self.fresh.pop_front().or_else(|| self.busy.pop_front())?;
            self.take_turn(channel, is_fresh);
        }
        self.next.pop_front()
    }

    fn take_turn(&mut self, channel: u64, is_fresh: bool) {
        let Some(queue) = self.queues.get_mut(&channel) else { return };
        let mut taken = 0;
        // A line that is longer than a turn goes alone, among the busy channels.
        while let Some(line) =
            queue.lines.pop_front_if(|line| taken + line.len() <= TURN_BYTES || (taken == 0 && !is_fresh))
        {
            taken += line.len();
            self.next.push_back(line);
        }
        self.bytes -= taken;
        queue.bytes -= taken;
        queue.bytes_since_mark += taken;
        queue.awaits_turn = false;
        if let Some(mark) =
            self.mark.filter(|_| queue.bytes_since_mark >= BYTES_PER_MARK && !queue.is_closing)
        {
            self.next.push_back(mark(channel));
            (queue.bytes_since_mark, queue.marks_ahead) = (0, queue.marks_ahead + 1);
        }
        if let Some(sender) = queue.sender.take_if(|_| queue.bytes < FULL_QUEUE_BYTES) {
            sender.wake();
        }
        if queue.ask_for_turn() {
            self.busy.push_back(channel);
        } else if queue.lines.is_empty() && queue.is_closing {
            self.queues.remove(&channel);
        } else if queue.lines.is_empty() {
            queue.lines.shrink_to(16);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARK: u8 = 0;
    const MAX_BYTES: usize = 1 << 20;

    /// Each line is filled with its channel's number.
    fn push(queues: &mut Queues, channel: u8, lines: usize, bytes: usize) -> Option<bool> {
        queues.open(channel.into());
        (0..lines).map(|_| queues.push(channel.into(), vec![channel; bytes])).last().flatten()
    }

    fn sent(queues: &mut Queues) -> Vec<u8> {
        std::iter::from_fn(|| queues.pop()).map(|line| line[0]).collect()
    }

    fn with_marks() -> Queues {
        Queues { mark: Some(|_| vec![MARK]), ..Queues::default() }
    }

    #[test]
    fn bursts_take_turns_and_a_probe_or_a_move_goes_before_them() {
        let mut queues = Queues::default();
        push(&mut queues, 1, 3, 2 * TURN_BYTES);
        push(&mut queues, 2, 3, 2 * TURN_BYTES);
        assert_eq!(queues.pop().unwrap()[0], 1);
        push(&mut queues, 3, 1, 100);
        queues.push_first(vec![9]);
        assert_eq!(sent(&mut queues), [9, 3, 2, 1, 2, 1, 2]);
    }

    #[test]
    fn a_channel_that_is_too_far_ahead_waits_alone() {
        let mut queues = with_marks();
        assert_eq!(push(&mut queues, 1, 7, BYTES_PER_MARK), Some(false));
        assert_eq!(sent(&mut queues), [1, MARK].repeat(4));
        assert_eq!(push(&mut queues, 2, 1, 100), Some(true));
        assert_eq!(sent(&mut queues), [2]);

        let cx = Context::from_waker(Waker::noop());
        assert!(queues.poll_space(1, &cx).is_pending());
        (0..2).for_each(|_| queues.mark_passed(1));
        assert_eq!(sent(&mut queues), [1, MARK].repeat(2));
        assert!(queues.poll_space(1, &cx).is_ready());
    }

    #[test]
    fn a_closed_channel_sends_its_last_line_whatever_became_of_the_others() {
        let mut queues = with_marks();
        push(&mut queues, 1, 5, BYTES_PER_MARK);
        sent(&mut queues);
        queues.close(1, vec![7]);
        push(&mut queues, 2, 1, 100);
        queues.close(2, vec![8]);
        queues.discard(2);
        queues.close(3, vec![9]);
        assert_eq!(sent(&mut queues), [8, 9, 1, 7]);
        assert!(queues.queues.is_empty() && queues.bytes == 0);
    }

    #[test]
    fn when_too_much_waits_only_the_longest_queue_goes() {
        let mut queues = Queues::default();
        push(&mut queues, 1, 3, MAX_BYTES / 4);
        push(&mut queues, 2, 1, MAX_BYTES / 4);
        assert_eq!(queues.excess(MAX_BYTES), None);
        push(&mut queues, 3, 1, 100);
        assert_eq!(queues.excess(MAX_BYTES), Some(1));
        queues.discard(1);
        assert_eq!((queues.excess(MAX_BYTES), queues.push(1, vec![1])), (None, None));
        assert_eq!(sent(&mut queues), [3, 2]);
    }
}
