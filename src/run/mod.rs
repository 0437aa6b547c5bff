//! One pass: observe, plan, apply. Every interface runs this loop.

mod apply;
mod describe;
mod diagnostics;
mod job;
mod observe;
mod plan;

use self::apply::Applier;
pub use self::job::{Caller, Config, DEFAULT_SERVER_URL, Job};
use self::observe::Snapshot;
use self::plan::Planner;
use crate::diagnostic::{Blame, Diagnostic, Severity};
use crate::guard;
use crate::model::WorkflowFile;
use crate::reading::{Reading, Round};
use crate::remote::{Ask, Remote, Reply, Retrying};
use crate::report::Report;

/// Brings the repository behind `remote` to where the contract wants it, and says what happened.
pub async fn run(remote: &mut dyn Remote, job: &Job) -> Report {
    let mut report = Report { dry_run: !job.may_write(), ..Report::default() };
    if let Err(diagnostic) = converge(&mut Retrying::new(remote), job, &mut report).await {
        report.diagnostics.push(diagnostic);
    }
    // Whoever paused the Action should not get a failure every hour. A preview says what a run
    // would refuse, so it keeps its errors.
    if job.config.dry_run && !job.is_preview {
        for refusal in report.diagnostics.iter_mut().filter(|it| it.blame == Blame::Repository) {
            refusal.severity = refusal.severity.min(Severity::Warning);
        }
    }
    report
}

async fn converge(
    remote: &mut Retrying<'_>,
    job: &Job,
    report: &mut Report,
) -> Result<(), Diagnostic> {
    let mut reading = Reading::default();
    let ask_first = |round: &mut Round<'_>| {
        observe::ask_first(round, job);
        Ok(())
    };
    reading.read(remote, ask_first).await?;
    let now = remote.now();
    diagnostics::check_writable(&reading.overview)?;
    report.diagnostics.extend(guard_diagnostics(job, &reading));
    if report.has_failed() {
        return Ok(());
    }
    reading.read(remote, |round| observe::ask_rest(round, job, now)).await?;

    let planner = Planner::new(Snapshot::of(&reading, job, now)?);
    let mut applier = Applier::new(remote, &reading.facts, now, job.may_write());
    // A fault in the ledger must stop the run before any write.
    let mut plan = planner.plan(&applier.progress)?;
    // Labels before the ledger: the watermark may only pass work that is done or queued.
    applier.apply(planner.repairs()).await;
    if applier.has_fallen_short() {
        plan = planner.plan(&applier.progress)?;
    }
    // The ledger before new seeds: it says where to look for them, should this run die.
    applier.apply(planner.ledger_writes(&plan)).await;
    let is_ledger_current = applier.is_going_on();
    applier.apply(planner.new_seeds()).await;

    let ledger = planner.snapshot.ledger.as_ref().map(|it| it.issue).or(applier.created_ledger);
    if let Some(ledger) = ledger.filter(|_| !applier.progress.created.is_empty()) {
        plan = planner.plan(&applier.progress)?;
        applier.record_seeds(ledger, &plan.entry.body).await;
    }
    describe::fill(report, &planner, &plan, applier, ledger.map(|it| (it, is_ledger_current)));
    Ok(())
}

fn guard_diagnostics(job: &Job, reading: &Reading) -> Vec<Diagnostic> {
    let found = match &job.caller {
        Caller::Workflow(workflow) => match reading.reply(&Ask::WorkflowFile(workflow.clone())) {
            Some(Reply::WorkflowFile(file)) => guard::check(workflow, file),
            _ => guard::check(workflow, &WorkflowFile::Unavailable),
        },
        Caller::Previewed(workflow, file) => guard::check(workflow, file),
        Caller::UnknownWorkflow => vec![guard::unnamed_workflow()],
        Caller::Person => Vec::new(),
    };
    // A dry run is no writer, so an unsafe workflow is only reported.
    let ceiling = if job.config.dry_run { Severity::Warning } else { Severity::Error };
    found.into_iter().map(|diagnostic| diagnostic.at_most(ceiling)).collect()
}
