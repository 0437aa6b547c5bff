//! Which issue is each parent's seed.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::repairs::is_due_its_label;
use super::{Context, lists};
use crate::model::{Issue, IssueNumber, PullNumber, SeedMarker, Whereabouts};
use crate::reading::{Facts, Reading};
use crate::remote::{Ask, List, Reply};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offspring {
    /// An issue has the label and the parent's marker.
    Served(IssueNumber),
    /// The same, by someone whom we have no reason to trust.
    ServedByOutsider(IssueNumber),
    /// The seed that had this number is in another repository now.
    Transferred(IssueNumber),
    /// Our seed has lost its label or its marker, which are to be put back.
    Damaged(IssueNumber),
    /// This may be our seed. A second would be spam, and an edit might hit someone else's issue.
    Doubtful(IssueNumber),
    Missing,
}

impl Offspring {
    pub fn seed(self) -> Option<IssueNumber> {
        match self {
            Self::Served(seed)
            | Self::ServedByOutsider(seed)
            | Self::Transferred(seed)
            | Self::Damaged(seed)
            | Self::Doubtful(seed) => Some(seed),
            Self::Missing => None,
        }
    }
}

/// Every parent beside its seed, by merge time and then by number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineage {
    pub parents: Vec<(PullNumber, Offspring)>,
    /// How many labelled pull requests were merged before `spawn-since`.
    pub left_out: usize,
}

impl Lineage {
    /// `facts` are the reading's, or those with this run's writes in them.
    pub fn trace(reading: &Reading, facts: &Facts, context: &Context<'_>) -> Self {
        let parents = lists::known_parents(reading).into_iter();
        let merges = parents.map(|(number, parent)| (parent.merged_at, number)).sorted();
        let (left_out, merges): (Vec<_>, Vec<_>) =
            merges.partition(|&(merged_at, _)| Some(merged_at) < context.settings.since);
        let evidence = Evidence::gather(reading, facts, context);
        let parents = merges.into_iter().map(|(_, parent)| (parent, evidence.offspring(parent)));
        Self { parents: parents.collect(), left_out: left_out.len() }
    }

    pub fn waiting(&self) -> Vec<PullNumber> {
        let missing = self.parents.iter().filter(|(_, offspring)| *offspring == Offspring::Missing);
        missing.map(|&(parent, _)| parent).collect()
    }

    /// The parents whose offspring is of one kind, such as `Offspring::Damaged`, with their seeds.
    pub fn pairs(&self, kind: fn(IssueNumber) -> Offspring) -> Vec<(PullNumber, IssueNumber)> {
        let pairs = self.parents.iter().filter_map(|&(parent, offspring)| {
            offspring.seed().filter(|&seed| kind(seed) == offspring).map(|seed| (parent, seed))
        });
        pairs.collect()
    }
}

/// For each parent, the first issue that serves it, and an outsider's only for want of another.
pub fn serving_issues(facts: &Facts) -> HashMap<PullNumber, &Issue> {
    let seeds = facts.issues().filter(|issue| issue.is_seed() || is_due_its_label(issue));
    let mut served = HashMap::new();
    for seed in seeds.sorted_by_key(|seed| seed.author.is_outsider()) {
        for &parent in &seed.marks.parents {
            served.entry(parent).or_insert(seed);
        }
    }
    served
}

pub fn whereabouts(reading: &Reading, seed: IssueNumber) -> Option<Whereabouts> {
    match reading.reply(&Ask::Whereabouts(seed))? {
        &Reply::Whereabouts(whereabouts) => Some(whereabouts),
        _ => None,
    }
}

struct Evidence<'a> {
    reading: &'a Reading,
    facts: &'a Facts,
    serving: HashMap<PullNumber, &'a Issue>,
    remembered: HashMap<PullNumber, IssueNumber>,
    transferred: HashMap<PullNumber, IssueNumber>,
    /// The issues that name a parent in a marker or their title, or were in doubt before.
    naming: HashMap<PullNumber, Vec<IssueNumber>>,
    unreadable: HashSet<u32>,
}

impl<'a> Evidence<'a> {
    fn gather(reading: &'a Reading, facts: &'a Facts, context: &Context<'_>) -> Self {
        let naming = facts.issues().flat_map(|issue| {
            let named = issue.marks.parents.iter().copied().chain(issue.named_in_title);
            named.map(|parent| (parent, issue.number))
        });
        Self {
            reading,
            facts,
            serving: serving_issues(facts),
            remembered: context.memory.known_seeds(),
            transferred: context.memory.transferred.iter().copied().collect(),
            naming: naming.chain(context.memory.census.doubtful.iter().copied()).into_group_map(),
            unreadable: reading.gaps().collect(),
        }
    }

    /// The firmest evidence decides.
    fn offspring(&self, parent: PullNumber) -> Offspring {
        let serving = self.serving.get(&parent).map(|seed| {
            let kind = if seed.author.is_outsider() {
                Offspring::ServedByOutsider
            } else {
                Offspring::Served
            };
            kind(seed.number)
        });
        serving
            .or_else(|| self.transferred.get(&parent).copied().map(Offspring::Transferred))
            .or_else(|| self.remembered(parent))
            .or_else(|| self.unlabelled(parent))
            .or_else(|| self.doubtful(parent))
            .unwrap_or(Offspring::Missing)
    }

    fn remembered(&self, parent: PullNumber) -> Option<Offspring> {
        let &seed = self.remembered.get(&parent)?;
        let Some(issue) = self.facts.issue(seed) else {
            return match whereabouts(self.reading, seed) {
                Some(Whereabouts::Transferred) => Some(Offspring::Transferred(seed)),
                Some(Whereabouts::Here) => Some(Offspring::Served(seed)),
                Some(Whereabouts::Deleted) => None,
                None => self.unreadable.contains(&seed.0).then_some(Offspring::Served(seed)),
            };
        };
        // Any bot may have been ours when the ledger saw the seed: tokens get replaced.
        let is_handwritten = issue.marks.seed == Some(SeedMarker::Written);
        let is_ours = issue.author.is_bot || (issue.author.is_ours && !is_handwritten);
        // An issue that names other parents has been given to them.
        let is_still_for_it =
            issue.marks.parents.is_empty() || issue.marks.parents.contains(&parent);
        (is_ours && is_still_for_it).then_some(Offspring::Damaged(seed))
    }

    /// Our token wrote it, and both of its markers are in place.
    fn unlabelled(&self, parent: PullNumber) -> Option<Offspring> {
        let is_it = |issue: &&Issue| issue.author.is_ours && issue.marks.are_generated_for(parent);
        self.candidates(parent).find(is_it).map(|issue| Offspring::Damaged(issue.number))
    }

    fn doubtful(&self, parent: PullNumber) -> Option<Offspring> {
        let may_be_it = |issue: &&Issue| {
            let Issue { author, marks, .. } = issue;
            // A personal token is also its owner, whose own issues may mention anything.
            let may_be_generated =
                author.is_bot || (author.is_ours && marks.seed == Some(SeedMarker::Generated));
            let is_stray_seed = issue.is_seed()
                && marks.parents.is_empty()
                && !self.remembered.values().contains(&issue.number);
            // A seed whose body was rewritten gets back only the marker of its parent.
            let may_be_mended =
                author.is_ours && issue.ledger_body.is_none() && marks.parents.contains(&parent);
            may_be_generated && (is_stray_seed || may_be_mended || marks.are_generated_for(parent))
        };
        self.candidates(parent).find(may_be_it).map(|issue| Offspring::Doubtful(issue.number))
    }

    fn candidates(&self, parent: PullNumber) -> impl Iterator<Item = &'a Issue> {
        let mentions = &self.reading.walk(&List::Mentions(parent).into()).numbers;
        let naming = self.naming.get(&parent).into_iter().flatten().copied();
        naming
            .chain(mentions.iter().copied().map(IssueNumber))
            .filter_map(|it| self.facts.issue(it))
    }
}
