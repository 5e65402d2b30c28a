//! Leagues count against the limits that rooms do.

use crate::support::*;

#[test]
fn new_leagues_count_as_new_rooms_and_attempts_have_twice_that_rate() {
    let site = Site::at_on(Mode::Sqlite, "2031-03-10T12:00:00Z", "--rooms-per-minute 1");
    let league = site.league(json!({}));
    site.post("/api/leagues", json!({"name": "Another"})).refused(429, "rate_limited");
    site.post("/api/rooms", json!({})).refused(429, "rate_limited");
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| league.join(name));
    let ask = |member: &League| member.call("POST", "/attempts", json!({}));
    ask(&ada).ok();
    ask(&bo).ok();
    ask(&cy).refused(429, "rate_limited");
    ask(&ada).ok();
}

#[test]
fn joins_count_as_changes() {
    let site = Site::single("--changes-per-minute 9");
    let league = site.league(json!({}));
    let mut replies = (0..20).map(|_| league.call("POST", "/members", json!({"name": "Ada"})));
    replies.find(|reply| reply.status != 201).expect("a refusal").refused(429, "rate_limited");
}

#[test]
fn guessing_is_slow_by_every_way_and_locks_nobody_out_of_a_league_that_they_know() {
    let site = Site::single("--wrong-codes-per-minute 3");
    let (known, unvisited, wrong) =
        (site.league(json!({})), site.league(json!({})), site.existing_league(UNKNOWN_ID));
    let ada = known.join("Ada");
    wrong.get("").refused(404, "not_found");
    wrong.call("POST", "/members", json!({"name": "Eve"})).refused(404, "not_found");
    assert_eq!(site.get("/l/nonsense").status, 404);
    wrong.get("").refused(429, "rate_limited");
    unvisited.get("").refused(429, "rate_limited");
    ada.view();
}

#[test]
fn comings_and_goings_cannot_fill_a_day_without_end() {
    let site = Site::at_on(Mode::Sqlite, "2031-03-10T12:00:00Z", "--no-rate-limits");
    let league = site.league(json!({}));
    let ada = league.join("Ada");
    for _ in 0..200 {
        let eve = league.join("Eve");
        eve.ask("2031-03-10").ok();
        eve.call("DELETE", &eve.path(), Value::Null).ok();
    }
    assert_mentions(
        &league.call("POST", "/members", json!({"name": "Eve"})).refused(409, "room_full"),
        "tomorrow",
    );
    ada.ask("2031-03-10").ok();
    site.set_clock("2031-03-12T00:00:01Z");
    league.join("Bo");
}
