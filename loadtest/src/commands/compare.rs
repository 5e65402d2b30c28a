//! The named loads on our server and on each peer, and the ratios that we aim for.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::peers::{Peer, PeerFlags};
use super::ratios::{self, Bound, Ratio};
use super::{ExitStatus, Output, Resources};
use crate::driver;
use crate::report::{Report, Table, figure, grouped, median, optional};
use crate::stats::Timing;
use crate::workload::{Preset, Workload};

const OURS: &str = "Hanoi Race";
/// The peers play one race and know no finish, so no run may come to the tower's last move.
const TOWER_MOVES: f64 = 255.0;
const TARGETS: [(Preset, Peer, Bound); 5] = [
    (Preset::Duels, Peer::Bun, Bound::AtMost(1.0)),
    (Preset::Duels, Peer::Colyseus, Bound::Under(1.0)),
    (Preset::Class, Peer::Bun, Bound::AtMost(0.65)),
    (Preset::Stadium, Peer::Bun, Bound::AtMost(0.4)),
    (Preset::Idle, Peer::Ws, Bound::AtMost(0.75)),
];

#[derive(Args)]
pub struct Flags {
    /// The hanoi-race binary, built for release
    #[arg(long, value_name = "BINARY")]
    server: PathBuf,
    #[arg(long, value_delimiter = ',', default_value = "duels,class,stadium,idle")]
    loads: Vec<Preset>,
    #[arg(long, value_delimiter = ',', default_value = "bun,ws,colyseus")]
    peers: Vec<Peer>,
    /// Runs of each load on each server; the figures are their medians
    #[arg(long, value_name = "N", default_value = "3")]
    runs: NonZero<u64>,
    /// The measured time of each run [default: 8s, and 3s when idle]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    duration: Option<Duration>,
    #[command(flatten)]
    installation: PeerFlags,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct ServerRun {
    load: Preset,
    server: &'static str,
    report: Report,
}

type Figure = fn(&Report) -> Option<f64>;

fn cost(load: Preset) -> (&'static str, Figure) {
    match load {
        Preset::Duels => ("CPU µs a move", Report::cpu_us_per_move),
        Preset::Idle => ("KiB a socket", Report::kib_per_socket),
        _ => ("CPU µs a delivery", Report::cpu_us_per_delivery),
    }
}

pub async fn run(flags: Flags, resources: &Resources) -> Result<ExitStatus> {
    let workload = |load: Preset| Workload {
        duration: flags.duration.unwrap_or(load.workload().duration),
        ..load.workload()
    };
    for &load in &flags.loads {
        let workload = workload(load);
        ensure!(load != Preset::Mixed, "the peers have no rematch or resume, so they cannot run `mixed`");
        let moves = ((workload.warm_up + workload.duration).as_secs_f64() * workload.rate).ceil();
        ensure!(
            moves < TOWER_MOVES,
            "with that --duration, `{}` would outlast the peers' one race",
            load.name()
        );
        driver::check_open_files(&workload)?;
    }
    let installed = flags.installation.install(&flags.peers)?;
    let servers: Vec<_> = [None].into_iter().chain(flags.peers.iter().copied().map(Some)).collect();

    let mut all_runs = Vec::new();
    for &load in &flags.loads {
        // The servers take turns, so that a slow minute on the machine falls on all alike.
        for seed in 1..=flags.runs.get() {
            for &peer in &servers {
                let running = match peer {
                    None => resources.launcher.hanoi_race(&flags.server).await?,
                    Some(peer) => installed.start(peer, resources.launcher).await?,
                };
                let server = peer.map_or(OURS, Peer::name);
                let name = format!("{} on {server}, run {seed}", load.name());
                let report = resources.run_one(&name, &Workload { seed, ..workload(load) }, &running).await?;
                ensure!(report.sockets == report.workload.sockets(), "{name}: part of the load was refused");
                all_runs.push(ServerRun { load, server, report });
            }
        }
    }

    let targets = TARGETS
        .into_iter()
        .filter(|(load, peer, _)| flags.loads.contains(load) && flags.peers.contains(peer));
    let ratios: Vec<_> = targets.map(|(load, peer, bound)| ratio(&all_runs, load, peer, bound)).collect();
    let text = format!(
        "Medians of {} runs, with {}.\n\n{}\n{}",
        flags.runs,
        installed.versions,
        table(&all_runs, &flags.loads, &servers),
        ratios::table(&ratios)
    );
    flags
        .output
        .show(&text, &json!({ "versions": installed.versions, "targets": ratios, "runs": all_runs }))?;
    Ok(ExitStatus::of(all_runs.iter().map(|run| &run.report), ratios.iter().all(|ratio| ratio.met)))
}

fn reports<'a>(
    all_runs: &'a [ServerRun],
    load: Preset,
    server: &'a str,
) -> impl Iterator<Item = &'a Report> + Clone {
    all_runs.iter().filter(move |run| run.load == load && run.server == server).map(|run| &run.report)
}

fn ratio(all_runs: &[ServerRun], load: Preset, peer: Peer, bound: Bound) -> Ratio {
    let (unit, read) = cost(load);
    let [ours, theirs] = [OURS, peer.name()].map(|server| reports(all_runs, load, server).map(read));
    Ratio::of_pairs((&format!("{}: {unit}", load.name()), peer.name()), ours.zip(theirs), bound)
}

fn table(all_runs: &[ServerRun], loads: &[Preset], servers: &[Option<Peer>]) -> Table {
    let figures = ["cost", "least–most", "kernel share", "ack ms", "rival ms", "spectator ms", "faults"];
    let mut table = Table::new(&["load; latencies are p50 / p99", "server"], &figures);
    for &load in loads {
        let (unit, read) = cost(load);
        for server in servers.iter().map(|peer| peer.map_or(OURS, Peer::name)) {
            let runs = reports(all_runs, load, server);
            let costs = runs.clone().filter_map(read);
            let range = [f64::min, f64::max].map(|pick| optional(costs.clone().reduce(pick)));
            let kernel = runs
                .clone()
                .filter_map(|run| run.server.as_ref()?.kernel_share.filter(|_| run.workload.races()));
            let latency = |timing| {
                let [p50, p99] = [Report::p50, Report::p99]
                    .map(|at| median(runs.clone().filter_map(|run| at(run, timing))));
                p50.map_or_else(|| optional(None), |p50| format!("{} / {}", figure(p50), optional(p99)))
            };
            table.row([
                format!("{}: {unit}", load.name()),
                server.to_owned(),
                optional(median(costs)),
                range.join("–"),
                optional(median(kernel)),
                latency(Timing::OwnAck),
                latency(Timing::Rival),
                latency(Timing::Spectator),
                grouped(runs.clone().map(Report::fault_count).sum()),
            ]);
        }
    }
    table
}
