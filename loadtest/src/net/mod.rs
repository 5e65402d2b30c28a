//! Reaching a server: its HTTP routes and its sockets.

mod event;
mod site;
mod socket;

pub use event::{Event, Finished, Refusal, Started, Welcome};
pub use site::{DEFAULT_URL, Site};
pub use socket::{Dialect, Door, SILENCE, Socket};
