//! The `ACE_STATE` comment that ends the ledger's body.
//!
//! The cohort observer finds it by its exact delimiters, so it is written in one form only.
//! People save it in browsers, so it is read in many.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;

const NAME: &str = "ACE_STATE";

/// The block's keys with their values as written, so that unknown ones survive to the digit.
pub type Fields = BTreeMap<String, Box<RawValue>>;

#[derive(Debug, thiserror::Error)]
pub enum BlockError {
    #[error("it has no ACE_STATE block")]
    Missing,
    #[error("it has more than one ACE_STATE block")]
    Doubled,
    #[error("its ACE_STATE block is not valid JSON: {0} of the block")]
    Json(#[from] serde_json::Error),
    #[error("its ACE_STATE block does not end with `ACE_STATE -->`")]
    Unclosed,
}

#[derive(Debug)]
pub struct Block<'a> {
    pub before: &'a str,
    pub fields: Fields,
    pub after: &'a str,
}

pub fn is_present(body: &str) -> bool {
    split_at_opening(body).is_some()
}

pub fn read(body: &str) -> Result<Block<'_>, BlockError> {
    let (before, json) = split_at_opening(body).ok_or(BlockError::Missing)?;
    // The JSON decides where it ends: one of its strings may hold the closing delimiter.
    let mut values = serde_json::Deserializer::from_str(json).into_iter();
    let fields = values.next().ok_or(BlockError::Missing)??;
    let after = strip_name(&json[values.byte_offset()..])
        .and_then(|rest| rest.strip_prefix("-->"))
        .ok_or(BlockError::Unclosed)?;
    if is_present(after) { Err(BlockError::Doubled) } else { Ok(Block { before, fields, after }) }
}

/// Whether the cohort observer would find the block of this body.
pub fn has_exact_form(body: &str) -> bool {
    let json = body.strip_suffix(&format!("\n{NAME} -->")).and_then(|rest| {
        let (before, _) = split_at_opening(body)?;
        rest.get(before.len()..)?.strip_prefix(&format!("<!-- {NAME}\n"))
    });
    json.is_some_and(|json| !json.contains('\r'))
}

pub fn write(state: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(state).expect("a state has only string keys");
    // In JSON these occur only inside strings, where they could spell either delimiter.
    let json = json.replace('<', "\\u003c").replace('>', "\\u003e");
    format!("<!-- {NAME}\n{json}\n{NAME} -->")
}

/// The text before the block, and the text from its `{` on. Prose that names the block has none.
fn split_at_opening(body: &str) -> Option<(&str, &str)> {
    body.match_indices("<!--").find_map(|(start, opening)| {
        let json = strip_name(&body[start + opening.len()..])?;
        json.starts_with('{').then(|| (&body[..start], json))
    })
}

fn strip_name(text: &str) -> Option<&str> {
    let (name, rest) = text.trim_start().split_at_checked(NAME.len())?;
    name.eq_ignore_ascii_case(NAME).then(|| rest.trim_start())
}
