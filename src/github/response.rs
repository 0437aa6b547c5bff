//! Reads the answer to a GraphQL document, one ask at a time. An error in one part of the answer
//! fails that ask alone, and never turns into a shorter list.

use serde::Deserialize;
use serde_json::Value;

use super::Response;
use super::document::{WORKFLOWS_FOLDER, alias, label_aliases};
use super::failure::unreadable;
use super::nodes::{CommentNode, IssueNode, Name, OutlineNode, PullNode, ThreadNode};
use crate::model::{
    Account, Branch, Commit, Label, MAX_WORKFLOW_BYTES, Overview, Record, Time, WorkflowFile,
};
use crate::remote::{Ask, Cause, Failure, ItemList, Kind, List, Page, Permission, Reply, Shape};

/// The reply to `ask`, which stood at `index` in its round.
pub fn decode(response: &Response, index: usize, ask: &Ask, now: Time) -> Result<Reply, Failure> {
    let alias = alias(index);
    let errors = response.body["errors"].as_array().into_iter().flatten();
    for error in errors.filter(|error| concerns(error, ask, &alias)) {
        let failure = response.graphql_failure(error, permission(ask, error), now);
        if !is_harmless(error, failure.cause, ask) {
            return Err(failure);
        }
    }
    let repository = &response.body["data"]["repository"];
    if !repository.is_object() {
        return Err(unreadable());
    }
    let reply = reply(ask, repository, &alias);
    reply.ok_or_else(|| Cause::Faulty.saying("a part of the answer was missing"))
}

/// An error in a field names that field. Any other error is about the whole document.
fn concerns(error: &Value, ask: &Ask, alias: &str) -> bool {
    let is_alias = |name: &str| name.strip_prefix('a').is_some_and(|it| it.parse::<u32>().is_ok());
    match error["path"][1].as_str().filter(|_| error["path"][0] == "repository") {
        Some(field) if is_alias(field) => field == alias,
        Some(_) => *ask == Ask::Overview,
        None => true,
    }
}

/// Whether the null that this error leaves behind is an answer in itself.
fn is_harmless(error: &Value, cause: Cause, ask: &Ask) -> bool {
    let path = &error["path"];
    let is_hidden = matches!(error["type"].as_str(), Some("NOT_FOUND" | "FORBIDDEN"));
    match ask {
        _ if !path[1].is_string() => false,
        _ if is_hidden && is_linked_pull(path) => true,
        Ask::WorkflowFile(_) | Ask::Workflows => is_hidden,
        Ask::Item(..) => cause == Cause::NotFound,
        Ask::Page(request) => match &request.list {
            // Or a mention from a repository that the token cannot see.
            List::Mentions(_) => cause == Cause::NotFound || (is_hidden && path[4].is_u64()),
            List::Comments(_) | List::Reviews(_) => cause == Cause::NotFound,
            List::Items(items) => {
                items.shape == Shape::Number && cause == Cause::Faulty && path[3].is_u64()
            }
            List::Labels => false,
        },
        _ => false,
    }
}

/// A pull request that would close an issue may be in a repository that the token cannot see.
fn is_linked_pull(path: &Value) -> bool {
    matches!(path.as_array().map(Vec::as_slice), Some([.., field, _, _]) if field == "closedByPullRequestsReferences")
}

/// The permission that the part of `ask` in which `error` arose requires.
fn permission(ask: &Ask, error: &Value) -> Permission {
    match ask {
        Ask::Overview if error["path"][1] == "openIssues" => Permission::WriteIssues,
        Ask::Page(request) => match request.list {
            List::Labels | List::Items(ItemList { kind: Kind::Issues, .. }) => {
                Permission::WriteIssues
            }
            _ => Permission::ReadPulls,
        },
        Ask::Item(..) | Ask::Whereabouts(_) => Permission::WriteIssues,
        _ => Permission::ReadContents,
    }
}

fn parse<'a, T: Deserialize<'a>>(value: &'a Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn reply(ask: &Ask, repository: &Value, alias: &str) -> Option<Reply> {
    let field = repository.get(alias);
    Some(match ask {
        Ask::Overview => Reply::Overview(overview(repository)?),
        Ask::WorkflowFile(_) => Reply::WorkflowFile(workflow_file(field?)),
        Ask::Workflows => {
            let entries = field?["entries"].as_array().into_iter().flatten();
            let files = entries.filter_map(|entry| {
                let path = format!("{WORKFLOWS_FOLDER}/{}", entry["name"].as_str()?);
                Some((path, workflow_file(&entry["object"])))
            });
            Reply::Workflows(files.collect())
        }
        Ask::Guide => Reply::Guide(parse(&field?["url"])),
        Ask::Page(request) => Reply::Page(page(&request.list, field?)?),
        &Ask::Item(_, shape) => {
            let node = field?;
            let kind = if node["__typename"] == "Issue" { Kind::Issues } else { Kind::Pulls };
            let has_shape = node.get("number").is_some();
            Reply::Item(if has_shape { Some(item(kind, shape, node)?) } else { None })
        }
        Ask::Protection(_) | Ask::Whereabouts(_) => return None,
    })
}

fn overview(repository: &Value) -> Option<Overview> {
    let mut labels = Vec::new();
    for (exact, search) in Label::ALL.map(label_aliases) {
        let found = repository[search]["nodes"].as_array()?.iter().chain([&repository[exact]]);
        labels.extend(found.filter_map(parse).map(|label: Name| label.name));
    }
    let default_branch = match repository.get("defaultBranchRef")? {
        Value::Null => None,
        branch => Some(Branch {
            name: parse(&branch["name"])?,
            head: Commit::new(branch["target"]["oid"].as_str()?),
            committer: Account::named(branch["target"]["committer"]["name"].as_str().unwrap_or("")),
        }),
    };
    Some(Overview {
        is_archived: parse(&repository["isArchived"])?,
        has_issues: parse(&repository["hasIssuesEnabled"])?,
        stars: parse(&repository["stargazerCount"])?,
        forks: parse(&repository["forkCount"])?,
        open_issues: parse(&repository["openIssues"]["totalCount"])?,
        default_branch,
        labels,
    })
}

fn workflow_file(blob: &Value) -> WorkflowFile {
    match blob["text"].as_str() {
        _ if parse(&blob["byteSize"]) > Some(MAX_WORKFLOW_BYTES) => WorkflowFile::TooLarge,
        Some(text) if blob["isTruncated"] != true => WorkflowFile::Text(text.to_owned()),
        _ => WorkflowFile::Unavailable,
    }
}

fn page(list: &List, field: &Value) -> Option<Page> {
    const FORWARDS: [&str; 2] = ["hasNextPage", "endCursor"];
    const BACKWARDS: [&str; 2] = ["hasPreviousPage", "startCursor"];
    let (connection, [has_more, cursor]) = match list {
        List::Labels | List::Items(_) => (field, FORWARDS),
        // The pull request is gone.
        _ if field.is_null() => return Some(Page::default()),
        List::Mentions(_) => (&field["timelineItems"], FORWARDS),
        List::Comments(_) => (&field["comments"], BACKWARDS),
        List::Reviews(_) => (&field["reviews"], BACKWARDS),
    };
    let (nodes, paging) = (connection["nodes"].as_array()?, &connection["pageInfo"]);
    let has_more = paging[has_more].as_bool()? && !nodes.is_empty();
    let mut page = Page {
        length: nodes.len(),
        total: parse(&connection["totalCount"]),
        next: if has_more { Some(parse(&paging[cursor])?) } else { None },
        ..Page::default()
    };
    for node in nodes {
        match list {
            List::Labels => page.records.push(Record::Label(parse::<Name>(node)?.name)),
            List::Items(items) if items.shape == Shape::Number && node.is_null() => page.holes += 1,
            List::Items(items) => page.records.push(item(items.kind, items.shape, node)?),
            List::Mentions(_) => {
                if node["isCrossRepository"] == false && node["source"]["__typename"] == "Issue" {
                    page.records.push(item(Kind::Issues, Shape::Facts, &node["source"])?);
                }
            }
            List::Comments(_) | List::Reviews(_) => {
                page.records.extend(parse::<CommentNode>(node)?.record().map(Record::Comment));
            }
        }
    }
    Some(page)
}

fn item(kind: Kind, shape: Shape, node: &Value) -> Option<Record> {
    Some(match (kind, shape) {
        (_, Shape::Number | Shape::Draft | Shape::Merge | Shape::Heading) => {
            Record::Outline(parse::<OutlineNode>(node)?.into())
        }
        (Kind::Issues, Shape::Facts | Shape::History) => {
            Record::Issue(parse::<IssueNode>(node)?.into())
        }
        (Kind::Pulls, Shape::Facts | Shape::History) => {
            Record::Pull(parse::<PullNode>(node)?.into())
        }
        (_, Shape::OpenThread | Shape::ClosedThread) => {
            Record::Thread(parse::<ThreadNode>(node)?.into())
        }
    })
}
