//! Moving to PostgreSQL, and connecting to it and to NATS.

use std::net::TcpListener;
use std::process::Command;

use crate::support::*;

fn copy_command(source: &Database, target: &Database) -> Command {
    hanoi_race(&["copy-to-postgres", "--database", &source.location, &target.location])
}

#[test]
fn a_sqlite_file_is_copied_into_postgres_whole() {
    let (source, target) = (Fixture::database(), Database::postgres());
    run(&mut copy_command(&source, &target), "").succeeded();
    let tables =
        source.sql("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
    for count in tables.lines().map(|table| format!("SELECT count(*) FROM {table}")) {
        assert_eq!(target.sql(&count), source.sql(&count), "{count}");
    }
    Fixture::assert_served_by(&Site::over(target, Some(Service::shared("nats")), Fixture::FLAGS));
}

#[test]
fn a_copy_does_not_mix_two_sites() {
    let (source, site) = (Fixture::database(), Site::on(Mode::Postgres, ""));
    let room = site.room();
    run(&mut copy_command(&source, &site.database), "").failed_in_one_line_over("empty");
    room.snapshot();
}

#[test]
fn a_file_that_is_being_served_is_not_copied() {
    let (site, target) = (Site::single(""), Database::postgres());
    run(&mut copy_command(&site.database, &target), "").failed_in_one_line_over("server");
}

#[test]
fn nodes_that_start_together_migrate_once() {
    for _ in 0..3 {
        let site = Site::on(Mode::Cluster, "");
        assert_eq!(site.database.sql("SELECT count(*) FROM schema_version"), "1");
        assert!(site.nodes.iter().all(Node::is_ready));
    }
}

#[test]
fn a_postgres_database_from_a_newer_release_is_refused() {
    let mut site = Site::on(Mode::Postgres, "");
    site.stop_all(Signal::TERM);
    site.database.sql("UPDATE schema_version SET version = 999");
    run(&mut site.command(), "").failed_in_one_line_over("newer");
    assert_eq!(site.database.sql("SELECT version FROM schema_version"), "999");
}

#[test]
fn two_servers_on_one_postgres_without_nats_do_not_both_run_a_room() {
    let site = Site::on(Mode::Postgres, "");
    let [mut ada] = site.room().race(["Ada"]);
    run(&mut site.command(), "").failed_in_one_line_over("--nats");
    ada.finish_the_race();
}

#[test]
fn two_sites_share_one_nats_without_hearing_each_other() {
    let nats = Service::shared("nats");
    // Copies of one file, so that their rooms have the very same ids.
    let sites = [(); 2].map(|()| {
        let database = Database::postgres();
        run(&mut copy_command(&Fixture::database(), &database), "").succeeded();
        Site::over(database, Some(Service::at(&nats.url)), Fixture::FLAGS)
    });
    let rooms = sites.each_ref().map(Fixture::open_room);
    let mut spectators = rooms.each_ref().map(|room| [room.watch(), room.watch()]);
    let _players = [rooms[0].join("Here"), rooms[1].join("There")];
    for (spectator, name) in spectators.iter_mut().map(|pair| &mut pair[1]).zip(["Here", "There"]) {
        assert_eq!(spectator.expect("presence")["name"], name);
    }
}

/// What `tests/services --secure` sets, as it stands in a URL and as it is.
const PASSWORD: [&str; 2] = ["open%2Fs%40same", "open/s@same"];

struct Secured {
    database: Database,
    nats: Service,
}

impl Secured {
    fn start() -> Self {
        Self {
            database: Database::on(Service::private("postgres", &["--secure"])),
            nats: Service::private("nats", &["--secure"]),
        }
    }

    fn command(&self, database: &str, nats: &str) -> Command {
        let mut command = serve(database, &format!("--nats {nats}"));
        command.env("HANOI_RACE_NATS_CA", self.nats.authority());
        command
    }
}

#[track_caller]
fn assert_no_password(text: &str) {
    assert!(PASSWORD.iter().all(|password| !text.contains(&password[4..])), "{text}");
}

#[test]
fn credentials_and_tls_come_from_the_urls_or_the_environment_and_are_never_shown() {
    let secured = Secured::start();
    let (database, nats) = (&secured.database.location, &secured.nats.url);
    let mut by_variables = hanoi_race(&["serve", "--listen", "127.0.0.1:0", "--max-lag", "0s"]);
    let bare_url = database.replace(&format!(":{}", PASSWORD[0]), "");
    by_variables
        .envs([("HANOI_RACE_DATABASE", bare_url.split('?').next().unwrap()), ("HANOI_RACE_NATS", nats)]);
    by_variables.envs([("PGPASSWORD", PASSWORD[1]), ("PGSSLMODE", "verify-full")]);
    by_variables.envs([
        ("PGSSLROOTCERT", secured.database.service().authority()),
        ("SSL_CERT_FILE", secured.nats.authority()),
    ]);
    let mut nodes = [Node::start(&mut secured.command(database, nats)), Node::start(&mut by_variables)];

    let created = nodes[0].post("/api/rooms", json!({"puzzle": "hanoi-3", "countdown_ms": 0})).json(201);
    let room = Room::at(nodes[0].address, &created);
    let (mut ada, mut spectator) = (room.join("Ada"), room.via(nodes[1].address).watch());
    ada.start();
    assert_eq!(ada.finish_the_race(), spectator.expect("results"));

    secured.nats.stop();
    secured.database.service().stop();
    for node in &mut nodes {
        wait_until("the node notices", || !node.is_ready());
        assert_no_password(&node.get("/readyz").text());
        assert_no_password(&node.post("/api/rooms", json!({})).text());
        node.stop(Signal::TERM);
        assert_no_password(&(node.log() + &node.stdout()));
    }
    assert_no_password(&run(by_variables.arg("--help"), "").succeeded());
}

#[test]
fn a_wrong_password_or_an_unknown_certificate_ends_the_start_and_shows_no_password() {
    let secured = Secured::start();
    let (database, nats) = (&secured.database.location, &secured.nats.url);
    let mistyped = |url: &str| url.replace("open", "shut");
    let [ours, theirs] =
        [secured.database.service(), &secured.nats].map(|service| service.authority().display().to_string());
    let mut distrusting_nats = secured.command(database, nats);
    distrusting_nats.args(["--nats-ca", &ours]);
    for (mut command, cause) in [
        (secured.command(&mistyped(database), nats), "password"),
        (secured.command(database, &mistyped(nats)), "NATS"),
        (serve(&database.replace(&ours, &theirs), ""), "certificate"),
        (distrusting_nats, "certificate"),
    ] {
        assert_no_password(&run(&mut command, "").failed_over(cause));
    }
}

#[test]
fn an_unreadable_url_is_refused_without_being_shown() {
    let (database, unused) = (Database::postgres(), TcpListener::bind("127.0.0.1:0").unwrap());
    let credentials = format!("hanoi:{}@{}:port", PASSWORD[0], unused.local_addr().unwrap().ip());
    let mut commands = [
        (serve(&format!("postgres://{credentials}/races"), ""), "database"),
        (serve(&database.location, &format!("--nats nats://{credentials}")), "NATS"),
    ];
    for (command, cause) in &mut commands {
        assert_no_password(&run(command, "").failed_over(cause));
    }
}
