//! The catch-up: finds the events of a stretch of time that held too many changes for a scan.
//!
//! A scan cannot be continued by another run, because its list reorders whenever an item changes.
//! The order of creation never does. So later runs walk through all items in that order, and meet
//! each event of the window exactly once, however many there are.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Bookmark, Course, Extent, Reading};
use crate::model::{Event, Time};
use crate::remote::{Cause, ItemList, Kind, Order, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub after: Time,
    pub until: Time,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CatchUp {
    pub window: Window,
    /// `None` once that list is done.
    issues: Option<Place>,
    pulls: Option<Place>,
}

/// A place in a list that has the newest item first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Place {
    cursor: Option<String>,
    /// The lowest number passed, to go by should GitHub no longer accept the cursor.
    passed: Option<u32>,
}

impl CatchUp {
    pub(super) fn of(window: Window) -> Self {
        Self { window, issues: Some(Place::default()), pulls: Some(Place::default()) }
    }

    pub(super) fn is_done(&self) -> bool {
        self.issues.is_none() && self.pulls.is_none()
    }

    /// `None` if that list is done, or if the lists may not show all of the window yet.
    pub(super) fn course(&self, reading: &Reading, kind: Kind, now: Time) -> Option<Course> {
        let place = if kind == Kind::Issues { &self.issues } else { &self.pulls }.as_ref()?;
        let start = Course::from(ItemList::of(kind, Shape::History).ordered(Order::NewestFirst));
        let resumed = start.clone().resumed_at(place.cursor.as_deref());
        let is_rejected =
            reading.failure_of(&resumed).is_some_and(|it| it.cause == Cause::Rejected);
        let is_settled = self.window.until <= Bookmark::settled_by(now);
        is_settled.then_some(if is_rejected { start } else { resumed })
    }

    /// Moves past the items that this run read, and returns their events within the window.
    pub(super) fn advance(&mut self, reading: &Reading, now: Time) -> Vec<Event> {
        let courses = [Kind::Issues, Kind::Pulls].map(|kind| self.course(reading, kind, now));
        let mut met = HashSet::new();
        for (course, place) in courses.into_iter().zip([&mut self.issues, &mut self.pulls]) {
            let Some(course) = course else { continue };
            let (walk, passed) = (reading.walk(&course), place.as_ref().and_then(|it| it.passed));
            let is_new = |&number: &u32| passed.is_none_or(|passed| number < passed);
            let numbers: Vec<_> = walk.numbers.iter().copied().filter(is_new).collect();
            if reading.has_walked(&course, Extent::WHOLE) {
                *place = None;
            } else if walk.cursor.is_some() {
                let passed = numbers.iter().copied().min().or(passed);
                *place = Some(Place { cursor: walk.cursor.clone(), passed });
            }
            met.extend(numbers);
        }
        let Window { after, until } = self.window;
        let is_met =
            |event: &Event| after < event.at && event.at <= until && met.contains(&event.number);
        reading.facts.events.iter().copied().filter(is_met).collect()
    }
}
