//! Any node serves any room.

use crate::site::fairness::{ROUND_TRIP_MS, assert_timed_alike};
use crate::support::*;

#[test]
fn an_event_crosses_once_for_a_node_and_not_once_for_each_spectator() {
    let site = Site::on(Mode::Cluster, "--no-rate-limits");
    let room = site.room();
    let [mut ada] = room.via(site.nodes[0].address).race(["Ada"]);
    let mut crowd: Vec<_> =
        (0..40).map(|index| room.via(site.nodes[1 + index % 2].address).watch()).collect();
    ada.wait_for(|room| room["spectators"] == 40);
    let before = site.metric("relay_messages_total");
    for _ in 0..100 {
        ada.play(&THERE_AND_BACK);
    }
    for spectator in &mut crowd {
        spectator.expect_like(json!({"type": "moved", "n": 200}));
    }
    let a_move = (site.metric("relay_messages_total") - before) / 200.0;
    assert!(a_move > 0.0 && a_move < 6.0, "{a_move} messages a move for 40 spectators on two relays");
}

#[test]
fn first_sockets_on_every_node_at_once_meet_in_one_room() {
    let site = Site::on(Mode::Cluster, "--no-rate-limits");
    for _ in 0..10 {
        let room = site.room();
        let mut players = std::thread::scope(|scope| {
            [(); 3].map(|()| scope.spawn(|| room.join("Ada"))).map(|joining| joining.join().unwrap())
        });
        for player in &mut players {
            player.wait_for(|room| room["players"].column("connected") == [true; 3]);
        }
    }
}

#[test]
fn the_lag_credit_covers_the_hop_between_nodes() {
    let site = Site::on(Mode::Cluster, "--no-rate-limits");
    let (link, url) = Link::in_front_of(&site.nats.as_ref().unwrap().url);
    let far_node = Node::start(&mut serve(&site.database.location, &format!("--nats {url}")));
    link.set_round_trip(ROUND_TRIP_MS);
    assert_timed_alike(|| {
        let room = site.room();
        [room.join("Near"), room.via(far_node.address).join("Far")]
    });
}

#[test]
fn an_owner_counts_a_relayed_address_s_starts_over_all_its_sockets() {
    let site = Site::on(Mode::Cluster, "--starts-per-minute 1 --trusted-proxy 127.0.0.1");
    let answers = ["192.0.2.1", "192.0.2.1", "192.0.2.2"].map(|address| {
        let room = site.room();
        let _keeps_the_room_on_its_owner = room.via(site.nodes[0].address).watch();
        room.via(site.nodes[1].address).join_from(address, "Ada").ask(json!({"type": "start"}), "started")
    });
    assert_like(&json!(answers), json!([{"type": "started"}, {"code": "rate_limited"}, {"type": "started"}]));
}
