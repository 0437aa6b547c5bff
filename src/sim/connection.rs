//! Runs the real loop against an in-memory repository.

use std::cell::RefCell;
use std::convert::Infallible;
use std::ops::ControlFlow;

use async_trait::async_trait;

use super::{Item, Repo, Request, User};
use crate::coroutine::{Coroutine, Port, Progress};
use crate::job::Job;
use crate::model::{Duration, Fact, Failure, IssueNumber, Label, Labels, Permission, Time};
use crate::remote::{Answer, LedgerUpdate, NewIssue, Query, Remote, Stored};
use crate::report::Report;
use crate::run::run;

/// A run that asks for time to pass, before and after each request takes effect.
pub(super) type Process<'r> = Coroutine<'r, Duration, (), Report>;

/// Whether a run gets to see a fact, which it may also blur.
pub(super) type Sight = Box<dyn Fn(&mut Fact) -> bool>;

pub(super) fn start(repo: &RefCell<Repo>, job: Job, sight: Sight) -> Process<'_> {
    Coroutine::new(async move |port| run(&mut Connection { repo, port, sight }, &job).await)
}

impl Repo {
    /// Runs `job` to its end, moving the clock on as it goes.
    pub fn run(&mut self, job: &Job) -> Report {
        let Ok(report) = self.run_watched(job, |_| ControlFlow::<Infallible>::Continue(()));
        report
    }

    /// Calls `between` just before and just after each request. It may change the repository, or
    /// break to kill the run.
    pub fn run_watched<Crash>(
        &mut self,
        job: &Job,
        mut between: impl FnMut(&mut Self) -> ControlFlow<Crash>,
    ) -> Result<Report, Crash> {
        let placeholder = Self::new(self.now, self.settings.clone(), []);
        let shared = RefCell::new(std::mem::replace(self, placeholder));
        let mut process = start(&shared, job.clone(), Box::new(|_| true));
        let ending = loop {
            match process.resume() {
                Progress::Asks(duration) => shared.borrow_mut().wait(duration),
                Progress::Done(report) => break Ok(report),
            }
            if let ControlFlow::Break(crash) = between(&mut shared.borrow_mut()) {
                break Err(crash);
            }
            process.reply(());
        };
        drop(process);
        *self = shared.into_inner();
        ending
    }

    fn stored(&self, number: IssueNumber) -> Result<Stored, Failure> {
        let item = self.item(number.0).ok_or(Failure::Gone)?;
        Ok(Stored { number, labels: item.labels(), body: item.text().to_owned() })
    }
}

struct Connection<'r> {
    repo: &'r RefCell<Repo>,
    port: Port<Duration, ()>,
    sight: Sight,
}

impl Connection<'_> {
    async fn request<T>(
        &mut self,
        effect: impl FnOnce(&mut Repo) -> Result<(T, Request), Failure>,
    ) -> Result<T, Failure> {
        let one_way = self.repo.borrow().latency / 2;
        self.wait(one_way).await;
        let result = serve(&mut self.repo.borrow_mut(), effect);
        self.wait(one_way).await;
        result
    }

    async fn write<T>(
        &mut self,
        effect: impl FnOnce(&mut Repo) -> Result<(T, Request), Failure>,
    ) -> Result<T, Failure> {
        let denied = Failure::Denied(Permission::WriteIssues);
        self.request(|repo| if repo.faults.read_only { Err(denied) } else { effect(repo) }).await
    }
}

fn serve<T>(
    repo: &mut Repo,
    effect: impl FnOnce(&mut Repo) -> Result<(T, Request), Failure>,
) -> Result<T, Failure> {
    repo.faults.before_request(repo.now)?;
    let (response, request) = effect(repo)?;
    repo.requests.push(request);
    repo.faults.after_request().map(|()| response)
}

#[async_trait(?Send)]
impl Remote for Connection<'_> {
    fn now(&self) -> Time {
        self.repo.borrow().now
    }

    async fn wait(&mut self, duration: Duration) {
        self.port.exchange(duration).await;
    }

    async fn read(&mut self, query: &Query) -> Result<Answer, Failure> {
        let mut answer =
            self.request(|repo| Ok((repo.answer(query)?, Request::Read(query.clone())))).await?;
        for facts in answer.pages.iter_mut().map(|page| &mut page.facts).chain([&mut answer.facts])
        {
            facts.retain_mut(&self.sight);
        }
        Ok(answer)
    }

    async fn create_label(&mut self, label: Label) -> Result<(), Failure> {
        self.write(|repo| {
            repo.ensure_label(label.name());
            Ok(((), Request::CreateLabel(label)))
        })
        .await
    }

    async fn add_label(&mut self, issue: IssueNumber, name: &str) -> Result<Labels, Failure> {
        self.write(|repo| {
            if repo.faults.refusing.contains(&issue.0) {
                return Err(Failure::Rejected("HTTP 422".to_owned()));
            }
            if !repo.faults.drops_labels {
                repo.edit(issue.0, |item| item.add_label(name));
            }
            Ok((repo.stored(issue)?.labels, Request::AddLabel(issue, name.to_owned())))
        })
        .await
    }

    async fn create_issue(&mut self, issue: &NewIssue) -> Result<Stored, Failure> {
        self.write(|repo| {
            let mut item = Item::issue(&issue.body).titled(&issue.title);
            item.user = Some(User::new(&repo.viewer));
            for name in issue.labels.iter().filter(|_| !repo.faults.drops_labels) {
                item.add_label(name);
            }
            let number = IssueNumber(repo.open(item));
            Ok((repo.stored(number)?, Request::CreateIssue(number)))
        })
        .await
    }

    async fn update_ledger(&mut self, update: &LedgerUpdate) -> Result<Stored, Failure> {
        self.write(|repo| {
            let body = (!repo.faults.keeps_old_body).then(|| update.body.clone());
            repo.edit(update.issue.0, |item| {
                item.body = body.or(item.body.take());
                if update.reopen {
                    item.reopen();
                }
            });
            Ok((repo.stored(update.issue)?, Request::UpdateLedger(update.issue)))
        })
        .await
    }
}
