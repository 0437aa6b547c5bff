//! All that a run can ask of a repository. GitHub answers it, and so does the simulator.
//!
//! The four writes here are ACE's whole authority: none can merge, push or comment.

pub(crate) mod retrying;

use async_trait::async_trait;

use crate::model::{
    Duration, Fact, Failure, IssueNumber, Label, Labels, Overview, PullNumber, Route, Time,
};
use crate::run::job::Workflow;

/// The most that GitHub puts on a page.
pub const PAGE_SIZE: usize = 100;

/// How long any request may take. GitHub itself gives up on a query after ten seconds.
pub const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);

/// Used as a trait object, so that the loop is compiled once.
#[async_trait(?Send)]
pub trait Remote {
    fn now(&self) -> Time;

    async fn wait(&mut self, duration: Duration);

    /// Answers all of `query` or fails: a partial answer is a failure.
    async fn read(&mut self, query: &Query) -> Result<Answer, Failure>;

    /// Succeeds if the label exists afterwards, whoever made it.
    async fn create_label(&mut self, label: Label) -> Result<(), Failure>;

    /// Appends a label, and returns those that the issue then has.
    async fn add_label(&mut self, issue: IssueNumber, name: &str) -> Result<Labels, Failure>;

    /// The one request that is not safe to repeat.
    async fn create_issue(&mut self, issue: &NewIssue) -> Result<Stored, Failure>;

    async fn update_ledger(&mut self, update: &LedgerUpdate) -> Result<Stored, Failure>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewIssue {
    pub title: String,
    pub body: String,
    pub labels: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LedgerUpdate {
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

/// What to read in one round trip.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub overview: bool,
    /// The workflow whose file the overview should hold.
    pub workflow: Option<Workflow>,
    /// The branch whose protection to read.
    pub branch: Option<String>,
    pub pages: Vec<PageRequest>,
    /// Issues or pull requests to read by number, the one route that does not lag.
    pub numbers: Vec<u32>,
}

impl Query {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// As much of this query as fits in pages of `size`.
    #[must_use]
    pub fn narrowed(&self, size: usize) -> Self {
        let mut query = self.clone();
        query.numbers.sort_unstable();
        query.numbers.dedup();
        query.numbers.truncate(size);
        for page in &mut query.pages {
            page.size = page.size.min(size);
        }
        query
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageRequest {
    pub stream: Stream,
    pub after: Option<String>,
    pub size: usize,
}

/// A list that is read page by page. A `String` is a label as the repository spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stream {
    /// Every label.
    Labels,
    /// Issues with this label, open or closed, oldest first.
    Labelled(String),
    /// Open issues with this label, as `Fact::Observer`.
    Observers(String),
    /// Merged pull requests with this label.
    Parents(String),
    OpenPulls,
    /// All issues with their events, newest update first.
    ChangedIssues,
    /// All pull requests with their events, newest update first.
    ChangedPulls,
    /// All issues, oldest first.
    Sweep,
    /// All issues, newest first.
    NewestIssues,
    /// All pull requests, newest first.
    NewestPulls,
    /// All open issues, as `Fact::Heading`.
    Headings,
    /// The issues of this repository that mention a pull request.
    References(PullNumber),
}

impl Stream {
    pub fn route(&self) -> Route {
        match self {
            Self::Labelled(_) | Self::Observers(_) | Self::Parents(_) | Self::OpenPulls => {
                Route::FilteredList
            }
            Self::Labels
            | Self::ChangedIssues
            | Self::ChangedPulls
            | Self::Sweep
            | Self::NewestIssues
            | Self::NewestPulls
            | Self::Headings => Route::UnfilteredList,
            Self::References(_) => Route::ByNumber,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    pub overview: Option<Overview>,
    /// `None` if no branch was asked for, or it does not exist.
    pub protected: Option<bool>,
    /// One for each page requested, in the same order.
    pub pages: Vec<Page>,
    /// What was read by name or by number, the overview's labels included.
    pub facts: Vec<Fact>,
    pub budget: Option<RateBudget>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub facts: Vec<Fact>,
    /// How many items it held.
    pub length: usize,
    /// In the sweep, how many items the whole list claims to have.
    pub total: usize,
    /// The highest number among them, or zero.
    pub highest: u32,
    /// In a list by update, the update time of the last of them.
    pub reached: Option<Time>,
    /// The cursor of the following page, if there is one.
    pub next: Option<String>,
}

/// The hour's GraphQL points, which all of the repository's workflows share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RateBudget {
    pub limit: u32,
    pub remaining: u32,
}
