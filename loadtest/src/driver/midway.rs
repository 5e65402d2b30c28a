//! Runs the `--midway` command, which usually stops a node.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tokio::time::sleep_until;

pub async fn run_at(moment: Instant, command: String) -> Result<()> {
    sleep_until(moment.into()).await;
    let mut shell = tokio::process::Command::new("sh");
    // Our stdout is for the report alone.
    let status = shell.args(["-c", &command]).stdout(std::io::stderr()).status().await;
    let status = status.context("cannot run the --midway command")?;
    ensure!(status.success(), "the --midway command failed ({status})");
    Ok(())
}
