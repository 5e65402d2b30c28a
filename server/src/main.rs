//! The Hanoi Race server and its commands.

mod by_address;
mod cli;
mod client_message;
mod cluster;
mod day;
mod error_chain;
#[cfg(test)]
mod format_checks;
mod hub;
mod ids;
mod league;
mod metrics;
mod name;
mod puzzles;
mod rivals;
mod room;
mod same_variants;
mod solver;
mod store;
mod web;
mod workers;

use std::process::ExitCode;

/// It asks for huge pages. A move touches memory that has gone cold, and so waits less on address translation.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cli::run().unwrap_or_else(|error| {
        eprintln!("hanoi-race: {}", error_chain::one_line(&error));
        ExitCode::FAILURE
    })
}
