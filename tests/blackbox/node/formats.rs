//! Data written by earlier releases.

use crate::support::*;

#[test]
fn a_database_of_format_1_opens_whole() {
    Fixture::assert_served_by(&Site::over(Fixture::database(), None, Fixture::FLAGS));
}
