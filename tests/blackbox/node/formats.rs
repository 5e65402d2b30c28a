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
