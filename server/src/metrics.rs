//! What `/metrics` reports.

use std::sync::LazyLock;

use hanoi_race_shared::protocol::Code;
use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

pub struct Metrics {
    pub moves: Counter,
    pub move_seconds: Histogram,
    pub commit_seconds: Histogram,
    pub rows_written: Counter,
    pub relay_messages: Counter,
    refusals: Family<[(&'static str, String); 1], Counter>,
    sockets: Gauge,
    rooms: Gauge,
    held_bytes: Gauge,
    tasks: Gauge,
    registry: Registry,
}

impl Metrics {
    fn new() -> Self {
        let mut registry = Registry::with_prefix("hanoi_race");
        let r = &mut registry;
        let seconds_from = |least| Histogram::new(exponential_buckets(least, 2.0, 16));
        let metrics = Self {
            sockets: add(r, "sockets", "Open WebSockets", Gauge::default()),
            rooms: add(r, "rooms", "Rooms in memory, run here or relayed", Gauge::default()),
            held_bytes: add(r, "held_bytes", "Memory that counts towards --max-held-bytes", Gauge::default()),
            tasks: add(r, "tasks", "Live tasks of the async runtime", Gauge::default()),
            moves: add(r, "moves", "Accepted moves", Counter::default()),
            refusals: add(r, "refusals", "Errors sent, by code", Family::default()),
            move_seconds: add(
                r,
                "move_seconds",
                "From reading a move to writing its answer",
                seconds_from(16e-6),
            ),
            commit_seconds: add(r, "commit_seconds", "Length of each group commit", seconds_from(250e-6)),
            rows_written: add(r, "rows_written", "Rows added, changed or deleted", Counter::default()),
            relay_messages: add(r, "relay_messages", "Messages published to NATS", Counter::default()),
            registry,
        };
        // A family with no member is left out of the page, and a dashboard would show a gap.
        drop(metrics.refusals.get_or_create(&label(Code::RateLimited)));
        metrics
    }

    pub fn count_refusal(&self, code: Code) {
        self.refusals.get_or_create(&label(code)).inc();
    }

    /// The counts that limits depend on are kept by their owners, and only copied here.
    pub fn page(&self, sockets: usize, rooms: usize, held_bytes: usize) -> String {
        self.sockets.set(sockets as i64);
        self.rooms.set(rooms as i64);
        self.held_bytes.set(held_bytes as i64);
        self.tasks.set(tokio::runtime::Handle::current().metrics().num_alive_tasks() as i64);
        let mut page = String::new();
        let _ = prometheus_text::encode(&mut page, &self.registry);
        page
    }
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

fn label(code: Code) -> [(&'static str, String); 1] {
    [("code", serde_json::json!(code).as_str().unwrap_or_default().to_owned())]
}
