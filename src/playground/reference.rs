//! What GitHub shows for `#12` in a list item.

use serde::Serialize;

use crate::fixture::Fixture;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Reference {
    pub number: u32,
    pub title: String,
    pub is_open: bool,
}

impl Reference {
    /// One for each item that has a title.
    pub fn all_in(fixture: Fixture) -> Vec<Self> {
        let titled = fixture.issues.into_iter().filter(|item| !item.title.is_empty());
        titled
            .map(|item| Self { number: item.number, is_open: item.is_open(), title: item.title })
            .collect()
    }
}
