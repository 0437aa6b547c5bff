//! The ledger's body: a maintainer's notes, then the dashboard, then the state block.

use super::block;
use super::state::State;
use crate::model::{MAX_BODY_LENGTH, github_length};

pub const BEGIN_PREFIX: &str = "<!-- ace-growth:";
const BEGIN: &str =
    "<!-- ace-growth: all below this line is rewritten. Keep your notes above it. -->";

pub const DASHBOARD_LEFT_OUT: &str = "_This issue is too long to hold the dashboard._";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    pub text: String,
    pub notes_were_cut: bool,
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
    if let Some(text) = whole.find(|text| github_length(text) <= MAX_BODY_LENGTH) {
        return Some(Body { text, notes_were_cut: false });
    }
    let room =
        MAX_BODY_LENGTH.checked_sub(github_length(&join("", DASHBOARD_LEFT_OUT)) + "\n\n".len())?;
    Some(Body { text: join(&prefix(notes, room), DASHBOARD_LEFT_OUT), notes_were_cut: true })
}

fn prefix(text: &str, room: usize) -> String {
    // A surrogate pair that the cut splits is dropped whole.
    char::decode_utf16(text.encode_utf16().take(room)).flatten().collect()
}
