//! What the guard says about a workflow.

use std::fmt;

use super::CONCURRENCY_GROUP as GROUP;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::prose::quoted;

/// A line of a workflow file.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub path: &'a str,
    pub line: usize,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted(&format!("{}:{}", self.path, self.line)))
    }
}

pub fn wrong_group(place: Place<'_>, found: Option<&str>) -> Diagnostic {
    let fault = match found {
        Some(found) => format!("the concurrency group is {}, not `{GROUP}`", quoted(found)),
        None => "neither the workflow nor this job has a concurrency group".to_owned(),
    };
    Diagnostic::refusal("workflow-group", format!("{place}: {fault}")).help(format!(
        "the ledger must have one writer at a time; give the workflow this constant group:\n\
         \n    concurrency:\n      group: {GROUP}\n      cancel-in-progress: false"
    ))
}

pub fn cancels(place: Place<'_>, found: &str) -> Diagnostic {
    let found = quoted(found);
    let message =
        format!("{place}: `cancel-in-progress` is {found}, which can stop a run between writes");
    Diagnostic::refusal("workflow-cancels", message).help("write `cancel-in-progress: false`")
}

pub fn parallel_matrix(place: Place<'_>) -> Diagnostic {
    let message = format!("{place}: this matrix would run the job more than once at a time");
    Diagnostic::refusal("workflow-matrix", message)
        .help("remove the matrix from this job, or set `max-parallel: 1`")
}

pub fn parallel_jobs(place: Place<'_>, job: &str, rival: &str) -> Diagnostic {
    let (job, rival) = (quoted(job), quoted(rival));
    let message = format!("{place}: the jobs {job} and {rival} both run ACE, and can run at once");
    Diagnostic::refusal("workflow-jobs", message).help(format!(
        "keep one of them, make one wait for the other with `needs`, or move the concurrency \
         group `{GROUP}` from the workflow to each of them"
    ))
}

pub fn too_large(path: &str) -> Diagnostic {
    let message = format!(
        "{} is too large to check: over 1 MB with its aliases expanded, or nested too deeply",
        quoted(path)
    );
    Diagnostic::refusal("workflow-too-large", message)
        .help("move this job to a small workflow of its own")
}

pub fn unnamed_workflow() -> Diagnostic {
    unchecked("the runner names no workflow file of this repository")
}

pub fn unavailable(path: &str) -> Diagnostic {
    unchecked(&format!("{} could not be read", quoted(path)))
}

pub fn not_yaml(path: &str, line: usize) -> Diagnostic {
    unchecked(&format!("{} is not valid YAML at line {line}", quoted(path)))
}

pub fn job_missing(path: &str, job: &str) -> Diagnostic {
    unchecked(&format!("{} has no job {}", quoted(path), quoted(job)))
}

pub fn computed_matrix(path: &str) -> Diagnostic {
    unchecked(&format!("{} computes this job's matrix as it runs", quoted(path)))
        .help("set `max-parallel: 1` on this job")
}

fn unchecked(cause: &str) -> Diagnostic {
    Diagnostic::warning("workflow-unchecked", could_not_check(cause)).help(format!(
        "make sure that it has the concurrency group `{GROUP}`, with `cancel-in-progress: false`"
    ))
}

// The next two are notices: the workflow may be safe as it is, and would warn on every run.

pub fn called_workflow(path: &str) -> Diagnostic {
    let cause = format!(
        "ACE may be running in a reusable workflow, and {} alone does not limit it to one writer",
        quoted(path)
    );
    Diagnostic::notice("workflow-unchecked", could_not_check(&cause)).help(format!(
        "nothing to do if the job that runs ACE has the concurrency group `{GROUP}`; otherwise \
         give that group to the job that calls it, with `cancel-in-progress: false`"
    ))
}

pub fn conditional_jobs(path: &str, job: &str, rival: &str) -> Diagnostic {
    let (path, job, rival) = (quoted(path), quoted(job), quoted(rival));
    let cause = format!("in {path}, the jobs {job} and {rival} both run ACE, each under its `if`");
    Diagnostic::notice("workflow-unchecked", could_not_check(&cause)).help(format!(
        "nothing to do if the two conditions never hold at once; otherwise move the concurrency \
         group `{GROUP}` from the workflow to each of those jobs"
    ))
}

fn could_not_check(cause: &str) -> String {
    format!("the workflow could not be checked: {cause}")
}
