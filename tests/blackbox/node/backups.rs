//! The recipes of `docs/backups.md`, and backups from and to places that take no writes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::startup::bound_by_permissions;
use crate::support::*;

/// From the range that systemd gives to `DynamicUser`.
const SERVICE_USER: u32 = 61234;
/// It tells the test what is wanted, and waits until that is done.
const SYSTEMCTL: &str = r#"systemctl() { echo "systemctl $*"; read -r done; }"#;

fn set_mode(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// A folder that stands for `/`, laid out as systemd does it for the shipped unit. Only root can give the
/// service a user of its own, so for anybody else it runs as themselves.
struct Machine {
    service: Option<Node>,
    root: TempDir,
}

impl Machine {
    fn new() -> Self {
        let machine = Self { service: None, root: TempDir::new().unwrap() };
        let state = machine.path("var/lib/private/hanoi-race");
        for folder in [&state, &machine.path("var/backups"), &machine.path("bin")] {
            fs::create_dir_all(folder).unwrap();
            let above = folder.ancestors().take_while(|folder| folder.starts_with(&machine.root));
            above.for_each(|folder| set_mode(folder, 0o755));
        }
        symlink("private/hanoi-race", machine.path("var/lib/hanoi-race")).unwrap();
        if rustix::process::geteuid().is_root() {
            chown(state, Some(SERVICE_USER), Some(SERVICE_USER)).unwrap();
        }
        // The service's user may have no way into the folder that it was built in.
        run(Command::new("install").arg(hanoi_race(&[]).get_program()).arg(machine.path("bin")), "")
            .succeeded();
        machine
    }

    fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }

    /// A file of the repository, with its paths moved into this machine.
    fn read(&self, file: &str) -> String {
        let text = fs::read_to_string(in_repository(file)).unwrap();
        text.replace("/var/", self.path("var/").to_str().unwrap())
    }

    fn start(&mut self) {
        let unit = self.read("deploy/hanoi-race.service");
        let database = unit.lines().find_map(|line| line.strip_prefix("Environment=HANOI_RACE_DATABASE="));
        let mut command = Command::new(self.path("bin/hanoi-race"));
        command.args(["--listen", "127.0.0.1:0", "--max-lag", "0s", "--database", database.unwrap()]);
        if rustix::process::geteuid().is_root() {
            let user = SERVICE_USER.to_string();
            command =
                launched_by(&["setpriv", "--reuid", &user, "--regid", &user, "--clear-groups"], &command);
        }
        self.service = Some(Node::start(command.env_clear()));
    }

    fn stop(&mut self, signal: Signal) {
        if let Some(mut service) = self.service.take() {
            service.stop(signal);
        }
    }

    /// Runs the commands under a heading of the page, and says whether they succeeded.
    fn follow(&mut self, heading: &str) -> bool {
        let page = self.read("docs/backups.md");
        let (_, section) = page.split_once(&format!("## {heading}\n")).unwrap();
        let commands = section.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("umask 022\n{SYSTEMCTL}\n{commands}")]).env_clear();
        shell.env("PATH", format!("{}:/usr/bin:/bin", self.path("bin").display()));
        let mut shell = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        for line in BufReader::new(shell.stdout.take().unwrap()).lines() {
            match line.unwrap().strip_prefix("systemctl ") {
                Some("stop hanoi-race") => self.stop(Signal::TERM),
                Some("start hanoi-race") => self.start(),
                Some(other) => panic!("there is no stand-in for systemctl {other}"),
                None => continue,
            }
            writeln!(shell.stdin.as_ref().unwrap()).unwrap();
        }
        shell.wait().unwrap().success()
    }

    /// The path of the race's record.
    fn race(&self) -> String {
        let service = self.service.as_ref().unwrap();
        let ids = service.post("/api/rooms", json!({"puzzle": "hanoi-3", "countdown_ms": 0})).json(201);
        let [mut ada] = Room::at(service.address, &ids).race(["Ada"]);
        format!("/api/races/{}", ada.finish_the_race()["race"].text())
    }

    fn status_of(&self, path: &str) -> u16 {
        self.service.as_ref().unwrap().get(path).status
    }
}

#[test]
fn the_documented_backup_and_restore_work_on_a_running_a_stopped_and_a_crashed_service() {
    for ended_by in [None, Some(Signal::TERM), Some(Signal::KILL)] {
        let mut machine = Machine::new();
        machine.start();
        let before = machine.race();
        ended_by.into_iter().for_each(|signal| machine.stop(signal));
        assert!(machine.follow("Backing up"));
        let modes: Vec<_> = files_in(machine.path("var/backups"))
            .iter()
            .map(|copy| copy.metadata().unwrap().mode())
            .collect();
        assert_eq!(modes, [0o100_600]);
        if ended_by.is_some() {
            machine.start();
        }
        let after = machine.race();

        ended_by.into_iter().for_each(|signal| machine.stop(signal));
        assert!(machine.follow("Restoring"));
        assert_eq!([machine.status_of(&before), machine.status_of(&after)], [200, 404]);
        machine.race();
    }
}

#[test]
fn the_documented_restore_changes_nothing_when_there_is_no_backup() {
    let mut machine = Machine::new();
    machine.start();
    let race = machine.race();
    assert!(!machine.follow("Restoring"));
    assert_eq!(machine.status_of(&race), 200);
}

fn backup(site: &Site, target: &Database) -> Command {
    bound_by_permissions(hanoi_race(&["backup", "--database", &site.database.location, &target.location]))
}

fn folder_of(database: &Database) -> &Path {
    Path::new(&database.location).parent().unwrap()
}

/// Takes away the right to write to a database's folder and files, until it is dropped.
struct ReadOnly<'a>(&'a Database);

impl<'a> ReadOnly<'a> {
    fn make(database: &'a Database) -> Self {
        files_in(folder_of(database)).iter().for_each(|file| set_mode(file, 0o444));
        set_mode(folder_of(database), 0o555);
        Self(database)
    }
}

impl Drop for ReadOnly<'_> {
    fn drop(&mut self) {
        set_mode(folder_of(self.0), 0o755);
    }
}

fn site_ended_by(signal: Signal) -> (Site, Value) {
    let mut site = Site::single("");
    let [mut ada] = site.room().race(["Ada"]);
    let results = ada.finish_the_race();
    site.stop_all(signal);
    (site, results)
}

#[test]
fn a_database_in_a_read_only_folder_is_backed_up() {
    for signal in [Signal::TERM, Signal::KILL] {
        let ((site, results), copy) = (site_ended_by(signal), Database::sqlite());
        let _read_only = ReadOnly::make(&site.database);
        run(&mut backup(&site, &copy), "").succeeded();
        engine::assert_replays(&Site::over(copy, None, "").record(&results), &results);
    }
}

#[test]
fn a_wal_file_that_cannot_be_read_in_place_is_never_left_out_of_a_backup() {
    let ((site, _), copy) = (site_ended_by(Signal::KILL), Database::sqlite());
    fs::remove_file(format!("{}-shm", site.database.location)).unwrap();
    let _read_only = ReadOnly::make(&site.database);
    run(&mut backup(&site, &copy), "").failed_in_one_line_over("copy both files");
    assert!(files_in(folder_of(&copy)).is_empty());
}

#[test]
fn a_backup_into_a_read_only_folder_names_the_cause() {
    let (site, copy) = (Site::single(""), Database::sqlite());
    let _read_only = ReadOnly::make(&copy);
    assert_mentions(&run(&mut backup(&site, &copy), "").failed_in_one_line_over("denied"), &copy.location);
}
