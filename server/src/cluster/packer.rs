//! Packing one direction's lines into numbered NATS messages, no faster than the other node reads them.

use bytes::{Buf, Bytes};

use super::message::{Heading, REVISION};
use super::queues::Queues;

/// How much may be on its way. NATS drops a node that leaves too much unread, and what is sent cannot be overtaken.
const WINDOW_BYTES: u64 = 512 << 10;
const BATCH_BYTES: usize = 64 << 10;
/// More than the longest heading.
const HEADING_BYTES: usize = 256;

pub struct Packer {
    pub queues: Queues,
    /// Of the next message.
    heading: Heading,
    /// A line that did not fit the last message, or what is left of it.
    held: Option<Bytes>,
    sent: u64,
    /// How much of `sent` the other node has read.
    confirmed: u64,
    read: u64,
    /// How much of `read` the other node has been told of.
    reported: u64,
}

/// The longest line that fits one message.
pub fn longest_line(max_payload: usize) -> usize {
    max_payload.saturating_sub(HEADING_BYTES).max(1)
}

impl Packer {
    /// `end` is the heading that ends the link.
    pub fn new(end: Heading) -> Self {
        let heading = Heading { number: Some(0), revision: Some(REVISION), ..end };
        Self { queues: Queues::default(), heading, held: None, sent: 0, confirmed: 0, read: 0, reported: 0 }
    }

    /// Whether the other node says what it has read, answers marks and joins split lines.
    pub fn is_paced(&self) -> bool {
        self.queues.mark.is_some()
    }

    /// Notes a message from the other node. Gives whether there may be something to send because of it.
    pub fn note_read(&mut self, heading: &Heading, body_bytes: usize) -> bool {
        self.read += body_bytes as u64;
        self.confirmed = heading.read.unwrap_or(self.confirmed);
        heading.read.is_some() || self.owes_report()
    }

    fn owes_report(&self) -> bool {
        self.is_paced() && self.read - self.reported >= WINDOW_BYTES / 4
    }

    pub fn next_message(&mut self, max_payload: usize) -> Option<Vec<u8>> {
        let may_send = !self.is_paced() || self.sent < self.confirmed + WINDOW_BYTES;
        let first = may_send.then(|| self.next_line()).flatten();
        let read = self.owes_report().then_some(self.read);
        if first.is_none() && read.is_none() {
            return None;
        }
        let batch_bytes = longest_line(max_payload).min(BATCH_BYTES);
        let continues = self.is_paced() && first.as_ref().is_some_and(|line| line.len() > batch_bytes);
        let mut payload = Heading { read, continues, ..self.heading }.line();
        let heading_bytes = payload.len();
        let mut next = first;
        while let Some(mut line) = next.take() {
            let body_bytes = payload.len() - heading_bytes;
            if body_bytes > 0 && body_bytes + line.len() > batch_bytes {
                self.held = Some(line);
                break;
            }
            let length = if continues { batch_bytes } else { line.len() };
            payload.push(b'\n');
            payload.extend_from_slice(&line[..length]);
            line.advance(length);
            next = if continues { Some(line) } else { self.next_line() };
        }
        self.sent += (payload.len() - heading_bytes) as u64;
        self.reported = read.unwrap_or(self.reported);
        self.heading = Heading { number: self.heading.number.map(|n| n + 1), revision: None, ..self.heading };
        Some(payload)
    }

    fn next_line(&mut self) -> Option<Bytes> {
        self.held.take().or_else(|| self.queues.pop().map(Into::into))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cluster::sequence::{Received, Sequence};
    use crate::store::Epoch;

    const MAX_PAYLOAD: usize = 1000;

    fn packer(is_paced: bool, lines: &[Vec<u8>]) -> Packer {
        let mut packer = Packer::new(Heading::end([255; 16], i64::MAX));
        packer.queues.mark = is_paced.then_some(|_| Vec::new());
        lines.iter().for_each(|line| packer.queues.push_first(line.clone()));
        packer
    }

    fn messages(packer: &mut Packer) -> Vec<Received> {
        std::iter::from_fn(|| packer.next_message(MAX_PAYLOAD))
            .inspect(|payload| assert!(payload.len() <= MAX_PAYLOAD))
            .map(|payload| Received::new(payload.into()).unwrap())
            .collect()
    }

    #[test]
    fn lines_of_every_length_fit_the_payload_and_arrive_whole() {
        let lines: Vec<_> =
            (1..3 * MAX_PAYLOAD).map(|length| vec![b'a' + (length % 26) as u8; length]).collect();
        let (mut sender, mut receiver) = (packer(true, &lines), packer(true, &[]));
        let (mut sequence, mut arrived) = (Sequence::under(Epoch(i64::MAX)), Vec::new());
        while arrived.len() < lines.len() {
            let window = messages(&mut sender);
            let bytes: usize = window.iter().map(|message| message.body.len()).sum();
            assert!(bytes > 0 && bytes < WINDOW_BYTES as usize + MAX_PAYLOAD, "{bytes}");
            for message in window {
                receiver.note_read(&message.heading, message.body.len());
                arrived.extend(sequence.lines(message).unwrap());
            }
            messages(&mut receiver).iter().for_each(|report| _ = sender.note_read(&report.heading, 0));
        }
        assert!(arrived == lines);
    }

    #[test]
    fn the_first_release_gets_whole_lines_and_is_not_waited_for() {
        let lines = vec![vec![b'a'; longest_line(MAX_PAYLOAD)]; 1000];
        let messages = messages(&mut packer(false, &lines));
        assert_eq!(messages.len(), lines.len());
        assert!(messages.iter().all(|message| message.body[1..] == lines[0] && !message.heading.continues));
    }
}
