//! What the ledger stores about seeds. Every list in it is bounded.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::census::Census;
use super::ignored::IgnoredMarker;
use crate::model::{IssueNumber, PullNumber, Time, words};

pub const MAX_UNLABELLED: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// Issues that are still due their label, in the order in which to try them.
    #[serde(with = "words")]
    pub(super) unlabelled: Vec<IssueNumber>,
    /// The open seeds and then the newest, each with its parent. They can be read by number should
    /// a list omit them, and recognised should someone edit them.
    #[serde(with = "words")]
    pub(super) seeds: Vec<(PullNumber, IssueNumber)>,
    /// Seeds that were moved to another repository, and serve their parents from there.
    #[serde(with = "words")]
    pub(super) transferred: Vec<(PullNumber, IssueNumber)>,
    /// The highest number in use when a run set out to create seeds. It is cleared once that run
    /// has recorded them, so while it stands there may be a seed just past it.
    pub(super) creating_after: Option<u32>,
    /// Parents that a maintainer approved or `max-open-seeds` held back.
    #[serde(with = "words")]
    pub(super) queue: Vec<PullNumber>,
    pub(super) briefs_unreadable_since: Option<Time>,
    #[serde(with = "words")]
    pub(super) ignored_markers: Vec<IgnoredMarker>,
    /// Open seeds whose parent has a brief that was not trusted.
    #[serde(with = "words")]
    pub(super) ignored_briefs: Vec<(PullNumber, IssueNumber)>,
    pub(super) census: Census,
}

impl Memory {
    /// A time after `latest` would make ACE overlook whatever changes until then.
    pub fn is_usable(&self, latest: Time) -> bool {
        self.unlabelled.len() <= MAX_UNLABELLED
            && self.census.taken_at().max(self.briefs_unreadable_since) <= Some(latest)
    }

    /// Whether the next run would be worse off with `stored` than with this.
    pub fn adds_to(&self, stored: &Self) -> bool {
        let without_census = |it: &Self| Self { census: Census::default(), ..it.clone() };
        self.census.adds_to(&stored.census) || without_census(self) != without_census(stored)
    }

    pub(super) fn known_seeds(&self) -> HashMap<PullNumber, IssueNumber> {
        self.seeds.iter().copied().collect()
    }
}
