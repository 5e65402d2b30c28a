//! Putting the server together, and taking it down in order.

use std::io::{IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

use super::options::{LogFormat, ServeOptions};
use crate::cluster::{Bus, Node};
use crate::hub::{Hub, Placement, SingleNode};
use crate::solver::Solver;
use crate::store::{Epoch, Store};
use crate::web::{self, App, Site};

/// For each step of a shutdown. One that takes longer is left to the next start, as after a crash.
const STEP_TIMEOUT: Duration = Duration::from_secs(2);

pub async fn serve(options: ServeOptions) -> Result<()> {
    let database = options.store.database()?;
    ensure!(
        options.cluster.nats.is_none() || database.is_postgres(),
        "--nats needs --database postgres://…, because several servers cannot share a SQLite file"
    );
    start_logging(options.log_format);
    let stop_signal = stop_signal()?;
    let listener = web::listen(&options.listen).await?;
    let address = listener.local_addr()?;
    let store = Store::open(&database).await?;

    let stopping = CancellationToken::new();
    let node = match database.is_postgres() {
        true => Some(join(&options, &store, &stopping).await?),
        false => None,
    };
    let placement: Arc<dyn Placement> = match &node {
        Some(node) => node.clone(),
        None => Arc::new(SingleNode { writer: store.writer(Epoch::NONE), stopping: stopping.clone() }),
    };
    let solver = Solver::start(options.sizes.solver_queue.get(), options.sizes.solver_budget.get())?;
    let hub = Hub::new(options.hub_limits(), store.clone(), solver.clone(), placement, stopping.clone());
    tokio::spawn(hub.clone().maintain(options.lifetimes()));
    if let Some(node) = &node {
        tokio::spawn(node.clone().serve(hub.clone()));
    }

    let limits = options.limits(raise_open_file_limit());
    let site = Site::new(
        address,
        options.public_url,
        options.trusted_proxy,
        options.allow_origin,
        options.ask_word_url,
    );
    let greeting = site.greeting();
    let app = App::new(hub.clone(), store.clone(), solver, site, limits)?;
    tokio::spawn(web::serve(listener, app.clone(), stopping.clone()));
    // Nobody need be reading stdout.
    let _ = writeln!(std::io::stdout(), "{greeting}");
    tracing::info!(%address, %database, "serving");

    stop_signal.await;
    tracing::info!("shutting down");
    stopping.cancel();
    let _ = timeout(STEP_TIMEOUT, hub.stopped()).await;
    if let Some(node) = node {
        let _ = timeout(STEP_TIMEOUT, node.leave()).await;
    }
    app.close(STEP_TIMEOUT / 4).await;
    let _ = timeout(STEP_TIMEOUT / 2, store.close()).await;
    Ok(())
}

async fn join(options: &ServeOptions, store: &Store, stopping: &CancellationToken) -> Result<Arc<Node>> {
    let cluster = &options.cluster;
    let bus = match &cluster.nats {
        Some(urls) => {
            let (site, max_bytes) = (store.site_id().await?, cluster.max_link_bytes.get());
            Some(Bus::connect(urls, cluster.nats_ca.as_deref(), site, cluster.lease, max_bytes).await?)
        }
        None => None,
    };
    Node::join(store.clone(), bus, cluster.lease, stopping.clone()).await
}

fn start_logging(format: LogFormat) {
    let ours = std::env::var("RUST_LOG").unwrap_or_else(|_| "warn,hanoi_race=info".to_owned());
    // At their lowest levels these libraries log whole messages, tokens and passwords included.
    let filter = EnvFilter::new(format!("{ours},async_nats=off,tungstenite=off,sqlx=error"));
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        // Reporting that the disk is full on the same full disk would panic.
        .log_internal_errors(false);
    match format {
        LogFormat::Text => logs.with_target(false).init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // With a handler, a file that outgrows its limit is a failed write and not the end of the process.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Gives the limit that then holds.
#[cfg(unix)]
fn raise_open_file_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    // macOS refuses "unlimited".
    let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum.or(Some(10_240)), maximum });
    getrlimit(Resource::Nofile).current.map_or(usize::MAX, |limit| limit as usize)
}

#[cfg(not(unix))]
fn raise_open_file_limit() -> usize {
    usize::MAX
}
