//! Doubles a load until it breaks a latency budget, then closes in on the limit.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::json;

use super::{CommonFlags, ExitStatus, Resources, save, writable};
use crate::driver;
use crate::report::{Line, Report, Table, chart, figure, grouped, optional};
use crate::stats::Timing;
use crate::workload::{Preset, Workload};

/// The protocol lets a server hold a spectator's frames this long.
const SPECTATOR_HOLD_MS: f64 = 100.0;
const TIMINGS: [(Timing, &str); 3] =
    [(Timing::OwnAck, "own ack"), (Timing::Rival, "rival"), (Timing::Spectator, "spectator")];

#[derive(Clone, Copy, ValueEnum)]
enum Dimension {
    Rooms,
    Spectators,
}

#[derive(Args)]
#[group(id = "ramp")]
pub struct Flags {
    /// The load of the first step
    #[arg(default_value = "duels")]
    load: Preset,
    /// The p99 allowed for a move to reach a player; spectators get 100 ms more
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "100ms")]
    budget: Duration,
    /// What to double [default: spectators in a stadium, otherwise rooms]
    #[arg(long)]
    grow: Option<Dimension>,
    /// The most doublings
    #[arg(long, value_name = "N", default_value_t = 8)]
    doublings: u8,
    /// Steps between the last load that fits and the first that does not
    #[arg(long, value_name = "N", default_value_t = 2)]
    refinements: u8,
    /// Draw latency against load in this file
    #[arg(long, value_name = "FILE", value_parser = writable)]
    svg: Option<PathBuf>,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

#[derive(Serialize)]
struct Step {
    size: usize,
    within_budget: bool,
    report: Report,
}

/// Picks each size from how the earlier ones went.
struct Search {
    fits: Option<usize>,
    fails: Option<usize>,
    doublings: u8,
    refinements: u8,
}

impl Search {
    fn after(&mut self, size: usize, fitted: bool) -> Option<usize> {
        *(if fitted { &mut self.fits } else { &mut self.fails }) = Some(size);
        if let (Some(fits), Some(fails)) = (self.fits, self.fails) {
            self.refinements = self.refinements.checked_sub(1)?;
            return Some(fits.midpoint(fails)).filter(|&middle| middle > fits);
        }
        self.doublings = self.doublings.checked_sub(1)?;
        Some(if fitted { size.saturating_mul(2) } else { size / 2 }).filter(|&size| size > 0)
    }
}

pub async fn run(flags: Flags, resources: &Resources) -> Result<ExitStatus> {
    let base = flags.common.workload.over(flags.load.workload());
    let grow = flags.grow.unwrap_or(if flags.load == Preset::Stadium {
        Dimension::Spectators
    } else {
        Dimension::Rooms
    });
    let (noun, first) = match grow {
        Dimension::Rooms => ("rooms", base.rooms),
        Dimension::Spectators => ("spectators", base.spectators),
    };
    ensure!(base.races(), "a ramp times moves, so it needs a --rate above 0");
    ensure!(first > 0, "there are no {noun} to double: pass --{noun}");
    let budget_ms = flags.budget.as_secs_f64() * 1e3;

    let mut search =
        Search { fits: None, fails: None, doublings: flags.doublings, refinements: flags.refinements };
    let (mut steps, mut next) = (Vec::new(), Some(first));
    let mut stop_reason = "it made its last doubling".to_owned();
    while let Some(size) = next {
        let workload = match grow {
            Dimension::Rooms => Workload { rooms: size, ..base.clone() },
            Dimension::Spectators => Workload { spectators: size, ..base.clone() },
        };
        if let Some(error) = driver::check_open_files(&workload).err().filter(|_| !steps.is_empty()) {
            stop_reason = error.to_string();
            break;
        }
        let server = flags.common.server.find_or_start(resources.launcher).await?;
        let report =
            resources.run_one(&format!("{} {noun}", grouped(size as u64)), &workload, &server).await?;
        let within_budget = is_within(&report, budget_ms);
        next = search.after(size, within_budget);
        steps.push(Step { size, within_budget, report });
    }
    steps.sort_by_key(|step| step.size);

    if let Some(path) = &flags.svg {
        save(path, &svg_chart(&format!("{}: latency against load", flags.load.name()), budget_ms, &steps))?;
    }
    let text = format!("{}\n{}\n", table(noun, &steps), conclusion(noun, budget_ms, &steps, &stop_reason));
    flags
        .common
        .output
        .show(&text, &json!({ "budget_ms": budget_ms, "highest": search.fits, "steps": steps }))?;
    Ok(ExitStatus::of(steps.iter().map(|step| &step.report), search.fits.is_some()))
}

fn is_within(report: &Report, budget_ms: f64) -> bool {
    let allowed = |timing| budget_ms + if timing == Timing::Spectator { SPECTATOR_HOLD_MS } else { 0.0 };
    let is_quick =
        TIMINGS.iter().all(|&(timing, _)| report.p99(timing).is_none_or(|p99| p99 <= allowed(timing)));
    is_quick && report.p99(Timing::OwnAck).is_some() && report.faults.is_empty() && report.refusals.is_empty()
}

fn table(noun: &str, steps: &[Step]) -> Table {
    let rates = [noun, "moves/s", "deliveries/s"];
    let rest = ["ack p99", "rival p99", "spectator p99", "server cores", "generator cores", "budget"];
    let mut table = Table::new(&[], &[&rates[..], &rest].concat());
    for Step { size, within_budget, report } in steps {
        let mut cells = vec![
            grouped(*size as u64),
            figure(report.moves_per_second),
            figure(report.deliveries_per_second),
        ];
        cells.extend(TIMINGS.map(|(timing, _)| optional(report.p99(timing))));
        cells.extend(
            [report.server.as_ref().map(|server| server.cores), report.generator_cores].map(optional),
        );
        cells.push(if *within_budget { "within" } else { "over" }.to_owned());
        table.row(cells);
    }
    table
}

fn conclusion(noun: &str, budget_ms: f64, steps: &[Step], stop_reason: &str) -> String {
    let Some(best) = steps.iter().rfind(|step| step.within_budget) else {
        return format!("No load stayed within {budget_ms} ms.");
    };
    let caveat =
        match steps.iter().find(|step| step.size > best.size).map(|step| &step.report.generator_bottleneck) {
            None => format!(" The server can take more, but the ramp stopped: {stop_reason}."),
            Some(Some(why)) => format!(
                " The server may take more: at the next step the generator was the bottleneck ({why})."
            ),
            Some(None) => String::new(),
        };
    let (size, moves) = (grouped(best.size as u64), figure(best.report.moves_per_second));
    format!("The highest load within {budget_ms} ms: {size} {noun}, {moves} moves/s.{caveat}")
}

fn svg_chart(title: &str, budget_ms: f64, steps: &[Step]) -> String {
    let reports = || steps.iter().map(|step| &step.report);
    let lines = TIMINGS.map(|(timing, label)| {
        let point = |run: &Report| Some((run.deliveries_per_second, [run.p50(timing)?, run.p99(timing)?]));
        Line { label, points: reports().filter_map(point).collect() }
    });
    let overloaded = reports().filter(|run| run.generator_bottleneck.is_some());
    let overloaded: Vec<_> = overloaded.map(|run| run.deliveries_per_second).collect();
    chart(title, "deliveries a second", budget_ms, &lines, &overloaded)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes_tried(first: usize, limit: usize) -> Vec<usize> {
        let mut search = Search { fits: None, fails: None, doublings: 4, refinements: 2 };
        std::iter::successors(Some(first), |&size| search.after(size, size <= limit)).collect()
    }

    #[test]
    fn the_search_doubles_or_halves_and_then_closes_in() {
        assert_eq!(sizes_tried(100, 330), [100, 200, 400, 300, 350]);
        assert_eq!(sizes_tried(100, 30), [100, 50, 25, 37, 31]);
        assert_eq!(sizes_tried(1, 1000), [1, 2, 4, 8, 16]);
        assert_eq!(sizes_tried(2, 0), [2, 1]);
    }
}
