//! The review load, exactly as the inline workflow computes it.

use itertools::Itertools;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::model::{IssueNumber, Label, PullState};
use crate::reading::{Course, Facts, Reading};
use crate::remote::{ItemList, Kind, Shape, State};
use crate::seeds::OpenSeeds;

const OTHER_ISSUES_CAP: usize = 20;

/// The cohort observer's own issues, which are no work for reviewers.
pub fn observers(facts: &Facts) -> Course {
    let labelled =
        ItemList::of(Kind::Issues, Shape::Number).labelled(facts.spelling(Label::Observer));
    labelled.only(State::Open).into()
}

/// How many open pull requests the run had no time or rate budget for.
pub fn unread_pulls(reading: &Reading) -> usize {
    let course = ItemList::open_pulls().into();
    let walk = reading.walk(&course);
    let is_whole = walk.has_ended() && !reading.is_cut_short(&course);
    if is_whole { 0 } else { walk.total.saturating_sub(walk.items) }
}

/// The open work that waits for reviewers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Load {
    pub ready_pull_requests: usize,
    pub draft_pull_requests: usize,
    pub open_growth_seeds: usize,
    pub other_open_issues: usize,
}

impl Load {
    /// The load before this run has `created` its seeds.
    ///
    /// `ledger` is named because it may still lack its label. `stored` is the last run's load.
    pub fn measure(
        reading: &Reading,
        open_seeds: &OpenSeeds,
        created: usize,
        ledger: Option<IssueNumber>,
        stored: Option<Self>,
    ) -> Self {
        let facts = &reading.facts;
        let listed = reading.walk(&ItemList::open_pulls().into()).outlines();
        let listed = listed.filter(|it| facts.route_to(it.number).is_none()).map(|it| it.is_draft);
        let seen = facts.pulls().filter_map(|pull| match pull.state {
            PullState::Open { is_draft } => Some(is_draft),
            PullState::Parent { .. } | PullState::Settled => None,
        });
        let are_drafts: Vec<_> = listed.chain(seen).collect();
        let (mut pulls, mut drafts) =
            (are_drafts.len(), are_drafts.iter().filter(|&&it| it).count());
        if unread_pulls(reading) > 0 {
            pulls = pulls.max(reading.walk(&ItemList::open_pulls().into()).total);
            drafts = drafts.max(stored.unwrap_or_default().draft_pull_requests).min(pulls);
        }

        let ledgers = facts.issues().filter(|issue| {
            issue.is_open() && (issue.labels.has(Label::Ledger) || Some(issue.number) == ledger)
        });
        let observers = reading.walk(&observers(facts)).numbers.iter().copied();
        let bookkeeping = ledgers.map(|issue| issue.number.0).chain(observers).unique();
        let bookkeeping =
            bookkeeping.filter(|&it| !open_seeds.known.contains(&IssueNumber(it))).count();
        // The seeds that this run creates are not in the repository's total yet.
        let open_seeds = open_seeds.count - created;
        Self {
            ready_pull_requests: pulls - drafts,
            draft_pull_requests: drafts,
            open_growth_seeds: open_seeds,
            other_open_issues: reading
                .overview
                .open_issues
                .saturating_sub(bookkeeping + open_seeds),
        }
    }

    /// What each kind of open work adds, in twentieths so that the sum is exact.
    fn twentieths(self) -> [usize; 4] {
        [
            20 * self.ready_pull_requests,
            5 * self.draft_pull_requests,
            10 * self.open_growth_seeds,
            2 * self.other_open_issues.min(OTHER_ISSUES_CAP),
        ]
    }

    /// What ready and draft pull requests, seeds and other issues each add.
    pub fn parts(self) -> [f64; 4] {
        self.twentieths().map(from_twentieths)
    }

    pub fn total(self) -> f64 {
        from_twentieths(self.twentieths().iter().sum())
    }

    /// The share of an event's energy that becomes credit: one half at `review_capacity`.
    pub fn capacity(self, review_capacity: f64) -> f64 {
        (1.0 + ((self.total() - review_capacity) / 2.0).exp()).recip()
    }
}

#[expect(clippy::cast_precision_loss, reason = "no repository has 2^53 open items")]
fn from_twentieths(twentieths: usize) -> f64 {
    twentieths as f64 / 20.0
}

impl Serialize for Load {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Load", 6)?;
        fields.serialize_field("model", "live-open-work-v1")?;
        fields.serialize_field("ready_pull_requests", &self.ready_pull_requests)?;
        fields.serialize_field("draft_pull_requests", &self.draft_pull_requests)?;
        fields.serialize_field("open_growth_seeds", &self.open_growth_seeds)?;
        fields.serialize_field("other_open_issues", &self.other_open_issues)?;
        fields.serialize_field("other_open_issues_capped_at", &OTHER_ISSUES_CAP)?;
        fields.end()
    }
}
