//! The server under test: one that runs already, or one that we start.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use tempfile::TempDir;

use crate::net::{DEFAULT_URL, Endpoint, Protocol};
use crate::system;

const START_TIMEOUT: Duration = Duration::from_secs(60);
const START_POLL: Duration = Duration::from_millis(20);
/// Lets a new server finish its own start-up before its empty memory is read.
const STARTUP_PAUSE: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct Server {
    pub endpoints: Vec<Endpoint>,
    pub protocol: Protocol,
    /// Processes on this machine whose CPU and memory count as the server's.
    pub pids: Vec<u32>,
    _process: Option<Arc<ServerProcess>>,
}

impl Server {
    /// Counts round and round the nodes.
    pub fn endpoint(&self, node: usize) -> &Endpoint {
        &self.endpoints[node % self.endpoints.len()]
    }
}

/// A server of ours, which ends with its last `Server`.
struct ServerProcess {
    child: Child,
    folder: TempDir,
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Starts servers on loopback, each fresh and all on the same core.
#[derive(Clone, Copy)]
pub struct Launcher {
    core: Option<usize>,
}

impl Launcher {
    pub const UNPINNED: Self = Self { core: None };

    /// Keeps the first core for servers, and moves this process to the others.
    pub fn pinned() -> Result<Self> {
        let cores = system::allowed_cores()?;
        let [core, others @ ..] = &cores[..] else { bail!("this process has no core to run on") };
        if others.is_empty() {
            bail!("the server and the generator need a core each, and there is only one");
        }
        system::pin_to(others)?;
        Ok(Self { core: Some(*core) })
    }

    pub async fn hanoi_race(self, binary: &Path) -> Result<Server> {
        let command = |folder: &Path| serve(binary, &folder.join("races.db"), &["--no-rate-limits"]);
        self.start(command, Protocol::HanoiRace).await
    }

    /// On a database that outlasts the server, and with its rate limits unless `flags` lift them.
    pub async fn hanoi_race_on(self, binary: &Path, database: &Path, flags: &[&str]) -> Result<Server> {
        self.start(|_| serve(binary, database, flags), Protocol::HanoiRace).await
    }

    /// The command gets a scratch folder, and must print its address on its first line.
    pub async fn start(self, command: impl FnOnce(&Path) -> Command, protocol: Protocol) -> Result<Server> {
        system::allow_open_files();
        let folder = scratch_folder()?;
        let mut command = command(folder.path());
        let program = command.get_program().display().to_string();
        command.stdin(Stdio::null());
        command.stdout(File::create(folder.path().join("stdout"))?);
        command.stderr(File::create(folder.path().join("stderr"))?);
        // A process inherits the cores of the thread that starts it.
        let spawn = move || {
            self.core.map(|core| system::pin_to(&[core])).transpose()?;
            anyhow::Ok(command.spawn()?)
        };
        let child = std::thread::spawn(spawn).join().expect("starting a process does not panic");
        let mut process =
            ServerProcess { child: child.with_context(|| format!("cannot start {program}"))?, folder };

        let endpoint = tokio::time::timeout(START_TIMEOUT, process.address()).await;
        let endpoint = endpoint
            .context("timed out")
            .flatten()
            .with_context(|| format!("{program} printed no address"))?;
        tokio::time::sleep(STARTUP_PAUSE).await;
        Ok(Server {
            endpoints: vec![endpoint],
            protocol,
            pids: vec![process.child.id()],
            _process: Some(Arc::new(process)),
        })
    }
}

pub fn scratch_folder() -> std::io::Result<TempDir> {
    TempDir::with_prefix("hanoi-race-loadtest-")
}

fn serve(binary: &Path, database: &Path, flags: &[&str]) -> Command {
    let mut command = Command::new(binary);
    command.args(["serve", "--listen", "127.0.0.1:0", "--database"]).arg(database).args(flags);
    command
}

impl ServerProcess {
    async fn address(&mut self) -> Result<Endpoint> {
        loop {
            if let Some((line, _)) = fs::read_to_string(self.folder.path().join("stdout"))?.split_once('\n') {
                let url = line.split_whitespace().find(|word| word.starts_with("http://"));
                return url.with_context(|| format!("its first line is \"{line}\""))?.parse();
            }
            if let Some(status) = self.child.try_wait()? {
                let stderr = fs::read_to_string(self.folder.path().join("stderr"))?;
                bail!("it ended ({status}): {}", stderr.trim());
            }
            tokio::time::sleep(START_POLL).await;
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "The server")]
pub struct ServerFlags {
    /// A running server, started with --no-rate-limits; repeat it for each node
    #[arg(long, default_value = DEFAULT_URL, value_delimiter = ',')]
    url: Vec<Endpoint>,
    /// A process on this machine whose CPU and memory to count, with its children's CPU; repeatable
    #[arg(long, value_delimiter = ',')]
    pid: Vec<u32>,
    /// Instead, start this hanoi-race binary with an empty database, pinned to one core
    #[arg(long, value_name = "BINARY", conflicts_with_all = ["url", "pid"])]
    server: Option<PathBuf>,
    /// Pin neither that server nor the generator
    #[arg(long, requires = "server")]
    all_cores: bool,
}

impl ServerFlags {
    pub fn pins(&self) -> bool {
        self.server.is_some() && !self.all_cores
    }

    pub async fn find_or_start(&self, launcher: Launcher) -> Result<Server> {
        if let Some(binary) = &self.server {
            return launcher.hanoi_race(binary).await;
        }
        for &pid in &self.pid {
            system::resident_bytes(pid)?;
        }
        Ok(Server {
            endpoints: self.url.clone(),
            protocol: Protocol::HanoiRace,
            pids: self.pid.clone(),
            _process: None,
        })
    }
}
