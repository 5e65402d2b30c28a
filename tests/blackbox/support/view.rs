//! What each event does to a snapshot, written from the protocol and not from the server.

use super::{Json, Value, engine, json};

/// Applies an event that the client seated as `me` has read. A gap or a repeat fails the test.
pub fn apply(room: &mut Value, event: &Value, me: &Value) {
    match event["type"].text() {
        "presence" => seat(room, event),
        "left" => unseat(room, event),
        "room" => copy(event, room, &["host", "settings", "spectators", "next_puzzle"]),
        "saving" => room["saving_delayed"] = event["delayed"].clone(),
        "countdown" => count_down(room, event),
        "started" => start(room, event, me),
        "moved" => play(subject(room, event), event, me),
        "progress" => {
            assert!(is_hidden(room, event, me), "{event} in place of a move that may be seen");
            count_move(subject(room, event), event);
        }
        "hinted" => subject(room, event)["hinted"] = json!(true),
        "finished" => {
            let is_hidden = is_hidden(room, event, me);
            let finisher = subject(room, event);
            assert_eq!(finisher["status"], "racing", "{event} for {finisher}");
            assert!(is_hidden || engine::is_won(&finisher["board"]), "{event} for {finisher}");
            finisher["status"] = json!("finished");
            copy(event, finisher, &["stars"]);
        }
        "resigned" => subject(room, event)["status"] = json!("resigned"),
        "disqualified" => disqualify(room, event),
        "last_call" => room["race"]["last_call"] = event["ms"].clone(),
        "results" => conclude(room, event),
        "amended" => amend(room, &event["results"]),
        "renamed" => rename(room, event),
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

fn unseat(room: &mut Value, left: &Value) {
    let gone = row_of(left, &room["players"]).cloned();
    players(room).retain(|player| player["player"] != left["player"]);
    let keeps_a_place = |gone: &Value| gone["status"] == "finished" && gone["disqualified"] != true;
    if let Some(mut gone) = gone.filter(|gone| room["phase"] == "racing" && keeps_a_place(gone)) {
        let seatless =
            json!({"connected": false, "ready": false, "out": false, "score": {"wins": 0, "stars": 0}});
        copy(&seatless, &mut gone, &["connected", "ready", "out", "score"]);
        let departed = room.as_object_mut().unwrap().entry("departed").or_insert(json!([]));
        let departed = departed.as_array_mut().unwrap();
        departed.push(gone);
        departed.sort_by_key(|gone| gone["player"].number());
    }
}

fn disqualify(room: &mut Value, event: &Value) {
    if let Some(player) = players(room).iter_mut().find(|player| player["player"] == event["player"]) {
        strike_out(player);
    }
    if let Some(Value::Array(mut departed)) = room.as_object_mut().unwrap().remove("departed") {
        departed.retain(|gone| gone["player"] != event["player"]);
        if !departed.is_empty() {
            room["departed"] = departed.into();
        }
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

fn start(room: &mut Value, started: &Value, me: &Value) {
    assert_eq!(room["phase"], "countdown", "{started}");
    room["phase"] = json!("racing");
    room["race"] = json!({"ms": 0, "last_call": null});
    copy(started, room, &["next_puzzle"]);
    copy(started, &mut room["race"], &["race", "board", "par", "daily", "puzzle", "shortest"]);
    for racer in players(room).clone() {
        if !racer["status"].is_null() && !is_hidden(room, &racer, me) {
            copy(started, subject(room, &racer), &["board"]);
        }
    }
}

/// Whether a race keeps the moves of the player that `about` names from `me`.
fn is_hidden(room: &Value, about: &Value, me: &Value) -> bool {
    room["settings"]["covered"] == true && about["player"] != *me
}

fn play(racer: &mut Value, moved: &Value, me: &Value) {
    let acknowledged_again = moved["player"] == *me && moved["n"].number() <= racer["moves"].number();
    if acknowledged_again {
        return;
    }
    assert!(!racer["board"].is_null(), "{moved} gives away the hidden board of {racer}");
    count_move(racer, moved);
    racer["board"] = engine::after(&racer["board"], &[engine::step_of(moved)]);
}

fn count_move(racer: &mut Value, moved: &Value) {
    assert_eq!(moved["n"], racer["moves"].number() + 1, "{moved} for {racer}");
    assert!(moved["ms"].number() >= racer["ms"].number(), "time went back: {moved} for {racer}");
    racer["moves"] = moved["n"].clone();
    copy(moved, racer, &["ms"]);
}

fn conclude(room: &mut Value, event: &Value) {
    assert_eq!(room["phase"], "racing", "{event}");
    room["phase"] = json!("results");
    room.as_object_mut().unwrap().remove("departed");
    add_scores(room, event, 1);
    show(room, event);
    let history = room["history"].as_array_mut().unwrap();
    history.insert(0, without_type(event));
    history.truncate(5);
}

fn amend(room: &mut Value, results: &Value) {
    let replaced = std::mem::replace(&mut room["history"][0], results.clone());
    assert_eq!(replaced["race"], results["race"], "only the latest results are amended");
    add_scores(room, &replaced, -1);
    add_scores(room, results, 1);
    // In a countdown, the players and the match already belong to the next race.
    if room["phase"] == "results" {
        show(room, results);
    }
}

fn show(room: &mut Value, results: &Value) {
    for player in players(room) {
        let Some(standing) = row_of(player, &results["standings"]) else { continue };
        copy(standing, player, &["status"]);
        if standing["disqualified"] == true {
            strike_out(player);
        }
        if let Some(last) = row_of(player, &results["boards"]) {
            copy(last, player, &["board"]);
        }
    }
    copy(results, room, &["match"]);
}

fn add_scores(room: &mut Value, results: &Value, sign: i64) {
    let is_alone = results["standings"].items().len() == 1;
    for player in players(room).iter_mut().filter(|player| player["ghost"] == false) {
        let Some(standing) = row_of(player, &results["standings"]) else { continue };
        let won =
            standing["status"] == "finished" && standing["rank"] == 1 && standing["disqualified"] != true;
        let total =
            |field: &str, gain: u64| player["score"][field].as_i64().unwrap_or(0) + sign * gain as i64;
        let (wins, stars) = (total("wins", won.into()), total("stars", standing["stars"].number()));
        player["score"] = match total("alone", (won && is_alone).into()) {
            0 => json!({"wins": wins, "stars": stars}),
            alone => json!({"wins": wins, "stars": stars, "alone": alone}),
        };
    }
}

fn strike_out(player: &mut Value) {
    (player["disqualified"], player["stars"]) = (json!(true), json!(0));
}

/// Changes the name wherever the player has one, however deep that is.
fn rename(value: &mut Value, renamed: &Value) {
    if value["player"] == renamed["player"] && value["name"].is_string() {
        copy(renamed, value, &["name"]);
    }
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| rename(field, renamed)),
        Value::Array(items) => items.iter_mut().for_each(|item| rename(item, renamed)),
        _ => {}
    }
}

fn row_of<'a>(player: &Value, rows: &'a Value) -> Option<&'a Value> {
    rows.as_array()?.iter().find(|row| row["player"] == player["player"])
}

fn without_type(event: &Value) -> Value {
    let mut fields = event.clone();
    fields.as_object_mut().unwrap().remove("type");
    fields
}

fn clear_race(player: &mut Value) {
    let blank = json!({"status": null, "moves": 0, "ms": 0, "hinted": false, "board": null, "stars": 0, "wait_ms": 0});
    player.as_object_mut().unwrap().extend(blank.as_object().unwrap().clone());
    player.as_object_mut().unwrap().remove("disqualified");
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
