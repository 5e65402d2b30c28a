//! Joining a league, and a member's name, token and leaving.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use bytes::Bytes;
use hanoi_race_shared::protocol::{
    Done, MemberChange, MemberId, MemberRequest, MemberToken, Membership, Refusal, TokenRequest,
};
use jiff::ToSpan;

use super::{Token, edit, edit_as_member, read_body};
use crate::day::today;
use crate::ids::Id;
use crate::league::{no_such_member, open_dates};
use crate::name::Name;
use crate::store::{LeagueEdit, Store};
use crate::web::api::{Answer, AppState, Asker, bad_message};

pub async fn join(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(id): Path<String>,
    body: Bytes,
) -> Answer<impl IntoResponse> {
    app.limiter.expect_capacity()?;
    let league = app.find_league(&id, visitor.address).await?;
    let MemberRequest { name, new_token } = read_body(&app, &visitor, body).await?;
    let longest = app.hub.room_limits().max_name_length;
    let name = Name::parse(&name, longest).map_err(Refusal::from)?;
    let token = given_or_random(new_token)?;
    let join = async |edit: &mut LeagueEdit| {
        let today = today();
        let lately_gone = edit.gone_since(*open_dates(today).start()).await?;
        let member = edit.league.join(name, token, lately_gone, longest, today)?;
        let joined = MemberToken { member: member.id, token: token.to_string() };
        edit.put_member(member);
        Ok((StatusCode::CREATED, Json(joined)))
    };
    edit(&app, &visitor, league.id, join).await
}

fn given_or_random(new_token: Option<String>) -> Result<Id, Refusal> {
    let token = new_token.map_or(Some(Id::random()), |token| Id::parse(&token));
    token.ok_or_else(|| bad_message("A \"new_token\" must be 32 hex digits."))
}

pub async fn own(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(id): Path<String>,
    Token(token): Token,
) -> Answer<Json<Membership>> {
    let league = app.find_league(&id, visitor.address).await?;
    let member = league.holder_of(token)?.clone();
    let read = async move |store: &Store| {
        let today = today();
        let first = member.joined.max(*open_dates(today).start());
        let under_way = store.attempts_under_way(league.id, member.id).await?;
        let played = store.dates_played(league.id, member.id, first).await?;
        let dates = today.series(-1.day()).take_while(|&date| date >= first);
        Ok(Json(Membership {
            league: league.id.to_string(),
            name: league.name,
            puzzle: league.puzzle,
            member: member.id,
            member_name: member.name,
            today,
            waiting: dates.filter(|date| !played.contains(date) && !under_way.contains_key(date)).collect(),
            under_way: under_way.into_keys().rev().collect(),
        }))
    };
    Ok(app.history.read(visitor.address, read).await?)
}

pub async fn rename(
    State(app): AppState,
    Extension(visitor): Asker,
    Path((id, member)): Path<(String, MemberId)>,
    token: Token,
    body: Bytes,
) -> Answer<Json<Done>> {
    let MemberChange { name } = read_body(&app, &visitor, body).await?;
    let longest = app.hub.room_limits().max_name_length;
    let rename = async |edit: &mut LeagueEdit, by| {
        let name = Name::parse(&name, longest).map_err(Refusal::from)?;
        let member = edit.any_member(member).await?.ok_or_else(|| no_such_member(member))?;
        edit.put_member(edit.league.rename(by, member, name, longest)?);
        Ok(Json(Done {}))
    };
    edit_as_member(&app, &visitor, &id, token, rename).await
}

pub async fn renew_token(
    State(app): AppState,
    Extension(visitor): Asker,
    Path((id, member)): Path<(String, MemberId)>,
    token: Token,
    body: Bytes,
) -> Answer<Json<MemberToken>> {
    let TokenRequest { new_token } = read_body(&app, &visitor, body).await?;
    let renew = async |edit: &mut LeagueEdit, by| {
        let token = given_or_random(new_token)?;
        edit.put_member(edit.league.renew_token(by, member, token)?);
        Ok(Json(MemberToken { member, token: token.to_string() }))
    };
    edit_as_member(&app, &visitor, &id, token, renew).await
}

pub async fn remove(
    State(app): AppState,
    Extension(visitor): Asker,
    Path((id, member)): Path<(String, MemberId)>,
    token: Token,
) -> Answer<Json<Done>> {
    let remove = async |edit: &mut LeagueEdit, by| {
        let gone = edit.league.remove(by, member)?;
        edit.put_member(gone);
        Ok(Json(Done {}))
    };
    edit_as_member(&app, &visitor, &id, token, remove).await
}
