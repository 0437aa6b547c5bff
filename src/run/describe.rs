//! Puts what a run planned and did into its report.

use itertools::Itertools;

use super::apply::{Applier, Status};
use super::observe::Snapshot;
use super::plan::{Plan, Planner, Write};
use crate::model::{IssueNumber, Label};
use crate::outcomes;
use crate::reading::Facts;
use crate::remote::NewIssue;
use crate::report::{Figures, LedgerReport, Report, WriteKind, WriteReport, WriteStatus};

/// `ledger` is its number, and whether it shows what this run planned for it.
pub fn fill(
    report: &mut Report,
    planner: &Planner<'_>,
    Plan { seeds, outcomes, entry }: &Plan,
    applier: Applier<'_, '_>,
    ledger: Option<(IssueNumber, bool)>,
) {
    let Snapshot { reading, job, now, .. } = planner.snapshot;
    let log = applier.log.iter();
    report.writes =
        log.map(|(write, status)| write_report(write, *status, &reading.facts)).collect();
    report.parents.clone_from(&seeds.parents);
    report.ledger = Some(LedgerReport {
        issue: ledger.map(|(issue, _)| issue),
        mode: entry.mode.mode(),
        mode_reason: entry.mode.to_string(),
        gate: seeds.gate,
        gate_advice: seeds.gate.advice(),
        events: entry
            .events
            .in_order(now)
            .iter()
            .map(|(_, kind)| kind.key().to_owned())
            .counts()
            .into_iter()
            .collect(),
        dated_events: entry.events.dated.clone(),
        before: planner.snapshot.ledger.as_ref().map(|ledger| Figures::from(&ledger.state)),
        after: Figures::from(&entry.state),
        body: entry.body.clone(),
    });
    report.outcomes = outcomes.totals();
    report.outcomes_text = outcomes::Section { outcomes, as_of: entry.state.updated_at }.all();

    // A preview speaks for the real run, which would put the box in the ledger.
    let shown =
        ledger.filter(|&(_, is_current)| is_current || job.is_preview || entry.reason.is_none());
    let ledger_url = shown.map(|(issue, _)| format!("{}/issues/{}", job.repository_url(), issue.0));
    let diagnostics = (planner.coverage.diagnostics.iter().cloned())
        .chain(reading.diagnostics())
        .chain(outcomes.diagnostics(reading))
        .chain(entry.diagnostics.iter().cloned())
        .chain(seeds.diagnostics(&job.repository, ledger_url.as_deref()))
        .chain(applier.diagnostics);
    report.diagnostics.extend(diagnostics);
}

fn write_report(write: &Write, status: Status, facts: &Facts) -> WriteReport {
    let (status, created) = match status {
        Status::Planned => (WriteStatus::Planned, None),
        Status::Done => (WriteStatus::Done, None),
        Status::Created(issue) => (WriteStatus::Done, Some(issue)),
        Status::Skipped => (WriteStatus::Skipped, None),
        Status::Failed => (WriteStatus::Failed, None),
    };
    let plain = |kind, reason: &str| WriteReport {
        kind,
        status,
        description: write.to_string(),
        reason: reason.to_owned(),
        issue: created,
        parent: None,
        labels: Vec::new(),
        title: None,
        body: None,
    };
    let with_label = |report, label: Label, issue| WriteReport {
        labels: vec![label.to_string()],
        issue,
        ..report
    };
    let with_issue = |report, new: &NewIssue| WriteReport {
        title: Some(new.title.clone()),
        body: Some(new.body.clone()),
        labels: new.labels.clone(),
        ..report
    };
    match write {
        Write::CreateLabel(label) => {
            with_label(plain(WriteKind::CreateLabel, "the repository lacks it"), *label, None)
        }
        &Write::LabelSeed(issue) => {
            let reason = match facts.issue(issue) {
                Some(issue) if issue.author.is_trusted() => {
                    "a trusted author wrote the seed marker"
                }
                _ => "it is our own seed, and has lost the label",
            };
            with_label(plain(WriteKind::LabelSeed, reason), Label::Seed, Some(issue))
        }
        &Write::RestoreMarker(parent, seed) => WriteReport {
            issue: Some(seed),
            parent: Some(parent),
            ..plain(WriteKind::RestoreMarker, "it is our own seed, and an edit removed the marker")
        },
        Write::AdoptLedger(issue) => {
            let reason = "it has the ledger's title and state, and a trusted author";
            with_label(plain(WriteKind::AdoptLedger, reason), Label::Ledger, Some(*issue))
        }
        Write::CreateLedger(new) => {
            with_issue(plain(WriteKind::CreateLedger, "there is none to continue"), new)
        }
        Write::UpdateLedger(update, reason) => WriteReport {
            issue: Some(update.issue),
            body: Some(update.body.clone()),
            ..plain(WriteKind::UpdateLedger, &reason.to_string())
        },
        Write::CreateSeed(parent, new) => WriteReport {
            parent: Some(*parent),
            ..with_issue(plain(WriteKind::CreateSeed, "merged, opted in, no seed yet"), new)
        },
    }
}
