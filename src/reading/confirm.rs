//! Absence from one list never justifies a write. These are the other routes.
//!
//! Each function adds to the query what it has not read yet. What comes back joins the other
//! facts, and the same rules judge it.

use super::walk::End;
use super::{Survey, unconfirmed};
use crate::ledger::{Ledger, Recovery, open_ledgers};
use crate::model::IssueNumber;
use crate::problem::Problem;
use crate::remote::{PAGE_SIZE, Query, Stream};
use crate::seeds::descendants::{Lineage, MAX_AUTOMATIC_SPAWN_RECOVERY};

/// How many numbers are read below the highest listed, and past the highest found.
const MARGIN: u32 = 50;

/// How many numbers are read after the highest that the last creating run saw.
const AFTER_LAST_CREATE: u32 = 150;

/// Lists that trail the numbers by more than this are not worth acting on.
const MAX_UNLISTED: u32 = 1_000;

/// How many of the newest numbers are read when a list of issues falls short.
const MAX_RECOUNT: u32 = 2_000;

const NEWEST_PAGE_SIZE: usize = 25;
const MAX_REFERENCE_PAGES: usize = 5;

/// Whether it is settled which issue, if any, is the ledger.
pub fn ledger(survey: &Survey<'_>, query: &mut Query) -> Result<bool, Problem> {
    let facts = &survey.facts;
    let open = open_ledgers(facts).len();
    if open == 1 {
        return Ok(true);
    }
    let pages_before = query.pages.len();
    let candidates = facts.issues().filter(|issue| issue.ledger_body.is_some());
    let leads = facts.headings.iter().filter(|(_, could_be_ledger)| **could_be_ledger);
    let numbers = candidates.map(|issue| &issue.number).chain(leads.map(|(number, _)| number));
    query.numbers.extend(unconfirmed(facts, numbers.map(|number| number.0)));
    if open == 0 {
        // No page bound here: there is no ledger yet to hold a cursor.
        query.pages.extend(survey.walks.next(Stream::Headings, PAGE_SIZE));
        newest_numbers(survey, query)?;
        if query.pages.len() == pages_before && query.numbers.is_empty() {
            recount(survey, query)?;
        }
    }
    Ok(query.pages.len() == pages_before && query.numbers.is_empty())
}

/// Reads the ledger by number, in case a list showed an old copy of it: whenever that adds no
/// request, and whenever the lists are seen to trail.
pub fn ledger_is_current(survey: &Survey<'_>, ledger: Option<&Ledger>, query: &mut Query) {
    let is_free = !query.pages.is_empty() || !query.numbers.is_empty();
    if is_free || survey.facts.highest_number() > survey.walks.highest_listed {
        query.numbers.extend(unconfirmed(&survey.facts, ledger.map(|ledger| ledger.issue.0)));
    }
}

/// Reads by number what a list of issues seems to have left out.
fn recount(survey: &Survey<'_>, query: &mut Query) -> Result<(), Problem> {
    let facts = &survey.facts;
    let is_listed = |number: IssueNumber| facts.headings.contains_key(&number);
    let lacks_open_issues = facts.headings.len() < survey.overview.open_issues;
    // The sweep is the second route to a closed ledger.
    let sweep = survey.walks.get(&Stream::Sweep);
    let lacks_issues =
        sweep.end.is_some_and(|end| end == End::EmptyPage || sweep.items < sweep.total);
    if !lacks_open_issues && !lacks_issues {
        return Ok(());
    }
    let highest = facts.highest_number();
    let newest = (1..=highest).rev().take(MAX_RECOUNT as usize);
    query.numbers.extend(unread(survey, newest.filter(|&number| !is_listed(IssueNumber(number)))));
    // A total can include hidden spam for ever, so only an empty page is reason to stop.
    let was_cut_short = survey.is_cut_short(&Stream::Sweep)
        || (lacks_open_issues && survey.is_cut_short(&Stream::Headings));
    if query.numbers.is_empty() && was_cut_short && !(1..=MAX_RECOUNT).contains(&highest) {
        return Err(Problem::ListsInconsistent);
    }
    Ok(())
}

/// Confirms outstanding parents: all of them, or enough to show that there are too many.
pub fn descendants(
    survey: &Survey<'_>,
    recovery: &Recovery,
    lineage: &Lineage,
    query: &mut Query,
) -> Result<(), Problem> {
    let outstanding = lineage.outstanding();
    if outstanding.is_empty() || !survey.gate().is_open() {
        return Ok(());
    }
    let suspects = || outstanding.iter().take(MAX_AUTOMATIC_SPAWN_RECOVERY + 1);
    query.pages.extend(suspects().filter_map(|&parent| {
        survey.walks.next_within(MAX_REFERENCE_PAGES, Stream::References(parent), PAGE_SIZE)
    }));

    let known = recovery.known_seeds();
    let last_seen = outstanding.iter().filter_map(|parent| known.get(parent).copied());
    let issues = last_seen.map(|issue| issue.0);
    query.numbers.extend(unconfirmed(&survey.facts, issues.chain(suspects().map(|it| it.0))));
    if let Some(mark) = recovery.creating_after {
        query.numbers.extend(unread(survey, mark..=mark.saturating_add(AFTER_LAST_CREATE)));
    }
    newest_numbers(survey, query)
}

/// Reads the unlisted numbers near the highest listed, and on until a margin of them is vacant.
fn newest_numbers(survey: &Survey<'_>, query: &mut Query) -> Result<(), Problem> {
    let newest = [Stream::NewestIssues, Stream::NewestPulls];
    let pages: Vec<_> = newest
        .into_iter()
        .filter_map(|it| survey.walks.next_within(1, it, NEWEST_PAGE_SIZE))
        .collect();
    if !pages.is_empty() {
        query.pages.extend(pages);
        return Ok(());
    }
    let listed = survey.walks.highest_listed;
    let found = survey.facts.highest_number().max(listed);
    if found - listed > MAX_UNLISTED {
        return Err(Problem::ListsInconsistent);
    }
    query
        .numbers
        .extend(unread(survey, listed.saturating_sub(MARGIN)..=found.saturating_add(MARGIN)));
    Ok(())
}

/// Those of `numbers` that no route has shown.
fn unread(survey: &Survey<'_>, numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    unconfirmed(&survey.facts, numbers.filter(|&number| survey.facts.route_to(number).is_none()))
}
