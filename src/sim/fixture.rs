//! Reads a fixture: our own JSON object, or an issue listing as `gh api --paginate` saves it.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::locate::locate;
use super::{Item, Settings};
use crate::config::Input;
use crate::model::Time;
use crate::problem::Problem;
use crate::prose::quoted;

const EVENT_NAMES: &str = "branch_protection_rule check_run check_suite create delete deployment \
    deployment_status discussion discussion_comment fork gollum image_version issue_comment issues \
    label merge_group milestone page_build public pull_request pull_request_review \
    pull_request_review_comment pull_request_target push registry_package release \
    repository_dispatch schedule status watch workflow_call workflow_dispatch workflow_run";

/// A repository's state, and a run to try on it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a fixture object or an array of issues")]
pub struct Fixture {
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// One sentence on what the fixture shows.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// When the run starts. Left out, it is the present.
    pub now: Option<Time>,
    pub trigger: FixtureTrigger,
    /// The Action's inputs. A number or a boolean stands for its text.
    pub inputs: BTreeMap<Input, Value>,
    pub repository: Settings,
    /// Issues and pull requests, or pages of them.
    #[serde(deserialize_with = "items")]
    #[cfg_attr(not(target_family = "wasm"), schemars(with = "Vec<Item>"))]
    pub issues: Vec<Item>,
}

/// What starts the run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object with an `event`")]
pub struct FixtureTrigger {
    /// The name of the event, as in `GITHUB_EVENT_NAME`.
    pub event: String,
    /// The event's webhook payload, or as much of it as matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(not(target_family = "wasm"), schemars(with = "Option<crate::model::Payload>"))]
    pub payload: Option<Value>,
    /// Above 1 for a re-run.
    pub attempt: u32,
}

impl Default for FixtureTrigger {
    fn default() -> Self {
        Self { event: "schedule".to_owned(), payload: None, attempt: 1 }
    }
}

impl FixtureTrigger {
    /// Any unknown name would count as "another trigger", which would hide a typo.
    pub(super) fn event_name(&self) -> Result<&'static str, Problem> {
        let is_it = |name: &&str| name.eq_ignore_ascii_case(self.event.trim());
        EVENT_NAMES.split(' ').find(is_it).ok_or_else(|| Problem::InputInvalid {
            input: "trigger.event",
            cause: format!("cannot be {}", quoted(&self.event)),
            remedy: "name an event that starts a workflow, such as `push`, `issues`, `watch`, \
                     `fork`, `schedule` or `workflow_dispatch`",
        })
    }
}

/// Where a fixture is opened, which decides how large it may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Host {
    Node,
    Browser,
}

impl Host {
    /// Lets a host refuse a fixture before it has read it.
    pub fn check_size(self, bytes: u64) -> Result<(), Problem> {
        let limit_mb = match self {
            Self::Node => 500,
            Self::Browser => 50,
        };
        if bytes <= u64::from(limit_mb) * 1_000_000 {
            Ok(())
        } else {
            Err(Problem::FixtureTooLarge { limit_mb })
        }
    }
}

impl Fixture {
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        Host::Node.check_size(bytes.len() as u64)?;
        let text = str::from_utf8(bytes).map_err(|_| invalid("the fixture is not UTF-8 text"))?;
        let text = text.trim_start_matches('\u{feff}');
        let fixture = Self::from_json(text).map_err(|error| locate(text, &error))?;
        if !is_listing(text) {
            fixture.check_numbers_differ()?;
        }
        fixture.check_numbers_fit()?;
        Ok(fixture)
    }

    fn from_json(text: &str) -> serde_json::Result<Self> {
        let mut json = serde_json::Deserializer::from_str(text);
        if !is_listing(text) {
            let fixture = Self::deserialize(&mut json)?;
            return json.end().map(|()| fixture);
        }
        let mut issues = Vec::new();
        // Without `--slurp`, some versions of `gh` print one array after another.
        while json.end().is_err() {
            Collector(&mut issues).deserialize(&mut json)?;
        }
        Ok(Self { issues, ..Self::default() })
    }

    /// Only in a fixture proper: a listing repeats an item when another is opened between pages.
    fn check_numbers_differ(&self) -> Result<(), Problem> {
        let mut first_use = HashMap::new();
        for (index, item) in self.issues.iter().enumerate() {
            if let Some(first) = first_use.insert(item.number, index) {
                let number = item.number;
                return Err(invalid(&format!(
                    "`issues[{first}]` and `issues[{index}]` are both #{number}"
                )));
            }
        }
        Ok(())
    }

    fn check_numbers_fit(&self) -> Result<(), Problem> {
        const HIGHEST: u32 = 1_000_000_000;
        match self.issues.iter().position(|item| !(1..=HIGHEST).contains(&item.number)) {
            Some(index) => {
                Err(invalid(&format!("`issues[{index}].number` must be from 1 to {HIGHEST}")))
            }
            None => Ok(()),
        }
    }
}

fn is_listing(text: &str) -> bool {
    text.trim_start().starts_with('[')
}

pub(super) fn invalid(cause: &str) -> Problem {
    Problem::FixtureInvalid { cause: cause.to_owned(), position: None }
}

fn items<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Item>, D::Error> {
    let mut items = Vec::new();
    Collector(&mut items).deserialize(deserializer)?;
    Ok(items)
}

/// Gathers items from arrays nested to any depth, in one pass and with no copy of the text.
struct Collector<'a>(&'a mut Vec<Item>);

impl<'de> DeserializeSeed<'de> for Collector<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Collector<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of objects, each an issue or a pull request")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_element_seed(Collector(self.0))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        self.0.push(Item::deserialize(MapAccessDeserializer::new(fields))?);
        Ok(())
    }
}
