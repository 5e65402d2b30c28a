//! All of a league's entries as a file, newest date first.

use axum::Extension;
use axum::extract::{Path, State};
use axum::response::Response;
use hanoi_race_shared::protocol::{Entry, MemberId};
use jiff::civil::Date;
use serde_json::json;

use super::Token;
use crate::day::today;
use crate::league::League;
use crate::store::Store;
use crate::web::api::export::{CSV, as_attachment, as_plain_text, csv_writer};
use crate::web::api::{Answer, AppState, Asker};
use crate::web::history::{self, PIECE_BYTES, Parts};

/// The mark in front makes spreadsheets read the file as UTF-8.
const HEADING: &str = "\u{FEFF}date,key,par,shortest,member,name,gone,started_at,status,rank,points,\
    moves,ms,stars,hinted,disqualified,too_fast,self_reported,race\r\n";
/// The most that a row takes without its name.
const ROW_BYTES: usize = 256;

pub async fn csv(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(id): Path<String>,
    token: Token,
) -> Answer<Response> {
    let league = app.find_league(&id, visitor.address).await?;
    let owner = token.member_of(&league)?;
    league.expect_owner(owner)?;
    let export = Export { league, owner, today: today(), written: None };
    let name = format!("hanoi-race-league-{}.csv", export.today);
    Ok(as_attachment(&name, history::send(app, &visitor, CSV, async move |_: &Store| Ok(export)).await?))
}

/// It shows the owner no more than their page does.
struct Export {
    league: League,
    owner: MemberId,
    today: Date,
    /// The date that was written last.
    written: Option<Date>,
}

impl Parts for Export {
    fn held_bytes(&self) -> usize {
        let members = self.league.members.iter();
        PIECE_BYTES + members.map(|member| 2 * (ROW_BYTES + member.name.len())).sum::<usize>()
    }

    async fn write_next(&mut self, store: &Store, piece: &mut Vec<u8>) -> anyhow::Result<bool> {
        if self.written.is_none() {
            piece.extend(HEADING.as_bytes());
        }
        let before = self.written.unwrap_or(Date::MAX);
        let Some(date) = store.league_date_before(self.league.id, before).await? else { return Ok(true) };
        self.written = Some(date);
        let day = store.league_day(&self.league, date).await?.view(Some(self.owner), self.today);
        let members = store.members_with(&self.league, day.entries.iter().map(|entry| entry.member)).await?;
        let mut rows = csv_writer();
        for entry in &day.entries {
            let Entry { member, started_at, status, rank, points, moves, ms, stars, race, .. } = entry;
            let named = members.get(member).map(|one| (as_plain_text(&one.name), one.token_hash.is_none()));
            rows.serialize((
                (date, &day.key, day.par, day.shortest, member, named.unwrap_or_default()),
                (started_at, json!(status), rank, points, moves, ms, stars),
                (entry.hinted, entry.disqualified, entry.too_fast, entry.self_reported, race),
            ))?;
        }
        piece.extend(rows.into_inner()?);
        Ok(false)
    }
}
