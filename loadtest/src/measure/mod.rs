//! What a server and the generator use between two moments.

mod metrics;

use std::time::{Duration, Instant};

pub use metrics::Metrics;

use crate::server::Server;
use crate::system::{self, CpuClock, CpuTime};

pub struct Sample {
    at: Instant,
    /// One for each of the server's processes, while it lives.
    processes: Vec<Option<(String, CpuClock)>>,
    generator: Option<CpuClock>,
    machine_idle: Option<(Duration, usize)>,
    pub resident_bytes: Option<u64>,
    pub metrics: Option<Metrics>,
}

pub struct Span {
    pub length: Duration,
    /// By name. Empty unless every process lived through the span.
    pub processes: Vec<(String, CpuTime)>,
    pub generator: Option<CpuTime>,
    /// CPU time that neither the server nor we used, nor left idle.
    pub others: Option<Duration>,
    /// At the end.
    pub resident_bytes: Option<u64>,
    /// The counters' growth.
    pub metrics: Option<Metrics>,
}

impl Sample {
    pub async fn take(server: &Server) -> Self {
        let process = |&pid| Some((system::process_name(pid).ok()?, CpuClock::with_children(pid).ok()?));
        Self {
            processes: server.pids.iter().map(process).collect(),
            at: Instant::now(),
            generator: CpuClock::of(std::process::id()).ok(),
            machine_idle: system::machine_idle().ok(),
            resident_bytes: resident_bytes(server),
            metrics: Metrics::fetch(server).await,
        }
    }

    pub fn since(self, earlier: &Self) -> Span {
        let length = self.at - earlier.at;
        let processes = self.processes.into_iter().zip(&earlier.processes).map(|(now, then)| {
            let ((name, now), (_, then)) = (now?, then.as_ref()?);
            Some((name, now.since(then)))
        });
        let processes = processes.collect::<Option<Vec<_>>>().unwrap_or_default();
        let generator = self.generator.zip(earlier.generator.as_ref()).map(|(now, then)| now.since(then));
        let ours = total(&processes).zip(generator).map(|(server, generator)| server + generator.total);
        let busy = self.machine_idle.zip(earlier.machine_idle).map(|((now, cores), (then, _))| {
            length.mul_f64(cores as f64).saturating_sub(now.saturating_sub(then))
        });
        Span {
            length,
            processes,
            generator,
            others: busy.zip(ours).map(|(busy, ours)| busy.saturating_sub(ours)),
            resident_bytes: self.resident_bytes,
            metrics: self.metrics.zip(earlier.metrics).and_then(|(now, then)| now.since(then)),
        }
    }
}

impl Span {
    pub fn server_cpu(&self) -> Option<Duration> {
        total(&self.processes)
    }
}

fn total(processes: &[(String, CpuTime)]) -> Option<Duration> {
    processes.iter().map(|(_, time)| time.total).reduce(|sum, time| sum + time)
}

pub fn resident_bytes(server: &Server) -> Option<u64> {
    let each: Option<Vec<_>> = server.pids.iter().map(|&pid| system::resident_bytes(pid).ok()).collect();
    each?.into_iter().reduce(|sum, bytes| sum + bytes)
}
