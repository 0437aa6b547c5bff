//! An issue or a pull request, in the shape of GitHub's REST issue list.

use std::collections::HashMap;

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};

use crate::model::{Association, Labels, Time, is_actions_bot};
use crate::prose::quoted;

/// 2020-01-01: long enough ago that an undated item is no news to any ledger.
const LONG_AGO: Time = Time::from_unix(1_577_836_800);

/// An entry of `GET /repos/OWNER/NAME/issues`. Keys that ACE has no use for are ignored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(expecting = "an issue or a pull request")]
pub struct Item {
    pub number: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
    /// Left out, it is `closed` if there is a time of closing or merging.
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<State>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    labels: Vec<LabelName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<User>,
    #[serde(default)]
    pub author_association: Association,
    /// Left out, it is 2020-01-01.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) created_at: Option<Time>,
    /// Left out, it is the latest of the other times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) updated_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed_at: Option<Time>,
    /// Who closed or merged it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closed_by: Option<User>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draft: Option<bool>,
    /// Present on pull requests only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pull_request: Option<Pull>,
    #[serde(flatten, skip_serializing)]
    #[cfg_attr(not(target_family = "wasm"), schemars(skip))]
    _others: OtherKeys<false>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum State {
    #[serde(alias = "OPEN", alias = "Open")]
    Open,
    #[serde(alias = "CLOSED", alias = "Closed")]
    Closed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a label's name, or an object with a `name`")]
enum LabelName {
    Plain(String),
    Listed { name: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(expecting = "an object with a `login`")]
pub struct User {
    pub login: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(expecting = "an object, with `merged_at` if it was merged")]
struct Pull {
    merged_at: Option<Time>,
    #[serde(flatten, skip_serializing)]
    #[cfg_attr(not(target_family = "wasm"), schemars(skip))]
    _others: OtherKeys<true>,
}

impl User {
    pub fn new(login: &str) -> Self {
        Self { login: login.to_owned() }
    }

    pub(super) fn is_automation(user: Option<&Self>) -> bool {
        user.is_some_and(|user| is_actions_bot(&user.login))
    }
}

impl Item {
    pub fn issue(body: &str) -> Self {
        Self { body: Some(body.to_owned()), ..Self::default() }
    }

    pub fn pull() -> Self {
        Self { pull_request: Some(Pull::default()), ..Self::default() }
    }

    #[must_use]
    pub fn by(self, author_association: Association) -> Self {
        Self { author_association, ..self }
    }

    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    #[must_use]
    pub fn labelled(mut self, name: &str) -> Self {
        self.add_label(name);
        self
    }

    pub fn add_label(&mut self, name: &str) {
        if !self.has_label(name) {
            self.labels.push(LabelName::Plain(name.to_owned()));
        }
    }

    pub fn remove_label(&mut self, name: &str) {
        self.labels.retain(|label| !label.name().eq_ignore_ascii_case(name));
    }

    pub fn has_label(&self, name: &str) -> bool {
        self.label_names().any(|label| label.eq_ignore_ascii_case(name))
    }

    pub fn label_names(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(LabelName::name)
    }

    pub(super) fn labels(&self) -> Labels {
        self.label_names().collect()
    }

    pub fn close(&mut self, now: Time) {
        (self.state, self.closed_at) = (Some(State::Closed), Some(now.whole_second()));
    }

    pub fn merge(&mut self, now: Time) {
        self.close(now);
        self.pull_request = Some(Pull { merged_at: self.closed_at, ..Pull::default() });
    }

    pub fn reopen(&mut self) {
        (self.state, self.closed_at, self.closed_by) = (Some(State::Open), None, None);
    }

    pub fn text(&self) -> &str {
        self.body.as_deref().unwrap_or_default()
    }

    pub fn is_pull(&self) -> bool {
        self.pull_request.is_some()
    }

    pub fn is_open(&self) -> bool {
        self.closed_at().is_none()
    }

    pub fn created_at(&self) -> Time {
        self.created_at.unwrap_or(LONG_AGO)
    }

    pub fn merged_at(&self) -> Option<Time> {
        self.pull_request.as_ref()?.merged_at
    }

    pub fn closed_at(&self) -> Option<Time> {
        self.merged_at().or(match self.state {
            Some(State::Open) => None,
            Some(State::Closed) => self.closed_at.or(Some(self.created_at())),
            None => self.closed_at,
        })
    }

    pub fn updated_at(&self) -> Time {
        self.updated_at.or(self.closed_at().max(self.created_at)).unwrap_or(LONG_AGO)
    }
}

impl LabelName {
    fn name(&self) -> &str {
        let (Self::Plain(name) | Self::Listed { name }) = self;
        name
    }
}

/// GitHub adds keys as it pleases, so they cannot be refused. One that is a slip of the hand away
/// from a key that matters can.
#[derive(Clone, Debug, Default)]
struct OtherKeys<const IN_PULL: bool>;

impl<'de, const IN_PULL: bool> Deserialize<'de> for OtherKeys<IN_PULL> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = HashMap::<String, IgnoredAny>::deserialize(deserializer)?;
        // What GitHub wrote has no typos, and a listing of it is long.
        let is_typed = !keys.contains_key("url");
        let slip = keys.keys().filter_map(|key| {
            let meant = match key.as_str() {
                "merged_at" | "merged" => "pull_request.merged_at",
                "author" => "user",
                _ if is_typed => resembled(key, IN_PULL)?,
                _ => return None,
            };
            Some(format!("unknown key {}; did you mean `{meant}`?", quoted(key)))
        });
        slip.min().map_or(Ok(Self), |message| Err(D::Error::custom(message)))
    }
}

fn resembled(key: &str, in_pull: bool) -> Option<&'static str> {
    const ITEM_KEYS: &str = "number title body state labels user author_association created_at \
                             updated_at closed_at closed_by draft pull_request";
    let key = key.to_ascii_lowercase();
    let mut known = if in_pull { "merged_at" } else { ITEM_KEYS }.split(' ');
    known.find(|known| {
        let slips = 1 + known.len() / 9;
        // The cheap tests first: a listing that went through `jq` has many keys to get past.
        known.len().abs_diff(key.len()) <= slips
            && key.bytes().filter(|byte| !known.as_bytes().contains(byte)).count() <= slips
            && strsim::osa_distance(known, &key) <= slips
    })
}
