//! Tells what people wrote in the ledger from what a program wrote. Only the second is ever dropped.

use itertools::Itertools;
use similar::DiffOp;
use similar::algorithms::{Capture, myers};

use super::block::Block;
use super::body::{BEGIN_PREFIX, DASHBOARD_LEFT_OUT};
use crate::model::words::Digest;
use crate::seeds::is_approval_box;

/// The digests by which a later run recognises the lines of this dashboard.
pub fn digests(dashboard: &str) -> Vec<Digest> {
    dashboard.lines().map(str::trim).filter(|line| !line.is_empty()).map(Digest::of).collect()
}

/// The visible text around the state block.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub has_our_first_line: bool,
    above: &'a str,
    /// From our first line to the block. Without that line, everything before the block.
    pub dashboard: &'a str,
    below: &'a str,
}

impl<'a> Text<'a> {
    pub fn around(block: &Block<'a>) -> Self {
        let parts = block.before.rsplit_once(BEGIN_PREFIX).map(|(above, rest)| {
            (above, rest.split_once("-->").map_or(rest, |(_, dashboard)| dashboard))
        });
        let (above, dashboard) = parts.unwrap_or(("", block.before));
        Self { has_our_first_line: parts.is_some(), above, dashboard, below: block.after }
    }

    /// `written` are the digests of the dashboard that we wrote last, if the ledger still has them.
    pub fn notes(&self, written: &[Digest]) -> String {
        let within = match written {
            [] if self.has_our_first_line => String::new(),
            [] => above_heading(self.dashboard).to_owned(),
            _ => foreign_lines(self.dashboard, written),
        };
        let parts =
            [self.above.trim_end(), within.trim_start_matches('\n').trim_end(), self.below.trim()];
        parts.into_iter().filter(|part| !part.is_empty()).join("\n\n")
    }
}

/// The lines that someone has added to our dashboard, changed in it, or put in its place.
fn foreign_lines(dashboard: &str, written: &[Digest]) -> String {
    let lines = dashboard.lines().collect_vec();
    let filled = lines.iter().positions(|line| !line.trim().is_empty()).collect_vec();
    let (found, mut diff) = (digests(dashboard), Capture::new());
    let Ok(()) = myers::diff(&mut diff, written, 0..written.len(), &found, 0..found.len());
    let matches = diff.into_ops().into_iter().filter(|it| matches!(it, DiffOp::Equal { .. }));
    let mut ours = matches.flat_map(|it| it.new_range()).map(|index| filled[index]).collect_vec();
    // In text that is mostly someone else's, a fence or a table's rule is theirs too.
    if ours.len() * 2 < written.len() {
        ours.retain(|&index| lines[index].contains(char::is_alphabetic));
    }
    let is_ours = |index, line: &str| {
        ours.contains(&index) || is_approval_box(line) || line.trim() == DASHBOARD_LEFT_OUT
    };
    let runs = lines.iter().enumerate().chunk_by(|&(index, line)| is_ours(index, line));
    let foreign = runs.into_iter().filter(|(is_ours, _)| !is_ours);
    let texts = foreign.map(|(_, run)| run.map(|(_, line)| line).join("\n"));
    texts
        .filter(|text| !text.trim().is_empty())
        .map(|it| it.trim_matches('\n').to_owned())
        .join("\n\n")
}

/// The inline workflow's text starts at its heading. Without that heading, all of it is a person's.
fn above_heading(text: &str) -> &str {
    const HEADINGS: [&str; 4] = [
        "ace community growth ledger",
        "community growth ledger",
        "ace growth ledger",
        "growth ledger",
    ];
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let words =
            line.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).join(" ");
        if line.starts_with('#') && HEADINGS.contains(&words.to_ascii_lowercase().as_str()) {
            return &text[..start];
        }
        start += line.len();
    }
    text
}
