//! A preview says what the Action would do, so it takes its inputs from where the Action does:
//! ACE's step in a workflow.

mod diagnostics;
mod options;
mod repository;
mod step;

use std::slice;

pub use self::options::{InputValues, Options, faults_in};
pub use self::repository::session;
use self::step::Step;
use crate::diagnostic::Diagnostic;
use crate::host::inputs;
use crate::model::{Workflow, WorkflowFile};
use crate::run::{Caller, Config};

/// The job that the guard judges if no step of a workflow can be told to be ACE's.
const USUAL_JOB_ID: &str = "growth";

/// A workflow file, with the path by which messages name it.
#[derive(Clone, Debug)]
pub struct WorkflowText {
    pub path: String,
    pub text: String,
}

/// What the Action would be given.
#[derive(Debug)]
pub struct Preview {
    pub config: Config,
    pub caller: Caller,
    /// Where the preview may differ from a real run.
    pub caveats: Vec<Diagnostic>,
}

impl Preview {
    /// A run under the one workflow that was named, if any. `overrides` stand over its inputs.
    pub fn under(
        file: Option<&WorkflowText>,
        overrides: &InputValues,
    ) -> Result<Self, Vec<Diagnostic>> {
        let Some(file) = file else {
            let config = config(overrides, Vec::new())?;
            return Ok(Self { config, caller: Caller::Person, caveats: Vec::new() });
        };
        Self::new(slice::from_ref(file), overrides, file.caller(USUAL_JOB_ID))
    }

    /// A run under whichever of a repository's workflows runs ACE.
    pub fn among(files: &[WorkflowText], overrides: &InputValues) -> Result<Self, Vec<Diagnostic>> {
        Self::new(files, overrides, Caller::Person)
    }

    fn new(
        files: &[WorkflowText],
        overrides: &InputValues,
        caller_if_no_step: Caller,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut caveats = Vec::new();
        let Some(step) = Step::find(files, &mut caveats) else {
            return Ok(Self {
                config: config(overrides, Vec::new())?,
                caller: caller_if_no_step,
                caveats,
            });
        };
        let mut written = step.inputs_besides(overrides);
        written.values.extend(overrides.clone());
        caveats.append(&mut written.caveats);
        let caller = step.caller(files, &mut caveats);
        Ok(Self { config: config(&written.values, written.faults)?, caller, caveats })
    }
}

impl WorkflowText {
    fn caller(&self, job_id: &str) -> Caller {
        let Self { path, text } = self.clone();
        let workflow = Workflow { path, revision: "HEAD".to_owned(), job_id: job_id.to_owned() };
        Caller::Previewed(workflow, WorkflowFile::Text(text))
    }
}

/// Reports the `faults` found so far together with those of `values`, so one edit can mend all.
fn config(values: &InputValues, mut faults: Vec<Diagnostic>) -> Result<Config, Vec<Diagnostic>> {
    faults.extend(values.iter().flat_map(|(&input, value)| faults_in(input, value)));
    if faults.is_empty() { inputs::parse(&options::as_text(values)) } else { Err(faults) }
}
