//! Energy, decay and mode, exactly as the inline workflow computes them.

use serde::Serialize;

use super::load::Load;
use crate::model::{DAY, Duration, EventKind, Milestone};
use crate::seeds::Gate;

const DAILY_DECAY_RATE: f64 = 0.035;
const CREDIT_TO_GROW: f64 = 8.0;
const CREDIT_TO_EXPLORE: f64 = 2.0;

pub fn energy(kind: EventKind) -> f64 {
    match kind {
        EventKind::Item(Milestone::PullMerged) => 3.9,
        EventKind::Item(Milestone::PullOpened) => 1.3,
        EventKind::Item(Milestone::IssueClosed) | EventKind::Fork => 1.1,
        EventKind::Item(Milestone::IssueOpened) => 0.9,
        EventKind::Push | EventKind::Star => 0.35,
        EventKind::Item(Milestone::PullClosed) => 0.25,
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
