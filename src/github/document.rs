//! Writes a round's asks as one GraphQL document. Text that is not ours travels in variables.
//!
//! No selection here names a pull request's title, body or branch.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::model::{Label, RepositoryName};
use crate::remote::{
    Ask, ItemList, Kind, List, MAX_THREAD_COMMENTS, Order, PageRequest, Shape, State,
};

pub const WORKFLOWS_FOLDER: &str = ".github/workflows";

const AUTHOR: &str = "author { __typename login }";
const LABELS: &str = "labels(first: 100) { nodes { name } }";
const BLOB: &str = "... on Blob { byteSize isTruncated text }";

/// The name under which the ask at `index` is answered. The overview's fields keep their own.
pub fn alias(index: usize) -> String {
    format!("a{index}")
}

/// The aliases under which a label is looked up by its exact name, and searched for.
pub fn label_aliases(label: Label) -> (String, String) {
    (format!("label{}", label as u8), format!("labelsLike{}", label as u8))
}

/// The request's body, or `None` if nothing is asked of GraphQL.
pub fn build(asks: &[Ask], repository: &RepositoryName) -> Option<Value> {
    let mut document = Document::default();
    let fields = asks.iter().enumerate().filter_map(|(index, ask)| document.field(index, ask));
    let fields = fields.collect_vec();
    (!fields.is_empty()).then(|| document.finish(&fields, repository))
}

#[derive(Default)]
struct Document {
    variables: Map<String, Value>,
    fragments: Vec<String>,
}

impl Document {
    fn field(&mut self, index: usize, ask: &Ask) -> Option<String> {
        let field = match ask {
            Ask::Protection(_) | Ask::Whereabouts(_) => return None,
            Ask::Overview => return Some(overview()),
            Ask::WorkflowFile(workflow) => {
                let file = self.variable(&format!("{}:{}", workflow.revision, workflow.path));
                format!("object(expression: {file}) {{ {BLOB} }}")
            }
            Ask::Workflows => format!(
                "object(expression: \"HEAD:{WORKFLOWS_FOLDER}\") \
                 {{ ... on Tree {{ entries {{ name object {{ {BLOB} }} }} }} }}"
            ),
            Ask::Guide => "contributingGuidelines { url }".to_owned(),
            Ask::Page(request) => self.page(request),
            &Ask::Item(number, shape) => {
                let kinds = [Kind::Issues, Kind::Pulls].map(|kind| self.spread(kind, shape));
                format!("issueOrPullRequest(number: {number}) {{ __typename {} }}", kinds.join(" "))
            }
        };
        Some(format!("{}: {field}", alias(index)))
    }

    fn page(&mut self, PageRequest { list, after, size }: &PageRequest) -> String {
        let cursor = after.as_ref().map(|cursor| self.variable(cursor));
        let from = |argument| cursor.as_ref().map(|it| format!(", {argument}: {it}"));
        let (after, before) =
            (from("after").unwrap_or_default(), from("before").unwrap_or_default());
        let forwards = |field: &str, arguments: &str, nodes: &str, total: &str| {
            format!(
                "{field}(first: {size}{after}, {arguments}) \
                 {{ {total}pageInfo {{ hasNextPage endCursor }} nodes {{ {nodes} }} }}"
            )
        };
        let backwards = |field: &str, time: &str| {
            format!(
                "{field}(last: {size}{before}) {{ pageInfo {{ hasPreviousPage startCursor }} \
                 nodes {{ url {time} {} }} }}",
                comment_fields()
            )
        };
        let of_pull = |number: u32, list| format!("pullRequest(number: {number}) {{ {list} }}");
        match list {
            List::Labels => forwards("labels", order_by(Order::OldestFirst), "name", ""),
            List::Items(items) => {
                let field = if items.kind == Kind::Issues { "issues" } else { "pullRequests" };
                let total = if cursor.is_none() { "totalCount " } else { "" };
                let nodes = self.spread(items.kind, items.shape);
                forwards(field, &self.filters(items), &nodes, total)
            }
            List::Mentions(pull) => {
                let source = format!(
                    "... on CrossReferencedEvent {{ isCrossRepository source {{ __typename {} }} }}",
                    self.spread(Kind::Issues, Shape::Facts)
                );
                let types = "itemTypes: [CROSS_REFERENCED_EVENT]";
                of_pull(pull.0, forwards("timelineItems", types, &source, ""))
            }
            List::Comments(pull) => of_pull(pull.0, backwards("comments", "createdAt")),
            List::Reviews(pull) => of_pull(pull.0, backwards("reviews", "submittedAt")),
        }
    }

    fn filters(&mut self, items: &ItemList) -> String {
        let label = items.label.as_ref().map(|name| format!("labels: [{}]", self.variable(name)));
        let state = items.state.map(|state| match state {
            State::Open => "states: [OPEN]",
            State::Closed => "states: [CLOSED]",
            State::Merged => "states: [MERGED]",
        });
        [label.as_deref(), state, Some(order_by(items.order))].into_iter().flatten().join(", ")
    }

    /// A fragment's spread, so that a hundred items repeat one name. Empty if this kind of item
    /// has no such shape.
    fn spread(&mut self, kind: Kind, shape: Shape) -> String {
        let Some(selection) = selection(kind, shape) else { return String::new() };
        let on = if kind == Kind::Issues { "Issue" } else { "PullRequest" };
        let fragment = format!("fragment {on}{shape:?} on {on} {{ {selection} }}");
        if !self.fragments.contains(&fragment) {
            self.fragments.push(fragment);
        }
        format!("...{on}{shape:?}")
    }

    fn variable(&mut self, value: &str) -> String {
        let name = format!("v{}", self.variables.len());
        self.variables.insert(name.clone(), value.into());
        format!("${name}")
    }

    fn finish(mut self, fields: &[String], repository: &RepositoryName) -> Value {
        let (owner, name) = (self.variable(&repository.owner), self.variable(&repository.name));
        let query = format!(
            "query({}) {{ repository(owner: {owner}, name: {name}) {{\n{}\n}} }}\n{}",
            self.variables.keys().map(|name| format!("${name}: String!")).join(", "),
            fields.join("\n"),
            self.fragments.join("\n"),
        );
        json!({ "query": query, "variables": self.variables })
    }
}

fn overview() -> String {
    // The exact lookup may heed case, and the search may bury the name among others.
    let labels = Label::ALL.map(|label| {
        let (exact, search) = label_aliases(label);
        format!(
            "{exact}: label(name: \"{label}\") {{ name }} \
             {search}: labels(query: \"{label}\", first: 10) {{ nodes {{ name }} }}"
        )
    });
    format!(
        "isArchived hasIssuesEnabled stargazerCount forkCount \
         openIssues: issues(states: [OPEN], first: 1) {{ totalCount }} \
         defaultBranchRef {{ name target {{ oid ... on Commit {{ committer {{ name }} }} }} }}\n{}",
        labels.join("\n")
    )
}

fn order_by(order: Order) -> &'static str {
    match order {
        Order::OldestFirst => "orderBy: {field: CREATED_AT, direction: ASC}",
        Order::NewestFirst => "orderBy: {field: CREATED_AT, direction: DESC}",
        Order::LastChangedFirst => "orderBy: {field: UPDATED_AT, direction: DESC}",
    }
}

fn selection(kind: Kind, shape: Shape) -> Option<String> {
    const TIMES: &str = "number createdAt updatedAt closedAt";
    let last_closing = |fields: &str| {
        format!(
            "timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) \
             {{ nodes {{ ... on ClosedEvent {{ {fields} }} }} }}"
        )
    };
    let thread = |ending: &str| {
        format!(
            "{TIMES} state assignees(first: 10) {{ nodes {{ login }} }} \
             assignments: timelineItems(last: 1, itemTypes: [ASSIGNED_EVENT]) \
             {{ nodes {{ ... on AssignedEvent {{ createdAt }} }} }} \
             comments(last: {MAX_THREAD_COMMENTS}) {{ totalCount nodes {{ createdAt {} }} }} {ending}",
            comment_fields()
        )
    };
    Some(match (kind, shape) {
        (_, Shape::Number) => "number updatedAt".to_owned(),
        (Kind::Pulls, Shape::Draft) => "number isDraft".to_owned(),
        (Kind::Pulls, Shape::Merge) => format!("number updatedAt mergedAt {AUTHOR}"),
        (Kind::Issues, Shape::Heading) => format!("number title {LABELS}"),
        (Kind::Issues, Shape::Facts) => {
            format!("{TIMES} state title body authorAssociation viewerDidAuthor {AUTHOR} {LABELS}")
        }
        // An alias, because `state` has another type on an issue, and one field can hold both.
        (Kind::Pulls, Shape::Facts) => format!(
            "{TIMES} pullState: state isDraft mergedAt mergedBy {{ login }} mergeCommit {{ oid }} \
             {AUTHOR} {LABELS}"
        ),
        (_, Shape::History) => {
            let closing = last_closing("actor { __typename login }");
            format!("{} {closing}", selection(kind, Shape::Facts)?)
        }
        (Kind::Issues, Shape::OpenThread) => {
            thread("closedByPullRequestsReferences(first: 10) { nodes { state } }")
        }
        (Kind::Issues, Shape::ClosedThread) => {
            let closer = format!(
                "closer {{ __typename ... on PullRequest {{ merged authorAssociation {AUTHOR} }} }}"
            );
            thread(&format!("stateReason {}", last_closing(&closer)))
        }
        (Kind::Issues, Shape::Draft | Shape::Merge)
        | (Kind::Pulls, Shape::Heading | Shape::OpenThread | Shape::ClosedThread) => return None,
    })
}

fn comment_fields() -> String {
    format!("body isMinimized authorAssociation {AUTHOR}")
}
