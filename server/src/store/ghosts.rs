//! Ghosts' logs, which are stored once, with their challenge, however many races they run in.

use anyhow::Result;
use hanoi_race_shared::protocol::{LoggedMove, PlayerId, Results};
use sqlx::AnyPool;

use super::sql::Columns;
use super::stored_json::StoredGhost;
use crate::room::Ghost;

/// What each ghost of a challenge played in an ended race. Empty if the race's own runs hold that, as they did in format 1.
pub async fn logs(pool: &AnyPool, results: &Results) -> Result<Vec<(PlayerId, Vec<LoggedMove>)>> {
    let mut ran: Vec<_> = results.standings.iter().filter(|standing| standing.marks.is_recorded()).collect();
    if ran.is_empty() {
        return Ok(Vec::new());
    }
    ran.sort_by_key(|standing| standing.player);
    let find = "SELECT ghosts FROM race_challenges JOIN challenges ON id = challenge WHERE race = $1
        UNION ALL SELECT ghosts FROM race_challenges JOIN expired_challenges ON id = challenge WHERE race = $1";
    let Some(row) = sqlx::query(find).bind(&results.race).fetch_optional(pool).await? else {
        return Ok(Vec::new());
    };
    let ghosts = row.json::<Vec<StoredGhost>>("ghosts")?;
    (ran.into_iter().zip(ghosts))
        .map(|(standing, ghost)| {
            let mut log = Ghost::try_from(ghost)?.log;
            log.truncate(standing.moves as usize);
            Ok((standing.player, log))
        })
        .collect()
}
