//! Reads the two markers that an issue's body can carry.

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
    /// Parses the Markdown, to tell exactly what is code or a quote. Some texts take a parser
    /// seconds, so this is only for authors whom we trust.
    pub fn read(body: &str) -> Self {
        Self::read_with(body, |body| {
            let html = unquoted_html(body).flat_map(|range| comments(&body[range]));
            html.filter_map(as_seed_marker).max()
        })
    }

    /// Takes time in proportion to the text, whatever it holds. It knows only the usual ways of
    /// writing code and quotes, which is enough: a stranger's seed marker earns just a warning.
    pub fn skim(body: &str) -> Self {
        Self::read_with(body, |body| comments(&plain_text(body)).filter_map(as_seed_marker).max())
    }

    fn read_with(body: &str, seed_marker: fn(&str) -> Option<SeedMarker>) -> Self {
        let body = body.trim_start_matches('\u{feff}').to_ascii_lowercase();
        // Nearly every body lacks the word, and needs no closer look.
        let seed = body.contains(SEED_WORD).then(|| seed_marker(&body)).flatten();
        Self { seed, parents: parents(&body) }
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

/// The text without quoted lines, indented or fenced code, and code spans within a line.
fn plain_text(body: &str) -> String {
    let mut is_fenced = false;
    let lines = body.lines().filter(|line| {
        let text = line.trim_start();
        let is_fence = text.starts_with("```") || text.starts_with("~~~");
        is_fenced ^= is_fence;
        let is_indented = line.starts_with("    ") || line.starts_with('\t');
        !(is_fence || is_fenced || text.starts_with('>') || (is_indented && text.starts_with('<')))
    });
    lines.flat_map(|line| line.split('`').step_by(2)).join("\n")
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
