//! The servers that we compare with. Their sources are embedded in this binary, and npm installs the rest.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use etcetera::BaseStrategy;

use crate::net::Protocol;
use crate::server::{Launcher, Server};

const LOCK: &str = include_str!("../../peers/package-lock.json");
const FILES: [(&str, &str); 6] = [
    ("package-lock.json", LOCK),
    ("package.json", include_str!("../../peers/package.json")),
    ("race.js", include_str!("../../peers/race.js")),
    ("bun.js", include_str!("../../peers/bun.js")),
    ("colyseus.js", include_str!("../../peers/colyseus.js")),
    ("ws.js", include_str!("../../peers/ws.js")),
];
/// Colyseus's least.
const OLDEST_NODE: u32 = 22;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Peer {
    Bun,
    Ws,
    Colyseus,
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bun => "Bun",
            Self::Ws => "Node ws",
            Self::Colyseus => "Colyseus",
        }
    }
}

#[derive(Args)]
pub struct PeerFlags {
    /// The Node.js, 22 or later, that runs ws and Colyseus
    #[arg(long, value_name = "BINARY", env = "NODE", default_value = "node")]
    node: PathBuf,
    /// Where to install the peers [default: hanoi-race/peers in your cache folder]
    #[arg(long, value_name = "FOLDER")]
    peers_dir: Option<PathBuf>,
}

pub struct Installed {
    folder: PathBuf,
    node: PathBuf,
    pub versions: String,
}

impl PeerFlags {
    pub fn install(&self, peers: &[Peer]) -> Result<Installed> {
        let node_version = version(&self.node)?;
        let major: Option<u32> = node_version.split('.').next().and_then(|major| major.parse().ok());
        ensure!(
            major >= Some(OLDEST_NODE) || peers.iter().all(|&peer| peer == Peer::Bun),
            "the peers need Node.js {OLDEST_NODE} or later, and {} is {node_version}; name another with --node",
            self.node.display()
        );
        let folder = match &self.peers_dir {
            Some(folder) => folder.clone(),
            None => etcetera::choose_base_strategy()?.cache_dir().join("hanoi-race/peers"),
        };
        unpack(&folder).with_context(|| format!("cannot install the peers in {}", folder.display()))?;

        let lock: serde_json::Value = serde_json::from_str(LOCK)?;
        let locked = ["bun", "ws", "@colyseus/core"].map(|name| {
            let version = &lock["packages"][format!("node_modules/{name}")]["version"];
            format!("{name} {}", version.as_str().unwrap_or_default())
        });
        let versions = format!("{}, Node.js {node_version}", locked.join(", "));
        Ok(Installed { folder, node: self.node.clone(), versions })
    }
}

fn unpack(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    // `npm ci` would wipe another project's packages.
    let is_ours =
        fs::read_to_string(folder.join("package.json")).is_ok_and(|text| text.contains("hanoi-race-peers"));
    ensure!(is_ours || fs::read_dir(folder)?.next().is_none(), "it holds other files");
    for (name, text) in FILES {
        fs::write(folder.join(name), text)?;
    }
    let marker = folder.join("node_modules/.installed-lock.json");
    if !fs::read_to_string(&marker).is_ok_and(|installed| installed == LOCK) {
        eprintln!("Installing the peers from npm in {}", folder.display());
        let mut npm = Command::new("npm");
        npm.args(["ci", "--no-audit", "--no-fund"]).current_dir(folder).stdout(std::io::stderr());
        ensure!(npm.status().context("cannot run npm")?.success(), "`npm ci` failed");
        fs::write(marker, LOCK)?;
    }
    Ok(())
}

fn version(node: &Path) -> Result<String> {
    let output = Command::new(node).arg("--version").output();
    let output =
        output.with_context(|| format!("cannot run {}; name a Node.js with --node", node.display()))?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().trim_start_matches('v').to_owned())
}

impl Installed {
    pub async fn start(&self, peer: Peer, launcher: Launcher) -> Result<Server> {
        let (program, script, protocol) = match peer {
            Peer::Bun => (self.folder.join("node_modules/.bin/bun"), "bun.js", Protocol::MinimalJson),
            Peer::Ws => (self.node.clone(), "ws.js", Protocol::MinimalJson),
            Peer::Colyseus => (self.node.clone(), "colyseus.js", Protocol::Colyseus),
        };
        let mut command = Command::new(program);
        command.arg(self.folder.join(script)).env("NODE_ENV", "production");
        launcher.start(|_| command, protocol).await
    }
}
