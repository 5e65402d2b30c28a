//! A league from day to day, on a clock that the test sets.

use crate::support::*;

fn streaks(league: &League) -> Value {
    let view = league.view();
    view["members"].items().iter().map(|one| json!([one["streak"], one["best_streak"]])).collect()
}

#[test]
fn a_league_goes_on_across_midnights_and_a_month_s_end() {
    let mut site = Site::at("2031-01-30T12:00:00Z", "");
    let league = site.league(json!({}));
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| league.join(name));
    finish_in_order("2031-01-30", [&ada, &bo]);
    assert_eq!(league.table("2031-01"), "1 Ada 2, 2 Bo 1, 3 Cy 0");
    assert_like(
        &cy.get("/me").ok(),
        json!({"name": "The Family", "waiting": ["2031-01-30"], "under_way": []}),
    );

    site.set_clock("2031-01-31T00:00:01Z");
    assert_like(&cy.get("/me").ok(), json!({"today": "2031-01-31", "waiting": ["2031-01-31", "2031-01-30"]}));
    assert_eq!(streaks(&league), json!([[1, 1], [1, 1], [0, 0]]), "today can still be played");
    let mut late = cy.begin("2031-01-30");
    late.ask(json!({"type": "resign"}), "results");
    finish_in_order("2031-01-31", [&bo, &ada]);
    assert_eq!(league.table("2031-01"), "1 Ada 4, 1 Bo 4, 3 Cy 0");

    site.set_clock("2031-02-01T00:00:01Z");
    assert_mentions(&ada.ask("2031-01-30").refused(409, "wrong_phase"), "closed");
    assert_mentions(&ada.ask("2031-02-02").refused(409, "wrong_phase"), "not out yet");
    assert_like(
        &league.view(),
        json!({
            "today": "2031-02-01", "month": "2031-02", "next_at": "2031-02-02T00:00:00Z", "champions": [],
            "days": [{"date": "2031-02-01", "open": true, "entries": []}],
            "open_days": [{"date": "2031-02-01"}, {"date": "2031-01-31", "closes_at": "2031-02-02T00:00:00Z"}],
        }),
    );
    finish_in_order("2031-02-01", [&ada]);
    let mut last = cy.begin("2031-01-31");
    last.send_moves(&THERE_AND_BACK.repeat(2));

    site.set_clock("2031-02-02T00:00:01Z");
    assert_like(&league.view(), json!({"champions": [], "open_days": [{}, {}, {"open": false}]}));
    assert_eq!(cy.get("/me").ok()["under_way"], json!(["2031-01-31"]));
    assert_eq!(cy.ask("2031-01-31").ok()["room"], last.room.id);
    last.finish_the_race();
    cy.ask("2031-01-31").refused(409, "wrong_phase");
    assert_eq!(league.table("2031-01"), "1 Ada 5, 1 Bo 5, 3 Cy 1");
    assert_eq!(league.table("2031-02"), "1 Ada 1, 2 Bo 0, 2 Cy 0");
    let champions = json!([{"month": "2031-01", "members": [0, 1], "points": 5}]);
    assert_eq!(league.view()["champions"], champions);
    assert_eq!(streaks(&league), json!([[3, 3], [2, 2], [1, 1]]));

    site.set_clock("2031-02-03T00:00:01Z");
    for _ in ["made", "stored"] {
        assert_eq!(league.view()["champions"], champions);
        assert_eq!(streaks(&league), json!([[3, 3], [0, 2], [0, 1]]));
        assert_eq!(site.database.sql("SELECT month FROM league_months"), "2031-01");
        site.restart(Signal::KILL);
    }

    let strike =
        |disqualified| ada.call("PATCH", "/days/2031-01-31/entries/0", json!({"disqualified": disqualified}));
    strike(true).ok();
    assert_eq!(league.table("2031-01"), "1 Bo 4, 2 Ada 3, 3 Cy 1");
    assert_eq!(league.view()["champions"][0]["members"], json!([1]));
    assert_eq!(streaks(&league)[0], json!([1, 1]));
    strike(false).ok();
    assert_eq!(league.view()["champions"], champions);
    site.set_clock("2031-03-01T00:00:01Z");
    strike(true).refused(409, "wrong_phase");
}

#[test]
fn a_month_that_a_wrong_clock_ended_early_goes_on_when_the_clock_is_back() {
    let (site, date) = (Site::at("2031-01-31T12:00:00Z", ""), "2031-01-31");
    let league = site.league(json!({}));
    let [ada, bo] = ["Ada", "Bo"].map(|name| league.join(name));
    let mut slow = ada.begin(date);
    slow.send_moves(&THERE_AND_BACK);
    slow.finish_the_race();
    bo.ask(date).ok();
    let champions_later = || {
        site.set_clock("2031-02-10T12:00:00Z");
        league.view()["champions"][0]["members"].clone()
    };
    assert_eq!(champions_later(), json!([0]));
    site.set_clock("2031-01-31T12:05:00Z");
    assert_eq!(league.view()["champions"], json!([]));
    finish_in_order(date, [&bo]);
    assert_eq!(champions_later(), json!([1]));
}

#[test]
fn a_board_is_a_secret_until_one_has_played_it_or_nobody_can() {
    let site = Site::at("2031-03-10T23:00:00Z", "");
    let (league, date) = (site.league(json!({"puzzle": "words-easy"})), "2031-03-10");
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| league.join(name));
    let mut unstarted = cy.enter(date);
    let results = ada.begin(date).finish_the_race();
    let (key, words) = (results["key"].text(), &results["boards"][0]["board"]);
    let mut secrets = vec![key.split_once(':').unwrap().1, results["race"].text()];
    // A board can be dealt with a word in place.
    let dealt = site.record(&results)["board"].to_string();
    let found = words["tubes"].items().iter().map(Json::text);
    secrets.extend(found.filter(|word| word.len() == 4 && !dealt.contains(word)));
    let assert_hidden = |text: String| {
        assert_eq!(secrets.iter().find(|secret| text.contains(**secret)), None, "{text}");
    };
    let assert_hidden_from = |asker: &League| {
        assert_hidden(asker.get("").text());
        assert_like(&asker.day(date), json!({"revealed": false, "key": null, "par": results["par"]}));
        for rest in ["", "/review/0"] {
            asker.get(&format!("/days/{date}{rest}")).refused(409, "wrong_phase");
        }
    };
    assert_like(&ada.day(date), json!({"key": key, "entries": [{"race": results["race"], "board": words}]}));
    let impostor = league.held_by(&json!({"token": UNKNOWN_ID}));
    [&league, &bo, &cy, &impostor].into_iter().for_each(assert_hidden_from);
    assert_hidden(site.get(&format!("/l/{}", league.id)).text());
    ada.call("PATCH", "", json!({"owner": bo.member})).ok();
    assert_hidden(bo.get("/export.csv").text());

    let mut racing = bo.begin(date);
    racing.expect_like(json!({"type": "finished", "player": 1}));
    assert_hidden(racing.heard().map(Value::to_string).collect::<String>() + &racing.room.get("").text());
    assert_like(&racing.room.snapshot()["settings"], json!({"puzzle": "words-easy", "challenge": null}));
    let under_way = json!({"member": 1, "status": "racing", "points": null, "race": null});
    assert_like(&bo.day(date)["entries"], json!([{"points": 1, "race": null, "stars": 3}, under_way]));

    site.set_clock("2031-03-12T00:00:01Z");
    assert_mentions(unstarted.refuse(json!({"type": "start"}), "wrong_phase")["message"].text(), "closed");
    [&league, &bo, &cy].into_iter().for_each(assert_hidden_from);
    assert_eq!(racing.ask(json!({"type": "resign"}), "results")["key"], key);
    assert_like(
        &league.day(date),
        json!({"open": false, "key": key, "entries": [{"points": 2}, {"points": 0}]}),
    );
    let record = league.get(&format!("/days/{date}")).ok();
    assert_like(&record, json!({"key": key, "standings": [{"name": "Ada"}, {"name": "Bo", "log": []}]}));
    assert_eq!(engine::after(&record["board"], &engine::route_of(&record["standings"][0]["log"])), *words);
    assert_eq!(league.get(&format!("/days/{date}/review/0")).ok()["left"][0], results["shortest"]);
}

#[test]
fn each_date_and_each_league_has_a_board_of_its_own_unless_it_plays_the_daily() {
    let site = Site::at("2031-03-10T12:00:00Z", "");
    let dates = ["2031-03-09", "2031-03-10"];
    let members = ["words-medium", "words-medium", "daily"]
        .map(|puzzle| site.league(json!({"puzzle": puzzle})).join("Ada"));
    let [yesterday, today] = dates.map(|date| {
        begin_together(date, members.each_ref()).map(|mut one| one.ask(json!({"type": "resign"}), "results"))
    });
    let keys: std::collections::HashSet<_> = yesterday.iter().chain(&today).map(|one| &one["key"]).collect();
    assert_eq!(keys.len(), 6);
    for (date, [secret, _, public]) in dates.into_iter().zip([yesterday, today]) {
        let daily = site.get(&format!("/api/daily?date={date}")).ok();
        let key = format!("{}:{}", daily["puzzle_id"].text(), daily["seed"].text());
        assert_like(&public, json!({"key": key, "daily": date}));
        assert_eq!(secret["daily"], Value::Null);
    }
}

#[test]
fn entries_outlive_their_rooms_and_races_and_an_unused_league_leaves_nothing() {
    let (mut site, date) = (Site::at("2031-03-10T12:00:00Z", "--no-rate-limits"), "2031-03-10");
    let league = site.league(json!({"name": "Forgettable league"}));
    let [ada, bo] = ["Forgettable", "Bo"].map(|name| league.join(name));
    finish_in_order(date, [&ada]);
    let (before, unused) = (ada.view(), bo.ask(date).ok());
    site.flags += " --room-ttl 1s --race-ttl 1s";
    site.restart(Signal::TERM);
    let rows = "SELECT (SELECT count(*) FROM rooms) + (SELECT count(*) FROM races)";
    wait_until("rooms and races expire", || site.database.sql(rows) == "0");
    site.flags.clear();
    site.restart(Signal::TERM);

    assert_eq!(ada.view(), before);
    assert_eq!(ada.get(&format!("/days/{date}")).ok()["standings"][0]["log"].items().len(), 7);
    ada.room_of(&ada.ask(date).ok()).socket().expect_turned_away("room_not_found");
    assert_eq!(bo.ask(date).ok(), unused);
    let mut racing = bo.begin(date);
    assert_like(racing.welcome["room"]["players"].named("Forgettable"), json!({"ghost": true}));

    let younger = site.league(json!({}));
    site.flags = "--league-ttl 1s --no-rate-limits".into();
    site.restart(Signal::TERM);
    wait_until("the younger league expires", || younger.get("").status == 404);
    racing.come_back();
    racing.finish_the_race();
    drop(racing);
    wait_until("nothing of the league is left", || !site.database.dump().contains("Forgettable"));
    ada.get("").refused(404, "not_found");
}
