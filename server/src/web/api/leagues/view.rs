//! All that a league's page shows, in one answer.

use std::time::Duration;

use anyhow::Result;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use hanoi_race_shared::protocol::{LeagueDay, LeagueMember, LeagueView, MemberId};
use jiff::ToSpan;
use jiff::civil::Date;

use super::Token;
use crate::day::{midnight, today};
use crate::league::{League, Month, ScoredDay, Summary, amendable_from, table};
use crate::store::Store;
use crate::web::api::{Answer, AppState, Asker, Parameters};

/// A summary that is not stored in time is made again for the next reader.
const SUMMARY_TIMEOUT: Duration = Duration::from_secs(1);

pub async fn view(
    State(app): AppState,
    Extension(visitor): Asker,
    Path(id): Path<String>,
    Query(query): Parameters,
    token: Token,
) -> Answer<Response> {
    let league = app.find_league(&id, visitor.address).await?;
    let today = today();
    let month = query.get("month").map_or(Ok(Month::of(today)), |month| month.parse())?;
    let read = async move |store: &Store| {
        let (view, summaries) = read(store, &league, token.member_of(&league).ok(), month, today).await?;
        Ok((Json(view).into_response(), league, summaries))
    };
    let (response, league, summaries) = app.history.read(visitor.address, read).await?;
    if !summaries.is_empty() {
        let _ = tokio::time::timeout(SUMMARY_TIMEOUT, app.store.add_summaries(&league, summaries)).await;
    }
    Ok(response)
}

/// Also gives the summaries that it had to make.
async fn read(
    store: &Store,
    league: &League,
    you: Option<MemberId>,
    month: Month,
    today: Date,
) -> Result<(LeagueView, Vec<Summary>)> {
    let show = |day: &ScoredDay| day.view(you, today);
    let (mut seasons, mut open_days, mut asked_for) = (store.seasons(league, today).await?, Vec::new(), None);
    while let Some(next) = seasons.next_month() {
        let days = store.league_days(league, next.dates_until(today)).await?;
        seasons.add(league, &days);
        open_days.extend(days.iter().filter(|scored| !scored.day.is_over(today)).map(show));
        if next == month {
            asked_for = Some(days);
        }
    }
    open_days.reverse();
    let days = match asked_for {
        Some(days) => days,
        None => store.league_days(league, month.dates_until(today)).await?,
    };
    let table = table(league, month, &days);
    let is_listed = |day: &LeagueDay| day.date >= league.created || day.open || !day.entries.is_empty();
    let days = days.iter().map(show).filter(is_listed).collect();
    let champions: Vec<_> = seasons.champions.into_iter().rev().filter(|won| won.points > 0).collect();

    let named = (table.iter().map(|row| row.member))
        .chain(open_days.iter().flat_map(|day| &day.entries).map(|entry| entry.member))
        .chain(champions.iter().flat_map(|won| won.members.iter().copied()));
    let members = store.members_with(league, named.collect::<Vec<_>>()).await?.into_values().map(|member| {
        let streak = seasons.streaks.get(&member.id).copied().unwrap_or_default();
        LeagueMember {
            member: member.id,
            name: member.name,
            joined: member.joined,
            streak: streak.current,
            best_streak: streak.best,
            gone: member.token_hash.is_none(),
            named_by_owner: member.is_named_by_owner,
        }
    });
    let view = LeagueView {
        league: league.id.to_string(),
        name: league.name.clone(),
        puzzle: league.puzzle.clone(),
        ranking: league.ranking,
        hints: league.hints,
        locked: league.locked,
        owner: league.owner,
        you,
        created: league.created,
        today,
        next_at: midnight(today.saturating_add(1.day())),
        month: month.to_string(),
        members: members.collect(),
        days,
        table,
        open_days,
        champions,
        amendable_from: amendable_from(today),
    };
    Ok((view, seasons.new_summaries))
}
