//! Which seeds the ledger goes on remembering.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::brief::Briefing;
use super::lineage::{Lineage, Offspring, serving_issues, whereabouts};
use super::{Memory, OpenSeeds, Progress};
use crate::model::{Issue, IssueNumber, PullNumber, Whereabouts};
use crate::reading::{Facts, Reading};

const MAX_REMEMBERED_SEEDS: usize = 100;

/// Open seeds come first, since those are the ones that get edited and transferred.
pub fn seeds(
    stored: &Memory,
    reading: &Reading,
    facts: &Facts,
    open: &OpenSeeds,
) -> Vec<(PullNumber, IssueNumber)> {
    // Under a personal token, remembering the owner's own issue would make it ours to mend.
    let is_worth_it = |Issue { author, marks, .. }: &Issue| {
        author.is_bot || if author.is_ours { marks.are_generated() } else { author.is_trusted() }
    };
    let mut known: HashMap<_, _> = stored.known_seeds();
    known.retain(|_, &mut seed| {
        matches!(whereabouts(reading, seed), None | Some(Whereabouts::Here))
    });
    let serving = serving_issues(facts).into_iter().filter(|(_, seed)| is_worth_it(seed));
    for (parent, seed) in serving {
        // Of two seeds for one parent, a partial reading may show either.
        let is_current = |it: &IssueNumber| {
            facts.issue(*it).map_or(!facts.is_vacant(it.0), |it| it.marks.parents.contains(&parent))
        };
        if !known.get(&parent).is_some_and(is_current) {
            known.insert(parent, seed.number);
        }
    }
    let rank = |&(parent, seed): &(_, _)| Reverse((open.known.contains(&seed), seed, parent));
    let kept = known.into_iter().sorted_by_key(rank).take(MAX_REMEMBERED_SEEDS);
    kept.sorted_by_key(|&(parent, seed)| Reverse((seed, parent))).collect()
}

pub fn transfers(stored: &Memory, lineage: Option<&Lineage>) -> Vec<(PullNumber, IssueNumber)> {
    let found = lineage.into_iter().flat_map(|lineage| lineage.pairs(Offspring::Transferred));
    stored.transferred.iter().copied().chain(found).unique().tail(MAX_REMEMBERED_SEEDS).collect()
}

pub fn ignored_briefs(
    stored: &Memory,
    to_create: &[(PullNumber, Briefing)],
    progress: &Progress,
    open: &OpenSeeds,
) -> Vec<(PullNumber, IssueNumber)> {
    let had_one = |parent| {
        to_create.iter().any(|(it, briefing)| *it == parent && briefing.has_untrusted_brief)
    };
    let new = progress.created.iter().filter(|&&(parent, _)| had_one(parent));
    let all = stored.ignored_briefs.iter().chain(new).copied();
    all.filter(|(_, seed)| open.known.contains(seed)).tail(MAX_REMEMBERED_SEEDS).collect()
}
