//! What a run counts and times.

use std::collections::BTreeMap;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

const EXAMPLES: usize = 5;

/// Anything that fails a run.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// An event that was expected and never came, or was announced and then taken back.
    Lost,
    Repeated,
    Reordered,
    /// A move, board or snapshot that differs from what was sent or from the engine.
    Wrong,
    WrongResult,
    /// The server closed a socket, or let nobody in, without a refusal.
    Dropped,
    /// An error that a correct client should not get.
    Error,
}

impl Fault {
    pub fn label(self) -> &'static str {
        match self {
            Self::Lost => "lost",
            Self::Repeated => "repeated",
            Self::Reordered => "out of order",
            Self::Wrong => "wrong",
            Self::WrongResult => "wrong in a result",
            Self::Dropped => "dropped by the server",
            Self::Error => "answered with an error",
        }
    }
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    OwnAck,
    Rival,
    Spectator,
    /// From the first spectator's copy of a move to the last one's.
    AudiencePass,
    /// From a race's last move to the next one's start.
    Rematch,
    /// From dropping a socket on purpose to the next welcome.
    Resume,
    /// From the last frame on a socket that the server lost to the next welcome.
    Gap,
    /// From a move's place in the schedule to its turn: our own delay.
    SendLag,
}

impl Timing {
    pub fn label(self) -> &'static str {
        match self {
            Self::OwnAck => "own acknowledgement",
            Self::Rival => "rival's move",
            Self::Spectator => "move to a spectator",
            Self::AudiencePass => "pass over the audience",
            Self::Rematch => "last move to next start",
            Self::Resume => "coming back",
            Self::Gap => "gap after a lost socket",
            Self::SendLag => "generator's send lag",
        }
    }
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Count {
    /// This and the next three count the measured time alone; the rest count the whole run.
    Moves,
    Deliveries,
    /// Arrivals of one or more moves at a spectator, which is about the server's writes to them.
    SpectatorBatches,
    /// Turns in the schedule that found their player between races.
    IdleTurns,
    DeliveriesChecked,
    SnapshotsChecked,
    ResultsChecked,
    RoomsOpened,
    MovesResent,
    /// Closes that the plan allows: of slow readers, or with `--expect-drops`.
    AllowedDrops,
}

#[derive(Default)]
pub struct Stats {
    pub counts: BTreeMap<Count, u64>,
    /// In microseconds.
    pub timings: BTreeMap<Timing, Histogram<u64>>,
    pub faults: BTreeMap<Fault, u64>,
    /// The first few faults, in words.
    pub examples: Vec<String>,
    /// Load that the server shed openly, by error code.
    pub refusals: BTreeMap<String, u64>,
}

impl Stats {
    pub fn count(&mut self, what: Count) {
        *self.counts.entry(what).or_default() += 1;
    }

    pub fn total(&self, what: Count) -> u64 {
        self.counts.get(&what).copied().unwrap_or(0)
    }

    pub fn time(&mut self, what: Timing, took: Duration) {
        let micros = u64::try_from(took.as_micros()).unwrap_or(u64::MAX);
        self.histogram(what).record(micros).expect("the histogram grows to fit");
    }

    pub fn fault(&mut self, fault: Fault, times: u64, example: impl FnOnce() -> String) {
        if times == 0 {
            return;
        }
        *self.faults.entry(fault).or_default() += times;
        if self.examples.len() < EXAMPLES {
            self.examples.push(example());
        }
    }

    pub fn refusal(&mut self, code: &str) {
        *self.refusals.entry(code.to_owned()).or_default() += 1;
    }

    pub fn merge(&mut self, other: Self) {
        add_all(&mut self.counts, other.counts);
        add_all(&mut self.faults, other.faults);
        add_all(&mut self.refusals, other.refusals);
        for (what, histogram) in other.timings {
            self.histogram(what).add(histogram).expect("the histogram grows to fit");
        }
        self.examples.extend(other.examples);
        self.examples.truncate(EXAMPLES);
    }

    fn histogram(&mut self, what: Timing) -> &mut Histogram<u64> {
        self.timings.entry(what).or_insert_with(|| Histogram::new(3).expect("three digits are allowed"))
    }
}

fn add_all<K: Ord>(totals: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    for (key, count) in more {
        *totals.entry(key).or_default() += count;
    }
}
