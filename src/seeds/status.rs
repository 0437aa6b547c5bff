//! Where each parent stands after a run, for its report.

use serde::Serialize;

use super::census::Census;
use super::lineage::{Lineage, Offspring};
use super::queue::Spawn;
use super::{Progress, Survey};
use crate::model::{IssueNumber, PullNumber};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ParentStatus {
    /// It had a seed before this run.
    Served,
    /// This run created its seed.
    Spawned,
    /// Its seed is next, and was not created.
    Due,
    /// It was approved, or `max-open-seeds` holds it back. A later run creates its seed.
    Queued,
    /// It has no seed, and the gate is shut.
    Withheld,
    /// It has no seed, and the backlog is too large.
    Refused,
    /// An issue may be its seed, and a maintainer has to say.
    Doubtful,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ParentReport {
    pub pull: PullNumber,
    pub status: ParentStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<IssueNumber>,
}

/// Without a lineage, only the parents that the census holds: those that are not served.
pub(super) fn of_parents(
    survey: &Survey,
    lineage: Option<Lineage>,
    census: &Census,
    progress: &Progress,
) -> Vec<ParentReport> {
    let decision = &survey.decision;
    let status = |parent, offspring| match (offspring, &decision.spawn) {
        (Offspring::Served(seed), _) if progress.created.contains(&(parent, seed)) => {
            ParentStatus::Spawned
        }
        (Offspring::Doubtful(_), _) => ParentStatus::Doubtful,
        (Offspring::Missing, _) if decision.batch().contains(&parent) => ParentStatus::Due,
        (Offspring::Missing, Spawn::Withheld) => ParentStatus::Withheld,
        (Offspring::Missing, _) if decision.queued.contains(&parent) => ParentStatus::Queued,
        (Offspring::Missing, Spawn::Refused) => ParentStatus::Refused,
        (Offspring::Missing, Spawn::Create(_) | Spawn::Postponed) => ParentStatus::Due,
        _ => ParentStatus::Served,
    };
    let unserved = || {
        let doubtful =
            census.doubtful.iter().map(|&(parent, seed)| (parent, Offspring::Doubtful(seed)));
        doubtful.chain(census.waiting.iter().map(|&parent| (parent, Offspring::Missing))).collect()
    };
    let all = lineage.map_or_else(unserved, |lineage| lineage.parents).into_iter();
    all.map(|(pull, it)| ParentReport { pull, status: status(pull, it), seed: it.seed() }).collect()
}
