//! A far player is not slower for it, and a slow reader slows nobody.

use std::time::{Duration, Instant};

use crate::support::*;

/// Longer than the greatest lag credit, so that no time is cut off at zero.
const THINKING: Duration = Duration::from_millis(400);
/// Longer still by more than the far player's round trip, so that this player's moves arrive last.
const LONG_THINKING: Duration = Duration::from_millis(700);
/// The far player's, in `assert_timed_alike`.
pub const ROUND_TRIP_MS: u64 = 200;

/// By how many the fair races must come to outnumber the unfair ones. A server that is unfair in seven races
/// of ten gets this far ahead once in 160 times.
const LEAD_TO_PASS: i32 = 6;
/// A fair server that seems unfair in three races of ten falls this far behind once in 26,000 times.
const LEAD_TO_FAIL: i32 = -12;
const MOST_RACES: usize = 100;

/// One player's race, in milliseconds.
#[derive(Debug)]
struct Timing {
    /// The official time less the time really taken.
    error: i64,
    /// From sending the moves to an acknowledgement.
    round_trip: i64,
}

/// Readies, thinks and solves.
fn time_a_race(player: &mut Client, thinking: Duration) -> Timing {
    player.ready();
    player.expect("started");
    let saw_the_board = Instant::now();
    std::thread::sleep(thinking);
    player.send_moves(&THREE_DISKS);
    let taken = saw_the_board.elapsed();
    let me = player.player.clone();
    // The last but one, since a winning move is acknowledged only once it is stored.
    player.expect_like(json!({"type": "moved", "player": me, "n": THREE_DISKS.len() - 1}));
    let round_trip = (saw_the_board.elapsed() - taken).as_millis() as i64;
    let official = player.expect_like(json!({"type": "finished", "player": me}))["ms"].number();
    Timing { error: official as i64 - taken.as_millis() as i64, round_trip }
}

/// 1 for a fair race and -1 for an unfair one. A busy machine delays messages, which no credit covers,
/// so a race that misses by no more than the delay that it met says nothing, and scores 0.
fn score(near: &Timing, far: &Timing) -> i32 {
    let is_fair = |slack| (near.error - far.error).abs() <= 30 + slack && far.error.abs() < 100 + slack;
    let delay = near.round_trip.max(far.round_trip - ROUND_TRIP_MS as i64);
    if is_fair(0) {
        1
    } else if is_fair(delay) {
        0
    } else {
        -1
    }
}

/// Runs first races of a near and a far player, until the fair ones are a clear majority or a clear minority.
/// The two take turns to finish first, and each order is counted apart, so that neither can hide the other.
pub fn assert_timed_alike(mut seat_two: impl FnMut() -> [Client; 2]) {
    let mut orders = [("near", THINKING), ("far", LONG_THINKING)].map(|order| (order, 0, 0));
    while orders.iter().any(|&(_, lead, _)| lead < LEAD_TO_PASS) {
        for ((first, near_thinking), lead, races) in &mut orders {
            if *lead == LEAD_TO_PASS {
                continue;
            }
            let [mut near, mut far] = seat_two();
            let (near, far) = std::thread::scope(|scope| {
                let far = scope.spawn(|| time_a_race(&mut far, THINKING));
                (time_a_race(&mut near, *near_thinking), far.join().unwrap())
            });
            *lead += score(&near, &far);
            println!("{first} player first: near {near:?}, far {far:?}, lead {lead}");
            *races += 1;
            assert!(
                *lead > LEAD_TO_FAIL && *races < MOST_RACES,
                "the two are not timed alike when the {first} player finishes first"
            );
        }
    }
}

#[test]
fn equally_fast_players_get_equal_times_whatever_their_distance() {
    let site = Site::with("--no-rate-limits");
    let link = Link::with_round_trip(site.address(), ROUND_TRIP_MS);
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
    let error = time_a_race(&mut far, THINKING).error;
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
