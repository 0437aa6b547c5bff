//! Every event that has really happened, and which of them the ledger has counted.

use std::collections::{BTreeMap, BTreeSet};

use ace_growth::model::{Commit, Event, Milestone, Time};
use serde_json::Value;

use crate::story::{DAY, MINUTE};

/// With more events than this in a day, the ledger stops waiting for those that lists hide.
const CROWD: usize = 200;

/// When an event has to be counted, from the strictest to the most lenient.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Due {
    /// Once GitHub has been healthy for a few runs.
    Soon,
    /// By the daily scan, since the lists hid it from an ordinary one.
    WithinADay,
    /// One of the exceptions in `docs/guarantees.md` applies. It may count, but only once.
    Never,
}

#[derive(Debug, Default)]
pub struct Books {
    happened: BTreeMap<Event, Due>,
    counted: BTreeSet<Event>,
    pub stars: u64,
    /// People's pushes that a run has met, as its trigger or as the head of the branch.
    pub pushes: BTreeSet<Commit>,
    changed_hands_at: Option<Time>,
}

impl Books {
    pub fn len(&self) -> usize {
        self.happened.len()
    }

    pub fn happen(&mut self, event: Event, due: Due) {
        let is_in_doubt = Some(event.at) <= self.changed_hands_at;
        self.happened.insert(event, if is_in_doubt { Due::Never } else { due });
    }

    pub fn is_counted(&self, event: Event) -> bool {
        self.counted.contains(&event)
    }

    pub fn count(&mut self, event: Event) {
        assert!(self.happened.contains_key(&event), "{event:?} earns no credit");
        assert!(self.counted.insert(event), "{event:?} was counted twice");
    }

    /// The ledger was created, or written by someone else, or lost its memory, as of `time`.
    pub fn change_hands(&mut self, time: Time) {
        self.changed_hands_at = Some(time);
        self.relax(Due::Never, |event| event.at <= time);
    }

    /// These events have left no trace.
    pub fn erase(&mut self, is_erased: impl Fn(&Event) -> bool) {
        self.relax(Due::Never, is_erased);
    }

    /// A run at `now` could not see these items.
    pub fn hide(&mut self, is_hidden: impl Fn(u32) -> bool, now: Time, is_catching_up: bool) {
        let has_no_patience = is_catching_up || self.len() > CROWD;
        let is_late = |event: &Event| is_hidden(event.number) && now - event.at >= MINUTE * 15;
        self.relax(Due::WithinADay, is_late);
        self.relax(Due::Never, |it| is_late(it) && (has_no_patience || now - it.at >= DAY));
    }

    fn relax(&mut self, to: Due, applies: impl Fn(&Event) -> bool) {
        for (_, due) in self.happened.iter_mut().filter(|(event, _)| applies(event)) {
            *due = to.max(*due);
        }
    }

    /// The stored counts are those of the events that runs said they counted, and no more.
    pub fn check_counts(&self, state: &Value) {
        for (key, milestone) in KEYS {
            let counted = self.counted.iter().filter(|event| event.milestone == milestone).count();
            assert_eq!(count(state, key), counted as u64, "{key}");
        }
        for (key, most) in self.undated() {
            assert!(count(state, key) <= most, "{key} was counted twice");
        }
    }

    pub fn check_nothing_is_lost(&self, by: Due, state: &Value) {
        let owed = self.happened.iter().filter(|&(it, &due)| due <= by && !self.is_counted(*it));
        let lost: Vec<_> = owed.collect();
        assert!(lost.is_empty(), "{} events were lost, such as {:?}", lost.len(), lost[0]);
        // These have no times, so some are lost whenever the ledger changes hands.
        for (key, all) in self.undated().into_iter().filter(|_| self.changed_hands_at.is_none()) {
            assert_eq!(count(state, key), all, "{key}");
        }
    }

    fn undated(&self) -> [(&str, u64); 2] {
        [("watch:star", self.stars), ("push:main", self.pushes.len() as u64)]
    }
}

const KEYS: [(&str, Milestone); 5] = [
    ("issues:opened", Milestone::IssueOpened),
    ("issues:closed", Milestone::IssueClosed),
    ("pull_request:opened", Milestone::PullOpened),
    ("pull_request:merged", Milestone::PullMerged),
    ("pull_request:closed", Milestone::PullClosed),
];

pub fn key(milestone: Milestone) -> &'static str {
    KEYS.into_iter().find(|&(_, it)| it == milestone).unwrap().0
}

pub fn count(state: &Value, key: &str) -> u64 {
    state["counts"][key].as_u64().unwrap_or(0)
}
