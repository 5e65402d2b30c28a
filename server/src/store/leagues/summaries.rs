//! The summaries of months that are over.

use std::collections::BTreeMap;

use anyhow::Result;
use hanoi_race_shared::protocol::{Champions, MemberId};
use jiff::civil::Date;
use sqlx::any::AnyRow;

use super::LeagueStatement;
use crate::league::{League, Seasons, Summary};
use crate::store::sql::{Cell, Columns};
use crate::store::stored_json::StoredStreak;
use crate::store::{Batch, Store};

impl Store {
    /// As far as the stored summaries go.
    pub async fn seasons(&self, league: &League, today: Date) -> Result<Seasons> {
        let of_league = |find| sqlx::query(find).bind(league.id.to_string());
        let find = of_league(
            "SELECT * FROM league_months WHERE league = $1 AND month < $2 ORDER BY month DESC LIMIT 1",
        );
        let find = find.bind(Seasons::first_unsummed_month(today).to_string());
        let Some(latest) = find.fetch_optional(&self.reads).await? else {
            return Ok(Seasons::after(league, Vec::new(), None, today));
        };
        let streaks = latest.json::<BTreeMap<MemberId, StoredStreak>>("streaks")?;
        let streaks = streaks.into_iter().map(|(member, streak)| (member, streak.into())).collect();
        let latest = Summary { month: latest.parsed("month")?, champions: champions(&latest)?, streaks };
        let find = of_league(
            "SELECT month, champions, points FROM league_months WHERE league = $1 AND month < $2 ORDER BY month",
        );
        let earlier = find.bind(latest.month.to_string()).fetch_all(&self.reads).await?;
        let all =
            earlier.iter().map(champions).chain([Ok(latest.champions.clone())]).collect::<Result<_>>()?;
        Ok(Seasons::after(league, all, Some(latest), today))
    }

    /// `league` is as it was read before the entries were. Nothing is stored if one has been amended since.
    pub async fn add_summaries(&self, league: &League, summaries: Vec<Summary>) -> Result<()> {
        let edit = self.edit_league(league.id).await?;
        let Some(edit) = edit.filter(|edit| edit.league.amendments == league.amendments) else {
            return Ok(());
        };
        let mut batch = Batch::default();
        for Summary { month, champions: Champions { members, points, .. }, streaks } in summaries {
            let streaks: BTreeMap<_, StoredStreak> =
                streaks.into_iter().map(|(member, streak)| (member, streak.into())).collect();
            let (league, month) = (Cell::text(league.id), Cell::text(month));
            let row = vec![league, month, Cell::json(&members), points.into(), Cell::json(&streaks)];
            batch.add(LeagueStatement::AddSummary, row);
        }
        edit.commit_only(batch).await
    }
}

fn champions(row: &AnyRow) -> Result<Champions> {
    Ok(Champions {
        month: row.text("month")?,
        members: row.json("champions")?,
        points: row.number("points")?,
    })
}
