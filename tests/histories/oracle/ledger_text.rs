//! The ledger's body as a person or another workflow takes it apart.

use ace_growth::fixture::{Item, Repo};
use serde_json::Value;

pub const BOX_TAG: &str = "<!-- ace-growth-approval -->";

/// Open or closed.
pub fn find(repo: &Repo) -> Option<&Item> {
    repo.items().find(|item| item.has_label("ace:ledger"))
}

/// The text before the state block, the state, and the text after it.
pub fn split(body: &str) -> (&str, Value, &str) {
    let (before, rest) = body.split_once("<!-- ACE_STATE").unwrap();
    let (state, after) = rest.split_once("ACE_STATE -->").unwrap();
    (before, serde_json::from_str(state).unwrap(), after)
}

pub fn join(before: &str, state: &Value, after: &str) -> String {
    format!("{before}<!-- ACE_STATE\n{state:#}\nACE_STATE -->{after}")
}

pub fn approval_box(body: &str) -> Option<&str> {
    body.lines().find(|line| line.contains(BOX_TAG))
}

/// The pull requests that a ticked box names.
pub fn approved(body: &str) -> Vec<u32> {
    let ticked = approval_box(body).filter(|line| line.starts_with("- [x]")).unwrap_or_default();
    ticked.split([' ', ',']).filter_map(|word| word.strip_prefix('#')?.parse().ok()).collect()
}
