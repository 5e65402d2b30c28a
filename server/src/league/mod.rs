//! A league's rules: who is in it, which dates are open, who may see what, and who is winning. It has no I/O or clock.

mod calendar;
mod day;
mod members;
mod seasons;
mod table;
#[cfg(test)]
mod tests;

use hanoi_race_shared::protocol::{Code, LeagueChange, LeagueRequest, MemberId, Refusal};
use hanoi_race_shared::{Choice, Ranking, Tier};
use jiff::civil::Date;

pub use self::calendar::{Month, amendable_from, expect_open, open_dates};
pub use self::day::{Day, Entry, ScoredDay};
pub use self::members::{Member, no_such_member, seat_token};
pub use self::seasons::{Seasons, Streak, Summary};
pub use self::table::table;
use crate::ids::Id;
use crate::name::Name;

const MAX_NAME_LENGTH: usize = 40;

#[derive(Clone, Debug)]
pub struct League {
    pub id: Id,
    pub name: String,
    pub puzzle: Choice,
    pub ranking: Ranking,
    pub hints: bool,
    pub locked: bool,
    pub owner: Option<MemberId>,
    pub next_member: MemberId,
    /// How often an entry has been struck out or restored.
    pub amendments: u64,
    pub created: Date,
    /// By rising number, and without those who have gone.
    pub members: Vec<Member>,
}

impl League {
    pub fn new(id: Id, request: LeagueRequest, today: Date) -> Result<Self, Refusal> {
        let puzzle = request.puzzle.unwrap_or(Choice::Words(Tier::Medium));
        let is_one_board = match &puzzle {
            Choice::Key(key) => key.kind() != puzzle,
            Choice::DailyOn(_) => true,
            Choice::Daily | Choice::Scrambled(_) | Choice::Words(_) => false,
        };
        if is_one_board {
            let message = "The setting \"puzzle\" names one board, and a league needs a new one each day. \
                Give a kind, such as words-medium, hanoi-5-scrambled or daily.";
            return Err(Refusal::new(Code::BadSettings, message));
        }
        Ok(Self {
            id,
            name: Name::parse(&request.name, MAX_NAME_LENGTH)?.into(),
            puzzle,
            ranking: request.ranking.unwrap_or(Ranking::Fewest),
            hints: request.hints.unwrap_or(true),
            locked: false,
            owner: None,
            next_member: 0,
            amendments: 0,
            created: today,
            members: Vec::new(),
        })
    }

    pub fn change(&mut self, by: MemberId, change: LeagueChange) -> Result<(), Refusal> {
        self.expect_owner(by)?;
        let name = change.name.map(|typed| Name::parse(&typed, MAX_NAME_LENGTH)).transpose()?;
        if let Some(owner) = change.owner {
            self.owner = Some(self.member(owner)?.id);
        }
        if let Some(name) = name {
            self.name = name.into();
        }
        self.locked = change.locked.unwrap_or(self.locked);
        Ok(())
    }

    pub fn expect_owner(&self, member: MemberId) -> Result<(), Refusal> {
        if self.owner != Some(member) {
            return Err(Refusal::new(Code::NotHost, "Only the league's owner can do that."));
        }
        Ok(())
    }

    /// Counts an entry of `date` as struck out or restored, if `by` may do that.
    pub fn amend(&mut self, by: MemberId, date: Date, today: Date) -> Result<(), Refusal> {
        self.expect_owner(by)?;
        if date < amendable_from(today) {
            let message = "Only this month's and last month's entries can be struck out or restored.";
            return Err(Refusal::new(Code::WrongPhase, message));
        }
        self.amendments += 1;
        Ok(())
    }

    /// What the board of a date is drawn from.
    pub fn choice_for(&self, date: Date) -> Choice {
        if self.puzzle == Choice::Daily { Choice::DailyOn(date) } else { self.puzzle.clone() }
    }
}
