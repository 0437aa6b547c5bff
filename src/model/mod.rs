//! The vocabulary of the core: what a repository holds, reduced to what ACE decides on.
//!
//! No type here has a field for a pull request's title, body, branch or author, so none of
//! those can reach a write.

mod author;
mod event;
mod facts;
mod failure;
mod issue;
mod label;
mod marks;
mod number;
mod overview;
mod time;
mod trigger;
mod url;

pub use author::{Association, Author, is_actions_bot};
pub use event::{Commit, Event, EventKind, Milestone};
pub use facts::{Fact, Facts, PullState, Route};
pub use failure::{Failure, Permission};
pub use issue::{Issue, IssueRecord, IssueState, LEDGER_TITLE, MAX_BODY_LENGTH, could_be_ledger};
pub use label::{Label, Labels};
pub use marks::{Marks, SeedMarker, leading_number};
pub use number::{IssueNumber, PullNumber};
pub use overview::{Branch, Overview, WorkflowFile};
pub use time::{DAY, Duration, Time};
pub use trigger::{Activity, Payload, Trigger};
pub use url::path_segment;
