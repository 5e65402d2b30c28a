//! Pairs of loads, one ten times the other or more, and whether the server's costs stay level.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use serde_json::json;

use super::ratios::{self, Bound, Ratio};
use super::{ExitStatus, Output, Resources};
use crate::report::{Report, grouped};
use crate::stats::Timing;
use crate::workload::{Preset, Workload, puzzles};

const LEVEL: Bound = Bound::AtMost(1.25);
/// Quadratic work would cost each socket ten times as much.
const NOT_QUADRATIC: Bound = Bound::AtMost(2.0);
const STORM_AT_ONCE: usize = 1000;

#[derive(Clone, Copy, ValueEnum)]
enum Study {
    /// 200 and 2,000 duels, with their storms
    Rooms,
    /// 6 and 60 players in each of 10 rooms
    Players,
    /// 1,000 and 10,000 spectators, with their storms and the players' acknowledgements
    Spectators,
    /// Short races in rooms that have had 10 and 1,000
    History,
}

#[derive(Args)]
pub struct Flags {
    /// The hanoi-race binary, built for release
    #[arg(long, value_name = "BINARY")]
    server: PathBuf,
    #[arg(long, value_delimiter = ',', default_value = "rooms,players,spectators,history")]
    studies: Vec<Study>,
    /// Runs of each load; the figures are their medians
    #[arg(long, value_name = "N", default_value = "3")]
    runs: NonZero<u64>,
    /// The measured time of each run
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "8s")]
    duration: Duration,
    #[command(flatten)]
    output: Output,
}

/// The runs of one size.
struct Size {
    name: String,
    reports: Vec<Report>,
}

impl Study {
    fn sizes(self) -> [(String, Workload); 2] {
        let with_storms =
            |load: Preset| Workload { reconnect_storm: true, at_once: STORM_AT_ONCE, ..load.workload() };
        let (sizes, noun) = match self {
            Self::Rooms => ([200, 2000], "rooms"),
            Self::Players => ([6, 60], "players a room"),
            Self::Spectators => ([1000, 10_000], "spectators"),
            Self::History => ([10, 1000], "past races"),
        };
        sizes.map(|size| {
            let workload = match self {
                Self::Rooms => Workload { rooms: size, ..with_storms(Preset::Duels) },
                Self::Players => Workload { rooms: 10, players: size, ..Preset::Class.workload() },
                Self::Spectators => Workload { spectators: size, ..with_storms(Preset::Stadium) },
                Self::History => Workload {
                    rooms: 4,
                    history: size,
                    rate: 50.0,
                    puzzles: puzzles(&["hanoi-3"]),
                    ..Preset::Duels.workload()
                },
            };
            (format!("{} {noun}", grouped(size as u64)), workload)
        })
    }

    fn ratios(self, [small, large]: &[Size; 2]) -> Vec<Ratio> {
        let of = |measure: &str, figure: fn(&Report) -> Option<f64>, bound| {
            let measure = format!("{}: {measure}", large.name);
            // Both sizes are ours, so neither may lack a figure.
            let both = |(large, small)| figure(large).zip(figure(small)).unzip();
            Ratio::of_pairs(
                (&measure, &small.name),
                large.reports.iter().zip(&small.reports).map(both),
                bound,
            )
        };
        let mut ratios = vec![of("CPU µs a delivery", Report::cpu_us_per_delivery, LEVEL)];
        if matches!(self, Self::Rooms | Self::Spectators) {
            ratios.push(of("CPU µs a join", |run| run.joining.cpu_us_per_socket, NOT_QUADRATIC));
            ratios.push(of(
                "CPU µs a reconnect",
                |run| run.reconnecting.as_ref()?.cpu_us_per_socket,
                NOT_QUADRATIC,
            ));
        }
        match self {
            Self::History => {
                ratios.push(of("ms from last move to rematch, p50", |run| run.p50(Timing::Rematch), LEVEL))
            }
            Self::Spectators => {
                let measure = format!("{}: own ack p99, ms", large.name);
                let both = |run: &Report| run.p99(Timing::OwnAck).zip(audience_pass_ms(run)).unzip();
                let pairs = large.reports.iter().map(both);
                ratios.push(Ratio::of_pairs((&measure, "one pass over them"), pairs, Bound::Under(0.5)));
            }
            Self::Rooms | Self::Players => {}
        }
        ratios
    }
}

/// The shorter of a pass as the spectators see it and as the server's CPU pays for it.
/// A generator that falls behind lengthens both, since it then reads several writes as one.
fn audience_pass_ms(report: &Report) -> Option<f64> {
    Some(report.p50(Timing::AudiencePass)?.min(report.server.as_ref()?.cpu_ms_per_audience_pass?))
}

pub async fn run(flags: Flags, resources: &Resources) -> Result<ExitStatus> {
    let (mut ratios, mut reports) = (Vec::new(), Vec::new());
    for &study in &flags.studies {
        let mut sizes = study.sizes().map(|(name, _)| Size { name, reports: Vec::new() });
        for seed in 1..=flags.runs.get() {
            for (size, (name, workload)) in sizes.iter_mut().zip(study.sizes()) {
                let server = resources.launcher.hanoi_race(&flags.server).await?;
                let workload = Workload { seed, duration: flags.duration, ..workload };
                let report = resources.run_one(&format!("{name}, run {seed}"), &workload, &server).await?;
                ensure!(report.sockets == workload.sockets(), "{name}: part of the load was refused");
                size.reports.push(report);
            }
        }
        ratios.extend(study.ratios(&sizes));
        reports.extend(sizes.into_iter().flat_map(|size| size.reports));
    }
    let text = format!("Medians of {} runs.\n\n{}", flags.runs, ratios::table(&ratios));
    flags.output.show(&text, &json!({ "targets": ratios, "runs": reports }))?;
    Ok(ExitStatus::of(&reports, ratios.iter().all(|ratio| ratio.met)))
}
