//! Finds ACE's step among a repository's workflows, and reads its inputs.

use serde_json::Value;
use strum::VariantArray;

use super::{InputValues, WorkflowText, diagnostics, faults_in};
use crate::diagnostic::Diagnostic;
use crate::guard::Place;
use crate::guard::jobs::{self, Job};
use crate::guard::yaml::{Document, Node};
use crate::host::inputs::Input;
use crate::run::Caller;

/// A step that runs ACE.
#[derive(Debug)]
pub struct Step<'a> {
    file: &'a WorkflowText,
    line: usize,
    job_id: String,
    is_dry_run: bool,
    /// Whether its workflow runs only when another one calls it.
    is_only_called: bool,
    with: Vec<Setting>,
}

/// One key under `with:`.
#[derive(Debug)]
struct Setting {
    name: String,
    line: usize,
    /// Absent for a list or a mapping, which GitHub refuses.
    text: Option<String>,
}

/// A step's inputs, sorted by what a preview can do with them.
#[derive(Debug, Default)]
pub struct WrittenInputs {
    pub values: InputValues,
    pub faults: Vec<Diagnostic>,
    pub caveats: Vec<Diagnostic>,
}

impl<'a> Step<'a> {
    /// The first step that lets ACE write, or else the first that runs it at all.
    pub fn find(workflows: &'a [WorkflowText], caveats: &mut Vec<Diagnostic>) -> Option<Self> {
        let mut steps: Vec<_> = workflows.iter().flat_map(Self::all_in).collect();
        if steps.iter().any(|step| !step.is_dry_run) {
            steps.retain(|step| !step.is_dry_run);
        }
        if steps.len() > 1 {
            let places: Vec<_> = steps.iter().map(|step| step.place(step.line)).collect();
            caveats.push(diagnostics::several_steps(&places));
        } else if steps.is_empty() {
            caveats.push(diagnostics::no_step(workflows));
        }
        steps.into_iter().next()
    }

    fn all_in(file: &'a WorkflowText) -> Vec<Self> {
        let Ok(document) = Document::parse(&file.text) else { return Vec::new() };
        let is_only_called = triggers(document.root()) == ["workflow_call"];
        let steps_of = |job: Job<'_>| -> Vec<Self> {
            let step = |node: Node<'_>| Self {
                file,
                line: node.line(),
                job_id: job.id.to_owned(),
                is_dry_run: jobs::is_dry_run(node),
                is_only_called,
                with: settings(node),
            };
            job.ace_steps().map(step).collect()
        };
        Job::all(document.root()).flat_map(steps_of).collect()
    }

    pub fn inputs_besides(&self, overrides: &InputValues) -> WrittenInputs {
        let mut inputs = WrittenInputs::default();
        for Setting { name, line, text } in &self.with {
            let place = self.place(*line);
            let is_named = |input: &&Input| name.eq_ignore_ascii_case((**input).into());
            match (Input::VARIANTS.iter().find(is_named), text) {
                (None, _) if name.eq_ignore_ascii_case("github-token") => {}
                (None, _) => inputs.caveats.push(diagnostics::no_such_input(place, name)),
                (Some(input), _) if overrides.contains_key(input) => {}
                (Some(&input), None) => {
                    inputs.faults.push(diagnostics::at(place, diagnostics::not_text(input)));
                }
                (Some(&input), Some(text)) if text.contains("${{") => {
                    inputs.caveats.push(diagnostics::expression(place, input, text));
                }
                (Some(&input), Some(text)) => {
                    let value = Value::from(text.as_str());
                    let faults = faults_in(input, &value);
                    if faults.is_empty() {
                        inputs.values.insert(input, value);
                    }
                    inputs.faults.extend(faults.into_iter().map(|it| diagnostics::at(place, it)));
                }
            }
        }
        inputs
    }

    /// For a step of a reusable workflow, the runner names the file that calls it.
    pub fn caller(&self, workflows: &[WorkflowText], caveats: &mut Vec<Diagnostic>) -> Caller {
        if !self.is_only_called {
            return self.file.caller(&self.job_id);
        }
        let Some(file) = workflows.iter().find(|file| calls(file, &self.file.path)) else {
            caveats.push(diagnostics::caller_unseen(&self.file.path));
            return Caller::Person;
        };
        file.caller(&self.job_id)
    }

    fn place(&self, line: usize) -> Place<'a> {
        Place { path: &self.file.path, line }
    }
}

fn settings(step: Node<'_>) -> Vec<Setting> {
    let entries = step.get("with").into_iter().flat_map(Node::entries);
    let setting = |(name, value): (&str, Node<'_>)| Setting {
        name: name.to_owned(),
        line: value.line(),
        text: value.text().map(str::to_owned),
    };
    entries.map(setting).collect()
}

/// `on` is one name, a list of names, or a mapping from names.
fn triggers(workflow: Node<'_>) -> Vec<&str> {
    let Some(on) = workflow.get("on") else { return Vec::new() };
    let names = on.items().chain([on]).filter_map(Node::text);
    names.chain(on.entries().map(|(name, _)| name)).collect()
}

fn calls(file: &WorkflowText, path: &str) -> bool {
    Document::parse(&file.text).is_ok_and(|document| {
        let mut called = Job::all(document.root()).filter_map(|job| job.node.get("uses")?.text());
        called.any(|uses| uses.strip_prefix("./") == Some(path))
    })
}
