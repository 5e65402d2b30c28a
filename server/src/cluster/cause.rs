//! Why a link ends, or one room is cut from it. These go to the log, so they hold nothing from a message.

use thiserror::Error;

#[derive(Debug, Error, PartialEq)]
pub enum LinkEnd {
    #[error("this node gave up or lost its lease")]
    LeaseEnded,
    #[error("the other node ended it")]
    EndedByPeer,
    #[error("the other node fell silent")]
    Silence,
    #[error("a message was lost: number {got} came in place of {expected}")]
    Gap { expected: u64, got: u64 },
    #[error("a message was meant for another lease")]
    OtherLease,
    #[error("the other node sent a message that this one cannot read")]
    Unreadable,
    #[error("the other node sent more than this one could take")]
    Overrun,
    #[error("NATS cannot be used: {0}")]
    Nats(String),
}

impl LinkEnd {
    pub fn is_orderly(&self) -> bool {
        matches!(self, Self::LeaseEnded | Self::EndedByPeer)
    }
}

#[derive(Clone, Copy, Debug, Error)]
pub enum RoomCut {
    #[error("the link's queues are full, and this room's is the longest")]
    LongestQueue,
    #[error("a message is over NATS's max_payload, and the other node is too old to take it in parts")]
    TooLarge,
    #[error("the other node sent more than the room could take")]
    Overrun,
}
