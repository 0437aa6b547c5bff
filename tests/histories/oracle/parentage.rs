//! Which seed each parent has really had, and which parents may be served beyond the cap.

use std::collections::{BTreeMap, BTreeSet};

use ace_growth::fixture::{Item, Repo};

pub const CAP: usize = 4;

#[derive(Debug, Default)]
pub struct Parentage {
    /// Each parent's seed, wherever it is now. A deleted seed is not among them.
    pub seeds: BTreeMap<u32, u32>,
    /// The seeds that the ledger is sure to remember.
    pub recorded: BTreeSet<u32>,
    /// Parents whose seed left no trace while the ledger did not remember it.
    untraceable: BTreeSet<u32>,
    /// Parents that a tick or `max-open-seeds` may have put in the queue.
    pub admitted: BTreeSet<u32>,
    /// The title that a maintainer's newest brief gives each parent's seed.
    pub briefs: BTreeMap<u32, String>,
}

pub fn is_parent(item: &Item) -> bool {
    item.merged_at().is_some() && item.has_label("growth:spawn")
}

pub fn marker(parent: u32) -> String {
    format!("<!-- spawned-from:pr-{parent} -->")
}

pub fn named_parent(seed: &Item) -> Option<u32> {
    let (_, rest) = seed.text().split_once("<!-- spawned-from:pr-")?;
    rest.split_once(' ')?.0.parse().ok()
}

impl Parentage {
    pub fn waiting<'a>(&self, repo: &'a Repo) -> Vec<&'a Item> {
        repo.items().filter(|it| is_parent(it) && !self.seeds.contains_key(&it.number)).collect()
    }

    pub fn create(&mut self, parent: u32, seed: u32) {
        let first = self.seeds.insert(parent, seed);
        let is_excused = self.untraceable.remove(&parent);
        assert!(first.is_none() || is_excused, "#{parent} got #{seed} after {first:?}");
    }

    /// Call this whenever a seed changes or the ledger forgets.
    pub fn note_lost_traces(&mut self, repo: &Repo) {
        for (&parent, seed) in self.seeds.iter().filter(|(_, it)| !self.recorded.contains(it)) {
            let has_trace = |it: &Item| it.has_label("growth-seed") || named_parent(it).is_some();
            if !repo.item(*seed).is_some_and(has_trace) {
                self.untraceable.insert(parent);
            }
        }
    }

    pub fn unrecorded_seeds<'a>(&self, repo: &'a Repo) -> impl Iterator<Item = &'a Item> {
        self.seeds.values().filter(|it| !self.recorded.contains(it)).filter_map(|&it| repo.item(it))
    }

    /// A run without faults has seen every seed that is in order.
    pub fn record_intact_seeds(&mut self, repo: &Repo) {
        let is_intact = |it: &&Item| it.has_label("growth-seed") && named_parent(it).is_some();
        let intact = self.seeds.values().filter_map(|&seed| repo.item(seed)).filter(is_intact);
        self.recorded.extend(intact.map(|seed| seed.number));
    }
}
