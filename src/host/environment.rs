//! Reads a run's setup from the runner's variables, or from a person's.

use std::collections::HashMap;
use std::fmt;

use strum::VariantArray;

use super::inputs::{self, Input, Inputs};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::prose::quoted;
use crate::github::Endpoint;
use crate::model::{Payload, RepositoryName, Trigger, Workflow};
use crate::run::{Caller, DEFAULT_SERVER_URL, Job};

const DEFAULT_API_URL: &str = "https://api.github.com";

#[derive(Debug)]
pub struct Setup {
    pub(crate) job: Job,
    pub(crate) endpoint: Endpoint,
}

/// The process's environment variables.
pub struct Environment(pub HashMap<String, String>);

impl Environment {
    /// The setup of the Action. `payload` is the event file, or why it could not be read.
    pub fn action(&self, payload: Result<Payload, String>) -> Result<Setup, Vec<Diagnostic>> {
        let inputs = Input::VARIANTS.iter().filter_map(|&input| {
            let variable = format!("INPUT_{}", <&str>::from(input).to_ascii_uppercase());
            Some((input, self.0.get(&variable)?.clone()))
        });
        let repository = self.get("GITHUB_REPOSITORY").unwrap_or_default();
        let mut setup =
            self.setup(repository, self.get("INPUT_GITHUB-TOKEN"), &inputs.collect())?;
        let payload = payload.map_err(|cause| {
            vec![invalid(format!("the event file is not valid: {}", quoted(&cause)))]
        })?;

        let event_name = self.get("GITHUB_EVENT_NAME").unwrap_or("schedule");
        let attempt = self.get("GITHUB_RUN_ATTEMPT").and_then(|it| it.parse().ok()).unwrap_or(1);
        let job = &mut setup.job;
        job.is_preview = false;
        job.trigger = Trigger::new(event_name, &payload, attempt);
        job.caller = self.workflow(repository).map_or(Caller::UnknownWorkflow, Caller::Workflow);
        // A scheduled run's payload names no repository, but its ref is the default branch.
        let running_on = self.get("GITHUB_REF").and_then(|it| it.strip_prefix("refs/heads/"));
        let named = payload.repository.and_then(|repository| repository.default_branch);
        job.likely_branch = named.or(running_on.map(str::to_owned));
        Ok(setup)
    }

    /// The setup of a look at `repository` from the command line, which can write nothing.
    pub fn preview(&self, repository: &str, inputs: &Inputs) -> Result<Setup, Vec<Diagnostic>> {
        self.setup(repository, self.get("GH_TOKEN").or(self.get("GITHUB_TOKEN")), inputs)
    }

    fn setup(
        &self,
        repository: &str,
        token: Option<&str>,
        inputs: &Inputs,
    ) -> Result<Setup, Vec<Diagnostic>> {
        let token = token.filter(|token| token.chars().all(|c| c.is_ascii_graphic()));
        let name = repository.parse::<RepositoryName>().map_err(invalid);
        match (token.ok_or_else(token_missing), name, inputs::parse(inputs)) {
            (Ok(token), Ok(name), Ok(config)) => {
                let api_url = self.url("GITHUB_API_URL").unwrap_or(DEFAULT_API_URL);
                let server_url = self.url("GITHUB_SERVER_URL").or(api_url.strip_suffix("/api/v3"));
                let server_url = server_url.unwrap_or(DEFAULT_SERVER_URL).to_owned();
                Ok(Setup {
                    job: Job { server_url, is_preview: true, ..Job::new(name, config) },
                    endpoint: Endpoint { api_url: api_url.to_owned(), token: token.to_owned() },
                })
            }
            (token, name, config) => {
                let inputs = config.err().into_iter().flatten();
                Err(token.err().into_iter().chain(name.err()).chain(inputs).collect())
            }
        }
    }

    /// `GITHUB_WORKFLOW_REF` is `OWNER/NAME/PATH@REF`.
    fn workflow(&self, repository: &str) -> Option<Workflow> {
        let (home, rest) = self.get("GITHUB_WORKFLOW_REF")?.split_at_checked(repository.len())?;
        let located = rest.strip_prefix('/').filter(|_| home.eq_ignore_ascii_case(repository))?;
        // Either half can hold an `@`, but only a ref starts with `refs/`.
        let at = located.find("@refs/").or(located.rfind('@'))?;
        Some(Workflow {
            path: located[..at].to_owned(),
            revision: self.get("GITHUB_WORKFLOW_SHA").unwrap_or(&located[at + 1..]).to_owned(),
            job_id: self.get("GITHUB_JOB")?.to_owned(),
        })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    fn url(&self, name: &str) -> Option<&str> {
        self.get(name).map(|url| url.trim_end_matches('/'))
    }
}

fn token_missing() -> Diagnostic {
    let message = "the GitHub token is missing, or has characters that no token has";
    Diagnostic::bad_input("token-missing", message).help(
        "in a workflow, leave `github-token` out or give it a secret that exists; on the command \
         line, set `GH_TOKEN`",
    )
}

fn invalid(message: String) -> Diagnostic {
    Diagnostic::bad_input("environment-invalid", message).help(
        "run the Action from a workflow's `uses:` step, or give the command `--repo OWNER/NAME`",
    )
}

/// Its values hold the token.
impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
