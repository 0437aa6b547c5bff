//! What a run tells a maintainer about the ledger.

use std::fmt::Display;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::prose::listed;
use crate::model::IssueNumber;
use crate::remote::{Failure, NEXT_RUN_CATCHES_UP};

pub(super) fn invalid(issue: IssueNumber, cause: impl Display) -> Diagnostic {
    Diagnostic::refusal("ledger-invalid", format!("issue {issue}: {cause}")).help(
        "correct the ACE_STATE block, or restore it from the issue's edit history; to start \
         afresh, close the issue and remove `ace:ledger`",
    )
}

pub(super) fn doubled(issues: &[IssueNumber]) -> Diagnostic {
    let message = format!("several open issues are labelled `ace:ledger`: {}", listed(issues));
    Diagnostic::refusal("ledger-doubled", message)
        .help("keep the one with the right state, and remove the label from the others")
}

pub(super) fn ambiguous(issues: &[IssueNumber]) -> Diagnostic {
    let message = format!("several open issues could be adopted as the ledger: {}", listed(issues));
    Diagnostic::refusal("ledger-ambiguous", message)
        .help("add `ace:ledger` to the one with the right state")
}

pub fn not_stored(issue: IssueNumber) -> Diagnostic {
    let message = format!("GitHub accepted the body of the ledger {issue}, and stored another");
    Diagnostic::failure("ledger-not-stored", message)
        .help(format!("shorten any notes in that issue; {NEXT_RUN_CATCHES_UP}"))
}

pub fn edited_meanwhile(issue: IssueNumber) -> Diagnostic {
    let message = format!("the ledger {issue} was edited during this run, which left it as it is");
    Diagnostic::notice("ledger-edited", message)
        .help(format!("nothing to do; {NEXT_RUN_CATCHES_UP}"))
}

pub fn not_reopened(issue: IssueNumber, failure: &Failure) -> Diagnostic {
    let message = format!("the ledger {issue} is closed, and could not be reopened: {failure}");
    Diagnostic::failure("ledger-not-reopened", message).help(format!(
        "reopen {issue} by hand; or remove its `ace:ledger` label, and the next run starts a new \
         ledger. To keep the figures, copy its body into a new issue and give that the label"
    ))
}

pub(super) fn notes_cut() -> Diagnostic {
    let message = "the notes in the ledger were cut to fit GitHub's 65,536 characters";
    Diagnostic::warning("ledger-notes-cut", message)
        .help("take the rest from the issue's edit history, and move it to a comment")
}

pub(super) fn credit_vanishing(load: f64, review_capacity: f64) -> Diagnostic {
    let message = format!(
        "events earn almost no credit: the review load is {load}, far over the `review-capacity` \
         of {review_capacity}"
    );
    Diagnostic::notice("credit-vanishing", message)
        .help("if this much open work is normal here, raise `review-capacity`")
}

pub(super) fn load_estimated(unread: usize) -> Diagnostic {
    let message = format!(
        "{unread} open pull requests were not read, so the number of drafts is an estimate"
    );
    Diagnostic::notice("load-estimated", message).help("nothing to do; the next run counts again")
}
