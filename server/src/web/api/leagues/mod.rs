//! Starting a league and changing it, and what all of a league's routes share.

pub mod attempts;
pub mod days;
pub mod export;
pub mod members;
pub mod view;

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use bytes::Bytes;
use hanoi_race_shared::protocol::{Done, LeagueChange, LeagueCreated, MemberId, Refusal};
use serde::de::DeserializeOwned;

use super::{Answer, App, AppState, Asker, json_body, typed_body};
use crate::day::today;
use crate::hub::write_failed;
use crate::ids::Id;
use crate::league::League;
use crate::room::read_setting_fields;
use crate::store::{Batch, LeagueEdit, with_timeout};
use crate::web::error::ApiError;
use crate::web::no_such_league;
use crate::web::site::Visitor;

/// The token in `Authorization: Bearer`, if the request has one that can be read.
#[derive(Clone, Copy)]
pub struct Token(Option<Id>);

impl<S: Sync> FromRequestParts<S> for Token {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let read = || {
            let (scheme, token) =
                request.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
            Id::parse(token.trim()).filter(|_| scheme.eq_ignore_ascii_case("bearer"))
        };
        Ok(Self(read()))
    }
}

impl Token {
    fn member_of(self, league: &League) -> Result<MemberId, Refusal> {
        league.holder_of(self.0).map(|member| member.id)
    }
}

pub async fn create(
    State(app): AppState,
    Extension(visitor): Asker,
    body: Bytes,
) -> Answer<impl IntoResponse> {
    app.limiter.expect_capacity()?;
    app.limiter.rooms.spend(visitor.address)?;
    let request = app.work_on(visitor.address, body, |body| read_setting_fields(&json_body(body)?)).await??;
    let league = League::new(Id::random(), request, today())?;
    app.hub.write(Batch::of_league(&league, app.store.now().await?)).await?;
    let url = app.site.link(&visitor, &format!("l/{}", league.id));
    Ok((StatusCode::CREATED, Json(LeagueCreated { league: league.id.to_string(), url })))
}

pub async fn change(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(id): Path<String>,
    token: Token,
    body: Bytes,
) -> Answer<Json<Done>> {
    let change: LeagueChange = read_body(&app, &visitor, body).await?;
    edit_as_member(&app, &visitor, &id, token, async |edit, by| Ok(edit.league.change(by, change)?)).await?;
    Ok(Json(Done {}))
}

pub async fn delete(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(id): Path<String>,
    token: Token,
) -> Answer<Json<Done>> {
    let delete = async |edit: &mut LeagueEdit, by| {
        edit.league.expect_owner(by)?;
        edit.delete_league();
        Ok(Json(Done {}))
    };
    edit_as_member(&app, &visitor, &id, token, delete).await
}

async fn read_body<T: DeserializeOwned + Send + 'static>(
    app: &App,
    visitor: &Visitor,
    body: Bytes,
) -> Result<T, Refusal> {
    app.work_on(visitor.address, body, typed_body).await?
}

/// The token is checked before the league is held, so that strangers hold nobody up, and again once it is.
async fn edit_as_member<T>(
    app: &Arc<App>,
    visitor: &Visitor,
    id: &str,
    token: Token,
    change: impl AsyncFnOnce(&mut LeagueEdit, MemberId) -> Answer<T>,
) -> Answer<T> {
    let league = app.find_league(id, visitor.address).await?;
    token.member_of(&league)?;
    let checked = async |edit: &mut LeagueEdit| {
        let by = token.member_of(&edit.league)?;
        change(edit, by).await
    };
    edit(app, visitor, league.id, checked).await
}

/// Stores all that `change` does, or with a refusal none of it.
async fn edit<T>(
    app: &App,
    visitor: &Visitor,
    id: Id,
    change: impl AsyncFnOnce(&mut LeagueEdit) -> Answer<T>,
) -> Answer<T> {
    app.limiter.changes.spend(visitor.address, 1)?;
    let _turn = app.limiter.league_edits.take(visitor.address).await;
    let work = async {
        let Some(mut edit) = app.store.edit_league(id).await? else {
            return Ok(Err(ApiError(no_such_league())));
        };
        let outcome = change(&mut edit).await;
        if outcome.is_ok() {
            edit.commit().await?;
        }
        Ok(outcome)
    };
    with_timeout(work).await.map_err(write_failed)?
}
