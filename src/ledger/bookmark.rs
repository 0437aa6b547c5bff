//! How far the repository has been read. It moves only past work that is done or queued.

use serde::{Deserialize, Serialize};

use crate::model::{DAY, Duration, Time};

/// How far back each scan rereads, to catch what lists showed late.
const OVERLAP: Duration = Duration::from_mins(15);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The start of the last complete scan.
    pub watermark: Time,
    /// The start of the last complete sweep.
    pub swept_at: Option<Time>,
    pub sweep: Option<Sweep>,
    /// Something was let go that only a sweep from the beginning will find again.
    pub sweep_owed: bool,
}

/// A walk through all issues that takes more than one run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    pub started_at: Time,
    pub cursor: String,
}

/// What one run managed to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub scan: Scan,
    pub sweep: SweepProgress,
}

/// The walk through what changed since the watermark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    OnePage,
    SeveralPages,
    /// It hit the page bound, and would hit it again: a sweep takes over.
    Bounded,
    /// It met an empty page or a low rate budget: the next run covers the same ground.
    Interrupted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SweepProgress {
    NotDue,
    /// One is due, and no page of it could be read.
    Postponed,
    /// The stored cursor led nowhere.
    Abandoned,
    Paused(Sweep),
    Finished {
        started_at: Time,
    },
}

impl Bookmark {
    pub(super) fn starting_at(watermark: Time) -> Self {
        Self { watermark, swept_at: None, sweep: None, sweep_owed: false }
    }

    pub(super) fn times(&self) -> impl Iterator<Item = Time> {
        let sweep = self.sweep.as_ref().map(|sweep| sweep.started_at);
        [Some(self.watermark), self.swept_at, sweep].into_iter().flatten()
    }

    /// A scan is complete once it has passed this time.
    pub fn horizon(&self) -> Time {
        self.watermark - OVERLAP
    }

    pub fn is_sweep_due(&self, now: Time) -> bool {
        self.sweep.is_some() || self.sweep_owed || self.swept_at.is_none_or(|at| now - at >= DAY)
    }

    pub fn advance(&mut self, coverage: &Coverage, now: Time) {
        match &coverage.sweep {
            SweepProgress::NotDue => {}
            SweepProgress::Postponed => self.sweep_owed |= self.sweep.is_none(),
            SweepProgress::Abandoned => (self.sweep, self.sweep_owed) = (None, true),
            // A debt is paid only by a sweep that started after it was incurred.
            SweepProgress::Paused(sweep) => {
                self.sweep_owed &= sweep.started_at != now;
                self.sweep = Some(sweep.clone());
            }
            &SweepProgress::Finished { started_at } => {
                self.sweep_owed &= started_at != now;
                (self.sweep, self.swept_at) = (None, Some(started_at));
            }
        }
        match coverage.scan {
            Scan::OnePage | Scan::SeveralPages => self.watermark = now,
            Scan::Bounded => (self.watermark, self.sweep_owed) = (now, true),
            Scan::Interrupted => {}
        }
    }
}
