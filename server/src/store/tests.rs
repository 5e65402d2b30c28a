//! Each test runs on SQLite and on a new database in the PostgreSQL that `HANOI_RACE_TEST_POSTGRES` names.

use std::time::Duration;

use hanoi_race_shared::protocol::{Absentee, LoggedMove, Marks, Moved, Results, Score, Status};
use hanoi_race_shared::{Key, Ranking};
use serde_json::json;
use sqlx::AssertSqlSafe;

use super::*;
use crate::ids::{Id, RoomIds};
use crate::room::{Change, Puzzle, RaceHeader, Rename, RoomHeader, Run, Save, SavedRace, SavedSeat};

const LEASE: Duration = Duration::from_secs(3600);

/// A server's hold on a database.
struct Served {
    store: Store,
    writer: Writer,
    epoch: Epoch,
}

impl Served {
    async fn new(database: &Database) -> Self {
        let store = Store::open(database).await.unwrap();
        let epoch = if store.is_postgres {
            store.take_lease(false, LEASE).await.unwrap().unwrap()
        } else {
            Epoch::NONE
        };
        Self { writer: store.writer(epoch), store, epoch }
    }

    async fn save(&self, save: &Save) {
        self.writer.write(Batch::of_save(save)).await.unwrap();
    }

    /// Does what the next server does when this one has gone.
    async fn fold(&self) {
        let mut tx = self.store.writes.begin().await.unwrap();
        journal::fold(&mut tx, self.epoch).await.unwrap();
        tx.commit().await.unwrap();
    }

    async fn count(&self, table: &str) -> usize {
        sqlx::query(AssertSqlSafe(format!("SELECT 1 FROM {table}")))
            .fetch_all(&self.store.reads)
            .await
            .unwrap()
            .len()
    }
}

async fn new_postgres() -> Database {
    let url = std::env::var("HANOI_RACE_TEST_POSTGRES")
        .expect("run the tests with tests/run, which starts PostgreSQL");
    let name = format!("store_{}", Id::random());
    let mut admin = Database::named(Some(&url)).unwrap().connection("").await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}"))).execute(&mut admin).await.unwrap();
    let mut url: url::Url = url.parse().unwrap();
    url.set_path(&name);
    Database::Postgres(url)
}

async fn on_both(test: impl AsyncFn(Served)) {
    let folder = tempfile::tempdir().unwrap();
    test(Served::new(&Database::Sqlite(folder.path().join("odd ?#% name.db"))).await).await;
    test(Served::new(&new_postgres().await).await).await;
}

/// A room of two, with race 1 just started.
fn racing() -> Save {
    let mut header =
        RoomHeader::new(RoomIds::random(), &Change::parse(&json!({}), jiff::civil::Date::MAX).unwrap())
            .unwrap();
    (header.host, header.next_player, header.races) = (Some(0), 2, 1);
    let names = [(0, "Zoë'); DROP TABLE seats; --"), (1, "李明 {rows} ? $1")];
    let seat = |(player, name): (u32, &str)| SavedSeat {
        player,
        name: name.to_owned(),
        token_hash: format!("hash {player}"),
        bot: player == 1,
        out: false,
        score: Score { wins: player, stars: 7, alone: player },
        is_named_by_host: player == 1,
        is_stranger: false,
        away_since: (player == 1).then_some(1_798_200_000_000),
    };
    let run = |(player, name): (u32, &str)| Run {
        player,
        name: name.to_owned(),
        marks: Marks::default(),
        lag_ms: 12,
        wait_ms: 500 * u64::from(player),
        stopped_by: None,
        status: Status::Racing,
        hinted: player == 0,
        log: Vec::new(),
    };
    let race = RaceHeader {
        id: Id::random(),
        number: 1,
        puzzle: Puzzle { key: "hanoi-3".parse().unwrap(), par: 7, shortest: 7, daily: None },
        ranking: Ranking::Fewest,
        time_limit_ms: 1000,
        started_at: 1_798_200_000_000,
        interrupted: false,
        challenge: None,
        last_call: Some(900),
        away: vec![Absentee { player: 2, name: "Cy".to_owned() }],
        disqualified: vec![1],
        outage: None,
    };
    let race = Some(SavedRace { header: race, runs: names.map(run).into(), results: None, parked: None });
    Save {
        at: 1000,
        header,
        is_racing: true,
        seats: names.map(seat).into(),
        freed_seats: Vec::new(),
        race,
        has_parking_changed: false,
        amended: None,
        renames: Vec::new(),
        r#match: None,
        attempt: None,
    }
}

fn ended(mut save: Save, number: u32, key: &str, fewest_found: Option<u32>) -> Save {
    let SavedRace { header: race, results, .. } = save.race.as_mut().unwrap();
    let key: Key = key.parse().unwrap();
    race.id = if number == race.number { race.id } else { Id::random() };
    (save.is_racing, save.header.races, race.number, race.puzzle.key) = (false, number, number, key.clone());
    *results = Some(Results {
        race: race.id.to_string(),
        number,
        key,
        daily: None,
        par: 7,
        shortest: 7,
        ranking: race.ranking,
        fewest_found,
        interrupted: false,
        ms: 5,
        ended_at: jiff::Timestamp::from_millisecond(2000).unwrap(),
        standings: Vec::new(),
        boards: Vec::new(),
        away: race.away.clone(),
        r#match: None,
    });
    save
}

fn moved(n: u32) -> Moved {
    Moved { player: 1, n, from: 0, to: 2, ms: u64::from(n) * 10, left: None, undo: n == 2 }
}

#[tokio::test]
async fn a_room_loads_as_it_was_saved() {
    on_both(async |served| {
        let mut save = racing();
        served.save(&save).await;
        let loaded = served.store.load_room(save.header.ids.play).await.unwrap().unwrap();
        assert_eq!(
            format!("{:?}", (loaded.header, loaded.seats, loaded.race)),
            format!("{:?}", (&save.header, &save.seats, &save.race))
        );

        (save.seats, save.freed_seats) = (Vec::new(), vec![0]);
        served.save(&save).await;
        let seats = served.store.load_room(save.header.ids.play).await.unwrap().unwrap().seats;
        assert_eq!(seats.iter().map(|seat| seat.player).collect::<Vec<_>>(), [1]);
    })
    .await;
}

#[tokio::test]
async fn journalled_moves_come_back_once_each_up_to_a_gap_and_go_with_the_results() {
    on_both(async |served| {
        let save = racing();
        let race = save.race.as_ref().unwrap().header.id;
        served.save(&save).await;
        for numbers in [[1, 2], [2, 3], [5, 6]] {
            numbers.into_iter().for_each(|n| served.writer.journal(race, moved(n)));
            served.writer.write(Batch::default()).await.unwrap();
            served.fold().await;
        }
        let runs = served.store.load_room(save.header.ids.play).await.unwrap().unwrap().race.unwrap().runs;
        let expected = [1, 2, 3].map(|n| LoggedMove { from: 0, to: 2, ms: n * 10, undo: n == 2 });
        assert_eq!((runs[0].log.as_slice(), runs[1].log.as_slice()), (&[][..], &expected[..]));

        served.writer.journal(race, moved(4));
        served.save(&ended(save, 1, "hanoi-3", None)).await;
        served.fold().await;
        assert_eq!((served.count("journal").await, served.count("moves").await), (0, 0));
    })
    .await;
}

#[tokio::test]
async fn a_writer_folds_its_own_journal_and_loses_no_move() {
    on_both(async |served| {
        let save = racing();
        served.save(&save).await;
        let half = writer::FOLD_AFTER_MOVES as u32 / 2;
        // The last commit waits for the fold before it.
        for numbers in [1..=half, half + 1..=2 * half, 2 * half + 1..=2 * half + 1] {
            numbers.for_each(|n| served.writer.journal(save.race.as_ref().unwrap().header.id, moved(n)));
            served.writer.write(Batch::default()).await.unwrap();
        }
        assert_eq!((served.count("journal").await, served.count("moves").await), (1, 1));
        served.fold().await;
        let runs = served.store.load_room(save.header.ids.play).await.unwrap().unwrap().race.unwrap().runs;
        assert_eq!(runs[1].log.len(), writer::FOLD_AFTER_MOVES + 1);
    })
    .await;
}

#[tokio::test]
async fn a_result_is_written_once() {
    on_both(async |served| {
        let save = racing();
        served.save(&ended(save.clone(), 1, "hanoi-3", Some(9))).await;
        served.save(&ended(save.clone(), 1, "hanoi-3", Some(7))).await;
        let history = served.store.results_of_room(save.header.ids.play, u32::MAX, 10).await.unwrap();
        assert_eq!(history.iter().map(|results| results.fewest_found).collect::<Vec<_>>(), [Some(9)]);
    })
    .await;
}

#[tokio::test]
async fn an_amendment_replaces_the_results_and_can_take_their_record_away() {
    on_both(async |served| {
        let save = ended(racing(), 1, "hanoi-3", Some(9));
        served.save(&save).await;
        let amended =
            save.race.clone().unwrap().results.map(|results| Results { fewest_found: None, ..results });
        served.save(&Save { amended: amended.clone(), race: None, ..save.clone() }).await;
        assert_eq!(served.store.results(save.race.unwrap().header.id).await.unwrap(), amended);
        assert_eq!(served.store.fewest_found(&"hanoi-3".parse().unwrap()).await.unwrap(), None);
    })
    .await;
}

#[tokio::test]
async fn a_new_name_outlasts_its_room_and_goes_with_the_last_race() {
    on_both(async |served| {
        let renames = vec![Rename { player: 2, name: "Di".to_owned() }];
        let save = Save { renames, ..ended(racing(), 1, "hanoi-3", None) };
        served.save(&save).await;
        let expire = async |races_before| {
            for _ in 0..2 {
                let expired = served.store.expired(1001, races_before, |_| false).await.unwrap();
                served.writer.write(expired).await.unwrap();
            }
        };
        expire(0).await;
        let results = served.store.results(save.race.unwrap().header.id).await.unwrap().unwrap();
        assert_eq!((served.count("rooms").await, results.away[0].name.as_str()), (0, "Di"));
        expire(2001).await;
        assert_eq!(served.count("renames").await, 0);
    })
    .await;
}

#[tokio::test]
async fn a_room_s_best_on_a_puzzle_is_the_first_race_with_its_fewest_moves() {
    on_both(async |served| {
        let save = racing();
        let races = [
            ("hanoi-3", Some(9)),
            ("hanoi-4", Some(20)),
            ("hanoi-3", Some(8)),
            ("hanoi-3", Some(8)),
            ("hanoi-5", None),
        ];
        for (number, (key, fewest)) in (1..).zip(races) {
            served.save(&ended(save.clone(), number, key, fewest)).await;
        }
        served.save(&ended(racing(), 1, "hanoi-3", Some(7))).await;
        let bests = served.store.best_results(save.header.ids.play, u32::MAX, 10).await.unwrap();
        assert_eq!(bests.iter().map(|results| results.number).collect::<Vec<_>>(), [3, 2]);
        assert_eq!(served.store.fewest_found(&"hanoi-3".parse().unwrap()).await.unwrap(), Some(7));
    })
    .await;
}

#[tokio::test]
async fn many_rooms_share_a_commit() {
    on_both(async |served| {
        let writes: Vec<_> = (0..450).map(|_| served.writer.write(Batch::of_save(&racing()))).collect();
        futures::future::try_join_all(writes).await.unwrap();
        assert_eq!((served.count("rooms").await, served.count("runs").await), (450, 900));
    })
    .await;
}

#[tokio::test]
async fn expiry_spares_what_is_racing_in_use_or_used_since() {
    on_both(async |served| {
        let [idle, in_use, used_since] = [(); 3].map(|()| ended(racing(), 1, "hanoi-3", None));
        for save in [&idle, &in_use, &used_since, &racing()] {
            served.save(save).await;
        }
        let expired = served.store.expired(1001, 0, |room| room == in_use.header.ids.play).await.unwrap();
        served.save(&Save { at: 5000, ..used_since }).await;
        served.writer.write(expired).await.unwrap();
        assert!(served.store.find_room(idle.header.ids.watch).await.unwrap().is_none());
        assert_eq!(
            (served.count("rooms").await, served.count("seats").await, served.count("races").await),
            (3, 6, 4)
        );

        served.writer.write(served.store.expired(0, 2001, |_| false).await.unwrap()).await.unwrap();
        assert_eq!((served.count("races").await, served.count("runs").await), (1, 2));
    })
    .await;
}

#[tokio::test]
async fn a_revoked_lease_writes_nothing_and_its_rooms_pass_on_with_their_moves() {
    let database = new_postgres().await;
    let (first, second) = tokio::join!(Served::new(&database), Served::new(&database));
    let save = racing();
    let room = save.header.ids.play;
    first.writer.journal(save.race.as_ref().unwrap().header.id, moved(1));
    first.save(&save).await;
    assert_eq!(first.store.claim_room(room, first.epoch).await.unwrap(), Owner::Us { claim: 1 });
    assert_eq!(second.store.claim_room(room, second.epoch).await.unwrap(), Owner::Other(first.epoch));
    assert!(!second.store.revoke_lapsed_leases(second.epoch).await.unwrap());

    first.writer.write(Batch::sign_of_life(first.epoch, 1_798_200_000_700)).await.unwrap();
    second.writer.write(Batch::sign_of_life(second.epoch, 1_798_200_000_900)).await.unwrap();
    sqlx::query("UPDATE leases SET expires_at = 0").execute(&first.store.writes).await.unwrap();
    assert!(second.store.revoke_lapsed_leases(second.epoch).await.unwrap());
    assert!(first.writer.write(Batch::of_save(&ended(save, 1, "hanoi-3", None))).await.is_err());
    assert!(first.store.claim_room(room, first.epoch).await.is_err());
    assert!(!first.store.renew_lease(first.epoch, LEASE).await.unwrap());

    assert_eq!(second.store.claim_room(room, second.epoch).await.unwrap(), Owner::Us { claim: 2 });
    let race = second.store.load_room(room).await.unwrap().unwrap().race.unwrap();
    assert_eq!((race.results, race.runs[1].log.len()), (None, 1));
    assert_eq!((race.header.outage.unwrap().start, second.count("clocks").await), (700, 1));
    first.store.release_room(room, 1).await.unwrap();
    assert!(first.store.park_interrupted(first.epoch, 0, |_| false).await.unwrap().is_empty());
    assert!(!second.store.park_interrupted(second.epoch, 0, |_| false).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_sole_lease_stands_alone() {
    let store = Store::open(&new_postgres().await).await.unwrap();
    let sole = store.take_lease(true, LEASE).await.unwrap().unwrap();
    assert_eq!(store.take_lease(false, LEASE).await.unwrap(), None);
    store.give_up_lease(sole).await.unwrap();
    assert!(store.take_lease(false, LEASE).await.unwrap().is_some());
    assert_eq!(store.take_lease(true, LEASE).await.unwrap(), None);
}

#[tokio::test]
async fn an_outage_lasts_until_a_server_is_there_again_and_no_longer() {
    let database = new_postgres().await;
    let (first, save) = (Served::new(&database).await, racing());
    let room = save.header.ids.play;
    first.save(&save).await;
    first.store.claim_room(room, first.epoch).await.unwrap();
    first.store.give_up_lease(first.epoch).await.unwrap();
    let end_after_a_start = async || {
        sqlx::query("UPDATE outages SET ended_ms = 1").execute(&first.store.writes).await.unwrap();
        let next = Served::new(&database).await;
        next.store.claim_room(room, next.epoch).await.unwrap();
        next.store.load_room(room).await.unwrap().unwrap().race.unwrap().header.outage.unwrap().end
    };
    assert_ne!(end_after_a_start().await, 1);
    assert_eq!(end_after_a_start().await, 1);
}
