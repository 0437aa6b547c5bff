//! Looks for new issues that lists do not show yet. Absence from a list never justifies a create.

use std::ops::RangeInclusive;

use super::{Course, Extent, Need, Round, diagnostics};
use crate::diagnostic::Diagnostic;
use crate::remote::{ItemList, Kind, Order, Shape};

/// How many numbers are read below the highest listed, and past the highest found.
const MARGIN: u32 = 50;

/// How wide a gap in the numbers a wide search crosses. Discussions take numbers from the same
/// sequence, and our token may not list them.
const WIDEST_GAP: u32 = 1_000;

/// Lists that trail the numbers by more than this are not worth acting on.
const MAX_UNLISTED: u32 = 2_000;

const NEWEST_ITEMS: usize = 25;

/// How far past the highest number to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Near,
    /// For when an issue of ours may exist whose number nothing records.
    Wide,
}

pub use diagnostics::lists_inconsistent;

/// Reads the unlisted numbers near the highest listed, and on until enough of them are vacant.
pub fn newest_numbers(round: &mut Round<'_>, reach: Reach) -> Result<bool, Diagnostic> {
    let newest = [Kind::Issues, Kind::Pulls].map(|kind| {
        let list = Course::from(ItemList::of(kind, Shape::Facts).ordered(Order::NewestFirst));
        round.walk(&list, Extent::first(NEWEST_ITEMS), Need::Essential)
    });
    if newest.contains(&false) {
        return Ok(false);
    }
    let facts = &round.reading.facts;
    let (listed, found) = (facts.highest_listed, facts.highest_number());
    if found - listed > MAX_UNLISTED {
        return Err(lists_inconsistent());
    }
    let is_near_read = unread(round, listed.saturating_sub(MARGIN)..=found.saturating_add(MARGIN));
    Ok(is_near_read && (reach == Reach::Near || past(round, found)))
}

/// Reads whatever has taken a number within the widest gap after `mark`.
pub fn past(round: &mut Round<'_>, mark: u32) -> bool {
    let reading = round.reading;
    let numbers = || mark..=mark.saturating_add(WIDEST_GAP);
    let is_unread = |&number: &u32| reading.facts.route_to(number).is_none();
    round.look_up(numbers().filter(is_unread), Shape::Number, Need::Essential)
        && unread(round, numbers())
}

/// Reads those of `numbers` that no route has shown.
fn unread(round: &mut Round<'_>, numbers: RangeInclusive<u32>) -> bool {
    let facts = &round.reading.facts;
    round.confirm(numbers.filter(|&number| facts.route_to(number).is_none()), Need::Essential)
}
