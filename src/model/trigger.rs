//! What started a run. A trigger can show the ledger an event, and is never a source of work.

use serde::Deserialize;

use super::{Account, Commit, Event, Milestone, Time};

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
    pub sender: Option<PayloadUser>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
pub struct PayloadIssue {
    number: u32,
    user: Option<PayloadUser>,
    created_at: Option<Time>,
    closed_at: Option<Time>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
pub struct PayloadPull {
    number: u32,
    user: Option<PayloadUser>,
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
pub struct PayloadUser {
    login: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// Nothing to count: the schedule, a comment, or something that a bot did.
    #[default]
    None,
    Item(Event),
    Push {
        git_ref: String,
        commit: Commit,
    },
    Star,
    Fork,
    /// `workflow_dispatch`, which asks for a sweep.
    Dispatch,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trigger {
    pub activity: Activity,
    /// The issue or pull request concerned, which lists may not show yet.
    pub subject: Option<u32>,
    pub is_rerun: bool,
    pub is_by_bot: bool,
}

impl Trigger {
    pub fn new(event_name: &str, payload: &Payload, attempt: u32) -> Self {
        let issue = payload.issue.as_ref().map(|issue| issue.number);
        Self {
            activity: activity(event_name, payload),
            subject: issue.or(payload.pull_request.as_ref().map(|pull| pull.number)),
            is_rerun: attempt > 1,
            is_by_bot: account(payload.sender.as_ref()).is_some_and(|sender| sender.is_bot()),
        }
    }
}

impl From<Activity> for Trigger {
    fn from(activity: Activity) -> Self {
        let subject = match activity {
            Activity::Item(event) => Some(event.number),
            _ => None,
        };
        Self { activity, subject, ..Self::default() }
    }
}

fn activity(event_name: &str, payload: &Payload) -> Activity {
    let sender = account(payload.sender.as_ref());
    let item = |event: Option<Event>, author: Option<&PayloadUser>| {
        let author = account(author);
        let counted = event.filter(|it| it.earns_credit(author.as_ref(), sender.as_ref()));
        counted.map_or(Activity::None, Activity::Item)
    };
    let Payload { action, issue, pull_request, .. } = payload;
    match (event_name, action.as_deref(), issue, pull_request) {
        ("issues", Some("opened"), Some(issue), _) => item(issue.opened(), issue.user.as_ref()),
        ("issues", Some("closed"), Some(issue), _) => item(issue.closed(), issue.user.as_ref()),
        ("pull_request" | "pull_request_target", Some("opened"), _, Some(pull)) => {
            item(pull.opened(), pull.user.as_ref())
        }
        ("pull_request" | "pull_request_target", Some("closed"), _, Some(pull)) => {
            item(pull.closed(), pull.user.as_ref())
        }
        ("push", ..) => Activity::Push {
            git_ref: payload.git_ref.clone().unwrap_or_default(),
            commit: Commit::new(payload.after.as_deref().unwrap_or_default()),
        },
        ("watch", ..) => Activity::Star,
        ("fork", ..) => Activity::Fork,
        ("workflow_dispatch", ..) => Activity::Dispatch,
        _ => Activity::None,
    }
}

fn account(user: Option<&PayloadUser>) -> Option<Account> {
    user.map(|PayloadUser { login, kind }| Account {
        login: login.clone().unwrap_or_default(),
        has_bot_type: kind.as_deref() == Some("Bot"),
    })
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
