//! A room's whole history as a file, newest race first.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use hanoi_race_shared::protocol::{Absentee, MatchView, PlayerId, Results, Standing};
use serde_json::json;

use super::listing::{Layout, Listing, Races, as_json};
use super::{Answer, App, AppState, Asker};
use crate::room::has_won;
use crate::store::Store;
use crate::web::history;
use crate::web::site::Visitor;

pub const CSV: &str = "text/csv; charset=utf-8";
/// The mark in front makes spreadsheets read the file as UTF-8.
const CSV_HEADING: &str = "\u{FEFF}number,ended_at,race,key,ranking,par,shortest,interrupted,rank,player,name,status,\
    moves,ms,stars,vs_par,hinted,perfect,bot,ghost,self_reported,left,stopped_by,level,wait_ms,\
    match,round,rounds,gained,points,match_rank,won,disqualified,too_fast,away\r\n";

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
    let layout = Layout { head: CSV_HEADING, race: csv_rows, between: "", tail: |_| String::new() };
    download(app, &visitor, &code, layout, "csv", CSV).await
}

pub async fn json(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(code): Path<String>,
) -> Answer<Response> {
    let layout =
        Layout { head: "{\"races\":[\n", race: as_json, between: ",\n", tail: |_| "\n]}\n".to_owned() };
    download(app, &visitor, &code, layout, "json", "application/json").await
}

async fn download(
    app: Arc<App>,
    visitor: &Visitor,
    code: &str,
    layout: Layout,
    extension: &str,
    kind: &'static str,
) -> Answer<Response> {
    let (ids, _) = app.find_stored_room(code, visitor.address).await?;
    let listing = Listing::new(layout, ids.play, Races::All, u32::MAX, u32::MAX);
    let file = history::send(app, visitor, kind, async move |_: &Store| Ok(listing)).await?;
    // Named by the watch id, since the file may be passed on.
    Ok(as_attachment(&format!("hanoi-race-{}.{extension}", ids.watch), file))
}

pub fn as_attachment(name: &str, file: Response) -> Response {
    ([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], file).into_response()
}

pub fn csv_writer() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new())
}

fn csv_rows(results: Results) -> anyhow::Result<Vec<u8>> {
    let mut rows = csv_writer();
    let Results { number, ended_at, race, key, ranking, par, shortest, interrupted, standings, .. } =
        &results;
    let of_race = (number, ended_at, race, key, json!(ranking), par, shortest, interrupted);
    let in_match = |player: PlayerId| {
        let of_match = |field: &dyn Fn(&MatchView) -> u32| results.r#match.as_ref().map(field);
        let row = results.r#match.iter().flat_map(|view| &view.table).find(|row| row.player == player);
        (
            // A match is known by the number of its first race.
            (
                of_match(&|view| number + 1 - view.round),
                of_match(&|view| view.round),
                of_match(&|view| view.rounds),
            ),
            (row.map(|row| row.gained), row.map(|row| row.points), row.map(|row| row.rank)),
        )
    };
    for standing in standings {
        let Standing { player, name, rank, status, moves, ms, stars, vs_par, hinted, perfect, marks, .. } =
            standing;
        rows.serialize((
            &of_race,
            (rank, player, as_plain_text(name), json!(status), moves, ms, stars, vs_par),
            (hinted, perfect, marks.bot, marks.ghost, marks.self_reported),
            (standing.left, json!(standing.stopped_by), marks.level, standing.wait_ms),
            in_match(*player),
            (has_won(standing) && standings.len() > 1, standing.disqualified, standing.too_fast, false),
        ))?;
    }
    for Absentee { player, name } in &results.away {
        rows.serialize((
            &of_race,
            ("", player, as_plain_text(name), "", 0, "", 0, ""),
            [false; 5],
            ("", "", "", 0),
            in_match(*player),
            (false, false, false, true),
        ))?;
    }
    Ok(rows.into_inner()?)
}

/// A spreadsheet would run a cell that begins like a formula. Some locales split cells at `;`, even in quotes.
pub fn as_plain_text(name: &str) -> String {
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
