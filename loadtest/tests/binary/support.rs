//! The two binaries, as processes.

use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::{Child, Command};
use tokio::time::{sleep, timeout};

const LOADTEST: &str = env!("CARGO_BIN_EXE_loadtest");
/// Only a hang comes near this.
const HANG_TIMEOUT: Duration = Duration::from_secs(300);
/// A busy test machine must not make the server shed load.
const NO_SHEDDING: (&str, &str) = ("HANOI_RACE_MAX_LAG", "0s");

pub fn server_binary() -> PathBuf {
    let binary = match std::env::var_os("HANOI_RACE_BIN") {
        Some(named) => Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(named),
        None => Path::new(LOADTEST).with_file_name("hanoi-race"),
    };
    assert!(binary.exists(), "{} is missing: run `cargo build`, or set HANOI_RACE_BIN", binary.display());
    binary
}

pub struct Outcome(Output);

pub async fn loadtest(words: &str) -> Outcome {
    loadtest_with(words, &[]).await
}

/// The `variables` reach any server that it starts.
pub async fn loadtest_with(words: &str, variables: &[(&str, &str)]) -> Outcome {
    let mut command = Command::new(LOADTEST);
    command.args(words.split_whitespace()).envs([NO_SHEDDING]).envs(variables.iter().copied());
    let run = command.kill_on_drop(true).output();
    Outcome(timeout(HANG_TIMEOUT, run).await.expect("loadtest hung").unwrap())
}

impl Outcome {
    pub fn text(&self, status: i32) -> &str {
        let [stdout, stderr] = [&self.0.stdout, &self.0.stderr].map(|bytes| str::from_utf8(bytes).unwrap());
        assert_eq!(self.0.status.code(), Some(status), "{stdout}{stderr}");
        stdout
    }

    pub fn json(&self, status: i32) -> Value {
        serde_json::from_str(self.text(status)).unwrap()
    }

    /// A busy test machine may miss a target.
    #[cfg(target_os = "linux")]
    pub fn json_whatever_the_speed(&self) -> Value {
        self.json(if self.0.status.code() == Some(3) { 3 } else { 0 })
    }

    pub fn stderr_text(&self, status: i32) -> &str {
        assert_eq!(self.text(status), "");
        str::from_utf8(&self.0.stderr).unwrap()
    }
}

pub struct Server {
    process: Child,
    pub url: String,
    pub folder: TempDir,
}

impl Server {
    pub async fn start() -> Self {
        Self::with_flags(&[]).await
    }

    pub async fn with_flags(flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let (process, url) = serve("127.0.0.1:0", folder.path(), flags).await;
        Self { process, url, folder }
    }

    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub async fn kill_and_restart(&mut self) {
        self.process.kill().await.unwrap();
        self.process = serve(self.address(), self.folder.path(), &[]).await.0;
    }

    /// Returns the body of the answer.
    pub async fn request(&self, line: &str, body: &str) -> String {
        let (address, length) = (self.address(), body.len());
        let head = format!("host: {address}\r\ncontent-type: application/json\r\ncontent-length: {length}");
        let mut stream = TcpStream::connect(address).await.unwrap();
        stream.write_all(format!("{line} HTTP/1.0\r\n{head}\r\n\r\n{body}").as_bytes()).await.unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).await.unwrap();
        answer.split_once("\r\n\r\n").unwrap().1.to_owned()
    }

    pub async fn create_room(&self, puzzle: &str) -> String {
        let settings = json!({"puzzle": puzzle, "countdown_ms": 0}).to_string();
        let created: Value = serde_json::from_str(&self.request("POST /api/rooms", &settings).await).unwrap();
        created["room"].as_str().unwrap().to_owned()
    }

    pub async fn await_moves(&self) {
        let has_moves =
            |line: &str| line.strip_prefix("hanoi_race_moves_total ").is_some_and(|count| count != "0");
        let poll = async {
            while !self.request("GET /metrics", "").await.lines().any(has_moves) {
                sleep(Duration::from_millis(20)).await;
            }
        };
        timeout(HANG_TIMEOUT, poll).await.expect("no move was made");
    }
}

async fn serve(address: &str, folder: &Path, flags: &[&str]) -> (Child, String) {
    let mut command = Command::new(server_binary());
    command.args(["--no-rate-limits", "--listen", address, "--database"]).arg(folder.join("races.db"));
    command.args(flags).envs([NO_SHEDDING]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = command.kill_on_drop(true).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).await.unwrap();
    let url =
        line.split_whitespace().find(|word| word.starts_with("http://")).expect("the server did not start");
    (process, url.trim_end_matches('/').to_owned())
}
