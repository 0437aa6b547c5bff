//! The ledger's body: a maintainer's notes, then the dashboard, then the state block.

use super::block::{self, Block};
use super::state::State;
use crate::model::MAX_BODY_LENGTH;

const BEGIN_PREFIX: &str = "<!-- ace-growth:";
const BEGIN: &str =
    "<!-- ace-growth: all below this line is rewritten. Keep your notes above it. -->";

const DASHBOARD_LEFT_OUT: &str = "_This issue is too long to hold the dashboard._";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    pub text: String,
    pub notes_were_cut: bool,
}

/// Whether ACE wrote the visible text. The inline workflow replaces it, first line included.
pub(super) fn is_ours(block: &Block<'_>) -> bool {
    block.before.contains(BEGIN_PREFIX)
}

/// What people wrote: above our text, and below the block, which must come last again.
pub(super) fn notes(block: &Block<'_>) -> String {
    let above = match block.before.rsplit_once(BEGIN_PREFIX) {
        Some((above, _)) => above,
        None => above_heading(block.before),
    };
    let parts = [above.trim_end(), block.after.trim()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Without our first line, the generated text is taken to start at the ledger's heading.
fn above_heading(text: &str) -> &str {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if line.starts_with('#') && line.to_ascii_lowercase().contains("growth ledger") {
            return &text[..start];
        }
        start += line.len();
    }
    ""
}

/// Fits the parts into GitHub's limit, giving up first the dashboard and then the end of the
/// notes. `None` if the state alone is too long.
pub fn compose(notes: &str, dashboard: &str, state: &State) -> Option<Body> {
    let block = block::write(state);
    let join = |notes: &str, dashboard| {
        let gap = if notes.is_empty() { "" } else { "\n\n" };
        format!("{notes}{gap}{BEGIN}\n\n{dashboard}\n\n{block}")
    };
    let mut whole =
        [dashboard, DASHBOARD_LEFT_OUT].map(|dashboard| join(notes, dashboard)).into_iter();
    if let Some(text) = whole.find(|text| length(text) <= MAX_BODY_LENGTH) {
        return Some(Body { text, notes_were_cut: false });
    }
    let room = MAX_BODY_LENGTH.checked_sub(length(&join("", DASHBOARD_LEFT_OUT)) + "\n\n".len())?;
    Some(Body { text: join(&prefix(notes, room), DASHBOARD_LEFT_OUT), notes_were_cut: true })
}

/// In UTF-16 units, the larger of the two ways in which GitHub may count characters.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

fn prefix(text: &str, room: usize) -> String {
    // A surrogate pair that the cut splits is dropped whole.
    char::decode_utf16(text.encode_utf16().take(room)).flatten().collect()
}
