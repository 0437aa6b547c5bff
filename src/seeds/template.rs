//! The text of a generated seed. All that a template can learn of a pull request is its number.

use crate::diagnostic::prose::quoted;
use crate::host::inputs::Mistake;
use crate::model::{MAX_BODY_LENGTH, Marks, PullNumber};

const DEFAULT_TITLE: &str = "[Growth Seed] Reproduce or extend PR #{{number}}";
const DEFAULT_BODY: &str = include_str!("seed_body.md");

/// GitHub's limit, in characters.
const MAX_TITLE_LENGTH: usize = 256;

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
    pub(crate) title: Template,
    pub(crate) body: Template,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeedText {
    pub title: String,
    pub body: String,
}

impl SeedTemplate {
    pub fn render(&self, parent: PullNumber, repository_url: &str) -> SeedText {
        let url = format!("{repository_url}/pull/{}", parent.0);
        SeedText {
            title: self.title.fill(parent, &url),
            body: with_markers(&self.body.fill(parent, &url), parent),
        }
    }
}

impl Template {
    fn parse(mut text: &str) -> Result<Self, Mistake> {
        const REMEDY: &str = "use only `{{number}}` and `{{url}}`: a pull request's own text is \
                              kept out of seeds on purpose";
        let mut parts = Vec::new();
        while let Some((before, rest)) = text.split_once("{{") {
            let Some((name, after)) = rest.split_once("}}") else {
                return Err(Mistake {
                    cause: "has a `{{` that is never closed".into(),
                    remedy: REMEDY,
                });
            };
            parts.push(Part::Text(before.to_owned()));
            parts.push(match name.trim().to_ascii_lowercase().as_str() {
                "number" => Part::Number,
                "url" => Part::Url,
                _ => {
                    let placeholder = quoted(&["{{", name, "}}"].concat());
                    let cause = format!("has the unknown placeholder {placeholder}");
                    return Err(Mistake { cause, remedy: REMEDY });
                }
            });
            text = after;
        }
        parts.push(Part::Text(text.to_owned()));
        Ok(Self(parts))
    }

    fn fill(&self, parent: PullNumber, url: &str) -> String {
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

fn with_markers(text: &str, parent: PullNumber) -> String {
    format!(
        "{text}\n\n\
         ---\n\n\
         Grown from {parent} (`spawned-from:pr-{number}`).\n\n\
         <!-- ACE_SEED type=reproduce cohort=automatic -->\n\n\
         If this seed is not wanted, close it: a deleted seed is created again.\n",
        number = parent.0,
    )
}

/// A template that names only its own parent for both of these does so for every number.
const SAMPLES: [PullNumber; 2] = [PullNumber(7), PullNumber(9_999_999)];

fn or_default<'a>(text: &'a str, default: &'a str) -> &'a str {
    if text.is_empty() { default.trim() } else { text }
}

fn check_length(text: &str, limit: usize) -> Result<(), Mistake> {
    if text.chars().count() <= limit {
        return Ok(());
    }
    let cause = format!("can pass GitHub's limit of {limit} characters");
    Err(Mistake { cause, remedy: "shorten it" })
}

pub(crate) fn title(text: &str) -> Result<Template, Mistake> {
    let words: Vec<_> = or_default(text, DEFAULT_TITLE).split_whitespace().collect();
    let template = Template::parse(&words.join(" "))?;
    check_length(&template.sample(SAMPLES[1]), MAX_TITLE_LENGTH)?;
    Ok(template)
}

pub(crate) fn body(text: &str) -> Result<Template, Mistake> {
    let template = Template::parse(&or_default(text, DEFAULT_BODY).replace("\r\n", "\n"))?;
    for parent in SAMPLES {
        let body = with_markers(&template.sample(parent), parent);
        check_length(&body, MAX_BODY_LENGTH)?;
        let marks = Marks::read(&body);
        let (cause, remedy) = if marks.parents != [parent] {
            ("holds another parent's marker", "remove `spawned-from:`; ACE adds the marker itself")
        } else if body.contains("ACE_STATE") {
            ("holds `ACE_STATE`, which marks the ledger", "remove that word")
        } else if !marks.are_generated() {
            ("would hide the markers that follow it", "close its last code block or comment")
        } else {
            continue;
        };
        return Err(Mistake { cause: cause.into(), remedy });
    }
    Ok(template)
}
