//! Load, capacity, energy, decay and mode, exactly as the inline workflow computes them.

use std::collections::HashSet;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::model::{DAY, Duration, EventKind, Facts, IssueNumber, Label, Milestone, PullState};
use crate::seeds::gate::Gate;

const OTHER_ISSUES_CAP: usize = 20;
const DAILY_DECAY_RATE: f64 = 0.035;
const CREDIT_TO_GROW: f64 = 8.0;
const CREDIT_TO_EXPLORE: f64 = 2.0;

/// The open work that waits for reviewers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Load {
    pub ready_pull_requests: usize,
    pub draft_pull_requests: usize,
    pub open_growth_seeds: usize,
    pub other_open_issues: usize,
}

impl Load {
    /// `seeds` are the open seeds. `ledger` is named because it may still lack its label.
    pub fn measure(
        facts: &Facts,
        open_issues: usize,
        seeds: &[IssueNumber],
        ledger: Option<IssueNumber>,
    ) -> Self {
        let pulls = |wanted| facts.pulls().filter(|&(_, state)| state == wanted).count();
        let ledgers = facts.issues().filter(|issue| {
            issue.is_open() && (issue.labels.has(Label::Ledger) || Some(issue.number) == ledger)
        });
        let accounted_for: HashSet<_> =
            ledgers.map(|issue| &issue.number).chain(seeds).chain(&facts.observers).collect();
        Self {
            ready_pull_requests: pulls(PullState::Ready),
            draft_pull_requests: pulls(PullState::Draft),
            open_growth_seeds: seeds.len(),
            other_open_issues: open_issues.saturating_sub(accounted_for.len()),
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

pub fn energy(kind: &EventKind) -> f64 {
    match kind {
        EventKind::Item(Milestone::PullMerged) => 3.9,
        EventKind::Item(Milestone::PullOpened) => 1.3,
        EventKind::Item(Milestone::IssueClosed) | EventKind::Fork => 1.1,
        EventKind::Item(Milestone::IssueOpened) => 0.9,
        EventKind::Push | EventKind::Star => 0.35,
        EventKind::Item(Milestone::PullClosed) => 0.25,
        EventKind::Other(_) => 0.15,
    }
}

/// The share of credit that is left after `elapsed`.
pub fn decay(elapsed: Duration) -> f64 {
    (-DAILY_DECAY_RATE * elapsed.as_secs_f64() / DAY.as_secs_f64()).exp()
}

/// Shown to people. It gates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Mode {
    Consolidate,
    Grow,
    Explore,
    Dormant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum ModeReason {
    #[strum(serialize = "the gate is shut")]
    GateShut,
    #[strum(serialize = "the review load is over capacity")]
    Overloaded,
    #[strum(serialize = "credit is 8 or more, and reviewers have room")]
    AmpleCredit,
    #[strum(serialize = "credit is between 2 and 8")]
    SomeCredit,
    #[strum(serialize = "credit is under 2")]
    LittleCredit,
}

impl ModeReason {
    pub fn of(gate: Gate, load: Load, review_capacity: f64, credit: f64) -> Self {
        if !gate.is_open() {
            Self::GateShut
        } else if load.total() > review_capacity {
            Self::Overloaded
        } else if credit >= CREDIT_TO_GROW {
            Self::AmpleCredit
        } else if credit >= CREDIT_TO_EXPLORE {
            Self::SomeCredit
        } else {
            Self::LittleCredit
        }
    }

    pub fn mode(self) -> Mode {
        match self {
            Self::GateShut | Self::Overloaded => Mode::Consolidate,
            Self::AmpleCredit => Mode::Grow,
            Self::SomeCredit => Mode::Explore,
            Self::LittleCredit => Mode::Dormant,
        }
    }
}
