//! The figures of one run.

mod chart;
mod table;
mod text;

use std::collections::BTreeMap;
use std::time::Duration;

pub use chart::{Line, chart};
use hdrhistogram::Histogram;
use serde::Serialize;
pub use table::{Table, figure, grouped, optional};

use crate::measure::{Sample, Span};
use crate::stats::{Count, Fault, Stats, Timing};
use crate::workload::Workload;

pub const MIB: f64 = 1024.0 * 1024.0;
/// Past this share of its cores, the generator's own queue is a large part of any latency.
const SATURATED: f64 = 0.9;
/// Acknowledgements that lag by this share of the measured time mean that work fell outside it.
const BEHIND: f64 = 0.05;
const NOTABLE_SEND_LAG_MS: f64 = 5.0;

/// All that a run saw.
pub struct Observed {
    pub sockets: usize,
    pub empty: Sample,
    pub joining: Span,
    pub measured: Span,
    pub reconnecting: Option<Span>,
    pub stats: Stats,
}

#[derive(Serialize)]
pub struct Report {
    pub name: String,
    #[serde(rename = "mix")]
    pub workload: Workload,
    pub sockets: usize,
    pub moves_per_second: f64,
    pub deliveries_per_second: f64,
    pub counts: BTreeMap<Count, u64>,
    pub latency_ms: BTreeMap<Timing, Latency>,
    /// The longest wait for a lost socket's welcome or for an acknowledgement. Null if none was lost.
    pub failover_ms: Option<f64>,
    pub joining: ConnectCost,
    pub reconnecting: Option<ConnectCost>,
    /// Null unless its processes are known, and lived through the measured time.
    pub server: Option<ServerCost>,
    pub rows_per_move: Option<f64>,
    pub relay_messages_per_move: Option<f64>,
    /// If so, the costs for each move and delivery are too low.
    pub fell_behind: bool,
    pub generator_cores: Option<f64>,
    /// Why the generator was the bottleneck, if it was.
    pub generator_bottleneck: Option<String>,
    /// Used meanwhile by other programs on this machine.
    pub other_cores: Option<f64>,
    pub faults: BTreeMap<Fault, u64>,
    pub fault_examples: Vec<String>,
    pub refusals: BTreeMap<String, u64>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Latency {
    pub count: u64,
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
    pub max: f64,
}

#[derive(Serialize)]
pub struct ConnectCost {
    pub seconds: f64,
    pub cpu_us_per_socket: Option<f64>,
}

#[derive(Serialize)]
pub struct ServerCost {
    pub cores: f64,
    pub kernel_share: Option<f64>,
    pub cpu_us_per_move: Option<f64>,
    pub cpu_us_per_delivery: Option<f64>,
    /// The CPU that it takes to write to every spectator of a room once, where they are the most.
    pub cpu_ms_per_audience_pass: Option<f64>,
    pub resident_mib: Option<f64>,
    /// The growth from before the first room, rooms included.
    pub kib_per_socket: Option<f64>,
    pub processes: Vec<ProcessCost>,
}

#[derive(Serialize)]
pub struct ProcessCost {
    pub name: String,
    pub cores: f64,
    pub cpu_us_per_move: Option<f64>,
}

impl Report {
    pub fn new(name: &str, workload: &Workload, observed: Observed) -> Self {
        let Observed { sockets, measured, stats, .. } = &observed;
        let per_move = |total: i64| per(total as f64, stats.total(Count::Moves));
        let cores = |time: Duration| time.div_duration_f64(measured.length);
        let latency_ms: BTreeMap<_, _> =
            stats.timings.iter().map(|(&timing, all)| (timing, Latency::of(all))).collect();
        let connect_cost = |span: &Span| ConnectCost {
            seconds: span.length.as_secs_f64(),
            cpu_us_per_socket: span.server_cpu().and_then(|time| per(micros(time), *sockets as u64)),
        };
        Self {
            name: name.to_owned(),
            workload: workload.clone(),
            sockets: *sockets,
            moves_per_second: stats.total(Count::Moves) as f64 / workload.duration.as_secs_f64(),
            deliveries_per_second: stats.total(Count::Deliveries) as f64 / workload.duration.as_secs_f64(),
            failover_ms: latency_ms
                .get(&Timing::Gap)
                .map(|gap| gap.max.max(latency_ms.get(&Timing::OwnAck).map_or(0.0, |ack| ack.max))),
            joining: connect_cost(&observed.joining),
            reconnecting: observed.reconnecting.as_ref().map(connect_cost),
            server: ServerCost::of(workload, &observed),
            rows_per_move: measured.metrics.and_then(|metrics| per_move(metrics.rows_written)),
            relay_messages_per_move: measured.metrics.and_then(|metrics| per_move(metrics.relay_messages)),
            fell_behind: latency_ms
                .get(&Timing::OwnAck)
                .is_some_and(|ack| ack.p90 / 1e3 > BEHIND * workload.duration.as_secs_f64()),
            generator_cores: measured.generator.map(|time| cores(time.total)),
            generator_bottleneck: bottleneck(measured, &latency_ms),
            other_cores: measured.others.map(cores),
            latency_ms,
            counts: observed.stats.counts,
            faults: observed.stats.faults,
            fault_examples: observed.stats.examples,
            refusals: observed.stats.refusals,
        }
    }

    pub fn count(&self, what: Count) -> u64 {
        self.counts.get(&what).copied().unwrap_or(0)
    }

    pub fn p50(&self, timing: Timing) -> Option<f64> {
        self.latency_ms.get(&timing).map(|latency| latency.p50)
    }

    pub fn p99(&self, timing: Timing) -> Option<f64> {
        self.latency_ms.get(&timing).map(|latency| latency.p99)
    }

    /// This and the next are for comparing, so a run that fell behind has none.
    pub fn cpu_us_per_move(&self) -> Option<f64> {
        self.server.as_ref()?.cpu_us_per_move.filter(|_| !self.fell_behind)
    }

    pub fn cpu_us_per_delivery(&self) -> Option<f64> {
        self.server.as_ref()?.cpu_us_per_delivery.filter(|_| !self.fell_behind)
    }

    pub fn kib_per_socket(&self) -> Option<f64> {
        self.server.as_ref()?.kib_per_socket
    }

    pub fn fault_count(&self) -> u64 {
        self.faults.values().sum()
    }
}

impl ServerCost {
    fn of(workload: &Workload, Observed { sockets, empty, measured, stats, .. }: &Observed) -> Option<Self> {
        let cpu = measured.server_cpu()?;
        let kernel: Duration = measured.processes.iter().map(|(_, time)| time.system).sum();
        let growth =
            measured.resident_bytes.zip(empty.resident_bytes).map(|(now, then)| now as f64 - then as f64);
        let us_per_write = per(micros(cpu), stats.total(Count::SpectatorBatches))
            .filter(|_| workload.spectators > workload.players);
        let processes = measured.processes.iter().map(|(name, time)| ProcessCost {
            name: name.clone(),
            cores: time.total.div_duration_f64(measured.length),
            cpu_us_per_move: per(micros(time.total), stats.total(Count::Moves)),
        });
        Some(Self {
            cores: cpu.div_duration_f64(measured.length),
            kernel_share: (!cpu.is_zero()).then(|| kernel.div_duration_f64(cpu)),
            cpu_us_per_move: per(micros(cpu), stats.total(Count::Moves)),
            cpu_us_per_delivery: per(micros(cpu), stats.total(Count::Deliveries)),
            cpu_ms_per_audience_pass: us_per_write.map(|us| us * workload.spectators as f64 / 1e3),
            resident_mib: measured.resident_bytes.map(|bytes| bytes as f64 / MIB),
            kib_per_socket: growth.and_then(|bytes| per(bytes / 1024.0, *sockets as u64)),
            processes: processes.collect(),
        })
    }
}

impl Latency {
    fn of(micros: &Histogram<u64>) -> Self {
        let at = |quantile| micros.value_at_quantile(quantile) as f64 / 1e3;
        Self { count: micros.len(), p50: at(0.5), p90: at(0.9), p99: at(0.99), max: at(1.0) }
    }
}

fn bottleneck(measured: &Span, latency_ms: &BTreeMap<Timing, Latency>) -> Option<String> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u32;
    let busiest = measured.generator.map(|time| time.busiest_thread.max(time.total / cores));
    let busy = busiest.map_or(0.0, |time| time.div_duration_f64(measured.length));
    if busy > SATURATED {
        return Some(format!("it was busy {:.0}% of the time", busy * 100.0));
    }
    let (lag, ack) = (latency_ms.get(&Timing::SendLag)?.p99, latency_ms.get(&Timing::OwnAck)?.p99);
    (lag > NOTABLE_SEND_LAG_MS && lag > ack / 2.0).then(|| {
        format!("its send lag is {} ms of the {} ms to an acknowledgement, at p99", figure(lag), figure(ack))
    })
}

fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

fn per(total: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| total / count as f64)
}

/// None unless every run has the figure. Without the runs that fell behind, a server would look too good.
pub fn median_of_all(runs: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    median(runs.into_iter().collect::<Option<Vec<_>>>()?)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let (lower, upper) = (values.len().checked_sub(1)? / 2, values.len() / 2);
    Some(values[lower].midpoint(values[upper]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::CpuTime;

    #[test]
    fn the_generator_is_the_bottleneck_when_it_is_saturated_or_late() {
        let verdict = |busy_ms, lag, ack| {
            let busy = Duration::from_millis(busy_ms);
            let span = Span {
                length: Duration::from_secs(1),
                processes: Vec::new(),
                generator: Some(CpuTime { total: busy, system: busy, busiest_thread: busy }),
                others: None,
                resident_bytes: None,
                metrics: None,
            };
            let latency = |ms| Latency { count: 1, p50: ms, p90: ms, p99: ms, max: ms };
            bottleneck(&span, &[(Timing::SendLag, latency(lag)), (Timing::OwnAck, latency(ack))].into())
        };
        assert!(verdict(950, 0.1, 1.0).unwrap().contains("95%"));
        assert!(verdict(300, 40.0, 50.0).unwrap().contains("send lag"));
        assert_eq!(verdict(300, 6.0, 500.0), None);
    }

    #[test]
    fn the_median_is_the_middle() {
        assert_eq!([median([9.0, 1.0, 2.0]), median([4.0, 1.0]), median([])], [Some(2.0), Some(2.5), None]);
    }
}
