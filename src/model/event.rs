//! What the ledger counts.

use super::{Account, Time};

/// A step in the life of an issue or a pull request. Each leaves a timestamp behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Milestone {
    IssueOpened,
    IssueClosed,
    PullOpened,
    PullMerged,
    PullClosed,
}

/// One occurrence of a milestone. Events sort by time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    pub at: Time,
    pub milestone: Milestone,
    pub number: u32,
}

impl Event {
    /// The event, if it has happened, at the one-second resolution that GitHub keeps.
    pub fn new(milestone: Milestone, number: u32, at: Option<Time>) -> Option<Self> {
        Some(Self { at: at?.whole_second(), milestone, number })
    }

    /// Whether this is activity of people, given who wrote the item and who caused the event.
    ///
    /// A bot that merges a person's pull request only lands that person's work. The exception is
    /// `GITHUB_TOKEN`, whose merges the inline workflow never saw.
    pub fn earns_credit(self, author: Option<&Account>, actor: Option<&Account>) -> bool {
        let is_automated = match self.milestone {
            Milestone::PullMerged => Account::is_github_actions,
            _ => Account::is_bot,
        };
        !author.is_some_and(Account::is_bot) && !actor.is_some_and(is_automated)
    }

    /// Equal wherever one occurrence is seen. Only closing can happen to an item twice, so only
    /// there does the time tell two occurrences apart.
    pub fn identity(self) -> (Milestone, u32, Option<Time>) {
        let repeats = matches!(self.milestone, Milestone::IssueClosed | Milestone::PullClosed);
        (self.milestone, self.number, repeats.then_some(self.at))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EventKind {
    Item(Milestone),
    Push,
    Star,
    Fork,
}

impl EventKind {
    /// The key of the ledger's `counts`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Item(Milestone::IssueOpened) => "issues:opened",
            Self::Item(Milestone::IssueClosed) => "issues:closed",
            Self::Item(Milestone::PullOpened) => "pull_request:opened",
            Self::Item(Milestone::PullMerged) => "pull_request:merged",
            Self::Item(Milestone::PullClosed) => "pull_request:closed",
            Self::Push => "push:main",
            Self::Star => "watch:star",
            Self::Fork => "fork:created",
        }
    }
}

/// A commit, by as much of its hash as tells one push from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Commit(String);

impl Commit {
    pub fn new(hash: &str) -> Self {
        // Both ends, because the hashes in a fixture often differ at one end only.
        let digits: Vec<char> = hash.chars().filter(char::is_ascii_alphanumeric).collect();
        let (head, tail) = digits.split_at(digits.len().min(8));
        let tail = &tail[tail.len().saturating_sub(4)..];
        Self(head.iter().chain(tail).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
