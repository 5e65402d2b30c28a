//! Big answers arrive whole, and their readers take the server from nobody.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::*;

const BEHIND_A_PROXY: &str = "--trusted-proxy 127.0.0.1/32";
const MEMORY_CAP: u64 = 200_000_000;
const GZIP: (&str, &str) = ("accept-encoding", "gzip");
const OTHER_ADDRESS: (&str, &str) = ("x-forwarded-for", "192.0.2.1");

/// With a player's number, near the most bytes that a name can have.
fn longest_name() -> String {
    "👩🏽‍❤️‍💋‍👨🏽".repeat(22)
}

/// The same text must come with and without compression.
#[track_caller]
fn download(site: &Site, path: &str) -> String {
    let (plain, packed) = (site.get(path), site.request("GET", path, &[GZIP], ""));
    assert_eq!((plain.status, packed.header("content-encoding")), (200, "gzip"), "{path}");
    let mut unpacked = String::new();
    flate2::read::GzDecoder::new(&packed.body[..]).read_to_string(&mut unpacked).unwrap();
    assert!(unpacked == plain.text(), "{path} differs when it is compressed");
    unpacked
}

#[track_caller]
fn download_json(site: &Site, path: &str) -> Value {
    serde_json::from_str(&download(site, path)).unwrap()
}

/// Each has been answered or refused, and has read no more than that.
#[track_caller]
fn stall_under_the_cap(site: &Site, readers: usize, ask: impl Fn(usize) -> RawHttp) -> Vec<RawHttp> {
    let (mut readers, mut answered): (Vec<_>, _) = ((0..readers).map(ask).collect(), 0);
    for reader in &mut readers {
        let status = reader.status();
        assert!([200, 429, 503].contains(&status), "{status}");
        answered += usize::from(status == 200);
        let peak = site.nodes[0].peak_memory();
        assert!(peak < MEMORY_CAP, "the server has taken {peak} bytes");
    }
    assert!(answered >= 70, "only {answered} were answered");
    readers
}

fn one_of_many_addresses(index: usize) -> String {
    format!("2001:db8:{:x}::1", index % 20)
}

/// The record's path.
fn run_a_race(site: &Site) -> String {
    let room = site.room();
    assert_eq!(site.get(&format!("/r/{}", room.id)).status, 200);
    let [mut ada] = room.race(["Ada"]);
    let results = ada.finish_the_race();
    assert_eq!(room.snapshot()["phase"], "results");
    format!("/api/races/{}", results["race"].text())
}

#[test]
fn a_long_record_arrives_whole() {
    let site = Site::single("");
    for (players, moves) in [(3, 5000), (64, 100)] {
        let history = BigHistory::store(&site, 1, players, moves, "Racer ");
        let mut expected = history.results[0].clone();
        expected["standings"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|run| run["log"] = history.log.clone());
        assert!(is_like(&download_json(&site, &history.record_path(0)), &expected));
    }
}

#[test]
fn long_pages_and_exports_arrive_whole() {
    let site = Site::single("");
    for (races, players, name) in [(7, 64, longest_name()), (60, 8, "Racer ".into())] {
        let BigHistory { room, results, .. } = BigHistory::store(&site, races, players, 7, &name);
        let (path, numbers) = (format!("/api/rooms/{}", room.id), json!(results).column("number"));
        assert!(download_json(&site, &format!("{path}/export.json")) == json!({"races": results}));
        let rows = download(&site, &format!("{path}/export.csv")).lines().count();
        assert_eq!(rows as u32, 1 + races * players);
        for list in ["races", "bests"] {
            for (limit, next) in [(races, json!(null)), (races - 1, json!(2))] {
                let page = download_json(&site, &format!("{path}/{list}?limit={limit}"));
                assert_eq!(
                    (&page[list].column("number")[..], &page["next"]),
                    (&numbers[..limit as usize], &next)
                );
            }
        }
    }
}

#[test]
fn fixed_documents_and_pages_are_compressed() {
    let site = Site::single("");
    for path in ["/", "/api/words/1", "/api/openapi.json", "/api/socket.schema.json"] {
        download(&site, path);
    }
}

#[test]
fn one_address_s_stalled_readers_leave_room_for_races_and_for_other_readers() {
    let site = Site::single(&format!("{BEHIND_A_PROXY} --write-timeout 1h"));
    let path = BigHistory::biggest(&site, 1).record_path(0);
    let _stalled = stall_under_the_cap(&site, 1000, |_| RawHttp::asking(site.address(), &path, &[]));
    assert_mentions(&site.get(&path).refused(429, "rate_limited"), "big requests and answers");
    site.get(&run_a_race(&site)).ok();
    assert_eq!(RawHttp::asking(site.address(), &path, &[OTHER_ADDRESS]).status(), 200);
}

#[test]
fn stalled_readers_of_many_records_from_many_addresses_are_bounded_without_rate_limits() {
    let site = Site::single(&format!("{BEHIND_A_PROXY} --write-timeout 1h --no-rate-limits"));
    let history = BigHistory::biggest(&site, 5);
    let _stalled = stall_under_the_cap(&site, 1000, |index| {
        let from = one_of_many_addresses(index);
        RawHttp::asking(site.address(), &history.record_path(index), &[("x-forwarded-for", &from)])
    });
    site.get(&history.record_path(0)).refused(503, "busy");
    site.get(&run_a_race(&site)).ok();
}

#[test]
fn stalled_readers_of_a_compressed_record_are_bounded() {
    let site = Site::single("--write-timeout 1h");
    let path = BigHistory::biggest(&site, 1).record_path(0);
    stall_under_the_cap(&site, 1000, |_| RawHttp::asking(site.address(), &path, &[GZIP]));
}

#[test]
fn stalled_readers_of_pages_and_exports_are_bounded() {
    let site = Site::single("--write-timeout 1h");
    let room = BigHistory::store(&site, 100, 64, 7, &longest_name()).room;
    let lists = ["races?limit=100", "bests?limit=100", "export.json", "export.csv"];
    stall_under_the_cap(&site, 200, |index| {
        RawHttp::asking(site.address(), &format!("/api/rooms/{}/{}", room.id, lists[index % 4]), &[])
    });
}

#[test]
fn a_big_snapshot_counts_until_it_is_read() {
    let site = Site::single("--max-http-bytes-per-address 1 --write-timeout 1h");
    let room = BigHistory::store(&site, 5, 64, 7, &longest_name()).room;
    site.database.sql("UPDATE rooms SET races = 5");
    wait_until("the room has left memory", || site.metric("rooms") == 0.0);
    let mut stalled = RawHttp::asking(site.address(), &format!("/api/rooms/{}", room.id), &[]);
    assert_eq!(stalled.status(), 200);
    room.get("").refused(429, "rate_limited");
    stalled.ask("/healthz", &[]);
    stalled.status();
    assert_eq!(room.snapshot()["history"].items().len(), 5);
}

#[test]
fn a_reader_that_stalls_is_dropped_and_its_share_is_free_again() {
    let site = Site::single("--write-timeout 300ms --max-http-bytes 1");
    let path = BigHistory::biggest(&site, 1).record_path(0);
    let stalled = RawHttp::asking(site.address(), &path, &[]);
    wait_until("the reader is dropped", || stalled.was_reset());
    wait_until("another is answered", || RawHttp::asking(site.address(), &path, &[]).status() == 200);
}

#[test]
fn three_hundred_readers_hold_up_neither_a_race_nor_another_address_s_replay() {
    let site = Site::single(&format!("{BEHIND_A_PROXY} --no-rate-limits --max-http-bytes 100000000"));
    let path = BigHistory::biggest(&site, 1).record_path(0);
    let mut readers: Vec<_> =
        (0..300).map(|_| RawHttp::asking(site.address(), &path, &[("connection", "close")])).collect();
    assert_eq!(readers[0].status(), 200);
    let finished = Arc::new(AtomicUsize::new(0));
    for mut reader in readers {
        let finished = finished.clone();
        // Each ends when the server does.
        std::thread::spawn(move || {
            while reader.read_some() {}
            finished.fetch_add(1, Ordering::Relaxed);
        });
    }
    let record = site.request("GET", &run_a_race(&site), &[OTHER_ADDRESS], "");
    assert_eq!((record.status, finished.load(Ordering::Relaxed)), (200, 0));
}

#[test]
fn a_race_is_run_while_history_is_held_up_and_its_queue_is_full() {
    let site = Site::on(Mode::Postgres, "--history-queue 40");
    let path = format!("/api/challenges/{}", site.challenge(solo_run("Ada", 100)));
    let mut psql = Command::new("psql");
    psql.args(["--no-psqlrc", "--quiet", "--tuples-only", &site.database.location]);
    let mut lock = psql.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(lock.stdin.as_ref().unwrap(), "BEGIN; LOCK TABLE challenges; SELECT 'held';").unwrap();
    assert_mentions(&BufReader::new(lock.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(), "held");

    // One more than an address may have waiting.
    let mut readers: Vec<_> = (0..21).map(|_| RawHttp::asking(site.address(), &path, &[])).collect();
    wait_until("one is refused", || site.metric("refusals_total{code=\"busy\"}") > 0.0);
    run_a_race(&site);
    lock.wait().unwrap();
    assert!(readers.iter_mut().map(RawHttp::status).any(|status| status == 200));
}

#[test]
fn two_classes_behind_one_address_open_a_replay_and_its_review_at_once() {
    let site = Site::single("");
    let history = BigHistory::store(&site, 1, 35, 200, "Pupil ");
    let record = history.record_path(0);
    let page = record.replace("/api/races", "/replay");
    let paths =
        [&page, "/hanoi-engine.js", "/api/words/1", "/api/daily", &record, &format!("{record}/review/3")];
    let asking = paths
        .iter()
        .flat_map(|path| [path; 70])
        .map(|path| (path, RawHttp::asking(site.address(), path, &[])));
    for (path, pupil) in &mut asking.collect::<Vec<_>>() {
        assert_eq!(pupil.status(), 200, "{path}");
    }
}
