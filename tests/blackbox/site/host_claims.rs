//! No room is left without a way to a host, and no stranger comes before a member.

use crate::support::*;

fn claim() -> Value {
    json!({"type": "claim_host"})
}

/// Claims the role until that is no longer refused with `code`.
#[track_caller]
fn claim_once_allowed(player: &mut Client, code: &str) {
    wait_until("the claim is granted", || {
        let answer = player.ask(claim(), "room");
        assert!(answer["type"] == "room" || answer["code"] == code, "{answer}");
        answer["host"] == player.player
    });
}

#[test]
fn a_member_claims_a_room_that_its_host_has_left_and_a_stranger_cannot() {
    let mut site = Site::with("--seat-hold 1ms");
    let room = site.room_with(json!({"auto_start": false}));
    let [teacher, mut ada, mut bob] = ["Teacher", "Ada", "Bob"].map(|name| room.join(name));
    ada.refuse(claim(), "wrong_phase");
    teacher.say("leave");
    bob.wait_for(|room| room["host"].is_null());
    let mut stranger = room.join("Stranger");
    assert_eq!(stranger.welcome["room"]["host"], Value::Null);
    stranger.refuse(claim(), "not_host");

    site.restart(Signal::TERM);
    stranger.come_back();
    assert_eq!(stranger.welcome["room"]["host"], Value::Null);
    stranger.refuse(claim(), "not_host");
    bob.come_back();
    assert_eq!(bob.ask(claim(), "room")["host"], bob.player);
    ada.come_back();
    ada.refuse(claim(), "wrong_phase");
    bob.start();
    assert_all_agree(&room, [&mut ada, &mut bob, &mut stranger]);
}

#[test]
fn a_stranger_gets_the_role_once_the_members_have_stayed_away_or_left() {
    let site = Site::with("--host-hold 1ms");
    let room = site.room_with(json!({"auto_start": false}));
    let [teacher, mut ada] = ["Teacher", "Ada"].map(|name| room.join(name));
    teacher.say("leave");
    ada.wait_for(|room| room["host"].is_null());
    let mut stranger = room.join("Stranger");
    stranger.refuse(claim(), "not_host");
    stranger.see_drop(&mut ada);
    claim_once_allowed(&mut stranger, "not_host");

    stranger.ask(json!({"type": "kick", "player": ada.player}), "left");
    stranger.say("leave");
    stranger.closed();
    let newcomer = room.join("Newcomer");
    assert_eq!(newcomer.welcome["room"]["host"], newcomer.player);
}

#[test]
fn a_member_who_is_away_when_the_host_leaves_still_comes_before_a_stranger() {
    let site = Site::start();
    let room = site.room();
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| room.join(name));
    ada.see_drop(&mut bob);
    ada.say("leave");
    ada.closed();
    let mut stranger = room.join("Stranger");
    stranger.refuse(json!({"type": "configure", "settings": {"locked": true}}), "not_host");
    bob.come_back();
    bob.wait_for(|room| room["host"] == 1);
}

#[test]
fn a_pupil_stands_in_for_a_teacher_who_has_long_been_away_until_the_teacher_is_back() {
    let mut site = Site::start();
    let room = site.room_with(json!({"auto_start": false}));
    let [mut teacher, mut pupil] = room.race(["Teacher", "Pupil"]);
    teacher.rename(&pupil.player, "Mended");
    pupil.see_drop(&mut teacher);
    assert_mentions(pupil.refuse(claim(), "wrong_phase")["message"].text(), "7 days");

    site.flags = "--host-hold 1ms --restart-grace 0s".into();
    site.restart(Signal::TERM);
    pupil.come_back();
    assert_eq!(pupil.welcome["room"]["host"], teacher.player, "nobody is promoted unasked");
    claim_once_allowed(&mut pupil, "wrong_phase");
    for tool in ["rename", "disqualify", "kick"] {
        pupil.refuse(json!({"type": tool, "player": teacher.player, "name": "Rude"}), "not_host");
    }
    assert_like(&pupil.ask(json!({"type": "end"}), "results"), json!({"number": 1}));
    pupil.refuse(json!({"type": "disqualify", "player": 1}), "not_host");
    pupil.refuse(json!({"type": "rename", "name": "Rude"}), "not_host");
    pupil.configure(json!({"puzzle": "hanoi-4"}));
    teacher.come_back();
    pupil.wait_for(|room| room["host"] == 0);
    pupil.refuse(json!({"type": "start"}), "not_host");
    pupil.refuse(claim(), "wrong_phase");
    teacher.start();
}

#[test]
fn a_teacher_whose_browser_was_wiped_gets_back_into_a_locked_room_that_is_deserted() {
    let site = Site::with("--host-hold 1ms");
    let room = site.room_with(json!({"auto_start": false}));
    let [mut teacher, mut pupil] = ["Teacher", "Pupil"].map(|name| room.join(name));
    teacher.configure(json!({"locked": true}));
    pupil.see_drop(&mut teacher);
    room.refuse_join("Teacher", "room_locked");
    pupil.cut();
    let hello = json!({"type": "join", "name": "Teacher", "new_token": UNKNOWN_ID});
    wait_until("the lock gives way", || room.socket().ask(hello.clone(), "welcome")["code"] != "room_locked");
    let mut wiped = room.enter(hello);
    room.refuse_join("Stranger", "room_locked");
    claim_once_allowed(&mut wiped, "not_host");
    wiped.configure(json!({"locked": false}));
    wiped.start();
}
