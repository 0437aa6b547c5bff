//! The recent events that have been counted, so that none is counted again.
//!
//! There is room for 400 entries. An entry is one event, until room runs short. Then events of one
//! kind on consecutive numbers share an entry, so that even a flood of new issues takes only one.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::model::words::{self, Word};
use crate::model::{Event, Milestone, Time};

pub const CAPACITY: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counted(#[serde(with = "words")] Vec<Entry>);

impl Counted {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, event: Event) -> bool {
        self.0.iter().any(|entry| entry.covers(event))
    }

    /// Remembers as many of `events` as there is room for, from the first on, and says how many.
    pub fn remember(&mut self, events: &[Event]) -> usize {
        let mut entries =
            self.0.iter().cloned().chain(events.iter().copied().map(Entry::from)).collect_vec();
        if entries.len() > CAPACITY {
            entries.sort_by_key(|entry| (entry.step, *entry.numbers.start()));
            entries = entries.into_iter().coalesce(Entry::join).collect();
        }
        if entries.len() <= CAPACITY {
            self.0 = entries;
            return events.len();
        }
        let room = CAPACITY.saturating_sub(self.len());
        self.0.extend(events.iter().copied().take(room).map(Entry::from));
        room.min(events.len())
    }

    /// Keeps the entries for which `is_needed` holds, given their first and last time.
    pub fn retain(&mut self, is_needed: impl Fn(Time, Time) -> bool) {
        self.0.retain(|entry| is_needed(*entry.times.start(), *entry.times.end()));
    }
}

/// An issue and a pull request never share a number, so one letter serves both. Version 1 of the
/// `recovery` key has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
enum Step {
    #[strum(to_string = "o", serialize = "io", serialize = "po")]
    Opened,
    #[strum(to_string = "m", serialize = "pm")]
    Merged,
    #[strum(to_string = "c", serialize = "ic", serialize = "pc")]
    Closed,
}

impl From<Milestone> for Step {
    fn from(milestone: Milestone) -> Self {
        match milestone {
            Milestone::IssueOpened | Milestone::PullOpened => Self::Opened,
            Milestone::PullMerged => Self::Merged,
            Milestone::IssueClosed | Milestone::PullClosed => Self::Closed,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    step: Step,
    numbers: RangeInclusive<u32>,
    times: RangeInclusive<Time>,
}

impl From<Event> for Entry {
    fn from(Event { at, milestone, number }: Event) -> Self {
        Self { step: milestone.into(), numbers: number..=number, times: at..=at }
    }
}

impl Entry {
    /// Only closing can happen to an item twice, so only there does the time matter.
    fn covers(&self, event: Event) -> bool {
        self.step == event.milestone.into()
            && self.numbers.contains(&event.number)
            && (self.step != Step::Closed || self.times.contains(&event.at))
    }

    fn join(self, next: Self) -> Result<Self, (Self, Self)> {
        if self.step != next.step
            || self.numbers.end().checked_add(1) != Some(*next.numbers.start())
        {
            return Err((self, next));
        }
        let (times, others) = (self.times, next.times);
        Ok(Self {
            step: self.step,
            numbers: *self.numbers.start()..=*next.numbers.end(),
            times: *times.start().min(others.start())..=*times.end().max(others.end()),
        })
    }
}

/// `m:12@1798891200`: number 12 was merged at that Unix time. Either may be a range, as in `12-40`.
impl Word for Entry {
    fn spell(&self) -> String {
        format!("{}:{}@{}", self.step, self.numbers.spell(), self.times.spell())
    }

    fn read(word: &str) -> Option<Self> {
        let (step, numbers, times) = word.split([':', '@']).collect_tuple()?;
        Some(Self {
            step: step.parse().ok()?,
            numbers: Word::read(numbers)?,
            times: Word::read(times)?,
        })
    }
}
