//! A run's report, for a person.

use std::fmt;

use super::{ConnectCost, Report, Table, figure, grouped, optional};
use crate::stats::Count;

/// Other programs that take more of a core than this disturb the latencies.
const NOISY_CORES: f64 = 0.1;

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let workload = &self.workload;
        writeln!(
            out,
            "{}: {} × ({} + {}), {} moves/s each, for {}\n",
            self.name,
            plural(workload.rooms, "room"),
            plural(workload.players, "player"),
            plural(workload.spectators + workload.slow_readers, "spectator"),
            workload.rate,
            humantime::format_duration(workload.duration),
        )?;
        if !self.latency_ms.is_empty() {
            writeln!(out, "{}", self.latencies())?;
        }
        writeln!(out, "{}", self.costs())?;
        for warning in self.warnings() {
            writeln!(out, "{warning}")?;
        }
        writeln!(
            out,
            "Checked against the engine: {} deliveries, {} snapshots and {} results{}.",
            grouped(self.count(Count::DeliveriesChecked)),
            grouped(self.count(Count::SnapshotsChecked)),
            grouped(self.count(Count::ResultsChecked)),
            if self.faults.is_empty() { ", with nothing lost or wrong" } else { "" },
        )
    }
}

impl Report {
    fn latencies(&self) -> Table {
        let mut table = Table::new(&["ms"], &["count", "p50", "p90", "p99", "max"]);
        for (timing, latency) in &self.latency_ms {
            let quantiles = [latency.p50, latency.p90, latency.p99, latency.max].map(figure);
            table.row([timing.label().to_owned(), grouped(latency.count)].into_iter().chain(quantiles));
        }
        table
    }

    fn costs(&self) -> Table {
        let mut table = Table::new(&["measure"], &["value"]);
        table.row(["sockets".to_owned(), grouped(self.sockets as u64)]);
        let events = [
            ("turns skipped between races", Count::IdleTurns),
            ("moves sent again", Count::MovesResent),
            ("sockets lost, as expected", Count::AllowedDrops),
        ];
        for (label, what) in events.into_iter().filter(|&(_, what)| self.count(what) > 0) {
            table.row([label.to_owned(), grouped(self.count(what))]);
        }
        let mut show = |label: &str, value: Option<f64>| {
            if value.is_some() {
                table.row([label.to_owned(), optional(value)]);
            }
        };
        show("failover, longest gap in ms", self.failover_ms);
        show("moves a second", Some(self.moves_per_second));
        show("deliveries a second", Some(self.deliveries_per_second));
        for (step, connect_cost) in [("join", Some(&self.joining)), ("reconnect", self.reconnecting.as_ref())]
        {
            let Some(&ConnectCost { seconds, cpu_us_per_socket }) = connect_cost else { continue };
            show(&format!("seconds for all to {step}"), Some(seconds));
            show(&format!("server CPU to {step}, µs a socket"), cpu_us_per_socket);
        }
        if let Some(server) = &self.server {
            show("server CPU, cores", Some(server.cores));
            show("  share in the kernel", server.kernel_share);
            show("  µs a move", server.cpu_us_per_move);
            for process in server.processes.iter().filter(|_| server.processes.len() > 1) {
                show(&format!("    in {}", process.name), process.cpu_us_per_move);
            }
            show("  µs a delivery", server.cpu_us_per_delivery);
            show("  ms a pass over the audience", server.cpu_ms_per_audience_pass);
            show("server memory, MiB", server.resident_mib);
            show("  growth, KiB a socket", server.kib_per_socket);
        }
        show("rows written a move", self.rows_per_move);
        show("NATS messages a move", self.relay_messages_per_move.filter(|&messages| messages > 0.0));
        show("generator CPU, cores", self.generator_cores);
        table
    }

    /// All that should qualify this run's figures, a line each.
    pub fn warnings(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(why) = &self.generator_bottleneck {
            lines.push(format!(
                "The generator was the bottleneck: {why}. The latencies overstate the server's."
            ));
        }
        if self.fell_behind {
            lines
                .push("The moves fell behind the schedule, so the costs of each are understated.".to_owned());
        }
        if let Some(cores) = self.other_cores.filter(|&cores| cores > NOISY_CORES) {
            lines.push(format!("Other programs took {cores:.2} cores meanwhile."));
        }
        for (code, &times) in &self.refusals {
            let advice = if code == "rate_limited" { " Start it with --no-rate-limits." } else { "" };
            lines.push(format!(
                "The server refused {} tries for a room or socket with `{code}`.{advice}",
                grouped(times)
            ));
        }
        if !self.faults.is_empty() {
            let kinds =
                self.faults.iter().map(|(fault, &times)| format!("{} {}", grouped(times), fault.label()));
            lines.push(format!("FAILED: {}. The first:", kinds.collect::<Vec<_>>().join(", ")));
            lines.extend(self.fault_examples.iter().map(|example| format!("  {example}")));
        }
        lines
    }
}

fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}
