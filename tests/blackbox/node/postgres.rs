//! The PostgreSQL databases that a server takes, and those that it refuses.

use crate::support::*;

#[test]
fn pgbouncer_works_in_session_mode_with_the_setting_that_the_refusal_names() {
    let database = Database::postgres();
    let plain = PgBouncer::before(&database, "");
    let refusal = run(&mut serve(&plain.location, ""), "").failed_in_one_line_over("pgbouncer.ini");
    let bouncer = PgBouncer::before(&database, refusal.split('`').nth(1).unwrap());

    let mut site = Site::started_by(&mut serve(&bouncer.location, ""), database);
    let [mut ada] = site.room().race(["Ada"]);
    let results = ada.finish_the_race();
    site.stop_all(Signal::TERM);
    // PgBouncer now hands out the sessions that the first server used.
    let node = Node::start(&mut serve(&bouncer.location, ""));
    engine::assert_replays(&node.get(&format!("/api/races/{}", results["race"].text())).ok(), &results);
}

fn database_in(encoding: &str) -> Database {
    let database = Database::postgres();
    let name = database.sql("SELECT current_database()");
    let mut remake = std::process::Command::new("psql");
    remake.args(["--no-psqlrc", "--set=ON_ERROR_STOP=1", &database.service().url]);
    let script = format!(
        "DROP DATABASE {name} (FORCE); CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"
    );
    run(&mut remake, &script).succeeded();
    database
}

#[test]
fn a_database_that_cannot_hold_every_name_is_refused_untouched() {
    let (source, latin) = (Fixture::database(), database_in("LATIN1"));
    let copy = hanoi_race(&["copy-to-postgres", "--database", &source.location, &latin.location]);
    for mut command in [copy, serve(&latin.location, "")] {
        assert_mentions(&run(&mut command, "").failed_in_one_line_over("LATIN1"), "UTF8");
    }
    assert_eq!(latin.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
}

#[test]
fn a_database_with_no_encoding_holds_every_name() {
    let site = Site::over(database_in("SQL_ASCII"), None, "");
    let [mut player] = site.room().race(["Łukasz"]);
    assert_eq!(site.record(&player.finish_the_race())["standings"][0]["name"], "Łukasz");
}

#[test]
fn a_url_with_several_hosts_is_refused_as_that_and_shows_no_password() {
    let unused = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = unused.local_addr().unwrap().port();
    for hosts in [
        format!("127.0.0.1:{port},127.0.0.1:{port}/races"),
        format!("[::1]:{port},127.0.0.1:{port}/races?target_session_attrs=read-write"),
        format!("127.0.0.1,127.0.0.1:{port}/races"),
        format!("127.0.0.1:{port}/races?host=127.0.0.1,127.0.0.1"),
    ] {
        let mut command = serve(&format!("postgres://hanoi:sesame@{hosts}"), "");
        let refusal = run(&mut command, "").failed_in_one_line_over("one host is supported");
        assert!(!refusal.contains("sesame"), "{refusal}");
    }
    run(&mut serve("postgres://hanoi:open,sesame@127.0.0.1:port/races", ""), "").failed_over("malformed");
}
