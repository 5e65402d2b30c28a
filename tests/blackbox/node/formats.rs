//! Data written by earlier releases.

use crate::support::*;

#[test]
fn a_database_of_format_1_opens_whole() {
    Fixture::assert_served_by(&Site::over(Fixture::database(), None, Fixture::FLAGS));
}

/// It holds ghosts that are stored with a challenge, ghosts whose challenge has expired, and a parked race.
#[test]
fn a_database_of_format_2_opens_whole_and_moves_to_postgres_whole() {
    let (source, postgres) = (Fixture::of_format(2), Database::postgres());
    run(&mut hanoi_race(&["copy-to-postgres", "--database", &source.location, &postgres.location]), "")
        .succeeded();
    for database in [Fixture::of_format(2), postgres] {
        Fixture::assert_format_is_served_by(2, &Site::over(database, None, Fixture::FLAGS));
    }
}

/// It holds a match in a break, and one in a round with a last call, a wait, a rival and a removed racer.
#[test]
fn a_database_of_format_3_opens_whole_and_moves_to_postgres_whole() {
    let (source, postgres) = (Fixture::of_format(3), Database::postgres());
    run(&mut hanoi_race(&["copy-to-postgres", "--database", &source.location, &postgres.location]), "")
        .succeeded();
    for database in [Fixture::of_format(3), postgres] {
        let results = Fixture::finish_the_race_of_format(3, &Site::over(database, None, Fixture::FLAGS));
        assert_like(&results["standings"], json!([{"name": "Zoë"}, {}, {}, {"stopped_by": "removal"}]));
        assert_like(results["standings"].named("Bolt"), json!({"level": 3, "status": "finished"}));
        assert_like(results["match"]["table"].named("Zoë"), json!({"by_round": [3, 4], "rank": 1}));
    }
}

/// It holds amended results with a renamed player and an absentee, and a covered race under way that has had an
/// outage, with a disqualified finisher and one who is marked for the times that they reported.
#[test]
fn a_database_of_format_4_opens_whole_and_is_backed_up_and_moved_to_postgres_whole() {
    let (source, backup, postgres) = (Fixture::of_format(4), Database::sqlite(), Database::postgres());
    assert_copied_whole(&source, &backup, &postgres, &["renames", "seat_details", "outages"]);
    for database in [Fixture::of_format(4), backup, postgres] {
        let site = Site::over(database, None, Fixture::FLAGS);
        let mut renamed = Fixture::racer(4, &site);
        renamed.refuse(json!({"type": "rename", "name": "Rude"}), "not_host");
        let results = Fixture::finish_the_race_of_format(4, &site);
        let standings = json!([
            {"name": "Ada", "self_reported": true},
            {"name": "Zoë", "self_reported": false},
            {"name": "李明", "status": "finished", "disqualified": true},
        ]);
        assert_like(
            &results,
            json!({"standings": standings, "boards": [{}, {}, {}], "away": [{"name": "Away"}]}),
        );
    }
}

/// It holds a league with a month summed up, a member who has gone, an entry struck out, and an attempt under way.
#[test]
fn a_database_of_format_5_opens_whole_and_is_backed_up_and_moved_to_postgres_whole() {
    let (source, backup, postgres) = (Fixture::of_format(5), Database::sqlite(), Database::postgres());
    let tables =
        ["attempt_rooms", "leagues", "league_members", "league_days", "league_attempts", "league_months"];
    assert_copied_whole(&source, &backup, &postgres, &tables);
    for database in [Fixture::of_format(5), backup, postgres] {
        let clock = FakeClock::new();
        clock.set("2026-12-03T13:00:00Z");
        let site = Site::launch(database, None, Some(clock), Fixture::FLAGS);
        let results = Fixture::finish_the_race_of_format(5, &site);
        assert_like(results["standings"].named("Zoë"), json!({"ghost": true, "status": "finished"}));
        let ada = Fixture::member(5, &site);
        assert_eq!(ada.table("2026-12"), "1 Ada 3, 1 Zoë 3");
        assert_eq!(ada.enter("2026-12-03").welcome["room"]["history"][0]["race"], results["race"]);
    }
}

#[track_caller]
fn assert_copied_whole(source: &Database, backup: &Database, postgres: &Database, tables: &[&str]) {
    for (command, copy) in [("backup", backup), ("copy-to-postgres", postgres)] {
        run(&mut hanoi_race(&[command, "--database", &source.location, &copy.location]), "").succeeded();
        for table in tables {
            let count = |database: &Database| database.sql(&format!("SELECT count(*) FROM {table}"));
            assert!(count(copy) == count(source) && count(copy) != "0", "{table} after {command}");
        }
    }
}
