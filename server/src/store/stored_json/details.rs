//! `race_details.details` and `run_details.details`

use hanoi_race_shared::protocol::{Status, StoppedBy};
use serde::{Deserialize, Serialize};

use super::{StoredStop, is_default};
use crate::room::{RaceHeader, Run};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RaceDetails {
    pub last_call: Option<u64>,
}

impl RaceDetails {
    pub fn unless_default(&RaceHeader { last_call, .. }: &RaceHeader) -> Option<Self> {
        last_call.is_some().then_some(Self { last_call })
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
