//! Reaching a server: its HTTP routes and its sockets.

mod endpoint;
mod event;
mod socket;

pub use endpoint::{DEFAULT_URL, Endpoint};
pub use event::{Event, Finished, Refusal, Started, Welcome};
pub use socket::{Protocol, RoomAddress, SILENCE_LIMIT, Socket};
