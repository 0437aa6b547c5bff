//! What a preview says about the inputs that it found, or could not find.

use super::WorkflowText;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::prose::{listed, quoted};
use crate::guard::Place;
use crate::host::inputs::Input;

/// Says which line of a workflow a fault is on.
pub fn at(place: Place<'_>, mut fault: Diagnostic) -> Diagnostic {
    fault.message = format!("{place}: {}", fault.message);
    fault
}

pub fn not_text(input: Input) -> Diagnostic {
    let name: &str = input.into();
    Diagnostic::bad_input("input-invalid", format!("input `{name}` cannot be a list or an object"))
        .help("write text, a number, `true` or `false`; separate several labels with commas")
}

pub fn not_yaml(place: Place<'_>) -> Diagnostic {
    Diagnostic::bad_input("input-invalid", format!("{place}: the workflow is not valid YAML")).help(
        "correct that line or the one before it; YAML is indented with plain spaces, not tabs",
    )
}

pub fn expression(place: Place<'_>, input: Input, text: &str) -> Diagnostic {
    let name: &str = input.into();
    let message = format!(
        "{place}: input `{name}` is unknown, because only GitHub can work out {}; this plan uses \
         its default",
        quoted(text)
    );
    Diagnostic::notice("input-unknown", message).help(format!(
        "give its value with `--{name} VALUE`, or under `inputs` in a fixture or in `plan()`"
    ))
}

pub fn no_such_input(place: Place<'_>, name: &str) -> Diagnostic {
    let message = format!("{place}: ACE has no input {}, so a run ignores it", quoted(name));
    Diagnostic::warning("input-ignored", message)
        .help("correct its name or remove it; `ace-growth --help` lists the inputs")
}

pub fn no_step(workflows: &[WorkflowText]) -> Diagnostic {
    let searched = match workflows {
        [only] => quoted(&only.path),
        _ => "the repository's workflows".to_owned(),
    };
    let message =
        format!("no step that runs ACE was found in {searched}, so inputs take their defaults");
    Diagnostic::notice("step-not-found", message)
        .help("give inputs as flags, or name the workflow that runs ACE with `--workflow FILE`")
}

pub fn several_steps(places: &[Place<'_>]) -> Diagnostic {
    let message =
        format!("several steps run ACE, and this plan is the first's: {}", listed(places));
    Diagnostic::notice("step-ambiguous", message)
        .help("to plan another, give its file with `--workflow FILE`, or its inputs as flags")
}

pub fn caller_unseen(path: &str) -> Diagnostic {
    let message = format!(
        "the workflow could not be checked: {} is reusable, and a run checks the one that calls it",
        quoted(path)
    );
    Diagnostic::notice("workflow-unchecked", message)
        .help("give the calling workflow with `--workflow FILE` to check it")
}
