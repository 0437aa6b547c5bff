//! All that a run can ask of a repository. GitHub answers it, and so does the simulator.
//!
//! The four writes here are ACE's whole authority: none can merge, push or comment.

mod ask;
mod failure;
mod retrying;

use async_trait::async_trait;

pub use self::ask::{
    Answer, Ask, ItemList, Kind, List, MAX_THREAD_COMMENTS, Order, PAGE_SIZE, Page, PageRequest,
    RateBudget, Reply, Shape, State,
};
pub use self::failure::{Cause, Failure, NEXT_RUN_CATCHES_UP, Permission};
pub(crate) use self::retrying::{ATTEMPTS, Retrying, backoff};
use crate::model::{Duration, IssueNumber, Label, Labels, Time};

/// How long any request may take. GitHub itself gives up on a query after ten seconds.
pub const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);

#[async_trait(?Send)]
pub trait Remote {
    /// The time by the repository's clock, which every runner then shares. It may jump when the
    /// first answer arrives.
    fn now(&self) -> Time;

    /// How long the run has taken so far. This never jumps.
    fn elapsed(&self) -> Duration;

    async fn wait(&mut self, duration: Duration);

    /// Asks all of this in one round trip.
    async fn read(&mut self, asks: &[Ask]) -> Answer;

    /// Succeeds if the label exists afterwards, whoever made it.
    async fn create_label(&mut self, label: Label) -> Result<(), Failure>;

    /// Appends a label, and returns those that the issue then has.
    async fn add_label(&mut self, issue: IssueNumber, name: &str) -> Result<Labels, Failure>;

    /// The one request that is not safe to repeat.
    async fn create_issue(&mut self, issue: &NewIssue) -> Result<Stored, Failure>;

    /// For the ledger, and for the marker of one of our own seeds.
    async fn update_body(&mut self, update: &BodyUpdate) -> Result<Stored, Failure>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewIssue {
    pub title: String,
    pub body: String,
    pub labels: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BodyUpdate {
    pub issue: IssueNumber,
    pub body: String,
    pub reopen: bool,
}

/// An issue as it was after a write, which is not always as it was sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    pub number: IssueNumber,
    pub labels: Labels,
    pub body: String,
}

impl Stored {
    /// GitHub has been known to answer 200 and keep the old body.
    pub fn has_body(&self, sent: &str) -> bool {
        self.body.trim().lines().eq(sent.trim().lines())
    }
}
