//! The command line.

mod options;
mod puzzles;
mod serve;
mod variables;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use self::options::{DatabaseOption, ServeOptions};
use self::puzzles::PuzzleCommand;
use crate::store::{self, Database};

/// Race a friend at Tower of Hanoi or Words of Hanoi, by room link, in a browser. With no command, it serves.
#[derive(Parser)]
#[command(name = "hanoi-race", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: ServeOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server
    Serve(Box<ServeOptions>),
    #[command(flatten)]
    Puzzle(PuzzleCommand),
    /// Make a consistent copy of a SQLite database, even while it is being served
    Backup {
        #[command(flatten)]
        source: DatabaseOption,
        /// The file to write, which must not exist. Only its owner can read it
        target: PathBuf,
    },
    /// Copy a SQLite database whole into an empty PostgreSQL database; stop its server first
    CopyToPostgres {
        #[command(flatten)]
        source: DatabaseOption,
        /// A postgres:// URL
        url: String,
    },
}

pub fn run() -> Result<ExitCode> {
    let Cli { command, serve } = variables::parse();
    match command.unwrap_or_else(|| Command::Serve(Box::new(serve))) {
        Command::Puzzle(command) => return command.run(),
        Command::Serve(options) => runtime()?.block_on(serve::serve(*options))?,
        Command::Backup { source, target } => {
            let source = source.database()?;
            runtime()?.block_on(store::back_up(&source, &target))?;
            println!("Copied {source} to {}.", target.display());
        }
        Command::CopyToPostgres { source, url } => {
            let (source, target) = (source.database()?, Database::named(Some(&url))?);
            let counts = runtime()?.block_on(store::copy_to_postgres(&source, &target))?;
            let counts: Vec<_> = counts.iter().map(|(table, rows)| format!("{table} {rows}")).collect();
            println!("Copied {source} to {target}. Rows: {}.", counts.join(", "));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// On one core, a scheduler that shares work among threads would only add its own costs.
fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    match std::thread::available_parallelism().map(usize::from) {
        Ok(1) => tokio::runtime::Builder::new_current_thread().enable_all().build(),
        _ => tokio::runtime::Builder::new_multi_thread().enable_all().build(),
    }
}
