//! The ledger has one writer only if the user's workflow says so. The guard reads that workflow.

mod matrix;
mod yaml;

use self::yaml::{Document, Node, Unreadable};
use crate::diagnostic::prose::quoted;
use crate::model::WorkflowFile;
use crate::problem::{Place, Problem};
use crate::run::job::Workflow;

pub const CONCURRENCY_GROUP: &str = "ace-community-growth";
pub const MAX_WORKFLOW_BYTES: usize = 1 << 20;

/// What the file shows to be wrong, or cannot settle. Nothing, if the workflow is safe.
pub fn check(workflow: &Workflow, file: &WorkflowFile) -> Vec<Problem> {
    let path = workflow.path.clone();
    let document = match file {
        WorkflowFile::Text(text) if text.len() <= MAX_WORKFLOW_BYTES => Document::parse(text),
        WorkflowFile::Text(_) | WorkflowFile::TooLarge => Err(Unreadable::TooLarge),
        WorkflowFile::Unavailable => return vec![unchecked(&path, "could not be read")],
    };
    match document {
        Ok(document) => Guard { workflow, root: document.root() }.check(),
        Err(Unreadable::TooLarge) => vec![Problem::WorkflowTooLarge { path }],
        Err(Unreadable::Syntax { line }) => {
            vec![unchecked(&path, &format!("is not valid YAML at line {line}"))]
        }
    }
}

fn unchecked(path: &str, why: &str) -> Problem {
    Problem::WorkflowUnchecked { cause: format!("{} {why}", quoted(path)) }
}

struct Guard<'a> {
    workflow: &'a Workflow,
    root: Node<'a>,
}

impl<'a> Guard<'a> {
    fn check(&self) -> Vec<Problem> {
        let mut problems = Vec::from_iter(self.cancellation(self.root));
        let Some(job) = self.job() else {
            let why = format!(
                "does not hold the steps of job {}, which may be in a reusable workflow",
                quoted(&self.workflow.job_id)
            );
            problems.push(unchecked(&self.workflow.path, &why));
            return problems;
        };
        problems.extend(self.cancellation(job));
        // A group on the job also queues the legs of its matrix. One on the workflow does not.
        if !has_our_group(job) {
            problems.extend(self.missing_group(job));
            problems.extend(self.parallel_matrix(job));
        }
        problems
    }

    /// The running job, unless its id may just as well be that of a job in a called workflow.
    fn job(&self) -> Option<Node<'a>> {
        let jobs = self.root.get("jobs")?;
        let is_call = |job: Node<'_>| job.get("uses").is_some();
        let job = jobs.get(&self.workflow.job_id).filter(|&job| !is_call(job))?;
        let runs_ace = job.get("steps").into_iter().flat_map(Node::items).any(|step| {
            let action = step.get("uses").and_then(Node::text).unwrap_or_default();
            action.to_ascii_lowercase().contains("ace-growth")
        });
        (runs_ace || !jobs.entries().any(|(_, job)| is_call(job))).then_some(job)
    }

    fn missing_group(&self, job: Node<'_>) -> Option<Problem> {
        let found = group(self.root).or(group(job));
        (!has_our_group(self.root)).then(|| Problem::WorkflowGroup {
            place: self.place(found.unwrap_or(job)),
            found: found.and_then(Node::text).map(str::to_owned),
        })
    }

    fn cancellation(&self, level: Node<'_>) -> Option<Problem> {
        let setting = level.get("concurrency")?.get("cancel-in-progress")?;
        let found = setting.text()?;
        let is_off = ["false", "null", "~", ""].iter().any(|off| is_constant(found, off));
        (!is_off)
            .then(|| Problem::WorkflowCancels { place: self.place(setting), found: found.into() })
    }

    fn parallel_matrix(&self, job: Node<'_>) -> Option<Problem> {
        let strategy = job.get("strategy")?;
        let matrix = strategy.get("matrix")?;
        let max_parallel = strategy.get("max-parallel").and_then(Node::text);
        if max_parallel.is_some_and(|limit| is_constant(limit, "1")) {
            return None;
        }
        match matrix::has_several_legs(matrix) {
            Some(false) => None,
            Some(true) => Some(Problem::WorkflowMatrix { place: self.place(matrix) }),
            None => Some(unchecked(&self.workflow.path, "computes this job's matrix as it runs")),
        }
    }

    fn place(&self, node: Node<'_>) -> Place {
        Place { path: self.workflow.path.clone(), line: node.line() }
    }
}

/// The group of a workflow or a job, in the long form or the short.
fn group(level: Node<'_>) -> Option<Node<'_>> {
    let concurrency = level.get("concurrency")?;
    Some(concurrency.get("group").unwrap_or(concurrency))
}

fn has_our_group(level: Node<'_>) -> bool {
    group(level).and_then(Node::text).is_some_and(|name| is_constant(name, CONCURRENCY_GROUP))
}

/// Whether `text` is `value` on every run: plainly, or as an expression of one literal.
fn is_constant(text: &str, value: &str) -> bool {
    let text = text.trim();
    let expression = text.strip_prefix("${{").and_then(|rest| rest.strip_suffix("}}"));
    expression.map_or(text, |literal| literal.trim().trim_matches('\'')).eq_ignore_ascii_case(value)
}
