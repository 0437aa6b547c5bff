//! How far earlier runs have read. It is stored in the ledger, and never passes what was not read.

use serde::{Deserialize, Serialize};

use super::catch_up::{CatchUp, Window};
use crate::model::{DAY, Duration, Time};

/// How late a list may show a change. Each scan rereads this much of the one before.
const MAX_LIST_LAG: Duration = Duration::from_mins(15);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The start of the last scan that reached the one before it.
    pub watermark: Time,
    /// The last scan stopped before its end.
    #[serde(default)]
    pub is_behind: bool,
    /// Since when runs have held back for items that GitHub could not produce.
    pub held_since: Option<Time>,
    pub catch_up: Option<CatchUp>,
    /// The start of the last complete sweep.
    pub swept_at: Option<Time>,
    pub sweep: Option<Sweep>,
    /// Something was let go that only a sweep from the beginning will find again.
    pub sweep_owed: bool,
}

/// A sweep that takes more than one run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    pub started_at: Time,
    pub cursor: String,
    /// It met a page that it could not pass, and now comes from the other end.
    #[serde(default)]
    pub is_backwards: bool,
}

impl Bookmark {
    pub fn starting_at(watermark: Time) -> Self {
        let (is_behind, held_since, catch_up, swept_at, sweep, sweep_owed) = Default::default();
        Self { watermark, is_behind, held_since, catch_up, swept_at, sweep, sweep_owed }
    }

    /// The latest moment of which the lists, when read at `time`, are sure to show everything.
    pub fn settled_by(time: Time) -> Time {
        time - MAX_LIST_LAG - Duration::from_secs(1)
    }

    pub fn times(&self) -> impl Iterator<Item = Time> {
        let sweep = self.sweep.as_ref().map(|sweep| sweep.started_at);
        let catch_up = self.catch_up_window().map(|window| window.until);
        [Some(self.watermark), self.held_since, self.swept_at, sweep, catch_up]
            .into_iter()
            .flatten()
    }

    pub fn catch_up_window(&self) -> Option<Window> {
        self.catch_up.as_ref().map(|catch_up| catch_up.window)
    }

    /// Its events go uncounted, and a sweep finds the seeds among its items.
    pub fn abandon_catch_up(&mut self) {
        self.sweep_owed |= self.catch_up.take().is_some();
    }

    /// Changes up to this time have been read, or are the catch-up's to read.
    pub(super) fn horizon(&self) -> Time {
        let handed_over = self.catch_up_window().map(|window| window.until);
        Self::settled_by(self.watermark).max(handed_over.unwrap_or_default())
    }

    /// Whether the last sweep is a day old, and the next has not started.
    pub fn is_new_day(&self, now: Time) -> bool {
        self.sweep.is_none() && self.swept_at.is_none_or(|at| now - at >= DAY)
    }

    pub(super) fn is_sweep_due(&self, now: Time) -> bool {
        self.sweep.is_some() || self.sweep_owed || self.is_new_day(now)
    }
}
