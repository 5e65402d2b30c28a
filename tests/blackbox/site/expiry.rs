//! Idle rooms and old races are deleted, and nothing else is.

use crate::support::*;

fn a_finished_race(site: &Site, name: &str) -> (Room, Value) {
    let room = site.room();
    let [mut player] = room.race([name]);
    let results = player.finish_the_race();
    (room, results)
}

#[test]
fn an_idle_room_expires_and_its_races_stay() {
    let mut site = Site::with("--no-rate-limits");
    let (room, results) = a_finished_race(&site, "Ada");
    site.flags += " --room-ttl 1s";
    site.restart(Signal::TERM);
    // Asking the server would count as using the room.
    wait_until("the room is deleted", || !reveals(&site.database.dump(), &room.watch_id));
    room.get("").refused(404, "room_not_found");
    room.socket().expect_turned_away("room_not_found");
    assert_eq!(site.get(&format!("/r/{}", room.id)).status, 404);
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn a_room_with_somebody_in_it_is_not_idle() {
    let mut site = Site::with("--room-ttl 3s");
    let mut ada = eventually("Ada joins before her room expires", || {
        let room = site.room();
        let mut usher = room.socket();
        usher.send(json!({"type": "watch"}));
        (usher.receive()?["type"] == "welcome").then(|| room.join("Ada"))
    });
    let younger = site.room();
    wait_until("the younger room is deleted", || !reveals(&site.database.dump(), &younger.watch_id));
    assert!(reveals(&site.database.dump(), &ada.room.watch_id));
    ada.start();
    ada.finish_the_race();
    site.flags.clear();
    site.restart(Signal::TERM);
    ada.come_back();
    assert_eq!(ada.room.races().len(), 1);
}

#[test]
fn an_old_race_expires_and_its_room_goes_on() {
    let mut site = Site::with("--race-ttl 1s --no-rate-limits");
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    let path = format!("/api/races/{}", ada.finish_the_race()["race"].text());
    wait_until("the race is deleted", || site.get(&path).status == 404);
    assert_eq!(room.races(), [Value::Null; 0]);
    site.flags.clear();
    site.restart(Signal::TERM);
    ada.come_back();
    ada.start();
    assert_eq!(ada.finish_the_race()["number"], 2);
}

#[test]
fn a_race_that_is_still_on_does_not_expire() {
    let mut site = Site::with("--race-ttl 1s --no-rate-limits");
    let [mut ada] = site.room().race(["Ada"]);
    ada.play(&THREE_DISKS[..3]);
    let path = format!("/api/races/{}", a_finished_race(&site, "Bob").1["race"].text());
    wait_until("the younger race is deleted", || site.get(&path).status == 404);
    site.flags.clear();
    site.restart(Signal::TERM);
    ada.come_back();
    assert_eq!(ada.welcome["log"].items().len(), 3);
}

#[test]
fn once_everything_has_expired_no_name_is_left() {
    let mut site = Site::start();
    let [mut player] = site.room().race(["Forgettable"]);
    let results = player.finish_the_race();
    player.rename(&json!(0), "Forgettable too");
    site.challenge(json!({"race": results["race"]}));
    site.challenge(solo_run("Forgettable", 100));
    assert!(site.database.dump().contains("Forgettable"));
    site.flags = "--room-ttl 1s --race-ttl 1s".into();
    site.restart(Signal::TERM);
    wait_until("the name is gone", || !site.database.dump().contains("Forgettable"));
}
