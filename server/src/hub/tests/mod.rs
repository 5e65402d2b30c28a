//! The hub's tasks and timers, on tokio's paused clock.

mod fanout;
mod loading;
mod running;
mod support;
