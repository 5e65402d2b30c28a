//! The few figures that we take from `/metrics`, summed over the nodes.

use std::time::Duration;

use futures::future::try_join_all;
use serde::Serialize;
use tokio::time::timeout;

use crate::net::Protocol;
use crate::server::Server;

const FETCH_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Metrics {
    pub rooms: i64,
    pub tasks: i64,
    pub sockets: i64,
    pub rows_written: i64,
    pub relay_messages: i64,
}

impl Metrics {
    /// `None` unless every node answers: a proxy may well keep the route private.
    pub async fn fetch(server: &Server) -> Option<Self> {
        if server.protocol != Protocol::HanoiRace {
            return None;
        }
        let pages = try_join_all(server.endpoints.iter().map(|endpoint| endpoint.get("metrics")));
        Self::parse(&timeout(FETCH_TIMEOUT, pages).await.ok()?.ok()?.join("\n"))
    }

    fn parse(text: &str) -> Option<Self> {
        let sum = |wanted: &str| {
            let values = text.lines().filter_map(|line| {
                let (series, value) = line.strip_prefix("hanoi_race_")?.rsplit_once(' ')?;
                value.parse::<f64>().ok().filter(|_| series.split('{').next() == Some(wanted))
            });
            values.reduce(|sum, value| sum + value).map(|sum| sum as i64)
        };
        Some(Self {
            rooms: sum("rooms")?,
            tasks: sum("tasks")?,
            sockets: sum("sockets")?,
            rows_written: sum("rows_written_total")?,
            relay_messages: sum("relay_messages_total").unwrap_or(0),
        })
    }

    /// `None` if a counter fell, which means that a node was restarted.
    pub fn since(self, earlier: Self) -> Option<Self> {
        let rows_written = self.rows_written - earlier.rows_written;
        let relay_messages = self.relay_messages - earlier.relay_messages;
        (rows_written >= 0 && relay_messages >= 0).then_some(Self { rows_written, relay_messages, ..self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn series_are_summed_over_labels_and_nodes() {
        let node = "# TYPE hanoi_race_rooms gauge\nhanoi_race_rooms 2\nhanoi_race_rooms_loaded_total 90\n\
            hanoi_race_tasks 3\nhanoi_race_sockets 5\nhanoi_race_rows_written_total 7.0\n\
            hanoi_race_relay_messages_total{kind=\"a b\"} 1\nhanoi_race_relay_messages_total{kind=\"c\"} 10\n";
        let both = Metrics { rooms: 4, tasks: 6, sockets: 10, rows_written: 14, relay_messages: 22 };
        assert_eq!(Metrics::parse(&node.repeat(2)), Some(both));
        assert_eq!(Metrics::parse("<html>"), None);
    }
}
