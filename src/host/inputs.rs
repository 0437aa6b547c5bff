//! The Action's inputs, checked once. None can raise the cap, widen trust or open the gate.

use std::collections::HashMap;

use crate::seeds::template::{self, SeedTemplate};

use crate::diagnostic::prose::quoted;
use crate::model::{Label, Time};
use crate::problem::Problem;

const DEFAULT_SEED_LABELS: &str = "help wanted";
const DEFAULT_REVIEW_CAPACITY: f64 = 8.0;

// GitHub's limits. One of an issue's hundred labels is `growth-seed`.
const MAX_LABEL_LENGTH: usize = 50;
const MAX_SEED_LABELS: usize = 99;

/// The inputs that shape a run. The token is the transport's business.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Input {
    ActuationEnabled,
    DryRun,
    FullScan,
    SeedTitle,
    SeedBody,
    SeedLabels,
    SpawnSince,
    ReviewCapacity,
}

pub type Inputs = HashMap<Input, String>;

/// The maintainer's half of the gate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptIn {
    Given,
    Withheld,
    /// Neither `true`, `false` nor empty. It shuts the gate, and was probably meant not to.
    Garbled(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub opt_in: OptIn,
    pub dry_run: bool,
    pub full_scan: bool,
    pub seed_template: SeedTemplate,
    /// Besides `growth-seed`.
    pub seed_labels: Vec<String>,
    pub spawn_since: Option<Time>,
    pub review_capacity: f64,
}

impl Config {
    /// Reports every bad input, so that one edit can mend them all.
    pub fn parse(inputs: &Inputs) -> Result<Self, Vec<Problem>> {
        let mut reader = Reader { inputs, problems: Vec::new() };
        let config = Self {
            opt_in: match inputs.get(&Input::ActuationEnabled).map_or("", String::as_str) {
                "true" => OptIn::Given,
                "" | "false" => OptIn::Withheld,
                other => OptIn::Garbled(other.to_owned()),
            },
            dry_run: reader.read(Input::DryRun, "", switch),
            full_scan: reader.read(Input::FullScan, "", switch),
            seed_template: SeedTemplate {
                title: reader.read(Input::SeedTitle, "", template::title),
                body: reader.read(Input::SeedBody, "", template::body),
            },
            seed_labels: reader.read(Input::SeedLabels, DEFAULT_SEED_LABELS, labels),
            spawn_since: reader.read(Input::SpawnSince, "", date),
            review_capacity: reader.read(Input::ReviewCapacity, "", capacity),
        };
        if reader.problems.is_empty() { Ok(config) } else { Err(reader.problems) }
    }

    pub fn is_opted_in(&self) -> bool {
        self.opt_in == OptIn::Given
    }
}

pub(crate) struct Mistake {
    pub cause: String,
    pub remedy: &'static str,
}

struct Reader<'a> {
    inputs: &'a Inputs,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn read<T: Default>(
        &mut self,
        input: Input,
        if_absent: &str,
        parse: fn(&str) -> Result<T, Mistake>,
    ) -> T {
        let text = self.inputs.get(&input).map_or(if_absent, String::as_str);
        parse(text.trim()).unwrap_or_else(|Mistake { cause, remedy }| {
            self.problems.push(Problem::InputInvalid { input: input.into(), cause, remedy });
            T::default()
        })
    }
}

fn unexpected(text: &str, remedy: &'static str) -> Mistake {
    Mistake { cause: format!("cannot be {}", quoted(text)), remedy }
}

fn switch(text: &str) -> Result<bool, Mistake> {
    match text.to_ascii_lowercase().as_str() {
        "true" => Ok(true),
        "" | "false" => Ok(false),
        _ => Err(unexpected(text, "write `true` or `false`, or leave it empty")),
    }
}

fn date(text: &str) -> Result<Option<Time>, Mistake> {
    if text.is_empty() {
        return Ok(None);
    }
    // Year first, the order is certain whatever the separators and the padding.
    let midnight = match text.split(['-', '/', '.']).collect::<Vec<_>>()[..] {
        [year, month, day] => Time::from_date(&format!("{year}-{month:0>2}-{day:0>2}")),
        _ => None,
    };
    Time::parse(text).or(midnight).map(Some).ok_or_else(|| {
        unexpected(text, "write a date as YYYY-MM-DD, year first, or a time with its UTC offset")
    })
}

fn capacity(text: &str) -> Result<f64, Mistake> {
    match text.parse::<f64>() {
        Ok(load) if load.is_finite() && load > 0.0 => Ok(load),
        _ if text.is_empty() => Ok(DEFAULT_REVIEW_CAPACITY),
        _ => Err(unexpected(text, "write a number above zero, with a point for decimals")),
    }
}

fn labels(text: &str) -> Result<Vec<String>, Mistake> {
    if text.starts_with('[') && text.ends_with(']') {
        return Err(unexpected(text, "separate the names with commas or lines, without brackets"));
    }
    let mut labels: Vec<String> = Vec::new();
    for entry in text.split([',', '\n', '\r']).map(str::trim) {
        let name = entry.strip_prefix("- ").unwrap_or(entry).trim().trim_matches('"');
        let refuse =
            |why, remedy| Mistake { cause: format!("has {}, {why}", quoted(name)), remedy };
        let repeats = labels.iter().any(|label| label.eq_ignore_ascii_case(name));
        match name.parse() {
            Ok(Label::Seed) => {}
            Ok(_) => return Err(refuse("which has another meaning to ACE", "remove that label")),
            Err(_) if name.is_empty() || repeats => {}
            Err(_) if name.chars().count() > MAX_LABEL_LENGTH => {
                return Err(refuse("which is over 50 characters", "separate names with commas"));
            }
            Err(_) if labels.len() == MAX_SEED_LABELS => {
                return Err(refuse("which is one too many", "list 99 labels at most"));
            }
            Err(_) => labels.push(name.to_owned()),
        }
    }
    Ok(labels)
}
