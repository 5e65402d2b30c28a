//! What a relay and an owner say to each other. A `channel` is one relayed room within their link.

use hanoi_race_shared::protocol::Refusal;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ids::{Access, ConnId, Id, RoomIds};
use crate::room::{Audience, CloseCode, Command};
use crate::store::Epoch;

/// The first line of a NATS message. Each further line is one [`Up`] or [`Down`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Heading {
    pub link: Id,
    /// The owner's lease.
    pub epoch: Epoch,
    /// Counts from 0 in each direction. None ends the link.
    pub number: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Up {
    /// A heartbeat, which the owner echoes.
    Probe {
        micros: u64,
    },
    Enter {
        channel: u64,
        room: RoomIds,
        conn: ConnId,
        access: Access,
    },
    Command {
        conn: ConnId,
        command: Command,
    },
    Snapshot {
        channel: u64,
        room: RoomIds,
        access: Access,
        ask: u64,
    },
    Close {
        channel: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Down {
    Echo { micros: u64 },
    To(u64, Delivery),
}

#[derive(Serialize, Deserialize)]
pub enum Delivery {
    Send(Audience, String),
    Close(ConnId, CloseCode),
    Snapshot { ask: u64, snapshot: Result<String, Refusal> },
}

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
    pub fn items<T: DeserializeOwned>(&mut self, payload: &[u8]) -> Option<Vec<T>> {
        heading(payload)
            .filter(|heading| (heading.epoch, heading.number) == (self.epoch, Some(self.next)))?;
        self.next += 1;
        payload.split(|&byte| byte == b'\n').skip(1).map(|line| serde_json::from_slice(line).ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(number: Option<u64>) -> Vec<u8> {
        let heading = Heading { link: Id([7; 16]), epoch: Epoch(3), number };
        format!("{}\n1\n2", serde_json::json!(heading)).into_bytes()
    }

    #[test]
    fn a_message_under_another_lease_is_not_taken() {
        assert_eq!(Sequence::under(Epoch(4)).items::<u8>(&message(Some(0))), None);
    }

    #[test]
    fn a_gap_a_repeat_or_a_goodbye_ends_the_sequence() {
        for wrong in [Some(2), Some(0), None] {
            let mut sequence = Sequence::under(Epoch(3));
            assert_eq!(sequence.items(&message(Some(0))), Some(vec![1, 2]));
            assert_eq!(sequence.items::<u8>(&message(wrong)), None);
        }
    }
}
