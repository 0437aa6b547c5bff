//! How the seeds stand once a run's writes are made: what to store, and what to say.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::brief::Briefing;
use super::census::Census;
use super::lineage::{Lineage, Offspring, serving_issues, whereabouts};
use super::memory::{MAX_REMEMBERED_SEEDS, MAX_UNLABELLED};
use super::queue::Spawn;
use super::{Context, Gate, Memory, OpenSeeds, OptIn, Survey, approval, diagnostics, ignored};
use crate::diagnostic::Diagnostic;
use crate::model::{
    Author, Issue, IssueNumber, IssueState, Label, Marks, PullNumber, RepositoryName, SeedMarker,
    Time, Whereabouts,
};
use crate::reading::{Facts, Reading};

/// How far a run's writes have got. Repairs are taken to succeed unless they are listed here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Labels for which no time was left.
    pub untried: Vec<IssueNumber>,
    /// Labels that an issue did not take.
    pub refused: Vec<IssueNumber>,
    /// Markers that could not be put back.
    pub unmarked: Vec<IssueNumber>,
    pub created: Vec<(PullNumber, IssueNumber)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ParentStatus {
    /// It had a seed before this run.
    Served,
    /// This run created its seed.
    Spawned,
    /// Its seed is next, and was not created.
    Due,
    /// It was approved, or `max-open-seeds` holds it back. A later run creates its seed.
    Queued,
    /// It has no seed, and the gate is shut.
    Withheld,
    /// It has no seed, and the backlog is too large.
    Refused,
    /// An issue may be its seed, and a maintainer has to say.
    Doubtful,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub gate: Gate,
    pub open: OpenSeeds,
    /// The issues that get the label in this run.
    pub labelled: Vec<IssueNumber>,
    /// In merge order. Served parents are among them only if all were read.
    pub parents: Vec<(PullNumber, ParentStatus, Option<IssueNumber>)>,
    /// For the next run.
    pub memory: Memory,
    /// More issues are due their label than the memory holds.
    pub needs_sweep: bool,
    /// The waiting parents that are not queued.
    pub(super) new: Vec<PullNumber>,
    is_refused: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Standing {
    pub fn after(
        survey: &Survey,
        progress: &Progress,
        reading: &Reading,
        context: &Context<'_>,
    ) -> Self {
        let (stored, decision) = (context.memory, &survey.decision);
        let unlabelled =
            [&progress.untried[..], &survey.repairs.deferred, &progress.refused].concat();
        let labelled = survey.repairs.labels.iter().filter(|it| !unlabelled.contains(it));
        let labelled = labelled.copied().collect_vec();
        let facts = with_writes(reading, survey, &labelled, progress, context.now);
        let created = progress.created.iter().map(|(_, seed)| seed);
        let open = OpenSeeds::of(reading).and(labelled.iter().chain(created), &facts);

        let lineage = survey.lineage.as_ref().map(|_| Lineage::trace(reading, &facts, context));
        let census = match &lineage {
            Some(lineage) => Census::take(reading, &facts, lineage, context),
            None => stored.census.clone(),
        };
        let is_waiting = |parent: &PullNumber| !progress.created.iter().any(|(it, _)| it == parent);
        let to_create = survey.to_create(reading, context);
        let (ignored_markers, newly_ignored) = ignored::update(&stored.ignored_markers, &facts);
        let has_unreadable_brief = decision
            .batch()
            .iter()
            .any(|&it| is_waiting(&it) && Briefing::of(reading, it).is_unreadable);

        let memory = Memory {
            unlabelled: unlabelled.iter().copied().take(MAX_UNLABELLED).collect(),
            seeds: seeds_to_remember(stored, reading, &facts, &open),
            transferred: transfers_to_remember(stored, lineage.as_ref()),
            creating_after: match to_create.len() {
                0 => stored.creating_after,
                planned if planned == progress.created.len() => None,
                _ => Some(reading.facts.highest_number()),
            },
            queue: decision.queued.iter().copied().filter(is_waiting).collect(),
            briefs_unreadable_since: has_unreadable_brief
                .then(|| stored.briefs_unreadable_since.unwrap_or(context.now)),
            ignored_markers,
            ignored_briefs: ignored_briefs(stored, &to_create, progress, &open),
            census: census.clone().bounded(),
        };

        let mut diagnostics = Vec::new();
        if let OptIn::Garbled(value) = &context.settings.opt_in {
            diagnostics.push(diagnostics::opt_in_ignored(value));
        }
        diagnostics.extend(diagnostics::marker_ignored(&newly_ignored));
        diagnostics.extend(diagnostics::labels_deferred(unlabelled.len() - progress.refused.len()));
        diagnostics.extend(diagnostics::of_census(&census, &stored.census, context.settings.since));
        diagnostics.extend(diagnostics::of_batch(survey, reading, &to_create));
        Self {
            gate: survey.gate,
            open,
            labelled,
            parents: parents(survey, lineage, &census, progress),
            needs_sweep: unlabelled.len() > MAX_UNLABELLED,
            new: decision.new.iter().copied().filter(is_waiting).collect(),
            is_refused: decision.spawn == Spawn::Refused,
            memory,
            diagnostics,
        }
    }

    /// For when this run leaves changes unread that the next one's scan will not show.
    pub fn expire_census(&mut self) {
        self.memory.census.expire();
    }

    /// `ledger_url` is where the box is, if this run has stored the ledger or had no need to.
    pub fn diagnostics(
        &self,
        repository: &RepositoryName,
        ledger_url: Option<&str>,
    ) -> Vec<Diagnostic> {
        let has_box = approval::offer(&self.new, self.memory.queue.len()).is_some();
        let refusal = self
            .is_refused
            .then(|| diagnostics::backlog_too_large(&self.new, repository, has_box, ledger_url));
        self.diagnostics.iter().cloned().chain(refusal).collect()
    }
}

/// The facts as the next run will find them.
fn with_writes(
    reading: &Reading,
    survey: &Survey,
    labelled: &[IssueNumber],
    progress: &Progress,
    now: Time,
) -> Facts {
    let mut facts = reading.facts.clone();
    let mut amend = |number, change: &dyn Fn(&mut Issue)| {
        if let Some(mut issue) = facts.issue(number).cloned() {
            change(&mut issue);
            facts.assume(Issue { updated_at: now, ..issue });
        }
    };
    for &issue in labelled {
        amend(issue, &|issue| issue.labels.add(Label::Seed));
    }
    for &(parent, seed) in &survey.repairs.markers {
        if !progress.unmarked.contains(&seed) {
            amend(seed, &|seed| seed.marks.parents.push(parent));
        }
    }
    for &(parent, number) in &progress.created {
        facts.assume(Issue {
            number,
            state: IssueState::Open,
            updated_at: now,
            author: Author { is_ours: true, ..Author::default() },
            labels: [Label::Seed.name()].into_iter().collect(),
            marks: Marks { seed: Some(SeedMarker::Generated), parents: vec![parent] },
            named_in_title: None,
            ledger_body: None,
        });
    }
    facts
}

/// Open seeds come first, since those are the ones that get edited and transferred.
fn seeds_to_remember(
    stored: &Memory,
    reading: &Reading,
    facts: &Facts,
    open: &OpenSeeds,
) -> Vec<(PullNumber, IssueNumber)> {
    // Under a personal token, remembering the owner's own issue would make it ours to mend.
    let is_worth_it = |Issue { author, marks, .. }: &Issue| {
        author.is_bot || if author.is_ours { marks.are_generated() } else { author.is_trusted() }
    };
    let mut known: HashMap<_, _> = stored.known_seeds();
    known.retain(|_, &mut seed| {
        matches!(whereabouts(reading, seed), None | Some(Whereabouts::Here))
    });
    let serving = serving_issues(facts).into_iter().filter(|(_, seed)| is_worth_it(seed));
    for (parent, seed) in serving {
        // Of two seeds for one parent, a partial reading may show either.
        let is_current = |it: &IssueNumber| {
            facts.issue(*it).map_or(!facts.is_vacant(it.0), |it| it.marks.parents.contains(&parent))
        };
        if !known.get(&parent).is_some_and(is_current) {
            known.insert(parent, seed.number);
        }
    }
    let rank = |&(parent, seed): &(_, _)| Reverse((open.known.contains(&seed), seed, parent));
    let kept = known.into_iter().sorted_by_key(rank).take(MAX_REMEMBERED_SEEDS);
    kept.sorted_by_key(|&(parent, seed)| Reverse((seed, parent))).collect()
}

fn transfers_to_remember(
    stored: &Memory,
    lineage: Option<&Lineage>,
) -> Vec<(PullNumber, IssueNumber)> {
    let found = lineage.into_iter().flat_map(|lineage| lineage.pairs(Offspring::Transferred));
    stored.transferred.iter().copied().chain(found).unique().tail(MAX_REMEMBERED_SEEDS).collect()
}

fn ignored_briefs(
    stored: &Memory,
    to_create: &[(PullNumber, Briefing)],
    progress: &Progress,
    open: &OpenSeeds,
) -> Vec<(PullNumber, IssueNumber)> {
    let had_one = |parent| {
        to_create.iter().any(|(it, briefing)| *it == parent && briefing.has_untrusted_brief)
    };
    let new = progress.created.iter().filter(|&&(parent, _)| had_one(parent));
    let all = stored.ignored_briefs.iter().chain(new).copied();
    all.filter(|(_, seed)| open.known.contains(seed)).tail(MAX_REMEMBERED_SEEDS).collect()
}

fn parents(
    survey: &Survey,
    lineage: Option<Lineage>,
    census: &Census,
    progress: &Progress,
) -> Vec<(PullNumber, ParentStatus, Option<IssueNumber>)> {
    let decision = &survey.decision;
    let status = |parent, offspring| match (offspring, &decision.spawn) {
        (Offspring::Served(seed), _) if progress.created.contains(&(parent, seed)) => {
            ParentStatus::Spawned
        }
        (Offspring::Doubtful(_), _) => ParentStatus::Doubtful,
        (Offspring::Missing, _) if decision.batch().contains(&parent) => ParentStatus::Due,
        (Offspring::Missing, Spawn::Withheld) => ParentStatus::Withheld,
        (Offspring::Missing, _) if decision.queued.contains(&parent) => ParentStatus::Queued,
        (Offspring::Missing, Spawn::Refused) => ParentStatus::Refused,
        (Offspring::Missing, Spawn::Create(_)) => ParentStatus::Due,
        _ => ParentStatus::Served,
    };
    let unserved = || {
        let doubtful =
            census.doubtful.iter().map(|&(parent, seed)| (parent, Offspring::Doubtful(seed)));
        doubtful.chain(census.waiting.iter().map(|&parent| (parent, Offspring::Missing))).collect()
    };
    let all = lineage.map_or_else(unserved, |lineage| lineage.parents).into_iter();
    all.map(|(parent, offspring)| (parent, status(parent, offspring), offspring.seed())).collect()
}
