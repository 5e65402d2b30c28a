//! Reading the NATS messages of one link, in order.

use super::message::Heading;
use crate::store::Epoch;

pub fn heading(payload: &[u8]) -> Option<Heading> {
    serde_json::from_slice(payload.split(|&byte| byte == b'\n').next()?).ok()
}

/// Takes one direction's messages in order. NATS may drop any, and what follows a gap would show a wrong board.
pub struct Sequence {
    epoch: Epoch,
    next: u64,
}

impl Sequence {
    pub fn under(epoch: Epoch) -> Self {
        Self { epoch, next: 0 }
    }

    /// None if the link has ended, or must.
    pub fn items<'a, T>(
        &mut self,
        payload: &'a [u8],
        read: impl Fn(&'a [u8]) -> serde_json::Result<T>,
    ) -> Option<Vec<T>> {
        heading(payload)
            .filter(|heading| (heading.epoch, heading.number) == (self.epoch.0, Some(self.next)))?;
        self.next += 1;
        payload.split(|&byte| byte == b'\n').skip(1).map(|line| read(line).ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(number: Option<u64>) -> Vec<u8> {
        let heading = Heading { link: [7; 16], epoch: 3, number };
        format!("{}\n1\n2", serde_json::json!(heading)).into_bytes()
    }

    #[test]
    fn a_message_under_another_lease_is_not_taken() {
        assert_eq!(Sequence::under(Epoch(4)).items(&message(Some(0)), serde_json::from_slice::<u8>), None);
    }

    #[test]
    fn a_gap_a_repeat_or_a_goodbye_ends_the_sequence() {
        for wrong in [Some(2), Some(0), None] {
            let mut sequence = Sequence::under(Epoch(3));
            assert_eq!(sequence.items(&message(Some(0)), serde_json::from_slice), Some(vec![1, 2]));
            assert_eq!(sequence.items(&message(wrong), serde_json::from_slice::<u8>), None);
        }
    }
}
