//! The binary, as a command or as a server.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, WaitId, WaitIdOptions, kill_process, waitid};
use tempfile::TempDir;

use super::{Http, Signal, assert_mentions, eventually};

pub(super) fn binary_under_test() -> PathBuf {
    let beside_the_tests = || std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("hanoi-race");
    std::env::var_os("HANOI_RACE_BIN").map_or_else(beside_the_tests, PathBuf::from)
}

/// The binary, deaf to any `HANOI_RACE_*` settings of whoever runs the tests.
pub fn hanoi_race(arguments: &[&str]) -> Command {
    command_of(&binary_under_test(), arguments)
}

fn command_of(binary: &Path, arguments: &[&str]) -> Command {
    assert!(binary.is_file(), "{} is missing: run `cargo build` first", binary.display());
    let mut command = Command::new(binary);
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("HANOI_RACE_")) {
        command.env_remove(name);
    }
    command.args(arguments);
    command
}

/// `hanoi-race serve` on a free port.
pub fn serve(database: &str, flags: &str) -> Command {
    serve_with(&binary_under_test(), database, flags)
}

pub(super) fn serve_with(binary: &Path, database: &str, flags: &str) -> Command {
    let mut command = command_of(binary, &["serve", "--listen", "127.0.0.1:0", "--database", database]);
    // A busy test machine must not pass for an overloaded server. A flag can still say otherwise.
    command.env("HANOI_RACE_MAX_LAG", "0s").args(flags.split_whitespace());
    command
}

/// `command` as started by another program, such as `sh` or `setpriv`.
pub fn launched_by(launcher: &[&str], command: &Command) -> Command {
    let mut outer = Command::new(launcher[0]);
    outer.args(&launcher[1..]).arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => outer.env(name, value),
            None => outer.env_remove(name),
        };
    }
    outer
}

/// Runs a command that is to end by itself.
pub fn run(command: &mut Command, stdin: &str) -> Outcome {
    let mut process = Process::spawn(command, stdin);
    let status = process.wait();
    Outcome { status, stdout: process.read("stdout"), stderr: process.read("stderr") }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert!(self.status.success(), "{self:?}");
        self.stdout
    }

    /// It gave up in an orderly way and named the cause.
    #[track_caller]
    pub fn failed_over(self, cause: &str) -> String {
        assert!(matches!(self.status.code(), Some(1 | 2)), "{self:?}");
        assert_mentions(&self.stderr, cause);
        self.stderr
    }

    #[track_caller]
    pub fn failed_in_one_line_over(self, cause: &str) -> String {
        assert_eq!((self.stdout.as_str(), self.stderr.lines().count()), ("", 1), "{self:?}");
        self.failed_over(cause)
    }
}

/// A child whose output goes to files, so that it never blocks on a pipe.
struct Process {
    child: Child,
    output: TempDir,
}

impl Process {
    fn spawn(command: &mut Command, stdin: &str) -> Self {
        let output = TempDir::new().unwrap();
        let file = |name| File::create(output.path().join(name)).unwrap();
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(stdin.as_bytes()).and_then(|()| input.rewind()).unwrap();
        let spawned = command.stdin(input).stdout(file("stdout")).stderr(file("stderr")).spawn();
        let child = spawned.unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
        Self { child, output }
    }

    fn read(&self, stream: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.output.path().join(stream)).unwrap()).into_owned()
    }

    fn wait(&mut self) -> ExitStatus {
        eventually("the process ends", || self.child.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("--- stderr of process {}\n{}", self.child.id(), self.read("stderr"));
        }
    }
}

/// One serving process.
pub struct Node {
    process: Process,
    pub address: SocketAddr,
}

impl Node {
    pub fn start(command: &mut Command) -> Self {
        let mut process = Process::spawn(command, "");
        let first_line = eventually("the server prints its URL", || {
            assert_eq!(process.child.try_wait().unwrap(), None, "the server did not start");
            process.read("stdout").split_once('\n').map(|(line, _)| line.to_owned())
        });
        let (_, url) = first_line.split_once("http://").expect("a URL in the first line");
        let address = url.split(['/', ' ']).next().unwrap().parse().expect("HOST:PORT in the URL");
        Self { process, address }
    }

    /// After `STOP` it waits, since on a busy machine some threads run on for a while.
    pub fn signal(&self, signal: Signal) {
        let id = Pid::from_child(&self.process.child);
        kill_process(id, signal).unwrap();
        if signal == Signal::STOP {
            waitid(WaitId::Pid(id), WaitIdOptions::STOPPED).unwrap();
        }
    }

    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.process.wait()
    }

    /// Changes a resource limit of the running process, such as `--nofile=64:`.
    pub fn limit(&self, limit: &str) {
        run(Command::new("prlimit").args(["--pid", &self.process.child.id().to_string(), limit]), "")
            .succeeded();
    }

    /// The most bytes that it has had in memory.
    pub fn peak_memory(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak.unwrap().trim().parse::<u64>().unwrap() * 1024
    }

    pub fn log(&self) -> String {
        self.process.read("stderr")
    }

    pub fn stdout(&self) -> String {
        self.process.read("stdout")
    }

    /// A series under `hanoi_race_`, with its labels if it has any. One never touched is 0.
    pub fn metric(&self, series: &str) -> f64 {
        let prefix = format!("hanoi_race_{series} ");
        let metrics = self.get("/metrics").text();
        metrics
            .lines()
            .find_map(|line| line.strip_prefix(&prefix))
            .map_or(0.0, |value| value.parse().unwrap())
    }

    pub fn is_ready(&self) -> bool {
        self.get("/readyz").status == 200
    }
}

impl Http for Node {
    fn address(&self) -> SocketAddr {
        self.address
    }
}
