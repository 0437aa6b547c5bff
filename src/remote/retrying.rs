//! Patience with a remote: what is tried again, how soon, and when a run gives up.

use std::fmt;

use super::{
    Answer, Ask, BodyUpdate, Cause, Failure, NewIssue, REQUEST_TIMEOUT, Remote, Reply, Stored,
};
use crate::model::{Duration, IssueNumber, Label, Labels, Time};

/// A run holds the concurrency group while it waits, and that is when other runs get dropped.
const MAX_WAIT: Duration = Duration::from_mins(2);

/// Labelling and mending stop here, which leaves time for the ledger and the new seeds.
const MAX_WAIT_BEFORE_REPAIR: Duration = Duration::from_secs(85);

/// Reading that a later run can do just as well stops at either of these, so that this run lives
/// to store its progress.
const MAX_WAIT_BEFORE_SPARE_READ: Duration = Duration::from_mins(1);
const MAX_ELAPSED_BEFORE_SPARE_READ: Duration = Duration::from_mins(5);

const FIRST_BACKOFF: Duration = Duration::from_millis(500);
pub const ATTEMPTS: u32 = 6;

/// A label can wait for the next run, and fifty of them could each use up the backoff.
const LABEL_ATTEMPTS: u32 = 2;

/// After this many writes, GitHub asks for a pause before each.
const UNPACED_WRITES: usize = 10;
const WRITE_SPACING: Duration = Duration::from_secs(1);

/// How long to wait after the `attempt`th failure in a row, counting from one.
pub fn backoff(attempt: u32) -> Duration {
    FIRST_BACKOFF * (1 << (attempt.clamp(1, ATTEMPTS) - 1))
}

pub struct Retrying<'r> {
    remote: &'r mut dyn Remote,
    /// Time spent in pauses and in requests that failed.
    waited: Duration,
    writes: usize,
}

impl fmt::Debug for Retrying<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Retrying").field("waited", &self.waited).finish_non_exhaustive()
    }
}

impl<'r> Retrying<'r> {
    pub fn new(remote: &'r mut dyn Remote) -> Self {
        Self { remote, waited: Duration::ZERO, writes: 0 }
    }

    pub fn now(&self) -> Time {
        self.remote.now()
    }

    pub fn has_time_for_spare_reads(&self) -> bool {
        self.waited < MAX_WAIT_BEFORE_SPARE_READ
            && self.remote.elapsed() < MAX_ELAPSED_BEFORE_SPARE_READ
    }

    pub fn has_time_for_repairs(&self) -> bool {
        self.waited < MAX_WAIT_BEFORE_REPAIR
    }

    /// One attempt, and how long it took. The caller decides what to ask again.
    pub async fn read_once(&mut self, asks: &[Ask]) -> (Answer, Duration) {
        let start = self.remote.elapsed();
        let answer = self.remote.read(asks).await;
        let duration = self.remote.elapsed() - start;
        if answer.replies.iter().any(Result::is_err) {
            self.waited += duration;
        }
        (answer, duration)
    }

    /// Asks until everything is answered at once.
    pub async fn read_all(&mut self, asks: &[Ask]) -> Result<Vec<Reply>, Failure> {
        let read =
            async |this: &mut Self| this.remote.read(asks).await.replies.into_iter().collect();
        self.persist(ATTEMPTS, read).await
    }

    pub async fn create_label(&mut self, label: Label) -> Result<(), Failure> {
        self.write(ATTEMPTS, async |remote| remote.create_label(label).await).await
    }

    pub async fn add_label(&mut self, issue: IssueNumber, name: &str) -> Result<Labels, Failure> {
        self.write(LABEL_ATTEMPTS, async |remote| remote.add_label(issue, name).await).await
    }

    /// Sent once, whatever the answer.
    pub async fn create_issue(&mut self, issue: &NewIssue) -> Result<Stored, Failure> {
        self.write(1, async |remote| remote.create_issue(issue).await).await
    }

    pub async fn update_ledger(&mut self, update: &BodyUpdate) -> Result<Stored, Failure> {
        self.write(ATTEMPTS, async |remote| remote.update_body(update).await).await
    }

    /// Sent once: by a second attempt, someone may have edited the body that `update` extends.
    pub async fn update_seed(&mut self, update: &BodyUpdate) -> Result<Stored, Failure> {
        self.write(1, async |remote| remote.update_body(update).await).await
    }

    /// Waits `at_least` so long, and until any rate limit has passed. False if there is no time.
    pub async fn back_off(&mut self, failure: &Failure, at_least: Duration) -> bool {
        match failure.cause {
            Cause::RateLimited { until } => self.pause(at_least.max(until - self.now())).await,
            _ => self.pause(at_least).await,
        }
    }

    /// Waits, unless that and one more time-out would pass the run's limit.
    pub async fn pause(&mut self, duration: Duration) -> bool {
        let is_affordable = duration <= MAX_WAIT - REQUEST_TIMEOUT - self.waited;
        if is_affordable {
            self.waited += duration;
            self.remote.wait(duration).await;
        }
        is_affordable
    }

    async fn write<T>(
        &mut self,
        attempts: u32,
        mut send: impl AsyncFnMut(&mut dyn Remote) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let paced = async |this: &mut Self| {
            this.writes += 1;
            if this.writes > UNPACED_WRITES && !this.pause(WRITE_SPACING).await {
                let cause = Cause::RateLimited { until: this.now() + WRITE_SPACING };
                return Err(cause.saying("no time is left to keep writes a second apart"));
            }
            send(this.remote).await
        };
        self.persist(attempts, paced).await
    }

    async fn persist<T>(
        &mut self,
        attempts: u32,
        mut attempt: impl AsyncFnMut(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut failures = 0;
        loop {
            let (start, waited_before) = (self.remote.elapsed(), self.waited);
            let failure = match attempt(self).await {
                Ok(value) => return Ok(value),
                Err(failure) => failure,
            };
            self.waited = self.waited.max(waited_before + (self.remote.elapsed() - start));
            failures += 1;
            let is_worth_another = failure.cause.may_pass() && failures < attempts;
            if !is_worth_another || !self.back_off(&failure, backoff(failures)).await {
                return Err(failure);
            }
        }
    }
}
