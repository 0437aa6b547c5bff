//! A workflow's jobs: which of them run ACE, and which wait for each other.

use std::collections::{HashMap, HashSet};

use super::yaml::Node;

/// Inputs that no other Action is known to have. They reveal a renamed or a vendored copy of ACE.
const TELLTALE_INPUTS: [&str; 4] =
    ["actuation-enabled", "max-open-seeds", "seed-labels", "spawn-since"];

#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    pub id: &'a str,
    pub node: Node<'a>,
}

impl<'a> Job<'a> {
    pub fn all(workflow: Node<'a>) -> impl Iterator<Item = Self> {
        let jobs = workflow.get("jobs").into_iter().flat_map(Node::entries);
        jobs.map(|(id, node)| Self { id, node })
    }

    pub fn has_id(self, id: &str) -> bool {
        self.id.eq_ignore_ascii_case(id)
    }

    /// Whether it calls a reusable workflow instead of having steps.
    pub fn is_call(self) -> bool {
        self.node.get("uses").is_some()
    }

    pub fn condition(self) -> Option<&'a str> {
        self.node.get("if")?.text().map(str::trim)
    }

    pub fn ace_steps(self) -> impl Iterator<Item = Node<'a>> {
        self.node.get("steps").into_iter().flat_map(Node::items).filter(|&step| is_ace(step))
    }

    pub fn runs_ace(self) -> bool {
        self.ace_steps().next().is_some()
    }

    /// Whether it runs ACE, and never lets it write.
    pub fn is_dry_run(self) -> bool {
        self.runs_ace() && self.ace_steps().all(is_dry_run)
    }

    /// The other jobs that `needs` puts neither before this one nor after it.
    pub fn unordered_in(self, workflow: Node<'a>) -> impl Iterator<Item = Self> {
        let (mut before, mut after) = (Links::new(), Links::new());
        for job in Self::all(workflow) {
            for needed in job.needs() {
                before.entry(key(job.id)).or_default().push(key(needed));
                after.entry(key(needed)).or_default().push(key(job.id));
            }
        }
        let ordered = &reachable(&before, self.id) | &reachable(&after, self.id);
        Self::all(workflow).filter(move |job| !ordered.contains(&key(job.id)))
    }

    /// `needs` is one id, or a list of them.
    fn needs(self) -> impl Iterator<Item = &'a str> {
        let needs = self.node.get("needs").into_iter();
        needs.flat_map(|needs| needs.items().chain([needs])).filter_map(Node::text)
    }
}

pub fn is_dry_run(step: Node<'_>) -> bool {
    input(step, "dry-run").is_some_and(|value| value.is_always("true"))
}

fn is_ace(step: Node<'_>) -> bool {
    let Some(action) = step.get("uses").and_then(Node::text) else { return false };
    let path = action.split('@').next().unwrap_or_default().to_ascii_lowercase();
    let mut after_the_owner = path.split('/').skip(1);
    after_the_owner.any(|name| name.starts_with("ace-growth"))
        || TELLTALE_INPUTS.iter().any(|name| input(step, name).is_some())
}

fn input<'a>(step: Node<'a>, name: &str) -> Option<Node<'a>> {
    step.get("with")?.get(name)
}

/// For each job, those that are one `needs` away in one direction.
type Links = HashMap<String, Vec<String>>;

/// Job ids ignore letter case.
fn key(id: &str) -> String {
    id.to_ascii_lowercase()
}

/// `start`, and every job that a chain of links leads to.
fn reachable(links: &Links, start: &str) -> HashSet<String> {
    let mut reached = HashSet::new();
    let mut pending = vec![key(start)];
    while let Some(id) = pending.pop() {
        if reached.insert(id.clone()) {
            pending.extend(links.get(&id).into_iter().flatten().cloned());
        }
    }
    reached
}
