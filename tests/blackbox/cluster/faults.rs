//! Something fails in the middle of a race, which still ends with one result.

use crate::support::*;

const OWNER: usize = 0;
const RELAY: usize = 1;

/// A race under way, with a player on each node. The one on the last node has finished.
struct Race {
    room: Room,
    players: [Client; 3],
    spectator: Client,
    finish: Value,
}

impl Race {
    fn on(site: &Site) -> Self {
        Self::across(site.room(), [0, 1, 2].map(|index| &site.nodes[index]))
    }

    /// The node that gets a room's first socket owns it.
    fn across(room: Room, nodes: [&Node; 3]) -> Self {
        let mut players = nodes.map(|node| room.via(node.address).join("Racer"));
        let mut spectator = room.via(nodes[RELAY].address).watch();
        players[OWNER].say("start");
        for player in &mut players {
            player.expect("started");
            player.play(&THREE_DISKS[..3]);
        }
        players[RELAY].hint();
        let finish = players[2].finish();
        for client in players.iter_mut().chain([&mut spectator]) {
            client.room = room.clone();
        }
        Self { room, players, spectator, finish }
    }

    fn clients(&mut self) -> impl Iterator<Item = &mut Client> {
        self.players.iter_mut().chain([&mut self.spectator])
    }

    /// Everybody plays on as best they can, and all get the one result that was stored.
    #[track_caller]
    fn end(&mut self, site: &Site) -> Value {
        self.players.iter_mut().for_each(Client::send_the_rest);
        let told: Vec<_> = std::thread::scope(|scope| {
            let clients: Vec<_> =
                self.clients().map(|client| scope.spawn(|| client.persist_until_results())).collect();
            clients.into_iter().map(|client| client.join().unwrap()).collect()
        });
        wait_until("the races can be read", || self.room.get("/races").status == 200);
        let results = told[0].clone();
        assert!(told.iter().all(|other| *other == results), "{told:?}");
        assert_eq!(self.room.races(), told[..1]);
        assert_eq!(results["standings"].column("moves"), [7; 3]);
        assert_like(
            &results["standings"],
            json!([{"player": 2, "ms": self.finish["ms"]}, {"player": 0}, {"hinted": true}]),
        );
        engine::assert_replays(&site.record(&results), &results);
        results
    }
}

fn cluster(flags: &str) -> Site {
    Site::on(Mode::Cluster, flags)
}

/// Opens `player`'s seat in a second tab, as soon as another node runs the room.
fn take_over(room: &Room, player: &Client) -> Client {
    eventually("another node takes over", || {
        let mut socket = room.socket();
        socket.send(json!({"type": "watch"}));
        socket.receive().filter(|answer| answer["type"] == "welcome")?;
        Some(room.enter(player.hello_again()))
    })
}

fn wait_until_all(site: &Site, ready: bool) {
    wait_until("every node's /readyz agrees", || site.nodes.iter().all(|node| node.is_ready() == ready));
}

#[test]
fn the_owner_is_killed() {
    let mut site = cluster("");
    let mut race = Race::on(&site);
    site.stop_node(OWNER, Signal::KILL);
    assert_eq!(race.players[RELAY].closed(), Some(1012));
    assert_eq!(race.end(&site)["interrupted"], true);
}

/// The other nodes were there all along, but the room was not.
#[test]
fn the_faster_wins_a_race_that_was_finished_while_its_owner_was_dead() {
    let mut site = cluster("--lease 2s --restart-grace 1h");
    let room = site.room();
    let [mut fast, mut slow] = room.via(site.nodes[OWNER].address).race(["Fast", "Slow"]);
    let clock = RaceClock::of(&room);
    site.stop_node(OWNER, Signal::KILL);
    let (fast_at, slow_at) = clock.two_moments();
    for (racer, node, at) in [(&mut slow, RELAY, slow_at), (&mut fast, 2, fast_at)] {
        racer.room = room.via(site.nodes[node].address);
        racer.come_back();
        racer.send_moves_made_at(at, &THREE_DISKS);
        racer.expect_like(json!({"type": "finished", "ms": at}));
    }
    let standings = json!([{"name": "Fast", "self_reported": true}, {"name": "Slow", "self_reported": true}]);
    assert_like(&fast.expect("results"), json!({"interrupted": true, "standings": standings}));
}

#[test]
fn a_relay_is_killed_and_the_other_nodes_sockets_stay() {
    let mut site = cluster("");
    let mut race = Race::on(&site);
    race.players[OWNER].wait_for(|room| room["spectators"] == 1);
    site.stop_node(RELAY, Signal::KILL);
    race.players[OWNER]
        .wait_for(|room| room["players"][RELAY]["connected"] == false && room["spectators"] == 0);
    assert_eq!(race.end(&site)["interrupted"], false);
    race.players[2].ping();
}

/// The lease outlasts the test, so only a handover can explain that the race goes on.
#[test]
fn a_stopped_owner_hands_over_with_every_move() {
    let mut site = cluster("--lease 1h");
    let mut race = Race::on(&site);
    race.players[OWNER].play(&THREE_DISKS[3..5]);
    site.stop_node(OWNER, Signal::TERM);
    assert!(race.clients().all(|client| client.closed() == Some(1012)));
    race.players[OWNER].come_back();
    assert_eq!(race.players[OWNER].welcome["log"].items().len(), 5);
    race.end(&site);
}

#[test]
fn all_nodes_are_restarted_in_turn() {
    let mut site = cluster("--lease 1h");
    let mut race = Race::on(&site);
    for index in 0..3 {
        site.restart_node(index, Signal::TERM);
        race.clients().for_each(Client::come_back);
        for player in &mut race.players[..2] {
            player.play(&THREE_DISKS[3 + index..][..1]);
        }
    }
    race.end(&site);
}

#[test]
fn an_owner_frozen_past_its_lease_wakes_and_neither_stores_nor_announces_a_second_result() {
    let site = cluster("--lease 3s --heartbeat 1h");
    let mut race = Race::on(&site);
    let owner = &site.nodes[OWNER];
    owner.signal(Signal::STOP);
    site.balancer.remove(owner.address);
    // This waits in the sleeper's socket, and would end the race another way.
    race.players[OWNER].say("end");
    let fresh_tab = take_over(&race.room, &race.players[OWNER]);
    let mut stale_tab = std::mem::replace(&mut race.players[OWNER], fresh_tab);
    let results = race.end(&site);

    owner.signal(Signal::CONT);
    stale_tab.closed();
    assert_eq!(stale_tab.seen_of("results"), [Value::Null; 0]);
    stale_tab.room = race.room.via(owner.address);
    stale_tab.come_back();
    assert_eq!(stale_tab.welcome["room"]["history"], json!([results]));
    assert_eq!(race.room.races(), [results]);
    race.spectator.catch_up();
    assert_eq!(race.spectator.view()["history"].items().len(), 1);
}

#[test]
fn an_owner_cut_off_from_postgres_stops_its_rooms_and_another_node_goes_on() {
    let site = cluster("--lease 3s");
    let (link, url) = Link::in_front_of(&site.database.location);
    let owner =
        Node::start(&mut serve(&url, &format!("--lease 3s --nats {}", site.nats.as_ref().unwrap().url)));
    let mut race = Race::across(site.room(), [&owner, &site.nodes[1], &site.nodes[2]]);
    link.go_dark();
    assert_eq!(race.players[OWNER].closed(), Some(1012));
    wait_until("the owner tells the balancer", || !owner.is_ready());
    let results = race.end(&site);
    link.mend();
    wait_until("the owner recovers", || owner.is_ready());
    race.spectator.room = race.room.via(owner.address);
    race.spectator.come_back();
    assert_eq!(race.spectator.welcome["room"]["history"], json!([results]));
}

#[test]
fn an_owner_cut_off_from_nats_does_not_hold_its_rooms_hostage() {
    let site = cluster("--lease 3s");
    let (link, url) = Link::in_front_of(&site.nats.as_ref().unwrap().url);
    let owner = Node::start(&mut serve(&site.database.location, &format!("--lease 3s --nats {url}")));
    let mut race = Race::across(site.room(), [&owner, &site.nodes[1], &site.nodes[2]]);
    link.go_dark();
    wait_until("the owner tells the balancer", || !owner.is_ready());
    race.players[OWNER].come_back();
    race.end(&site);
    link.mend();
    wait_until("the owner recovers", || owner.is_ready());
}

#[test]
fn nats_is_away_for_a_while() {
    let site = Site::over(Database::postgres(), Some(Service::private("nats", &[])), "");
    let (mut race, nats) = (Race::on(&site), site.nats.as_ref().unwrap());
    nats.stop();
    race.players[OWNER].send_moves(&THREE_DISKS[3..5]);
    wait_until_all(&site, false);
    assert_mentions(&site.get("/readyz").text(), "NATS");
    assert_eq!(race.players[RELAY].closed(), Some(1012));
    nats.start_again();
    wait_until_all(&site, true);
    race.end(&site);
}

/// Too short for any timeout to notice, so only the events' numbers can show the gap.
#[test]
fn events_lost_in_a_restart_of_nats_lead_to_a_resync_and_never_to_a_wrong_board() {
    let site = Site::over(Database::postgres(), Some(Service::private("nats", &[])), "--lease 30s");
    let (link, url) = Link::in_front_of(&site.nats.as_ref().unwrap().url);
    let relay = Node::start(&mut serve(&site.database.location, &format!("--lease 30s --nats {url}")));
    let (mut race, nats) =
        (Race::across(site.room(), [&site.nodes[0], &relay, &site.nodes[2]]), site.nats.as_ref().unwrap());
    link.lose_everything();
    race.players[OWNER].play(&THREE_DISKS[3..5]);
    race.players[2].expect_like(json!({"type": "moved", "player": OWNER, "n": 5}));
    nats.stop();
    link.mend();
    nats.start_again();
    race.end(&site);
}

#[test]
fn postgres_is_restarted() {
    let site = Site::over(Database::on(Service::private("postgres", &[])), Some(Service::shared("nats")), "");
    let mut race = Race::on(&site);
    site.database.service().stop();
    race.players[OWNER].send_the_rest();
    site.database.service().start_again();
    wait_until_all(&site, true);
    race.end(&site);
}

#[test]
fn postgres_is_away_for_longer_than_a_lease() {
    let site = Site::over(
        Database::on(Service::private("postgres", &[])),
        Some(Service::shared("nats")),
        "--lease 3s",
    );
    let mut race = Race::on(&site);
    site.database.service().stop();
    race.players[OWNER].send_the_rest();
    assert!(race.clients().all(|client| client.closed() == Some(1012)));
    assert_eq!(race.spectator.seen_of("finished"), [race.finish.clone()]);
    wait_until_all(&site, false);
    assert_mentions(&site.get("/readyz").text(), "PostgreSQL");
    site.database.service().start_again();
    wait_until_all(&site, true);
    race.end(&site);
}

#[test]
fn a_single_node_rides_out_a_restart_of_postgres_on_the_same_sockets() {
    let site = Site::over(Database::on(Service::private("postgres", &[])), None, "");
    let [mut ada] = site.room().race(["Ada"]);
    site.database.service().stop();
    ada.play(&THREE_DISKS[..6]);
    ada.send_the_rest();
    ada.expect_like(json!({"type": "saving", "delayed": true}));
    wait_until_all(&site, false);
    site.database.service().start_again();
    let results = ada.expect("results");
    wait_until_all(&site, true);
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn a_single_node_with_nothing_to_save_is_not_ready_without_postgres() {
    let site = Site::over(Database::on(Service::private("postgres", &[])), None, "");
    let sweeps = "SELECT count(*) FROM clocks WHERE name = 'expiry'";
    wait_until("the first sweep is saved", || site.database.sql(sweeps) == "1");
    site.database.service().stop();
    wait_until_all(&site, false);
    assert_mentions(&site.get("/readyz").text(), "PostgreSQL");
    site.database.service().start_again();
    wait_until_all(&site, true);
}

/// The owner's own clock says that all is well, so nothing but the fence can stop it.
#[test]
fn an_owner_that_does_not_know_that_its_lease_is_over_is_fenced() {
    let site = cluster("--lease 1h --heartbeat 1h");
    let room = site.room();
    let [mut stale_tab] = room.via(site.nodes[OWNER].address).race(["Ada"]);
    site.nodes[OWNER].signal(Signal::STOP);
    // What another node does on finding that a lease has run out.
    site.database.sql("DELETE FROM leases WHERE epoch = (SELECT owner FROM rooms)");
    let mut fresh_tab = take_over(&room.via(site.nodes[RELAY].address), &stale_tab);
    stale_tab.say("end");
    site.nodes[OWNER].signal(Signal::CONT);
    // It either gives the room up or says that it cannot save.
    while stale_tab.receive().is_some_and(|event| event["type"] != "saving") {}
    wait_until("its write is refused", || site.nodes[OWNER].log().contains("revoked"));
    let results = fresh_tab.finish_the_race();
    stale_tab.catch_up();
    assert_eq!(stale_tab.seen_of("results"), [Value::Null; 0]);
    assert_like(&json!(room.races()), json!([{"standings": [{"status": "finished"}]}]));
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn each_cause_of_a_failure_to_save_is_logged_once() {
    let site = Site::on(Mode::Postgres, "--lease 1h");
    let [mut ada] = site.room().race(["Ada"]);
    let logged = |cause: &str| {
        site.log().lines().filter(|line| line.contains("saving failed") && line.contains(cause)).count()
    };
    site.database.sql("ALTER TABLE journal RENAME TO elsewhere");
    ada.play(&THREE_DISKS[..1]);
    ada.wait_for(|room| room["saving_delayed"] == true);
    site.database.sql("DELETE FROM leases");
    wait_until("the second cause is logged", || logged("revoked") > 0);
    assert_eq!([logged("journal"), logged("revoked")], [1, 1]);
}

#[test]
fn a_commit_whose_answer_was_lost_is_tried_again_and_counts_once() {
    let database = Database::postgres();
    let (link, url) = Link::in_front_of(&database.location);
    let mut site = Site::started_by(&mut serve(&url, ""), database);
    let mut ada = site.room().join("Ada");
    let steps: [(fn(&mut Client), _); 3] = [
        (|ada| ada.say("start"), "racing"),
        (|ada| ada.send_moves(&THREE_DISKS[..3]), "racing"),
        (Client::send_the_rest, "results"),
    ];
    for (step, phase) in steps {
        link.break_after("COMMIT");
        step(&mut ada);
        ada.wait_for(|room| room["saving_delayed"] == true);
        link.mend();
        ada.wait_for(|room| room["saving_delayed"] == false && room["phase"] == phase);
    }
    site.restart(Signal::TERM);
    ada.come_back();
    assert_like(
        &ada.welcome["room"],
        json!({"history": [{"number": 1}], "players": [{"moves": 7, "score": {"wins": 1, "stars": 3}}]}),
    );
    let results = ada.room.races().remove(0);
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn a_query_that_is_never_answered_does_not_keep_its_room_shut() {
    let database = Database::postgres();
    let (link, url) = Link::in_front_of(&database.location);
    let site = Site::started_by(&mut serve(&url, ""), database);
    let room = site.room();
    link.fall_silent_after("claims = claims + 1");
    room.refuse_join("Ada", "busy");
    link.mend();
    let [mut ada] = room.race(["Ada"]);
    assert_eq!(ada.finish()["moves"], 7);
}

#[test]
fn a_parked_race_is_ended_by_another_node_when_its_own_has_gone() {
    for signal in [Signal::TERM, Signal::KILL] {
        let mut site = Site::on(Mode::Cluster, "--restart-grace 0s --lease 2s");
        let room = site.room_with(json!({"time_limit_ms": 5000}));
        room.via(site.nodes[0].address).race(["Ada"]);
        wait_until("the race is parked", || site.database.sql("SELECT count(*) FROM parked_races") == "1");
        let last_sweep = |site: &Site| {
            site.database.sql("SELECT moment FROM clocks WHERE name = 'expiry'").parse::<u64>().ok()
        };
        let first_sweep = eventually("the first sweep ends", || last_sweep(&site));
        site.stop_node(0, signal);
        wait_until("the race has results", || room.races().len() == 1);
        assert!(last_sweep(&site) < Some(first_sweep + 50_000), "only the next sweep, a minute on, found it");
    }
}
