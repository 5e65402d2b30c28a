//! What one socket or room does on a link harms no other, and a link that fails says why.

use std::fs;

use tempfile::NamedTempFile;

use crate::support::*;

const GHOST_MOVES: u64 = 4999;

/// A private NATS with a configuration file.
struct Nats {
    service: Service,
    config: NamedTempFile,
}

impl Nats {
    fn with(config: &str) -> Self {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, config).unwrap();
        Self {
            service: Service::private("nats", &[&format!("--config={}", file.path().display())]),
            config: file,
        }
    }

    fn restart_with(&self, config: &str) {
        self.service.stop();
        fs::write(&self.config, config).unwrap();
        self.service.start_again();
    }
}

/// Two nodes. The site's own node owns every room, and the other relays.
struct Pair {
    relay: Node,
    site: Site,
}

impl Pair {
    fn on(nats: &Service, flags: &str) -> Self {
        Self::reaching([&nats.url; 2], flags)
    }

    /// The owner and the relay reach NATS by these URLs.
    fn reaching(urls: [&str; 2], flags: &str) -> Self {
        let database = Database::postgres();
        let [mut owner, mut relay] =
            urls.map(|url| serve(&database.location, &format!("--no-rate-limits --nats {url} {flags}")));
        Self { site: Site::started_by(&mut owner, database), relay: Node::start(&mut relay) }
    }

    fn owner(&self) -> &Node {
        &self.site.nodes[0]
    }

    /// The host of a new room, who is relayed.
    fn relayed_host(&self, settings: Value) -> Client {
        let room = self.site.room_with(settings);
        let _keeps_the_room_on_the_owner = room.watch();
        room.via(self.relay.address).join("Ada")
    }

    /// A challenge whose ghost makes all its moves after the race has ended.
    fn long_challenge(&self) -> String {
        let route = THERE_AND_BACK.into_iter().cycle().take(GHOST_MOVES as usize - 7).chain(THREE_DISKS);
        let log: Vec<_> = route.map(|(from, to)| json!({"from": from, "to": to, "ms": 800_000})).collect();
        self.site.challenge(json!({"key": "hanoi-3", "name": "Ghost", "log": log}))
    }

    fn racers_of_a_long_ghost(&self, rooms: usize) -> Vec<Client> {
        let settings = json!({"challenge": self.long_challenge()});
        let mut racers: Vec<_> = (0..rooms).map(|_| self.relayed_host(settings.clone())).collect();
        racers.iter_mut().for_each(|racer| _ = racer.start());
        racers
    }

    #[track_caller]
    fn assert_nothing_was_cut(&self) {
        let log = self.site.log() + &self.relay.log();
        assert!(!["a link", "was cut", "panicked"].iter().any(|words| log.contains(words)), "{log}");
    }
}

#[track_caller]
fn expect_every_move_and_the_results(racer: &mut Client) {
    racer.expect("results");
    assert!(racer.seen_of("moved").iter().map(|moved| moved["n"].number()).eq(1..=GHOST_MOVES));
}

#[test]
fn a_key_that_means_something_to_the_parser_is_refused_to_its_sender_alone() {
    let nats = Service::shared("nats");
    let pair = Pair::on(&nats, "");
    let [mut sender, mut neighbour] = [(); 2].map(|()| pair.relayed_host(json!({})));
    for value in [
        r#"{"a":1,"$serde_json::private::RawValue":"x"}"#,
        r#"{"$serde_json::private::RawValue":"x"}"#,
        r#"{"$serde_json::private::RawValue":"{\"locked\":true}"}"#,
        r#"{"hints":[{"a":1,"\u0024serde_json::private::RawValue":"1"}]}"#,
    ] {
        for start in [r#"{"type":"ping","t":"#, r#"{"type":"configure","settings":"#] {
            sender.send_frame(Message::text(format!("{start}{value}}}")));
            sender.expect_error("bad_message");
        }
    }
    neighbour.ping();
    assert_eq!(neighbour.seen_of("error"), [Value::Null; 0]);
    pair.assert_nothing_was_cut();
}

#[test]
fn a_relayed_pong_is_the_one_that_the_owner_s_own_socket_gets() {
    let nats = Service::shared("nats");
    let pair = Pair::on(&nats, "");
    let relayed = pair.relayed_host(json!({}));
    let mut players = [relayed.room.via(pair.owner().address).join("Bo"), relayed];
    for t in ["null", "12.5", r#""{\"type\":\"pong\"}\n""#, r#"{"a":[true,-1]}"#] {
        let [near, far] = players.each_mut().map(|player| {
            player.send_frame(Message::text(format!(r#"{{"type":"ping","t":{t}}}"#)));
            player.expect("pong")
        });
        assert_eq!(near, far);
    }
}

#[test]
fn twenty_rooms_end_at_once_with_a_long_ghost_each() {
    let nats = Service::shared("nats");
    let pair = Pair::on(&nats, "--lease 60s");
    let mut racers = pair.racers_of_a_long_ghost(20);
    racers.iter().for_each(|racer| racer.say("resign"));
    racers.iter_mut().for_each(expect_every_move_and_the_results);
    pair.assert_nothing_was_cut();
}

#[test]
fn a_burst_waits_for_a_slow_relay_and_not_in_nats() {
    let nats = Nats::with("max_pending: 1MB\nwrite_deadline: \"1h\"");
    let (link, url) = Link::in_front_of(&nats.service.url);
    let pair = Pair::reaching([&nats.service.url, &url], "--lease 1h");
    let mut racers = pair.racers_of_a_long_ghost(10);
    let mut spectators: Vec<_> =
        racers.iter().map(|racer| racer.room.via(pair.owner().address).watch()).collect();
    link.stop_reading();
    racers.iter().for_each(|racer| racer.say("resign"));
    spectators.iter_mut().for_each(|spectator| _ = spectator.expect("results"));
    link.mend();
    racers.iter_mut().for_each(expect_every_move_and_the_results);
    pair.assert_nothing_was_cut();
}

#[test]
fn a_room_that_fills_the_link_s_queues_is_cut_alone() {
    // By default NATS drops a reader that is stalled for 10 s, which filling the queues can take.
    let nats = Nats::with("write_deadline: \"1h\"");
    let (link, url) = Link::in_front_of(&nats.service.url);
    let sizes = "--max-name-length 500000 --max-message-bytes 600000 --max-queue-bytes 100000000";
    let pair = Pair::reaching([&nats.service.url, &url], &format!("--lease 1h {sizes}"));
    let [mut ada, mut neighbour] = [(); 2].map(|()| pair.relayed_host(json!({})));
    let mut loud = ada.room.via(pair.owner().address).join(&"x".repeat(500_000));
    link.stop_reading();
    // Each presence carries the name.
    for ready in [true, false].repeat(70) {
        loud.send(json!({"type": "ready", "ready": ready}));
        loud.expect_like(json!({"type": "presence", "ready": ready}));
    }
    wait_until("the cut is logged", || pair.site.log().contains("was cut from its link: the link's queues"));
    loud.wait_for(|room| room["players"][0]["connected"] == false);
    link.mend();
    assert_eq!(ada.closed(), Some(1012));
    neighbour.ping();
    ada.come_back();
    ada.ping();
}

#[test]
fn what_is_over_the_max_payload_crosses_in_both_directions() {
    let nats = Nats::with("max_payload: 512");
    let pair = Pair::on(&nats.service, "--lease 60s");
    let mut ada = pair.relayed_host(json!({}));
    ada.configure(json!({"challenge": pair.long_challenge()}));
    ada.start();
    ada.play(&THERE_AND_BACK.repeat(1000));
    ada.come_back();
    assert_eq!(ada.welcome["log"].items().len(), 2000);
    ada.say("resign");
    expect_every_move_and_the_results(&mut ada);
    assert_eq!(ada.room.snapshot()["phase"], "results");
    pair.assert_nothing_was_cut();
}

#[test]
fn a_room_that_does_not_load_holds_up_only_its_own_sockets() {
    let (database, nats) = (Database::postgres(), Service::shared("nats"));
    let (link, url) = Link::in_front_of(&database.location);
    let flags = format!("--no-rate-limits --lease 15s --nats {}", nats.url);
    let relay = Node::start(&mut serve(&database.location, &flags));
    let pair = Pair { relay, site: Site::started_by(&mut serve(&url, &flags), database) };
    let mut neighbour = pair.relayed_host(json!({}));
    let stuck = pair.site.room().via(pair.relay.address);
    pair.site.database.sql("UPDATE rooms SET owner = (SELECT max(owner) FROM rooms)");
    link.fall_silent_after(stuck.id.clone().leak());

    let mut flood = stuck.socket();
    // More than the room's inbox holds, and more than may wait for it.
    (0..5000).for_each(|_| flood.send(json!({"type": "ping", "t": "x".repeat(4000)})));
    flood.expect_error("busy");
    neighbour.ping();
    pair.assert_nothing_was_cut();
}

#[test]
fn both_ends_log_why_a_link_ended() {
    let mut site = Site::on(Mode::Cluster, "");
    let room = site.room();
    let players = [0, 1, 2].map(|index| room.via(site.nodes[index].address).join("Ada"));
    site.stop_node(1, Signal::TERM);
    assert_mentions(&site.nodes[1].log(), "a link ended: this node gave up or lost its lease");
    wait_until("the owner logs it", || site.nodes[0].log().contains("a link ended: the other node ended it"));
    site.stop_node(0, Signal::KILL);
    wait_until("the relay logs it", || {
        site.nodes[2].log().contains("a link broke: the other node fell silent")
    });
    for secret in [&room.id, players[2].welcome["token"].text()] {
        assert!(!reveals(&site.log(), secret));
    }
}

fn user_who_may(publish: &str, subscribe: &str) -> String {
    let permissions = format!("{{publish: \"{publish}\", subscribe: \"{subscribe}\"}}");
    format!("authorization {{users: [{{user: hanoi, password: sesame, permissions: {permissions}}}]}}")
}

#[test]
fn a_node_is_ready_only_while_its_nats_user_may_use_the_subjects() {
    let (documented, other) = ("hanoi-race.1.>", "other.>");
    assert_mentions(&fs::read_to_string(in_repository("docs/cluster.md")).unwrap(), documented);
    let nats = Nats::with(&user_who_may(other, documented));
    let url = nats.service.url.replace("://", "://hanoi:sesame@");
    // The lease outlasts the refusals, so the nodes must subscribe again under it.
    let pair = Pair::reaching([&url; 2], "--lease 1h");
    let nodes = [pair.owner(), &pair.relay];
    let expect_refused = |error: &str| {
        for node in nodes {
            wait_until("NATS's error is logged", || node.log().contains(error));
            let readiness = node.get("/readyz");
            assert_eq!(readiness.status, 503);
            assert_mentions(&readiness.text(), "subjects");
            assert!(!node.log().contains("sesame"));
        }
    };
    let allow = || {
        nats.restart_with(&user_who_may(documented, documented));
        wait_until("the nodes are ready", || nodes.iter().all(|node| node.is_ready()));
    };
    assert!(!pair.owner().is_ready());
    expect_refused("Permissions Violation for Publish");
    allow();
    nats.restart_with(&user_who_may(documented, other));
    expect_refused("Permissions Violation for Subscription");
    allow();
    pair.relayed_host(json!({})).ping();
}
