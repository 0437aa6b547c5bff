//! A preview says what the Action would do, so it takes its inputs from where the Action does:
//! ACE's step in a workflow.

mod diagnostics;
mod options;
mod step;

pub use self::options::{InputValues, Options, faults_in};
use self::step::Step;
use crate::diagnostic::Diagnostic;
use crate::run::Config;

/// A workflow file, with the path by which messages name it.
#[derive(Clone, Debug)]
pub struct WorkflowText {
    pub path: String,
    pub text: String,
}

/// What the runner would name to the Action as its caller, and so what the guard judges.
#[derive(Clone, Debug)]
pub enum Calling<'a> {
    Job {
        file: &'a WorkflowText,
        id: String,
    },
    /// ACE's step is in a reusable workflow, which none of the files calls.
    Elsewhere,
    NoStep,
}

/// What the Action would be given.
#[derive(Debug)]
pub struct Preview<'a> {
    pub config: Config,
    pub caller: Calling<'a>,
    /// Where the preview may differ from a real run.
    pub caveats: Vec<Diagnostic>,
}

impl<'a> Preview<'a> {
    /// Takes the inputs of ACE's step in `workflows`, with `overrides` over them.
    pub fn new(
        workflows: &'a [WorkflowText],
        overrides: &InputValues,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut faults: Vec<_> =
            overrides.iter().flat_map(|(&input, value)| faults_in(input, value)).collect();
        let mut caveats = Vec::new();
        let step = Step::find(workflows, &mut caveats);
        let mut values = overrides.clone();
        if let Some(step) = &step {
            let written = step.inputs_besides(overrides);
            values.extend(written.values);
            faults.extend(written.faults);
            caveats.extend(written.caveats);
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let caller = step.map_or(Calling::NoStep, |step| step.caller(workflows, &mut caveats));
        Ok(Self { config: options::config(&values)?, caller, caveats })
    }
}
