//! The named loads on our server and on each peer, and the ratios that we aim for.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::peers::{Peer, PeerFlags};
use super::targets::{self, Bound, Ratio};
use super::{Output, Rig, Verdict};
use crate::drive;
use crate::mix::{Load, Mix};
use crate::report::{Report, Table, figure, grouped, median, median_of_all, optional};
use crate::tally::Wait;

const OURS: &str = "Hanoi Race";
/// The peers play one race and know no finish, so no run may come to the tower's last move.
const TOWER_MOVES: f64 = 255.0;
const TARGETS: [(Load, Peer, Bound); 5] = [
    (Load::Duels, Peer::Bun, Bound::AtMost(1.15)),
    (Load::Duels, Peer::Colyseus, Bound::Under(1.0)),
    (Load::Class, Peer::Bun, Bound::AtMost(0.75)),
    (Load::Stadium, Peer::Bun, Bound::AtMost(0.5)),
    (Load::Idle, Peer::Ws, Bound::AtMost(0.9)),
];

#[derive(Args)]
pub struct Flags {
    /// The hanoi-race binary, built for release
    #[arg(long, value_name = "BINARY")]
    server: PathBuf,
    #[arg(long, value_delimiter = ',', default_value = "duels,class,stadium,idle")]
    loads: Vec<Load>,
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
struct Trial {
    load: Load,
    server: &'static str,
    report: Report,
}

type Figure = fn(&Report) -> Option<f64>;

fn cost(load: Load) -> (&'static str, Figure) {
    match load {
        Load::Duels => ("CPU µs a move", Report::cpu_us_per_move),
        Load::Idle => ("KiB a socket", Report::kib_per_socket),
        _ => ("CPU µs a delivery", Report::cpu_us_per_delivery),
    }
}

pub async fn run(flags: Flags, rig: &Rig) -> Result<Verdict> {
    let mix = |load: Load| Mix { duration: flags.duration.unwrap_or(load.mix().duration), ..load.mix() };
    for &load in &flags.loads {
        let mix = mix(load);
        ensure!(load != Load::Mixed, "the peers have no rematch or resume, so they cannot run `mixed`");
        let moves = ((mix.warm_up + mix.duration).as_secs_f64() * mix.rate).ceil();
        ensure!(
            moves < TOWER_MOVES,
            "with that --duration, `{}` would outlast the peers' one race",
            load.name()
        );
        drive::check_open_files(&mix)?;
    }
    let installed = flags.installation.install(&flags.peers)?;
    let servers: Vec<_> = [None].into_iter().chain(flags.peers.iter().copied().map(Some)).collect();

    let mut trials = Vec::new();
    for &load in &flags.loads {
        // The servers take turns, so that a slow minute on the machine falls on all alike.
        for seed in 1..=flags.runs.get() {
            for &peer in &servers {
                let target = match peer {
                    None => rig.launcher.hanoi_race(&flags.server).await?,
                    Some(peer) => installed.start(peer, rig.launcher).await?,
                };
                let server = peer.map_or(OURS, Peer::name);
                let name = format!("{} on {server}, run {seed}", load.name());
                let report = rig.trial(&name, &Mix { seed, ..mix(load) }, &target).await?;
                ensure!(report.sockets == report.mix.sockets(), "{name}: part of the load was refused");
                trials.push(Trial { load, server, report });
            }
        }
    }

    let aims = TARGETS
        .into_iter()
        .filter(|(load, peer, _)| flags.loads.contains(load) && flags.peers.contains(peer));
    let ratios: Vec<_> = aims.map(|(load, peer, bound)| ratio(&trials, load, peer, bound)).collect();
    let text = format!(
        "Medians of {} runs, with {}.\n\n{}\n{}",
        flags.runs,
        installed.versions,
        table(&trials, &flags.loads, &servers),
        targets::table(&ratios)
    );
    flags
        .output
        .show(&text, &json!({ "versions": installed.versions, "targets": ratios, "runs": trials }))?;
    Ok(Verdict::of(trials.iter().map(|trial| &trial.report), ratios.iter().all(|ratio| ratio.met)))
}

fn reports<'a>(trials: &'a [Trial], load: Load, server: &'a str) -> impl Iterator<Item = &'a Report> + Clone {
    trials.iter().filter(move |trial| trial.load == load && trial.server == server).map(|trial| &trial.report)
}

fn ratio(trials: &[Trial], load: Load, peer: Peer, bound: Bound) -> Ratio {
    let (unit, read) = cost(load);
    let ours = median_of_all(reports(trials, load, OURS).map(read));
    let theirs = median(reports(trials, load, peer.name()).filter_map(read));
    Ratio::new((&format!("{}: {unit}", load.name()), ours), (peer.name(), theirs), bound)
}

fn table(trials: &[Trial], loads: &[Load], servers: &[Option<Peer>]) -> Table {
    let figures = ["cost", "least–most", "kernel share", "ack ms", "rival ms", "spectator ms", "faults"];
    let mut table = Table::new(&["load; latencies are p50 / p99", "server"], &figures);
    for &load in loads {
        let (unit, read) = cost(load);
        for server in servers.iter().map(|peer| peer.map_or(OURS, Peer::name)) {
            let runs = reports(trials, load, server);
            let costs = runs.clone().filter_map(read);
            let range = [f64::min, f64::max].map(|pick| optional(costs.clone().reduce(pick)));
            let kernel =
                runs.clone().filter_map(|run| run.server.as_ref()?.kernel_share.filter(|_| run.mix.races()));
            let latency = |wait| {
                let [p50, p99] =
                    [Report::p50, Report::p99].map(|at| median(runs.clone().filter_map(|run| at(run, wait))));
                p50.map_or_else(|| optional(None), |p50| format!("{} / {}", figure(p50), optional(p99)))
            };
            table.row([
                format!("{}: {unit}", load.name()),
                server.to_owned(),
                optional(median(costs)),
                range.join("–"),
                optional(median(kernel)),
                latency(Wait::OwnAck),
                latency(Wait::Rival),
                latency(Wait::Spectator),
                grouped(runs.clone().map(Report::fault_count).sum()),
            ]);
        }
    }
    table
}
