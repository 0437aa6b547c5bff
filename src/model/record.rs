//! What a back end hands over: GitHub's data as it stands, with no judgement in it.

use super::{Account, Byline, Commit, IssueNumber, Labels, PullNumber, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record {
    /// The name of one of the repository's labels.
    Label(String),
    Outline(Outline),
    Issue(IssueRecord),
    Pull(PullRecord),
    Thread(ThreadRecord),
    Comment(CommentRecord),
}

impl Record {
    /// The issue or pull request that this is about.
    pub fn number(&self) -> Option<u32> {
        match self {
            Self::Outline(outline) => Some(outline.number),
            Self::Issue(issue) => Some(issue.number.0),
            Self::Pull(pull) => Some(pull.number.0),
            Self::Thread(thread) => Some(thread.number.0),
            Self::Label(_) | Self::Comment(_) => None,
        }
    }

    pub fn updated_at(&self) -> Option<Time> {
        match self {
            Self::Outline(outline) => outline.updated_at,
            Self::Issue(IssueRecord { life, .. }) | Self::Pull(PullRecord { life, .. }) => {
                Some(life.updated_at)
            }
            Self::Thread(thread) => Some(thread.updated_at),
            Self::Label(_) | Self::Comment(_) => None,
        }
    }
}

/// A few fields of an issue or a pull request. Those that were not asked for stay empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    pub number: u32,
    pub updated_at: Option<Time>,
    pub is_draft: bool,
    pub merged_at: Option<Time>,
    pub author: Option<Account>,
    /// Only an issue's is ever asked for.
    pub title: String,
    pub labels: Labels,
}

/// The times of an issue or a pull request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Life {
    pub created_at: Time,
    pub updated_at: Time,
    /// `None` while it is open.
    pub closed_at: Option<Time>,
    /// `None` if that was not asked for, or could not be read.
    pub closed_by: Option<Account>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IssueRecord {
    pub number: IssueNumber,
    pub title: String,
    pub body: String,
    pub labels: Labels,
    pub byline: Byline,
    /// The token that is reading also wrote it.
    pub is_by_viewer: bool,
    pub life: Life,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PullRecord {
    pub number: PullNumber,
    pub labels: Labels,
    pub author: Option<Account>,
    pub is_draft: bool,
    pub merge: Option<Merge>,
    pub life: Life,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merge {
    pub at: Time,
    pub by: Option<Account>,
    pub commit: Option<Commit>,
}

/// What has happened on an issue: who holds it, who wrote on it, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreadRecord {
    pub number: IssueNumber,
    pub created_at: Time,
    pub updated_at: Time,
    /// Logins.
    pub assignees: Vec<String>,
    /// The latest assignment, if there is one and its time is known.
    pub assigned_at: Option<Time>,
    /// The newest comments, oldest first.
    pub comments: Vec<CommentRecord>,
    /// How many comments there are in all.
    pub comment_count: usize,
    pub state: ThreadState,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ThreadState {
    Open {
        /// Whether an open pull request would close it. `None` if the source does not say.
        has_closing_pull: Option<bool>,
    },
    Closed {
        at: Time,
        /// It was not closed as "not planned" or as a duplicate.
        is_completed: bool,
        closer: Closer,
    },
}

/// What closed an issue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Closer {
    MergedPull(Byline),
    Commit,
    /// Someone, or some bot, pressed the button.
    Hand,
    /// The source does not say.
    Unknown,
}

/// A comment, or the summary of a review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommentRecord {
    pub body: String,
    pub byline: Byline,
    pub at: Time,
    pub url: String,
    pub is_hidden: bool,
}

impl CommentRecord {
    /// The rest of the comment, if it is visible and starts with the word `command`, such as
    /// `/claim`, in any letter case.
    pub fn after_command(&self, command: &str) -> Option<&str> {
        let text = self.body.trim_start_matches('\u{feff}').trim_start();
        let (word, rest) = text.split_at_checked(command.len())?;
        let rest = rest.trim_start_matches([':', ',', '.', '!']);
        let is_whole_word = rest.chars().next().is_none_or(char::is_whitespace);
        (!self.is_hidden && is_whole_word && word.eq_ignore_ascii_case(command)).then_some(rest)
    }
}
