//! Giving a member the room of their one attempt at a date.

use axum::extract::{Path, State};
use axum::{Extension, Json};
use bytes::Bytes;
use hanoi_race_shared::protocol::{AttemptRequest, AttemptSeat};

use super::{Token, edit, read_body};
use crate::day::today;
use crate::ids::{RoomCode, RoomIds};
use crate::league::{expect_open, seat_token};
use crate::room::{Challenge, Save};
use crate::store::{LeagueEdit, Store, with_timeout};
use crate::web::api::{Answer, AppState, Asker, puzzles};

pub async fn ask(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(id): Path<String>,
    token: Token,
    body: Bytes,
) -> Answer<Json<AttemptSeat>> {
    let league = app.find_league(&id, visitor.address).await?;
    let (id, member) = (league.id, token.member_of(&league)?);
    let AttemptRequest { date } = read_body(&app, &visitor, body).await?;
    let date = date.unwrap_or_else(today);
    let seat = |room: RoomCode| {
        let token = token.0.map(|token| seat_token(token).to_string()).unwrap_or_default();
        Json(AttemptSeat { room: room.to_string(), token, date })
    };
    // This needs no write, and is not refused for load, so that a racer gets back in.
    let turn = app.limiter.lookups.take(visitor.address).await;
    if let Some(&room) = with_timeout(app.store.attempts_under_way(id, member)).await?.get(&date) {
        return Ok(seat(room));
    }
    drop(turn);
    expect_open(date, today())?;
    app.limiter.expect_capacity()?;

    let choice = league.choice_for(date);
    let read = async move |store: &Store| {
        let day = store.league_day(&league, date).await?;
        Ok((store.league_ghosts(&league, &day).await?, day.day.puzzle))
    };
    let (ghosts, puzzle) = app.history.read(visitor.address, read).await?;
    let drawn = match puzzle {
        Some(puzzle) => puzzle,
        None => puzzles::draw(&app, &visitor, choice).await?,
    };
    let make = async |edit: &mut LeagueEdit| {
        let member = edit.league.holder_of(token.0)?.clone();
        let ids = match edit.attempt(date, member.id).await? {
            Some(attempt) if attempt.has_begun || attempt.has_room => return Ok(attempt.room),
            Some(expired) => RoomIds { play: expired.room, ..RoomIds::random() },
            None => RoomIds::random(),
        };
        app.limiter.attempts.spend(visitor.address)?;
        let key = edit.board_of(date, drawn).await?.key;
        let challenge = Challenge::of_attempt(key, edit.league.ranking, ghosts);
        app.limiter.messages.spend(visitor.address, challenge.moves() as u64)?;
        let seat = (member.name.clone(), member.token_hash.clone().unwrap_or_default());
        let (puzzle, hints) = (edit.league.puzzle.clone(), edit.league.hints);
        edit.put_attempt(date, member, &Save::of_new_attempt(ids, puzzle, hints, challenge, seat, edit.now));
        Ok(ids.play)
    };
    Ok(seat(edit(&app, &visitor, id, make).await?))
}
