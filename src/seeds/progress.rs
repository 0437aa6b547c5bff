//! What a run's writes have done to the seeds so far.

use super::Survey;
use crate::model::{
    Author, Issue, IssueNumber, IssueState, Label, Marks, PullNumber, SeedMarker, Time,
};
use crate::reading::{Facts, Reading};

/// How far a run's writes have got. Repairs are taken to succeed unless they are listed here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Labels for which no time was left.
    pub untried: Vec<IssueNumber>,
    /// Labels that an issue did not take.
    pub refused: Vec<IssueNumber>,
    /// Markers that could not be put back.
    pub unmarked: Vec<IssueNumber>,
    pub created: Vec<(PullNumber, IssueNumber)>,
}

/// The facts as the next run will find them.
pub(super) fn facts_after(
    reading: &Reading,
    survey: &Survey,
    labelled: &[IssueNumber],
    progress: &Progress,
    now: Time,
) -> Facts {
    let mut facts = reading.facts.clone();
    let mut amend = |number, change: &dyn Fn(&mut Issue)| {
        if let Some(mut issue) = facts.issue(number).cloned() {
            change(&mut issue);
            facts.assume(Issue { updated_at: now, ..issue });
        }
    };
    for &issue in labelled {
        amend(issue, &|issue| issue.labels.add(Label::Seed));
    }
    for &(parent, seed) in &survey.repairs.markers {
        if !progress.unmarked.contains(&seed) {
            amend(seed, &|seed| seed.marks.parents.push(parent));
        }
    }
    for &(parent, number) in &progress.created {
        facts.assume(Issue {
            number,
            state: IssueState::Open,
            updated_at: now,
            author: Author { is_ours: true, ..Author::default() },
            labels: [Label::Seed.name()].into_iter().collect(),
            marks: Marks { seed: Some(SeedMarker::Generated), parents: vec![parent] },
            named_in_title: None,
            ledger_body: None,
        });
    }
    facts
}
