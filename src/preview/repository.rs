//! A preview of a real repository. It reads the workflows first, and then runs without writing.

use super::{Options, Preview, WorkflowText, options};
use crate::diagnostic::Diagnostic;
use crate::github::Client;
use crate::host::coroutine::Coroutine;
use crate::host::{Environment, Session, Setup};
use crate::model::{Time, WorkflowFile};
use crate::remote::{Ask, Remote, Reply, Retrying};
use crate::report::Report;
use crate::run::{Job, run};

/// `now` is by the host's clock.
pub fn session(
    environment: &Environment,
    repository: &str,
    options: Options,
    now: Time,
) -> Session {
    let setup = environment.preview(repository, &options::as_text(&options.inputs));
    Coroutine::new(async move |port| match setup {
        Ok(Setup { job, endpoint }) => {
            let mut client = Client::new(port, endpoint, job.repository.clone(), now);
            plan(&mut client, job, &options).await.unwrap_or_else(Report::from)
        }
        Err(faults) => faults.into(),
    })
}

async fn plan(
    remote: &mut dyn Remote,
    job: Job,
    options: &Options,
) -> Result<Report, Vec<Diagnostic>> {
    let Preview { config, caller, mut caveats } = if let Some(text) = options.workflow.clone() {
        options.check_workflow().map_err(|fault| vec![fault])?;
        let file = WorkflowText { path: options.workflow_path().to_owned(), text };
        Preview::under(Some(&file), &options.inputs)?
    } else {
        let files = read_workflows(remote).await.map_err(|failure| vec![failure])?;
        Preview::among(&files, &options.inputs)?
    };
    let mut report = run(remote, &Job { caller, config, ..job }).await;
    report.diagnostics.append(&mut caveats);
    Ok(report)
}

/// The files on the default branch that GitHub takes for workflows.
async fn read_workflows(remote: &mut dyn Remote) -> Result<Vec<WorkflowText>, Diagnostic> {
    let replies = Retrying::new(remote).read_all(&[Ask::Workflows]).await;
    let replies = replies.map_err(|failure| failure.diagnose("read the workflows"))?;
    let Some(Reply::Workflows(files)) = replies.into_iter().next() else { return Ok(Vec::new()) };
    let workflows =
        files.into_iter().filter_map(|(path, file)| match (path.rsplit_once('.'), file) {
            (Some((_, "yml" | "yaml")), WorkflowFile::Text(text)) => {
                Some(WorkflowText { path, text })
            }
            _ => None,
        });
    Ok(workflows.collect())
}
