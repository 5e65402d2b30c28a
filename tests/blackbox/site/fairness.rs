//! A far player is not slower for it, and a slow reader slows nobody.

use std::time::{Duration, Instant};

use crate::support::*;

/// Longer than the greatest lag credit, so that no time is cut off at zero.
const THINKING: Duration = Duration::from_millis(400);

/// Readies, thinks and solves. Gives the official time less the time really taken, in milliseconds.
pub fn timing_error(player: &mut Client) -> i64 {
    player.ready();
    player.expect("started");
    let saw_the_board = Instant::now();
    std::thread::sleep(THINKING);
    player.send_moves(&THREE_DISKS);
    let taken = saw_the_board.elapsed().as_millis() as i64;
    let own = json!({"type": "finished", "player": player.player});
    player.expect_like(own)["ms"].number() as i64 - taken
}

/// Races first races until the two are timed alike. A busy machine can spoil some, but a missing credit spoils all.
pub fn assert_timed_alike(mut seat_two: impl FnMut() -> [Client; 2]) {
    let mut attempts = Vec::new();
    let fair = (0..25).any(|_| {
        let [mut near, mut far] = seat_two();
        let (near, far) = std::thread::scope(|scope| {
            let far = scope.spawn(|| timing_error(&mut far));
            (timing_error(&mut near), far.join().unwrap())
        });
        attempts.push((near, far));
        (near - far).abs() <= 30 && far.abs() < 100
    });
    assert!(fair, "milliseconds added to the near and the far player's times: {attempts:?}");
}

#[test]
fn equally_fast_players_get_equal_times_whatever_their_distance() {
    let site = Site::with("--no-rate-limits");
    let link = Link::with_round_trip(site.address(), 200);
    assert_timed_alike(|| {
        let room = site.room();
        [room.join("Near"), room.via(link.address).join("Far")]
    });
}

#[test]
fn the_credit_is_at_most_three_hundred_milliseconds() {
    let site = Site::start();
    let (room, link) = (site.room(), Link::with_round_trip(site.address(), 700));
    let (near, mut far) = (room.join("Near"), room.via(link.address).join("Far"));
    near.ready();
    let error = timing_error(&mut far);
    assert!(error >= 700 - 300 - 5, "{error}");
}

#[test]
fn lag_that_begins_after_the_start_earns_nothing() {
    let site = Site::with("--heartbeat 1s");
    let (room, link) = (site.room(), Link::to(site.address()));
    let joining = Instant::now();
    let mut ada = room.via(link.address).join("Ada");
    ada.start();
    // No ping that was answered before the start can have taken longer than this.
    let greatest_credit = joining.elapsed().as_millis() as u64;
    link.set_round_trip(280);
    room.wait_past(&json!({"ms": 2000}));
    let clock = room.snapshot()["race"]["ms"].number();
    let moved = ada.play(&THREE_DISKS[..1]);
    assert!(moved["ms"].number() + greatest_credit + 5 >= clock + 140, "{moved} sent at {clock}");
}

#[test]
fn equal_scores_share_the_rank_and_no_time_is_negative() {
    let site = Site::with("--no-rate-limits");
    let link = Link::to(site.address());
    // Both earn the full credit and then finish within it, which is the one way to tie on purpose.
    let tie = eventually("two finish within their credit", || {
        link.set_round_trip(300);
        let room = site.room_with(json!({"countdown_ms": 200})).via(link.address);
        let mut players = ["Ada", "Bob"].map(|name| room.join(name));
        players.iter_mut().for_each(|player| player.ping());
        link.set_round_trip(0);
        players[0].say("start");
        for player in &mut players {
            player.expect("started");
            player.send_moves(&THREE_DISKS);
        }
        Some(players[0].expect("results")["standings"].clone())
            .filter(|standings| standings.column("ms") == [0, 0])
    });
    assert_eq!(tie.column("rank"), [1, 1]);
}

#[test]
fn a_spectator_who_stops_reading_is_dropped_alone_and_can_come_back() {
    let site = Site::with("--max-queue-bytes 32768 --no-rate-limits --max-moves 100000 --heartbeat 1h");
    let (room, link) = (site.room(), Link::to(site.address()));
    let [mut ada] = room.race(["Ada"]);
    let (mut keen, mut stalled) = (room.watch(), room.via(link.address).watch());
    ada.wait_for(|room| room["spectators"] == 2);
    link.stop_reading();
    while ada.seen_of("room").last().unwrap()["spectators"] == 2 {
        let last = ada.play(&THERE_AND_BACK.repeat(100));
        keen.expect_like(last);
    }
    link.mend();
    stalled.closed();
    stalled.come_back();
    let results = ada.finish_the_race();
    assert_eq!((keen.expect("results"), stalled.expect("results")), (results.clone(), results));
}
