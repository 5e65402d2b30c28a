//! Short runs of `loadtest` against the real server, which `HANOI_RACE_BIN` names.
//! They check correctness, and never speed.

mod support;
mod tampering_proxy;

use serde_json::{Value, json};

use crate::support::{Server, loadtest, loadtest_with, server_binary};
use crate::tampering_proxy::tampering_proxy;

const SMALL_WORKLOAD: &str = "--rooms 4 --players 3 --spectators 2 --rate 20 --warm-up 0s --patience 2m";

fn count(report: &Value, what: &str) -> u64 {
    report["counts"][what].as_u64().unwrap_or(0)
}

#[tokio::test]
async fn both_games_with_churn_slow_readers_and_a_storm_lose_nothing() {
    let server = Server::start().await;
    let churn = "--slow-readers 1 --stall 1s --churn 10 --room-life 2s --reconnect-storm --history 2";
    let command = format!("run mixed --url {} {SMALL_WORKLOAD} {churn} --duration 4s --json -", server.url);
    let report = loadtest(&command).await.json(0);
    assert_eq!(report["faults"], json!({}));
    assert!(count(&report, "rooms_opened") > 4 && count(&report, "results_checked") >= 12, "{report}");
    assert!(report["latency_ms"]["resume"]["count"].as_u64() >= Some(20), "{report}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn every_move_reaches_every_member_of_a_server_that_it_starts() {
    let flags = format!("--server {} --all-cores {SMALL_WORKLOAD} --duration 1s", server_binary().display());
    let report = loadtest(&format!("run {flags} --json -")).await.json(0);
    assert_eq!(["moves", "deliveries", "results_checked"].map(|what| count(&report, what)), [240, 1200, 4]);
    let counts = ["own_ack", "rival", "spectator"].map(|wait| report["latency_ms"][wait]["count"].clone());
    assert_eq!(counts, [240, 480, 480]);
    assert!(report["server"]["cpu_us_per_move"].as_f64() > Some(0.0));
    assert!(report["server"]["resident_mib"].as_f64() > Some(1.0));
}

#[tokio::test]
async fn a_lost_delivery_fails_the_run() {
    let server = Server::start().await;
    let url =
        tampering_proxy(&server, |event| (event["type"] != "moved" || event["n"] != 2).then_some(event))
            .await;
    let outcome = loadtest(&format!("run --url {url} --rooms 1 --rate 5 --warm-up 0s --duration 1s")).await;
    // Each of two players misses the second move of both.
    assert!(outcome.text(1).contains("FAILED: 4 lost."), "{}", outcome.text(1));
}

#[tokio::test]
async fn a_wrong_result_fails_the_run() {
    let server = Server::start().await;
    let url = tampering_proxy(&server, |mut event| {
        if event["type"] == "results" {
            event["standings"][0]["stars"] = json!(2);
        }
        Some(event)
    });
    let flags =
        format!("--url {} --rooms 1 --puzzles hanoi-3 --history 1 --warm-up 0s --duration 1s", url.await);
    let report = loadtest(&format!("run {flags} --json -")).await.json(1);
    assert_eq!(report["faults"].as_object().unwrap().keys().collect::<Vec<_>>(), ["wrong_result"]);
}

#[tokio::test]
async fn a_killed_server_is_a_fault_unless_drops_are_expected() {
    for (flag, status) in [("--expect-drops", 0), ("", 1)] {
        let mut server = Server::start().await;
        let command = format!("run --url {} {SMALL_WORKLOAD} --duration 3s {flag} --json -", server.url);
        let crash = async {
            server.await_moves().await;
            server.kill_and_restart().await;
        };
        let report = tokio::join!(loadtest(&command), crash).0.json(status);
        assert_eq!(report["faults"], if status == 0 { json!({}) } else { json!({"dropped": 20}) });
        assert_eq!(report["latency_ms"]["gap"]["count"], 20);
    }
}

#[tokio::test]
async fn load_that_is_openly_refused_is_counted_and_no_fault() {
    let server = Server::with_flags(&["--max-rooms", "1"]).await;
    let flags = "--rooms 2 --at-once 1 --warm-up 0s --duration 1s --patience 10s";
    let report = loadtest(&format!("run --url {} {flags} --json -", server.url)).await.json(0);
    assert_eq!(report["sockets"], 2);
    assert!(report["refusals"]["busy"].as_u64() > Some(0), "{report}");
}

#[tokio::test]
async fn a_ramp_draws_each_step() {
    let server = Server::start().await;
    let svg = server.folder.path().join("ramp.svg");
    let steps = format!("--budget 2m --doublings 2 --duration 500ms --svg {}", svg.display());
    let outcome = loadtest(&format!("ramp --url {} {SMALL_WORKLOAD} {steps}", server.url)).await;
    assert!(
        outcome.text(0).contains("16 rooms, 960 moves/s. The server can take more"),
        "{}",
        outcome.text(0)
    );
    // Three steps, three kinds of delivery and two quantiles.
    assert_eq!(std::fs::read_to_string(svg).unwrap().matches("<circle").count(), 18);
}

#[tokio::test]
async fn a_soak_leaves_nothing_over() {
    let server = Server::start().await;
    let command = format!("soak --url {} {SMALL_WORKLOAD} --room-life 1s --duration 2s --json -", server.url);
    let figures = loadtest(&command).await.json(0);
    let readings = figures["readings"].as_array().unwrap();
    assert!(readings.iter().any(|reading| reading["metrics"]["sockets"].as_u64() > Some(0)));
    let (first, last) = (&readings[0]["metrics"], &readings.last().unwrap()["metrics"]);
    assert_eq!([&last["rooms"], &last["sockets"]], [0, 0]);
    assert!(last["tasks"].as_u64() <= first["tasks"].as_u64());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn greedy_clients_meet_the_limits_while_duels_from_other_addresses_do_not() {
    // Fewer rooms than the duels need, and few changes beyond the greedy clients' joins.
    let limits = [("HANOI_RACE_ROOMS_PER_MINUTE", "2"), ("HANOI_RACE_CHANGES_PER_MINUTE", "12")];
    let flags = "--all-cores --scale 0.01 --rooms 3 --warm-up 0s --duration 4s --patience 2m --json -";
    let outcome =
        loadtest_with(&format!("greedy --server {} {flags}", server_binary().display()), &limits).await;
    let figures = outcome.json_whatever_the_speed();

    for half in [&figures["without"], &figures["with"]] {
        assert_eq!([&half["duels"]["faults"], &half["duels"]["refusals"]], [&json!({}); 2]);
        assert_eq!([count(&half["duels"], "moves"), count(&half["duels"], "results_checked")], [96, 3]);
        assert_eq!(half["visitor"]["given_up"], 0, "{half}");
        assert!(half["peak_resident_mib"].as_f64() > Some(1.0) && half["database_growth_mib"].is_f64());
    }
    let greedy = figures["with"]["greedy"].as_object().unwrap();
    let total = |what: &str| greedy.values().map(|tally| tally[what].as_u64().unwrap()).sum::<u64>();
    assert_eq!([greedy.len() as u64, total("failed")], [7, 0], "{greedy:?}");
    assert!(total("served") > 0 && total("refused") > 0, "{greedy:?}");
    assert!(figures["targets"].as_array().unwrap().iter().all(|target| target["ratio"].is_f64()));
}

#[tokio::test]
async fn bots_join_by_link_and_play_a_rematch_of_either_game() {
    let server = Server::start().await;
    for puzzle in ["hanoi-4-scrambled", "words-easy"] {
        let room = server.create_room(puzzle).await;
        let outcome = loadtest(&format!("bot {}/r/{room} --count 2 --races 2 --pace 5ms", server.url)).await;
        assert_eq!(outcome.text(0).matches(" ranked ").count(), 4, "{}", outcome.text(0));

        let page: Value =
            serde_json::from_str(&server.request(&format!("GET /api/rooms/{room}/races"), "").await).unwrap();
        let races = page["races"].as_array().unwrap();
        let standings: Vec<_> = races.iter().flat_map(|race| race["standings"].as_array().unwrap()).collect();
        assert_eq!(standings.len(), 4);
        assert!(standings.iter().all(|standing| standing["status"] == "finished" && standing["bot"] == true));
    }
}

#[tokio::test]
async fn bots_finish_a_race_through_a_crash() {
    let mut server = Server::start().await;
    let room = server.create_room("hanoi-5").await;
    let command = format!("bot {}/r/{room} --count 2 --races 1 --pace 100ms", server.url);
    let crash = async {
        server.await_moves().await;
        server.kill_and_restart().await;
    };
    let (outcome, ()) = tokio::join!(loadtest(&command), crash);
    assert_eq!(outcome.text(0).matches(" ranked ").count(), 2, "{}", outcome.text(0));
}

#[tokio::test]
async fn bad_input_names_its_cause() {
    let server = Server::start().await;
    let url = &server.url;
    for (command, cause) in [
        (format!("bot {url}/r/BBB-BBB-BBB"), "room_not_found"),
        (format!("bot {url}/w/BBBBB-BBBBB"), "link to watch"),
        (format!("run --url {url} --rate NaN"), "--rate must be"),
        (format!("run --url {url} --rooms 0"), "--rooms must be"),
        (format!("run --url {url} --puzzles hanoi-99"), "hanoi-99"),
        (format!("run --url {url} --json {}/no/such.json", server.folder.path().display()), "such.json"),
        (format!("cluster --url {url}"), "two nodes"),
        (format!("run --all-cores --server {}/none", server.folder.path().display()), "cannot start"),
    ] {
        let outcome = loadtest(&command).await;
        assert!(outcome.stderr_text(2).contains(cause), "{command}: {}", outcome.stderr_text(2));
    }
}
