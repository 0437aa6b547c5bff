//! Turns a snapshot into writes, each with its reason. Planning is pure, and a plan is only data.

mod dashboard;
mod entry;

pub use entry::{Entry, UpdateReason};

use crate::ledger::{Scan, Standing, SweepProgress};
use crate::model::{IssueNumber, LEDGER_TITLE, Label, PullNumber};
use crate::problem::Problem;
use crate::reading::Snapshot;
use crate::remote::{LedgerUpdate, NewIssue};
use crate::run::job::Job;
use crate::seeds::descendants::{Offspring, Spawn};
use crate::seeds::labelling::{self as seeds, Labelling};

/// Below this share of their energy, events no longer move the credit visibly.
const VANISHING_CAPACITY: f64 = 0.05;

/// A renamed label damages every seed at once, and the refusal then counts them all.
const MAX_DAMAGE_REPORTS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Write {
    CreateLabel(Label),
    LabelSeed(IssueNumber),
    AdoptLedger(IssueNumber),
    CreateLedger(NewIssue),
    UpdateLedger(LedgerUpdate, UpdateReason),
    CreateSeed(PullNumber, NewIssue),
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// Missing labels, then seed labels. They come first because the ledger's watermark may only
    /// pass work that is done or queued.
    pub labelling: Vec<Write>,
    /// The ledger, then descendants. The ledger records where to look for them.
    pub recording: Vec<Write>,
    pub entry: Entry,
    pub spawn: Spawn,
    pub problems: Vec<Problem>,
}

/// The seed labels that this run planned and did not get applied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setbacks {
    pub untried: Vec<IssueNumber>,
    pub refused: Vec<IssueNumber>,
}

pub fn plan(snapshot: &Snapshot, job: &Job, setbacks: &Setbacks) -> Result<Plan, Problem> {
    let facts = &snapshot.facts;
    let Labelling { now, later } = seeds::labelling(facts, &snapshot.recovery.unlabelled);
    let queue = [&setbacks.untried[..], &later, &setbacks.refused].concat();
    let labelled: Vec<_> = now.iter().copied().filter(|issue| !queue.contains(issue)).collect();
    let spawn = snapshot.lineage.decide(snapshot.gate);
    let entry = Entry::new(snapshot, job, &spawn, &labelled, &queue)?;

    let deferred = setbacks.untried.len() + later.len();
    let mut problems = reading_problems(snapshot);
    problems.extend(seeds::ignored_markers(facts));
    problems.extend((deferred > 0).then_some(Problem::LabelsDeferred(deferred)));
    problems.extend(ledger_problems(&entry, job));
    problems.extend(descendant_problems(snapshot, job, &spawn));

    let labelling =
        facts.missing_labels().map(Write::CreateLabel).chain(now.into_iter().map(Write::LabelSeed));
    let mut recording = ledger_writes(snapshot, &entry);
    recording.extend(spawn.batch().iter().map(|&parent| seed_write(snapshot, job, parent)));
    Ok(Plan { labelling: labelling.collect(), recording, entry, spawn, problems })
}

fn ledger_writes(snapshot: &Snapshot, entry: &Entry) -> Vec<Write> {
    let body = entry.body.text.clone();
    let Some(ledger) = &snapshot.ledger else {
        let labels = vec![snapshot.facts.spelling(Label::Ledger).to_owned()];
        let title = LEDGER_TITLE.to_owned();
        return vec![Write::CreateLedger(NewIssue { title, body, labels })];
    };
    let issue = ledger.issue;
    let adoption = (ledger.standing == Standing::Unlabelled).then_some(Write::AdoptLedger(issue));
    let update = LedgerUpdate { issue, body, reopen: ledger.standing == Standing::Closed };
    adoption.into_iter().chain(entry.reason.map(|why| Write::UpdateLedger(update, why))).collect()
}

fn seed_write(snapshot: &Snapshot, job: &Job, parent: PullNumber) -> Write {
    let text = job.config.seed_template.render(parent, &job.repository_url());
    let mut labels = vec![snapshot.facts.spelling(Label::Seed).to_owned()];
    labels.extend_from_slice(&job.config.seed_labels);
    Write::CreateSeed(parent, NewIssue { title: text.title, body: text.body, labels })
}

fn reading_problems(snapshot: &Snapshot) -> Vec<Problem> {
    let scan = match snapshot.coverage.scan {
        Scan::OnePage | Scan::SeveralPages => None,
        Scan::Bounded | Scan::Interrupted => Some(Problem::ScanIncomplete),
    };
    let sweep = match snapshot.coverage.sweep {
        SweepProgress::NotDue | SweepProgress::Finished { .. } => None,
        SweepProgress::Postponed | SweepProgress::Abandoned | SweepProgress::Paused(_) => {
            Some(Problem::SweepUnfinished)
        }
    };
    scan.into_iter().chain(sweep).collect()
}

fn ledger_problems(entry: &Entry, job: &Job) -> impl Iterator<Item = Problem> {
    let review_capacity = job.config.review_capacity;
    let vanishing = (entry.load.capacity(review_capacity) < VANISHING_CAPACITY)
        .then(|| Problem::CreditVanishing { load: entry.load.total(), review_capacity });
    vanishing.into_iter().chain(entry.body.notes_were_cut.then_some(Problem::LedgerNotesCut))
}

fn descendant_problems(snapshot: &Snapshot, job: &Job, spawn: &Spawn) -> Vec<Problem> {
    let lineage = &snapshot.lineage;
    let mut problems = Vec::new();
    if let (Some(since), count @ 1..) = (job.config.spawn_since, lineage.left_out) {
        problems.push(Problem::ParentsLeftOut { count, since });
    }
    let (mut outsiders, mut damaged) = (Vec::new(), Vec::new());
    for &(parent, offspring) in &lineage.parents {
        match offspring {
            Offspring::Served { seed, by_outsider: true } => outsiders.push((parent, seed)),
            // Behind a shut gate, nothing has been confirmed and nothing is a failure.
            Offspring::Damaged(seed) if *spawn != Spawn::Withheld => damaged.push(seed),
            Offspring::Served { .. } | Offspring::Damaged(_) | Offspring::Missing => {}
        }
    }
    problems.extend((!outsiders.is_empty()).then_some(Problem::SeedByOutsider(outsiders)));
    problems.extend(damaged.into_iter().take(MAX_DAMAGE_REPORTS).map(Problem::SeedDamaged));
    if *spawn == Spawn::Refused {
        let repository = job.repository.to_string();
        problems.push(Problem::BacklogTooLarge { repository, parents: lineage.outstanding() });
    }
    problems
}
