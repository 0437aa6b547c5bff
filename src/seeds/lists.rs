//! The lists of seeds and parents, and what they show once better routes have corrected them.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Issue, IssueNumber, Label, PullNumber, PullState, Time};
use crate::reading::{Course, Facts, Reading};
use crate::remote::{ItemList, Kind, Shape, State};

/// Open or closed.
pub fn seeds(facts: &Facts, shape: Shape) -> ItemList {
    ItemList::of(Kind::Issues, shape).labelled(facts.spelling(Label::Seed))
}

pub fn open_seeds(facts: &Facts) -> Course {
    seeds(facts, Shape::Number).only(State::Open).into()
}

pub fn parents(facts: &Facts, shape: Shape) -> Course {
    ItemList::of(Kind::Pulls, shape)
        .labelled(facts.spelling(Label::Spawn))
        .only(State::Merged)
        .into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parent {
    pub merged_at: Time,
    pub updated_at: Time,
}

/// Every parent that this run has seen.
pub fn known_parents(reading: &Reading) -> BTreeMap<PullNumber, Parent> {
    let facts = &reading.facts;
    let listed = reading.walk(&parents(facts, Shape::Merge)).outlines().filter_map(|outline| {
        let parent = Parent { merged_at: outline.merged_at?, updated_at: outline.updated_at? };
        Some((PullNumber(outline.number), parent))
    });
    let seen = facts.pulls().filter_map(|pull| match pull.state {
        PullState::Parent { merged_at } => {
            Some((pull.number, Parent { merged_at, updated_at: pull.updated_at }))
        }
        PullState::Open { .. } | PullState::Settled => None,
    });
    listed.filter(|&(number, _)| facts.pull(number).is_none()).chain(seen).collect()
}

/// How many parents a list that ended in an empty page has kept back. Otherwise a total proves
/// nothing, since it can include hidden spam for ever.
pub fn unseen_parents(reading: &Reading) -> usize {
    let course = parents(&reading.facts, Shape::Merge);
    if reading.is_cut_short(&course) {
        reading.walk(&course).total.saturating_sub(known_parents(reading).len())
    } else {
        0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpenSeeds {
    /// All of them, unless there are more than a page holds.
    pub known: BTreeSet<IssueNumber>,
    pub count: usize,
}

impl OpenSeeds {
    pub(super) fn of(reading: &Reading) -> Self {
        let facts = &reading.facts;
        let walk = reading.walk(&open_seeds(facts));
        let is_open_seed = |issue: &&Issue| issue.is_open() && issue.is_seed();
        let listed = walk.numbers.iter().filter(|&&number| facts.route_to(number).is_none());
        let seen = facts.issues().filter(is_open_seed).map(|issue| issue.number);
        let known: BTreeSet<_> = listed.copied().map(IssueNumber).chain(seen).collect();
        let is_list_whole = walk.items >= walk.total;
        Self { count: if is_list_whole { known.len() } else { walk.total.max(known.len()) }, known }
    }

    /// With those of `labelled` that are open, and so are about to be open seeds.
    #[must_use]
    pub(super) fn and<'a>(
        mut self,
        labelled: impl IntoIterator<Item = &'a IssueNumber>,
        facts: &Facts,
    ) -> Self {
        for &issue in
            labelled.into_iter().filter(|&&it| facts.issue(it).is_some_and(Issue::is_open))
        {
            self.count += usize::from(self.known.insert(issue));
        }
        self
    }
}
