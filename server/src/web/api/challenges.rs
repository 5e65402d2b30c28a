//! Turning a race, or a solo run, into ghosts for a friend to race.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use bytes::Bytes;
use hanoi_race_shared::protocol::{
    ChallengeCreated, ChallengeInfo, ChallengeRequest, Code, GhostInfo, LoggedMove, Marks, PlayerId, Refusal,
    Results,
};
use hanoi_race_shared::{Choice, Key, Move, Play, Ranking, stars};

use super::{Answer, AppState, Asker, bad_message, puzzles, races, typed_body};
use crate::day::today;
use crate::ids::Id;
use crate::name::Name;
use crate::puzzles::expect_out;
use crate::room::{Challenge, Ghost, MAX_GHOST_MOVES, RoomLimits, is_placed};
use crate::store::{Batch, Store};
use crate::web::find_challenge;

/// A challenge that is sent back and forth gathers runs. Past this or `MAX_GHOST_MOVES`, the worst are left out.
const MAX_GHOSTS: usize = 64;
/// The longest time that JavaScript counts exactly.
const MAX_MS: u64 = (1 << 53) - 1;

pub async fn create(
    State(app): AppState,
    Extension(visitor): Asker,
    body: Bytes,
) -> Answer<impl IntoResponse> {
    app.limiter.challenges.spend(visitor.address)?;
    let own_app = app.clone();
    let make = async move |store: &Store| match typed_body(&body)? {
        ChallengeRequest { race: Some(race), player, key: None, log: None, .. } => {
            of_race(store, races::find(store, &race).await?, player).await
        }
        ChallengeRequest { race: None, key: Some(key), log: Some(log), name, hinted, .. } => {
            expect_out(&Choice::Key(key.clone()), today())?;
            let limits = own_app.hub.room_limits();
            Ok(of_solo_run(key, &name.unwrap_or_default(), log, hinted.unwrap_or(false), limits)?)
        }
        _ => Err(bad_message("Send either \"race\", or a solo run as \"key\", \"name\" and \"log\".").into()),
    };
    let challenge = app.history.read(visitor.address, make).await?;
    app.limiter.messages.spend(visitor.address, challenge.moves() as u64)?;
    app.hub.write(Batch::new_challenge(&challenge, app.store.now().await?)).await?;
    let url = app.site.link(&visitor, &format!("c/{}", challenge.id));
    Ok((StatusCode::CREATED, Json(ChallengeCreated { challenge: challenge.id.to_string(), url })))
}

async fn of_race(store: &Store, results: Results, sender: Option<PlayerId>) -> Answer<Challenge> {
    // A challenge is to beat people, and a room can add its own computer rivals.
    let finishers = || results.standings.iter().filter(|run| is_placed(run) && !run.marks.is_rival());
    let own = finishers().find(|run| sender.is_none_or(|sender| run.player == sender)).ok_or_else(|| {
        bad_message(match sender {
            Some(player) => format!("Player {player} has no finish in that race to send."),
            None => "No person finished that race, so it has no run to race against.".to_owned(),
        })
    })?;
    let (mut chosen, mut moves) = (vec![own], own.moves as usize);
    for run in finishers().filter(|run| run.player != own.player).take(MAX_GHOSTS - 1) {
        if moves + run.moves as usize <= MAX_GHOST_MOVES {
            moves += run.moves as usize;
            chosen.push(run);
        }
    }
    chosen.sort_by_key(|run| (run.rank, run.player));
    let sender = chosen.iter().take_while(|run| run.player != own.player).count();
    let logs = store.run_logs(&results, &chosen).await?;
    let ghosts = chosen.into_iter().zip(logs).map(|(run, log)| Ghost {
        name: run.name.clone(),
        marks: Marks { ghost: true, ..run.marks },
        hinted: run.hinted,
        // The one who takes the challenge up has no wait, so its ghosts have none.
        log: (log.into_iter())
            .map(|logged| LoggedMove { ms: logged.ms.saturating_sub(run.wait_ms), ..logged })
            .collect(),
    });
    Ok(Challenge {
        id: Id::random(),
        ghosts: ghosts.collect(),
        sender,
        key: results.key,
        ranking: results.ranking,
    })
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
        marks: Marks { ghost: true, self_reported: true, ..Marks::default() },
        hinted,
        log,
    };
    // Alone, the clock begins with the first move. Where the work is in planning, a friend's time would not compare.
    let ranking = if key.game().needs_search() { Ranking::Fewest } else { Ranking::Fastest };
    Ok(Challenge { id: Id::random(), key, ranking, ghosts: vec![ghost], sender: 0 })
}

pub async fn info(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(id): Path<String>,
) -> Answer<Json<ChallengeInfo>> {
    // The moves are let go before the wait for the solver, which the stars need.
    let read = async move |store: &Store| {
        let Challenge { id, key, ranking, ghosts, sender } = find_challenge(store, &id).await?;
        let ghosts = ghosts.into_iter().map(|Ghost { name, marks, hinted, log }| {
            let (moves, ms) = (log.len() as u32, log.last().map_or(0, |last| last.ms));
            GhostInfo { name, moves, ms, stars: 0, hinted, marks }
        });
        Ok((id, key, ranking, sender as u32, ghosts.collect::<Vec<_>>()))
    };
    let (id, key, ranking, sender, mut ghosts) = app.history.read(visitor.address, read).await?;
    let puzzle = puzzles::draw(&app, &visitor, Choice::Key(key)).await?;
    for ghost in &mut ghosts {
        ghost.stars = stars(puzzle.key.game(), ghost.moves, puzzle.par, puzzle.shortest, ghost.hinted);
    }
    Ok(Json(ChallengeInfo {
        challenge: id.to_string(),
        puzzle: puzzle.key.kind(),
        is_daily: puzzle.daily.is_some(),
        par: puzzle.par,
        ranking,
        ghosts,
        sender,
    }))
}
