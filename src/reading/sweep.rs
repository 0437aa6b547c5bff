//! The sweep: a walk through all issues, for changes that move no timestamp. It can take several
//! runs, and each stores where it stopped.

use super::bookmark::Sweep;
use super::{Bookmark, Course, Reading};
use crate::model::Time;
use crate::remote::{Cause, ItemList, Kind, Order, Shape};

/// The part of a sweep that one run works on.
#[derive(Clone, Debug)]
pub struct Leg {
    pub course: Course,
    started_at: Time,
    is_backwards: bool,
}

impl Leg {
    pub fn from_the_start(now: Time) -> Self {
        Self::new(now, false, None)
    }

    fn new(started_at: Time, is_backwards: bool, cursor: Option<&str>) -> Self {
        let order = if is_backwards { Order::NewestFirst } else { Order::OldestFirst };
        let course = Course::from(ItemList::of(Kind::Issues, Shape::Facts).ordered(order));
        Self { course: course.resumed_at(cursor), started_at, is_backwards }
    }

    /// Where the bookmark left off, or the start if GitHub no longer accepts that cursor.
    pub fn resumed(reading: &Reading, bookmark: &Bookmark, now: Time) -> Self {
        let stored = bookmark.sweep.as_ref();
        let stored = stored.map(|it| Self::new(it.started_at, it.is_backwards, Some(&it.cursor)));
        let is_accepted = |leg: &Self| {
            reading.failure_of(&leg.course).is_none_or(|failure| failure.cause != Cause::Rejected)
        };
        stored.filter(is_accepted).unwrap_or(Self::from_the_start(now))
    }

    /// If this leg cannot pass some page, the way to the issues behind it.
    pub fn detour(&self, reading: &Reading) -> Option<Self> {
        let is_blocked = !self.is_backwards && reading.failure_of(&self.course).is_some();
        is_blocked.then(|| Self::new(self.started_at, true, None))
    }

    /// Writes this leg's progress into the bookmark, and returns whether the sweep is finished.
    pub fn record(&self, reading: &Reading, bookmark: &mut Bookmark, now: Time) -> bool {
        if let Some(detour) = self.detour(reading).filter(|it| reading.walk(&it.course).pages > 0) {
            return detour.record(reading, bookmark, now);
        }
        let walk = reading.walk(&self.course);
        let is_cut_short = reading.is_cut_short(&self.course);
        // Coming from the other end, it has reached the page that blocked the way.
        let has_met_itself = self.is_backwards && reading.failure_of(&self.course).is_some();
        let is_finished = (walk.has_ended() && !is_cut_short) || has_met_itself;
        let Self { started_at, is_backwards, .. } = *self;
        match &walk.cursor {
            _ if is_finished => (bookmark.sweep, bookmark.swept_at) = (None, Some(started_at)),
            Some(cursor) => {
                bookmark.sweep = Some(Sweep { started_at, cursor: cursor.clone(), is_backwards });
            }
            // No page was read. A stored cursor that led to an empty one is not worth keeping.
            None => {
                bookmark.sweep.take_if(|_| is_cut_short);
                bookmark.sweep_owed |= bookmark.sweep.is_none();
                return false;
            }
        }
        // A sweep that was already under way may have passed what is owed.
        bookmark.sweep_owed &= started_at != now;
        is_finished
    }
}
