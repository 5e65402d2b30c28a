//! Duels on a server with its default limits: alone, and then beside greedy clients at one address.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::json;

use super::ratios::{self, Bound, Ratio};
use super::{ExitStatus, Output, Resources};
use crate::greedy::visitor::{self, Visits};
use crate::greedy::{self, Habit, Tally, Targets};
use crate::report::{MIB, Report, Table, grouped, median, optional};
use crate::server::{Server, scratch_folder};
use crate::stats::Timing;
use crate::workload::{Preset, Workload, WorkloadFlags};
use crate::{driver, system};

const P99_RATIO: Bound = Bound::Under(2.0);
const VISITOR_MS: f64 = 250.0;

#[derive(Args)]
#[group(id = "greedy")]
pub struct Flags {
    /// The hanoi-race binary, built for release
    #[arg(long, value_name = "BINARY")]
    server: PathBuf,
    /// Pin neither that server nor the generator
    #[arg(long)]
    pub(super) all_cores: bool,
    /// The kinds of greedy client [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    clients: Option<Vec<Habit>>,
    /// Multiplies the numbers of greedy clients, and of the players in the record that they read
    #[arg(long, value_name = "FACTOR", default_value = "1")]
    scale: f64,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    workload: WorkloadFlags,
}

/// One of the two runs.
#[derive(Serialize)]
struct Half {
    duels: Report,
    visitor: Visits,
    greedy: BTreeMap<Habit, Tally>,
    /// Since the server's start.
    peak_resident_mib: Option<f64>,
    database_growth_mib: f64,
}

pub async fn run(flags: Flags, resources: &Resources) -> Result<ExitStatus> {
    ensure!(flags.scale > 0.0 && flags.scale <= 10.0, "--scale must be above 0, and 10 at most");
    let workload = flags.workload.over(Workload { rooms: 250, ..Preset::Duels.workload() });
    workload.check(1)?;
    let folder = scratch_folder()?;
    let database = folder.path().join("races.db");

    let unlimited = resources.launcher.hanoi_race_on(&flags.server, &database, &["--no-rate-limits"]).await?;
    let habits = flags.clients.as_deref().unwrap_or(Habit::value_variants());
    let targets = Targets::store(unlimited.endpoint(0), habits, flags.scale).await?;
    drop(unlimited);

    let server = resources.launcher.hanoi_race_on(&flags.server, &database, &[]).await?;
    let without = measure("without", None, &workload, &server, &database, resources).await?;
    let with = measure("with", Some(&targets), &workload, &server, &database, resources).await?;

    let targets = ratios_of(&without, &with);
    let text = format!("{}\n{}\n{}", figures(&without, &with), requests(&with), ratios::table(&targets));
    flags.output.show(&text, &json!({ "targets": targets, "without": without, "with": with }))?;
    Ok(ExitStatus::of([&without.duels, &with.duels], targets.iter().all(|target| target.met)))
}

async fn measure(
    name: &str,
    targets: Option<&Targets>,
    workload: &Workload,
    server: &Server,
    database: &Path,
    Resources { threads, .. }: &Resources,
) -> Result<Half> {
    let mut for_others = server.clone();
    for_others.endpoints = vec![server.endpoint(0).with_many_addresses()];
    let beside = async |until| {
        let greedy = async {
            let Some(targets) = targets else { return BTreeMap::new() };
            greedy::run(targets, server.endpoint(0), &threads.greedy, until).await
        };
        tokio::join!(greedy, visitor::run(for_others.endpoint(0), workload.patience, until))
    };
    let before = stored_mib(database);
    let (duels, (greedy, visitor)) = driver::run_beside(name, workload, &for_others, threads, beside).await?;
    super::tell_done(&duels);
    for (habit, _) in greedy.iter().filter(|(_, tally)| tally.served + tally.refused == 0) {
        eprintln!(
            "  The {} were neither served nor refused, so they may have put no load on it.",
            habit.name()
        );
    }
    Ok(Half {
        duels,
        visitor,
        greedy,
        peak_resident_mib: system::peak_resident_bytes(server.pids[0]).ok().map(|bytes| bytes as f64 / MIB),
        database_growth_mib: stored_mib(database) - before,
    })
}

fn stored_mib(database: &Path) -> f64 {
    let files = [database.to_owned(), database.with_extension("db-wal")];
    files.iter().filter_map(|file| fs::metadata(file).ok()).map(|file| file.len() as f64 / MIB).sum()
}

impl Half {
    /// A smaller load would look too good, so it has none.
    fn p99(&self, timing: Timing) -> Option<f64> {
        self.duels.p99(timing).filter(|_| self.duels.sockets == self.duels.workload.sockets())
    }

    /// None if any visit got no answer at all.
    fn slowest(&self, times: &[f64]) -> Option<f64> {
        times.iter().copied().reduce(f64::max).filter(|_| self.visitor.given_up == 0)
    }
}

fn ratios_of(without: &Half, with: &Half) -> [Ratio; 4] {
    let duels = |measure, timing| {
        Ratio::new((measure, with.p99(timing)), ("without the greedy", without.p99(timing)), P99_RATIO)
    };
    let visitor = |measure, times| {
        Ratio::new((measure, with.slowest(times)), ("its limit", Some(VISITOR_MS)), Bound::Under(1.0))
    };
    [
        duels("own acknowledgement p99, ms", Timing::OwnAck),
        duels("rival's move p99, ms", Timing::Rival),
        visitor("visitor's slowest start, ms", &with.visitor.start_ms),
        visitor("visitor's slowest hint, ms", &with.visitor.hint_ms),
    ]
}

fn figures(without: &Half, with: &Half) -> Table {
    let mut table = Table::new(&["measure"], &["without", "with"]);
    let mut row = |label: &str, figure: fn(&Half) -> Option<f64>| {
        table.row([label.to_owned(), optional(figure(without)), optional(figure(with))]);
    };
    row("duels' moves a second", |half| Some(half.duels.moves_per_second));
    row("own acknowledgement p50, ms", |half| half.duels.p50(Timing::OwnAck));
    row("own acknowledgement p99, ms", |half| half.duels.p99(Timing::OwnAck));
    row("rival's move p50, ms", |half| half.duels.p50(Timing::Rival));
    row("rival's move p99, ms", |half| half.duels.p99(Timing::Rival));
    row("generator's send lag p99, ms", |half| half.duels.p99(Timing::SendLag));
    row("visitor's start p50, ms", |half| median(half.visitor.start_ms.clone()));
    row("visitor's hint p50, ms", |half| median(half.visitor.hint_ms.clone()));
    row("server's cores", |half| Some(half.duels.server.as_ref()?.cores));
    row("server's peak memory, MiB", |half| half.peak_resident_mib);
    row("database's growth, MiB", |half| Some(half.database_growth_mib));
    table
}

fn requests(with: &Half) -> Table {
    let mut table = Table::new(&["clients", "last failure"], &["number", "served", "refused", "failed"]);
    let greedy = with.greedy.iter().map(|(habit, tally)| (habit.name(), tally));
    for (name, tally) in greedy.chain([("the visitor".to_owned(), &with.visitor.requests)]) {
        let counts = [tally.clients as u64, tally.served, tally.refused, tally.failed].map(grouped);
        table.row([name, tally.last_failure.clone().unwrap_or_default()].into_iter().chain(counts));
    }
    table
}
