//! What a run did or would do, as plain data. It is the package's public JSON.

mod outcome;
mod render;
pub(crate) mod wording;
mod writes;

use std::collections::BTreeMap;

pub use crate::diagnostic::{Diagnostic, Severity};
pub use outcome::Outcome;
use serde::Serialize;
pub use writes::{WriteKind, WriteReport, WriteStatus};

use crate::ledger::{Mode, State};
use crate::model::{IssueNumber, PullNumber};
use crate::problem::Problem;
use crate::reading::Snapshot;
use crate::run::apply::Status;
use crate::run::plan::{Plan, Write};
use crate::seeds::descendants::{Offspring, Spawn};
use crate::seeds::gate::Gate;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Whether nothing was written, by request.
    pub dry_run: bool,
    /// In the order in which they are performed.
    pub writes: Vec<WriteReport>,
    /// Each merged `growth:spawn` pull request, in merge order.
    pub parents: Vec<ParentReport>,
    /// Absent if the run stopped before it had a plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ledger: Option<LedgerReport>,
    /// What was skipped or refused, and why.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ParentReport {
    pub pull: PullNumber,
    pub status: ParentStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<IssueNumber>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ParentStatus {
    /// It had a seed before this run.
    Served,
    /// This run created its seed.
    Spawned,
    /// Its seed is planned, and was not created.
    Due,
    /// It has no seed, and the gate is shut.
    Withheld,
    /// It has no seed, and the backlog is too large.
    Refused,
    /// Its seed has lost the label or the marker.
    Damaged,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LedgerReport {
    /// Absent while there is no ledger.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub issue: Option<IssueNumber>,
    pub mode: Mode,
    pub mode_reason: String,
    pub gate: Gate,
    /// How many events of each kind this run counts.
    #[cfg_attr(target_family = "wasm", tsify(type = "Record<string, number>"))]
    pub events: BTreeMap<String, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Figures>,
    pub after: Figures,
    /// The ledger's Markdown as of this run, whether or not it needs writing.
    pub body: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub credit: f64,
    pub review_load: f64,
    pub total_events: u64,
    #[cfg_attr(target_family = "wasm", tsify(type = "Record<string, number>"))]
    pub counts: BTreeMap<String, u64>,
}

impl From<&State> for Figures {
    fn from(state: &State) -> Self {
        let State { credit, review_load, total_events, .. } = *state;
        Self { credit, review_load, total_events, counts: state.counts.clone() }
    }
}

/// The report of a run that could not start.
impl From<Vec<Problem>> for Report {
    fn from(problems: Vec<Problem>) -> Self {
        Self { diagnostics: problems.iter().map(Diagnostic::from).collect(), ..Self::default() }
    }
}

impl Report {
    pub(crate) fn new(may_write: bool) -> Self {
        Self { dry_run: !may_write, ..Self::default() }
    }

    pub(crate) fn note(&mut self, problem: &Problem) {
        self.diagnostics.push(problem.into());
    }

    pub(crate) fn describe(&mut self, snapshot: &Snapshot, plan: &Plan, log: &[(Write, Status)]) {
        self.writes = log.iter().map(|(write, status)| WriteReport::new(write, *status)).collect();
        let parents = snapshot.lineage.parents.iter();
        self.parents = parents.map(|&(pull, seed)| self.parent(pull, seed, &plan.spawn)).collect();

        let mut events = BTreeMap::new();
        for (_, kind) in &plan.entry.events {
            *events.entry(kind.key().to_owned()).or_default() += 1;
        }
        let ledger = snapshot.ledger.as_ref();
        self.ledger = Some(LedgerReport {
            issue: ledger
                .map(|it| it.issue)
                .or(self.done(WriteKind::CreateLedger).first().copied()),
            mode: plan.entry.mode.mode(),
            mode_reason: plan.entry.mode.to_string(),
            gate: snapshot.gate,
            events,
            before: ledger.map(|ledger| Figures::from(&ledger.state)),
            after: Figures::from(&plan.entry.state),
            body: plan.entry.body.text.clone(),
        });
    }

    fn parent(&self, pull: PullNumber, offspring: Offspring, spawn: &Spawn) -> ParentReport {
        let created = || self.writes.iter().find(|write| write.parent == Some(pull))?.issue;
        let (status, seed) = match (offspring, spawn) {
            (Offspring::Served { seed, .. }, _) => (ParentStatus::Served, Some(seed)),
            (Offspring::Damaged(seed), _) => (ParentStatus::Damaged, Some(seed.issue)),
            (Offspring::Missing, Spawn::Withheld) => (ParentStatus::Withheld, None),
            (Offspring::Missing, Spawn::Refused) => (ParentStatus::Refused, None),
            (Offspring::Missing, Spawn::Create(_)) => match created() {
                Some(seed) => (ParentStatus::Spawned, Some(seed)),
                None => (ParentStatus::Due, None),
            },
        };
        ParentReport { pull, status, seed }
    }

    pub fn has_failed(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The issues to which a write of this kind was done.
    pub fn done(&self, kind: WriteKind) -> Vec<IssueNumber> {
        let done =
            self.writes.iter().filter(|it| it.kind == kind && it.status == WriteStatus::Done);
        done.filter_map(|write| write.issue).collect()
    }

    /// The parents that are still outstanding after this run.
    pub fn backlog(&self) -> Vec<PullNumber> {
        let has_seed = |status| matches!(status, ParentStatus::Served | ParentStatus::Spawned);
        self.parents.iter().filter(|it| !has_seed(it.status)).map(|parent| parent.pull).collect()
    }
}
