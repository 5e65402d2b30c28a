//! The node that owns a match dies, and another carries it on.

use crate::support::*;

#[test]
fn the_owner_dies_in_a_round_or_in_a_break() {
    for evening in [Evening::in_a_round, Evening::in_a_break] {
        let mut site = Site::on(Mode::Cluster, Evening::FLAGS);
        evening(&site).assert_survives(&mut site, |site| site.stop_node(0, Signal::KILL));
    }
}
