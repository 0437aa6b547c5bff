//! Works out which events are new, so that each is counted once whichever runs took place.
//!
//! Where it cannot tell, it counts too few rather than twice.

use std::collections::HashSet;
use std::iter::repeat_n;

use serde::{Deserialize, Serialize};

use super::words;
use crate::model::{
    Activity, Commit, DAY, Duration, Event, EventKind, Facts, Issue, IssueNumber, Milestone,
    Overview, Time, Trigger,
};
use itertools::Itertools;

const MAX_REMEMBERED_EVENTS: usize = 400;

/// No more runs than this can wait in a queue, so no push trigger is older.
const MAX_REMEMBERED_PUSHES: usize = 100;

/// A larger rise in stars or forks is counted over several runs.
const MAX_RISE: u32 = 100_000;

/// Events later than this after the run's start wait for the next run, which keeps `updated_at`
/// well within its five minutes' lead.
const MAX_EVENT_LEAD: Duration = Duration::from_mins(2);

/// Who wrote the ledger last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Custody {
    /// Nobody: this run creates it.
    New,
    Ours,
    /// The inline workflow, which counted its own triggers and nothing else.
    Inline,
    /// Something that moved `updated_at` and left the rest of our text.
    Edited,
    /// We did, but `recovery` has been damaged or removed since.
    Forgotten,
}

/// What has been counted so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Nothing at or before this time is counted.
    pub(super) floor: Time,
    /// The events after the floor that need no counting, oldest first.
    #[serde(with = "words")]
    events: Vec<Event>,
    #[serde(with = "words")]
    pushes: Vec<Commit>,
    head: Option<String>,
    /// The highest totals seen.
    stars: u32,
    forks: u32,
}

/// All that can testify to an event in this run.
#[derive(Debug)]
pub struct Witnesses<'a> {
    pub facts: &'a Facts,
    pub overview: &'a Overview,
    pub trigger: &'a Trigger,
    pub now: Time,
}

impl Witnesses<'_> {
    /// The trigger, unless an earlier attempt of this run may have counted it.
    fn first_attempt(&self) -> &Activity {
        if self.trigger.is_rerun { &Activity::None } else { &self.trigger.activity }
    }

    fn trigger_event(&self) -> Option<Event> {
        match self.trigger.activity {
            Activity::Item(event) => Some(event),
            _ => None,
        }
    }

    fn events(&self) -> impl Iterator<Item = Event> {
        let is_ace_output = |event: &Event| {
            let issue = self.facts.issue(IssueNumber(event.number));
            event.milestone == Milestone::IssueOpened && issue.is_some_and(Issue::is_ace_output)
        };
        let events = self.facts.events.iter().copied().chain(self.trigger_event());
        events.filter(move |event| event.at <= self.now + MAX_EVENT_LEAD && !is_ace_output(event))
    }

    /// The commit that the trigger pushed to the default branch.
    fn trigger_push(&self) -> Option<&Commit> {
        let Activity::Push { git_ref, commit } = self.first_attempt() else { return None };
        let branch = self.overview.default_branch.as_ref()?;
        (git_ref.strip_prefix("refs/heads/") == Some(&branch.name)).then_some(commit)
    }

    /// The key of a trigger that leaves no trace in the repository.
    fn traceless(&self) -> Option<&str> {
        // Under an App token, counting an edit of the ledger would edit the ledger again.
        let subject = self.trigger.subject.and_then(|n| self.facts.issue(IssueNumber(n)));
        let is_about_ledger = subject.is_some_and(|issue| issue.ledger_body.is_some());
        match self.first_attempt() {
            Activity::Dispatch => Some("workflow_dispatch:event"),
            Activity::Push { .. } if self.trigger_push().is_none() => Some("push:event"),
            Activity::Other(key) if !is_about_ledger => Some(key),
            _ => None,
        }
    }
}

impl Tally {
    /// Takes in what the witnesses show, and returns the events not counted before, oldest first.
    pub fn count(
        &mut self,
        witnesses: &Witnesses<'_>,
        custody: Custody,
        updated_at: Time,
    ) -> Vec<(Time, EventKind)> {
        let dated = self.count_dated(witnesses, custody, updated_at);
        let undated = self.count_undated(witnesses, custody);
        let events = dated
            .into_iter()
            .map(|event| (event.at, EventKind::Item(event.milestone)))
            .chain(undated.into_iter().map(|kind| (witnesses.now, kind)));
        events.sorted().collect()
    }

    fn count_dated(
        &mut self,
        seen: &Witnesses<'_>,
        custody: Custody,
        updated_at: Time,
    ) -> Vec<Event> {
        // GitHub drops the milliseconds, so the last writer's own second stays open: what shows up
        // in it later, or started this very run, is something that writer did not count.
        let second_before = updated_at.whole_second() - Duration::from_secs(1);
        let (floor, settled_until, vouched) = match custody {
            Custody::Ours => (self.floor, self.floor, None),
            Custody::Edited | Custody::Forgotten => (updated_at, updated_at, None),
            Custody::Inline | Custody::New => {
                (second_before, updated_at, seen.trigger_event().filter(|_| !seen.trigger.is_rerun))
            }
        };
        self.floor = self.floor.max(floor);

        let mut known: HashSet<_> = self.events.iter().map(|event| event.identity()).collect();
        let mut fresh = Vec::new();
        for event in seen.events() {
            let is_vouched = vouched.map(Event::identity) == Some(event.identity());
            let is_eligible = event.at > self.floor || (is_vouched && custody == Custody::New);
            if is_eligible && known.insert(event.identity()) {
                self.events.push(event);
                fresh.extend((is_vouched || event.at > settled_until).then_some(event));
            }
        }
        fresh
    }

    fn count_undated(&mut self, seen: &Witnesses<'_>, custody: Custody) -> Vec<EventKind> {
        let mut kinds = Vec::from_iter(seen.traceless().map(|key| EventKind::Other(key.into())));
        for (highest, total, kind, trigger) in [
            (&mut self.stars, seen.overview.stars, EventKind::Star, Activity::Star),
            (&mut self.forks, seen.overview.forks, EventKind::Fork, Activity::Fork),
        ] {
            let rise = total.saturating_sub(*highest).min(MAX_RISE);
            let (count, next_highest) = match custody {
                Custody::Ours => (rise, *highest + rise),
                // An earlier run of ours may have counted this run's trigger from the total.
                Custody::Forgotten => (0, total),
                // Another writer may have counted all of the rise but this run's own trigger.
                Custody::New | Custody::Inline | Custody::Edited => {
                    let is_uncounted = rise > 0 || *highest == 0;
                    (u32::from(is_uncounted && *seen.first_attempt() == trigger), total)
                }
            };
            *highest = next_highest;
            kinds.extend(repeat_n(kind, count as usize));
        }
        kinds.extend(repeat_n(EventKind::Push, self.count_pushes(seen, custody)));
        kinds
    }

    fn count_pushes(&mut self, seen: &Witnesses<'_>, custody: Custody) -> usize {
        let head = seen.overview.default_branch.as_ref().map(|branch| &branch.head);
        let moved_head = head.filter(|&head| {
            custody == Custody::Ours
                && self.head.as_deref() != Some(head.as_str())
                && !seen.facts.automated_commits.contains(head)
        });
        self.head = head.map(|head| head.as_str().to_owned());
        if custody == Custody::Forgotten {
            self.pushes.extend(head.into_iter().chain(seen.trigger_push()).cloned());
        }

        let before = self.pushes.len();
        for commit in seen.trigger_push().into_iter().chain(moved_head) {
            if !self.pushes.contains(commit) {
                self.pushes.push(commit.clone());
            }
        }
        let counted = self.pushes.len() - before;
        self.pushes.drain(..self.pushes.len().saturating_sub(MAX_REMEMBERED_PUSHES));
        counted
    }

    /// Raises the floor until the memory fits, and at least to a day before the watermark.
    ///
    /// A day, rather than the scan's overlap, gives a second chance to an item that a list omitted
    /// or that moved between pages.
    pub fn forget_before(&mut self, watermark: Time) {
        self.events.sort();
        let surplus = self.events.iter().rev().nth(MAX_REMEMBERED_EVENTS).map(|event| event.at);
        self.floor = self.floor.max(watermark - DAY).max(surplus.unwrap_or_default());
        self.events.retain(|event| event.at > self.floor);
    }

    /// Whether the branch head differs from `other`'s. The other totals move only with an event.
    pub fn has_other_head_than(&self, other: &Self) -> bool {
        self.head != other.head
    }
}
