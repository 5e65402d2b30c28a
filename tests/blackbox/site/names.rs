//! Changing a name, and rooms that hand names out.

use crate::support::*;

fn own_name(name: &str) -> Value {
    json!({"type": "rename", "name": name})
}

#[test]
fn anybody_mends_their_own_name_until_the_host_has_mended_it() {
    let mut site = Site::start();
    let room = site.room();
    let mut spectator = room.watch();
    let [mut ada, mut bob, mut cy] = room.race(["Ada", "Bbo", "Cy"]);
    let renamed = json!({"type": "renamed", "player": bob.player, "name": "Bob"});
    assert_eq!(bob.ask(own_name(" Bob "), "renamed"), renamed);
    assert_eq!(spectator.expect("renamed"), renamed);
    assert_eq!(bob.ask(own_name("BOB"), "renamed")["name"], "BOB", "one's own name is not taken");
    assert_eq!(bob.ask(own_name("Ada"), "renamed")["name"], "Ada 2");
    for name in ["", "\u{200b}", &"x".repeat(25)] {
        bob.refuse(own_name(name), "bad_name");
    }
    ada.refuse(json!({"type": "rename", "name": "Nobody", "player": 99}), "not_found");
    assert_eq!(ada.rename(&cy.player, "Cyril"), "Cyril");
    assert_mentions(cy.refuse(own_name("Cy"), "not_host")["message"].text(), "host");
    assert_all_agree(&room, [&mut ada, &mut bob, &mut cy, &mut spectator]);

    site.restart(Signal::TERM);
    [&mut ada, &mut bob, &mut cy].into_iter().for_each(Client::come_back);
    cy.refuse(own_name("Cy"), "not_host");
    assert_eq!(bob.ask(own_name("Bob"), "renamed"), renamed);
    let results = ada.ask(json!({"type": "end"}), "results");
    assert_eq!(results["standings"].column("name"), ["Ada", "Bob", "Cyril"]);
    engine::assert_replays(&site.record(&results), &results);
}

#[test]
fn the_host_takes_a_name_out_of_everything_that_the_room_has_kept_but_its_challenges() {
    let mut site = Site::with("--no-rate-limits");
    let room =
        site.room_with(json!({"match": {"rounds": ["hanoi-3", "hanoi-3", "hanoi-3"], "break_ms": 120_000}}));
    let mut spectator = room.watch();
    let [mut ada, mut rude] = room.race(["Ada", "Obscenity"]);
    rude.finish();
    let won = ada.ask(json!({"type": "resign"}), "results")["race"].text().to_owned();
    ada.see_drop(&mut rude);
    ada.start();
    let missed = ada.ask(json!({"type": "resign"}), "results")["race"].text().to_owned();
    let challenge = site.challenge(json!({"race": won}));
    // The same player's number in another room is somebody else.
    let [bob, mut namesake] = site.room().race(["Bob", "Obscenity"]);
    bob.say("resign");
    let elsewhere = namesake.finish_the_race();

    let of_races = [format!("/api/races/{won}"), format!("/api/races/{missed}"), format!("/replay/{won}")];
    let of_room = ["", "/races", "/bests", "/export.csv", "/export.json"]
        .map(|rest| format!("/api/rooms/{}{rest}", room.watch_id));
    let everywhere = [&of_races[..], &of_room].concat();
    let assert_named = |site: &Site, paths: &[String], name: &str, not: &str| {
        for path in paths {
            let text = site.get(path).text();
            assert!(text.contains(name) && !text.contains(not), "{path}: {text}");
        }
    };
    assert_named(&site, &everywhere, "Obscenity", "Pupil");
    ada.rename(&rude.player, "Interim");
    assert_named(&site, &everywhere, "Interim", "Obscenity");
    ada.ask(json!({"type": "kick", "player": rude.player}), "left");
    ada.rename(&rude.player, "Pupil");
    assert_named(&site, &everywhere, "Pupil", "Interim");
    assert_all_agree(&room, [&mut ada, &mut spectator]);
    let ghosts = |id: &str| site.get(&format!("/api/challenges/{id}")).ok()["ghosts"].column("name");
    assert_eq!(ghosts(&challenge), ["Obscenity"]);
    assert_eq!(ghosts(&site.challenge(json!({"race": won}))), ["Pupil"]);
    assert_eq!(site.record(&elsewhere)["standings"][0]["name"], "Obscenity");

    site.restart(Signal::TERM);
    assert_named(&site, &everywhere, "Pupil", "Obscenity");
    ada.come_back();
    ada.start();
    ada.finish_the_race()["match"]["table"].named("Pupil");

    site.stop_all(Signal::TERM);
    site.database.sql("UPDATE rooms SET active_at = 0");
    site.start_all();
    wait_until("the room is deleted", || site.database.sql("SELECT count(*) FROM rooms") == "0");
    assert_named(&site, &of_races, "Pupil", "Obscenity");
}

#[test]
fn the_host_renames_a_ghost_and_a_racer_who_has_left_in_mid_race() {
    let mut site = Site::start();
    let challenge = site.challenge(solo_run("Rude ghost", 10));
    let room = site.room_with(json!({"challenge": challenge}));
    let [mut ada, leaver] = room.race(["Ada", "Rude leaver"]);
    leaver.say("leave");
    ada.expect("left");
    let ghost = ada.view()["players"].named("Rude ghost")["player"].clone();
    ada.rename(&ghost, "Casper");
    ada.rename(&leaver.player, "Bob");
    site.restart(Signal::TERM);
    ada.come_back();
    let results = ada.finish_the_race();
    ada.start();
    ada.finish_the_race()["standings"].named("Casper");
    for text in [site.record(&results), room.snapshot(), room.csv()].map(|value| value.to_string()) {
        assert!(text.contains("Casper") && text.contains("Bob") && !text.contains("Rude"), "{text}");
    }
    assert_eq!(site.get(&format!("/api/challenges/{challenge}")).ok()["ghosts"][0]["name"], "Rude ghost");
}

#[test]
fn a_room_with_nicknames_names_its_new_seats_and_only_the_host_renames() {
    let site = Site::start();
    let room = site.room();
    let (mut teacher, mut early) = (room.join("Teacher"), room.join("Early"));
    teacher.configure(json!({"nicknames": true}));
    let mut pupils = ["Obscenity", "", "Obscenity"].map(|name| room.join(name));
    let names = room.snapshot()["players"].column("name");
    assert_eq!(names[..2], ["Teacher", "Early"]);
    for (index, name) in names.iter().enumerate().skip(2) {
        let words: Vec<_> = name.text().split(' ').collect();
        assert!(words.len() == 2 && words.iter().all(|word| word.starts_with(char::is_uppercase)), "{name}");
        assert!(!names[..index].contains(name), "{names:?}");
    }
    pupils[0].come_back();
    for seat in [&mut early, &mut pupils[0]] {
        assert_mentions(seat.refuse(own_name("Obscenity"), "not_host")["message"].text(), "host");
    }
    assert_eq!(room.snapshot()["players"].column("name"), names);
    assert_eq!(teacher.ask(own_name("Ms Lovelace"), "renamed")["name"], "Ms Lovelace");
    assert_eq!(teacher.rename(&pupils[1].player, "Bob"), "Bob");
    assert!(teacher.heard().all(|event| !event.to_string().contains("Obscenity")));
}
