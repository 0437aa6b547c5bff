//! Turns a snapshot into writes, each with its reason. Planning is pure, and a plan is only data.

use std::fmt;

use super::observe::Snapshot;
use crate::diagnostic::Diagnostic;
use crate::ledger::{self, Condition, Entry, UpdateReason};
use crate::model::{IssueNumber, LEDGER_TITLE, Label, PullNumber};
use crate::outcomes::Outcomes;
use crate::reading::Coverage;
use crate::remote::{BodyUpdate, NewIssue};
use crate::seeds::{self, Progress, Standing, Survey};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Write {
    CreateLabel(Label),
    LabelSeed(IssueNumber),
    RestoreMarker(PullNumber, IssueNumber),
    AdoptLedger(IssueNumber),
    CreateLedger(NewIssue),
    UpdateLedger(BodyUpdate, UpdateReason),
    CreateSeed(PullNumber, NewIssue),
}

/// How everything stands once the writes so far, and those still planned, are made.
#[derive(Clone, Debug)]
pub struct Plan {
    pub seeds: Standing,
    pub outcomes: Outcomes,
    pub entry: Entry,
}

#[derive(Debug)]
pub struct Planner<'a> {
    pub snapshot: Snapshot<'a>,
    pub coverage: Coverage,
    survey: Survey,
}

impl<'a> Planner<'a> {
    pub fn new(snapshot: Snapshot<'a>) -> Self {
        let coverage = snapshot.history().coverage(snapshot.reading);
        let survey = Survey::of(snapshot.reading, &snapshot.seeds());
        Self { snapshot, coverage, survey }
    }

    /// Missing labels, then seed labels, then markers.
    pub fn repairs(&self) -> Vec<Write> {
        let repairs = &self.survey.repairs;
        let labels = self.snapshot.reading.facts.missing_labels().map(Write::CreateLabel);
        let seeds = repairs.labels.iter().copied().map(Write::LabelSeed);
        let markers =
            repairs.markers.iter().map(|&(parent, seed)| Write::RestoreMarker(parent, seed));
        labels.chain(seeds).chain(markers).collect()
    }

    pub fn plan(&self, progress: &Progress) -> Result<Plan, Diagnostic> {
        let Snapshot { reading, job, now, ref ledger, ref recovery } = self.snapshot;
        let mut seeds = Standing::after(&self.survey, progress, reading, &self.snapshot.seeds());
        if self.coverage.handed_over.is_some() {
            seeds.expire_census();
        }
        let context = self.snapshot.outcomes(&seeds.open, &seeds.labelled);
        let created = progress.created.iter().map(|&(_, seed)| seed);
        let outcomes = Outcomes::of(reading, &context).and_created(created);
        let sources = ledger::Sources {
            reading,
            coverage: &self.coverage,
            ledger: ledger.as_ref(),
            recovery,
            trigger: &job.trigger,
            seeds: seeds::Section { standing: &seeds, max_open: job.config.seeds.max_open },
            created: progress.created.len(),
            outcomes: &outcomes,
            review_capacity: job.config.review_capacity,
            workflow_url: &job.workflow_url(),
            now,
        };
        let entry = sources.entry()?;
        Ok(Plan { seeds, outcomes, entry })
    }

    pub fn ledger_writes(&self, Plan { entry, .. }: &Plan) -> Vec<Write> {
        let body = entry.body.clone();
        let Some(ledger) = &self.snapshot.ledger else {
            let labels = vec![self.snapshot.reading.facts.spelling(Label::Ledger).to_owned()];
            return vec![Write::CreateLedger(NewIssue {
                title: LEDGER_TITLE.to_owned(),
                body,
                labels,
            })];
        };
        let issue = ledger.issue;
        let adoption =
            (ledger.condition == Condition::Unlabelled).then_some(Write::AdoptLedger(issue));
        let update = BodyUpdate { issue, body, reopen: ledger.condition == Condition::Closed };
        adoption
            .into_iter()
            .chain(entry.reason.map(|why| Write::UpdateLedger(update, why)))
            .collect()
    }

    pub fn new_seeds(&self) -> Vec<Write> {
        let Snapshot { reading, job, .. } = self.snapshot;
        let seeds = self.survey.new_seeds(reading, &self.snapshot.seeds(), &job.repository_url());
        seeds.into_iter().map(|(parent, issue)| Write::CreateSeed(parent, issue)).collect()
    }
}

impl fmt::Display for Write {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CreateLabel(label) => write!(f, "create the label `{label}`"),
            Self::LabelSeed(issue) => write!(f, "label {issue} `{}`", Label::Seed),
            Self::RestoreMarker(parent, seed) => {
                write!(f, "put the marker of {parent} back in {seed}")
            }
            Self::AdoptLedger(issue) => write!(f, "adopt {issue} as the ledger"),
            Self::CreateLedger(_) => write!(f, "create the ledger"),
            Self::UpdateLedger(BodyUpdate { issue, reopen, .. }, _) => {
                write!(f, "{} the ledger {issue}", if *reopen { "reopen" } else { "update" })
            }
            Self::CreateSeed(parent, _) => write!(f, "create a Growth Seed for {parent}"),
        }
    }
}
