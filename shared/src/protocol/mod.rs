//! The wire types. Their JSON is the promise; the Rust shapes gain fields as the protocol grows.

mod error;
mod http;
mod leagues;
mod matches;
mod room;
mod socket;

pub use error::*;
pub use http::*;
pub use leagues::*;
pub use matches::*;
pub use room::*;
pub use socket::*;

/// The `protocol` of every `welcome`.
pub const VERSION: u32 = 1;

/// A player's number, stable within a room.
pub type PlayerId = u32;

/// Gives each type its JSON form, its schema and, under test, its TypeScript declaration.
macro_rules! wire_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $item
    )*};
}
use wire_types;

fn is_false(flag: &bool) -> bool {
    !flag
}
