//! The setter: three words, scrambled by a walk of legal moves.

use std::fmt;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Edition, Tubes, WORDS};
use crate::Move;
use crate::seeded::Seeded;

/// How hard a word board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Tier {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Tier {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    fn walk(self) -> usize {
        match self {
            Self::Easy => 16,
            Self::Medium => 28,
            Self::Hard => 34,
            Self::Expert => 40,
        }
    }

    /// The lengths that the shortest route of a drawn board may have.
    pub(crate) fn band(self) -> RangeInclusive<u32> {
        match self {
            Self::Easy => 5..=7,
            Self::Medium => 8..=10,
            Self::Hard => 11..=12,
            Self::Expert => 13..=u32::MAX,
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

pub(crate) struct Deal {
    pub tubes: Tubes,
    /// The moves since the walk was last on a won board.
    walk: Vec<Move>,
}

impl Deal {
    pub fn new(tier: Tier, edition: Edition, random: &mut Seeded) -> Self {
        let common = &edition.lexicon().common;
        let mut words = [Default::default(); WORDS];
        let mut drawn = 0;
        while drawn < WORDS {
            words[drawn] = common[random.pick(common.len())];
            drawn += usize::from(!words[..drawn].contains(&words[drawn]));
        }

        let mut deal = Self { tubes: Tubes::from_words(words, edition), walk: Vec::new() };
        let mut options = Vec::new();
        let mut back = None;
        let mut walked = 0;
        while walked < tier.walk() || deal.walk.is_empty() {
            options.clear();
            options.extend(deal.tubes.successors().filter(|&(step, _)| Some(step) != back));
            let (step, next) = options[random.pick(options.len())];
            deal.tubes = next;
            deal.walk.push(step);
            if next.is_won() {
                deal.walk.clear();
            }
            back = Some(step.reversed());
            walked += 1;
        }
        deal
    }

    /// The walk played backwards, as far as the first won position.
    pub fn route(&self) -> Vec<Move> {
        self.walk.iter().rev().map(|step| step.reversed()).collect()
    }
}
