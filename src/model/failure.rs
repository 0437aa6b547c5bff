//! The ways in which a request fails, each named by what can happen next.

use super::Time;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// May pass. If the request was a write, it may have been stored all the same.
    Unclear(String),
    /// Like `Unclear`, and asking for less may help.
    Overloaded(String),
    /// Nothing happened, and nothing may be sent before this time.
    RateLimited { until: Time },
    /// The token lacks a permission.
    Denied(Permission),
    /// GitHub does not accept the token at all.
    Unauthorized,
    /// The repository or the issue was deleted or moved, or is hidden from the token.
    Gone,
    /// GitHub understood, refused, and would refuse again.
    Rejected(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Permission {
    #[strum(serialize = "contents: read")]
    ReadContents,
    #[strum(serialize = "issues: write")]
    WriteIssues,
    #[strum(serialize = "pull-requests: read")]
    ReadPulls,
}
