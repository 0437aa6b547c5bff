//! Performs a plan's writes, one at a time, and checks what came back.

use crate::model::{Duration, Facts, Failure, Issue, IssueNumber, Label, Route};
use crate::problem::Problem;
use crate::remote::retrying::Retrying;
use crate::remote::{NewIssue, PAGE_SIZE, Query, Stored};
use crate::run::plan::{Setbacks, Write};

/// A create that timed out may still be on its way into the repository.
const SETTLING_TIME: Duration = Duration::from_secs(1);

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
    link: &'a mut Retrying<'r>,
    facts: &'a Facts,
    is_stopped: bool,
    pub log: Vec<(Write, Status)>,
    pub problems: Vec<Problem>,
    pub setbacks: Setbacks,
}

impl<'a, 'r> Applier<'a, 'r> {
    pub fn new(link: &'a mut Retrying<'r>, facts: &'a Facts, may_write: bool) -> Self {
        let (log, problems, setbacks) = Default::default();
        Self { link, facts, is_stopped: !may_write, log, problems, setbacks }
    }

    pub async fn apply(&mut self, writes: &[Write]) {
        for write in writes {
            let status = if self.is_stopped {
                Status::Planned
            } else {
                self.perform(write).await.unwrap_or_else(|problem| {
                    self.stop(problem);
                    Status::Failed
                })
            };
            self.log.push((write.clone(), status));
        }
    }

    pub fn stop(&mut self, problem: Problem) {
        self.problems.push(problem);
        self.is_stopped = true;
    }

    async fn perform(&mut self, write: &Write) -> Result<Status, Problem> {
        let failed = |failure| Problem::from_failure(write.to_string(), failure);
        match write {
            &Write::CreateLabel(label) => self.link.create_label(label).await.map_err(failed)?,
            &Write::LabelSeed(issue) => return self.label_seed(issue).await.map_err(failed),
            &Write::AdoptLedger(issue) => {
                if !self.label(issue, Label::Ledger).await.map_err(failed)? {
                    return Err(Problem::LabelDropped { issue, label: Label::Ledger });
                }
            }
            Write::UpdateLedger(update, _) => {
                let stored = self.link.update_ledger(update).await.map_err(failed)?;
                check_ledger_body(&stored, &update.body)?;
            }
            Write::CreateLedger(issue) => {
                let is_it = |found: &Issue| found.ledger_body.is_some();
                return self.create(write, issue, Label::Ledger, is_it).await;
            }
            Write::CreateSeed(parent, issue) => {
                let is_it = |found: &Issue| found.marks.are_generated_for(*parent);
                return self.create(write, issue, Label::Seed, is_it).await;
            }
        }
        Ok(Status::Done)
    }

    /// Whether the label stuck.
    async fn label(&mut self, issue: IssueNumber, label: Label) -> Result<bool, Failure> {
        Ok(self.link.add_label(issue, self.facts.spelling(label)).await?.has(label))
    }

    /// Fails only for what would stop any other write too.
    async fn label_seed(&mut self, issue: IssueNumber) -> Result<Status, Failure> {
        if !self.link.has_time_for_labels() {
            self.setbacks.untried.push(issue);
            return Ok(Status::Planned);
        }
        let failure = match self.label(issue, Label::Seed).await {
            Ok(true) => return Ok(Status::Done),
            Ok(false) => None,
            Err(Failure::Gone) => return Ok(Status::Skipped),
            Err(failure @ (Failure::RateLimited { .. } | Failure::Unauthorized)) => {
                return Err(failure);
            }
            Err(failure) => Some(failure),
        };
        self.setbacks.refused.push(issue);
        self.problems.push(Problem::LabelRefused { issue, failure });
        Ok(Status::Failed)
    }

    async fn create(
        &mut self,
        write: &Write,
        issue: &NewIssue,
        label: Label,
        is_it: impl Fn(&Issue) -> bool,
    ) -> Result<Status, Problem> {
        let stored = match self.link.create_issue(issue).await {
            Ok(stored) => stored,
            Err(Failure::Unclear(_) | Failure::Overloaded(_)) => self
                .look_for(is_it)
                .await
                .ok_or_else(|| Problem::CreateUncertain(write.to_string()))?,
            Err(failure) => return Err(Problem::from_failure(write.to_string(), failure)),
        };
        // The issue exists all the same. Stopping keeps the next create from going the same way.
        if !stored.labels.has(label) {
            self.stop(Problem::LabelDropped { issue: stored.number, label });
        } else if label == Label::Ledger {
            check_ledger_body(&stored, &issue.body)?;
        }
        Ok(Status::Created(stored.number))
    }

    /// Reads the numbers that an issue created just now can have, in search of one of ours.
    async fn look_for(&mut self, is_it: impl Fn(&Issue) -> bool) -> Option<Stored> {
        self.link.pause(SETTLING_TIME).await.then_some(())?;
        let numbers = (self.facts.highest_number() + 1..).take(PAGE_SIZE).collect();
        let answer = self.link.read(&Query { numbers, ..Query::default() }).await.ok()?;
        let mut newest = Facts::default();
        newest.learn(Route::ByNumber, answer.facts);
        let found = newest.issues().find(|issue| issue.author.is_ours && is_it(issue))?.clone();
        let body = found.ledger_body.unwrap_or_default();
        Some(Stored { number: found.number, labels: found.labels, body })
    }
}

/// GitHub has been known to answer 200 and keep the old body.
fn check_ledger_body(stored: &Stored, sent: &str) -> Result<(), Problem> {
    let is_stored = stored.body.trim().lines().eq(sent.trim().lines());
    if is_stored { Ok(()) } else { Err(Problem::LedgerNotStored(stored.number)) }
}
