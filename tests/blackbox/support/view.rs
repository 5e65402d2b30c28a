//! What each event does to a snapshot, written from the protocol and not from the server.

use super::{Json, Value, engine, json};

/// Applies an event that the client seated as `me` has read. A gap or a repeat fails the test.
pub fn apply(room: &mut Value, event: &Value, me: &Value) {
    match event["type"].text() {
        "presence" => seat(room, event),
        "left" => players(room).retain(|player| player["player"] != event["player"]),
        "room" => copy(event, room, &["host", "settings", "spectators", "next_puzzle"]),
        "saving" => room["saving_delayed"] = event["delayed"].clone(),
        "countdown" => count_down(room, event),
        "started" => start(room, event),
        "moved" => play(subject(room, event), event, me),
        "hinted" => subject(room, event)["hinted"] = json!(true),
        "finished" => {
            let finisher = subject(room, event);
            assert_eq!(finisher["status"], "racing", "{event} for {finisher}");
            assert!(engine::is_won(&finisher["board"]), "{event} for {finisher}");
            finisher["status"] = json!("finished");
            copy(event, finisher, &["stars"]);
        }
        "resigned" => subject(room, event)["status"] = json!("resigned"),
        "last_call" => room["race"]["last_call"] = event["ms"].clone(),
        "results" => conclude(room, event),
        "next_round" => room["next_round_in_ms"] = event["starts_in_ms"].clone(),
        "match" => (room["match"], room["next_round_in_ms"]) = (without_type(event), Value::Null),
        _ => {}
    }
}

fn seat(room: &mut Value, presence: &Value) {
    if !players(room).iter().any(|player| player["player"] == presence["player"]) {
        let mut newcomer = json!({"player": presence["player"], "score": {"wins": 0, "stars": 0}});
        clear_race(&mut newcomer);
        players(room).push(newcomer);
        players(room).sort_by_key(|player| player["player"].number());
    }
    let fields = ["name", "connected", "ready", "out", "bot", "ghost", "self_reported"];
    copy(presence, subject(room, presence), &fields);
    if !presence["level"].is_null() {
        copy(presence, subject(room, presence), &["level"]);
    }
}

fn count_down(room: &mut Value, countdown: &Value) {
    room["phase"] = json!("countdown");
    room["race"] = json!({"race": countdown["race"], "starts_in_ms": countdown["starts_in_ms"]});
    for player in players(room) {
        clear_race(player);
        player["ready"] = json!(false);
        if countdown["racers"].items().contains(&player["player"]) {
            player["status"] = json!("racing");
        }
    }
    (room["match"], room["next_round_in_ms"]) = (countdown["match"].clone(), Value::Null);
    // An older node sends none.
    for wait in countdown["waits"].as_array().into_iter().flatten() {
        subject(room, wait)["wait_ms"] = wait["ms"].clone();
    }
}

fn start(room: &mut Value, started: &Value) {
    assert_eq!(room["phase"], "countdown", "{started}");
    room["phase"] = json!("racing");
    room["race"] = json!({"ms": 0, "last_call": null});
    copy(started, room, &["next_puzzle"]);
    copy(started, &mut room["race"], &["race", "board", "par", "daily", "puzzle", "shortest"]);
    for racer in players(room).iter_mut().filter(|player| !player["status"].is_null()) {
        copy(started, racer, &["board"]);
    }
}

fn play(racer: &mut Value, moved: &Value, me: &Value) {
    let acknowledged_again = moved["player"] == *me && moved["n"].number() <= racer["moves"].number();
    if acknowledged_again {
        return;
    }
    assert_eq!(moved["n"], racer["moves"].number() + 1, "{moved} for {racer}");
    assert!(moved["ms"].number() >= racer["ms"].number(), "time went back: {moved} for {racer}");
    racer["board"] = engine::after(&racer["board"], &[engine::step_of(moved)]);
    racer["moves"] = moved["n"].clone();
    copy(moved, racer, &["ms"]);
}

fn conclude(room: &mut Value, event: &Value) {
    assert_eq!(room["phase"], "racing", "{event}");
    room["phase"] = json!("results");
    for standing in event["standings"].items() {
        let Some(player) = players(room).iter_mut().find(|player| player["player"] == standing["player"])
        else {
            continue;
        };
        copy(standing, player, &["status"]);
        if standing["ghost"] == false {
            let won = standing["status"] == "finished" && standing["rank"] == 1;
            let wins = player["score"]["wins"].number() + u64::from(won);
            let stars = player["score"]["stars"].number() + standing["stars"].number();
            player["score"] = json!({"wins": wins, "stars": stars});
        }
    }
    copy(event, room, &["match"]);
    let history = room["history"].as_array_mut().unwrap();
    history.insert(0, without_type(event));
    history.truncate(5);
}

fn without_type(event: &Value) -> Value {
    let mut fields = event.clone();
    fields.as_object_mut().unwrap().remove("type");
    fields
}

fn clear_race(player: &mut Value) {
    let blank = json!({"status": null, "moves": 0, "ms": 0, "hinted": false, "board": null, "stars": 0, "wait_ms": 0});
    player.as_object_mut().unwrap().extend(blank.as_object().unwrap().clone());
}

fn players(room: &mut Value) -> &mut Vec<Value> {
    room["players"].as_array_mut().unwrap()
}

fn subject<'a>(room: &'a mut Value, event: &Value) -> &'a mut Value {
    let found = players(room).iter_mut().find(|player| player["player"] == event["player"]);
    found.unwrap_or_else(|| panic!("{event} is about nobody in the room"))
}

fn copy(from: &Value, to: &mut Value, fields: &[&str]) {
    for field in fields {
        to[field] = from[field].clone();
    }
}
