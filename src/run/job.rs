//! Everything that a run knows before its first request.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::prose::quoted;
use crate::host::inputs::Config;
use crate::model::{Time, Trigger};

pub const DEFAULT_SERVER_URL: &str = "https://github.com";

#[derive(Clone, Debug)]
pub struct Job {
    pub repository: RepositoryName,
    /// Where people browse, such as `https://github.com`.
    pub server_url: String,
    /// A guess at the default branch, which lets its protection be read in the first round trip.
    pub likely_branch: Option<String>,
    pub caller: Caller,
    pub trigger: Trigger,
    pub config: Config,
    pub now: Time,
    /// Plan as a real run would, and stop there.
    pub is_preview: bool,
}

/// What is running ACE.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    Workflow(Workflow),
    /// A workflow whose file is not in this repository, or that the runner did not name.
    UnknownWorkflow,
    /// The command line or a simulation: there is no workflow to guard.
    Person,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Workflow {
    pub path: String,
    pub revision: String,
    pub job_id: String,
}

impl Job {
    /// A scheduled run that no workflow started.
    pub fn new(repository: RepositoryName, config: Config, now: Time) -> Self {
        Self {
            repository,
            server_url: DEFAULT_SERVER_URL.to_owned(),
            likely_branch: None,
            caller: Caller::Person,
            trigger: Trigger::default(),
            config,
            now,
            is_preview: false,
        }
    }

    pub fn may_write(&self) -> bool {
        !self.is_preview && !self.config.dry_run
    }

    pub fn repository_url(&self) -> String {
        format!("{}/{}", self.server_url, self.repository)
    }

    pub fn workflow(&self) -> Option<&Workflow> {
        match &self.caller {
            Caller::Workflow(workflow) => Some(workflow),
            Caller::UnknownWorkflow | Caller::Person => None,
        }
    }
}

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
