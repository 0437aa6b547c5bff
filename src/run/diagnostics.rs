//! What a run tells a maintainer about the repository as a whole, and about its own writes.

use super::plan::Write;
use crate::diagnostic::Diagnostic;
use crate::model::{IssueNumber, Label, Overview};

pub fn check_writable(overview: &Overview) -> Result<(), Diagnostic> {
    if overview.is_archived {
        let message = "this repository is archived, so nothing can be written to it";
        return Err(Diagnostic::refusal("repository-archived", message)
            .help("unarchive it, or disable this workflow"));
    }
    if !overview.has_issues {
        let message = "issues are disabled in this repository, and the ledger is an issue";
        return Err(Diagnostic::refusal("issues-disabled", message)
            .help("enable Issues under Settings, General, Features, or disable this workflow"));
    }
    Ok(())
}

pub fn label_dropped(issue: IssueNumber, label: Label) -> Diagnostic {
    Diagnostic::failure("label-dropped", format!("GitHub dropped the label `{label}` from {issue}")).help(
        "add it by hand; then give the token `issues: write` and push access, and check that the \
         label is not archived",
    )
}

pub fn create_uncertain(write: &Write, said: impl std::fmt::Display) -> Diagnostic {
    let message =
        format!("the request to {write} had no clear answer ({said}), and the issue was not found");
    Diagnostic::failure("create-uncertain", message).help(
        "it was not sent again; the next run looks first, and creates it only if it is missing",
    )
}
