//! The same load twice on several nodes: with players on their room's owner, and on another node.

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{CommonFlags, ExitStatus, Resources};
use crate::report::{Report, Table, optional};
use crate::stats::Timing;
use crate::workload::{Placement, Preset, Workload};

#[derive(Args)]
#[group(id = "cluster")]
pub struct Flags {
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub async fn run(Flags { common }: Flags, resources: &Resources) -> Result<ExitStatus> {
    let server = common.server.find_or_start(resources.launcher).await?;
    // The spectator comes first, and so holds the room on a node of our choosing.
    let workload = common.workload.over(Workload { rooms: 250, spectators: 1, ..Preset::Duels.workload() });
    let [local, relayed] =
        [Placement::Local, Placement::Relayed].map(|placement| Workload { placement, ..workload.clone() });
    relayed.check(server.endpoints.len())?;
    let local = resources.run_one("local", &local, &server).await?;
    let relayed = resources.run_one("relayed", &relayed, &server).await?;

    let mut table = Table::new(&["measure"], &["local", "relayed", "ratio"]);
    let mut row = |label: &str, figure: &dyn Fn(&Report) -> Option<f64>| {
        let (local, relayed) = (figure(&local), figure(&relayed));
        let ratio = relayed.zip(local.filter(|&local| local > 0.0)).map(|(relayed, local)| relayed / local);
        table.row([label.to_owned(), optional(local), optional(relayed), optional(ratio)]);
    };
    row("moves a second", &|run| Some(run.moves_per_second));
    row("own acknowledgement p50, ms", &|run| run.p50(Timing::OwnAck));
    row("own acknowledgement p99, ms", &|run| run.p99(Timing::OwnAck));
    row("rows written a move", &|run| run.rows_per_move);
    row("NATS messages a move", &|run| run.relay_messages_per_move);
    row("CPU µs a move", &Report::cpu_us_per_move);
    for (index, process) in local.server.iter().flat_map(|server| &server.processes).enumerate() {
        row(&format!("  in {}", process.name), &|run| run.server.as_ref()?.processes[index].cpu_us_per_move);
    }
    common.output.show(&table, &json!({ "local": local, "relayed": relayed }))?;
    Ok(ExitStatus::of([&local, &relayed], true))
}
