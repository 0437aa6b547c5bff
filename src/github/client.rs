//! The remote that is GitHub: one GraphQL document for reading, and REST for the rest.

use async_trait::async_trait;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::nodes::Name;
use super::{Exchange, Replies, Request, Response, document, failure, response};
use crate::host::coroutine::Port;
use crate::host::environment::Endpoint;
use crate::model::path_segment;
use crate::model::{Duration, Failure, IssueNumber, Label, Labels, Permission, Time};
use crate::remote::{Answer, LedgerUpdate, NewIssue, Query, REQUEST_TIMEOUT, Remote, Stored};
use crate::run::job::{Job, RepositoryName};

/// A reading of no more rounds than this is over before anyone wonders.
const QUIET_ROUNDS: usize = 3;

#[derive(Debug)]
pub struct Client {
    port: Port<Exchange, Replies>,
    endpoint: Endpoint,
    repository: RepositoryName,
    now: Time,
    rounds: usize,
    items_read: usize,
}

#[derive(Deserialize)]
struct RestBranch {
    protected: bool,
}

#[derive(Deserialize)]
struct RestIssue {
    number: IssueNumber,
    labels: Vec<Name>,
    body: Option<String>,
}

impl Client {
    pub fn new(port: Port<Exchange, Replies>, endpoint: Endpoint, job: &Job) -> Self {
        let repository = job.repository.clone();
        Self { port, endpoint, repository, now: job.now, rounds: 0, items_read: 0 }
    }

    fn request(&self, method: &'static str, url: String, body: Option<&Value>) -> Request {
        let mut headers = vec![
            ("authorization", format!("token {}", self.endpoint.token)),
            ("accept", "application/vnd.github+json".to_owned()),
            ("x-github-api-version", "2022-11-28".to_owned()),
        ];
        headers.extend(body.map(|_| ("content-type", "application/json".to_owned())));
        let (body, timeout_ms) = (body.map(Value::to_string), milliseconds(REQUEST_TIMEOUT));
        Request { method, url, headers, body, timeout_ms }
    }

    fn rest_url(&self, path: &str) -> String {
        format!("{}/repos/{}/{path}", self.endpoint.api_url, self.repository)
    }

    /// GitHub Enterprise Server has `/api/graphql` beside `/api/v3`.
    fn graphql_url(&self) -> String {
        let api_url = &self.endpoint.api_url;
        format!("{}/graphql", api_url.strip_suffix("/v3").unwrap_or(api_url))
    }

    async fn exchange(&mut self, exchange: Exchange) -> impl Iterator<Item = Response> + use<> {
        let replies = self.port.exchange(exchange).await;
        self.now = replies.now;
        replies.responses.into_iter()
    }

    async fn write<T: DeserializeOwned>(
        &mut self,
        method: &'static str,
        path: &str,
        body: &Value,
    ) -> Result<T, Failure> {
        let requests = vec![self.request(method, self.rest_url(path), Some(body))];
        let response = self.exchange(Exchange { requests, ..Exchange::default() }).await.next();
        self.decode(response, Permission::WriteIssues)
    }

    fn decode<T: DeserializeOwned>(
        &self,
        response: Option<Response>,
        needs: Permission,
    ) -> Result<T, Failure> {
        let response = self.accept(response, needs)?;
        T::deserialize(&response.body).map_err(|_| failure::unreadable())
    }

    fn accept(&self, response: Option<Response>, needs: Permission) -> Result<Response, Failure> {
        let response = response.ok_or_else(failure::unreadable)?;
        failure::check_status(&response, needs, self.now).map_err(|it| self.redact(it))?;
        Ok(response)
    }

    /// A proxy or a server may echo the request in its complaint.
    fn redact(&self, mut failure: Failure) -> Failure {
        if let Failure::Unclear(text) | Failure::Overloaded(text) | Failure::Rejected(text) =
            &mut failure
        {
            *text = text.replace(&self.endpoint.token, "***");
        }
        failure
    }

    fn decode_branch(&self, response: Option<Response>) -> Result<Option<bool>, Failure> {
        match self.decode(response, Permission::ReadContents) {
            Ok(RestBranch { protected }) => Ok(Some(protected)),
            Err(Failure::Gone) => Ok(None),
            Err(failure) => Err(failure),
        }
    }
}

#[async_trait(?Send)]
impl Remote for Client {
    fn now(&self) -> Time {
        self.now
    }

    async fn wait(&mut self, duration: Duration) {
        let seconds = duration.as_secs();
        let progress = (seconds > 1).then(|| format!("waiting {seconds} s for GitHub"));
        let exchange = Exchange { wait_ms: milliseconds(duration), requests: Vec::new(), progress };
        _ = self.exchange(exchange).await;
    }

    async fn read(&mut self, query: &Query) -> Result<Answer, Failure> {
        let document = document::build(query, &self.repository);
        let graphql =
            document.as_ref().map(|it| self.request("POST", self.graphql_url(), Some(it)));
        let branch = query.branch.as_ref().map(|name| {
            let path = format!("branches/{}", path_segment(name));
            self.request("GET", self.rest_url(&path), None)
        });
        self.rounds += 1;
        let progress =
            (self.rounds > QUIET_ROUNDS).then(|| format!("read {} items", self.items_read));
        let requests = graphql.into_iter().chain(branch).collect();
        let mut responses = self.exchange(Exchange { wait_ms: 0, requests, progress }).await;

        let answer = document.map_or(Ok(Answer::default()), |_| {
            let response = self.accept(responses.next(), Permission::ReadContents)?;
            response::decode(query, &response, self.now).map_err(|it| self.redact(it))
        });
        let protected =
            query.branch.as_ref().map_or(Ok(None), |_| self.decode_branch(responses.next()));
        match (answer, protected) {
            (Ok(answer), Ok(protected)) => {
                self.items_read += answer.pages.iter().map(|page| page.length).sum::<usize>();
                Ok(Answer { protected, ..answer })
            }
            (Err(first), Err(second)) => Err(failure::graver(first, second)),
            (Err(failure), _) | (_, Err(failure)) => Err(failure),
        }
    }

    async fn create_label(&mut self, label: Label) -> Result<(), Failure> {
        let body = json!({ "name": label.name(), "color": label.colour(), "description": label.description() });
        match self.write::<Name>("POST", "labels", &body).await {
            Err(Failure::Rejected(why)) if why.contains("already_exists") => Ok(()),
            result => result.map(drop),
        }
    }

    async fn add_label(&mut self, issue: IssueNumber, name: &str) -> Result<Labels, Failure> {
        let (path, body) = (format!("issues/{}/labels", issue.0), json!({ "labels": [name] }));
        Ok(self.write::<Vec<Name>>("POST", &path, &body).await?.iter().collect())
    }

    async fn create_issue(&mut self, issue: &NewIssue) -> Result<Stored, Failure> {
        let body = json!({ "title": issue.title, "body": issue.body, "labels": issue.labels });
        self.write::<RestIssue>("POST", "issues", &body).await.map(Stored::from)
    }

    async fn update_ledger(&mut self, update: &LedgerUpdate) -> Result<Stored, Failure> {
        // Neither `title` nor `labels`: both are the maintainers' to change.
        let mut body = json!({ "body": update.body });
        if update.reopen {
            body["state"] = json!("open");
        }
        let path = format!("issues/{}", update.issue.0);
        self.write::<RestIssue>("PATCH", &path, &body).await.map(Stored::from)
    }
}

impl From<RestIssue> for Stored {
    fn from(RestIssue { number, labels, body }: RestIssue) -> Self {
        Self { number, labels: labels.iter().collect(), body: body.unwrap_or_default() }
    }
}

/// Rounded up, so that a wait for a rate limit never ends just before it.
fn milliseconds(duration: Duration) -> u32 {
    duration.unsigned_abs().as_micros().div_ceil(1000).try_into().unwrap_or(u32::MAX)
}
