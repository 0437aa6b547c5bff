//! Everything that ACE can have to tell a maintainer, as data.
//!
//! A variant's name is its code. The wording is in `report`, and the remedy also stands in
//! `docs/troubleshooting.md`.

pub use crate::diagnostic::Position;
use crate::model::{Association, Failure, IssueNumber, Label, Permission, PullNumber, Time};

#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Problem {
    // What the run was given.
    InputInvalid { input: &'static str, cause: String, remedy: &'static str },
    OptInIgnored(String),
    TokenMissing,
    EnvironmentInvalid(String),
    FixtureInvalid { cause: String, position: Option<Position> },
    FixtureTooLarge { limit_mb: u32 },

    // The workflow that runs the Action.
    WorkflowGroup { place: Place, found: Option<String> },
    WorkflowCancels { place: Place, found: String },
    WorkflowMatrix { place: Place },
    WorkflowTooLarge { path: String },
    WorkflowUnchecked { cause: String },

    // The repository.
    IssuesDisabled,
    RepositoryArchived,
    ListsInconsistent,
    ScanIncomplete,
    SweepUnfinished,

    // The ledger.
    LedgerInvalid { issue: IssueNumber, cause: String },
    LedgerDoubled(Vec<IssueNumber>),
    LedgerAmbiguous(Vec<IssueNumber>),
    LedgerNotStored(IssueNumber),
    LedgerNotesCut,
    CreditVanishing { load: f64, review_capacity: f64 },

    // Seeds.
    MarkerIgnored(Vec<(IssueNumber, Association)>),
    LabelRefused { issue: IssueNumber, failure: Option<Failure> },
    LabelsDeferred(usize),
    LabelDropped { issue: IssueNumber, label: Label },

    // Descendants.
    BacklogTooLarge { repository: String, parents: Vec<PullNumber> },
    SeedDamaged(DamagedSeed),
    SeedByOutsider(Vec<(PullNumber, IssueNumber)>),
    ParentsLeftOut { count: usize, since: Time },
    CreateUncertain(String),

    // Requests. `doing` completes the sentence "could not ...".
    PermissionMissing { doing: String, permission: Permission },
    TokenRejected,
    RateLimited { doing: String, until: Time },
    RequestFailed { doing: String, failure: Failure },
}

impl Problem {
    pub fn code(&self) -> &'static str {
        self.into()
    }

    pub fn from_failure(doing: impl Into<String>, failure: Failure) -> Self {
        let doing = doing.into();
        match failure {
            Failure::Denied(permission) => Self::PermissionMissing { doing, permission },
            Failure::Unauthorized => Self::TokenRejected,
            Failure::RateLimited { until } => Self::RateLimited { doing, until },
            failure => Self::RequestFailed { doing, failure },
        }
    }
}

/// A line of a workflow file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub path: String,
    pub line: usize,
}

/// An issue that ACE wrote for `parent`, and that no longer serves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DamagedSeed {
    pub parent: PullNumber,
    pub issue: IssueNumber,
    pub is_open: bool,
    pub has_label: bool,
    pub has_marker: bool,
}
