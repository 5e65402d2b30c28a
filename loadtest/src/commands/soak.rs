//! A long run with churn, watching the server's memory and what it holds when all have left.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;
use serde_json::json;
use tokio::time::sleep;

use super::{CommonFlags, ExitStatus, Resources};
use crate::driver;
use crate::measure::{Metrics, resident_bytes};
use crate::report::{MIB, Table, figure, median, optional};
use crate::server::Server;
use crate::workload::{Preset, Workload};

const READINGS: u32 = 120;
const ROWS_SHOWN: usize = 10;
/// How far the last quarter's memory may lie over the second's. The first is for caches to fill.
const FLAT: f64 = 1.1;
const POLL: Duration = Duration::from_millis(250);

#[derive(Args)]
#[group(id = "soak")]
pub struct Flags {
    /// The load, which lasts for 10 minutes unless --duration says otherwise
    #[arg(default_value = "mixed")]
    load: Preset,
    /// How long the server may take to let go of the last room
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "3m")]
    settle: Duration,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

#[derive(Serialize)]
struct Reading {
    seconds: f64,
    resident_mib: Option<f64>,
    metrics: Option<Metrics>,
}

impl Reading {
    async fn take(server: &Server, start: Instant) -> Self {
        Self {
            seconds: start.elapsed().as_secs_f64(),
            resident_mib: resident_bytes(server).map(|bytes| bytes as f64 / MIB),
            metrics: Metrics::fetch(server).await,
        }
    }

    fn gauges(&self) -> Option<[i64; 3]> {
        self.metrics.map(|metrics| [metrics.rooms, metrics.tasks, metrics.sockets])
    }

    fn holds_no_more_than(&self, before: [i64; 3]) -> bool {
        self.gauges().is_some_and(|now| now.iter().zip(before).all(|(&now, before)| now <= before))
    }
}

pub async fn run(Flags { load, settle, common }: Flags, resources: &Resources) -> Result<ExitStatus> {
    let workload = common.workload.over(Workload { duration: Duration::from_secs(600), ..load.workload() });
    let server = common.server.find_or_start(resources.launcher).await?;
    let start = Instant::now();
    let first = Reading::take(&server, start).await;
    let before = first.gauges().context("a soak reads /metrics on every node, and cannot")?;

    let mut readings = vec![first];
    let watch = async {
        loop {
            sleep((workload.duration / READINGS).max(POLL)).await;
            readings.push(Reading::take(&server, start).await);
        }
    };
    let name = load.name();
    let report = tokio::select! {
        report = driver::run(&name, &workload, &server, &resources.threads) => report?,
        never = watch => never,
    };
    let growth = growth(
        &readings,
        report.joining.seconds + workload.warm_up.as_secs_f64(),
        workload.duration.as_secs_f64(),
    );

    let left_at = Instant::now();
    let mut last = Reading::take(&server, start).await;
    while !last.holds_no_more_than(before) && left_at.elapsed() < settle {
        sleep(POLL).await;
        last = Reading::take(&server, start).await;
    }
    let is_clean = last.holds_no_more_than(before);
    let waited = figure(left_at.elapsed().as_secs_f64());
    let began = before.map(|gauge| gauge.to_string()).join(", ");
    let leftovers = if is_clean {
        format!("Rooms, tasks and sockets were back where they began ({began}), {waited} s after the end.")
    } else {
        format!(
            "LEFT OVER: after {waited} s, rooms, tasks and sockets are not back where they began ({began})."
        )
    };
    let memory = match growth {
        Some(growth) => {
            let verdict = if growth <= FLAT { "Memory is flat" } else { "MEMORY GROWS" };
            format!(
                "{verdict}: the last quarter's median is {growth:.3} times the second's, and {FLAT} is allowed."
            )
        }
        None => "Memory was not judged: that takes --pid or --server, and a few seconds.".to_owned(),
    };

    let shown = readings.iter().step_by(readings.len().div_ceil(ROWS_SHOWN)).chain([&last]);
    let text = format!("{report}\n{}\n{memory}\n{leftovers}\n", table(shown));
    readings.push(last);
    let figures =
        json!({ "memory_growth": growth, "left_over": !is_clean, "readings": readings, "report": report });
    common.output.show(&text, &figures)?;
    Ok(ExitStatus::of([&report], is_clean && growth.is_none_or(|growth| growth <= FLAT)))
}

/// The median memory in the last quarter of the measured time, over that in the second.
fn growth(readings: &[Reading], from: f64, length: f64) -> Option<f64> {
    let quarter = |index: f64| {
        let within =
            readings.iter().filter(|reading| ((reading.seconds - from) / length * 4.0).floor() == index);
        median(within.filter_map(|reading| reading.resident_mib))
    };
    Some(quarter(3.0)? / quarter(1.0)?)
}

fn table<'a>(readings: impl Iterator<Item = &'a Reading>) -> Table {
    let mut table = Table::new(&[], &["second", "MiB", "rooms", "tasks", "sockets"]);
    for reading in readings {
        let gauges = [0, 1, 2]
            .map(|index| reading.gauges().map_or_else(|| optional(None), |all| all[index].to_string()));
        table.row(
            [format!("{:.0}", reading.seconds), optional(reading.resident_mib)].into_iter().chain(gauges),
        );
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    fn growth_of(memory: fn(f64) -> f64) -> f64 {
        let reading = |seconds| Reading { seconds, resident_mib: Some(memory(seconds)), metrics: None };
        growth(&(0..100).map(f64::from).map(reading).collect::<Vec<_>>(), 0.0, 100.0).unwrap()
    }

    #[test]
    fn filling_caches_is_flat_and_a_leak_is_not() {
        assert!(growth_of(|second| 10.0 + second.min(20.0)) <= FLAT);
        assert!(growth_of(|second| 30.0 + second / 10.0) > FLAT);
    }

    #[test]
    fn one_task_too_many_is_left_over() {
        let metrics = Some(Metrics { rooms: 0, tasks: 1, sockets: 0, rows_written: 0, relay_messages: 0 });
        let reading = Reading { seconds: 0.0, resident_mib: None, metrics };
        assert!(!reading.holds_no_more_than([0, 0, 0]));
        assert!(reading.holds_no_more_than([0, 1, 0]));
    }
}
