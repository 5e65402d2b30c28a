//! Making a league, joining it, and what a member and the owner can change.

use std::collections::HashSet;

use crate::support::*;

const NOON: &str = "2031-03-10T12:00:00Z";
const TODAY: &str = "2031-03-10";

#[test]
fn a_new_league_has_the_defaults_and_refuses_what_it_cannot_play() {
    let site = Site::start();
    let created = site.post("/api/leagues", json!({"name": " The  Office "})).json(201);
    let league = site.existing_league(created["league"].text());
    assert!(created["url"].text().ends_with(&format!("/l/{}", league.id)), "{created}");
    assert_like(
        &league.view(),
        json!({"name": "The Office", "puzzle": "words-medium", "ranking": "fewest", "hints": true, "owner": null}),
    );
    for (setting, value) in [
        ("puzzle", json!("daily-2026-01-01")),
        ("puzzle", json!(WORD_KEY)),
        ("puzzle", json!("hanoi-4:seed")),
        ("ranking", json!("best")),
        ("rivals", json!([1])),
    ] {
        let refused = site.post("/api/leagues", json!({"name": "X", setting: value}));
        assert_mentions(&refused.refused(400, "bad_settings"), setting);
    }
    for body in [json!({}), json!({"name": "x".repeat(41)})] {
        site.post("/api/leagues", body).refused(400, "bad_name");
    }
    for month in ["2031-13", "2031-1", "2031-01-01", "", "-0001-01"] {
        assert_mentions(&league.get(&format!("?month={month}")).refused(400, "bad_message"), "month");
    }
    for month in ["0000-01", "9999-12"] {
        assert_like(&league.get(&format!("?month={month}")).ok(), json!({"month": month, "days": []}));
    }
    let ada = league.join("Ada");
    assert_mentions(&ada.ask("tomorrow").refused(400, "bad_message"), "date");
    for date in ["0000-01-01", "9999-12-31"] {
        ada.ask(date).refused(409, "wrong_phase");
        assert!([404, 409].contains(&ada.get(&format!("/days/{date}")).status));
    }
    site.existing_league(UNKNOWN_ID).get("").refused(404, "not_found");
    assert_eq!(site.get(&format!("/l/{UNKNOWN_ID}")).status, 404);
}

#[test]
fn joins_that_race_make_one_owner_and_200_members_with_names_of_their_own() {
    let site = Site::start();
    let league = site.league(json!({}));
    let join = || league.call("POST", "/members", json!({"name": "Ada"}));
    let replies = all_at_once(15, |_| (0..14).map(|_| join()).collect::<Vec<_>>());
    let (joined, refused): (Vec<_>, Vec<_>) = replies.iter().flatten().partition(|reply| reply.status == 201);
    assert_eq!(
        joined.iter().map(|reply| reply.json(201)["member"].clone()).collect::<HashSet<_>>().len(),
        200
    );
    refused.iter().for_each(|reply| assert_mentions(&reply.refused(409, "room_full"), "200 members"));
    let view = league.view();
    assert_eq!(view["members"].column("name").into_iter().collect::<HashSet<_>>().len(), 200);
    assert_like(&view, json!({"owner": 0, "you": null}));
}

#[test]
fn a_join_whose_answer_was_lost_can_be_repeated() {
    let site = Site::start();
    let league = site.league(json!({}));
    let join = || league.call("POST", "/members", json!({"name": "Ada", "new_token": UNKNOWN_ID})).json(201);
    league.held_by(&join()).call("PATCH", "", json!({"locked": true})).ok();
    assert_eq!(join(), json!({"member": 0, "token": UNKNOWN_ID}));
    assert_eq!(league.view()["members"].items().len(), 1);
}

#[test]
fn only_the_owner_has_the_owner_s_tools() {
    let site = Site::at(NOON, "");
    let league = site.league(json!({}));
    let [ada, bo] = ["Ada", "Bo"].map(|name| league.join(name));
    let foreigner = league.held_by(&json!({"token": site.league(json!({})).join("Eve").token}));
    let before = league.view();
    for (method, rest) in [
        ("PATCH", ""),
        ("DELETE", ""),
        ("GET", "/export.csv"),
        ("PATCH", "/members/0"),
        ("DELETE", "/members/0"),
        ("POST", "/members/0/token"),
        ("PATCH", "/days/2031-03-10/entries/0"),
    ] {
        let body =
            if rest.contains("entries") { json!({"disqualified": true}) } else { json!({"name": "Mine"}) };
        bo.call(method, rest, body.clone()).refused(403, "not_host");
        for stranger in [&league, &foreigner] {
            let reply = stranger.call(method, rest, body.clone());
            reply.refused(401, "bad_token");
            assert_eq!(reply.header("www-authenticate"), "Bearer");
        }
    }
    [&league, &foreigner].iter().for_each(|stranger| drop(stranger.ask(TODAY).refused(401, "bad_token")));
    ada.call("PATCH", "", json!({"name": "New", "owner": 7})).refused(404, "not_found");
    ada.call("PATCH", &format!("/days/{TODAY}/entries/1"), json!({"disqualified": true}))
        .refused(404, "not_found");
    assert_mentions(&ada.call("DELETE", &ada.path(), Value::Null).refused(409, "wrong_phase"), "hand");
    assert_eq!(league.view(), before);

    ada.call("PATCH", &bo.path(), json!({"name": "ada"})).ok();
    bo.call("PATCH", &bo.path(), json!({"name": "Rude"})).refused(403, "not_host");
    ada.call("PATCH", "", json!({"name": "The Office", "locked": true, "owner": bo.member})).ok();
    league.call("POST", "/members", json!({"name": "Cy"})).refused(403, "room_locked");
    ada.call("PATCH", "", json!({"locked": false})).refused(403, "not_host");
    let members = json!([{"name": "Ada"}, {"name": "ada 2", "named_by_owner": true}]);
    assert_like(&ada.view(), json!({"name": "The Office", "owner": 1, "you": 0, "members": members}));

    [&ada, &bo].iter().for_each(|member| drop(member.call("DELETE", &member.path(), Value::Null).ok()));
    assert_like(&league.join("Cy").view(), json!({"owner": 2, "members": [{"name": "Cy"}]}));
}

#[test]
fn a_new_personal_link_takes_over_the_attempt_and_the_old_one_is_void() {
    let site = Site::at(NOON, "");
    let league = site.league(json!({}));
    let [ada, lost] = ["Ada", "Bo"].map(|name| league.join(name));
    let mut old_phone = lost.begin(TODAY);
    old_phone.play(&THREE_DISKS[..3]);
    let bo = league.held_by(&ada.call("POST", &format!("{}/token", lost.path()), json!({})).ok());
    bo.call("POST", &format!("{}/token", bo.path()), json!({"new_token": ada.token}))
        .refused(400, "bad_message");
    lost.ask(TODAY).refused(401, "bad_token");

    let mut new_phone = bo.enter(TODAY);
    old_phone.expect_turned_away("bad_token");
    old_phone.room.socket().refuse(old_phone.hello_again(), "bad_token");
    assert_eq!(new_phone.finish()["moves"], 7);
    assert_eq!(league.table("2031-03"), "1 Bo 1, 2 Ada 0");
}

#[test]
fn one_who_goes_leaves_their_entries_on_show_and_can_start_no_more() {
    let site = Site::at(NOON, "");
    let league = site.league(json!({}));
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| league.join(name));
    finish_in_order(TODAY, [&bo, &ada]);
    let mut waiting = cy.enter(TODAY);
    bo.call("DELETE", &bo.path(), Value::Null).ok();
    ada.call("DELETE", &cy.path(), Value::Null).ok();
    waiting.say("start");
    waiting.expect_turned_away("bad_token");
    bo.get("/me").refused(401, "bad_token");
    ada.call("PATCH", &bo.path(), json!({"name": "Robert"})).ok();
    assert_eq!(league.table("2031-03"), "1 Robert 2, 2 Ada 1");
    assert_like(&league.view()["members"], json!([{"name": "Ada"}, {"name": "Robert", "gone": true}]));
}

#[test]
fn names_stay_text_tokens_stay_secret_and_a_deleted_league_leaves_nothing() {
    let mut site = Site::at(NOON, "");
    let league = site.league(json!({"name": "<b>Forgettable\" {{base}}'); --"}));
    let ada = league.join("=Forgettable,\"1\"");
    let mut client = ada.begin(TODAY);
    let seat_token = client.welcome["token"].text().to_owned();
    client.finish_the_race();
    drop(client);

    let page = site.get(&format!("/l/{}", league.id)).text();
    assert_mentions(
        &page,
        "<title>&lt;b&gt;Forgettable&quot; &#123;&#123;base}}&#39;); -- · Hanoi Race</title>",
    );
    let export = ada.get("/export.csv");
    assert_eq!(
        export.header("content-disposition"),
        "attachment; filename=\"hanoi-race-league-2031-03-10.csv\""
    );
    let row = json!({
        "date": TODAY, "key": "hanoi-3", "member": "0", "name": "'=Forgettable,\"1\"", "status": "finished",
        "points": "1", "moves": "7", "stars": "3", "disqualified": "false",
    });
    assert_like(&export.csv(), json!([row]));
    let everything = [site.database.dump(), site.log(), ada.get("").text(), export.text()].concat();
    assert!(!reveals(&everything, &ada.token) && !reveals(&everything, &seat_token));
    assert!(!reveals(&site.log(), &league.id));

    ada.call("DELETE", "", Value::Null).ok();
    ada.get("").refused(404, "not_found");
    site.flags = "--league-ttl 4s".into();
    site.restart(Signal::TERM);
    wait_until("nothing of the league is left", || !site.database.dump().contains("Forgettable"));
}
