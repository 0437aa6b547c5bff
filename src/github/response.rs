//! Reads the answer to a GraphQL document. Anything partial is a failure, never a shorter list.

use serde::Deserialize;
use serde_json::Value;

use super::Response;
use super::document::{WORKFLOW_ALIAS, label_aliases, number_alias, page_alias};
use super::failure::{graver, unreadable};
use super::nodes::{Brief, Heading, History, IssueNode, Name, PullNode};
use crate::guard::MAX_WORKFLOW_BYTES;
use crate::model::{
    Branch, Commit, Fact, Failure, IssueNumber, Label, Milestone, Overview, Permission, PullNumber,
    PullState, Time, WorkflowFile, is_actions_bot,
};
use crate::remote::{Answer, Page, Query, Stream};

pub fn decode(query: &Query, response: &Response, now: Time) -> Result<Answer, Failure> {
    let errors = response.body["errors"].as_array().map_or(&[][..], Vec::as_slice);
    let failures = errors.iter().filter_map(|error| failure(query, response, error, now));
    if let Some(failure) = failures.reduce(graver) {
        return Err(failure);
    }
    let repository = &response.body["data"]["repository"];
    let answer = answer(query, repository).ok_or_else(unreadable)?;
    Ok(Answer { budget: response.budget(), ..answer })
}

/// What an entry of `errors` means, unless it leaves the answer whole.
fn failure(query: &Query, response: &Response, error: &Value, now: Time) -> Option<Failure> {
    let message = error["message"].as_str().unwrap_or("an error without a message").to_owned();
    let alias = error["path"][1].as_str().unwrap_or_default();
    let page = query.pages.iter().enumerate().find(|&(index, _)| page_alias(index) == alias);
    let stream = page.map(|(_, page)| &page.stream);
    let is_lookup = matches!(stream, Some(Stream::References(_)))
        || query.numbers.iter().any(|&number| number_alias(number) == alias);
    // A mention from a repository that the token cannot see.
    let is_foreign_mention =
        matches!(stream, Some(Stream::References(_))) && error["path"][4].is_u64();

    Some(match error["type"].as_str().unwrap_or_default() {
        "RATE_LIMITED" | "RATE_LIMIT" => response.rate_limit(now),
        _ if message.contains("rate limit") => response.rate_limit(now),
        "NOT_FOUND" if is_lookup && error["path"][2].is_null() => return None,
        "NOT_FOUND" | "FORBIDDEN" if alias == WORKFLOW_ALIAS || is_foreign_mention => return None,
        "NOT_FOUND" if alias.is_empty() => Failure::Gone,
        "FORBIDDEN" | "INSUFFICIENT_SCOPES" => Failure::Denied(permission(alias, stream)),
        "RESOURCE_LIMITS_EXCEEDED" | "MAX_NODE_LIMIT_EXCEEDED" => Failure::Overloaded(message),
        // An invalid document or cursor.
        _ if message.contains("cursor") || !error["extensions"]["code"].is_null() => {
            Failure::Rejected(message)
        }
        _ => Failure::Overloaded(message),
    })
}

fn permission(alias: &str, stream: Option<&Stream>) -> Permission {
    use Stream::{ChangedPulls, NewestPulls, OpenPulls, Parents, References};
    match (alias, stream) {
        (_, Some(Parents(_) | OpenPulls | ChangedPulls | NewestPulls | References(_))) => {
            Permission::ReadPulls
        }
        ("" | "defaultBranchRef", _) => Permission::ReadContents,
        _ => Permission::WriteIssues,
    }
}

fn parse<'a, T: Deserialize<'a>>(value: &'a Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn answer(query: &Query, repository: &Value) -> Option<Answer> {
    let mut answer = Answer::default();
    if query.overview {
        answer.overview = Some(overview(repository, &mut answer.facts)?);
    }
    for (index, request) in query.pages.iter().enumerate() {
        answer.pages.push(page(&request.stream, repository.get(page_alias(index))?)?);
    }
    for &number in &query.numbers {
        let node = repository.get(number_alias(number))?;
        match node["__typename"].as_str() {
            Some("Issue") => answer.facts.extend(issue_with_history(node)?),
            Some(_) => answer.facts.extend(pull_with_history(node)?),
            None => answer.facts.push(Fact::Vacant(number)),
        }
    }
    Some(answer)
}

fn overview(repository: &Value, facts: &mut Vec<Fact>) -> Option<Overview> {
    for (exact, search) in Label::ALL.map(label_aliases) {
        let found = repository[search]["nodes"].as_array()?.iter().chain([&repository[exact]]);
        facts.extend(found.filter_map(parse).map(|label: Name| Fact::Label(label.name)));
    }
    let default_branch = match repository.get("defaultBranchRef")? {
        Value::Null => None,
        branch => {
            let head = Commit::new(branch["target"]["oid"].as_str()?);
            if branch["target"]["committer"]["name"].as_str().is_some_and(is_actions_bot) {
                facts.push(Fact::AutomatedCommit(head.clone()));
            }
            Some(Branch { name: parse(&branch["name"])?, head })
        }
    };
    Some(Overview {
        is_archived: parse(&repository["isArchived"])?,
        has_issues: parse(&repository["hasIssuesEnabled"])?,
        stars: parse(&repository["stargazerCount"])?,
        forks: parse(&repository["forkCount"])?,
        open_issues: parse(&repository["openIssues"]["totalCount"])?,
        default_branch,
        workflow: workflow(&repository[WORKFLOW_ALIAS]),
    })
}

fn workflow(blob: &Value) -> WorkflowFile {
    match blob["text"].as_str() {
        _ if parse(&blob["byteSize"]) > Some(MAX_WORKFLOW_BYTES) => WorkflowFile::TooLarge,
        Some(text) if blob["isTruncated"] != true => WorkflowFile::Text(text.to_owned()),
        _ => WorkflowFile::Unavailable,
    }
}

fn page(stream: &Stream, field: &Value) -> Option<Page> {
    let connection = match stream {
        Stream::References(_) if field.is_null() => return Some(Page::default()),
        Stream::References(_) => &field["timelineItems"],
        _ => field,
    };
    let (nodes, paging) = (connection["nodes"].as_array()?, &connection["pageInfo"]);
    let has_next = paging["hasNextPage"].as_bool()? && !nodes.is_empty();
    let mut page = Page {
        facts: Vec::with_capacity(nodes.len()),
        length: nodes.len(),
        total: parse(&connection["totalCount"]).unwrap_or(0),
        highest: nodes.iter().filter_map(|node| parse(&node["number"])).max().unwrap_or(0),
        reached: nodes.last().and_then(|node| parse(&node["updatedAt"])),
        next: if has_next { Some(parse(&paging["endCursor"])?) } else { None },
    };
    for node in nodes {
        read_node(stream, node, &mut page.facts)?;
    }
    Some(page)
}

fn read_node(stream: &Stream, node: &Value, facts: &mut Vec<Fact>) -> Option<()> {
    let brief = || parse::<Brief>(node);
    match stream {
        Stream::Labels => facts.push(Fact::Label(parse::<Name>(node)?.name)),
        Stream::Labelled(_) | Stream::Sweep | Stream::NewestIssues => {
            facts.push(parse::<IssueNode<'_>>(node)?.fact());
        }
        Stream::Observers(_) => facts.push(Fact::Observer(IssueNumber(brief()?.number))),
        Stream::Parents(_) => {
            let Brief { number, merged_at, .. } = brief()?;
            facts.push(Fact::Pull(PullNumber(number), PullState::Parent { merged_at: merged_at? }));
        }
        Stream::OpenPulls => {
            let Brief { number, is_draft, .. } = brief()?;
            facts.push(Fact::Pull(PullNumber(number), PullState::open(is_draft)));
        }
        Stream::ChangedIssues => facts.extend(issue_with_history(node)?),
        Stream::ChangedPulls | Stream::NewestPulls => facts.extend(pull_with_history(node)?),
        Stream::Headings => facts.push(parse::<Heading<'_>>(node)?.fact()),
        &Stream::References(parent) => {
            if node["isCrossRepository"] == false && node["source"]["__typename"] == "Issue" {
                let issue: IssueNode<'_> = parse(&node["source"])?;
                facts.extend([Fact::Reference(parent, issue.number()), issue.fact()]);
            }
        }
    }
    Some(())
}

fn issue_with_history(node: &Value) -> Option<Vec<Fact>> {
    let history: History = parse(node)?;
    let events = history.events(Milestone::IssueOpened, Milestone::IssueClosed);
    Some(events.chain([parse::<IssueNode<'_>>(node)?.fact()]).collect())
}

fn pull_with_history(node: &Value) -> Option<Vec<Fact>> {
    let history: History = parse(node)?;
    let events = history.events(Milestone::PullOpened, Milestone::PullClosed);
    Some(events.chain(parse::<PullNode>(node)?.facts()).collect())
}
