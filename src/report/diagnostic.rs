//! A problem in words, with its weight.

use std::fmt;

use serde::Serialize;

use super::wording::explain;
use crate::problem::{Position, Problem};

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
pub(super) enum Blame {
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
    pub(super) blame: Blame,
}

impl Diagnostic {
    #[must_use]
    pub(crate) fn at_most(self, ceiling: Severity) -> Self {
        Self { severity: self.severity.min(ceiling), ..self }
    }
}

impl From<&Problem> for Diagnostic {
    fn from(problem: &Problem) -> Self {
        let (message, help) = explain(problem);
        let (severity, blame) = weigh(problem);
        let position = match problem {
            Problem::FixtureInvalid { position, .. } => *position,
            _ => None,
        };
        Self { code: problem.code(), severity, message, help, position, blame }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}] {}\n  help: {}", self.severity, self.code, self.message, self.help)
    }
}

fn weigh(problem: &Problem) -> (Severity, Blame) {
    use Problem as P;
    match problem {
        P::InputInvalid { .. }
        | P::TokenMissing
        | P::EnvironmentInvalid(_)
        | P::FixtureInvalid { .. }
        | P::FixtureTooLarge { .. } => (Severity::Error, Blame::Usage),

        P::ListsInconsistent
        | P::LedgerNotStored(_)
        | P::LabelDropped { .. }
        | P::CreateUncertain(_)
        | P::PermissionMissing { .. }
        | P::TokenRejected
        | P::RateLimited { .. }
        | P::RequestFailed { .. } => (Severity::Error, Blame::GitHub),

        P::SeedDamaged(seed) if !seed.is_open => (Severity::Warning, Blame::Repository),

        P::WorkflowGroup { .. }
        | P::WorkflowCancels { .. }
        | P::WorkflowMatrix { .. }
        | P::WorkflowTooLarge { .. }
        | P::IssuesDisabled
        | P::RepositoryArchived
        | P::LedgerInvalid { .. }
        | P::LedgerDoubled(_)
        | P::LedgerAmbiguous(_)
        | P::BacklogTooLarge { .. }
        | P::SeedDamaged(_) => (Severity::Error, Blame::Repository),

        P::OptInIgnored(_)
        | P::WorkflowUnchecked { .. }
        | P::LedgerNotesCut
        | P::MarkerIgnored(_)
        | P::LabelRefused { .. }
        | P::SeedByOutsider(_) => (Severity::Warning, Blame::Repository),

        P::ScanIncomplete
        | P::SweepUnfinished
        | P::CreditVanishing { .. }
        | P::LabelsDeferred(_)
        | P::ParentsLeftOut { .. } => (Severity::Notice, Blame::Repository),
    }
}
