//! The ways in which the in-memory repository can misbehave, as GitHub does.

use std::collections::HashSet;

use fastrand::Rng;

use crate::model::{Duration, Failure, Time};

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "independent switches")]
pub struct Faults {
    /// Lists have the members and the order of this long ago.
    pub list_lag: Duration,
    /// Lagging lists also show each item as it was then.
    pub stale_content: bool,
    /// Numbers that every list leaves out.
    pub omitted: HashSet<u32>,
    /// Issues that refuse any label.
    pub refusing: HashSet<u32>,
    /// The token may not write.
    pub read_only: bool,
    /// Labels are dropped from writes, with no error.
    pub drops_labels: bool,
    /// An update is answered with success, and the old body kept.
    pub keeps_old_body: bool,
    /// A query with a larger page than this times out.
    pub largest_page: Option<usize>,
    /// What is left of the hour's 1,000 points. Each read costs one.
    pub points_left: Option<u32>,
    /// Chances in a hundred: of a page that is empty, of a request that fails unseen, of one that
    /// takes effect and loses its response, and of a rate limit.
    pub empty_pages: u8,
    pub failures: u8,
    pub lost_responses: u8,
    pub rate_limits: u8,
    /// Cross-references never come back empty.
    pub spares_mentions: bool,
    /// Advances with each draw, so that a history can be replayed from its first value.
    pub seed: u64,
}

impl Faults {
    pub(super) fn strikes(&mut self, percent: u8) -> bool {
        percent > 0 && self.draw(100) < percent
    }

    fn draw(&mut self, below: u8) -> u8 {
        let mut rng = Rng::with_seed(self.seed);
        self.seed = rng.u64(..);
        rng.u8(..below)
    }

    /// A failure that keeps a request from taking effect.
    pub(super) fn before_request(&mut self, now: Time) -> Result<(), Failure> {
        if self.strikes(self.rate_limits) {
            Err(Failure::RateLimited { until: now + Duration::from_secs(self.draw(150).into()) })
        } else if self.strikes(self.failures) {
            Err(Failure::Overloaded("HTTP 502".to_owned()))
        } else {
            Ok(())
        }
    }

    /// A failure that hides a request's effect from its sender.
    pub(super) fn after_request(&mut self) -> Result<(), Failure> {
        if self.strikes(self.lost_responses) {
            Err(Failure::Unclear("connection reset".to_owned()))
        } else {
            Ok(())
        }
    }
}
