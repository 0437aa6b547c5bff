//! The `recovery` key: all that ACE stores beyond what the inline workflow does.
//!
//! Losing it costs a sweep and perhaps some uncounted events, never a failure or a second seed.
//! Every list in it is bounded, so the state block is too.

use serde::{Deserialize, Serialize};

use super::words::{self, Word};
use super::{Bookmark, Tally};
use crate::model::{DAY, IssueNumber, PullNumber, Time};
use crate::seeds::descendants::KnownSeeds;
use crate::seeds::gate::Gate;
use itertools::Itertools;

const VERSION: u32 = 1;
pub const MAX_QUEUED_LABELS: usize = 200;
const MAX_KNOWN_SEEDS: usize = 100;
const HISTORY_DAYS: i32 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recovery {
    version: u32,
    /// The `updated_at` that ACE wrote. If the state has another, someone else has written since.
    pub updated_at: Time,
    pub read: Bookmark,
    pub counted: Tally,
    /// Issues that are still due their label, in the order in which to try them.
    #[serde(with = "words")]
    pub unlabelled: Vec<IssueNumber>,
    /// The newest seeds by parent, to be read by number should a list omit them.
    #[serde(with = "words")]
    seeds: Vec<(PullNumber, IssueNumber)>,
    /// The highest number in use just before the last seeds were created. A run that moves it
    /// has read the numbers after it, so each seed is either just past it or in `seeds`.
    pub creating_after: Option<u32>,
    pub shown: Shown,
    #[serde(with = "words")]
    pub history: Vec<Reading>,
}

/// What the dashboard showed that the figures do not, so that a change in it causes an update.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shown {
    pub gate: Gate,
    pub review_capacity: String,
    pub backlog: usize,
    pub waiting: String,
    pub orphans: usize,
}

/// The last figures of one day.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub day: Time,
    pub credit: f64,
    pub load: f64,
}

impl Recovery {
    /// For a ledger that has none, and was last written at `updated_at`.
    pub fn starting_at(updated_at: Time) -> Self {
        Self {
            version: VERSION,
            updated_at,
            read: Bookmark::starting_at(updated_at),
            counted: Tally::default(),
            unlabelled: Vec::new(),
            seeds: Vec::new(),
            creating_after: None,
            shown: Shown::default(),
            history: Vec::new(),
        }
    }

    /// A time after `latest` would make ACE skip whatever happens until then.
    pub(super) fn is_usable(&self, latest: Time) -> bool {
        self.version == VERSION
            && self.unlabelled.len() <= MAX_QUEUED_LABELS
            && self.read.times().chain([self.counted.floor]).all(|time| time <= latest)
    }

    pub fn known_seeds(&self) -> KnownSeeds {
        self.seeds.iter().copied().collect()
    }

    pub fn remember_seeds(&mut self, seen: &KnownSeeds) {
        let mut known = self.known_seeds();
        known.extend(seen);
        let by_age = known.into_iter().map(|(parent, seed)| (seed, parent)).sorted();
        let newest = by_age.rev().take(MAX_KNOWN_SEEDS);
        self.seeds = newest.map(|(seed, parent)| (parent, seed)).collect();
    }

    pub fn record(&mut self, now: Time, credit: f64, load: f64) {
        let day = now.midnight();
        let window = day - DAY * (HISTORY_DAYS - 1)..day;
        self.history.retain(|reading| window.contains(&reading.day));
        self.history.push(Reading { day, credit, load });
    }
}

/// `2027-01-02:3.25:1.80`: the day, its credit and its load.
impl Word for Reading {
    fn spell(&self) -> String {
        // A hand-edited credit can have three hundred digits.
        format!("{}:{:.2}:{:.2}", self.day.date(), self.credit.min(1e6), self.load)
    }

    fn read(word: &str) -> Option<Self> {
        let (date, figures) = word.split_once(':')?;
        let (credit, load) = figures.split_once(':')?;
        let figure = |text: &str| text.parse().ok().filter(|figure: &f64| figure.is_finite());
        Some(Self { day: Time::from_date(date)?, credit: figure(credit)?, load: figure(load)? })
    }
}
