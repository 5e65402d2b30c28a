//! A database for each test, and the services that a cluster stands on.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::{in_repository, run};

/// PostgreSQL or NATS. A private instance stops when dropped.
pub struct Service {
    pub url: String,
    kind: &'static str,
    private: Option<TempDir>,
}

impl Service {
    /// The instance that all tests share, if there is one.
    pub fn shared(kind: &'static str) -> Self {
        match std::env::var(format!("HANOI_RACE_TEST_{}", kind.to_uppercase())) {
            Ok(url) => Self::at(&url),
            Err(_) => Self::private(kind, &[]),
        }
    }

    /// An instance that somebody else looks after.
    pub fn at(url: &str) -> Self {
        Self { url: url.into(), kind: "", private: None }
    }

    pub fn private(kind: &'static str, options: &[&str]) -> Self {
        let mut service = Self { url: String::new(), kind, private: Some(TempDir::new().unwrap()) };
        service.url = run(service.script("start").args(options), "").succeeded().trim().to_owned();
        service
    }

    pub fn stop(&self) {
        run(&mut self.script("stop"), "").succeeded();
    }

    pub fn start_again(&self) {
        run(&mut self.script("start"), "").succeeded();
    }

    /// What signed the certificate of a `--secure` instance.
    pub fn authority(&self) -> PathBuf {
        self.private.as_ref().unwrap().path().join("ca.pem")
    }

    fn script(&self, action: &str) -> Command {
        let folder = self.private.as_ref().expect("only a private instance is this test's to control");
        let mut command = Command::new(in_repository("tests/services"));
        command.arg(action).arg(folder.path()).arg(self.kind);
        command
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        if self.private.is_some() {
            let _ = self.script("stop").status();
        }
    }
}

/// An empty database that is removed when dropped.
pub struct Database {
    /// What `--database` takes.
    pub location: String,
    postgres: Option<Service>,
    folder: TempDir,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self { location: folder.path().join("races.db").display().to_string(), postgres: None, folder }
    }

    pub fn postgres() -> Self {
        Self::on(Service::shared("postgres"))
    }

    pub fn on(postgres: Service) -> Self {
        let folder = TempDir::new().unwrap();
        let name = name_after(&folder);
        run(&mut psql(&postgres.url, &format!("CREATE DATABASE {name}")), "").succeeded();
        let (url, options) = postgres.url.split_at(postgres.url.find('?').unwrap_or(postgres.url.len()));
        let location = format!("{}/{name}{options}", url.rsplit_once('/').unwrap().0);
        Self { location, postgres: Some(postgres), folder }
    }

    pub fn service(&self) -> &Service {
        self.postgres.as_ref().expect("a PostgreSQL database")
    }

    pub fn sql(&self, statement: &str) -> String {
        let mut command = match self.postgres {
            Some(_) => psql(&self.location, statement),
            None => self.sqlite3(&[statement]),
        };
        run(&mut command, "").succeeded().trim().to_owned()
    }

    /// Every row of every table, as text.
    pub fn dump(&self) -> String {
        match self.postgres {
            Some(_) => run(Command::new("pg_dump").args(["--data-only", &self.location]), "").succeeded(),
            None => self.sql(".dump"),
        }
    }

    /// Keeps everybody else from writing to a SQLite file until the lock is dropped.
    pub fn lock(&self) -> WriteLock {
        let mut holder =
            self.sqlite3(&["-bail"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(holder.stdin.as_ref().unwrap(), "BEGIN IMMEDIATE; SELECT 'held';").unwrap();
        let answer = BufReader::new(holder.stdout.take().unwrap()).lines().next();
        assert_eq!(answer.expect("sqlite3 takes the lock").unwrap(), "held");
        WriteLock(holder)
    }

    fn sqlite3(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("sqlite3");
        command.args(["-cmd", ".timeout 10000", &self.location]).args(arguments);
        command
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some(postgres) = self.postgres.as_ref().filter(|postgres| postgres.private.is_none()) {
            let _ =
                psql(&postgres.url, &format!("DROP DATABASE {} (FORCE)", name_after(&self.folder))).output();
        }
    }
}

pub struct WriteLock(Child);

impl Drop for WriteLock {
    fn drop(&mut self) {
        // Waiting closes its stdin, which ends it and its transaction.
        let _ = self.0.wait();
    }
}

/// A temporary folder's name is random, and no other test has it.
fn name_after(folder: &TempDir) -> String {
    format!("test_{}", folder.path().file_name().unwrap().to_string_lossy().replace('.', "").to_lowercase())
}

fn psql(url: &str, statement: &str) -> Command {
    let mut command = Command::new("psql");
    command.args(["--no-psqlrc", "--tuples-only", "--no-align", "--command", statement, url]);
    command
}
