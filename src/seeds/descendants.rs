//! Each merged `growth:spawn` pull request gets one seed, and a run creates four at most.

use std::collections::{HashMap, HashSet};

use super::gate::{Gate, Pass};
use super::labelling::is_due_its_label;
use crate::model::{Facts, Issue, IssueNumber, Label, PullNumber, PullState, SeedMarker, Time};
use crate::problem::DamagedSeed;
use itertools::Itertools;

/// A larger backlog suggests stale labels, and must not turn into a flood of issues.
pub const MAX_AUTOMATIC_SPAWN_RECOVERY: usize = 4;

/// The seed that each parent had when an earlier run looked.
pub type KnownSeeds = HashMap<PullNumber, IssueNumber>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offspring {
    Served {
        seed: IssueNumber,
        by_outsider: bool,
    },
    /// Not served, but a second issue would be spam.
    Damaged(DamagedSeed),
    Missing,
}

/// Every parent beside its seed, by merge time and then by number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineage {
    pub parents: Vec<(PullNumber, Offspring)>,
    /// How many labelled pull requests were merged before `spawn-since`.
    pub left_out: usize,
    /// The seeds worth remembering, damaged or not, even where a list omitted the parent.
    pub seeds: KnownSeeds,
}

impl Lineage {
    pub fn trace(facts: &Facts, known: &KnownSeeds, since: Option<Time>) -> Self {
        let merges: Vec<_> = merges(facts).sorted().collect();
        let left_out = merges.partition_point(|&(merged_at, _)| Some(merged_at) < since);
        let served = served(facts);
        let damaged = damaged(facts, known);
        let offspring = |parent| match (served.get(&parent), damaged.get(&parent)) {
            (Some(seed), _) => {
                Offspring::Served { seed: seed.number, by_outsider: seed.author.is_outsider() }
            }
            (None, Some(&seed)) => Offspring::Damaged(seed),
            (None, None) => Offspring::Missing,
        };
        let sound = served.iter().filter(|(_, seed)| !seed.author.is_outsider());
        let sound = sound.map(|(&parent, seed)| (parent, seed.number));
        Self {
            seeds: damaged.values().map(|seed| (seed.parent, seed.issue)).chain(sound).collect(),
            parents: merges[left_out..]
                .iter()
                .map(|&(_, parent)| (parent, offspring(parent)))
                .collect(),
            left_out,
        }
    }

    fn parents_where(&self, wanted: fn(Offspring) -> bool) -> Vec<PullNumber> {
        let matching = self.parents.iter().filter(|(_, offspring)| wanted(*offspring));
        matching.map(|(parent, _)| *parent).collect()
    }

    /// The parents that no seed serves. A damaged seed serves nobody.
    pub fn outstanding(&self) -> Vec<PullNumber> {
        self.parents_where(|offspring| !matches!(offspring, Offspring::Served { .. }))
    }

    pub fn decide(&self, gate: Gate) -> Spawn {
        match (gate.pass(), self.outstanding().len()) {
            (None, _) => Spawn::Withheld,
            (Some(pass), 0..=MAX_AUTOMATIC_SPAWN_RECOVERY) => Spawn::Create(self.batch(&pass)),
            (Some(_), _) => Spawn::Refused,
        }
    }

    fn batch(&self, _: &Pass) -> SpawnBatch {
        SpawnBatch(self.parents_where(|offspring| offspring == Offspring::Missing))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spawn {
    /// The gate is shut, which is no failure whatever the backlog.
    Withheld,
    Create(SpawnBatch),
    /// More than the cap are outstanding: create none, and fail.
    Refused,
}

/// At most four parents, in merge order. Only an open gate can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpawnBatch(Vec<PullNumber>);

impl Spawn {
    pub fn batch(&self) -> &[PullNumber] {
        match self {
            Self::Create(SpawnBatch(parents)) => parents,
            Self::Withheld | Self::Refused => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenSeed {
    pub issue: IssueNumber,
    /// The parent that it names, if that has lost `growth:spawn`.
    pub lost_parent: Option<PullNumber>,
}

/// The open seeds, including those that are `labelled` in this run.
pub fn open_seeds(facts: &Facts, labelled: &[IssueNumber]) -> Vec<OpenSeed> {
    let parents: HashSet<_> = merges(facts).map(|(_, parent)| parent).collect();
    let lost_parent = |issue: &Issue| {
        let named = &issue.marks.parents;
        named.first().copied().filter(|_| !named.iter().any(|parent| parents.contains(parent)))
    };
    let is_seed = |issue: &Issue| issue.labels.has(Label::Seed) || labelled.contains(&issue.number);
    let seeds = facts.issues().filter(|issue| issue.is_open() && is_seed(issue));
    seeds.map(|issue| OpenSeed { issue: issue.number, lost_parent: lost_parent(issue) }).collect()
}

fn merges(facts: &Facts) -> impl Iterator<Item = (Time, PullNumber)> {
    facts.pulls().filter_map(|(number, state)| match state {
        PullState::Parent { merged_at } => Some((merged_at, number)),
        PullState::Draft | PullState::Ready | PullState::Settled => None,
    })
}

/// For each parent, the first issue that serves it, and an outsider's only for want of another.
fn served(facts: &Facts) -> HashMap<PullNumber, &Issue> {
    let seeds =
        facts.issues().filter(|issue| issue.labels.has(Label::Seed) || is_due_its_label(issue));
    let (outsiders, insiders): (Vec<_>, Vec<_>) = seeds.partition(|seed| seed.author.is_outsider());
    let mut served = HashMap::new();
    for seed in insiders.into_iter().chain(outsiders) {
        for &parent in &seed.marks.parents {
            served.entry(parent).or_insert(seed);
        }
    }
    served
}

/// Our own issues that were written for a parent, as far as anything still shows it.
fn damaged(facts: &Facts, known: &KnownSeeds) -> HashMap<PullNumber, DamagedSeed> {
    let ours = || facts.issues().filter(|issue| issue.author.is_ours);
    let lost_label = ours()
        .filter(|issue| issue.marks.are_generated())
        .flat_map(|issue| issue.marks.parents.iter().map(|&parent| (parent, issue.number)));

    // Without the marker, the ledger's memory is the best witness; then the title or a mention.
    let remembered: HashSet<_> = known.values().collect();
    let is_stray_seed = |&(_, number): &(PullNumber, IssueNumber)| {
        // A personal token is also its owner, who may write seeds by hand.
        let is_handwritten =
            |it: &Issue| it.author.is_trusted() && it.marks.seed == Some(SeedMarker::Written);
        let is_stray = |it: &Issue| it.labels.has(Label::Seed) && !is_handwritten(it);
        !remembered.contains(&number) && facts.issue(number).is_some_and(is_stray)
    };
    let titled = ours().filter_map(|issue| Some((issue.named_in_title?, issue.number)));
    let mentioned = facts.references.iter().copied().chain(titled).filter(is_stray_seed);
    let lost_marker = mentioned.chain(known.iter().map(|(&parent, &seed)| (parent, seed)));

    let assess = |(parent, number)| {
        // An App's token may have been ours when the ledger last saw the seed.
        let is_ours =
            |it: &&Issue| it.author.is_ours || (it.author.is_app && remembered.contains(&number));
        let issue = facts.issue(number).filter(is_ours)?;
        let has_marker = issue.marks.parents.contains(&parent);
        let has_label = issue.labels.has(Label::Seed);
        let seed =
            DamagedSeed { parent, issue: number, is_open: issue.is_open(), has_label, has_marker };
        // An issue that names other parents has been given to them.
        (has_marker || issue.marks.parents.is_empty()).then_some((parent, seed))
    };
    lost_marker.chain(lost_label).filter_map(assess).collect()
}
