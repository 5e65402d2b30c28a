//! Finding and loading rooms.

use std::ops::Range;

use anyhow::{Context, Result};
use hanoi_race_shared::protocol::{Marks, Score, Settings};
use serde::de::DeserializeOwned;
use sqlx::any::AnyRow;

use super::sql::{Columns, damaged};
use super::stored_json::{
    RaceDetails, RunDetails, SeatDetails, StoredGhost, StoredMatch, StoredRanking, StoredSettings,
    StoredStatus,
};
use super::{Store, ghosts, journal, records};
use crate::ids::{Access, Id, RoomCode, RoomIds};
use crate::room::{
    Attempt, Challenge, HISTORY_LENGTH, Match, Puzzle, RaceHeader, Rename, RoomHeader, Run, SavedRace,
    SavedRoom, SavedSeat,
};

impl Store {
    pub async fn find_room(&self, code: RoomCode) -> Result<Option<(RoomIds, Settings)>> {
        let find = match code.access() {
            Access::Play => "SELECT id, watch, settings FROM rooms WHERE id = $1",
            Access::Watch => "SELECT id, watch, settings FROM rooms WHERE watch = $1",
        };
        let row = sqlx::query(find).bind(code.to_string()).fetch_optional(&self.reads).await?;
        row.map(|row| Ok((room_ids(&row)?, settings(&row)?))).transpose()
    }

    /// Only the room's owner may rely on this, since it takes several reads.
    pub async fn load_room(&self, room: RoomCode) -> Result<Option<SavedRoom>> {
        let id = room.to_string();
        let find = "SELECT rooms.*, puzzle, ghosts, begun FROM rooms LEFT JOIN attempt_rooms ON room = id WHERE id = $1";
        let row = sqlx::query(find).bind(&id).fetch_optional(&self.reads).await?;
        let Some(row) = row else { return Ok(None) };
        let (mut header, saved_at) = (room_header(&row)?, row.number("active_at")?);

        let (mut seats, mut race, mut history, mut challenge) = (Vec::new(), None, Vec::new(), None);
        if header.next_player > 0 {
            let rows = sqlx::query(
                "SELECT seats.*, details FROM seats LEFT JOIN seat_details USING (room, player)
                WHERE room = $1 ORDER BY player",
            )
            .bind(&id);
            seats = rows.fetch_all(&self.reads).await?.iter().map(seat).collect::<Result<_>>()?;
        }
        if header.races > 0 {
            race = self.load_race(&id, header.races).await?;
            history = self.results_of_room(room, u32::MAX, HISTORY_LENGTH as u32).await?;
        }
        if let Some(id) = header.settings.challenge.as_deref().and_then(Id::parse) {
            challenge = self.challenge(id).await?;
        }
        if challenge.is_none() {
            header.settings.challenge = None;
        }
        if header.attempt.is_some() {
            let ghosts = row.json::<Vec<StoredGhost>>("ghosts")?.into_iter().map(TryInto::try_into);
            let ghosts = ghosts.collect::<Result<_>>()?;
            challenge = Some(Challenge::of_attempt(row.parsed("puzzle")?, header.settings.ranking, ghosts));
        }
        let was_in_match = history.first().is_some_and(|results| results.r#match.is_some());
        let r#match = match race.is_some() && (header.settings.r#match.is_some() || was_in_match) {
            true => self.load_match(&header).await?,
            false => None,
        };
        let renames = Vec::new();
        let mut room = SavedRoom { saved_at, header, challenge, seats, race, r#match, history, renames };
        let renames = self.renames(&id, room.named_players()).await?;
        room.renames.extend(renames.into_iter().map(|(player, name)| Rename { player, name }));
        Ok(Some(room))
    }

    async fn load_match(&self, header: &RoomHeader) -> Result<Option<Match>> {
        let find = sqlx::query("SELECT state FROM matches WHERE room = $1 AND races = $2");
        let find = find.bind(header.ids.play.to_string()).bind(i64::from(header.races));
        let Some(row) = find.fetch_optional(&self.reads).await? else { return Ok(None) };
        let found = Match::from(row.json::<StoredMatch>("state")?);
        // An older node that has owned the room has dropped the setting, and the match cannot go on without it.
        let goes_on =
            header.settings.r#match.as_ref().is_some_and(|plan| plan.rounds.len() == found.puzzles.len());
        Ok(Some(found).filter(|found| found.is_over || goes_on))
    }

    async fn load_race(&self, room: &str, number: u32) -> Result<Option<SavedRace>> {
        let find = sqlx::query(
            "SELECT races.*, details, began_ms, ended_ms FROM races LEFT JOIN race_details ON race_details.race = id
            LEFT JOIN outages ON outages.race = id WHERE room = $1 AND number = $2",
        );
        let row = find.bind(room).bind(i64::from(number)).fetch_optional(&self.reads).await?;
        let Some(row) = row else { return Ok(None) };
        let mut header = race_header(&row)?;
        let results = row.optional_text("results")?.map(|_| records::results(&row)).transpose()?;
        let of_race = |find| sqlx::query(find).bind(header.id.to_string()).fetch_all(&self.reads);
        let runs = of_race(
            "SELECT runs.*, details FROM runs LEFT JOIN run_details USING (race, player)
            WHERE race = $1 ORDER BY player",
        )
        .await?;
        let (mut folded, mut ghost_logs, mut parked) = (Vec::new(), Vec::new(), None);
        match &results {
            Some(results) => ghost_logs = ghosts::logs(&self.reads, results).await?,
            None => {
                folded = of_race("SELECT lines FROM moves WHERE race = $1").await?;
                parked = self.parking_of(&mut header).await?;
            }
        }
        // A full room's logs take longer to read than a race should wait.
        let read_runs = move || {
            let mut runs: Vec<_> = runs.iter().map(run).collect::<Result<_>>()?;
            let folded: String = folded.iter().map(|row| row.text("lines")).collect::<Result<_>>()?;
            journal::continue_runs(&mut runs, &folded)?;
            for (player, log) in ghost_logs {
                runs.iter_mut().find(|run| run.player == player).with_context(|| damaged("player"))?.log =
                    log;
            }
            anyhow::Ok(runs)
        };
        let runs = tokio::task::spawn_blocking(read_runs).await??;
        Ok(Some(SavedRace { header, runs, results, parked }))
    }
}

pub(super) fn room_ids(row: &AnyRow) -> Result<RoomIds> {
    Ok(RoomIds { play: row.room_code("id")?, watch: row.room_code("watch")? })
}

pub(super) fn puzzle(row: &AnyRow) -> Result<Puzzle> {
    Ok(Puzzle {
        key: row.parsed("puzzle")?,
        par: row.number("par")?,
        shortest: row.number("shortest")?,
        daily: row.optional_parsed("daily")?,
    })
}

fn settings(row: &AnyRow) -> Result<Settings> {
    Ok(row.json::<StoredSettings>("settings")?.into())
}

fn room_header(row: &AnyRow) -> Result<RoomHeader> {
    Ok(RoomHeader {
        ids: room_ids(row)?,
        settings: settings(row)?,
        host: row.optional_number("host")?,
        stand_in: row.optional_number("stand_in")?,
        next_player: row.number("next_player")?,
        first_ghost: row.number("first_ghost")?,
        races: row.number("races")?,
        dailies: row.json("dailies")?,
        attempt: (row.optional_number::<i64>("begun")?)
            .map(|begun| if begun == 0 { Attempt::Waiting } else { Attempt::Begun }),
    })
}

fn seat(row: &AnyRow) -> Result<SavedSeat> {
    let SeatDetails { wins_alone, is_named_by_host, is_stranger } = details(row)?;
    Ok(SavedSeat {
        player: row.number("player")?,
        name: row.text("name")?,
        token_hash: row.text("token_hash")?,
        bot: row.flag("bot")?,
        out: row.flag("sitting_out")?,
        score: Score { wins: row.number("wins")?, stars: row.number("stars")?, alone: wins_alone },
        away_since: row.optional_number("away_since")?,
        is_named_by_host,
        is_stranger,
    })
}

fn race_header(row: &AnyRow) -> Result<RaceHeader> {
    let RaceDetails { last_call, away, disqualified } = details(row)?;
    Ok(RaceHeader {
        id: Id::parse(&row.text("id")?).with_context(|| damaged("id"))?,
        number: row.number("number")?,
        puzzle: puzzle(row)?,
        ranking: row.word::<StoredRanking>("ranking")?.into(),
        time_limit_ms: row.number("time_limit_ms")?,
        started_at: row.number("started_at")?,
        interrupted: row.flag("interrupted")?,
        challenge: None,
        last_call,
        away: away.into_iter().map(Into::into).collect(),
        disqualified,
        outage: outage(row)?,
    })
}

/// A clock that was set back can have put either end before the start.
fn outage(row: &AnyRow) -> Result<Option<Range<u64>>> {
    let ms = |column| Ok::<_, anyhow::Error>(row.optional_number::<i64>(column)?.map(|ms| ms.max(0) as u64));
    Ok(ms("began_ms")?.zip(ms("ended_ms")?).map(|(began, ended)| began..ended))
}

fn details<T: DeserializeOwned + Default>(row: &AnyRow) -> Result<T> {
    Ok(row.optional_json("details")?.unwrap_or_default())
}

fn run(row: &AnyRow) -> Result<Run> {
    let (status, details) = (row.word::<StoredStatus>("status")?.into(), details::<RunDetails>(row)?);
    Ok(Run {
        player: row.number("player")?,
        name: row.text("name")?,
        marks: Marks {
            bot: row.flag("bot")?,
            ghost: row.flag("ghost")?,
            self_reported: row.flag("self_reported")?,
            level: details.level,
        },
        lag_ms: row.number("lag_ms")?,
        wait_ms: details.wait_ms,
        status,
        stopped_by: details.stopped_by(status),
        hinted: row.flag("hinted")?,
        log: journal::read_log(&row.text("log")?)?,
    })
}
