//! What the ledger asks to read: itself, and the open work that makes up the review load.

use std::collections::HashSet;

use super::identity::{Ledger, open_ledgers};
use super::load;
use crate::diagnostic::Diagnostic;
use crate::model::{Label, Time, could_be_ledger};
use crate::reading::confirm::{self, Reach};
use crate::reading::{Course, Extent, Facts, History, Need, Round};
use crate::remote::{ItemList, Kind, List, PAGE_SIZE, Shape, State};

/// There is usually one, and a larger page would cost a point.
const LEDGERS: Extent = Extent { first_page: 10, ..Extent::WHOLE };

/// How many of the newest numbers are read when a list of issues falls short.
const MAX_RECOUNT: u32 = 2_000;

fn ledgers(facts: &Facts) -> Course {
    ItemList::of(Kind::Issues, Shape::Facts).labelled(facts.spelling(Label::Ledger)).into()
}

fn headings() -> Course {
    ItemList::of(Kind::Issues, Shape::Heading).only(State::Open).into()
}

pub fn ask_every_run(round: &mut Round<'_>) -> bool {
    let facts = &round.reading.facts;
    let open_pulls = ItemList::open_pulls().into();
    let settled = [
        round.walk(&ledgers(facts), LEDGERS, Need::Essential),
        round.walk(&load::observers(facts), Extent::WHOLE, Need::Essential),
        round.walk(&open_pulls, Extent::first(PAGE_SIZE), Need::Essential)
            && round.walk(&open_pulls, Extent::WHOLE, Need::Spare),
    ];
    !settled.contains(&false)
}

/// Whether it is settled which issue, if any, is the ledger. Unless the list shows exactly one that
/// is open, a run is about to create, adopt, reopen or refuse, and looks by other routes first.
pub fn search(round: &mut Round<'_>, now: Time) -> Result<bool, Diagnostic> {
    let (reading, facts) = (round.reading, &round.reading.facts);
    // The overview's search for a label can miss it.
    if facts.missing_labels().next().is_some() {
        round.walk(&List::Labels.into(), Extent::WHOLE, Need::Essential);
    }
    if !round.walk(&ledgers(facts), LEDGERS, Need::Essential) {
        return Ok(false);
    }
    let open = open_ledgers(facts).len();
    if open == 1 {
        return Ok(true);
    }
    let outlines = reading.walk(&headings()).outlines();
    let leads = outlines.filter(|it| could_be_ledger(&it.title, &it.labels)).map(|it| it.number);
    let known = facts.issues().filter(|it| it.ledger_body.is_some()).map(|issue| issue.number.0);
    let listed = reading.walk(&ledgers(facts)).numbers.iter().copied();
    let candidates: Vec<_> = known.chain(listed).chain(leads).collect();
    let is_confirmed = round.confirm(candidates.iter().copied(), Need::Essential);
    if open > 1 {
        return Ok(is_confirmed);
    }
    // No bound here: there is no ledger yet to hold a cursor.
    let is_listed = round.walk(&headings(), Extent::WHOLE, Need::Essential);
    let is_probed = confirm::newest_numbers(round, Reach::Wide)?;
    if reading.gaps().any(|gap| candidates.contains(&gap) || gap > facts.highest_listed) {
        return Err(confirm::lists_inconsistent());
    }
    Ok(is_confirmed && is_listed && is_probed && recount(round, now)?)
}

/// Reads the ledger by number, in case a list showed an old copy of it: whenever that adds no
/// request, and whenever the lists are seen to trail. It keeps at it if the request fails, even when
/// what it travelled with is given up on.
pub fn ask_for_current_copy(round: &mut Round<'_>, ledger: &Ledger) {
    let facts = &round.reading.facts;
    let (number, do_lists_trail) = (ledger.issue.0, facts.highest_number() > facts.highest_listed);
    if round.has_shared_request() || do_lists_trail || round.has_failed_to_confirm(number) {
        round.confirm([number], Need::Essential);
    }
}

/// Reads by number what a list of issues seems to have left out.
fn recount(round: &mut Round<'_>, now: Time) -> Result<bool, Diagnostic> {
    let (reading, facts) = (round.reading, &round.reading.facts);
    let open: HashSet<_> = reading.walk(&headings()).numbers.iter().copied().collect();
    let lacks_open_issues = open.len() < reading.overview.open_issues;
    // The sweep is the second route to a closed ledger.
    let sweep = History::whole_sweep(now);
    let swept = reading.walk(&sweep);
    let lacks_issues =
        swept.has_ended() && (swept.items < swept.total.max(1) || reading.is_cut_short(&sweep));
    let labelled = reading.walk(&ledgers(facts));
    let lacks_ledgers = labelled.items < labelled.total;
    if !lacks_open_issues && !lacks_issues && !lacks_ledgers {
        return Ok(true);
    }
    let highest = facts.highest_number();
    let newest = (1..=highest).rev().take(MAX_RECOUNT as usize);
    let unseen = newest.filter(|it| !open.contains(it) && facts.route_to(*it).is_none());
    let is_read = round.confirm(unseen, Need::Essential);
    // A total can include hidden spam for ever, so only an empty page is reason to stop.
    let was_cut_short = reading.is_cut_short(&sweep)
        || (lacks_open_issues && (open.is_empty() || reading.is_cut_short(&headings())));
    if is_read && was_cut_short && !(1..=MAX_RECOUNT).contains(&highest) {
        return Err(confirm::lists_inconsistent());
    }
    Ok(is_read)
}
