//! What became of each seed, and which ones wait for a maintainer.
//!
//! All of it is derived from the repository on every run, and ACE only reads here. None of it is
//! needed for a write: if it cannot be read, the figures that the ledger stores stand in.

mod asking;
mod closed;
mod diagnostics;
mod open;
mod section;
mod thread;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::asking::{ask, ask_every_run};
use self::closed::Funnel;
use self::open::{OpenSeed, Stage};
pub use self::section::Section;
use self::thread::Gap;
use crate::diagnostic::Diagnostic;
use crate::model::{IssueNumber, Time, words};
use crate::reading::Reading;

/// What the outcomes go by, besides the reading.
#[derive(Clone, Debug)]
pub struct Context<'a> {
    pub stored: Option<&'a Figures>,
    /// The open seeds that the rest of the run knows of, which the lists may not show yet.
    pub open_seeds: &'a BTreeSet<IssueNumber>,
    /// The issues, open or closed, that this run labels as seeds.
    pub labelled: &'a [IssueNumber],
    /// Read the closed seeds, even if nothing suggests that they have changed.
    pub is_thorough: bool,
    pub now: Time,
}

/// All that is known of the seeds' outcomes. The ledger stores it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    read_at: Time,
    /// In order of number.
    #[serde(with = "words")]
    open: Vec<OpenSeed>,
    /// The open seeds past the bound, of which nothing more is known.
    unread: usize,
    /// Seeds, open or closed, that GitHub could not produce.
    unreadable: usize,
    /// Seeds with more comments than are read.
    long_threads: usize,
    closed: Funnel,
}

impl Figures {
    /// Whether the next run would be worse off with `stored` than with this.
    pub fn adds_to(&self, stored: &Self) -> bool {
        let closed = self.closed.clone().with_list_of(&stored.closed);
        *stored != Self { read_at: stored.read_at, closed, ..self.clone() }
    }
}

#[derive(Clone, Debug)]
pub struct Outcomes {
    /// `None` if they have never been read.
    pub figures: Option<Figures>,
    /// This run could not read them, and has those of an earlier one.
    is_stale: bool,
    /// What the source could not tell.
    gaps: BTreeSet<Gap>,
}

impl Outcomes {
    pub fn of(reading: &Reading, context: &Context<'_>) -> Self {
        let mut gaps = BTreeSet::new();
        let fresh = asking::open_threads(reading, context).and_then(|(threads, unread)| {
            let closed = Funnel::of(reading, context, &mut gaps)?;
            let open = threads.iter().filter_map(|it| OpenSeed::of(it, context.now, &mut gaps));
            Some(Figures {
                read_at: context.now,
                open: open.sorted_by_key(|seed| seed.issue).collect(),
                unread,
                unreadable: asking::unreadable(reading),
                long_threads: threads.iter().filter(|it| thread::is_long(it)).count(),
                closed,
            })
        });
        Self { is_stale: fresh.is_none(), figures: fresh.or_else(|| context.stored.cloned()), gaps }
    }

    /// With the seeds that this run has created, which nobody has touched yet.
    #[must_use]
    pub fn and_created(mut self, seeds: impl IntoIterator<Item = IssueNumber>) -> Self {
        if let Some(figures) = &mut self.figures {
            figures.open.extend(seeds.into_iter().map(OpenSeed::just_created));
        }
        self
    }

    pub fn totals(&self) -> Option<OutcomesReport> {
        let Figures { open, closed, .. } = self.figures.as_ref()?;
        let those = |wanted: &dyn Fn(&OpenSeed) -> bool| {
            open.iter().filter(|seed| wanted(seed)).map(|seed| seed.issue).collect()
        };
        Some(OutcomesReport {
            available: those(&|seed| seed.stage == Stage::Available),
            claimed: those(&|seed| seed.stage == Stage::Claimed),
            in_review: those(&|seed| seed.stage == Stage::InReview),
            needs_reply: those(&|seed| seed.unanswered_since.is_some()),
            stalled: those(&|seed| seed.stalled_since().is_some()),
            untouched: those(&|seed| seed.untouched_since().is_some()),
            finished: closed.finished,
            finished_by_outsiders: closed.finished_by_outsiders,
            dropped: closed.dropped,
            came_back: closed.came_back,
        })
    }

    pub fn diagnostics(&self, reading: &Reading) -> Option<Diagnostic> {
        if self.is_stale {
            let read_at = self.figures.as_ref().map(|figures| figures.read_at);
            return Some(diagnostics::outcomes_stale(read_at, asking::failure(reading)));
        }
        (!self.gaps.is_empty()).then(|| diagnostics::outcomes_partial(&self.gaps))
    }
}

/// The output `outcomes`. The numbers in each list ascend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct OutcomesReport {
    pub available: Vec<IssueNumber>,
    pub claimed: Vec<IssueNumber>,
    pub in_review: Vec<IssueNumber>,
    pub needs_reply: Vec<IssueNumber>,
    pub stalled: Vec<IssueNumber>,
    pub untouched: Vec<IssueNumber>,
    /// This and the next two count among the 100 most recently closed seeds.
    pub finished: usize,
    pub finished_by_outsiders: usize,
    pub dropped: usize,
    /// The outsiders who finished a seed, and have had another pull request merged since.
    #[cfg_attr(target_family = "wasm", tsify(type = "number | null"))]
    pub came_back: Option<usize>,
}
