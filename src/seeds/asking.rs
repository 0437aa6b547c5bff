//! What the seeds' rules ask to read. An ordinary run reads two totals and the open seeds; only one
//! that is about to create or refuse pays to confirm that a seed is really missing.

use super::brief::Briefing;
use super::lineage::{Lineage, Offspring};
use super::{Context, Survey, gate, lists};
use crate::diagnostic::Diagnostic;
use crate::reading::confirm::{self, Reach};
use crate::reading::{Extent, Need, Round};
use crate::remote::{Ask, List, PAGE_SIZE, Shape};

const MENTIONS: Extent = Extent::first(500);

/// Each takes a request, and those of a round are sent at once.
const WHEREABOUTS_PER_ROUND: usize = 5;

pub fn ask_every_run(round: &mut Round<'_>) -> bool {
    let (reading, facts) = (round.reading, &round.reading.facts);
    let settled = [
        gate::protection(reading).is_none_or(|ask| round.ask(ask, Need::Essential)),
        round.walk(&lists::open_seeds(facts), Extent::first(PAGE_SIZE), Need::Essential),
        // Only for their totals.
        round.walk(&lists::seeds(facts, Shape::Number).into(), Extent::first(1), Need::Helpful),
        round.walk(&lists::parents(facts, Shape::Number), Extent::first(1), Need::Helpful),
    ];
    !settled.contains(&false)
}

/// Confirming waits until `is_rest_read`, since anything that turns up can change what to confirm.
pub fn ask(
    round: &mut Round<'_>,
    context: &Context<'_>,
    is_rest_read: bool,
) -> Result<bool, Diagnostic> {
    let (reading, facts, memory) = (round.reading, &round.reading.facts, context.memory);
    let is_leftover_read = round.confirm(memory.unlabelled.iter().map(|it| it.0), Need::Essential);
    if Survey::from_census(reading, context).is_some() {
        return Ok(is_leftover_read);
    }
    // A deleted issue shows in no list.
    let ignored = memory.ignored_markers.iter().filter(|it| it.is_open && context.is_thorough);
    let settled = [
        round.walk(&lists::seeds(facts, Shape::Facts).into(), Extent::WHOLE, Need::Essential),
        round.walk(&lists::parents(facts, Shape::Merge), Extent::WHOLE, Need::Essential),
        round.confirm(ignored.map(|marker| marker.issue.0), Need::Spare),
    ];
    if settled.contains(&false) || !is_leftover_read || !is_rest_read {
        return Ok(false);
    }
    let survey = Survey::from_lists(reading, context);
    let lineage = survey.lineage.as_ref();
    if !lineage.is_none_or(|lineage| ask_for_remembered(round, lineage, context)) {
        return Ok(false);
    }
    confirm_missing(round, &survey, context)
}

/// What the ledger remembers and the lists do not show is read by number before it is believed gone.
fn ask_for_remembered(round: &mut Round<'_>, lineage: &Lineage, context: &Context<'_>) -> bool {
    let (facts, memory) = (&round.reading.facts, context.memory);
    let known = memory.known_seeds();
    let unserved = lineage.parents.iter().filter(|(_, offspring)| {
        matches!(offspring, Offspring::Missing | Offspring::Damaged(_) | Offspring::Doubtful(_))
    });
    let seeds: Vec<_> = unserved.filter_map(|(parent, _)| known.get(parent).copied()).collect();
    let is_listed = |queued| lineage.parents.iter().any(|&(parent, _)| parent == queued);
    let queued = memory.queue.iter().chain(&context.approved).filter(|&&it| !is_listed(it));
    let numbers = seeds.iter().map(|seed| seed.0).chain(queued.map(|parent| parent.0));
    let is_read = round.confirm(numbers, Need::Essential);

    let gone = seeds.into_iter().filter(|seed| facts.is_vacant(seed.0));
    let open_questions = gone.filter(|&seed| !round.ask(Ask::Whereabouts(seed), Need::Essential));
    open_questions.take(WHEREABOUTS_PER_ROUND).count() == 0 && is_read
}

/// Lists lag and omit, and a create cannot be taken back. So a parent counts as having no seed only
/// once its own mentions and the newest numbers show none either.
fn confirm_missing(
    round: &mut Round<'_>,
    survey: &Survey,
    context: &Context<'_>,
) -> Result<bool, Diagnostic> {
    let parents = survey.decision.rests_on();
    if parents.is_empty() {
        return Ok(true);
    }
    for &parent in parents {
        round.walk(&List::Mentions(parent).into(), MENTIONS, Need::Essential);
    }
    round.confirm(parents.iter().map(|parent| parent.0), Need::Essential);
    for &parent in survey.decision.batch() {
        Briefing::ask(round, parent);
        round.ask(Ask::Guide, Need::Helpful);
    }
    if let Some(mark) = context.memory.creating_after {
        confirm::past(round, mark);
    }
    confirm::newest_numbers(
        round,
        if context.is_memory_current { Reach::Near } else { Reach::Wide },
    )
}
