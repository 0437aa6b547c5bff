//! Who did something, as far as trust and credit go.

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

impl Association {
    pub fn is_trusted(self) -> bool {
        matches!(self, Self::Owner | Self::Member | Self::Collaborator)
    }
}

/// A person or a bot. A deleted account is `None` wherever one can appear, and counts as a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub login: String,
    /// GitHub gave its type as `Bot`. Not every source has a type.
    pub has_bot_type: bool,
}

impl Account {
    pub fn named(login: &str) -> Self {
        Self { login: login.to_owned(), has_bot_type: false }
    }

    pub fn is_bot(&self) -> bool {
        self.has_bot_type || self.login.ends_with("[bot]") || self.is_github_actions()
    }

    /// Whether this is the identity of `GITHUB_TOKEN`, as GraphQL or as REST spells it.
    pub fn is_github_actions(&self) -> bool {
        matches!(self.login.as_str(), "github-actions" | "github-actions[bot]")
    }
}

/// Who wrote an issue, a pull request or a comment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Byline {
    pub account: Option<Account>,
    pub association: Association,
}

impl Byline {
    pub fn login(&self) -> Option<&str> {
        self.account.as_ref().map(|account| account.login.as_str())
    }

    pub fn is_bot(&self) -> bool {
        self.account.as_ref().is_some_and(Account::is_bot)
    }

    /// A person who is no owner, member or collaborator.
    pub fn is_outsider(&self) -> bool {
        !self.is_bot() && !self.association.is_trusted()
    }
}

/// The author of an issue, without a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Author {
    pub association: Association,
    /// The token of this run, or the repository's own `GITHUB_TOKEN`.
    pub is_ours: bool,
    pub is_bot: bool,
}

impl Author {
    pub fn is_trusted(self) -> bool {
        self.association.is_trusted()
    }

    pub fn is_trusted_or_ours(self) -> bool {
        self.is_trusted() || self.is_ours
    }

    pub fn is_outsider(self) -> bool {
        !self.is_trusted_or_ours() && !self.is_bot
    }
}
