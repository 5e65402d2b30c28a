//! The server is killed again and again under racing bots, and nothing that it announced goes missing.

use fastrand::Rng;

use crate::support::*;

const ROOMS: u64 = 4;

#[test]
fn nothing_announced_is_lost_however_often_the_server_is_killed() {
    let kills = std::env::var("HANOI_RACE_TEST_KILLS").map_or(6, |kills| kills.parse().unwrap());
    let mut site = Site::with("--no-rate-limits --lease 2s --restart-grace 1h --away-grace 1h");
    let settings = json!({"puzzle": "hanoi-4-scrambled", "time_limit_ms": 7_200_000});
    let rooms: Vec<_> = (0..ROOMS).map(|_| site.room_with(settings.clone())).collect();
    let mut bots: Vec<_> =
        rooms.iter().flat_map(|room| ["Ada", "Bob", "Cy"].map(|name| room.join(name))).collect();
    let (mut random, mut visitors) = (Rng::with_seed(5), Vec::new());

    bots::race_during(&mut bots, random.fork(), |progress| {
        for kill in 0..kills {
            progress.wait_for_turns(random.u64(20..300));
            visitors.push(site.room().join("Visitor"));
            site.restart_node(kill % site.nodes.len(), Signal::KILL);
        }
    });

    visitors.iter_mut().for_each(Client::come_back);
    let records = stored::records(&site, &rooms);
    let checked: usize = bots.iter().map(|bot| stored::check_announcements(bot, &records)).sum();
    let interrupted = records.values().filter(|record| record["interrupted"] == true).count();
    assert!(interrupted > 0, "no kill met a race");
    println!(
        "{kills} kills, {} races, {interrupted} interrupted, {checked} announcements found again",
        records.len()
    );
}
