//! What started a run. A trigger is one more witness for the ledger, and never a source of work.

use serde::Deserialize;

use super::{Commit, Event, EventKind, Milestone, Time, is_actions_bot};

/// The few fields of a webhook payload that ACE reads. All others are ignored.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Payload {
    pub action: Option<String>,
    #[serde(rename = "ref")]
    pub git_ref: Option<String>,
    pub after: Option<String>,
    pub issue: Option<PayloadIssue>,
    pub pull_request: Option<PayloadPull>,
    pub repository: Option<PayloadRepository>,
    pub sender: Option<PayloadSender>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
pub struct PayloadIssue {
    number: u32,
    created_at: Option<Time>,
    closed_at: Option<Time>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
pub struct PayloadPull {
    number: u32,
    merged: Option<bool>,
    created_at: Option<Time>,
    closed_at: Option<Time>,
    merged_at: Option<Time>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
pub struct PayloadRepository {
    pub default_branch: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
pub struct PayloadSender {
    login: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// Nothing to count: the schedule, or something that automation did.
    #[default]
    None,
    Item(Event),
    Push {
        git_ref: String,
        commit: Commit,
    },
    Star,
    Fork,
    /// `workflow_dispatch`, which also asks for a sweep.
    Dispatch,
    /// Any other trigger, under its key.
    Other(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trigger {
    pub activity: Activity,
    /// The issue or pull request concerned, which lists may not show yet.
    pub subject: Option<u32>,
    pub is_rerun: bool,
}

impl Trigger {
    pub fn new(event_name: &str, payload: &Payload, attempt: u32) -> Self {
        let sender = payload.sender.as_ref().and_then(|sender| sender.login.as_deref());
        let issue = payload.issue.as_ref().map(|issue| issue.number);
        Self {
            activity: if sender.is_some_and(is_actions_bot) {
                Activity::None
            } else {
                activity(event_name, payload)
            },
            subject: issue.or(payload.pull_request.as_ref().map(|pull| pull.number)),
            is_rerun: attempt > 1,
        }
    }
}

impl From<Activity> for Trigger {
    fn from(activity: Activity) -> Self {
        let subject = match activity {
            Activity::Item(event) => Some(event.number),
            _ => None,
        };
        Self { activity, subject, is_rerun: false }
    }
}

fn activity(event_name: &str, payload: &Payload) -> Activity {
    let item = |event: Option<Event>| event.map_or(Activity::None, Activity::Item);
    let (issue, pull) = (payload.issue.as_ref(), payload.pull_request.as_ref());
    match (event_name, payload.action.as_deref().unwrap_or("event")) {
        ("schedule", _) => Activity::None,
        ("issues", "opened") => item(issue.and_then(PayloadIssue::opened)),
        ("issues", "closed") => item(issue.and_then(PayloadIssue::closed)),
        ("pull_request" | "pull_request_target", "opened") => {
            item(pull.and_then(PayloadPull::opened))
        }
        ("pull_request" | "pull_request_target", "closed") => {
            item(pull.and_then(PayloadPull::closed))
        }
        ("push", _) => Activity::Push {
            git_ref: payload.git_ref.clone().unwrap_or_default(),
            commit: Commit::new(payload.after.as_deref().unwrap_or_default()),
        },
        ("watch", _) => Activity::Star,
        ("fork", _) => Activity::Fork,
        ("workflow_dispatch", _) => Activity::Dispatch,
        (name, action) => Activity::Other(key(name, action)),
    }
}

/// The action of a `repository_dispatch` is free text, and a bad key would invalidate the ledger.
fn key(event_name: &str, action: &str) -> String {
    format!("{event_name}:{action}")
        .to_ascii_lowercase()
        .chars()
        .map(|c| if EventKind::is_key_character(c) { c } else { '_' })
        .take(EventKind::MAX_KEY_LENGTH)
        .collect()
}

impl PayloadIssue {
    fn opened(&self) -> Option<Event> {
        Event::new(Milestone::IssueOpened, self.number, self.created_at)
    }

    fn closed(&self) -> Option<Event> {
        Event::new(Milestone::IssueClosed, self.number, self.closed_at)
    }
}

impl PayloadPull {
    fn opened(&self) -> Option<Event> {
        Event::new(Milestone::PullOpened, self.number, self.created_at)
    }

    fn closed(&self) -> Option<Event> {
        if self.merged.unwrap_or(self.merged_at.is_some()) {
            Event::new(Milestone::PullMerged, self.number, self.merged_at.or(self.closed_at))
        } else {
            Event::new(Milestone::PullClosed, self.number, self.closed_at)
        }
    }
}
