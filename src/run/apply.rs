//! Performs a plan's writes, one at a time, and checks what came back.

use super::diagnostics;
use super::plan::Write;
use crate::diagnostic::{Diagnostic, Severity};
use crate::ledger::{self, UpdateReason};
use crate::model::{
    Duration, Issue, IssueNumber, IssueRecord, Label, MAX_BODY_LENGTH, PullNumber, Record, Time,
    github_length,
};
use crate::reading::Facts;
use crate::remote::{
    Ask, BodyUpdate, Cause, Failure, NewIssue, PAGE_SIZE, Reply, Retrying, Shape, Stored,
};
use crate::seeds::{self, Progress};

/// A create that timed out may still be on its way into the repository.
const SETTLING_TIME: Duration = Duration::from_secs(1);

/// A run that has taken this long may well have missed an edit of the ledger.
const TIME_FOR_AN_EDIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Not attempted: this is a dry run, or the run stopped first.
    Planned,
    Done,
    Created(IssueNumber),
    /// The issue was deleted or transferred after it was read.
    Skipped,
    Failed,
}

/// Applies writes until one fails in a way that makes the rest unsafe.
pub struct Applier<'a, 'r> {
    remote: &'a mut Retrying<'r>,
    facts: &'a Facts,
    read_at: Time,
    is_stopped: bool,
    pub log: Vec<(Write, Status)>,
    pub diagnostics: Vec<Diagnostic>,
    pub progress: Progress,
    pub created_ledger: Option<IssueNumber>,
}

impl<'a, 'r> Applier<'a, 'r> {
    pub fn new(
        remote: &'a mut Retrying<'r>,
        facts: &'a Facts,
        read_at: Time,
        may_write: bool,
    ) -> Self {
        let (log, diagnostics, progress, created_ledger) = Default::default();
        Self {
            remote,
            facts,
            read_at,
            is_stopped: !may_write,
            log,
            diagnostics,
            progress,
            created_ledger,
        }
    }

    pub fn is_going_on(&self) -> bool {
        !self.is_stopped
    }

    /// Whether a label or a marker that was planned is not in place.
    pub fn has_fallen_short(&self) -> bool {
        self.progress != Progress::default()
    }

    pub async fn apply(&mut self, writes: Vec<Write>) {
        for write in writes {
            let status = if self.is_stopped {
                Status::Planned
            } else {
                self.perform(&write).await.unwrap_or_else(|diagnostic| {
                    self.stop(diagnostic);
                    Status::Failed
                })
            };
            self.log.push((write, status));
        }
    }

    /// Tried even after a later create has failed. Nothing is lost if it fails too, since the next
    /// run finds the seeds by other routes.
    pub async fn record_seeds(&mut self, ledger: IssueNumber, body: &str) {
        let update = BodyUpdate { issue: ledger, body: body.to_owned(), reopen: false };
        let write = Write::UpdateLedger(update, UpdateReason::Seeds);
        let status = self.perform(&write).await.unwrap_or_else(|diagnostic| {
            self.diagnostics.push(diagnostic.at_most(Severity::Warning));
            Status::Failed
        });
        self.log.push((write, status));
    }

    fn stop(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
        self.is_stopped = true;
    }

    async fn perform(&mut self, write: &Write) -> Result<Status, Diagnostic> {
        let failed = |failure: Failure| failure.diagnose(write);
        match write {
            &Write::CreateLabel(label) => self.remote.create_label(label).await.map_err(failed)?,
            &Write::LabelSeed(issue) => return self.label_seed(issue).await.map_err(failed),
            &Write::RestoreMarker(parent, seed) => {
                return self.restore_marker(parent, seed).await.map_err(failed);
            }
            &Write::AdoptLedger(issue) => {
                if !self.label(issue, Label::Ledger).await.map_err(failed)? {
                    return Err(diagnostics::label_dropped(issue, Label::Ledger));
                }
            }
            Write::UpdateLedger(update, reason) => {
                if *reason != UpdateReason::Seeds && self.was_edited_meanwhile(update.issue).await {
                    self.stop(ledger::diagnostics::edited_meanwhile(update.issue));
                    return Ok(Status::Planned);
                }
                self.update_ledger(write, update).await?;
            }
            Write::CreateLedger(issue) => {
                let is_it = |found: &Issue| found.ledger_body.is_some();
                let stored = self.create(write, issue, Label::Ledger, is_it).await?;
                self.created_ledger = Some(stored.number);
                check_ledger_body(&stored, &issue.body)?;
                return Ok(Status::Created(stored.number));
            }
            Write::CreateSeed(parent, issue) => {
                let is_it = |found: &Issue| found.marks.are_generated_for(*parent);
                let stored = self.create(write, issue, Label::Seed, is_it).await?;
                self.progress.created.push((*parent, stored.number));
                return Ok(Status::Created(stored.number));
            }
        }
        Ok(Status::Done)
    }

    async fn update_ledger(
        &mut self,
        write: &Write,
        update: &BodyUpdate,
    ) -> Result<(), Diagnostic> {
        match self.remote.update_ledger(update).await {
            Ok(stored) => check_ledger_body(&stored, &update.body),
            Err(failure)
                if update.reopen
                    && (failure.cause.is_absence() || failure.cause == Cause::Rejected) =>
            {
                Err(ledger::diagnostics::not_reopened(update.issue, &failure))
            }
            Err(failure) => Err(failure.diagnose(write)),
        }
    }

    /// An update has no expected version, so a slow run looks once more before it overwrites.
    async fn was_edited_meanwhile(&mut self, ledger: IssueNumber) -> bool {
        if self.remote.now() - self.read_at < TIME_FOR_AN_EDIT {
            return false;
        }
        let planned_on = self.facts.issue(ledger).and_then(|issue| issue.ledger_body.as_ref());
        let current = self.read_issues([ledger.0]).await.unwrap_or_default();
        current.first().is_some_and(|issue| Some(&issue.body) != planned_on)
    }

    /// Whether the label stuck.
    async fn label(&mut self, issue: IssueNumber, label: Label) -> Result<bool, Failure> {
        Ok(self.remote.add_label(issue, self.facts.spelling(label)).await?.has(label))
    }

    /// Fails only for what would stop any other write too.
    async fn label_seed(&mut self, issue: IssueNumber) -> Result<Status, Failure> {
        if !self.remote.has_time_for_repairs() {
            self.progress.untried.push(issue);
            return Ok(Status::Planned);
        }
        let failure = match self.label(issue, Label::Seed).await {
            Ok(true) => return Ok(Status::Done),
            Ok(false) => None,
            Err(failure) if failure.cause.is_absence() => return Ok(Status::Skipped),
            Err(failure) if stops_all_writes(&failure) => return Err(failure),
            Err(failure) => Some(failure),
        };
        self.progress.refused.push(issue);
        self.diagnostics.push(seeds::label_refused(issue, failure.as_ref()));
        Ok(Status::Failed)
    }

    /// Fails only for what would stop any other write too.
    async fn restore_marker(
        &mut self,
        parent: PullNumber,
        seed: IssueNumber,
    ) -> Result<Status, Failure> {
        let status = if self.remote.has_time_for_repairs() {
            match self.append_marker(parent, seed).await {
                Ok(status) => status,
                Err(failure) if failure.cause.is_absence() => Status::Skipped,
                Err(failure) if stops_all_writes(&failure) => return Err(failure),
                Err(failure) => {
                    self.diagnostics.push(seeds::marker_not_restored(parent, seed, &failure));
                    Status::Failed
                }
            }
        } else {
            Status::Planned
        };
        self.progress.unmarked.extend((status != Status::Done).then_some(seed));
        Ok(status)
    }

    /// The body is read just before, so that an edit made during this run is kept.
    async fn append_marker(
        &mut self,
        parent: PullNumber,
        seed: IssueNumber,
    ) -> Result<Status, Failure> {
        let Some(record) = self.read_issues([seed.0]).await?.pop() else {
            return Ok(Status::Skipped);
        };
        if Issue::from(&record).marks.parents.contains(&parent) {
            return Ok(Status::Done);
        }
        let body = seeds::with_parent_marker(&record.body, parent);
        if github_length(&body) > MAX_BODY_LENGTH {
            return Err(Cause::Rejected.saying("the body has no room for it"));
        }
        let update = BodyUpdate { issue: seed, body, reopen: false };
        let is_stored = self.remote.update_seed(&update).await?.has_body(&update.body);
        is_stored.then_some(Status::Done).ok_or(Cause::Rejected.saying("GitHub kept the old body"))
    }

    async fn create(
        &mut self,
        write: &Write,
        issue: &NewIssue,
        label: Label,
        is_it: impl Fn(&Issue) -> bool,
    ) -> Result<Stored, Diagnostic> {
        let stored = match self.remote.create_issue(issue).await {
            Ok(stored) => stored,
            Err(failure @ Failure { cause: Cause::Unclear | Cause::Overloaded, .. }) => self
                .look_for(is_it)
                .await
                .ok_or_else(|| diagnostics::create_uncertain(write, &failure))?,
            Err(failure) => return Err(failure.diagnose(write)),
        };
        // The issue exists all the same. Stopping keeps the next create from going the same way.
        if !stored.labels.has(label) {
            self.stop(diagnostics::label_dropped(stored.number, label));
        }
        Ok(stored)
    }

    /// Reads the numbers that an issue created just now can have, in search of one of ours.
    async fn look_for(&mut self, is_it: impl Fn(&Issue) -> bool) -> Option<Stored> {
        self.remote.pause(SETTLING_TIME).await.then_some(())?;
        let created =
            self.progress.created.iter().map(|&(_, seed)| seed).chain(self.created_ledger);
        let highest = created.map(|issue| issue.0).fold(self.facts.highest_number(), u32::max);
        let records = self.read_issues((highest + 1..).take(PAGE_SIZE)).await.ok()?;
        let is_ours = |issue: Issue| issue.author.is_ours && is_it(&issue);
        let IssueRecord { number, labels, body, .. } =
            records.into_iter().find(|record| is_ours(record.into()))?;
        Some(Stored { number, labels, body })
    }

    async fn read_issues(
        &mut self,
        numbers: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<IssueRecord>, Failure> {
        let asks: Vec<_> =
            numbers.into_iter().map(|number| Ask::Item(number, Shape::Facts)).collect();
        let issues =
            self.remote.read_all(&asks).await?.into_iter().filter_map(|reply| match reply {
                Reply::Item(Some(Record::Issue(issue))) => Some(issue),
                _ => None,
            });
        Ok(issues.collect())
    }
}

fn stops_all_writes(failure: &Failure) -> bool {
    matches!(failure.cause, Cause::RateLimited { .. } | Cause::Unauthorized)
}

fn check_ledger_body(stored: &Stored, sent: &str) -> Result<(), Diagnostic> {
    if stored.has_body(sent) { Ok(()) } else { Err(ledger::diagnostics::not_stored(stored.number)) }
}
