//! A seed marker earns the `growth-seed` label only from a trusted author.

use crate::model::{Facts, Issue, IssueNumber, Label};
use crate::problem::Problem;
use itertools::Itertools;

pub const MAX_LABELS_PER_RUN: usize = 50;

fn is_marked_and_unlabelled(issue: &Issue) -> bool {
    issue.marks.seed.is_some() && !issue.labels.has(Label::Seed)
}

pub fn is_due_its_label(issue: &Issue) -> bool {
    is_marked_and_unlabelled(issue) && issue.author.is_trusted()
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labelling {
    pub now: Vec<IssueNumber>,
    pub later: Vec<IssueNumber>,
}

/// Splits the issues that are due their label between this run and later ones.
///
/// `queue` is what the last run left over, with refusals at the back. Keeping that order stops
/// issues that always refuse from starving the rest.
pub fn labelling(facts: &Facts, queue: &[IssueNumber]) -> Labelling {
    let due = facts.issues().filter(|issue| is_due_its_label(issue)).map(|issue| issue.number);
    let places = due.map(|issue| (queue.iter().position(|&queued| queued == issue), issue));
    let mut now: Vec<_> = places.sorted().map(|(_, issue)| issue).collect();
    let later = now.split_off(now.len().min(MAX_LABELS_PER_RUN));
    Labelling { now, later }
}

/// Markers that were ignored for their author. ACE's own are a matter for `descendants`.
pub fn ignored_markers(facts: &Facts) -> Option<Problem> {
    let ignored: Vec<_> = facts
        .issues()
        .filter(|issue| is_marked_and_unlabelled(issue) && !issue.author.is_trusted())
        .filter(|issue| !(issue.author.is_ours && issue.marks.are_generated()))
        .map(|issue| (issue.number, issue.author.association))
        .collect();
    (!ignored.is_empty()).then_some(Problem::MarkerIgnored(ignored))
}
