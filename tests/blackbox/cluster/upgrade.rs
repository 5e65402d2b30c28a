//! A cluster changes from one binary to another, a node at a time, in the middle of races.
//!
//! Scripted rooms make sure that each kind of message crosses between old and new nodes. Bots add the
//! races that are at any other point when a node stops.

use std::collections::BTreeMap;
use std::path::PathBuf;

use fastrand::Rng;

use crate::support::*;

const NODES: usize = 3;
/// Enough for several races in each of the bots' rooms.
const BOT_TURNS: u64 = 300;

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Old,
    New,
}

struct Cluster {
    site: Site,
    new_binary: PathBuf,
    /// The nodes before this one run the new binary.
    upgraded: usize,
    /// By the epoch of a node's lease.
    versions: BTreeMap<String, Version>,
}

impl Cluster {
    fn start(new_binary: PathBuf) -> Self {
        // A lease this long outlasts a busy machine's pauses, and is still renewed during the run.
        let site = Site::on(Mode::Cluster, "--no-rate-limits --lease 10s --restart-grace 1h --away-grace 1h");
        let mut cluster = Self { site, new_binary, upgraded: 0, versions: BTreeMap::new() };
        cluster.note_leases(Version::Old, NODES);
        cluster
    }

    fn upgrade_next_node(&mut self) {
        self.site.binary = self.new_binary.clone();
        self.site.restart_node(self.upgraded, Signal::TERM);
        self.upgraded += 1;
        self.note_leases(Version::New, 1);
    }

    /// Takes the leases that it has not seen before for those of the nodes that were just started.
    fn note_leases(&mut self, version: Version, started: usize) {
        wait_until("every node is ready", || self.site.nodes.iter().all(Node::is_ready));
        let known = self.versions.len();
        for epoch in self.site.database.sql("SELECT epoch FROM leases").lines() {
            self.versions.entry(epoch.into()).or_insert(version);
        }
        assert_eq!(self.versions.len(), known + started, "a node that was not stopped lost its lease");
    }

    fn version_of(&self, node: usize) -> Version {
        if node < self.upgraded { Version::New } else { Version::Old }
    }

    /// Asks the database, since a client cannot tell whether it is relayed.
    fn version_of_owner(&self, room: &Room) -> Version {
        let epoch = self.site.database.sql(&format!("SELECT owner FROM rooms WHERE id = '{}'", room.id));
        *self.versions.get(&epoch).unwrap_or_else(|| panic!("room {} has the owner {epoch:?}", room.id))
    }
}

/// What became of the scripted races.
#[derive(Default)]
struct Counts {
    old_owner_with_new_relay: usize,
    new_owner_with_old_relay: usize,
    passed_from_old_to_new: usize,
}

/// A room with a player and a spectator on each node, listed by node.
struct ScriptedRoom {
    room: Room,
    /// The node that was given the room at first.
    owner: usize,
    /// The node of the host, who is relayed.
    host: usize,
    players: Vec<Client>,
    spectators: Vec<Client>,
    /// The owner's version when the latest race started.
    started_on: Version,
}

impl ScriptedRoom {
    fn open(cluster: &Cluster, owner: usize, host: usize) -> Self {
        let room = cluster.site.room();
        // The node of the first socket owns the room, and the first player is the host.
        let spectators = on_each_node(cluster, &room, owner, Room::watch);
        let players = on_each_node(cluster, &room, host, |room| room.join("Racer"));
        let started_on = cluster.version_of(owner);
        Self { room, owner, host, players, spectators, started_on }
    }

    /// Leaves a race under way. The host has taken a hint, and the player on the next node has finished.
    fn start_race(&mut self, cluster: &Cluster, settings: Value) {
        self.players[self.host].configure(settings);
        self.players[self.host].say("start");
        for player in &mut self.players {
            player.expect("started");
            let route = player.rest_of_the_route();
            player.play(&route[..2]);
            player.undo();
        }
        self.players[self.host].hint();
        self.players[(self.host + 1) % NODES].finish();
        self.started_on = cluster.version_of_owner(&self.room);
    }

    /// Brings back those whom a node's restart cut off. The others must keep their sockets.
    fn come_back_after_restart(&mut self, cluster: &Cluster, restarted: usize) {
        for node in (0..NODES).filter(|&node| node == restarted || self.owner == restarted) {
            for client in [&mut self.players[node], &mut self.spectators[node]] {
                assert_eq!(client.closed(), Some(1012));
                client.room = client.room.via(cluster.site.nodes[node].address);
                client.come_back();
            }
        }
    }

    /// Everybody finishes, and all must get the same results on the sockets that they have now.
    fn end_race(&mut self, cluster: &Cluster, counts: &mut Counts) -> Value {
        self.players.iter_mut().for_each(Client::send_the_rest);
        let clients = self.players.iter_mut().chain(&mut self.spectators);
        let told: Vec<_> = clients.map(|client| client.expect("results")).collect();
        assert!(told.iter().all(|results| *results == told[0]), "{told:?}");
        for client in self.players.iter().chain(&self.spectators) {
            // Making the view fails on a move that is missing or repeated.
            let room = client.view();
            assert!(room["players"].column("status").iter().all(|status| status == "finished"), "{room}");
        }

        let owner = cluster.version_of_owner(&self.room);
        let has_other_relay = (0..NODES).any(|node| cluster.version_of(node) != owner);
        counts.old_owner_with_new_relay += usize::from(has_other_relay && owner == Version::Old);
        counts.new_owner_with_old_relay += usize::from(has_other_relay && owner == Version::New);
        counts.passed_from_old_to_new += usize::from(self.started_on != owner && owner == Version::New);
        told[0].clone()
    }
}

fn nodes_from(first: usize) -> impl Iterator<Item = usize> {
    (first..first + NODES).map(|node| node % NODES)
}

/// One client on each node, listed by node. The one on node `first` enters first.
fn on_each_node(cluster: &Cluster, room: &Room, first: usize, enter: fn(&Room) -> Client) -> Vec<Client> {
    let mut clients: Vec<_> =
        nodes_from(first).map(|node| enter(&room.via(cluster.site.nodes[node].address))).collect();
    clients.rotate_right(first);
    clients
}

/// For each pair of nodes, a room that one owns and whose host is on the other, after its first race.
fn rooms_after_a_race(cluster: &Cluster, counts: &mut Counts) -> Vec<(ScriptedRoom, Value)> {
    let pairs = (0..NODES).flat_map(|owner| nodes_from(owner).skip(1).map(move |host| (owner, host)));
    let rooms = pairs.map(|(owner, host)| {
        let mut room = ScriptedRoom::open(cluster, owner, host);
        let puzzle = if host > owner { "hanoi-4" } else { WORD_KEY };
        room.start_race(cluster, json!({"puzzle": puzzle, "ranking": "fewest"}));
        let results = room.end_race(cluster, counts);
        (room, results)
    });
    rooms.collect()
}

/// Upgrades the next node while each of a new set of rooms races the ghosts of its first race.
fn upgrade_mid_race(cluster: &mut Cluster, counts: &mut Counts) -> Vec<ScriptedRoom> {
    let mut rooms = Vec::new();
    for (mut room, results) in rooms_after_a_race(cluster, counts) {
        let challenge = cluster.site.challenge(json!({"race": results["race"]}));
        room.start_race(cluster, json!({"challenge": challenge}));
        rooms.push(room);
    }
    let restarted = cluster.upgraded;
    cluster.upgrade_next_node();
    for room in &mut rooms {
        room.come_back_after_restart(cluster, restarted);
        let results = room.end_race(cluster, counts);
        assert_eq!(results["interrupted"], room.owner == restarted, "{results}");
    }
    rooms
}

#[test]
#[ignore = "it needs two binaries: run tests/upgrade"]
fn races_go_on_while_the_nodes_are_upgraded_one_at_a_time() {
    let new_binary = std::env::var_os("HANOI_RACE_TEST_NEW_BIN").expect("HANOI_RACE_TEST_NEW_BIN is set");
    let mut cluster = Cluster::start(new_binary.into());
    let challenge = cluster.site.challenge(solo_run("Ghost", 10));
    let tower = json!({"puzzle": "hanoi-4-scrambled"});
    let mut rooms = Vec::from(
        [tower.clone(), tower, json!({"challenge": challenge})]
            .map(|settings| cluster.site.room_with(settings)),
    );
    let mut clients = Vec::new();
    for (owner, room) in rooms.iter().enumerate() {
        for mut bot in on_each_node(&cluster, room, owner, |room| room.join("Bot")) {
            // A bot comes back through the balancer, so it may land on a node of either version.
            bot.room = room.clone();
            clients.push(bot);
        }
    }

    let (mut counts, mut scripted) = (Counts::default(), Vec::new());
    bots::race_during(&mut clients, Rng::with_seed(5), |progress| {
        for _ in 0..NODES {
            progress.wait_for_turns(BOT_TURNS);
            scripted.extend(upgrade_mid_race(&mut cluster, &mut counts));
        }
        progress.wait_for_turns(BOT_TURNS);
    });

    println!("{} scripted races spanned an upgrade", scripted.len());
    for ScriptedRoom { room, players, spectators, .. } in scripted {
        rooms.push(room);
        clients.extend(players.into_iter().chain(spectators));
    }
    let records = stored::records(&cluster.site, &rooms);
    let checked: usize = clients.iter().map(|client| stored::check_announcements(client, &records)).sum();
    let interrupted = records.values().filter(|record| record["interrupted"] == true).count();
    println!("{} races were played in {} rooms", records.len(), rooms.len());
    for (count, what) in [
        (checked, "announcements were found in the stored records"),
        (interrupted, "races lost their owner and went on"),
        (counts.passed_from_old_to_new, "scripted races started on an old node and ended on a new one"),
        (counts.old_owner_with_new_relay, "scripted races ended on an old node, relayed by a new one"),
        (counts.new_owner_with_old_relay, "scripted races ended on a new node, relayed by an old one"),
    ] {
        println!("{count} {what}");
        assert!(count > 0, "no {what}");
    }
}
