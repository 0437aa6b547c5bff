//! How the seeds stand once a run's writes are made: what to store, and what to say.

use itertools::Itertools;

use super::brief::Briefing;
use super::census::Census;
use super::lineage::Lineage;
use super::memory::MAX_UNLABELLED;
use super::progress::facts_after;
use super::queue::Spawn;
use super::{
    Context, Gate, Memory, OpenSeeds, OptIn, ParentReport, Progress, Survey, approval, diagnostics,
    ignored, remembering, status,
};
use crate::diagnostic::Diagnostic;
use crate::model::{IssueNumber, PullNumber, RepositoryName};
use crate::reading::Reading;

#[derive(Clone, Debug)]
pub struct Standing {
    pub gate: Gate,
    pub open: OpenSeeds,
    /// The issues that get the label in this run.
    pub labelled: Vec<IssueNumber>,
    /// In merge order. Served parents are among them only if all were read.
    pub parents: Vec<ParentReport>,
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
        let facts = facts_after(reading, survey, &labelled, progress, context.now);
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
            seeds: remembering::seeds(stored, reading, &facts, &open),
            transferred: remembering::transfers(stored, lineage.as_ref()),
            creating_after: match to_create.len() {
                0 => stored.creating_after,
                planned if planned == progress.created.len() => None,
                _ => Some(reading.facts.highest_number()),
            },
            queue: decision.queued.iter().copied().filter(is_waiting).collect(),
            briefs_unreadable_since: has_unreadable_brief
                .then(|| stored.briefs_unreadable_since.unwrap_or(context.now)),
            ignored_markers,
            ignored_briefs: remembering::ignored_briefs(stored, &to_create, progress, &open),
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
            parents: status::of_parents(survey, lineage, &census, progress),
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
