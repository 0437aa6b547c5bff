//! The repository as a whole: its name, its totals and its workflow files.

use std::fmt;
use std::str::FromStr;

use super::{Account, Commit};
use crate::diagnostic::prose::quoted;

pub const MAX_WORKFLOW_BYTES: usize = 1 << 20;

/// `OWNER/NAME`, in characters that are safe in a URL, a shell command and Markdown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RepositoryName {
    pub owner: String,
    pub name: String,
}

impl FromStr for RepositoryName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_safe = |part: &str| {
            !part.trim_matches('.').is_empty()
                && part.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.'))
        };
        match text.trim().split_once('/') {
            Some((owner, name)) if is_safe(owner) && is_safe(name) => {
                Ok(Self { owner: owner.to_owned(), name: name.to_owned() })
            }
            _ => Err(format!("the repository is {}, which is not OWNER/NAME", quoted(text))),
        }
    }
}

impl fmt::Display for RepositoryName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.owner, self.name)
    }
}

/// What every run reads once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overview {
    pub is_archived: bool,
    pub has_issues: bool,
    pub stars: u32,
    pub forks: u32,
    pub open_issues: usize,
    /// `None` in a repository without commits.
    pub default_branch: Option<Branch>,
    /// The labels that were found by looking for ACE's own.
    pub labels: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    pub name: String,
    pub head: Commit,
    /// Whoever committed the head.
    pub committer: Account,
}

/// A workflow file at one revision, and the job in it that runs ACE.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Workflow {
    pub path: String,
    pub revision: String,
    pub job_id: String,
}

/// A workflow's file, as far as it could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorkflowFile {
    Unavailable,
    TooLarge,
    Text(String),
}

/// What became of an issue that once existed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    Here,
    Transferred,
    Deleted,
}
