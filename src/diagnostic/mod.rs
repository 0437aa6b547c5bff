//! The frame of everything that ACE tells a maintainer: a code, a weight, a cause and a remedy.
//!
//! The words themselves stand in each feature's `diagnostics.rs`.

pub mod prose;

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Notice,
    Warning,
    /// The run fails.
    Error,
}

/// Whose move it is after an error. The command line exits with this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blame {
    /// ACE refuses, for something in the repository.
    Repository = 1,
    Usage = 2,
    GitHub = 3,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Diagnostic {
    /// A heading of the troubleshooting page.
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    /// The remedy. Its indented lines are commands or YAML.
    pub help: String,
    /// Where a fixture went wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
    #[serde(skip)]
    pub(crate) blame: Blame,
}

/// A point in a fixture. Both count from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Diagnostic {
    /// An error in what the run was given.
    pub fn bad_input(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Error, Blame::Usage, message.into())
    }

    /// An error for something in the repository that a maintainer has to change.
    pub fn refusal(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Error, Blame::Repository, message.into())
    }

    /// An error for a request that GitHub did not serve.
    pub fn failure(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Error, Blame::GitHub, message.into())
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Warning, Blame::Repository, message.into())
    }

    pub fn notice(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Notice, Blame::Repository, message.into())
    }

    fn new(code: &'static str, severity: Severity, blame: Blame, message: String) -> Self {
        Self { code, severity, message, help: String::new(), position: None, blame }
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    #[must_use]
    pub(crate) fn at_most(self, ceiling: Severity) -> Self {
        Self { severity: self.severity.min(ceiling), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}] {}\n  help: {}", self.severity, self.code, self.message, self.help)
    }
}

/// What is wrong with the value of an input, before it is said which input that is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Completes the sentence "input `name` ...".
    pub cause: String,
    pub remedy: &'static str,
}

impl Mistake {
    pub fn new(cause: impl Into<String>, remedy: &'static str) -> Self {
        Self { cause: cause.into(), remedy }
    }
}
