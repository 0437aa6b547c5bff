//! What a run did or would do, as plain data. It is the package's public JSON.

mod outcome;
mod render;
mod writes;

use std::collections::BTreeMap;

use serde::Serialize;

pub use self::outcome::Outcome;
pub use self::writes::{WriteKind, WriteReport, WriteStatus};
use crate::diagnostic::{Diagnostic, Severity};
use crate::ledger::{Mode, State};
use crate::model::{Event, IssueNumber, PullNumber};
use crate::outcomes::OutcomesReport;
use crate::seeds::{Gate, ParentReport, ParentStatus};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Whether nothing was written, by request.
    pub dry_run: bool,
    /// In the order in which they are performed.
    pub writes: Vec<WriteReport>,
    /// Each merged `growth:spawn` pull request, in merge order. Only a preview is sure to list
    /// those that are served.
    pub parents: Vec<ParentReport>,
    /// Absent if the run stopped before it had a plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ledger: Option<LedgerReport>,
    /// What became of the seeds. Absent if that has never been read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcomes: Option<OutcomesReport>,
    /// The same in Markdown, as the ledger words it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcomes_text: Option<String>,
    /// What was skipped or refused, and why.
    pub diagnostics: Vec<Diagnostic>,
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
    /// How to open the gate, if it is shut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate_advice: Option<String>,
    /// How many events of each kind this run counts.
    #[cfg_attr(target_family = "wasm", tsify(type = "Record<string, number>"))]
    pub events: BTreeMap<String, usize>,
    /// Which openings, closings and merges are among them.
    #[serde(skip)]
    pub dated_events: Vec<Event>,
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
impl From<Vec<Diagnostic>> for Report {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, ..Self::default() }
    }
}

impl Report {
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
