//! The `recovery` key: all that ACE stores beyond what the inline workflow does.
//!
//! Losing it costs a sweep, the queue and perhaps some uncounted events, never a failure or a
//! second seed. Every list in it is bounded, so the state block is too.

use serde::{Deserialize, Serialize};

use super::chart::Day;
use super::counting::Tally;
use super::{Custody, Ledger};
use crate::model::Time;
use crate::model::words::{self, Digest};
use crate::reading::Bookmark;
use crate::{outcomes, seeds};

/// Version 1 has a subset of these keys, with the same meanings.
const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recovery {
    version: u32,
    /// The `updated_at` that ACE wrote. If the state has another, someone else has written since.
    pub(super) updated_at: Time,
    pub read: Bookmark,
    pub counted: Tally,
    #[serde(flatten)]
    pub seeds: seeds::Memory,
    pub outcomes: Option<outcomes::Figures>,
    #[serde(with = "words")]
    pub(super) history: Vec<Day>,
    /// The lines of the dashboard, so that anything else in its place is known to be a person's.
    #[serde(default, with = "words")]
    pub(super) lines: Vec<Digest>,
}

impl Recovery {
    /// What a run starts from: the ledger's own, or else a fresh one.
    pub fn of(ledger: Option<&Ledger>, now: Time) -> Self {
        let updated_at = ledger.map_or(now, |ledger| ledger.state.updated_at);
        let stored = ledger.and_then(|ledger| ledger.state.recovery.clone());
        let mut recovery = stored.unwrap_or_else(|| Self {
            version: VERSION,
            updated_at,
            read: Bookmark::starting_at(updated_at),
            counted: Tally::default(),
            seeds: seeds::Memory::default(),
            outcomes: None,
            history: Vec::new(),
            lines: Vec::new(),
        });
        recovery.version = VERSION;
        let custody = ledger.map_or(Custody::New, |it| it.custody);
        recovery.counted.take_over(custody, updated_at);
        // Another writer may have counted what the catch-up has yet to meet.
        if custody != Custody::Ours {
            recovery.read.abandon_catch_up();
        }
        recovery
    }

    /// A time after `latest` would make ACE skip whatever happens until then.
    pub(super) fn is_usable(&self, latest: Time) -> bool {
        (1..=VERSION).contains(&self.version)
            && self.seeds.is_usable(latest)
            && self.read.times().chain([self.counted.floor()]).all(|time| time <= latest)
    }
}
