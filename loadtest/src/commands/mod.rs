//! The subcommands, and what they share.

mod bot;
mod cluster;
mod compare;
mod greedy;
mod peers;
mod ramp;
mod ratios;
mod scale;
mod soak;

use std::fmt::Display;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};
use serde::Serialize;

use crate::driver::{self, Threads};
use crate::report::Report;
use crate::server::{Launcher, Server, ServerFlags};
use crate::workload::{Preset, Workload, WorkloadFlags};

#[derive(Subcommand)]
pub enum Command {
    /// Join a room by its link, and race at a person's pace
    Bot(bot::Flags),
    /// Put one load on a server, checking every delivery and result
    Run(RunFlags),
    /// Find the highest load that stays within a latency budget
    Ramp(ramp::Flags),
    /// Run with churn for long, and see that memory is flat and nothing is left over
    Soak(soak::Flags),
    /// Set the cost of a relayed move against a local one, on several nodes
    Cluster(cluster::Flags),
    /// Measure a binary against Bun, Colyseus and Node's ws, installed from npm
    Compare(compare::Flags),
    /// See whether a binary's costs stay level at ten times the size
    Scale(scale::Flags),
    /// Measure duels with and without greedy clients, on a binary with its default limits
    Greedy(greedy::Flags),
}

/// The exit status.
#[derive(Clone, Copy)]
pub enum ExitStatus {
    Passed = 0,
    Faults = 1,
    MissedTarget = 3,
}

impl ExitStatus {
    fn of<'a>(reports: impl IntoIterator<Item = &'a Report>, targets_met: bool) -> Self {
        if reports.into_iter().any(|report| report.fault_count() > 0) {
            Self::Faults
        } else if targets_met {
            Self::Passed
        } else {
            Self::MissedTarget
        }
    }
}

/// The means to start servers and to load them.
pub struct Resources {
    pub launcher: Launcher,
    pub threads: Threads,
}

impl Resources {
    /// One of several runs. Its warnings go to stderr at once.
    async fn run_one(&self, name: &str, workload: &Workload, server: &Server) -> Result<Report> {
        let report =
            driver::run(name, workload, server, &self.threads).await.with_context(|| name.to_owned())?;
        tell_done(&report);
        Ok(report)
    }
}

fn tell_done(report: &Report) {
    eprintln!("{}: done", report.name);
    report.warnings().iter().for_each(|warning| eprintln!("  {warning}"));
}

impl Command {
    /// Whether it starts servers on a core of their own.
    pub fn pins(&self) -> bool {
        match self {
            Self::Bot(_) => false,
            Self::Compare(_) | Self::Scale(_) => true,
            Self::Greedy(flags) => !flags.all_cores,
            Self::Run(RunFlags { common, .. })
            | Self::Ramp(ramp::Flags { common, .. })
            | Self::Soak(soak::Flags { common, .. })
            | Self::Cluster(cluster::Flags { common, .. }) => common.server.pins(),
        }
    }

    pub async fn run(self, resources: &Resources) -> Result<ExitStatus> {
        match self {
            Self::Bot(flags) => bot::run(flags).await,
            Self::Run(flags) => unless_stopped(run(flags, resources)).await,
            Self::Ramp(flags) => unless_stopped(ramp::run(flags, resources)).await,
            Self::Soak(flags) => unless_stopped(soak::run(flags, resources)).await,
            Self::Cluster(flags) => unless_stopped(cluster::run(flags, resources)).await,
            Self::Compare(flags) => unless_stopped(compare::run(flags, resources)).await,
            Self::Scale(flags) => unless_stopped(scale::run(flags, resources)).await,
            Self::Greedy(flags) => unless_stopped(greedy::run(flags, resources)).await,
        }
    }
}

/// Dropping the work, rather than dying of the signal, also ends the servers that it started.
async fn unless_stopped(work: impl Future<Output = Result<ExitStatus>>) -> Result<ExitStatus> {
    tokio::select! {
        biased;
        stopped = stop_signal() => {
            stopped?;
            bail!("stopped before the end")
        }
        status = work => status,
    }
}

async fn stop_signal() -> io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let (mut interrupt, mut terminate) =
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        tokio::select! {
            _ = interrupt.recv() => Ok(()),
            _ = terminate.recv() => Ok(()),
        }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await
}

#[derive(Args)]
pub struct RunFlags {
    /// The load to start from
    #[arg(default_value = "duels")]
    load: Preset,
    #[command(flatten)]
    common: CommonFlags,
}

#[derive(Args)]
struct CommonFlags {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    server: ServerFlags,
    #[command(flatten)]
    workload: WorkloadFlags,
}

async fn run(RunFlags { load, common }: RunFlags, resources: &Resources) -> Result<ExitStatus> {
    let server = common.server.find_or_start(resources.launcher).await?;
    let report =
        driver::run(&load.name(), &common.workload.over(load.workload()), &server, &resources.threads)
            .await?;
    common.output.show(&report, &report)?;
    Ok(ExitStatus::of([&report], true))
}

#[derive(Args)]
struct Output {
    /// Also write every figure to this file as JSON; - prints it in place of the tables
    #[arg(long, value_name = "FILE", value_parser = writable)]
    json: Option<PathBuf>,
}

impl Output {
    fn show(&self, text: &impl Display, figures: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string_pretty(figures)? + "\n";
        match &self.json {
            Some(path) if path == "-" => return Ok(io::stdout().write_all(json.as_bytes())?),
            Some(path) => save(path, &json)?,
            None => {}
        }
        Ok(write!(io::stdout(), "{text}")?)
    }
}

fn save(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// Found out now, not after a ten-minute run. What the file holds is kept until then.
fn writable(path: &str) -> io::Result<PathBuf> {
    if path != "-" {
        let existed = fs::exists(path)?;
        OpenOptions::new().append(true).create(true).open(path)?;
        if !existed {
            fs::remove_file(path)?;
        }
    }
    Ok(path.into())
}
