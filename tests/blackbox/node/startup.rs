//! Starting, and declining to.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;

use crate::support::*;

/// Root may write anywhere until it gives up the capability.
pub(super) fn bound_by_permissions(command: Command) -> Command {
    if !rustix::process::geteuid().is_root() {
        return command;
    }
    launched_by(&["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"], &command)
}

#[test]
fn with_no_arguments_it_serves_from_a_file_in_the_data_folder() {
    let home = TempDir::new().unwrap();
    let mut command = hanoi_race(&[]);
    command.current_dir(&home).env("HOME", home.path()).env_remove("XDG_DATA_HOME");
    command.env("HANOI_RACE_LISTEN", "127.0.0.1:0").env("HANOI_RACE_MAX_LAG", "0s");
    let mut node = Node::start(&mut command);
    let room = node.post("/api/rooms", json!({})).json(201);
    assert!(node.stop(Signal::TERM).success());
    assert!(home.path().join(".local/share/hanoi-race").is_dir());
    Node::start(&mut command).get(&format!("/api/rooms/{}", room["room"].text())).ok();
}

#[test]
fn help_gives_the_default_address_and_a_variable_for_every_flag() {
    let help = run(&mut hanoi_race(&["serve", "--help"]), "").succeeded();
    assert_mentions(&help, "127.0.0.1:8080");
    let flags: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next()).collect();
    assert!(flags.len() > 30, "{help}");
    for flag in flags {
        assert_mentions(&help, &format!("HANOI_RACE_{}", flag.replace('-', "_")));
    }
}

#[test]
fn a_variable_sets_what_its_flag_does_and_the_flag_wins() {
    for (flags, answer) in [("", "error"), ("--max-name-length 5", "welcome")] {
        let database = Database::sqlite();
        let mut command = serve(&database.location, flags);
        let site = Site::started_by(command.env("HANOI_RACE_MAX_NAME_LENGTH", "4"), database);
        let mut socket = site.room().socket();
        socket.send(json!({"type": "join", "name": "Grace"}));
        socket.expect(answer);
    }
}

#[test]
fn a_bad_flag_is_named_and_nothing_is_created() {
    let database = Database::sqlite();
    for flags in [
        "--colour red",
        "--room-ttl soon",
        "--heartbeat 0s",
        "--lease 0s",
        "--max-players many",
        "--max-players 0",
        "--message-rate 0",
        "--message-burst 0",
        "--rooms-per-minute 0",
        "--log-format xml",
        "--public-url example.test",
        "--public-url ftp://example.test/",
        "--ask-word-url javascript:alert(1)",
        "--ask-word-url words@example.test",
        "--ask-word-url mailto:",
        "--trusted-proxy 10.0.0.0/99",
    ] {
        run(&mut serve(&database.location, flags), "").failed_over(flags.split(' ').next().unwrap());
    }
    run(&mut hanoi_race(&["serve", "--database", &database.location, "--listen", "nowhere"]), "")
        .failed_over("--listen");
    assert!(!fs::exists(&database.location).unwrap());
}

#[test]
fn a_port_in_use_ends_the_start_with_one_line() {
    let (taken, database) = (TcpListener::bind("127.0.0.1:0").unwrap(), Database::sqlite());
    let address = taken.local_addr().unwrap().to_string();
    let mut command = hanoi_race(&["serve", "--listen", &address, "--database", &database.location]);
    assert_mentions(&run(&mut command, "").failed_in_one_line_over("in use"), &address);
}

#[test]
fn a_database_that_cannot_be_written_ends_the_start_with_one_line() {
    let mut site = Site::single("");
    site.stop_all(Signal::TERM);
    let (read_only, closed) = (site.database.location.clone(), TempDir::new().unwrap());
    fs::set_permissions(&read_only, fs::Permissions::from_mode(0o444)).unwrap();
    fs::set_permissions(&closed, fs::Permissions::from_mode(0o555)).unwrap();
    let closed = closed.path().display().to_string();
    for location in [format!("{read_only}/races.db"), read_only, format!("{closed}/races.db"), closed] {
        run(&mut bound_by_permissions(serve(&location, "")), "").failed_in_one_line_over(&location);
    }
}

/// A file can grow by enough for the refusal, and not by enough for SQLite.
#[test]
fn a_full_disk_ends_the_start_with_what_to_do_and_loses_nothing() {
    for signal in [Signal::TERM, Signal::KILL] {
        let mut site = Site::single("");
        let [mut ada] = site.room().race(["Ada"]);
        let results = ada.finish_the_race();
        site.stop_all(signal);
        run(&mut launched_by(&["prlimit", "--fsize=1024"], &site.command()), "")
            .failed_in_one_line_over("full; free some megabytes");
        site.start_all();
        engine::assert_replays(&site.record(&results), &results);
    }
}

#[test]
fn a_file_that_is_no_database_is_refused_untouched() {
    let (database, essay) = (Database::sqlite(), "My only copy of an essay.\n".repeat(100));
    fs::write(&database.location, &essay).unwrap();
    run(&mut serve(&database.location, ""), "").failed_in_one_line_over(&database.location);
    assert_eq!(fs::read_to_string(&database.location).unwrap(), essay);
}

#[test]
fn a_database_from_a_newer_release_is_refused_untouched() {
    let mut site = Site::single("");
    site.room().race(["Ada"]);
    site.stop_all(Signal::TERM);
    site.database.sql("UPDATE schema_version SET version = 999; PRAGMA journal_mode = DELETE");
    let before = fs::read(&site.database.location).unwrap();
    run(&mut site.command(), "").failed_in_one_line_over("newer");
    assert!(fs::read(&site.database.location).unwrap() == before);
}

#[test]
fn a_second_server_on_the_same_file_is_refused_under_any_name() {
    let site = Site::single("");
    let [mut ada] = site.room().race(["Ada"]);
    let alias = format!("{}.alias", site.database.location);
    std::os::unix::fs::symlink(&site.database.location, &alias).unwrap();
    for location in [&site.database.location, &alias] {
        run(&mut serve(location, ""), "").failed_in_one_line_over("another");
    }
    assert_eq!(ada.finish_the_race()["interrupted"], false);
}

#[test]
fn a_file_may_have_any_name() {
    let folder = TempDir::new().unwrap();
    let name = "our races? 100% #1 é.db";
    let node = Node::start(serve(name, "").current_dir(&folder));
    node.post("/api/rooms", json!({})).json(201);
    assert!(folder.path().join(name).is_file());
}

#[test]
fn nats_with_sqlite_is_refused_with_the_reason() {
    let (database, unused) = (Database::sqlite(), TcpListener::bind("127.0.0.1:0").unwrap());
    let flags = format!("--nats nats://{}", unused.local_addr().unwrap());
    run(&mut serve(&database.location, &flags), "").failed_in_one_line_over("cannot share a SQLite file");
}

#[test]
fn a_stop_does_not_wait_for_clients_who_never_answer() {
    let mut site = Site::single("--header-timeout 1h --hello-timeout 1h --heartbeat 1h");
    let (room, link) = (site.room(), Link::to(site.address()));
    let _idle = (std::net::TcpStream::connect(site.address()).unwrap(), room.socket());
    let _asleep = room.via(link.address).join("Asleep");
    link.go_dark();
    site.stop_all(Signal::TERM);
}

#[test]
fn the_systemd_unit_s_command_and_settings_start_a_server() {
    let unit = fs::read_to_string(in_repository("deploy/hanoi-race.service")).unwrap();
    let values = |key| unit.lines().filter_map(move |line| line.strip_prefix(key));
    let arguments: Vec<_> = values("ExecStart=").flat_map(|line| line.split(' ').skip(1)).collect();
    let (state, help) = (TempDir::new().unwrap(), run(&mut hanoi_race(&["serve", "--help"]), "").succeeded());
    let mut command = hanoi_race(&arguments);
    for (name, value) in values("Environment=").map(|line| line.split_once('=').unwrap()) {
        assert_mentions(&help, name);
        command.env(
            name,
            value.replace(":8080", ":0").replace("/var/lib/hanoi-race", state.path().to_str().unwrap()),
        );
    }
    assert!(Node::start(&mut command).is_ready());
    assert!(state.path().join("races.db").is_file());
}

#[test]
fn a_wrong_variable_is_named_and_stops_only_the_server() {
    let with_slip = |arguments: &[&str]| run(hanoi_race(arguments).env("HANOI_RACE_MAX_ROOMS", "many"), "");
    with_slip(&[]).failed_over("HANOI_RACE_MAX_ROOMS");
    with_slip(&["serve"]).failed_over("HANOI_RACE_MAX_ROOMS");
    with_slip(&["solve", "hanoi-3"]).succeeded();
}

#[test]
fn an_empty_variable_is_unset() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = serve(folder.path().join("races.db").to_str().unwrap(), "");
    for name in ["NATS", "PUBLIC_URL", "TRUSTED_PROXY", "NO_RATE_LIMITS", "MAX_ROOMS"] {
        command.env(format!("HANOI_RACE_{name}"), "");
    }
    assert!(Node::start(&mut command).is_ready());
}
