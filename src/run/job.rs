//! Everything that a run knows before its first request.

use crate::model::{RepositoryName, Trigger, Workflow, WorkflowFile, path_segment};
use crate::seeds;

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
    /// Plan as a real run would, and stop there.
    pub is_preview: bool,
}

/// What is running ACE.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    Workflow(Workflow),
    /// A workflow that a preview has read already, or was handed.
    Previewed(Workflow, WorkflowFile),
    /// A workflow whose file is not in this repository, or that the runner did not name.
    UnknownWorkflow,
    /// The command line or a simulation: there is no workflow to guard.
    Person,
}

/// The inputs, checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub dry_run: bool,
    pub full_scan: bool,
    pub seeds: seeds::Settings,
    pub review_capacity: f64,
}

impl Job {
    /// A scheduled run that no workflow started.
    pub fn new(repository: RepositoryName, config: Config) -> Self {
        Self {
            repository,
            server_url: DEFAULT_SERVER_URL.to_owned(),
            likely_branch: None,
            caller: Caller::Person,
            trigger: Trigger::default(),
            config,
            is_preview: false,
        }
    }

    pub fn may_write(&self) -> bool {
        !self.is_preview && !self.config.dry_run
    }

    pub fn repository_url(&self) -> String {
        format!("{}/{}", self.server_url, self.repository)
    }

    /// The page with the button that starts a run.
    pub fn workflow_url(&self) -> String {
        let file = self.workflow().and_then(|workflow| workflow.path.rsplit_once('/'));
        let page = file.map(|(_, file)| format!("/workflows/{}", path_segment(file)));
        format!("{}/actions{}", self.repository_url(), page.unwrap_or_default())
    }

    fn workflow(&self) -> Option<&Workflow> {
        match &self.caller {
            Caller::Workflow(workflow) | Caller::Previewed(workflow, _) => Some(workflow),
            Caller::UnknownWorkflow | Caller::Person => None,
        }
    }
}
