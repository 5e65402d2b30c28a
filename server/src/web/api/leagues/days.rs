//! One date of a league: the record of all its runs, the review of one, and striking one out.

use axum::extract::{Path, State};
use axum::response::Response;
use axum::{Extension, Json};
use bytes::Bytes;
use hanoi_race_shared::protocol::{Code, Done, EntryChange, MemberId, Refusal};
use jiff::civil::Date;

use super::{Token, edit_as_member, read_body};
use crate::day::today;
use crate::league::League;
use crate::store::{LeagueEdit, Store};
use crate::web::api::races::{self, Logs, Record};
use crate::web::api::{Answer, AppState, Asker};
use crate::web::history;

pub async fn record(
    State(app): AppState,
    Extension(visitor): Asker,
    Path((id, date)): Path<(String, Date)>,
    token: Token,
) -> Answer<Response> {
    let league = app.find_league(&id, visitor.address).await?;
    let open = async move |store: &Store| find(store, &league, date, token).await;
    history::send(app, &visitor, "application/json", open).await
}

pub async fn review(
    State(app): AppState,
    Extension(visitor): Asker,
    Path((id, date, member)): Path<(String, Date, String)>,
    token: Token,
) -> Answer<Response> {
    let league = app.find_league(&id, visitor.address).await?;
    let open = async move |store: &Store| find(store, &league, date, token).await;
    races::review_in(&app, &visitor, open, member).await
}

async fn find(store: &Store, league: &League, date: Date, token: Token) -> Answer<Record> {
    let today = today();
    let mut results = store.league_day(league, date).await?.results(token.member_of(league).ok(), today)?;
    let members = store.members_with(league, results.standings.iter().map(|one| one.player)).await?;
    for standing in &mut results.standings {
        standing.name.extend(members.get(&standing.player).map(|member| member.name.as_str()));
    }
    Ok(Record::new(results, Logs::OfLeagueDay(league.id, date)))
}

pub async fn amend(
    State(app): AppState,
    Extension(visitor): Asker,
    Path((id, date, member)): Path<(String, Date, MemberId)>,
    token: Token,
    body: Bytes,
) -> Answer<Json<Done>> {
    let EntryChange { disqualified } = read_body(&app, &visitor, body).await?;
    let amend = async |edit: &mut LeagueEdit, by| {
        edit.league.amend(by, date, today())?;
        let entry = edit.attempt(date, member).await?.filter(|attempt| attempt.has_begun);
        let missing = || Refusal::new(Code::NotFound, format!("Member {member} has no entry on {date}."));
        edit.amend_entry(&entry.ok_or_else(missing)?, disqualified);
        Ok(Json(Done {}))
    };
    edit_as_member(&app, &visitor, &id, token, amend).await
}
