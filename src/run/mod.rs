//! One pass: observe, plan, apply. Every interface runs this loop.

pub(crate) mod apply;
pub mod job;
pub(crate) mod plan;

use crate::guard;
use crate::host::inputs::OptIn;
use crate::model::Overview;
use crate::problem::Problem;
use crate::reading::Survey;
use crate::remote::Remote;
use crate::remote::retrying::Retrying;
use crate::report::{Diagnostic, Report, Severity};
use crate::run::apply::Applier;
use crate::run::job::{Caller, Job};
use crate::run::plan::{Setbacks, plan};

/// Brings the repository behind `remote` to where the contract wants it, and says what happened.
pub async fn run(remote: &mut dyn Remote, job: &Job) -> Report {
    let mut report = Report::new(job.may_write());
    if let OptIn::Garbled(value) = &job.config.opt_in {
        report.note(&Problem::OptInIgnored(value.clone()));
    }
    if let Err(problem) = converge(&mut Retrying::new(remote), job, &mut report).await {
        report.note(&problem);
    }
    report
}

async fn converge(link: &mut Retrying<'_>, job: &Job, report: &mut Report) -> Result<(), Problem> {
    let survey = Survey::begin(link, job).await?;
    check_writable(survey.overview())?;
    report.diagnostics.extend(guard_diagnostics(job, survey.overview()));
    if report.has_failed() {
        return Ok(());
    }

    let snapshot = survey.complete(link).await?;
    let mut planned = plan(&snapshot, job, &Setbacks::default())?;
    let mut applier = Applier::new(link, &snapshot.facts, job.may_write());
    applier.apply(&planned.labelling).await;
    if applier.setbacks != Setbacks::default() {
        // The ledger has to queue those labels, and must not count them as seeds.
        planned = plan(&snapshot, job, &applier.setbacks)?;
    }
    applier.apply(&planned.recording).await;

    report.describe(&snapshot, &planned, &applier.log);
    for problem in planned.problems.iter().chain(&applier.problems) {
        report.note(problem);
    }
    Ok(())
}

fn check_writable(overview: &Overview) -> Result<(), Problem> {
    match overview {
        Overview { is_archived: true, .. } => Err(Problem::RepositoryArchived),
        Overview { has_issues: false, .. } => Err(Problem::IssuesDisabled),
        Overview { .. } => Ok(()),
    }
}

fn guard_diagnostics(job: &Job, overview: &Overview) -> Vec<Diagnostic> {
    let found = match &job.caller {
        Caller::Workflow(workflow) => guard::check(workflow, &overview.workflow),
        Caller::UnknownWorkflow => vec![guard::unnamed_workflow()],
        Caller::Person => Vec::new(),
    };
    // A dry run is no writer, so an unsafe workflow is only reported.
    let ceiling = if job.config.dry_run { Severity::Warning } else { Severity::Error };
    found.into_iter().map(|diagnostic| diagnostic.at_most(ceiling)).collect()
}
