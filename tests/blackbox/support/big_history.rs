//! Races that would take too long to play, written straight into a site's database.

use super::{Json, Room, Site, Value, json};

pub struct BigHistory {
    pub room: Room,
    /// Newest first.
    pub results: Vec<Value>,
    /// Every player's, in every race.
    pub log: Value,
}

impl BigHistory {
    /// Each race is on a board of its own, and all its players tie. Each is called `name` and a number.
    pub fn store(site: &Site, races: u32, players: u32, moves: u32, name: &str) -> Self {
        let room = site.room();
        let [mut ada] = room.race(["Ada"]);
        let mut model = ada.finish_the_race();
        let model_race = model["race"].text().to_owned();
        let standings = (0..players).map(|player| {
            let mut standing = model["standings"][0].clone();
            (standing["player"], standing["moves"]) = (json!(player), json!(moves));
            standing["name"] = json!(format!("{name}{player}"));
            standing
        });
        (model["standings"], model["fewest_found"]) = (standings.collect(), json!(moves));
        model.as_object_mut().unwrap().remove("type");

        let steps = || (0..moves).map(|n| (n % 2, 1 - n % 2, 100_000 + n * 137));
        let log: Vec<_> = steps().map(|(from, to, ms)| format!("{from}>{to}@{ms}")).collect();
        let mut sql = format!("BEGIN; UPDATE races SET room = id WHERE id = '{model_race}';");
        let mut results = Vec::new();
        for number in (1..=races).rev() {
            let (race, key) = (format!("{}{number:08x}", &model_race[..24]), format!("hanoi-3:seed{number}"));
            (model["race"], model["number"], model["key"]) = (json!(race), json!(number), json!(key));
            sql += &format!(
                "INSERT INTO races (id, room, number, puzzle, par, shortest, ranking, time_limit_ms, started_at,
                    interrupted, ended_at, fewest, results)
                SELECT '{race}', '{}', {number}, '{key}', par, shortest, ranking, time_limit_ms, started_at,
                    interrupted, ended_at, {moves}, '{model}' FROM races WHERE id = '{model_race}';
                WITH RECURSIVE players (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM players WHERE n + 1 < {players})
                INSERT INTO runs (race, player, name, bot, ghost, self_reported, lag_ms, status, hinted, log)
                SELECT '{race}', n, 'Ada', 0, 0, 0, 0, 'finished', 0, '{}' FROM players;",
                room.id,
                log.join(" ")
            );
            results.push(model.clone());
        }
        let script = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&script, sql + "COMMIT;").unwrap();
        site.database.sql(&format!(".read {}", script.path().display()));
        let log = steps().map(|(from, to, ms)| json!({"from": from, "to": to, "ms": ms})).collect();
        Self { room, results, log }
    }

    /// Races with all the players and moves that the limits allow: 11 MB of JSON each.
    pub fn biggest(site: &Site, races: u32) -> Self {
        Self::store(site, races, 64, 5000, "Racer ")
    }

    /// Goes round the races.
    pub fn record_path(&self, index: usize) -> String {
        format!("/api/races/{}", self.results[index % self.results.len()]["race"].text())
    }
}
