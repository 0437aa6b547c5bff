//! The nodes of a GraphQL answer, and the record that each becomes.

use serde::Deserialize;

use crate::model::{
    Account, Byline, Closer, CommentRecord, Commit, IssueNumber, IssueRecord, Labels, Life, Merge,
    Outline, PullNumber, PullRecord, ThreadRecord, ThreadState, Time,
};

#[derive(Debug, Deserialize)]
pub struct Name {
    pub name: String,
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

/// A null in place of the list or of an entry fails to decode, unless `T` allows for it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Nodes<T> {
    nodes: Vec<T>,
    #[serde(default)]
    total_count: usize,
}

impl Nodes<Name> {
    fn labels(&self) -> Labels {
        self.nodes.iter().collect()
    }
}

/// The last event of one type. GitHub may leave a null for an event that it no longer has.
type LastEvent<T> = Option<Nodes<Option<T>>>;

fn last<T>(timeline: LastEvent<T>) -> Option<T> {
    timeline?.nodes.pop()?
}

#[derive(Debug, Deserialize)]
struct Actor {
    #[serde(rename = "__typename")]
    kind: Option<String>,
    login: String,
}

impl From<Actor> for Account {
    fn from(Actor { kind, login }: Actor) -> Self {
        Self { login, has_bot_type: kind.as_deref() == Some("Bot") }
    }
}

fn byline(author: Option<Actor>, association: &str) -> Byline {
    // Any value that GitHub may add is no more trusted than `NONE`.
    Byline { account: author.map(Into::into), association: association.parse().unwrap_or_default() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum State {
    Open,
    Closed,
    Merged,
}

#[derive(Debug, Deserialize)]
struct ClosedEvent {
    actor: Option<Actor>,
    closer: Option<CloserNode>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "__typename", rename_all_fields = "camelCase")]
enum CloserNode {
    PullRequest {
        merged: bool,
        author: Option<Actor>,
        author_association: String,
    },
    Commit,
    #[serde(other)]
    Other,
}

/// The fields that every whole record has.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Common {
    number: u32,
    #[serde(alias = "pullState")]
    state: State,
    created_at: Time,
    updated_at: Time,
    closed_at: Option<Time>,
    timeline_items: LastEvent<ClosedEvent>,
}

impl Common {
    /// A reopened item can keep the time at which it was last closed.
    fn closed_at(&self) -> Option<Time> {
        (self.state != State::Open).then(|| self.closed_at.unwrap_or(self.created_at))
    }

    fn life(self) -> Life {
        Life {
            created_at: self.created_at,
            updated_at: self.updated_at,
            closed_at: self.closed_at(),
            closed_by: last(self.timeline_items).and_then(|event| event.actor).map(Into::into),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OutlineNode {
    number: u32,
    updated_at: Option<Time>,
    #[serde(default)]
    is_draft: bool,
    merged_at: Option<Time>,
    author: Option<Actor>,
    #[serde(default)]
    title: String,
    labels: Option<Nodes<Name>>,
}

impl From<OutlineNode> for Outline {
    fn from(node: OutlineNode) -> Self {
        let OutlineNode { number, updated_at, is_draft, merged_at, author, title, labels } = node;
        let labels = labels.map(|labels| labels.labels()).unwrap_or_default();
        let author = author.map(Into::into);
        Self { number, updated_at, is_draft, merged_at, author, title, labels }
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IssueNode {
    #[serde(flatten)]
    common: Common,
    title: String,
    body: Option<String>,
    author: Option<Actor>,
    author_association: String,
    viewer_did_author: bool,
    labels: Nodes<Name>,
}

impl From<IssueNode> for IssueRecord {
    fn from(node: IssueNode) -> Self {
        Self {
            number: IssueNumber(node.common.number),
            title: node.title,
            body: node.body.unwrap_or_default(),
            labels: node.labels.labels(),
            byline: byline(node.author, &node.author_association),
            is_by_viewer: node.viewer_did_author,
            life: node.common.life(),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PullNode {
    #[serde(flatten)]
    common: Common,
    is_draft: bool,
    author: Option<Actor>,
    merged_at: Option<Time>,
    merged_by: Option<Actor>,
    merge_commit: Option<Oid>,
    labels: Nodes<Name>,
}

#[derive(Debug, Deserialize)]
struct Oid {
    oid: String,
}

impl From<PullNode> for PullRecord {
    fn from(node: PullNode) -> Self {
        Self {
            number: PullNumber(node.common.number),
            labels: node.labels.labels(),
            author: node.author.map(Into::into),
            is_draft: node.is_draft,
            merge: node.merged_at.map(|at| Merge {
                at,
                by: node.merged_by.map(Into::into),
                commit: node.merge_commit.map(|commit| Commit::new(&commit.oid)),
            }),
            life: node.common.life(),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ThreadNode {
    #[serde(flatten)]
    common: Common,
    state_reason: Option<String>,
    assignees: Nodes<Actor>,
    assignments: LastEvent<AssignedEvent>,
    comments: Nodes<CommentNode>,
    /// A pull request that the token cannot see is null.
    closed_by_pull_requests_references: Option<Nodes<Option<LinkedPull>>>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct AssignedEvent {
    created_at: Time,
}

#[derive(Debug, Deserialize)]
struct LinkedPull {
    state: State,
}

impl From<ThreadNode> for ThreadRecord {
    fn from(node: ThreadNode) -> Self {
        let state = match node.common.closed_at() {
            None => ThreadState::Open {
                has_closing_pull: node.closed_by_pull_requests_references.map(|pulls| {
                    pulls.nodes.iter().flatten().any(|pull| pull.state == State::Open)
                }),
            },
            Some(at) => ThreadState::Closed {
                at,
                is_completed: matches!(node.state_reason.as_deref(), None | Some("COMPLETED")),
                closer: match last(node.common.timeline_items).and_then(|event| event.closer) {
                    Some(CloserNode::PullRequest { merged: true, author, author_association }) => {
                        Closer::MergedPull(byline(author, &author_association))
                    }
                    Some(CloserNode::Commit) => Closer::Commit,
                    _ => Closer::Hand,
                },
            },
        };
        Self {
            number: IssueNumber(node.common.number),
            created_at: node.common.created_at,
            updated_at: node.common.updated_at,
            assignees: node.assignees.nodes.into_iter().map(|actor| actor.login).collect(),
            assigned_at: last(node.assignments).map(|event| event.created_at),
            comment_count: node.comments.total_count,
            comments: node.comments.nodes.into_iter().filter_map(CommentNode::record).collect(),
            state,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CommentNode {
    body: String,
    #[serde(alias = "submittedAt")]
    created_at: Option<Time>,
    #[serde(default)]
    url: String,
    is_minimized: bool,
    author: Option<Actor>,
    author_association: String,
}

impl CommentNode {
    /// `None` for a review that has not been submitted.
    pub fn record(self) -> Option<CommentRecord> {
        Some(CommentRecord {
            at: self.created_at?,
            body: self.body,
            byline: byline(self.author, &self.author_association),
            url: self.url,
            is_hidden: self.is_minimized,
        })
    }
}
