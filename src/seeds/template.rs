//! A maintainer's own title and text for every seed. All that a template can learn of a pull
//! request is its number.

use itertools::Itertools;

use super::text::with_markers;
use crate::diagnostic::Mistake;
use crate::diagnostic::prose::quoted;
use crate::model::{MAX_BODY_LENGTH, MAX_TITLE_LENGTH, Marks, PullNumber};

const DEFAULT_TITLE: &str = "[Growth Seed] Reproduce or extend PR #{{number}}";

/// What a seed's body needs beside the template: its links, its contact and its markers.
const FRAME_LENGTH: usize = 1_500;

/// A template that names only its own parent for both of these does so for every number.
const SAMPLES: [PullNumber; 2] = [PullNumber(7), PullNumber(9_999_999)];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Number,
    Url,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeedTemplate {
    pub title: Template,
    /// `None` for the built-in text.
    pub body: Option<Template>,
}

impl Template {
    fn parse(mut text: &str) -> Result<Self, Mistake> {
        const REMEDY: &str = "use only `{{number}}` and `{{url}}`, since a pull request's own \
                              text is kept out of seeds; write `\\{{` for two plain braces";
        let mut parts = Vec::new();
        while let Some((before, rest)) = text.split_once("{{") {
            if let Some(before) = before.strip_suffix('\\') {
                parts.push(Part::Text([before, "{{"].concat()));
                text = rest;
                continue;
            }
            let (name, after) = rest
                .split_once("}}")
                .ok_or(Mistake::new("has a `{{` that is never closed", REMEDY))?;
            parts.push(Part::Text(before.to_owned()));
            parts.push(match name.trim().to_ascii_lowercase().as_str() {
                "number" => Part::Number,
                "url" => Part::Url,
                _ => {
                    let placeholder = quoted(&["{{", name, "}}"].concat());
                    return Err(Mistake::new(
                        format!("has the unknown placeholder {placeholder}"),
                        REMEDY,
                    ));
                }
            });
            text = after;
        }
        parts.push(Part::Text(text.to_owned()));
        Ok(Self(parts))
    }

    pub(super) fn fill(&self, parent: PullNumber, url: &str) -> String {
        let number = parent.0.to_string();
        let parts = self.0.iter().map(|part| match part {
            Part::Text(text) => text,
            Part::Number => number.as_str(),
            Part::Url => url,
        });
        parts.collect()
    }

    /// The text at its longest: for a large number, under a long repository name.
    fn sample(&self, parent: PullNumber) -> String {
        self.fill(parent, &"u".repeat(100))
    }
}

pub fn title(text: &str) -> Result<Template, Mistake> {
    let text = if text.is_empty() { DEFAULT_TITLE } else { text };
    let template = Template::parse(&text.split_whitespace().join(" "))?;
    check_length(template.sample(SAMPLES[1]).chars().count(), MAX_TITLE_LENGTH)?;
    Ok(template)
}

pub fn body(text: &str) -> Result<Option<Template>, Mistake> {
    let text = text.trim_start_matches('\u{feff}').lines().join("\n");
    if text.is_empty() {
        return Ok(None);
    }
    if has_front_matter(&text) {
        return Err(Mistake::new(
            "starts with the front matter of an issue template, which would be posted as text",
            "remove it, with its two `---` lines; `seed-title` and `seed-labels` take its place",
        ));
    }
    let template = Template::parse(&text)?;
    for parent in SAMPLES {
        let sample = template.sample(parent);
        check_length(sample.chars().count() + FRAME_LENGTH, MAX_BODY_LENGTH)?;
        let marks = Marks::read(&with_markers(&sample, parent));
        let (cause, remedy) = if marks.parents != [parent] {
            ("holds another parent's marker", "remove `spawned-from:`; ACE adds the marker itself")
        } else if sample.contains("ACE_STATE") {
            ("holds `ACE_STATE`, which marks the ledger", "remove that word")
        } else if !marks.are_generated() {
            ("would hide the markers that follow it", "close its last code block or comment")
        } else {
            continue;
        };
        return Err(Mistake::new(cause, remedy));
    }
    Ok(Some(template))
}

/// A rule, a key with its colon, and later another rule.
fn has_front_matter(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_key =
        |line: &str| line.split_once(':').is_some_and(|(key, _)| !key.contains([' ', '*']));
    lines.next() == Some("---") && lines.next().is_some_and(is_key) && lines.contains(&"---")
}

fn check_length(length: usize, limit: usize) -> Result<(), Mistake> {
    if length <= limit {
        return Ok(());
    }
    Err(Mistake::new(format!("can pass GitHub's limit of {limit} characters"), "shorten it"))
}
