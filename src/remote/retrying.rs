//! Patience with a remote: what is tried again, how soon, and when a run gives up.

use crate::model::{Duration, Failure, IssueNumber, Label, Labels};
use crate::remote::{
    Answer, LedgerUpdate, NewIssue, PAGE_SIZE, Query, REQUEST_TIMEOUT, Remote, Stored,
};

/// A run holds the concurrency group while it waits, and that is when other runs get dropped.
const MAX_WAIT: Duration = Duration::from_mins(2);

/// Labelling stops here, which leaves the rest of `MAX_WAIT` to the ledger and the descendants.
const MAX_WAIT_BEFORE_LABEL: Duration = Duration::from_secs(85);

const FIRST_BACKOFF: Duration = Duration::from_millis(500);
const ATTEMPTS: u32 = 6;

/// A label can wait for the next run, and fifty of them could each use up the backoff.
const LABEL_ATTEMPTS: u32 = 2;

/// After this many writes, GitHub asks for a pause before each.
const UNPACED_WRITES: usize = 10;
const WRITE_SPACING: Duration = Duration::from_secs(1);

pub struct Retrying<'r> {
    remote: &'r mut dyn Remote,
    /// Time spent in pauses and in requests that failed.
    waited: Duration,
    writes: usize,
    page_size: usize,
}

impl<'r> Retrying<'r> {
    pub fn new(remote: &'r mut dyn Remote) -> Self {
        Self { remote, waited: Duration::ZERO, writes: 0, page_size: PAGE_SIZE }
    }

    /// May answer fewer of `query.numbers` than were asked for.
    pub async fn read(&mut self, query: &Query) -> Result<Answer, Failure> {
        let mut size = self.page_size;
        let read = async |link: &mut Self| {
            let answer = link.remote.read(&query.narrowed(size)).await;
            if let Err(Failure::Overloaded(_)) = answer {
                size = size.div_ceil(2);
            }
            answer
        };
        let answer = self.persist(ATTEMPTS, read).await;
        self.page_size = size;
        answer
    }

    pub async fn create_label(&mut self, label: Label) -> Result<(), Failure> {
        self.write(ATTEMPTS, async |remote| remote.create_label(label).await).await
    }

    pub fn has_time_for_labels(&self) -> bool {
        self.waited < MAX_WAIT_BEFORE_LABEL
    }

    pub async fn add_label(&mut self, issue: IssueNumber, name: &str) -> Result<Labels, Failure> {
        self.write(LABEL_ATTEMPTS, async |remote| remote.add_label(issue, name).await).await
    }

    /// Sent once, whatever the answer.
    pub async fn create_issue(&mut self, issue: &NewIssue) -> Result<Stored, Failure> {
        self.write(1, async |remote| remote.create_issue(issue).await).await
    }

    pub async fn update_ledger(&mut self, update: &LedgerUpdate) -> Result<Stored, Failure> {
        self.write(ATTEMPTS, async |remote| remote.update_ledger(update).await).await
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
        let paced = async |link: &mut Self| {
            link.writes += 1;
            if link.writes > UNPACED_WRITES && !link.pause(WRITE_SPACING).await {
                return Err(Failure::RateLimited { until: link.remote.now() + WRITE_SPACING });
            }
            send(link.remote).await
        };
        self.persist(attempts, paced).await
    }

    async fn persist<T>(
        &mut self,
        mut attempts: u32,
        mut attempt: impl AsyncFnMut(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut backoff = FIRST_BACKOFF;
        loop {
            let (sent_at, waited_before) = (self.remote.now(), self.waited);
            let failure = match attempt(self).await {
                Ok(value) => return Ok(value),
                Err(failure) => failure,
            };
            let now = self.remote.now();
            self.waited = self.waited.max(waited_before + (now - sent_at));
            let delay = match failure {
                Failure::Unclear(_) | Failure::Overloaded(_) => backoff,
                Failure::RateLimited { until } => backoff.max(until - now),
                Failure::Denied(_)
                | Failure::Unauthorized
                | Failure::Gone
                | Failure::Rejected(_) => {
                    return Err(failure);
                }
            };
            attempts -= 1;
            if attempts == 0 || !self.pause(delay).await {
                return Err(failure);
            }
            backoff *= 2;
        }
    }
}
