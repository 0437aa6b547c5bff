//! The ledger has one writer only if the user's workflow says so. The guard reads that workflow.

mod diagnostics;
pub(crate) mod jobs;
mod matrix;
pub(crate) mod yaml;

pub use self::diagnostics::{Place, unnamed_workflow};
use self::jobs::Job;
use self::yaml::{Document, Node, Unreadable};
use crate::diagnostic::Diagnostic;
use crate::model::{Workflow, WorkflowFile};

pub const CONCURRENCY_GROUP: &str = "ace-community-growth";

/// What the file shows to be wrong, or cannot settle. Nothing, if the workflow is safe.
pub fn check(workflow: &Workflow, file: &WorkflowFile) -> Vec<Diagnostic> {
    let path = &workflow.path;
    let document = match file {
        WorkflowFile::Text(text) => Document::parse(text),
        WorkflowFile::TooLarge => Err(Unreadable::TooLarge),
        WorkflowFile::Unavailable => return vec![diagnostics::unavailable(path)],
    };
    match document {
        Ok(document) => Guard { path, root: document.root() }.check(&workflow.job_id),
        Err(Unreadable::TooLarge) => vec![diagnostics::too_large(path)],
        Err(Unreadable::Syntax { line }) => vec![diagnostics::not_yaml(path, line)],
    }
}

struct Guard<'a> {
    path: &'a str,
    root: Node<'a>,
}

impl<'a> Guard<'a> {
    fn check(&self, job_id: &str) -> Vec<Diagnostic> {
        let named = Job::all(self.root).find(|job| job.has_id(job_id) && !job.is_call());
        let calls: Vec<_> = Job::all(self.root).filter(|job| job.is_call()).collect();
        let about_the_job = match named {
            Some(job) if job.runs_ace() || calls.is_empty() => self.check_job(job),
            None if calls.is_empty() => vec![diagnostics::job_missing(self.path, job_id)],
            // Inside a reusable workflow, the runner names the caller's file but the called job.
            _ => self.check_callers(named.into_iter().chain(calls).collect()),
        };
        self.cancellation(self.root).into_iter().chain(about_the_job).collect()
    }

    fn check_job(&self, job: Job<'a>) -> Vec<Diagnostic> {
        let mut found = Vec::from_iter(self.cancellation(job.node));
        // A group on the job queues everything that could run beside it. One on the workflow
        // queues only other runs, not this run's other jobs or the legs of a matrix.
        if !has_our_group(job.node) {
            found.extend(self.missing_group(job));
            found.extend(self.parallel_matrix(job));
            found.extend(self.parallel_job(job));
        }
        found
    }

    /// One of `candidates` leads to this run. The called file is out of sight, and may hold the
    /// group itself, so a caller without one is no proof of a fault.
    fn check_callers(&self, mut candidates: Vec<Job<'a>>) -> Vec<Diagnostic> {
        // Nothing else has a reason to use ACE's group.
        if candidates.iter().any(|job| has_our_group(job.node)) {
            candidates.retain(|job| has_our_group(job.node));
        }
        if let [only] = candidates[..]
            && let Some(refusal) = self.cancellation(only.node)
        {
            return vec![refusal];
        }
        if candidates.iter().all(|&job| self.check_job(job).is_empty()) {
            Vec::new()
        } else {
            vec![diagnostics::called_workflow(self.path)]
        }
    }

    fn missing_group(&self, job: Job<'_>) -> Option<Diagnostic> {
        if has_our_group(self.root) {
            return None;
        }
        let found = group(self.root).or(group(job.node));
        let place = self.place(found.unwrap_or(job.node));
        Some(diagnostics::wrong_group(place, found.and_then(Node::text)))
    }

    fn cancellation(&self, level: Node<'_>) -> Option<Diagnostic> {
        let setting = level.get("concurrency")?.get("cancel-in-progress")?;
        let found = setting.text()?;
        let is_off = ["false", "null", ""].iter().any(|off| setting.is_always(off));
        (!is_off).then(|| diagnostics::cancels(self.place(setting), found))
    }

    fn parallel_matrix(&self, job: Job<'_>) -> Option<Diagnostic> {
        let strategy = job.node.get("strategy")?;
        let matrix = strategy.get("matrix")?;
        if strategy.get("max-parallel").is_some_and(|limit| limit.is_always("1")) {
            return None;
        }
        match matrix::has_several_legs(matrix) {
            Some(false) => None,
            Some(true) => Some(diagnostics::parallel_matrix(self.place(matrix))),
            None => Some(diagnostics::computed_matrix(self.path)),
        }
    }

    fn parallel_job(&self, job: Job<'a>) -> Option<Diagnostic> {
        if job.is_dry_run() {
            return None;
        }
        let rivals = job.unordered_in(self.root);
        let rivals = rivals.filter(|other| other.runs_ace() && !other.is_dry_run());
        // Two different conditions may never hold at once, and only GitHub can work them out.
        let may_take_turns = |other: &Job<'_>| {
            job.condition().zip(other.condition()).is_some_and(|(ours, theirs)| ours != theirs)
        };
        let rival = rivals.min_by_key(may_take_turns)?;
        Some(if may_take_turns(&rival) {
            diagnostics::conditional_jobs(self.path, job.id, rival.id)
        } else {
            diagnostics::parallel_jobs(self.place(rival.node), job.id, rival.id)
        })
    }

    fn place(&self, node: Node<'_>) -> Place<'a> {
        Place { path: self.path, line: node.line() }
    }
}

/// The group of a workflow or a job, in the long form or the short.
fn group(level: Node<'_>) -> Option<Node<'_>> {
    let concurrency = level.get("concurrency")?;
    Some(concurrency.get("group").unwrap_or(concurrency))
}

fn has_our_group(level: Node<'_>) -> bool {
    group(level).is_some_and(|name| name.is_always(CONCURRENCY_GROUP))
}
