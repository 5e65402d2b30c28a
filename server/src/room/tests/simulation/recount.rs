//! A match's table, counted again from nothing but its stored races, as the manual says to.

use std::collections::BTreeMap;

use hanoi_race_shared::protocol::{PlayerId, Results, Standing, Status};

use super::checks::Tally;

pub fn the_table_equals_a_recount(
    results: &Results,
    stored: &[Results],
    most_rows: usize,
    tally: &mut Tally,
) {
    let Some(view) = &results.r#match else { return };
    let first = results.number + 1 - view.round;
    // What is stored of this round may have been amended since.
    let earlier = stored.iter().filter(|race| (first..results.number).contains(&race.number));
    let rounds: Vec<_> = earlier.chain([results]).collect();
    assert!((1..).zip(&rounds).all(|(round, race)| race.r#match.as_ref().unwrap().round == round));
    assert!(rounds.len() == view.round as usize && (view.over || view.round < view.rounds));

    // Points, wins and stars, and the points of the latest round.
    let mut counted = BTreeMap::<PlayerId, ([u32; 3], u32)>::new();
    for race in rounds {
        for one in &race.standings {
            let below = race.standings.iter().filter(|other| is_below(other, one)).count() as u32;
            let finished = u32::from(one.status == Status::Finished && !one.disqualified);
            let ([points, wins, stars], gained) = counted.entry(one.player).or_default();
            *points += finished + below;
            *wins += finished * u32::from(one.rank == 1);
            *stars += u32::from(one.stars);
            *gained = if race.number == results.number { finished + below } else { 0 };
        }
    }
    assert!(view.table.len() == counted.len() || view.table.len() >= most_rows);
    assert!(view.table.is_sorted_by_key(|row| row.rank));
    for row in &view.table {
        assert_eq!(([row.points, row.wins, row.stars], row.gained), counted[&row.player]);
        let ahead = view.table.iter().filter(|other| counted[&other.player].0 > counted[&row.player].0);
        assert_eq!(row.rank as usize, 1 + ahead.count());
        assert_eq!(row.by_round.iter().flatten().sum::<u32>(), row.points);
    }
    tally.later_rounds += u32::from(view.round > 1);
    tally.matches_over += u32::from(view.over);
}

fn is_below(one: &Standing, other: &Standing) -> bool {
    use Status::{Finished, Resigned, TimedOut};
    let status = |standing: &Standing| if standing.disqualified { Resigned } else { standing.status };
    match (status(one), status(other)) {
        (Finished, Finished) => one.rank > other.rank,
        (TimedOut, TimedOut) => other.left.is_some_and(|left| one.left.is_none_or(|own| own > left)),
        (TimedOut | Resigned, Finished) | (Resigned, TimedOut) => true,
        _ => false,
    }
}
