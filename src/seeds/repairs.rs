//! The labels and markers that a run puts on existing issues. The gate plays no part in this.

use itertools::Itertools;

use super::lineage::{Lineage, Offspring};
use crate::model::{Issue, IssueNumber, PullNumber};
use crate::reading::Facts;

const MAX_LABELS_PER_RUN: usize = 50;
const MAX_MARKERS_PER_RUN: usize = 10;

/// A seed marker earns the label only from a trusted author.
pub fn is_due_its_label(issue: &Issue) -> bool {
    issue.marks.seed.is_some() && !issue.is_seed() && issue.author.is_trusted()
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repairs {
    pub labels: Vec<IssueNumber>,
    /// The labels that are left to later runs.
    pub deferred: Vec<IssueNumber>,
    /// Our own seeds that get their parent's marker back.
    pub markers: Vec<(PullNumber, IssueNumber)>,
}

impl Repairs {
    /// `leftover` is what the last run left, with refusals at the back. Keeping that order stops
    /// issues that always refuse from starving the rest.
    pub(super) fn plan(facts: &Facts, lineage: &Lineage, leftover: &[IssueNumber]) -> Self {
        let damaged = lineage.pairs(Offspring::Damaged);
        let damaged =
            || damaged.iter().filter_map(|&(parent, it)| Some((parent, facts.issue(it)?)));
        let unlabelled = damaged().map(|(_, seed)| seed).filter(|seed| !seed.is_seed());
        let due = facts.issues().filter(|issue| is_due_its_label(issue)).chain(unlabelled);
        let place = |issue: &IssueNumber| (leftover.iter().position(|it| it == issue), *issue);
        let mut labels = due.map(|issue| issue.number).sorted_by_key(place).dedup().collect_vec();
        let deferred = labels.split_off(labels.len().min(MAX_LABELS_PER_RUN));

        let unmarked = damaged().filter(|(parent, seed)| !seed.marks.parents.contains(parent));
        let markers =
            unmarked.map(|(parent, seed)| (parent, seed.number)).take(MAX_MARKERS_PER_RUN);
        Self { labels, deferred, markers: markers.collect() }
    }
}
