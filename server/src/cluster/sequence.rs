//! Reading the NATS messages of one link, in order.

use bytes::{Buf, Bytes, BytesMut};

use super::cause::LinkEnd;
use super::message::Heading;
use crate::store::Epoch;

pub struct Received {
    pub heading: Heading,
    /// Each line, with a newline before it.
    pub body: Bytes,
}

impl Received {
    pub fn new(mut payload: Bytes) -> Result<Self, LinkEnd> {
        let heading = serde_json::from_slice(&first_line(&mut payload)).map_err(|_| LinkEnd::Unreadable)?;
        Ok(Self { heading, body: payload })
    }
}

fn first_line(text: &mut Bytes) -> Bytes {
    text.split_to(text.iter().position(|&byte| byte == b'\n').unwrap_or(text.len()))
}

/// Takes one direction's messages in order. NATS may drop any, and what follows a gap would show a wrong board.
pub struct Sequence {
    epoch: Epoch,
    next: u64,
    /// The start of a line that was split.
    unfinished: BytesMut,
}

impl Sequence {
    pub fn under(epoch: Epoch) -> Self {
        Self { epoch, next: 0, unfinished: BytesMut::new() }
    }

    /// The lines that this message completes.
    pub fn lines(&mut self, message: Received) -> Result<impl Iterator<Item = Bytes> + use<>, LinkEnd> {
        let Received { heading, mut body } = message;
        match heading.number {
            _ if heading.epoch != self.epoch.0 => return Err(LinkEnd::OtherLease),
            None => return Err(LinkEnd::EndedByPeer),
            Some(got) if got != self.next => return Err(LinkEnd::Gap { expected: self.next, got }),
            Some(_) => self.next += 1,
        }
        let mut lines = std::iter::from_fn(move || {
            body.has_remaining().then(|| {
                body.advance(1);
                first_line(&mut body)
            })
        });
        let mut joined = None;
        if (heading.continues || !self.unfinished.is_empty())
            && let Some(part) = lines.next()
        {
            self.unfinished.extend_from_slice(&part);
            joined = (!heading.continues).then(|| std::mem::take(&mut self.unfinished).freeze());
        }
        Ok(joined.into_iter().chain(lines))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(sequence: &mut Sequence, number: Option<u64>) -> Result<Vec<Bytes>, LinkEnd> {
        let heading = Heading { number, ..Heading::end([7; 16], 3) };
        let message = Received::new(format!("{}\n1\n2", serde_json::json!(heading)).into())?;
        Ok(sequence.lines(message)?.collect())
    }

    #[test]
    fn a_message_under_another_lease_is_not_taken() {
        assert_eq!(take(&mut Sequence::under(Epoch(4)), Some(0)), Err(LinkEnd::OtherLease));
    }

    #[test]
    fn a_gap_a_repeat_or_a_goodbye_ends_the_sequence() {
        let gap = |got| LinkEnd::Gap { expected: 1, got };
        for (wrong, cause) in [(Some(2), gap(2)), (Some(0), gap(0)), (None, LinkEnd::EndedByPeer)] {
            let mut sequence = Sequence::under(Epoch(3));
            assert_eq!(take(&mut sequence, Some(0)).unwrap(), ["1", "2"]);
            assert_eq!(take(&mut sequence, wrong), Err(cause));
        }
    }
}
