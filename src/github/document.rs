//! Writes a query as one GraphQL document. Text that is not ours travels in variables.
//!
//! No selection here names a pull request's title, body or branch.

use serde_json::{Map, Value, json};

use crate::model::Label;
use crate::remote::{PageRequest, Query, Stream};
use crate::run::job::RepositoryName;

/// Each before those that it uses. GitHub refuses a document with a fragment that is not used.
const FRAGMENTS: [(&str, &str); 4] = [
    ("Item", "on IssueOrPullRequest { __typename ...IssueFacts ...IssueHistory ...PullFacts }"),
    (
        "IssueFacts",
        "on Issue { number state closedAt title body authorAssociation viewerDidAuthor \
         author { __typename login } labels(first: 100) { nodes { name } } }",
    ),
    (
        "IssueHistory",
        "on Issue { createdAt updatedAt timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) \
         { nodes { ... on ClosedEvent { actor { login } } } } }",
    ),
    (
        "PullFacts",
        "on PullRequest { number pullState: state isDraft createdAt updatedAt closedAt mergedAt \
         author { __typename login } mergedBy { login } mergeCommit { oid } \
         labels(first: 100) { nodes { name } } timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) \
         { nodes { ... on ClosedEvent { actor { login } } } } }",
    ),
];

const OVERVIEW: &str = "isArchived hasIssuesEnabled stargazerCount forkCount \
    openIssues: issues(states: [OPEN], first: 1) { totalCount } \
    defaultBranchRef { name target { oid ... on Commit { committer { name } } } }";

const OLDEST_FIRST: &str = "orderBy: {field: CREATED_AT, direction: ASC}";
const NEWEST_FIRST: &str = "orderBy: {field: CREATED_AT, direction: DESC}";
const LAST_CHANGED_FIRST: &str = "orderBy: {field: UPDATED_AT, direction: DESC}";

pub const WORKFLOW_ALIAS: &str = "workflow";

pub fn page_alias(index: usize) -> String {
    format!("page{index}")
}

pub fn number_alias(number: u32) -> String {
    format!("n{number}")
}

/// The aliases under which a label is looked up by its exact name, and searched for.
pub fn label_aliases(label: Label) -> (String, String) {
    (format!("label{}", label as u8), format!("labelsLike{}", label as u8))
}

/// The request's body, or `None` if the query asks nothing of GraphQL.
pub fn build(query: &Query, repository: &RepositoryName) -> Option<Value> {
    let mut document = Document::default();
    if query.overview {
        document.overview();
    }
    if let Some(workflow) = &query.workflow {
        let file = document.variable(&format!("{}:{}", workflow.revision, workflow.path));
        document.fields.push(format!(
            "{WORKFLOW_ALIAS}: object(expression: {file}) {{ ... on Blob {{ byteSize isTruncated text }} }}"
        ));
    }
    for (index, page) in query.pages.iter().enumerate() {
        let field = document.page(page);
        document.fields.push(format!("{}: {field}", page_alias(index)));
    }
    document.fields.extend(query.numbers.iter().map(|&number| {
        format!("{}: issueOrPullRequest(number: {number}) {{ ...Item }}", number_alias(number))
    }));
    (!document.fields.is_empty()).then(|| document.finish(repository))
}

#[derive(Default)]
struct Document {
    fields: Vec<String>,
    variables: Map<String, Value>,
}

impl Document {
    fn variable(&mut self, value: &str) -> String {
        let name = format!("v{}", self.variables.len());
        self.variables.insert(name.clone(), value.into());
        format!("${name}")
    }

    fn overview(&mut self) {
        self.fields.push(OVERVIEW.to_owned());
        // The exact lookup may heed case, and the search may bury the name among others.
        self.fields.extend(Label::ALL.map(|label| {
            let (exact, search) = label_aliases(label);
            format!(
                "{exact}: label(name: \"{label}\") {{ name }} \
                 {search}: labels(query: \"{label}\", first: 10) {{ nodes {{ name }} }}"
            )
        }));
    }

    fn page(&mut self, PageRequest { stream, after, size }: &PageRequest) -> String {
        let after = after.as_ref().map(|cursor| format!(", after: {}", self.variable(cursor)));
        let total = if *stream == Stream::Sweep { "totalCount " } else { "" };
        let connection = |field: &str, arguments: &str, nodes: &str| {
            format!(
                "{field}(first: {size}{}, {arguments}) \
                 {{ {total}pageInfo {{ hasNextPage endCursor }} nodes {{ {nodes} }} }}",
                after.as_deref().unwrap_or_default(),
            )
        };
        let mut labelled =
            |name, states| format!("labels: [{}], {states}{OLDEST_FIRST}", self.variable(name));
        let open = format!("states: [OPEN], {OLDEST_FIRST}");
        match stream {
            Stream::Labels => connection("labels", OLDEST_FIRST, "name"),
            Stream::Labelled(name) => connection("issues", &labelled(name, ""), "...IssueFacts"),
            Stream::Observers(name) => {
                connection("issues", &labelled(name, "states: [OPEN], "), "number")
            }
            Stream::Parents(name) => {
                connection("pullRequests", &labelled(name, "states: [MERGED], "), "number mergedAt")
            }
            Stream::OpenPulls => connection("pullRequests", &open, "number isDraft"),
            Stream::ChangedIssues => {
                connection("issues", LAST_CHANGED_FIRST, "...IssueFacts ...IssueHistory")
            }
            Stream::ChangedPulls => connection("pullRequests", LAST_CHANGED_FIRST, "...PullFacts"),
            Stream::Sweep => connection("issues", OLDEST_FIRST, "...IssueFacts"),
            Stream::NewestIssues => connection("issues", NEWEST_FIRST, "...IssueFacts"),
            Stream::NewestPulls => connection("pullRequests", NEWEST_FIRST, "...PullFacts"),
            Stream::Headings => {
                connection("issues", &open, "number title labels(first: 100) { nodes { name } }")
            }
            Stream::References(parent) => {
                let source = "... on CrossReferencedEvent { isCrossRepository source { __typename ...IssueFacts } }";
                let timeline =
                    connection("timelineItems", "itemTypes: [CROSS_REFERENCED_EVENT]", source);
                format!("pullRequest(number: {}) {{ {timeline} }}", parent.0)
            }
        }
    }

    fn finish(mut self, repository: &RepositoryName) -> Value {
        let (owner, name) = (self.variable(&repository.owner), self.variable(&repository.name));
        let parameters: Vec<_> =
            self.variables.keys().map(|name| format!("${name}: String!")).collect();
        let mut text = format!(
            "query({}) {{ repository(owner: {owner}, name: {name}) {{\n{}\n}} }}",
            parameters.join(", "),
            self.fields.join("\n"),
        );
        for (name, selection) in FRAGMENTS {
            if text.contains(&format!("...{name} ")) {
                text = format!("{text}\nfragment {name} {selection}");
            }
        }
        json!({ "query": text, "variables": self.variables })
    }
}
