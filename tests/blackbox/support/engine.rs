//! The rules, written again from their description so that the server is not its own judge.

use super::{Json, Value, hanoi_race, json, run};

pub type Step = (u8, u8);

pub fn step_of(message: &Value) -> Step {
    (message["from"].number() as u8, message["to"].number() as u8)
}

/// The moves of a log.
pub fn route_of(log: &Value) -> Vec<Step> {
    log.items().iter().map(step_of).collect()
}

pub fn from_pairs(route: &Value) -> Vec<Step> {
    serde_json::from_value(route.clone()).unwrap()
}

/// The board after `route`. An illegal move fails the test.
#[track_caller]
pub fn after(board: &Value, route: &[Step]) -> Value {
    let mut position = board.clone();
    for &(from, to) in route {
        assert!(
            play(&mut position, from.into(), to.into()).is_some(),
            "{from}>{to} is illegal on {position}"
        );
    }
    position
}

fn play(board: &mut Value, from: usize, to: usize) -> Option<()> {
    if from == to {
        return None;
    }
    if board["game"] == "hanoi" {
        let disk = board["pegs"][from].get(0)?.number();
        if board["pegs"].get(to)?.get(0).is_some_and(|top| top.number() < disk) {
            return None;
        }
        board["pegs"][from].as_array_mut()?.remove(0);
        board["pegs"][to].as_array_mut()?.insert(0, json!(disk));
    } else {
        let (tile, rest) = board["tubes"][from].as_str()?.split_at_checked(1)?;
        let below = board["tubes"][to].as_str().filter(|tube| tube.len() < 4)?;
        (board["tubes"][from], board["tubes"][to]) = (json!(rest), json!(format!("{tile}{below}")));
    }
    Some(())
}

pub fn is_won(board: &Value) -> bool {
    shortest_route(board).is_empty()
}

pub fn shortest_route(board: &Value) -> Vec<Step> {
    if board["game"] == "words" {
        let solution = run(&mut hanoi_race(&["solve", "--json", &board.to_string()]), "").succeeded();
        return from_pairs(&serde_json::from_str::<Value>(&solution).unwrap()["route"]);
    }
    let mut disks = Vec::new();
    for (peg, stack) in (0..).zip(board["pegs"].items()) {
        disks.extend(stack.items().iter().map(|disk| (disk.number(), peg)));
    }
    disks.sort_unstable();
    let mut route = Vec::new();
    gather(&mut disks.into_iter().map(|(_, peg)| peg).collect::<Vec<_>>(), 2, &mut route);
    route
}

/// Brings disks together on `goal`. `pegs` says where each is, from the smallest up.
fn gather(pegs: &mut [u8], goal: u8, route: &mut Vec<Step>) {
    let Some((biggest, smaller)) = pegs.split_last_mut() else { return };
    if *biggest != goal {
        gather(smaller, 3 - *biggest - goal, route);
        route.push((std::mem::replace(biggest, goal), goal));
    }
    gather(smaller, goal, route);
}

/// Checks that a race's record tells the same story as its `results` and as a replay of its logs.
#[track_caller]
pub fn assert_replays(record: &Value, results: &Value) {
    for field in [
        "race",
        "key",
        "par",
        "shortest",
        "ranking",
        "fewest_found",
        "interrupted",
        "ms",
        "ended_at",
        "match",
        "boards",
        "away",
    ] {
        assert_eq!(record[field], results[field], "{field} of {record}");
    }
    super::assert_like(&record["standings"], results["standings"].clone());
    for run in record["standings"].items() {
        let log = &run["log"];
        let won = is_won(&after(&record["board"], &route_of(log)));
        assert_eq!(run["status"] == "finished", won, "{run}");
        assert_eq!(run["moves"], log.items().len(), "{run}");
        assert!(log.column("ms").iter().map(Value::number).is_sorted(), "{run}");
        assert_eq!(run["ms"], if won { log.column("ms").pop().unwrap() } else { Value::Null }, "{run}");
    }
}
