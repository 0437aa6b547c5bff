//! The remote that is GitHub: one GraphQL document for reading, and REST for the rest.

use async_trait::async_trait;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::clock::Clock;
use super::nodes::Name;
use super::{Endpoint, Exchange, Request, Response, Transport, document, failure, response};
use crate::model::{
    Duration, IssueNumber, Label, Labels, RepositoryName, Time, Whereabouts, path_segment,
};
use crate::remote::{
    Answer, Ask, BodyUpdate, Cause, Failure, NewIssue, Permission, REQUEST_TIMEOUT, Remote, Reply,
    Stored,
};

/// A reading of no more rounds than this is over before anyone wonders.
const QUIET_ROUNDS: usize = 6;

#[derive(Debug)]
pub struct Client<T> {
    transport: T,
    endpoint: Endpoint,
    repository: RepositoryName,
    clock: Clock,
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

impl<T: Transport> Client<T> {
    /// `now` is by the host's clock, which serves until GitHub has answered.
    pub fn new(transport: T, endpoint: Endpoint, repository: RepositoryName, now: Time) -> Self {
        let clock = Clock::starting_at(now);
        Self { transport, endpoint, repository, clock, rounds: 0, items_read: 0 }
    }

    /// It names no API version: GitHub retires each in time, and a pinned Action would stop then.
    fn request(&self, method: &'static str, url: String, body: Option<&Value>) -> Request {
        let mut headers = vec![
            ("authorization", format!("token {}", self.endpoint.token)),
            ("accept", "application/vnd.github+json".to_owned()),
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

    fn rest_read(&self, ask: &Ask) -> Option<Request> {
        let path = match ask {
            Ask::Protection(branch) => format!("branches/{}", path_segment(branch)),
            Ask::Whereabouts(issue) => format!("issues/{}", issue.0),
            _ => return None,
        };
        Some(self.request("GET", self.rest_url(&path), None))
    }

    async fn exchange(&mut self, exchange: Exchange) -> std::vec::IntoIter<Response> {
        let replies = self.transport.exchange(exchange).await;
        self.clock.set_by(&replies);
        replies.responses.into_iter()
    }

    async fn write<B: DeserializeOwned>(
        &mut self,
        method: &'static str,
        path: &str,
        body: &Value,
    ) -> Result<B, Failure> {
        let requests = vec![self.request(method, self.rest_url(path), Some(body))];
        let response = self.exchange(Exchange { requests, ..Exchange::default() }).await.next();
        self.decode(response, Permission::WriteIssues).map_err(|failure| self.redact(failure))
    }

    fn decode<B: DeserializeOwned>(
        &self,
        response: Option<Response>,
        needs: Permission,
    ) -> Result<B, Failure> {
        let response = response.unwrap_or_default();
        response.check_status(needs, self.clock.now())?;
        serde_json::from_value(response.body).map_err(|_| failure::unreadable())
    }

    fn whereabouts(&self, response: Option<Response>) -> Result<Whereabouts, Failure> {
        match self.decode::<IgnoredAny>(response, Permission::WriteIssues) {
            Ok(_) => Ok(Whereabouts::Here),
            Err(Failure { cause: Cause::Gone, .. }) => Ok(Whereabouts::Deleted),
            // GitHub hides the redirect if the token cannot see where it leads.
            Err(Failure { cause: Cause::Moved | Cause::NotFound, .. }) => {
                Ok(Whereabouts::Transferred)
            }
            Err(failure) => Err(failure),
        }
    }

    /// A proxy or a server may echo the request in its complaint.
    fn redact(&self, Failure { cause, said }: Failure) -> Failure {
        cause.saying(said.replace(&self.endpoint.token, "***"))
    }
}

#[async_trait(?Send)]
impl<T: Transport> Remote for Client<T> {
    fn now(&self) -> Time {
        self.clock.now()
    }

    fn elapsed(&self) -> Duration {
        self.clock.elapsed()
    }

    async fn wait(&mut self, duration: Duration) {
        let seconds = duration.as_secs();
        let progress = (seconds > 1).then(|| format!("waiting {seconds} s for GitHub"));
        let exchange = Exchange { wait_ms: milliseconds(duration), requests: Vec::new(), progress };
        _ = self.exchange(exchange).await;
    }

    async fn read(&mut self, asks: &[Ask]) -> Answer {
        let document = document::build(asks, &self.repository);
        let query = document.as_ref().map(|it| self.request("POST", self.graphql_url(), Some(it)));
        let requests = query.into_iter().chain(asks.iter().filter_map(|ask| self.rest_read(ask)));
        let requests = requests.collect();
        self.rounds += 1;
        let progress =
            (self.rounds > QUIET_ROUNDS).then(|| format!("read {} items", self.items_read));
        let mut responses = self.exchange(Exchange { wait_ms: 0, requests, progress }).await;

        let (shared, now) =
            (document.and_then(|_| responses.next()).unwrap_or_default(), self.now());
        let replies = asks.iter().enumerate().map(|(index, ask)| match ask {
            Ask::Protection(_) => self
                .decode(responses.next(), Permission::ReadContents)
                .map(|RestBranch { protected }| Reply::Protection(protected)),
            Ask::Whereabouts(_) => self.whereabouts(responses.next()).map(Reply::Whereabouts),
            _ => shared
                .check_status(Permission::ReadContents, now)
                .and_then(|()| response::decode(&shared, index, ask, now)),
        });
        let replies: Vec<_> = replies.map(|reply| reply.map_err(|it| self.redact(it))).collect();
        for reply in &replies {
            if let Ok(Reply::Page(page)) = reply {
                self.items_read += page.length;
            }
        }
        Answer { replies, budget: shared.budget() }
    }

    async fn create_label(&mut self, label: Label) -> Result<(), Failure> {
        let (name, color, description) = (label.name(), label.colour(), label.description());
        let body = json!({ "name": name, "color": color, "description": description });
        match self.write::<Name>("POST", "labels", &body).await {
            Err(failure) if failure.said.contains("already_exists") => Ok(()),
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

    async fn update_body(&mut self, update: &BodyUpdate) -> Result<Stored, Failure> {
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
