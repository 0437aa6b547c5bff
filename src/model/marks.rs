//! Reads the two markers that an issue's body can carry. Both readers are linear in the body.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::PullNumber;
use itertools::Itertools;

const SEED_WORD: &str = "ace_seed";
const PARENT_WORD: &str = "spawned-from:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SeedMarker {
    /// `<!-- ACE_SEED ... -->`
    Written,
    /// The same with `cohort=automatic`, as on the seeds that ACE creates.
    Generated,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub seed: Option<SeedMarker>,
    /// Each N of `spawned-from:pr-N`, ascending.
    pub parents: Vec<PullNumber>,
}

impl Marks {
    pub fn read(body: &str) -> Self {
        let body = body.trim_start_matches('\u{feff}').to_ascii_lowercase();
        Self { seed: seed_marker(&body), parents: parents(&body) }
    }

    /// Whether these are the markers of a seed that ACE created for `parent`.
    pub fn are_generated_for(&self, parent: PullNumber) -> bool {
        self.are_generated() && self.parents.contains(&parent)
    }

    pub fn are_generated(&self) -> bool {
        self.seed == Some(SeedMarker::Generated) && !self.parents.is_empty()
    }
}

/// The number with which `text` starts, taken whole: `123` is not `12`.
pub fn leading_number(text: &str) -> Option<PullNumber> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok().map(PullNumber)
}

fn parents(body: &str) -> Vec<PullNumber> {
    let named = body
        .split(PARENT_WORD)
        .skip(1)
        .filter_map(|rest| leading_number(rest.trim_start().strip_prefix("pr-")?));
    named.sorted().dedup().collect()
}

fn seed_marker(body: &str) -> Option<SeedMarker> {
    // Nearly every body stops here, without the cost of parsing Markdown.
    body.find(SEED_WORD)?;
    unquoted_html(body).flat_map(|range| comments(&body[range])).filter_map(as_seed_marker).max()
}

/// The stretches of raw HTML outside block quotes. Code never parses as HTML.
fn unquoted_html(body: &str) -> impl Iterator<Item = Range<usize>> {
    let mut quote_depth = 0_usize;
    Parser::new(body).into_offset_iter().filter_map(move |(event, range)| {
        match event {
            Event::Start(Tag::BlockQuote(_)) => quote_depth += 1,
            Event::End(TagEnd::BlockQuote(_)) => quote_depth -= 1,
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) if quote_depth == 0 => {
                return Some(range);
            }
            _ => {}
        }
        None
    })
}

fn comments(mut html: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (comment, rest) = html.split_once("<!--")?.1.split_once("-->")?;
        html = rest;
        Some(comment)
    })
}

fn as_seed_marker(comment: &str) -> Option<SeedMarker> {
    let attributes = comment.trim_start().strip_prefix(SEED_WORD)?;
    if attributes.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '_' | '-')) {
        None
    } else if attributes.split_whitespace().any(|word| word == "cohort=automatic") {
        Some(SeedMarker::Generated)
    } else {
        Some(SeedMarker::Written)
    }
}
