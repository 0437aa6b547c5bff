//! What is read once about the repository as a whole.

use super::Commit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overview {
    pub is_archived: bool,
    pub has_issues: bool,
    pub stars: u32,
    pub forks: u32,
    pub open_issues: usize,
    /// `None` in a repository without commits.
    pub default_branch: Option<Branch>,
    pub workflow: WorkflowFile,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    pub name: String,
    pub head: Commit,
}

/// The running workflow's file, as far as it could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorkflowFile {
    Unavailable,
    TooLarge,
    Text(String),
}
