//! What the outcomes ask to read. The open seeds come with every run's first request. The closed
//! ones are read only when one of them has changed, and once a day.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Context;
use super::closed::{self, MAX_CLOSED_SEEDS};
use crate::model::{Duration, Issue, IssueNumber, Label, Record, ThreadRecord, ThreadState, Time};
use crate::reading::{Course, Extent, Facts, Need, Reading, Round};
use crate::remote::{Failure, ItemList, Kind, Order, Shape, State};

pub const MAX_OPEN_SEEDS: usize = 100;

/// GitHub cannot list by time of closing, so the most recently closed are sought among this many.
const MAX_CLOSED_READ: usize = 500;

pub const MAX_MERGES_READ: usize = 3_000;

fn seeds(facts: &Facts, state: State, shape: Shape) -> Course {
    let seeds = ItemList::of(Kind::Issues, shape).labelled(facts.spelling(Label::Seed));
    seeds.only(state).ordered(Order::LastChangedFirst).into()
}

fn open_seeds(facts: &Facts) -> Course {
    seeds(facts, State::Open, Shape::OpenThread)
}

fn closed_seeds(facts: &Facts) -> Course {
    seeds(facts, State::Closed, Shape::ClosedThread)
}

/// Its total and its first entry change whenever any closed seed does.
pub fn last_closed_change(facts: &Facts) -> Course {
    seeds(facts, State::Closed, Shape::Number)
}

pub fn merges() -> Course {
    ItemList::of(Kind::Pulls, Shape::Merge)
        .only(State::Merged)
        .ordered(Order::LastChangedFirst)
        .into()
}

pub fn merges_since(time: Time) -> Extent {
    Extent { back_to: Some(time), ..Extent::WHOLE }
}

pub fn ask_every_run(round: &mut Round<'_>) -> bool {
    let facts = &round.reading.facts;
    round.walk(&open_seeds(facts), Extent::first(MAX_OPEN_SEEDS), Need::Spare)
        & round.walk(&last_closed_change(facts), Extent::first(1), Need::Spare)
}

pub fn ask(round: &mut Round<'_>, context: &Context<'_>) {
    let reading = round.reading;
    if !reading.has_walked(&open_seeds(&reading.facts), Extent::first(MAX_OPEN_SEEDS)) {
        return;
    }
    round.look_up(unlisted_open_seeds(reading, context), Shape::OpenThread, Need::Spare);
    if closed::unchanged(reading, context).is_some() {
        return;
    }
    round.look_up(newly_labelled_closed(reading, context), Shape::ClosedThread, Need::Spare);
    if has_closed_seeds(reading) {
        round.walk(&closed_seeds(&reading.facts), closed_extent(reading), Need::Spare);
    }
    if let Some(since) = closed::returns_open_since(reading, context) {
        round.walk(
            &merges(),
            Extent { items: MAX_MERGES_READ, ..merges_since(since) },
            Need::Spare,
        );
    }
}

/// The threads of the open seeds, and how many more there are. `None` if they could not be read.
pub fn open_threads<'a>(
    reading: &'a Reading,
    context: &Context<'_>,
) -> Option<(Vec<&'a ThreadRecord>, usize)> {
    let course = open_seeds(&reading.facts);
    is_read(reading, &course, Extent::first(MAX_OPEN_SEEDS)).then_some(())?;
    let walk = reading.walk(&course);
    let looked_up =
        unlisted_open_seeds(reading, context).filter_map(|it| reading.item(it, Shape::OpenThread));
    let is_open = |thread: &&ThreadRecord| {
        matches!(thread.state, ThreadState::Open { .. })
            && is_seed_still(reading, context, thread.number, Issue::is_open)
    };
    let threads = threads(walk.records.iter().chain(looked_up)).filter(is_open).collect();
    Some((threads, walk.total.saturating_sub(walk.items)))
}

/// The most recently closed seeds, newest first. `None` if they could not be read.
pub fn closed_threads<'a>(
    reading: &'a Reading,
    context: &Context<'_>,
) -> Option<Vec<&'a ThreadRecord>> {
    let course = closed_seeds(&reading.facts);
    (!has_closed_seeds(reading) || is_read(reading, &course, closed_extent(reading)))
        .then_some(())?;
    let looked_up = newly_labelled_closed(reading, context)
        .filter_map(|it| reading.item(it, Shape::ClosedThread));
    let all = threads(reading.walk(&course).records.iter().chain(looked_up));
    let closed =
        all.filter(|it| is_seed_still(reading, context, it.number, |issue| !issue.is_open()));
    let by_closing: BTreeMap<_, _> =
        closed.filter_map(|thread| Some(((closed_at(thread)?, thread.number), thread))).collect();
    Some(by_closing.into_values().rev().take(MAX_CLOSED_SEEDS).collect())
}

pub fn newly_labelled_closed(
    reading: &Reading,
    context: &Context<'_>,
) -> impl Iterator<Item = u32> {
    let labelled = context.labelled.iter().filter_map(|&issue| reading.facts.issue(issue));
    labelled.filter(|issue| !issue.is_open()).map(|issue| issue.number.0)
}

/// Why the outcomes could not be read, if a request failed.
pub fn failure(reading: &Reading) -> Option<&Failure> {
    let courses = [open_seeds(&reading.facts), closed_seeds(&reading.facts)];
    courses.iter().find_map(|course| reading.failure_of(course))
}

/// How many listed seeds GitHub could not produce.
pub fn unreadable(reading: &Reading) -> usize {
    let walks =
        [open_seeds(&reading.facts), closed_seeds(&reading.facts)].map(|it| reading.walk(&it));
    walks.iter().map(|walk| walk.items - walk.records.len()).sum()
}

/// One seed that GitHub cannot produce is left out. If it can produce none, the list has failed.
fn is_read(reading: &Reading, course: &Course, extent: Extent) -> bool {
    let walk = reading.walk(course);
    reading.has_walked(course, extent) && (walk.items == 0 || !walk.records.is_empty())
}

fn has_closed_seeds(reading: &Reading) -> bool {
    let walk = reading.walk(&last_closed_change(&reading.facts));
    walk.total > 0 || !walk.has_ended()
}

/// A seed changes when it is closed, so none that last changed before the hundredth most recent
/// closing can have been closed after it.
fn closed_extent(reading: &Reading) -> Extent {
    let closings =
        threads(&reading.walk(&closed_seeds(&reading.facts)).records).filter_map(closed_at);
    let hundredth = closings.sorted().rev().nth(MAX_CLOSED_SEEDS - 1);
    // Others may have been closed in that same second.
    let back_to = hundredth.map(|at| at - Duration::from_secs(1));
    Extent { back_to, ..Extent::first(MAX_CLOSED_READ) }
}

fn unlisted_open_seeds(reading: &Reading, context: &Context<'_>) -> impl Iterator<Item = u32> {
    let walk = reading.walk(&open_seeds(&reading.facts));
    let unlisted =
        context.open_seeds.iter().map(|seed| seed.0).filter(|it| !walk.numbers.contains(it));
    unlisted.take(MAX_OPEN_SEEDS.saturating_sub(walk.items))
}

/// A filtered list can be days behind what another route has shown.
fn is_seed_still(
    reading: &Reading,
    context: &Context<'_>,
    number: IssueNumber,
    has_state: impl Fn(&Issue) -> bool,
) -> bool {
    let is_seed = |issue: &Issue| issue.is_seed() || context.labelled.contains(&number);
    let facts = &reading.facts;
    facts
        .issue(number)
        .map_or(!facts.is_vacant(number.0), |issue| is_seed(issue) && has_state(issue))
}

fn threads<'a>(
    records: impl IntoIterator<Item = &'a Record>,
) -> impl Iterator<Item = &'a ThreadRecord> {
    let threads = records.into_iter().filter_map(|record| match record {
        Record::Thread(thread) => Some(thread),
        _ => None,
    });
    threads.unique_by(|thread| thread.number)
}

fn closed_at(thread: &ThreadRecord) -> Option<Time> {
    match thread.state {
        ThreadState::Closed { at, .. } => Some(at),
        ThreadState::Open { .. } => None,
    }
}
