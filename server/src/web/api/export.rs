//! A room's whole history as a file, newest race first. It is sent page by page, however long it is.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures::{Stream, StreamExt, TryStreamExt, stream};
use hanoi_race_shared::protocol::{Results, Standing};
use serde_json::json;

use super::{Answer, App, AppState, Asker};
use crate::ids::RoomIds;

const RACES_PER_READ: u32 = 50;
/// The mark in front makes spreadsheets read the file as UTF-8.
const CSV_HEADING: &str = "\u{FEFF}number,ended_at,race,key,ranking,par,shortest,interrupted,rank,player,name,status,\
    moves,ms,stars,vs_par,hinted,perfect,bot,ghost,self_reported\r\n";

#[derive(schemars::JsonSchema)]
#[allow(dead_code, reason = "only its schema is used, since the file is sent in pieces")]
pub struct Export {
    /// Newest first.
    races: Vec<Results>,
}

pub async fn csv(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(code): Path<String>,
) -> Answer<Response> {
    let (ids, _) = app.find_room(&code, visitor.address).await?;
    let rows = pages(app, ids).and_then(async |races| csv_rows(&races));
    Ok(download(ids, "csv", "text/csv; charset=utf-8", text(CSV_HEADING).chain(rows)))
}

pub async fn json(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(code): Path<String>,
) -> Answer<Response> {
    let (ids, _) = app.find_room(&code, visitor.address).await?;
    let races = pages(app, ids).enumerate().map(|(index, races)| {
        let lines: Vec<_> = races?.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
        Ok(format!("{}\n{}", if index == 0 { "" } else { "," }, lines.join(",\n")))
    });
    Ok(download(ids, "json", "application/json", text("{\"races\":[").chain(races).chain(text("\n]}\n"))))
}

fn pages(app: Arc<App>, ids: RoomIds) -> impl Stream<Item = anyhow::Result<Vec<Results>>> {
    stream::try_unfold((app, u32::MAX), move |(app, before)| async move {
        let races = app.store.results_of_room(ids.play, before, RACES_PER_READ).await?;
        Ok(races.last().map(|last| last.number).map(|before| (races, (app, before))))
    })
}

fn text(text: &str) -> impl Stream<Item = anyhow::Result<String>> + use<> {
    stream::iter([Ok(text.to_owned())])
}

/// Named by the watch id, since the file may be passed on.
fn download(
    ids: RoomIds,
    extension: &str,
    kind: &str,
    body: impl Stream<Item = anyhow::Result<String>> + Send + 'static,
) -> Response {
    let disposition = format!("attachment; filename=\"hanoi-race-{}.{extension}\"", ids.watch);
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], Body::from_stream(body))
        .into_response()
}

fn csv_rows(races: &[Results]) -> anyhow::Result<String> {
    let mut rows = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for Results { number, ended_at, race, key, ranking, par, shortest, interrupted, standings, .. } in races {
        for Standing { player, name, rank, status, moves, ms, stars, vs_par, hinted, perfect, marks } in
            standings
        {
            rows.serialize((
                (number, ended_at, race, key, json!(ranking), par, shortest, interrupted),
                (rank, player, as_plain_text(name), json!(status), moves, ms, stars, vs_par),
                (hinted, perfect, marks.bot, marks.ghost, marks.self_reported),
            ))?;
        }
    }
    Ok(String::from_utf8(rows.into_inner()?)?)
}

/// A spreadsheet would run a cell that begins like a formula. Some locales split cells at `;`, even in quotes.
fn as_plain_text(name: &str) -> String {
    let defuse = |part: &str| {
        let is_formula =
            part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    name.split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_name_begins_a_formula() {
        for (name, cell) in [("=1+1", "'=1+1"), ("@x", "'@x"), ("a;-2", "a;'-2"), ("Zoë-Li", "Zoë-Li")] {
            assert_eq!(as_plain_text(name), cell);
        }
    }
}
