//! Bots and load tests for a Hanoi Race server, through its public protocol alone.

mod checker;
mod commands;
mod driver;
mod greedy;
mod measure;
mod move_planner;
mod net;
mod progress;
mod report;
mod server;
mod stats;
mod system;
mod workload;

use std::num::NonZero;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use tokio::runtime::Builder;

use crate::commands::{Command, ExitStatus, Resources};
use crate::driver::Threads;
use crate::server::Launcher;

const CANNOT_RUN: u8 = 2;
const EXIT_CODES: &str = "Exit status: 0 all is well; 1 something was lost or wrong; \
    2 the test could not run; 3 a target was missed.";

/// Bots and load tests for a Hanoi Race server. Point it only at servers of your own.
#[derive(Parser)]
#[command(name = "loadtest", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            eprintln!("loadtest: {error:#}");
            ExitCode::from(CANNOT_RUN)
        }
    }
}

fn run(command: Command) -> Result<ExitStatus> {
    // First, since threads keep the cores that they start with.
    let launcher = if command.pins() { Launcher::pinned()? } else { Launcher::UNPINNED };
    let workers = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
    let pool = |name| {
        let mut builder = Builder::new_multi_thread();
        builder.worker_threads(workers).thread_name(name).enable_all();
        builder
    };
    let players = pool("players").build()?;
    let spectators = pool("audience").on_thread_start(|| system::lower_priority(5)).build()?;
    let greedy = pool("greedy").on_thread_start(|| system::lower_priority(10)).build()?;
    let threads = Threads {
        players: players.handle().clone(),
        spectators: spectators.handle().clone(),
        greedy: greedy.handle().clone(),
    };
    players.block_on(command.run(&Resources { launcher, threads }))
}
