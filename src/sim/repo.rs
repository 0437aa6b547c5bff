//! The state of an in-memory repository, and the changes that people make to it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Faults, Item};
use crate::model::{Duration, IssueNumber, Label, Time, leading_number};
use crate::remote::Query;

/// The repository's own settings and totals.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object of settings")]
pub struct Settings {
    /// `OWNER/NAME`
    pub name: String,
    pub default_branch: String,
    /// Whether the default branch is protected.
    pub protected: bool,
    /// The commit at the head of the default branch.
    pub head: String,
    pub stars: u32,
    pub forks: u32,
    pub has_issues: bool,
    pub archived: bool,
    /// The labels that exist, besides those on items.
    pub labels: Vec<String>,
    /// The YAML of the running workflow, whose job is `growth`. Left out, nothing is guarded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workflow: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "example/project".to_owned(),
            default_branch: "main".to_owned(),
            protected: false,
            head: "0".repeat(40),
            stars: 0,
            forks: 0,
            has_issues: true,
            archived: false,
            labels: Vec::new(),
            workflow: None,
        }
    }
}

/// A request that took effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Read(Query),
    CreateLabel(Label),
    AddLabel(IssueNumber, String),
    CreateIssue(IssueNumber),
    UpdateLedger(IssueNumber),
}

#[derive(Clone, Debug)]
pub struct Repo {
    /// The virtual clock.
    pub now: Time,
    pub settings: Settings,
    /// The login of ACE's token.
    pub viewer: String,
    /// How long a request takes.
    pub latency: Duration,
    pub faults: Faults,
    pub requests: Vec<Request>,
    pub(super) items: BTreeMap<u32, Item>,
    last_number: u32,
    /// Each change with what it replaced, oldest first, from which lagging lists are served.
    pub(super) journal: Vec<(Time, u32, Option<Item>)>,
    /// Each number mentioned, with the issue that mentioned it. An edit does not undo a mention.
    pub(super) mentions: BTreeSet<(u32, u32)>,
}

impl Repo {
    pub fn new(now: Time, settings: Settings, items: impl IntoIterator<Item = Item>) -> Self {
        let mut repo = Self {
            now,
            settings,
            viewer: "github-actions[bot]".to_owned(),
            latency: Duration::ZERO,
            faults: Faults::default(),
            requests: Vec::new(),
            items: BTreeMap::new(),
            last_number: 0,
            journal: Vec::new(),
            mentions: BTreeSet::new(),
        };
        for item in items {
            repo.store(item);
        }
        repo
    }

    pub fn item(&self, number: u32) -> Option<&Item> {
        self.items.get(&number)
    }

    /// In order of number.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.items.values()
    }

    pub fn wait(&mut self, duration: Duration) {
        self.now = self.now + duration;
    }

    /// Opens `item` now, under the next number.
    pub fn open(&mut self, mut item: Item) -> u32 {
        let (number, now) = (self.last_number + 1, Some(self.now.whole_second()));
        (item.number, item.created_at, item.updated_at) = (number, now, now);
        self.journal.push((self.now, number, None));
        self.store(item);
        number
    }

    /// Changes an item, if it exists, and moves its update time.
    pub fn edit(&mut self, number: u32, change: impl FnOnce(&mut Item)) {
        let now = self.now.whole_second();
        self.edit_quietly(number, |item| {
            change(item);
            item.updated_at = Some(now);
        });
    }

    /// Changes an item without moving a timestamp, as a new association or a renamed label does.
    pub fn edit_quietly(&mut self, number: u32, change: impl FnOnce(&mut Item)) {
        let Some(mut item) = self.items.remove(&number) else { return };
        self.journal.push((self.now, number, Some(item.clone())));
        change(&mut item);
        self.store(item);
    }

    pub fn close(&mut self, number: u32) {
        let now = self.now;
        self.edit(number, |item| item.close(now));
    }

    pub fn merge(&mut self, number: u32) {
        let now = self.now;
        self.edit(number, |item| item.merge(now));
    }

    pub fn delete(&mut self, number: u32) {
        self.items.remove(&number);
    }

    pub(super) fn ensure_label(&mut self, name: &str) {
        if !self.settings.labels.iter().any(|label| label.eq_ignore_ascii_case(name)) {
            self.settings.labels.push(name.to_owned());
        }
    }

    fn store(&mut self, item: Item) {
        // The rest make no difference to a run, and a large listing has thousands.
        for name in item.label_names().filter(|name| name.parse::<Label>().is_ok()) {
            self.ensure_label(name);
        }
        if !item.is_pull() {
            let mentioned = item.text().split('#').skip(1).filter_map(leading_number);
            self.mentions.extend(mentioned.map(|pull| (pull.0, item.number)));
        }
        self.last_number = self.last_number.max(item.number);
        self.items.insert(item.number, item);
    }
}
