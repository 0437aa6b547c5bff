//! What the last reading of all seeds and parents found, and whether that still holds.
//!
//! Closed seeds and served parents pile up, so an ordinary run must not reread them. It need not:
//! an item that becomes a seed or a parent, or is edited, shows in the scan, and one that stops
//! being either lowers a total. While neither happens, the census stands.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::lineage::{Lineage, Offspring};
use super::repairs::is_due_its_label;
use super::{Context, lists};
use crate::model::words::{self, Digest};
use crate::model::{Issue, IssueNumber, PullNumber, PullState, Time};
use crate::reading::{Bookmark, Facts, Reading};
use crate::remote::{ItemList, Shape};

const MAX_WAITING: usize = 200;
const MAX_FINDINGS: usize = 50;
const MAX_FINGERPRINTS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    /// The parents without a seed, in merge order.
    #[serde(with = "words")]
    pub waiting: Vec<PullNumber>,
    #[serde(with = "words")]
    pub doubtful: Vec<(PullNumber, IssueNumber)>,
    #[serde(with = "words")]
    pub by_outsider: Vec<(PullNumber, IssueNumber)>,
    /// Open seeds that name a pull request which is no parent.
    #[serde(with = "words")]
    pub orphans: Vec<(PullNumber, IssueNumber)>,
    pub left_out: usize,
    /// `None` if the next run has to read everything again.
    basis: Option<Basis>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Basis {
    taken_at: Time,
    since: Option<Time>,
    totals: Totals,
    /// The seeds and parents that a scan is likely to show again, as they were. A comment moves an
    /// item's update time, and leaves its fingerprint alone.
    #[serde(with = "words")]
    fingerprints: Vec<Digest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Totals {
    parents: usize,
    seeds: usize,
}

impl Totals {
    /// What GitHub's lists claim.
    fn claimed(reading: &Reading) -> Option<Self> {
        let total = |course| {
            let walk = reading.walk(&course);
            (walk.pages > 0 || walk.has_ended()).then_some(walk.total)
        };
        Some(Self {
            parents: total(lists::parents(&reading.facts, Shape::Number))?,
            seeds: total(lists::seeds(&reading.facts, Shape::Number).into())?,
        })
    }

    fn counted(reading: &Reading, facts: &Facts) -> Self {
        let seeds = facts.issues().filter(|issue| issue.is_seed()).count();
        Self { parents: lists::known_parents(reading).len(), seeds }
    }
}

impl Census {
    /// After a reading of all seeds and parents. `facts` and `lineage` include this run's writes.
    pub fn take(
        reading: &Reading,
        facts: &Facts,
        lineage: &Lineage,
        context: &Context<'_>,
    ) -> Self {
        let newest = |pairs: Vec<_>| pairs.into_iter().tail(MAX_FINDINGS).collect();
        let mut census = Self {
            waiting: lineage.waiting(),
            doubtful: newest(lineage.pairs(Offspring::Doubtful)),
            by_outsider: newest(lineage.pairs(Offspring::ServedByOutsider)),
            orphans: newest(orphans(reading, facts)),
            left_out: lineage.left_out,
            basis: None,
        };
        // Where the lists and their totals disagree, one of them lags or omits.
        let is_sound = Totals::claimed(reading) == Some(Totals::counted(reading, &reading.facts))
            && reading.gaps().next().is_none()
            && lineage.pairs(Offspring::Damaged).is_empty()
            && lineage.pairs(Offspring::Doubtful) == census.doubtful
            && census.waiting.len() <= MAX_WAITING;
        if is_sound {
            let totals = Totals::counted(reading, facts);
            let stored = context.memory.census.basis.clone();
            // An unchanged basis keeps its date, so that a quiet run has nothing to write.
            census.basis = stored
                .filter(|basis| basis.fits(totals, reading, facts, context))
                .or_else(|| Basis::lay(totals, reading, facts, context));
        }
        census
    }

    pub fn still_holds(&self, reading: &Reading, context: &Context<'_>) -> bool {
        let facts = &reading.facts;
        let is_still_parent = |&parent: &PullNumber| {
            facts.pull(parent).is_none_or(|pull| matches!(pull.state, PullState::Parent { .. }))
        };
        let basis = self.basis.as_ref().zip(Totals::claimed(reading));
        basis.is_some_and(|(basis, totals)| basis.fits(totals, reading, facts, context))
            && self.waiting.iter().all(is_still_parent)
    }

    /// Makes the next run read everything, for when this one leaves changes unread.
    pub fn expire(&mut self) {
        self.basis = None;
    }

    #[must_use]
    pub fn bounded(mut self) -> Self {
        self.waiting.truncate(MAX_WAITING);
        self
    }

    pub fn taken_at(&self) -> Option<Time> {
        self.basis.as_ref().map(|basis| basis.taken_at)
    }

    /// A basis that has gone is not worth a write: the next run would find it gone just the same.
    pub fn adds_to(&self, stored: &Self) -> bool {
        let basis = self.basis.clone().or_else(|| stored.basis.clone());
        *stored != Self { basis, ..self.clone() }
    }
}

impl Basis {
    fn lay(
        totals: Totals,
        reading: &Reading,
        facts: &Facts,
        context: &Context<'_>,
    ) -> Option<Self> {
        let changed = changes_since(context.now, reading, facts, context).collect_vec();
        let open = facts.issues().filter(|it| it.is_open() && it.is_seed()).map(fingerprint);
        (changed.len() <= MAX_FINGERPRINTS).then(|| Self {
            taken_at: context.now,
            since: context.settings.since,
            totals,
            fingerprints: changed.into_iter().chain(open).unique().take(MAX_FINGERPRINTS).collect(),
        })
    }

    fn fits(
        &self,
        totals: Totals,
        reading: &Reading,
        facts: &Facts,
        context: &Context<'_>,
    ) -> bool {
        self.totals == totals
            && self.since == context.settings.since
            && changes_since(self.taken_at, reading, facts, context)
                .all(|fingerprint| self.fingerprints.contains(&fingerprint))
    }
}

/// The fingerprints of the seeds and parents that may have changed since a reading at `time`.
fn changes_since(
    time: Time,
    reading: &Reading,
    facts: &Facts,
    context: &Context<'_>,
) -> impl Iterator<Item = Digest> {
    let settled = Bookmark::settled_by(time);
    let matters = |issue: &&Issue| {
        issue.is_seed()
            || is_due_its_label(issue)
            || (issue.marks.are_generated() && !issue.author.is_outsider())
            || context.memory.seeds.iter().any(|&(_, seed)| seed == issue.number)
    };
    let seeds = facts.issues().filter(move |issue| issue.updated_at > settled).filter(matters);
    let parents = lists::known_parents(reading).into_iter();
    let parents = parents.filter(move |(_, parent)| parent.updated_at > settled);
    seeds.map(fingerprint).chain(parents.map(|(number, _)| Digest::of(&number.to_string())))
}

fn fingerprint(issue: &Issue) -> Digest {
    let parents = issue.marks.parents.iter().join("");
    Digest::of(&format!("{} {} {parents}", issue.number, issue.is_seed()))
}

fn orphans(reading: &Reading, facts: &Facts) -> Vec<(PullNumber, IssueNumber)> {
    let parents = lists::known_parents(reading);
    let open_pulls = &reading.walk(&ItemList::open_pulls().into()).numbers;
    // A seed can be written before its pull request is merged.
    let is_or_may_become_parent =
        |pull: &PullNumber| parents.contains_key(pull) || open_pulls.contains(&pull.0);
    let open_seeds = facts.issues().filter(|issue| issue.is_open() && issue.is_seed());
    let orphans = open_seeds.filter(|seed| !seed.marks.parents.iter().any(is_or_may_become_parent));
    orphans.filter_map(|seed| Some((*seed.marks.parents.first()?, seed.number))).collect()
}
