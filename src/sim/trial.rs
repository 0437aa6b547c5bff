//! A run on a fixture: planned, or applied to a copy.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fixture::invalid;
use super::{Fixture, FixtureTrigger, Repo};
use crate::config::{Config, Inputs};
use crate::job::{Caller, Job, Workflow};
use crate::model::{Duration, Payload, Time, Trigger};
use crate::problem::Problem;
use crate::prose::{inert, quoted};
use crate::report::{Outcome, Report};

/// What to change in a fixture before running it.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The Action's inputs, over the fixture's own.
    #[cfg_attr(target_family = "wasm", tsify(type = "Partial<Record<Input, string>>"))]
    pub inputs: Inputs,
    /// Whether the default branch is protected.
    pub protected: Option<bool>,
    /// The name of an event that replaces the fixture's trigger, such as `push`.
    pub event: Option<String>,
    /// When the run starts, such as `2027-01-02T12:00:00Z`.
    pub now: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Trial {
    pub outcome: Outcome,
    /// What the run was given. Absent if the fixture could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given: Option<Given>,
    /// After applying: the repository as the run left it, with a scheduled run a minute later.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixture: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Given {
    pub protected: bool,
    pub enabled: bool,
    pub event: String,
    pub now: String,
}

impl Trial {
    /// What a run would do. `clock` stands in for a time that the fixture leaves out.
    pub fn plan(bytes: &[u8], options: Options, clock: Time) -> Self {
        match Stage::set(bytes, options, clock) {
            Ok(mut stage) => {
                stage.job.is_preview = true;
                stage.run()
            }
            Err(problems) => problems.into(),
        }
    }

    /// Performs the run, and hands back the fixture that follows from it.
    pub fn apply(bytes: &[u8], options: Options, clock: Time) -> Self {
        match Stage::set(bytes, options, clock) {
            Ok(mut stage) => stage.run().with_fixture(&stage.into_next_fixture()),
            Err(problems) => problems.into(),
        }
    }

    /// The fixture with `options` written into it, and nothing run.
    pub fn bake(bytes: &[u8], options: Options) -> Option<String> {
        serde_json::to_string_pretty(&Fixture::open(bytes, options).ok()?).ok()
    }

    fn with_fixture(self, fixture: &Fixture) -> Self {
        Self { fixture: serde_json::to_string_pretty(fixture).ok(), ..self }
    }
}

impl From<Vec<Problem>> for Trial {
    fn from(problems: Vec<Problem>) -> Self {
        Self { outcome: Report::from(problems).into(), given: None, fixture: None }
    }
}

impl Fixture {
    fn open(bytes: &[u8], options: Options) -> Result<Self, Problem> {
        Self::parse(bytes)?.with(options)
    }

    fn with(mut self, Options { inputs, protected, event, now }: Options) -> Result<Self, Problem> {
        self.inputs.extend(inputs.into_iter().map(|(input, text)| (input, text.into())));
        self.repository.protected = protected.unwrap_or(self.repository.protected);
        if let Some(now) = now {
            self.now = Some(Time::parse(now.trim()).ok_or_else(|| Problem::InputInvalid {
                input: "now",
                cause: format!("cannot be {}", quoted(&now)),
                remedy: "write a time with its UTC offset, like 2027-01-02T12:00:00Z",
            })?);
        }
        if let Some(event) = event.filter(|event| *event != self.trigger.event) {
            self.trigger = FixtureTrigger { event, ..FixtureTrigger::default() };
        }
        Ok(self)
    }

    fn job(&self, now: Time) -> Result<Job, Vec<Problem>> {
        let settings = &self.repository;
        let text = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        };
        let config =
            Config::parse(&self.inputs.iter().map(|(input, it)| (*input, text(it))).collect())?;
        let name = settings.name.parse().map_err(|cause: String| vec![invalid(&cause)])?;

        let event = self.trigger.event_name().map_err(|problem| vec![problem])?;

        // A push that says no more is the one that made the head of the default branch.
        let FixtureTrigger { payload, attempt, .. } = &self.trigger;
        let payload = match payload {
            Some(payload) => Payload::deserialize(payload).map_err(|error| {
                vec![invalid(&format!("`trigger.payload`: {}", inert(&error.to_string())))]
            })?,
            None => Payload {
                git_ref: Some(format!("refs/heads/{}", settings.default_branch)),
                after: Some(settings.head.clone()),
                ..Payload::default()
            },
        };
        let workflow = Workflow {
            path: ".github/workflows/ace-community-growth.yml".to_owned(),
            revision: settings.head.clone(),
            job_id: "growth".to_owned(),
        };
        Ok(Job {
            likely_branch: Some(settings.default_branch.clone()),
            caller: if settings.workflow.is_some() {
                Caller::Workflow(workflow)
            } else {
                Caller::Person
            },
            trigger: Trigger::new(event, &payload, *attempt),
            ..Job::new(name, config, now)
        })
    }
}

/// A fixture whose items have moved into a repository.
struct Stage {
    fixture: Fixture,
    repo: Repo,
    job: Job,
}

impl Stage {
    fn set(bytes: &[u8], options: Options, clock: Time) -> Result<Self, Vec<Problem>> {
        let mut fixture = Fixture::open(bytes, options).map_err(|problem| vec![problem])?;
        let job = fixture.job(fixture.now.unwrap_or(clock))?;
        let repo = Repo::new(job.now, fixture.repository.clone(), fixture.issues.drain(..));
        Ok(Self { fixture, repo, job })
    }

    fn run(&mut self) -> Trial {
        let given = Given {
            protected: self.repo.settings.protected,
            enabled: self.job.config.is_opted_in(),
            event: self.fixture.trigger.event.clone(),
            now: self.job.now.to_string(),
        };
        Trial { outcome: self.repo.run(&self.job).into(), given: Some(given), fixture: None }
    }

    fn into_next_fixture(self) -> Fixture {
        Fixture {
            now: Some(self.repo.now + Duration::from_mins(1)),
            trigger: FixtureTrigger::default(),
            issues: self.repo.items.into_values().collect(),
            repository: self.repo.settings,
            ..self.fixture
        }
    }
}
