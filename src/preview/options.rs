//! What a person may lay over a fixture or a workflow before planning.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::diagnostics;
use crate::diagnostic::Diagnostic;
use crate::guard::Place;
use crate::guard::yaml::{Document, Unreadable};
use crate::host::inputs::{self, Input, Inputs};

/// Inputs as JSON has them. As in a workflow, a number or a boolean stands for its text.
pub type InputValues = BTreeMap<Input, Value>;

/// What to change in a fixture before running it.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object of options")]
pub struct Options {
    /// The Action's inputs, over those of the fixture and of the workflow.
    #[serde(deserialize_with = "without_unset")]
    #[cfg_attr(
        target_family = "wasm",
        tsify(type = "Partial<Record<Input, string | number | boolean>>")
    )]
    pub inputs: InputValues,
    /// The YAML of a workflow. ACE's step in it gives the inputs, and the guard judges it.
    pub workflow: Option<String>,
    /// The name by which messages refer to `workflow`.
    pub workflow_path: Option<String>,
    /// Whether the default branch is protected.
    pub protected: Option<bool>,
    /// The name of an event that replaces the fixture's trigger, such as `push`.
    pub event: Option<String>,
    /// When the run starts, such as `2027-01-02T12:00:00Z`.
    pub now: Option<String>,
}

impl Options {
    pub fn workflow_path(&self) -> &str {
        self.workflow_path.as_deref().unwrap_or(".github/workflows/ace-community-growth.yml")
    }

    /// Planning with the defaults would hide that the file which was asked for went unread.
    pub fn check_workflow(&self) -> Result<(), Diagnostic> {
        match self.workflow.as_deref().map(Document::parse) {
            Some(Err(Unreadable::Syntax { line })) => {
                Err(diagnostics::not_yaml(Place { path: self.workflow_path(), line }))
            }
            _ => Ok(()),
        }
    }
}

/// JavaScript's `undefined` arrives as null, and overrides nothing.
fn without_unset<'de, D: serde::Deserializer<'de>>(from: D) -> Result<InputValues, D::Error> {
    let mut values = Option::<InputValues>::deserialize(from)?.unwrap_or_default();
    values.retain(|_, value| !value.is_null());
    Ok(values)
}

/// Why the Action would refuse this value. Judging one alone lets the caller say where it stands.
pub fn faults_in(input: Input, value: &Value) -> Vec<Diagnostic> {
    if value.is_array() || value.is_object() {
        return vec![diagnostics::not_text(input)];
    }
    inputs::parse(&as_text(&[(input, value.clone())].into())).err().unwrap_or_default()
}

/// As the runner would hand them to the Action.
pub fn as_text(values: &InputValues) -> Inputs {
    let text = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    };
    values.iter().map(|(&input, value)| (input, text(value))).collect()
}
