//! The Action's inputs, checked once. None can raise the cap, widen trust or open the gate.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use crate::diagnostic::prose::quoted;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::model::{Label, Time};
use crate::run::Config;
use crate::seeds::template::{self, SeedTemplate};
use crate::seeds::{self, OptIn};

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
    MaxOpenSeeds,
    ReviewCapacity,
}

pub type Inputs = HashMap<Input, String>;

/// Reports every bad input, so that one edit can mend them all.
pub fn parse(inputs: &Inputs) -> Result<Config, Vec<Diagnostic>> {
    let mut reader = Reader { inputs, faults: Vec::new() };
    let config = Config {
        dry_run: reader.read(Input::DryRun, "", switch),
        full_scan: reader.read(Input::FullScan, "", switch),
        seeds: seeds::Settings {
            opt_in: match inputs.get(&Input::ActuationEnabled).map_or("", String::as_str) {
                "true" => OptIn::Given,
                "" | "false" => OptIn::Withheld,
                other => OptIn::Garbled(other.to_owned()),
            },
            template: SeedTemplate {
                title: reader.read(Input::SeedTitle, "", template::title),
                body: reader.read(Input::SeedBody, "", template::body),
            },
            labels: reader.read(Input::SeedLabels, DEFAULT_SEED_LABELS, labels),
            since: reader.read(Input::SpawnSince, "", date),
            max_open: reader.read(Input::MaxOpenSeeds, "", limit),
        },
        review_capacity: reader.read(Input::ReviewCapacity, "", capacity),
    };
    if reader.faults.is_empty() { Ok(config) } else { Err(reader.faults) }
}

struct Reader<'a> {
    inputs: &'a Inputs,
    faults: Vec<Diagnostic>,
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
            let message = format!("input `{}` {cause}", <&str>::from(input));
            self.faults.push(Diagnostic::bad_input("input-invalid", message).help(remedy));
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

fn limit(text: &str) -> Result<Option<NonZeroUsize>, Mistake> {
    const REMEDY: &str = "write a whole number from 1, or leave it empty for no limit; to create \
                          no seeds, set `actuation-enabled` to `false`";
    if text.is_empty() {
        Ok(None)
    } else {
        text.parse().map(Some).map_err(|_| unexpected(text, REMEDY))
    }
}

/// `[a, b]` or `["a"]`, as opposed to labels whose own names have brackets.
fn is_bracketed_list(text: &str) -> bool {
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(str::trim);
    inside.is_some_and(|inside| {
        let has_several = inside.contains([',', '\n']) && !inside.contains(']');
        has_several || inside.is_empty() || inside.starts_with(['"', '\''])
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
    if is_bracketed_list(text) {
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
