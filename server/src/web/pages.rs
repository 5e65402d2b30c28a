//! Pages: templates filled with their way to the site's root and, for link previews, with what they are about.

use std::sync::Arc;

use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};
use axum::{Extension, Router};
use hanoi_race_shared::protocol::{Code, Refusal};
use sha2::{Digest, Sha256};

use super::error::status_of;
use super::site::Visitor;
use super::{App, AppState, assets, find_challenge, no_such_challenge};
use crate::ids::Id;
use crate::room::is_placed;
use crate::store::Store;

/// Templates that are served only for an id, or for a wrong path.
const NOT_BY_NAME: [&str; 9] =
    ["index", "room", "watch", "replay", "challenge", "league", "attempt", "league-replay", "not-found"];

struct Preview {
    title: String,
    description: String,
}

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/r/{room}", get(room))
        .route("/w/{room}", get(watch))
        .route("/replay/{race}", get(replay))
        .route("/c/{challenge}", get(challenge))
        .route("/l/{league}", league_page("league", 1))
        .route_layer(middleware::from_fn(without_punctuation))
        .route("/l/{league}/{date}", league_page("attempt", 2))
        .route("/l/{league}/{date}/replay", league_page("league-replay", 3))
}

/// A link at the end of a sentence often takes the full stop or bracket with it. No id ends in one.
async fn without_punctuation(Path(id): Path<String>, request: Request, next: Next) -> Response {
    let clean = id.trim_end_matches(|c: char| !c.is_alphanumeric());
    if clean == id || clean.is_empty() || !clean.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        return next.run(request).await;
    }
    redirect("./", clean, request.uri().query())
}

fn redirect(folder: &str, name: &str, query: Option<&str>) -> Response {
    let query = query.map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("{folder}{name}{query}")).into_response()
}

pub async fn by_path(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    let depth = path.matches('/').count();
    let is_page = |name: &str| !name.starts_with('_') && !NOT_BY_NAME.contains(&name) && depth == 0;
    let found = match path {
        _ if method != Method::GET && method != Method::HEAD => None,
        _ if path.starts_with("api/") || path.contains("..") => None,
        "" => page("index", 0, None, &headers),
        name if is_page(name) => page(name, 0, None, &headers).or_else(|| assets::asset(path, &headers)),
        _ => assets::asset(path, &headers).or_else(|| without_last_slash(path, uri.query())),
    };
    found.unwrap_or_else(|| {
        (StatusCode::NOT_FOUND, page("not-found", depth, None, &HeaderMap::new()).ok_or(())).into_response()
    })
}

/// Chat apps and people add one.
fn without_last_slash(path: &str, query: Option<&str>) -> Option<Response> {
    let last = path.strip_suffix('/')?.rsplit('/').next().filter(|last| !last.is_empty())?;
    Some(redirect("../", last, query))
}

async fn room(
    State(app): AppState,
    Extension(visitor): Extension<Visitor>,
    Path(code): Path<String>,
    headers: HeaderMap,
) -> Response {
    let preview = puzzle_of_room(&app, &code, &visitor).await.map(|puzzle| Preview {
        title: format!("Join the race: {puzzle} · Hanoi Race"),
        description: format!(
            "You are invited to race at {puzzle}. The same board for all, live, with no account."
        ),
    });
    page_about("room", 1, preview, &headers)
}

async fn watch(
    State(app): AppState,
    Extension(visitor): Extension<Visitor>,
    Path(code): Path<String>,
    headers: HeaderMap,
) -> Response {
    let preview = puzzle_of_room(&app, &code, &visitor).await.map(|puzzle| Preview {
        title: format!("Watch the race: {puzzle} · Hanoi Race"),
        description: format!("Follow a live race at {puzzle}, move by move."),
    });
    page_about("watch", 1, preview, &headers)
}

async fn puzzle_of_room(app: &App, code: &str, visitor: &Visitor) -> Result<String, Refusal> {
    let (_, settings) = app.find_stored_room(code, visitor.address).await?;
    Ok(match settings.r#match {
        Some(plan) => format!("a match of {} rounds", plan.rounds.len()),
        None => settings.puzzle.title(),
    })
}

async fn replay(
    State(app): AppState,
    Extension(visitor): Extension<Visitor>,
    Path(race): Path<String>,
    headers: HeaderMap,
) -> Response {
    let preview = app.history.read(visitor.address, async move |store: &Store| {
        let unknown = || Refusal::new(Code::NotFound, "There is no such race. It may have expired.");
        let results = store.results(Id::parse(&race).ok_or_else(unknown)?).await?;
        let results = results.ok_or_else(unknown)?;
        let outcome = match results.standings.first().filter(|first| is_placed(first)) {
            Some(winner) => {
                let label = if winner.marks.is_rival() { ", a computer," } else { "" };
                let verb = if results.standings.len() > 1 { "won" } else { "finished" };
                format!("{}{label} {verb} in {} moves.", winner.name, winner.moves)
            }
            None => "Nobody finished.".to_owned(),
        };
        let title = format!("Replay: {} · Hanoi Race", results.key.kind().title());
        Ok(Preview { title, description: format!("{outcome} Watch the race again, move by move.") })
    });
    page_about("replay", 1, preview.await, &headers)
}

async fn challenge(
    State(app): AppState,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Response {
    let preview = app.history.read(visitor.address, async move |store: &Store| {
        let challenge = find_challenge(store, &id).await?;
        let sender = challenge.ghosts.get(challenge.sender).ok_or_else(no_such_challenge)?;
        let (name, puzzle) = (&sender.name, challenge.key.kind().title());
        Ok(Preview {
            title: format!("Can you beat {name}? · Hanoi Race"),
            description: format!(
                "{name} finished in {} moves at {puzzle}. Race their ghost on the same board.",
                sender.log.len()
            ),
        })
    });
    page_about("challenge", 1, preview.await, &headers)
}

/// A page that is `depth` folders deep, the first of which is followed by a league's id.
fn league_page(name: &'static str, depth: usize) -> MethodRouter<Arc<App>> {
    get(
        move |State(app): AppState, Extension(visitor), Path(ids): Path<Vec<String>>, headers: HeaderMap| async move {
            page_about(name, depth, league_preview(&app, &ids[0], &visitor).await, &headers)
        },
    )
}

/// A chat keeps a preview for good, so it says nothing that changes from day to day.
async fn league_preview(app: &App, id: &str, visitor: &Visitor) -> Result<Preview, Refusal> {
    let league = app.find_league(id, visitor.address).await?;
    Ok(Preview {
        title: format!("{} · Hanoi Race", league.name),
        description: format!(
            "A daily league at {}. One try each day, whenever it suits you, with no account.",
            league.puzzle.title()
        ),
    })
}

/// An unknown id gets the same page, which says so and offers a way on.
fn page_about(name: &str, depth: usize, preview: Result<Preview, Refusal>, headers: &HeaderMap) -> Response {
    match preview {
        Ok(preview) => page(name, depth, Some(preview), headers).ok_or(StatusCode::NOT_FOUND).into_response(),
        Err(refusal) => {
            let preview = Preview { title: "Hanoi Race".to_owned(), description: refusal.message };
            (status_of(refusal.code), page(name, depth, Some(preview), &HeaderMap::new()).ok_or(()))
                .into_response()
        }
    }
}

/// Links are relative, so that the site works under any sub-path. `depth` is how far the page is from the root.
fn page(name: &str, depth: usize, preview: Option<Preview>, headers: &HeaderMap) -> Option<Response> {
    let base = if depth == 0 { "./".to_owned() } else { "../".repeat(depth) };
    let mut html = with_parts(name)?.replace("{{base}}", &base);
    if let Some(Preview { title, description }) = preview {
        html = html.replace("{{title}}", &escape(&title)).replace("{{description}}", &escape(&description));
    }
    let hash = Sha256::digest(&html);
    Some(assets::file("text/html; charset=utf-8", html, &hash, headers))
}

/// Puts `_part.html` in place of each `{{> part}}`.
fn with_parts(name: &str) -> Option<String> {
    let template = hanoi_race_client_web::template(name)?;
    let mut pieces = template.split("{{> ");
    let mut html = pieces.next()?.to_owned();
    for piece in pieces {
        let (part, rest) = piece.split_once("}}")?;
        html = html + with_parts(&format!("_{part}"))?.trim_end() + rest;
    }
    Some(html)
}

/// Braces too, so that a name is never taken for a placeholder.
fn escape(text: &str) -> String {
    [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;"), ('{', "&#123;")]
        .iter()
        .fold(text.to_owned(), |text, (special, entity)| text.replace(*special, entity))
}
