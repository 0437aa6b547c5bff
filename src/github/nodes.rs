//! The nodes of a GraphQL answer, and the facts in each.

use serde::Deserialize;

use crate::model::{
    Association, Author, Commit, Event, Fact, IssueNumber, IssueRecord, IssueState, Label, Labels,
    Milestone, PullNumber, PullState, Time, could_be_ledger, is_actions_bot,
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

/// A null in place of the list or of an entry means a partial answer, and fails to decode.
#[derive(Debug, Deserialize)]
pub struct Nodes<T> {
    pub nodes: Vec<T>,
}

#[derive(Debug, Deserialize)]
pub struct Oid {
    pub oid: String,
}

/// Null for a deleted account.
#[derive(Debug, Deserialize)]
struct Actor {
    #[serde(rename = "__typename")]
    kind: Option<String>,
    login: String,
}

fn is_automation(actor: Option<&Actor>) -> bool {
    actor.is_some_and(|actor| is_actions_bot(&actor.login))
}

#[derive(Debug, Deserialize)]
struct ClosedEvent {
    actor: Option<Actor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum State {
    Open,
    Closed,
    Merged,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IssueNode<'a> {
    number: IssueNumber,
    state: State,
    closed_at: Option<Time>,
    title: &'a str,
    body: Option<&'a str>,
    /// Any value that GitHub may add is no more trusted than `NONE`.
    author_association: &'a str,
    viewer_did_author: bool,
    author: Option<Actor>,
    labels: Nodes<Name>,
}

impl IssueNode<'_> {
    pub fn number(&self) -> IssueNumber {
        self.number
    }

    pub fn fact(&self) -> Fact {
        let author = self.author.as_ref();
        let record = IssueRecord {
            number: self.number,
            state: match self.state {
                State::Open => IssueState::Open,
                State::Closed | State::Merged => {
                    IssueState::Closed(self.closed_at.unwrap_or_default())
                }
            },
            author: Author {
                association: self.author_association.parse().unwrap_or(Association::None),
                is_ours: self.viewer_did_author || is_automation(author),
                is_app: author.is_some_and(|author| author.kind.as_deref() == Some("Bot")),
            },
            labels: self.labels.nodes.iter().collect(),
            title: self.title,
            body: self.body.unwrap_or_default(),
        };
        Fact::Issue(record.into())
    }
}

/// What issues and pull requests have in common, when read with their history.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    number: u32,
    #[serde(alias = "pullState")]
    state: State,
    author: Option<Actor>,
    created_at: Time,
    closed_at: Option<Time>,
    merged_at: Option<Time>,
    merged_by: Option<Actor>,
    timeline_items: Nodes<ClosedEvent>,
}

impl History {
    /// The events that people caused, under the milestones for opening and for closing unmerged.
    pub fn events(&self, opened: Milestone, closed: Milestone) -> impl Iterator<Item = Fact> {
        let closed_by = self.timeline_items.nodes.last().and_then(|event| event.actor.as_ref());
        let ending = match self.state {
            State::Open => None,
            State::Closed => Some((closed, self.closed_at, closed_by)),
            State::Merged => Some((Milestone::PullMerged, self.merged_at, self.merged_by.as_ref())),
        };
        let steps =
            [(opened, Some(self.created_at), self.author.as_ref())].into_iter().chain(ending);
        steps.filter(|(_, _, actor)| !is_automation(*actor)).filter_map(|(milestone, at, _)| {
            Event::new(milestone, self.number, at).map(Fact::Event)
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PullNode {
    number: PullNumber,
    pull_state: State,
    is_draft: bool,
    merged_at: Option<Time>,
    merged_by: Option<Actor>,
    merge_commit: Option<Oid>,
    labels: Nodes<Name>,
}

impl PullNode {
    pub fn facts(self) -> impl Iterator<Item = Fact> {
        let is_opted_in = self.labels.nodes.iter().collect::<Labels>().has(Label::Spawn);
        let state = match (self.pull_state, self.merged_at) {
            (State::Open, _) => PullState::open(self.is_draft),
            (State::Merged, Some(merged_at)) if is_opted_in => PullState::Parent { merged_at },
            (State::Merged | State::Closed, _) => PullState::Settled,
        };
        let automated = self.merge_commit.filter(|_| is_automation(self.merged_by.as_ref()));
        let automated = automated.map(|commit| Fact::AutomatedCommit(Commit::new(&commit.oid)));
        automated.into_iter().chain([Fact::Pull(self.number, state)])
    }
}

/// A node of a filtered list, where the filter says the rest.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Brief {
    pub number: u32,
    #[serde(default)]
    pub is_draft: bool,
    pub merged_at: Option<Time>,
}

#[derive(Debug, Deserialize)]
pub struct Heading<'a> {
    number: IssueNumber,
    title: &'a str,
    labels: Nodes<Name>,
}

impl Heading<'_> {
    pub fn fact(&self) -> Fact {
        let could_be_ledger = could_be_ledger(self.title, &self.labels.nodes.iter().collect());
        Fact::Heading { number: self.number, could_be_ledger }
    }
}
