//! The host's tools, and who holds them.

use super::rooms::bad_settings;
use crate::support::*;

#[test]
fn only_the_host_has_the_tools() {
    let site = Site::start();
    let room = site.room();
    let (_ada, mut bob) = (room.join("Ada"), room.join("Bob"));
    let before = room.snapshot();
    for command in [
        json!({"type": "start"}),
        json!({"type": "end"}),
        json!({"type": "configure", "settings": {"locked": true}}),
        json!({"type": "kick", "player": 0}),
        json!({"type": "make_host", "player": 1}),
        json!({"type": "rename", "name": "Eve", "player": 0}),
        json!({"type": "disqualify", "player": 0}),
    ] {
        bob.refuse(command, "not_host");
    }
    assert_eq!(room.snapshot(), before);
}

#[test]
fn a_teacher_runs_thirty_pupils_through_five_races_and_takes_the_results_away() {
    let site = Site::start();
    let room = site.room_with(json!({"auto_start": false}));
    let mut teacher = room.join("Teacher");
    teacher.sit_out();
    let mut pupils: Vec<_> = (1..=30).map(|number| room.join(&format!("Pupil {number}"))).collect();
    teacher.configure(json!({"locked": true}));
    pupils.iter().for_each(Client::ready);
    teacher.wait_for(|room| room["players"].items()[1..].iter().all(|pupil| pupil["ready"] == true));
    assert_eq!(room.snapshot()["phase"], "lobby");
    for round in 1..=5 {
        teacher.configure(json!({"puzzle": format!("hanoi-3:round{round}")}));
        teacher.start();
        for pupil in &mut pupils {
            pupil.expect("started");
            pupil.send_the_rest();
        }
        assert_eq!(teacher.expect("results")["standings"].column("status"), ["finished"; 30]);
    }
    assert_eq!(room.get("/export.csv").text().lines().count(), 1 + 5 * 30);
}

#[test]
fn a_start_needs_a_racer_and_an_end_needs_a_race() {
    let site = Site::start();
    let mut ada = site.room().join("Ada");
    ada.refuse(json!({"type": "end"}), "wrong_phase");
    ada.sit_out();
    ada.refuse(json!({"type": "start"}), "wrong_phase");
    ada.send(json!({"type": "sit_out", "out": false}));
    ada.start();
    ada.refuse(json!({"type": "start"}), "wrong_phase");
    ada.finish_the_race();
    ada.refuse(json!({"type": "end"}), "wrong_phase");
}

#[test]
fn the_host_starts_and_ends_without_one_who_walked_away() {
    let site = Site::start();
    let [mut ada, _idle] = site.room().race(["Ada", "Idle"]);
    ada.finish();
    ada.say("end");
    assert_eq!(ada.expect("results")["standings"].column("status"), ["finished", "timed_out"]);
}

#[test]
fn settings_change_between_races_and_the_rest_stay() {
    let site = Site::start();
    let room = site.room_with(json!({"hints": false}));
    let (mut ada, mut spectator) = (room.join("Ada"), room.watch());
    ada.configure(json!({"puzzle": "hanoi-5:demo", "ranking": "fewest"}));
    let settings = json!({"puzzle": "hanoi-5:demo", "ranking": "fewest", "hints": false, "countdown_ms": 0});
    spectator.expect_like(json!({"type": "room", "settings": settings}));
    assert_like(&ada.start(), json!({"board": {"pegs": [[5], [1, 2, 4], [3]]}, "par": 23}));
    assert_eq!(ada.finish_the_race()["ranking"], "fewest");
}

#[test]
fn only_the_lock_changes_during_a_race() {
    let site = Site::start();
    let room = site.room();
    let [mut ada] = room.race(["Ada"]);
    ada.refuse(json!({"type": "configure", "settings": {"hints": false, "locked": true}}), "wrong_phase");
    assert_like(&room.snapshot()["settings"], json!({"hints": true, "locked": false}));
    ada.configure(json!({"locked": true}));
}

#[test]
fn one_bad_setting_is_named_and_none_changes() {
    let site = Site::start();
    let room = site.room();
    let mut ada = room.join("Ada");
    let before = room.snapshot();
    for (name, value) in bad_settings() {
        let mut settings = json!({"hints": false});
        settings[name] = value;
        let error = ada.refuse(json!({"type": "configure", "settings": settings}), "bad_settings");
        assert_mentions(error["message"].text(), name);
    }
    assert_eq!(room.snapshot(), before);
}

#[test]
fn a_locked_room_gives_no_new_seats_but_lets_its_own_back_and_spectators_in() {
    let site = Site::start();
    let room = site.room();
    let (mut ada, mut bob) = (room.join("Ada"), room.join("Bob"));
    ada.configure(json!({"locked": true}));
    room.refuse_join("Eve", "room_locked");
    bob.come_back();
    room.watch();
    ada.configure(json!({"locked": false}));
    room.join("Cy");
}

#[test]
fn a_kicked_racer_is_told_resigns_and_cannot_come_back() {
    let site = Site::start();
    let room = site.room();
    let [mut ada, mut eve] = room.race(["Ada", "Eve"]);
    ada.send(json!({"type": "kick", "player": eve.player}));
    assert_eq!(eve.expect_turned_away("kicked"), Some(1000));
    assert_eq!(ada.expect("left")["player"], eve.player);
    room.socket().refuse(eve.hello_again(), "bad_token");
    assert_eq!(ada.finish_the_race()["standings"].named("Eve")["status"], "resigned");
}

#[test]
fn the_tools_need_a_real_seat() {
    let site = Site::start();
    let room = site.room();
    let mut ada = room.join("Ada");
    for tool in ["kick", "make_host"] {
        ada.refuse(json!({"type": tool, "player": 99}), "not_found");
    }
    assert_like(&room.snapshot(), json!({"host": 0, "players": [{"name": "Ada"}]}));
}

#[test]
fn the_role_is_handed_over_for_good() {
    let site = Site::start();
    let room = site.room();
    let (mut ada, mut bob) = (room.join("Ada"), room.join("Bob"));
    ada.send(json!({"type": "make_host", "player": bob.player}));
    bob.wait_for(|room| room["host"] == 1);
    ada.come_back();
    ada.refuse(json!({"type": "start"}), "not_host");
    bob.start();
}

#[test]
fn the_longest_seated_takes_over_from_a_host_who_leaves() {
    let site = Site::start();
    let room = site.room();
    let [ada, mut bob, _cy] = ["Ada", "Bob", "Cy"].map(|name| room.join(name));
    ada.say("leave");
    bob.wait_for(|room| room["host"] == 1);
    bob.start();
}

#[test]
fn the_longest_seated_stands_in_until_the_host_returns() {
    let site = Site::with("--host-grace 300ms");
    let room = site.room();
    let [mut ada, mut bob, _cy] = ["Ada", "Bob", "Cy"].map(|name| room.join(name));
    let dropped = std::time::Instant::now();
    ada.cut();
    bob.wait_for(|room| room["host"] == 1);
    assert!(dropped.elapsed().as_millis() >= 295, "{:?}", dropped.elapsed());
    bob.configure(json!({"hints": false}));
    ada.come_back();
    bob.wait_for(|room| room["host"] == 0);
    bob.refuse(json!({"type": "start"}), "not_host");
}

#[test]
fn no_pupil_stands_in_for_a_teacher() {
    let site = Site::with("--host-grace 100ms");
    let room = site.room_with(json!({"auto_start": false}));
    let [mut teacher, mut pupil] = room.race(["Teacher", "Pupil"]);
    teacher.cut();
    pupil.expect_like(json!({"type": "presence", "player": 0, "connected": false}));
    room.wait_past(&room.snapshot()["race"]);
    pupil.refuse(json!({"type": "end"}), "not_host");
    teacher.come_back();
    teacher.say("leave");
    pupil.wait_for(|room| room["host"].is_null());
    pupil.refuse(json!({"type": "end"}), "not_host");
}
