//! The `details` of `seat_details`, `race_details` and `run_details`.

use hanoi_race_shared::protocol::{Status, StoppedBy};
use serde::{Deserialize, Serialize};

use super::results::StoredAbsentee;
use super::{StoredStop, is_default};
use crate::room::{RaceHeader, Run, SavedSeat};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatDetails {
    pub wins_alone: u32,
    pub is_named_by_host: bool,
    pub is_stranger: bool,
}

impl From<&SavedSeat> for SeatDetails {
    fn from(&SavedSeat { score, is_named_by_host, is_stranger, .. }: &SavedSeat) -> Self {
        Self { wins_alone: score.alone, is_named_by_host, is_stranger }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RaceDetails {
    pub last_call: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub away: Vec<StoredAbsentee>,
    /// While the race was under way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub disqualified: Vec<u32>,
}

impl RaceDetails {
    pub fn unless_default(RaceHeader { last_call, away, disqualified, .. }: &RaceHeader) -> Option<Self> {
        (last_call.is_some() || !away.is_empty() || !disqualified.is_empty()).then(|| Self {
            last_call: *last_call,
            away: away.iter().cloned().map(Into::into).collect(),
            disqualified: disqualified.clone(),
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunDetails {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub wait_ms: u64,
    /// How a racer lost their seat. What the end of a race did is in its results alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    gone_by: Option<StoredStop>,
}

impl RunDetails {
    pub fn unless_default(&Run { marks, wait_ms, stopped_by, .. }: &Run) -> Option<Self> {
        let gone_by = stopped_by.filter(|cause| matches!(cause, StoppedBy::Leaving | StoppedBy::Removal));
        let details = Self { level: marks.level, wait_ms, gone_by: gone_by.map(Into::into) };
        (marks.level.is_some() || wait_ms > 0 || gone_by.is_some()).then_some(details)
    }

    pub fn stopped_by(self, status: Status) -> Option<StoppedBy> {
        (status == Status::Resigned).then(|| self.gone_by.map_or(StoppedBy::Resigning, Into::into))
    }
}
