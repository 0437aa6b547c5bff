//! Issues, pull requests and time, reduced to what ACE decides on.
//!
//! Both back ends hand over plain [`Record`]s, and this module classifies them. No record has a
//! field for a pull request's title, body or branch, so none of those can reach a write.

mod author;
mod event;
mod issue;
mod label;
mod marks;
mod number;
mod pull;
mod record;
mod repository;
mod time;
mod trigger;
mod url;
pub mod words;

pub use author::{Account, Association, Author, Byline};
pub use event::{Commit, Event, EventKind, Milestone};
pub use issue::{
    Issue, IssueState, LEDGER_TITLE, MAX_BODY_LENGTH, MAX_TITLE_LENGTH, could_be_ledger,
    github_length,
};
pub use label::{Label, Labels};
pub use marks::{Marks, SeedMarker, leading_number};
pub use number::{IssueNumber, PullNumber};
pub use pull::{Pull, PullState};
pub use record::{
    Closer, CommentRecord, IssueRecord, Life, Merge, Outline, PullRecord, Record, ThreadRecord,
    ThreadState,
};
pub use repository::{
    Branch, MAX_WORKFLOW_BYTES, Overview, RepositoryName, Whereabouts, Workflow, WorkflowFile,
};
pub use time::{DAY, Duration, Time};
pub use trigger::{Activity, Payload, Trigger};
pub use url::path_segment;
