//! The wall clock for work that cannot be undone. It follows a jump ahead only once that has lasted.

use std::time::Duration;

use tokio::time::Instant;

use crate::room::Moment;

pub struct SteadyClock {
    /// What goes by it, for the log.
    purpose: &'static str,
    tolerance: Duration,
    settle: Duration,
    believed: Option<(Instant, Moment)>,
    /// Since when the wall clock has been ahead, and by how much at least.
    doubt: Option<(Instant, u64)>,
}

impl SteadyClock {
    /// Follows at once a jump back, or one ahead by no more than `tolerance`.
    pub fn new(purpose: &'static str, tolerance: Duration, settle: Duration) -> Self {
        Self { purpose, tolerance, settle, believed: None, doubt: None }
    }

    pub fn is_set(&self) -> bool {
        self.believed.is_some()
    }

    pub fn read(&mut self, wall: Moment) -> Moment {
        let expected = self.believed.map_or(wall, |(at, moment)| moment + at.elapsed().as_millis() as u64);
        let ahead = wall.saturating_sub(expected);
        if Duration::from_millis(ahead) <= self.tolerance {
            return self.believe(wall);
        }
        let (since, least) = self.doubt.get_or_insert_with(|| {
            let jump = humantime::format_duration(Duration::from_secs(ahead / 1000));
            let (purpose, settle) = (self.purpose, humantime::format_duration(self.settle));
            tracing::info!(
                "the clock is {jump} ahead of its last reading, which {purpose} follows after {settle}"
            );
            (Instant::now(), ahead)
        });
        *least = ahead.min(*least);
        let settled = expected + *least;
        if since.elapsed() >= self.settle { self.believe(settled) } else { expected }
    }

    fn believe(&mut self, moment: Moment) -> Moment {
        (self.believed, self.doubt) = (Some((Instant::now(), moment)), None);
        moment
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn only_as_much_of_a_jump_is_believed_as_has_lasted() {
        let mut clock = SteadyClock::new("a test", Duration::from_secs(1), Duration::from_secs(3));
        let mut after_a_second = async |wall_seconds: u64| {
            tokio::time::advance(Duration::from_secs(1)).await;
            clock.read(wall_seconds * 1000) / 1000
        };
        let brief_jump = [(100, 100), (9000, 101), (102, 102)];
        let lasting_jump_with_a_brief_one = [(503, 103), (504, 104), (505, 105), (9000, 506), (507, 507)];
        let jump_back = [(50, 50)];
        for (wall, believed) in [&brief_jump[..], &lasting_jump_with_a_brief_one, &jump_back].concat() {
            assert_eq!(after_a_second(wall).await, believed, "at {wall}");
        }
    }
}
