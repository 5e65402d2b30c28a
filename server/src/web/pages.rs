//! Pages: templates filled with their way to the site's root and, for link previews, with what they are about.

use std::sync::Arc;

use axum::extract::rejection::ExtensionRejection;
use axum::extract::{FromRequestParts, Path, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};
use axum::{Extension, Router};
use hanoi_race_shared::protocol::{Code, Refusal, Settings};
use sha2::{Digest, Sha256};

use super::error::status_of;
use super::site::Visitor;
use super::templates::template;
use super::{App, AppState, assets, find_challenge, no_such_challenge};
use crate::ids::{Id, RoomCode};
use crate::room::is_placed;
use crate::store::Store;

/// Templates that are served only for an id, or for a wrong path.
const NOT_BY_NAME: [&str; 9] =
    ["index", "room", "watch", "replay", "challenge", "league", "attempt", "league-replay", "not-found"];

struct Preview {
    title: String,
    description: String,
    /// What a room's page asks of a newcomer before its script has seen the room, if anything.
    asks: &'static str,
}

impl Preview {
    fn new(title: String, description: String) -> Self {
        Self { title, description, asks: "" }
    }
}

/// The request for a page.
pub struct Asked {
    /// The site's address, for others to open. It ends in a slash.
    root: String,
    uri: Uri,
    headers: HeaderMap,
}

impl Asked {
    /// From the site's root.
    fn path(&self) -> &str {
        self.uri.path().strip_prefix('/').unwrap_or_default()
    }
}

impl FromRequestParts<Arc<App>> for Asked {
    type Rejection = ExtensionRejection;

    async fn from_request_parts(request: &mut Parts, app: &Arc<App>) -> Result<Self, Self::Rejection> {
        let Extension(visitor) = Extension::<Visitor>::from_request_parts(request, app).await?;
        Ok(Self {
            root: app.site.link(&visitor, ""),
            uri: request.uri.clone(),
            headers: request.headers.clone(),
        })
    }
}

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/r/{room}", get(room))
        .route("/w/{room}", get(watch))
        .route("/replay/{race}", get(replay))
        .route("/c/{challenge}", get(challenge))
        .route("/l/{league}", league_page("league"))
        .route_layer(middleware::from_fn(without_punctuation))
        .route("/l/{league}/{date}", league_page("attempt"))
        .route("/l/{league}/{date}/replay", league_page("league-replay"))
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
    Redirect::permanent(&format!("{folder}{name}{}", with_mark(query))).into_response()
}

fn with_mark(query: Option<&str>) -> String {
    query.map(|query| format!("?{query}")).unwrap_or_default()
}

pub async fn by_path(method: Method, asked: Asked) -> Response {
    let path = asked.path();
    let is_page = |name: &str| !name.starts_with('_') && !NOT_BY_NAME.contains(&name) && !name.contains('/');
    let found = match path {
        _ if method != Method::GET && method != Method::HEAD => None,
        _ if path.starts_with("api/") || path.contains("..") => None,
        "" => page("index", None, &asked),
        name if is_page(name) => assets::asset(path, &asked.headers).or_else(|| page(name, None, &asked)),
        _ => assets::asset(path, &asked.headers).or_else(|| without_last_slash(path, asked.uri.query())),
    };
    found.unwrap_or_else(|| failure_page(StatusCode::NOT_FOUND, "not-found", None, asked))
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
    asked: Asked,
) -> Response {
    let preview = app.find_stored_room(&code, visitor.address).await.map(|(ids, settings)| {
        let puzzle = puzzle_of(&settings);
        Preview {
            title: format!("Join the race: {puzzle} · Hanoi Race"),
            description: format!(
                "You are invited to race at {puzzle}. The same board for all, live, with no account."
            ),
            asks: match settings.nicknames {
                _ if RoomCode::parse(&code) != Some(ids.play) => "",
                true => "nickname",
                false => "name",
            },
        }
    });
    page_about("room", preview, asked)
}

async fn watch(
    State(app): AppState,
    Extension(visitor): Extension<Visitor>,
    Path(code): Path<String>,
    mut asked: Asked,
) -> Response {
    let preview = app.find_stored_room(&code, visitor.address).await.map(|(ids, settings)| {
        // The play id opens this page too, and must not be on it.
        asked.uri = format!("/w/{}{}", ids.watch, with_mark(asked.uri.query())).parse().unwrap_or_default();
        let puzzle = puzzle_of(&settings);
        Preview::new(
            format!("Watch the race: {puzzle} · Hanoi Race"),
            format!("Follow a live race at {puzzle}, move by move."),
        )
    });
    page_about("watch", preview, asked)
}

fn puzzle_of(settings: &Settings) -> String {
    match &settings.r#match {
        Some(plan) => format!("a match of {} rounds", plan.rounds.len()),
        None => settings.puzzle.title(),
    }
}

async fn replay(
    State(app): AppState,
    Extension(visitor): Extension<Visitor>,
    Path(race): Path<String>,
    asked: Asked,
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
        Ok(Preview::new(title, format!("{outcome} Watch the race again, move by move.")))
    });
    page_about("replay", preview.await, asked)
}

async fn challenge(
    State(app): AppState,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
    asked: Asked,
) -> Response {
    let preview = app.history.read(visitor.address, async move |store: &Store| {
        let challenge = find_challenge(store, &id).await?;
        let sender = challenge.ghosts.get(challenge.sender).ok_or_else(no_such_challenge)?;
        let (name, puzzle) = (&sender.name, challenge.key.kind().title());
        Ok(Preview::new(
            format!("Can you beat {name}? · Hanoi Race"),
            format!(
                "{name} finished in {} moves at {puzzle}. Race their ghost on the same board.",
                sender.log.len()
            ),
        ))
    });
    page_about("challenge", preview.await, asked)
}

/// A page whose path begins with a league's id.
fn league_page(name: &'static str) -> MethodRouter<Arc<App>> {
    get(
        move |State(app): AppState, Extension(visitor), Path(ids): Path<Vec<String>>, asked: Asked| async move {
            page_about(name, league_preview(&app, &ids[0], &visitor).await, asked)
        },
    )
}

/// A chat keeps a preview for good, so it says nothing that changes from day to day.
async fn league_preview(app: &App, id: &str, visitor: &Visitor) -> Result<Preview, Refusal> {
    let league = app.find_league(id, visitor.address).await?;
    Ok(Preview::new(
        format!("{} · Hanoi Race", league.name),
        format!(
            "A daily league at {}. One try each day, whenever it suits you, with no account.",
            league.puzzle.title()
        ),
    ))
}

/// An unknown id gets the same page, which says so and offers a way on.
fn page_about(name: &str, preview: Result<Preview, Refusal>, asked: Asked) -> Response {
    match preview {
        Ok(preview) => page(name, Some(preview), &asked).ok_or(StatusCode::NOT_FOUND).into_response(),
        Err(refusal) => {
            let preview = Preview::new("Hanoi Race".to_owned(), refusal.message);
            failure_page(status_of(refusal.code), name, Some(preview), asked)
        }
    }
}

fn failure_page(status: StatusCode, name: &str, preview: Option<Preview>, asked: Asked) -> Response {
    // Without its conditions, or a browser that has the page would be sent none.
    let asked = Asked { headers: HeaderMap::new(), ..asked };
    (status, page(name, preview, &asked).ok_or(())).into_response()
}

/// Links are relative, so that the site works under any sub-path. Only a link's preview needs whole ones.
fn page(name: &str, preview: Option<Preview>, asked: &Asked) -> Option<Response> {
    let depth = asked.path().matches('/').count();
    let base = if depth == 0 { "./".to_owned() } else { "../".repeat(depth) };
    let query = with_mark(asked.uri.query());
    let mut html = (template(name)?.replace("{{base}}", &base).replace("{{root}}", &escape(&asked.root)))
        .replace("{{path}}", &escape(&format!("{}{query}", asked.path())));
    if let Some(Preview { title, description, asks }) = preview {
        html = html.replace("{{asks}}", asks);
        html = html.replace("{{title}}", &escape(&title)).replace("{{description}}", &escape(&description));
    }
    let hash = Sha256::digest(&html);
    Some(assets::file("text/html; charset=utf-8", html, &hash, &asked.headers))
}

/// Braces too, so that a name is never taken for a placeholder.
fn escape(text: &str) -> String {
    [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;"), ('{', "&#123;")]
        .iter()
        .fold(text.to_owned(), |text, (special, entity)| text.replace(*special, entity))
}
