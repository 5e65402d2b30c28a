//! What runs on from month to month: streaks and champions.
//!
//! A month that is over is summed up once, so the work for a page does not grow with the league's age.

use std::collections::BTreeMap;

use hanoi_race_shared::protocol::{Champions, MemberId};
use jiff::civil::Date;

use super::calendar::{closing_day, open_dates};
use super::{League, Month, ScoredDay, table};
use crate::room::is_placed;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Streak {
    pub current: u32,
    /// The part of `current` that has no date still to be finished in it. Only this can be a best.
    pub certain: u32,
    pub best: u32,
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub month: Month,
    /// Without members if nobody scored.
    pub champions: Champions,
    /// At the month's end.
    pub streaks: BTreeMap<MemberId, Streak>,
}

pub struct Seasons {
    /// Oldest first.
    pub champions: Vec<Champions>,
    pub streaks: BTreeMap<MemberId, Streak>,
    /// Those that are not stored yet.
    pub new_summaries: Vec<Summary>,
    next: Month,
    today: Date,
    /// All the months so far are over.
    is_settled: bool,
}

impl Seasons {
    /// Only months before this one are summed up. A start in a date's last moment has had a day to be stored by then.
    pub fn first_unsummed_month(today: Date) -> Month {
        let yesterday = *open_dates(today).start();
        Month::of(*open_dates(yesterday).start())
    }

    /// Goes on from the `latest` stored summary. `champions` are those of all the stored ones.
    pub fn after(league: &League, champions: Vec<Champions>, latest: Option<Summary>, today: Date) -> Self {
        let first = Month::of(*open_dates(league.created.min(today)).start());
        let (next, streaks) =
            latest.map_or((first, BTreeMap::new()), |last| (last.month.next(), last.streaks));
        Self { champions, streaks, new_summaries: Vec::new(), next, today, is_settled: true }
    }

    /// The month to [`add`](Self::add) next, until today's is in.
    pub fn next_month(&self) -> Option<Month> {
        Some(self.next).filter(|&next| next <= Month::of(self.today))
    }

    /// `days` are all of that month's dates up to today, in order.
    pub fn add(&mut self, league: &League, days: &[ScoredDay]) {
        let (month, today) = (self.next, self.today);
        self.next = month.next();
        self.streaks = (league.members.iter())
            .map(|member| {
                let before = self.streaks.get(&member.id).copied().unwrap_or_default();
                (member.id, days.iter().fold(before, |streak, day| streak.after(day, member.id, today)))
            })
            .collect();
        self.is_settled &=
            today >= closing_day(month.last_day()) && days.iter().all(|scored| scored.day.is_over(today));
        if !self.is_settled {
            return;
        }
        let mut winners = table(league, month, days);
        winners.retain(|row| row.rank == 1 && row.points > 0);
        let champions = Champions {
            month: month.to_string(),
            members: winners.iter().map(|row| row.member).collect(),
            points: winners.first().map_or(0, |row| row.points),
        };
        self.champions.push(champions.clone());
        if month < Self::first_unsummed_month(today) {
            self.new_summaries.push(Summary { month, champions, streaks: self.streaks.clone() });
        }
    }
}

impl Streak {
    /// A date that the member can still finish neither adds to a streak nor breaks it.
    fn after(self, ScoredDay { day, .. }: &ScoredDay, member: MemberId, today: Date) -> Self {
        let (current, certain) = match day.entry_of(member).map(|entry| (entry.is_disqualified, &entry.ended))
        {
            Some((false, Some(ended))) if is_placed(&ended.standing) => (self.current + 1, self.certain + 1),
            Some((false, None)) => (self.current, 0),
            None if open_dates(today).contains(&day.date) => (self.current, 0),
            Some(_) | None => (0, 0),
        };
        Self { current, certain, best: self.best.max(certain) }
    }
}
