//! Works out which events are new, so that each is counted once, whichever runs took place.
//!
//! Openings, closings and merges have times, and follow one rule: an event counts if it is later
//! than the *floor* and is not remembered as counted. The floor rises only after a run has read
//! everything since it, so it never passes an event that nobody saw. If there is no room to
//! remember an event, that event waits for a later run.
//!
//! Stars and forks have no times, and are counted from the rise of their totals. Pushes are counted
//! by their commits.

use std::iter::repeat_n;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::counted::{CAPACITY, Counted};
use crate::model::{
    Activity, Commit, DAY, Duration, Event, EventKind, Issue, IssueNumber, PullNumber, Time,
    Trigger, words,
};
use crate::reading::{Bookmark, Coverage, Reading};

/// No more runs than this can wait in a queue, so no run's own push is older.
const MAX_REMEMBERED_PUSHES: usize = 100;

/// A larger rise in stars or forks is counted over several runs.
const MAX_RISE: u32 = 100_000;

/// Events later than this after the run's start wait for the next run, which keeps `updated_at`
/// well within the five minutes by which it may be ahead.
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
    /// What happened up to this time has been counted, or is the catch-up's to count.
    floor: Time,
    events: Counted,
    #[serde(with = "words")]
    pushes: Vec<Commit>,
    head: Option<String>,
    /// The highest totals seen.
    stars: u32,
    forks: u32,
}

/// What one run counts.
#[derive(Clone, Debug)]
pub struct NewEvents {
    pub dated: Vec<Event>,
    undated: Vec<EventKind>,
}

impl NewEvents {
    /// Oldest first. Those without a time are taken to happen `now`.
    pub fn in_order(&self, now: Time) -> Vec<(Time, EventKind)> {
        let dated = self.dated.iter().map(|event| (event.at, EventKind::Item(event.milestone)));
        dated.chain(self.undated.iter().map(|&kind| (now, kind))).sorted().collect()
    }
}

/// All that can show an event to this run.
#[derive(Clone, Copy, Debug)]
pub struct Sightings<'a> {
    pub reading: &'a Reading,
    pub coverage: &'a Coverage,
    pub trigger: &'a Trigger,
    pub custody: Custody,
    /// When the ledger was last written.
    pub updated_at: Time,
    pub now: Time,
}

impl Sightings<'_> {
    /// The trigger, unless an earlier attempt of this run may have counted it.
    fn own_trigger(&self) -> &Activity {
        if self.trigger.is_rerun { &Activity::None } else { &self.trigger.activity }
    }

    fn events(&self) -> impl Iterator<Item = Event> {
        let triggered = match self.trigger.activity {
            Activity::Item(event) => Some(event),
            _ => None,
        };
        let events = self.reading.facts.events.iter().copied().chain(triggered);
        events.filter(|&event| event.at <= self.now + MAX_EVENT_LEAD && self.earns_credit(event))
    }

    fn earns_credit(&self, event: Event) -> bool {
        let facts = &self.reading.facts;
        facts.issue(IssueNumber(event.number)).is_none_or(Issue::earns_credit)
            && facts.pull(PullNumber(event.number)).is_none_or(|pull| !pull.is_by_bot)
    }

    /// Whether this event started this run, whose predecessor counted only its own trigger or did
    /// not exist. Nobody else can have counted it then, however early it was.
    fn is_left_to_us(&self, event: Event) -> bool {
        matches!(self.custody, Custody::New | Custody::Inline)
            && matches!(self.own_trigger(), Activity::Item(own) if own.identity() == event.identity())
    }

    /// The commit that the trigger pushed to the default branch.
    fn own_push(&self) -> Option<&Commit> {
        let Activity::Push { git_ref, commit } = self.own_trigger() else { return None };
        let branch = self.reading.overview.default_branch.as_ref()?;
        (git_ref.strip_prefix("refs/heads/") == Some(&branch.name)).then_some(commit)
    }
}

impl Tally {
    pub fn floor(&self) -> Time {
        self.floor
    }

    /// How many more events can be remembered one by one.
    pub fn room(&self) -> usize {
        CAPACITY.saturating_sub(self.events.len())
    }

    /// We cannot tell what another writer counted, so what happened before its update is left alone.
    pub(super) fn take_over(&mut self, custody: Custody, updated_at: Time) {
        self.floor = self.floor.max(match custody {
            Custody::Ours => self.floor,
            Custody::Edited | Custody::Forgotten => updated_at,
            // GitHub drops the milliseconds, so later events can still bear that same second.
            Custody::Inline | Custody::New => updated_at.whole_second() - Duration::from_secs(1),
        });
    }

    /// Takes in what this run saw, and returns the events not counted before.
    pub(super) fn count(&mut self, seen: &Sightings<'_>) -> NewEvents {
        let dated = self.count_dated(seen);
        let pushes = repeat_n(EventKind::Push, self.count_pushes(seen));
        NewEvents { dated, undated: self.count_totals(seen).into_iter().chain(pushes).collect() }
    }

    /// Whether the branch head differs from `other`'s. All else moves only with an event.
    pub(super) fn has_other_head_than(&self, other: &Self) -> bool {
        self.head != other.head
    }

    fn count_dated(&mut self, seen: &Sightings<'_>) -> Vec<Event> {
        let starts_the_ledger = |event| seen.custody == Custody::New && seen.is_left_to_us(event);
        let recent = seen.events().filter(|&it| it.at > self.floor || starts_the_ledger(it));
        let caught_up = seen.coverage.caught_up.iter().copied().filter(|&it| seen.earns_credit(it));
        let new = recent.chain(caught_up).unique_by(|event| event.identity());
        let mut new = new.filter(|&event| !self.events.contains(event)).sorted().collect_vec();

        if seen.coverage.has_reached_floor {
            // A day's distance gives a second chance to an item that a list left out.
            let is_crowded = self.events.len() + new.len() > CAPACITY / 2;
            let settled = if is_crowded { Bookmark::settled_by(seen.now) } else { seen.now - DAY };
            self.floor = self.floor.max(settled);
        }
        let (floor, catch_up) = (self.floor, seen.coverage.bookmark.catch_up_window());
        self.events.retain(|first, last| {
            last > floor || catch_up.is_some_and(|it| it.after < last && first <= it.until)
        });
        // Those below the floor need no remembering, since no later run will consider them.
        let below_floor = new.partition_point(|event| event.at <= floor);
        new.truncate(below_floor + self.events.remember(&new[below_floor..]));
        if let Some(window) = seen.coverage.handed_over {
            self.floor = self.floor.max(window.until);
        }

        // The last writer's own second is open, but what it showed already may have been counted.
        let is_in_doubt = |event: &Event| {
            matches!(seen.custody, Custody::New | Custody::Inline)
                && event.at == seen.updated_at.whole_second()
                && !seen.is_left_to_us(*event)
        };
        new.retain(|event| !is_in_doubt(event));
        new
    }

    fn count_totals(&mut self, seen: &Sightings<'_>) -> Vec<EventKind> {
        let overview = &seen.reading.overview;
        let mut kinds = Vec::new();
        for (highest, total, kind, trigger) in [
            (&mut self.stars, overview.stars, EventKind::Star, Activity::Star),
            (&mut self.forks, overview.forks, EventKind::Fork, Activity::Fork),
        ] {
            let rise = total.saturating_sub(*highest).min(MAX_RISE);
            let (count, next_highest) = match seen.custody {
                Custody::Ours => (rise, *highest + rise),
                // An earlier run of ours may have counted this run's trigger from the total.
                Custody::Forgotten => (0, total),
                // Another writer may have counted all of the rise but this run's own trigger.
                Custody::New | Custody::Inline | Custody::Edited => {
                    let is_uncounted = rise > 0 || *highest == 0;
                    (u32::from(is_uncounted && *seen.own_trigger() == trigger), total)
                }
            };
            *highest = next_highest;
            kinds.extend(repeat_n(kind, count as usize));
        }
        kinds
    }

    /// A push shows as the run's trigger, or as a head that has moved since our last update.
    fn count_pushes(&mut self, seen: &Sightings<'_>) -> usize {
        let head = seen.reading.overview.default_branch.as_ref().map(|branch| &branch.head);
        let moved_head = head.filter(|&head| {
            seen.custody == Custody::Ours && self.head.as_deref() != Some(head.as_str())
        });
        self.head = head.map(|head| head.as_str().to_owned());
        if seen.custody == Custody::Forgotten {
            // An earlier run of ours may have counted either.
            self.pushes.extend(head.into_iter().chain(seen.own_push()).cloned());
        }

        let own_push = seen.own_push().map(|commit| (commit, !seen.trigger.is_by_bot));
        let mut counted = 0;
        for (commit, seems_human) in own_push.into_iter().chain(moved_head.map(|head| (head, true)))
        {
            if !self.pushes.contains(commit) {
                self.pushes.push(commit.clone());
                let earns_credit = seen.reading.facts.commits.get(commit).copied();
                counted += usize::from(earns_credit.unwrap_or(seems_human));
            }
        }
        self.pushes.drain(..self.pushes.len().saturating_sub(MAX_REMEMBERED_PUSHES));
        counted
    }
}
