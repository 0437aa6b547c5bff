//! The ways in which a request fails, and what a maintainer is told about each.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::prose::quoted;
use crate::model::Time;

pub const NEXT_RUN_CATCHES_UP: &str = "the next run picks up whatever this one left undone";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub cause: Cause,
    /// GitHub's own words, or those of whatever stood in between.
    pub said: String,
}

/// Each is named by what can happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// May pass. If the request was a write, it may have been stored all the same.
    Unclear,
    /// Like `Unclear`, and asking for less may help.
    Overloaded,
    /// GitHub answered the request, and could not produce this one part of it.
    Faulty,
    /// Nothing happened, and nothing may be sent before this time.
    RateLimited { until: Time },
    /// GitHub says that the token lacks a permission.
    Denied(Permission),
    /// GitHub does not accept the token at all.
    Unauthorized,
    /// It does not exist, or is hidden from the token.
    NotFound,
    /// It was deleted, or the feature is turned off.
    Gone,
    /// The issue was transferred, or the repository renamed.
    Moved,
    /// GitHub understood, refused, and would refuse again.
    Rejected,
}

impl Cause {
    pub fn saying(self, said: impl Into<String>) -> Failure {
        Failure { cause: self, said: said.into() }
    }

    /// Whether the same request can succeed later.
    pub fn may_pass(self) -> bool {
        matches!(self, Self::Unclear | Self::Overloaded | Self::Faulty | Self::RateLimited { .. })
    }

    /// Whether the thing asked for is no longer where it was.
    pub fn is_absence(self) -> bool {
        matches!(self, Self::NotFound | Self::Gone | Self::Moved)
    }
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

impl Failure {
    /// `doing` completes the sentence "could not ...".
    pub fn diagnose(&self, doing: impl fmt::Display) -> Diagnostic {
        let message = format!("could not {doing}: {self}");
        let remedy = match self.cause {
            Cause::Denied(permission) => {
                return Diagnostic::failure("permission-missing", message).help(format!(
                    "add `{permission}` under the workflow's `permissions`, or grant it to the token"
                ));
            }
            Cause::Unauthorized => {
                return Diagnostic::failure("token-rejected", message).help(
                    "replace the token: it has expired, was revoked, or belongs to another server",
                );
            }
            Cause::RateLimited { until } => {
                return Diagnostic::failure("rate-limited", message)
                    .help(format!("try again after {until}; {NEXT_RUN_CATCHES_UP}"));
            }
            Cause::NotFound | Cause::Gone => {
                "check that it exists, that issues are enabled and that the token can see it"
            }
            Cause::Moved => {
                "if the repository was renamed or transferred, use its new name, as a new run \
                 does and a re-run does not"
            }
            Cause::Rejected => "remove the cause that GitHub names",
            Cause::Unclear | Cause::Overloaded | Cause::Faulty => "try again in a few minutes",
        };
        Diagnostic::failure("request-failed", message)
            .help(format!("{remedy}; {NEXT_RUN_CATCHES_UP}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let said = quoted(&self.said);
        match self.cause {
            Cause::Denied(permission) => write!(f, "the token lacks `{permission}` ({said})"),
            Cause::Unauthorized => write!(f, "GitHub does not accept the token ({said})"),
            Cause::RateLimited { .. } => write!(f, "GitHub's rate limit was reached ({said})"),
            _ => f.write_str(&said),
        }
    }
}
