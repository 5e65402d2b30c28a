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
