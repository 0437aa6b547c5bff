//! Who wrote an issue, as far as trust goes.

use serde::{Deserialize, Serialize};

/// How GitHub relates an author to the repository.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Association {
    Owner,
    Member,
    Collaborator,
    Contributor,
    FirstTimeContributor,
    FirstTimer,
    Mannequin,
    #[default]
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Author {
    pub association: Association,
    /// The token of this run, or the repository's own `GITHUB_TOKEN`.
    pub is_ours: bool,
    /// An installed GitHub App, such as one whose token ACE used before.
    pub is_app: bool,
}

impl Author {
    pub fn is_trusted(self) -> bool {
        use Association::{Collaborator, Member, Owner};
        matches!(self.association, Owner | Member | Collaborator)
    }

    pub fn is_trusted_or_ours(self) -> bool {
        self.is_trusted() || self.is_ours
    }

    pub fn is_outsider(self) -> bool {
        !self.is_trusted_or_ours() && !self.is_app
    }
}

/// Whether `login` is the identity of `GITHUB_TOKEN`, as GraphQL or as REST spells it.
pub fn is_actions_bot(login: &str) -> bool {
    matches!(login, "github-actions" | "github-actions[bot]")
}
