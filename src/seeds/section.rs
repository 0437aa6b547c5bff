//! What the ledger says about seeds. It holds numbers and our own words, and no visitor's.

use std::num::NonZeroUsize;

use super::Standing;
use super::approval::{self, MAX_APPROVED};
use super::queue::MAX_AUTOMATIC_SPAWN_RECOVERY as CAP;
use crate::diagnostic::prose::{bulleted, listed};
use crate::model::{IssueNumber, PullNumber};

/// Each method gives paragraphs of Markdown, and none if there is nothing to say.
#[derive(Clone, Copy, Debug)]
pub struct Section<'a> {
    pub standing: &'a Standing,
    pub max_open: Option<NonZeroUsize>,
}

impl Section<'_> {
    pub fn backlog(&self) -> Option<String> {
        let Standing { new, memory, .. } = self.standing;
        let headline = format!(
            "**{} merged pull requests are waiting for a seed.** More than {CAP} at once are refused",
            new.len()
        );
        (new.len() > CAP).then(|| match approval::offer(new, memory.queue.len()) {
            Some(approval_box) => format!(
                "{headline}, so no seed is created until you approve them. Tick the box, and each run \
                 creates up to {CAP}. To leave one out, take `growth:spawn` off it.\n\n\
                 {approval_box}"
            ),
            None => format!(
                "{headline}: {}. Take `growth:spawn` off those that need no seed, or set \
                 `spawn-since`. With {MAX_APPROVED} or fewer, and room in the queue, a box here \
                 approves them.",
                listed(new)
            ),
        })
    }

    /// Issues that ACE left alone, and that a maintainer may want to look at.
    pub fn to_check(&self) -> Option<String> {
        let Standing { memory, open, .. } = self.standing;
        let census = &memory.census;
        let is_open = |(_, seed): &&(PullNumber, IssueNumber)| open.known.contains(seed);
        let doubtful = census.doubtful.iter().map(|(parent, seed)| {
            format!(
                "{seed} may be the seed of {parent}, which gets no other. If so, give it \
                 `growth-seed` and `spawned-from:pr-{}` in its body. If not, take both off it.",
                parent.0
            )
        });
        let by_outsider = census.by_outsider.iter().filter(is_open).map(|(parent, seed)| {
            format!(
                "{seed} is an outsider's, and stands in for the seed of {parent}. If it is no real \
                 seed, take `growth-seed` off it."
            )
        });
        let orphans = census.orphans.iter().filter(is_open).map(|(parent, seed)| {
            format!(
                "{seed} grew from {parent}, which is not a merged pull request with `growth:spawn`. \
                 Close it if it is no longer wanted."
            )
        });
        let briefs = memory.ignored_briefs.iter().map(|(parent, seed)| {
            format!(
                "{seed} lacks a `/seed` brief on {parent} that was ignored, as its author is not \
                 trusted. If that is a good task, edit it in."
            )
        });
        let markers = memory.ignored_markers.iter().filter(|it| it.is_open).map(|marker| {
            format!(
                "{} has a seed marker that was ignored, as its author shows as {}. If it is a seed, \
                 add `growth-seed`.",
                marker.issue, marker.association
            )
        });
        let all = doubtful.chain(by_outsider).chain(orphans).chain(briefs).chain(markers);
        bulleted("**Worth a look**", all)
    }

    /// The parents whose seeds are on their way.
    pub fn coming(&self) -> Vec<String> {
        let Standing { new, memory, gate, .. } = self.standing;
        let pace = match self.max_open {
            Some(limit) => format!(
                "Their seeds are created while fewer than {limit} are open (`max-open-seeds`)."
            ),
            None => format!("Each run creates up to {CAP} of their seeds."),
        };
        let queued = (!memory.queue.is_empty())
            .then(|| format!("**Queued:** {}. {pace}", listed(&memory.queue)));
        let when =
            if gate.is_open() { "Next to get a seed" } else { "Waiting for the gate to open" };
        let next = (1..=CAP).contains(&new.len()).then(|| format!("**{when}:** {}.", listed(new)));
        queued.into_iter().chain(next).collect()
    }
}
