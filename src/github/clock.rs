//! GitHub's time. A runner's own clock can be minutes off, and the next runner's the other way.

use super::Replies;
use crate::model::{Duration, Time};

#[derive(Debug)]
pub struct Clock {
    // Both by the host's clock.
    started_at: Time,
    latest: Time,
    /// How far GitHub is ahead of the host.
    lead: Duration,
}

impl Clock {
    pub fn starting_at(now: Time) -> Self {
        Self { started_at: now, latest: now, lead: Duration::ZERO }
    }

    pub fn now(&self) -> Time {
        self.latest + self.lead
    }

    pub fn elapsed(&self) -> Duration {
        self.latest - self.started_at
    }

    /// A `Date` header names a whole second, so the clock is moved just far enough to lie in it.
    pub fn set_by(&mut self, Replies { responses, now }: &Replies) {
        self.latest = *now;
        let dates = responses.iter().filter_map(|response| response.header::<String>("date"));
        if let Some(second) = dates.filter_map(|date| Time::parse_http(&date)).max() {
            let corrected = self.now().clamp(second, second + Duration::from_millis(999));
            self.lead = corrected - self.latest;
        }
    }
}
