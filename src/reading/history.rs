//! The part of a reading that is bounded, and that later runs continue: the scan of what changed,
//! the catch-up of what was too much for a scan, and the sweep of all issues.

use super::catch_up::CatchUp;
use super::sweep::Leg;
use super::{Bookmark, Course, Extent, Need, Reading, Round, Window, diagnostics};
use crate::diagnostic::Diagnostic;
use crate::model::{Duration, Event, Time};
use crate::remote::{ItemList, Kind, List, Order, REQUEST_TIMEOUT, Shape};

/// For the scan, the catch-up and the sweep together.
const MAX_ITEMS: usize = 10_000;

/// A dry run stores no progress, so every one of them would read the same again.
const MAX_ITEMS_IF_BRIEF: usize = 300;

/// Enough for what changes between two runs of most repositories.
const FIRST_PAGE: usize = 20;

/// An item that cannot be read is tried again for this long. After that, its events are given up
/// rather than let it block all others.
const PATIENCE_WITH_ITEMS: Duration = Duration::from_hours(3);

const KINDS: [Kind; 2] = [Kind::Issues, Kind::Pulls];

/// What this run is to read of the past.
#[derive(Clone, Copy, Debug)]
pub struct History<'a> {
    pub bookmark: &'a Bookmark,
    pub now: Time,
    /// Events after this time can still be counted.
    pub floor: Time,
    /// The scan is to go back to the floor, and not only to the last scan.
    pub is_deep: bool,
    pub is_sweep_requested: bool,
    pub is_brief: bool,
}

/// What this run did read of the past.
#[derive(Clone, Debug)]
pub struct Coverage {
    /// For the next run.
    pub bookmark: Bookmark,
    /// This run saw every item that has changed since the floor.
    pub has_reached_floor: bool,
    /// The events that the catch-up met in this run. No other run meets them.
    pub caught_up: Vec<Event>,
    /// The stretch of time that this run hands to a new catch-up.
    pub handed_over: Option<Window>,
    /// Storing the bookmark spares the next run some reading, or keeps it from missing some.
    pub is_worth_storing: bool,
    pub diagnostics: Vec<Diagnostic>,
}

fn scan(kind: Kind) -> Course {
    ItemList::of(kind, Shape::History).ordered(Order::LastChangedFirst).into()
}

fn scan_extent(back_to: Time) -> Extent {
    Extent { first_page: FIRST_PAGE, back_to: Some(back_to), ..Extent::WHOLE }
}

impl History<'_> {
    /// What is worth reading before the bookmark is known.
    pub fn ask_first_pages(round: &mut Round<'_>) {
        for kind in KINDS {
            round.walk(&scan(kind), Extent::first(FIRST_PAGE), Need::Spare);
        }
    }

    /// The course of a sweep that this run started, for those who rely on it as a second list.
    pub fn whole_sweep(now: Time) -> Course {
        Leg::from_the_start(now).course
    }

    pub fn ask(&self, round: &mut Round<'_>) -> bool {
        let reading = round.reading;
        let room = self.room(reading);
        let mut walk = |course: &Course, extent: Extent| {
            let items = extent.items.min(reading.walk(course).items + room);
            round.walk(course, Extent { items, ..extent }, Need::Spare)
        };
        let scans = KINDS.map(|kind| {
            walk(&scan(kind), scan_extent(self.target()))
                && self.second_look(reading, kind).is_none_or(|(course, it)| walk(&course, it))
        });
        let catch_ups: Vec<_> =
            self.catch_up_courses(reading).map(|course| walk(&course, Extent::WHOLE)).collect();
        let is_settled = !scans.contains(&false) && !catch_ups.contains(&false);
        is_settled && self.sweep_legs(reading).iter().all(|leg| walk(&leg.course, Extent::WHOLE))
    }

    pub fn coverage(&self, reading: &Reading) -> Coverage {
        let (stored, mut next) = (self.bookmark, self.bookmark.clone());
        let has_reached =
            |time| KINDS.iter().all(|&kind| reading.has_walked(&scan(kind), scan_extent(time)));
        let has_looked_twice = KINDS
            .iter()
            .filter_map(|&kind| self.second_look(reading, kind))
            .all(|(course, extent)| reading.has_walked(&course, extent));
        let is_scan_finished = has_reached(self.target()) && has_looked_twice;
        if has_reached(stored.horizon()) {
            next.watermark = self.now;
        }

        next.held_since = self.held_since(reading, is_scan_finished);
        let may_pass = next.held_since.is_none();
        let catch_up = next.catch_up.as_mut().filter(|_| may_pass || !self.has_skipped(reading));
        let caught_up = catch_up.map(|it| it.advance(reading, self.now));
        next.catch_up.take_if(|catch_up| catch_up.is_done());
        let handed_over = (!is_scan_finished).then(|| self.window_to_hand_over(reading)).flatten();
        if let Some(window) = handed_over {
            next.catch_up = Some(CatchUp::of(window));
            next.watermark = self.now;
        }
        next.is_behind = !is_scan_finished && handed_over.is_none();

        let mut diagnostics = Vec::new();
        if !is_scan_finished || next.catch_up.is_some() {
            let failure = KINDS.iter().find_map(|&kind| reading.failure_of(&scan(kind)));
            diagnostics.push(diagnostics::scan_incomplete(failure, self.is_brief));
        }
        // Deleting or renaming a label may move no timestamp.
        next.sweep_owed |= lacks_labels(reading);
        if let Some(leg) = self.sweep_legs(reading).first() {
            let failure = reading.failure_of(&leg.course);
            if !leg.record(reading, &mut next, self.now) || failure.is_some() {
                diagnostics.push(diagnostics::sweep_unfinished(failure, self.is_brief));
            }
        }

        // Neither a quiet scan nor a sweep that was only asked for is worth a write.
        let swept_at = if stored.is_sweep_due(self.now) { stored.swept_at } else { next.swept_at };
        let unremarkable = Bookmark { watermark: next.watermark, swept_at, ..stored.clone() };
        Coverage {
            // A catch-up starts at the floor, and would meet again what a rise lets be forgotten.
            has_reached_floor: may_pass
                && handed_over.is_none()
                && self.may_reach_floor(reading)
                && has_reached(self.floor)
                && has_looked_twice,
            is_worth_storing: next != unremarkable || has_long_scan(reading),
            bookmark: next,
            caught_up: caught_up.unwrap_or_default(),
            handed_over,
            diagnostics,
        }
    }

    fn is_deep(&self) -> bool {
        self.is_deep || self.bookmark.is_behind || self.bookmark.held_since.is_some()
    }

    /// Whether the scan or the catch-up went past an item that it could not read.
    fn has_skipped(&self, reading: &Reading) -> bool {
        let scans = KINDS.into_iter().flat_map(|kind| [scan(kind), scan(kind).again()]);
        scans.chain(self.catch_up_courses(reading)).any(|course| reading.has_skipped_in(&course))
    }

    /// Holding back ends with a scan that skips nothing, or when patience runs out.
    fn held_since(&self, reading: &Reading, is_scan_finished: bool) -> Option<Time> {
        let stored = self.bookmark.held_since;
        if self.has_skipped(reading) {
            stored.or(Some(self.now)).filter(|&since| self.now - since < PATIENCE_WITH_ITEMS)
        } else {
            stored.filter(|_| !is_scan_finished)
        }
    }

    /// How far back the scan is to go.
    fn target(&self) -> Time {
        let horizon = self.bookmark.horizon();
        if self.is_deep() { horizon.min(self.floor) } else { horizon }
    }

    /// An item that changes during a scan of several pages jumps to a page already read. The next
    /// scan finds it there, which is too late if this one raises the floor. So a deep scan looks at
    /// the front of its list again.
    fn second_look(&self, reading: &Reading, kind: Kind) -> Option<(Course, Extent)> {
        let walk = reading.walk(&scan(kind));
        let newest = walk.newest.filter(|_| self.is_deep() && is_long(reading, kind))?;
        // An item that jumped during this run can share its second with the newest one read.
        let may_tie = newest >= self.now - REQUEST_TIMEOUT;
        let back_to = if may_tie { newest - Duration::from_secs(1) } else { newest };
        Some((scan(kind).again(), scan_extent(back_to)))
    }

    fn may_reach_floor(&self, reading: &Reading) -> bool {
        self.is_deep() || !has_long_scan(reading)
    }

    /// How many more items this run may read.
    fn room(&self, reading: &Reading) -> usize {
        let scans = KINDS.into_iter().flat_map(|kind| [scan(kind), scan(kind).again()]);
        let catch_ups = self.catch_up_courses(reading);
        let sweeps = self.sweep_legs(reading).into_iter().map(|leg| leg.course);
        let read: usize =
            scans.chain(catch_ups).chain(sweeps).map(|it| reading.walk(&it).items).sum();
        (if self.is_brief { MAX_ITEMS_IF_BRIEF } else { MAX_ITEMS }).saturating_sub(read)
    }

    fn catch_up_courses(&self, reading: &Reading) -> impl Iterator<Item = Course> {
        let catch_up = self.bookmark.catch_up.as_ref();
        KINDS.into_iter().filter_map(move |kind| catch_up?.course(reading, kind, self.now))
    }

    fn sweep_legs(&self, reading: &Reading) -> Vec<Leg> {
        let is_wanted = self.is_sweep_requested
            || self.bookmark.is_sweep_due(self.now)
            || lacks_labels(reading);
        let leg = is_wanted.then(|| Leg::resumed(reading, self.bookmark, self.now));
        let detour = leg.as_ref().and_then(|leg| leg.detour(reading));
        leg.into_iter().chain(detour).collect()
    }

    /// A scan that fell short once is simply tried again. One that is too long for any run, or
    /// that had a fair second try, is left to a catch-up. There is only one of those at a time.
    fn window_to_hand_over(&self, reading: &Reading) -> Option<Window> {
        let is_blocked = KINDS.iter().any(|&kind| reading.failure_of(&scan(kind)).is_some());
        let had_second_try = self.bookmark.is_behind && (has_long_scan(reading) || is_blocked);
        let is_hopeless = had_second_try || self.room(reading) == 0;
        let newest = KINDS.iter().filter_map(|&kind| reading.walk(&scan(kind)).newest).max();
        let until = newest.unwrap_or_default().clamp(Bookmark::settled_by(self.now), self.now);
        (is_hopeless && self.bookmark.catch_up.is_none())
            .then_some(Window { after: self.floor, until })
    }
}

/// Whether the scan of this kind took more than its first page.
fn is_long(reading: &Reading, kind: Kind) -> bool {
    reading.walk(&scan(kind)).pages_read() > 1
}

fn has_long_scan(reading: &Reading) -> bool {
    KINDS.into_iter().any(|kind| is_long(reading, kind))
}

fn lacks_labels(reading: &Reading) -> bool {
    reading.walk(&List::Labels.into()).has_ended()
        && reading.facts.missing_labels().next().is_some()
}
