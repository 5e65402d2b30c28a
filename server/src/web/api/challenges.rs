//! Turning a race, or a solo run, into ghosts for a friend to race.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use bytes::Bytes;
use hanoi_race_shared::protocol::{
    ChallengeCreated, ChallengeInfo, ChallengeRequest, Code, GhostInfo, LoggedMove, Marks, RaceRecord,
    Refusal, Status,
};
use hanoi_race_shared::{Choice, Key, Move, Play, Ranking, stars};

use super::{Answer, AppState, Asker, bad_message, puzzles, races, typed_body};
use crate::ids::Id;
use crate::name::Name;
use crate::puzzles::expect_out;
use crate::room::{Challenge, Ghost, RoomLimits};
use crate::store::Batch;
use crate::web::today;

/// A challenge that is sent back and forth gathers runs. Past either bound, the worst are left out.
const MAX_GHOSTS: usize = 64;
/// The moves that ghosts have left when a race ends are sent at once, and must fit a socket's queue.
const MAX_GHOST_MOVES: usize = 8000;
/// The longest time that JavaScript counts exactly.
const MAX_MS: u64 = (1 << 53) - 1;

pub async fn create(
    State(app): AppState,
    Extension(visitor): Asker,
    body: Bytes,
) -> Answer<impl IntoResponse> {
    app.limiter.challenges.spend(visitor.address)?;
    let challenge = match typed_body(&body)? {
        ChallengeRequest { race: Some(race), key: None, log: None, .. } => {
            of_race(races::find(&app, &race).await?)?
        }
        ChallengeRequest { race: None, key: Some(key), log: Some(log), name, hinted } => {
            expect_out(&Choice::Key(key.clone()), today())?;
            of_solo_run(key, &name.unwrap_or_default(), log, hinted.unwrap_or(false), app.hub.room_limits())?
        }
        _ => {
            return Err(
                bad_message("Send either \"race\", or a solo run as \"key\", \"name\" and \"log\".").into()
            );
        }
    };
    app.limiter.messages.spend(visitor.address, challenge.moves() as u64)?;
    app.hub.write(Batch::new_challenge(&challenge, app.store.now().await?)).await?;
    let url = app.site.link(&visitor, &format!("c/{}", challenge.id));
    Ok((StatusCode::CREATED, Json(ChallengeCreated { challenge: challenge.id.to_string(), url })))
}

fn of_race(record: RaceRecord) -> Result<Challenge, Refusal> {
    let (mut ghosts, mut moves) = (Vec::new(), 0);
    for run in
        record.standings.into_iter().filter(|run| run.standing.status == Status::Finished).take(MAX_GHOSTS)
    {
        if ghosts.is_empty() || moves + run.log.len() <= MAX_GHOST_MOVES {
            moves += run.log.len();
            let marks = Marks { ghost: true, ..run.standing.marks };
            ghosts.push(Ghost { name: run.standing.name, marks, hinted: run.standing.hinted, log: run.log });
        }
    }
    if ghosts.is_empty() {
        return Err(bad_message("Nobody finished that race, so it has no run to race against."));
    }
    Ok(Challenge { id: Id::random(), key: record.key, ranking: record.ranking, ghosts })
}

fn of_solo_run(
    key: Key,
    name: &str,
    log: Vec<LoggedMove>,
    hinted: bool,
    limits: &RoomLimits,
) -> Result<Challenge, Refusal> {
    let name = Name::parse(name, limits.max_name_length)?;
    if log.len() > limits.max_moves as usize {
        return Err(Refusal::new(
            Code::TooManyMoves,
            format!("A run may have {} moves at most.", limits.max_moves),
        ));
    }
    let (mut play, mut clock) = (Play::new(key.board()), 0);
    for (n, &LoggedMove { from, to, ms, undo }) in (1..).zip(&log) {
        let illegal = |why: &str| Refusal {
            n: Some(n),
            ..Refusal::new(Code::IllegalMove, format!("Step {n} is illegal. {why}"))
        };
        if !(clock..=MAX_MS).contains(&ms) {
            return Err(bad_message(format!("The time of step {n} goes back, or is out of range.")));
        } else if play.board().is_won() {
            return Err(illegal("The board was won before it."));
        } else if !undo {
            play.play(Move { from, to }).map_err(|why| illegal(&why.to_string()))?;
        } else if play.undo() != Some(Move { from, to }) {
            return Err(illegal("It is marked as an undo, but does not take back the latest move."));
        }
        clock = ms;
    }
    if log.is_empty() || !play.board().is_won() {
        return Err(Refusal::new(Code::IllegalMove, "The log does not end in a win."));
    }
    let ghost = Ghost {
        name: name.into(),
        marks: Marks { bot: false, ghost: true, self_reported: true },
        hinted,
        log,
    };
    Ok(Challenge { id: Id::random(), key, ranking: Ranking::Fastest, ghosts: vec![ghost] })
}

pub async fn info(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(id): Path<String>,
) -> Answer<Json<ChallengeInfo>> {
    let challenge = app.find_challenge(&id).await?;
    let puzzle = puzzles::draw(&app, &visitor, Choice::Key(challenge.key)).await?;
    let ghosts = challenge.ghosts.into_iter().map(|Ghost { name, marks, hinted, log }| {
        let (moves, ms) = (log.len() as u32, log.last().map_or(0, |last| last.ms));
        let stars = stars(puzzle.key.game(), moves, puzzle.par, puzzle.shortest, hinted);
        GhostInfo { name, moves, ms, stars, hinted, marks }
    });
    Ok(Json(ChallengeInfo {
        challenge: challenge.id.to_string(),
        puzzle: puzzle.key.kind(),
        is_daily: puzzle.daily.is_some(),
        par: puzzle.par,
        ranking: challenge.ranking,
        ghosts: ghosts.collect(),
    }))
}
