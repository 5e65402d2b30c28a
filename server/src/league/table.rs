//! A month's table.

use std::collections::BTreeMap;

use hanoi_race_shared::protocol::{LeagueRow, MemberId};

use super::{League, Month, ScoredDay};
use crate::room::{Total, has_won};

/// A holiday, or a working week with its weekends off, need not cost the month.
const COUNTED_DAYS: usize = 20;

/// Of all who were members by the month's end and still are, and all who have an entry in it.
pub fn table(league: &League, month: Month, days: &[ScoredDay]) -> Vec<LeagueRow> {
    let members = league.members.iter().filter(|member| member.joined <= month.last_day());
    let entrants = days.iter().flat_map(|scored| &scored.day.entries).map(|entry| entry.member);
    let mut by_member: BTreeMap<MemberId, Vec<Total>> =
        members.map(|member| member.id).chain(entrants).map(|member| (member, Vec::new())).collect();
    for (standing, points) in days.iter().flat_map(|scored| &scored.placed) {
        let day = Total::of_round(*points, has_won(standing), standing.stars);
        by_member.entry(standing.player).or_default().push(day);
    }
    let best_days = |days: &mut Vec<Total>| {
        days.sort();
        days.iter().rev().take(COUNTED_DAYS).copied().sum()
    };
    let totals: Vec<Total> = by_member.values_mut().map(best_days).collect();
    let mut rows: Vec<_> = (by_member.iter().zip(Total::ranks(&totals)).zip(&totals))
        .map(|(((&member, days), rank), &Total { points, wins, stars })| {
            let played = days.len() as u32;
            LeagueRow { member, points, played, rank, wins, stars }
        })
        .collect();
    rows.sort_by_key(|row| row.rank);
    rows
}
