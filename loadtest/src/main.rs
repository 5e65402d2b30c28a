//! Bots and load tests for a Hanoi Race server, through its public protocol alone.

mod commands;
mod drive;
mod ledger;
mod measure;
mod mix;
mod net;
mod progress;
mod report;
mod runner;
mod system;
mod tally;
mod target;

use std::num::NonZero;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use tokio::runtime::Builder;

use crate::commands::{Command, Rig, Verdict};
use crate::drive::Threads;
use crate::target::Launcher;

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
        Ok(verdict) => ExitCode::from(verdict as u8),
        Err(error) => {
            eprintln!("loadtest: {error:#}");
            ExitCode::from(CANNOT_RUN)
        }
    }
}

fn run(command: Command) -> Result<Verdict> {
    // First, since threads keep the cores that they start with.
    let launcher = if command.pins() { Launcher::pinned()? } else { Launcher::UNPINNED };
    let workers = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
    let pool = |name| {
        let mut builder = Builder::new_multi_thread();
        builder.worker_threads(workers).thread_name(name).enable_all();
        builder
    };
    let players = pool("players").build()?;
    let audience = pool("audience").on_thread_start(system::give_way).build()?;
    let threads = Threads { players: players.handle().clone(), audience: audience.handle().clone() };
    players.block_on(command.run(&Rig { launcher, threads }))
}
