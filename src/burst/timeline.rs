//! Watches a burst, and says what became of each run and what was lost.

use std::collections::HashMap;

use super::approval::way_out;
use super::result::{BurstResult, BurstRun, SeedFate, Verdict};
use super::{Design, START};
use crate::fixture::{Repo, Request};
use crate::model::{Activity, Event, Label, Milestone, PullNumber, Time};
use crate::remote::Ask;
use crate::report::Report;
use crate::run::Job;
use crate::seeds::ParentStatus;

struct Tracked {
    trigger: Event,
    started_at: Option<Time>,
    ended_at: Time,
    /// How many ledger updates there had been when it last read the ledger.
    updates_seen: usize,
    overwrote: usize,
}

pub(super) struct Tracker {
    runs: Vec<Tracked>,
    ledger: u32,
    requests_seen: usize,
    updates: usize,
}

impl Tracker {
    pub fn new(repo: &Repo) -> Self {
        let ledger = repo.items().find(|item| item.has_label(Label::Ledger.name()));
        let ledger = ledger.map_or(0, |item| item.number);
        Self { runs: Vec::new(), ledger, requests_seen: repo.requests.len(), updates: 0 }
    }

    pub fn queued(&mut self, trigger: Event) -> usize {
        let ended_at = trigger.at;
        self.runs.push(Tracked {
            trigger,
            started_at: None,
            ended_at,
            updates_seen: 0,
            overwrote: 0,
        });
        self.runs.len() - 1
    }

    pub fn started(&mut self, run: usize, now: Time) {
        self.runs[run].started_at = Some(now);
    }

    pub fn ended(&mut self, run: usize, now: Time) {
        self.runs[run].ended_at = now;
    }

    pub fn trigger(&self, run: usize) -> Event {
        self.runs[run].trigger
    }

    pub fn start_of(&self, run: usize) -> Time {
        self.runs[run].started_at.unwrap_or(START)
    }

    /// Puts the requests made since the last call down to `run`.
    pub fn saw_requests(&mut self, run: usize, repo: &Repo) {
        let run = &mut self.runs[run];
        let shows_ledger = |ask: &Ask| {
            matches!(ask, Ask::Overview) || matches!(ask, &Ask::Item(it, _) if it == self.ledger)
        };
        for request in &repo.requests[self.requests_seen..] {
            match request {
                Request::Read(asks) if asks.iter().any(shows_ledger) => {
                    run.updates_seen = self.updates;
                }
                Request::UpdateBody(_) => {
                    // Only the last of them: any before it were read, or overwritten already.
                    run.overwrote += usize::from(self.updates > run.updates_seen);
                    self.updates += 1;
                    // A run that creates seeds updates twice, and knows what it wrote itself.
                    run.updates_seen = self.updates;
                }
                _ => {}
            }
        }
        self.requests_seen = repo.requests.len();
    }

    pub fn result(
        &self,
        design: Design,
        repo: &Repo,
        reports: &HashMap<usize, Report>,
    ) -> BurstResult {
        let describe = |(index, run): (usize, &Tracked)| {
            let is_merge = run.trigger.milestone == Milestone::PullMerged;
            let seed = is_merge.then(|| fate(PullNumber(run.trigger.number), reports));
            run.describe(reports.get(&index), seed)
        };
        let runs: Vec<_> = self.runs.iter().enumerate().map(describe).collect();
        let uncounted = runs.len().saturating_sub(events_in_ledger(repo));
        let result = BurstResult::new(design, runs, uncounted);
        let way_out = (result.verdict == Verdict::OverTheCap)
            .then(|| way_out(repo.clone(), self.ledger, result.seeds_refused));
        BurstResult { way_out, ..result }
    }
}

/// What the runs, between them, did about the seed of `pull`.
fn fate(pull: PullNumber, reports: &HashMap<usize, Report>) -> SeedFate {
    let runs_that_report = |status| {
        let reporting = reports.iter().filter(|(_, report)| {
            report.parents.iter().any(|parent| parent.pull == pull && parent.status == status)
        });
        reporting.map(|(run, _)| *run).collect::<Vec<_>>()
    };
    match runs_that_report(ParentStatus::Spawned)[..] {
        [] if runs_that_report(ParentStatus::Refused).is_empty() => SeedFate::Lost,
        [] => SeedFate::Refused,
        [run] => SeedFate::Created { run },
        ref runs => SeedFate::Duplicated { seeds: runs.len() },
    }
}

impl Tracked {
    fn describe(&self, report: Option<&Report>, seed: Option<SeedFate>) -> BurstRun {
        let seconds = |time: Time| (time - START).as_secs_f64();
        let parents = report.into_iter().flat_map(|report| &report.parents);
        let ledger = report.and_then(|report| report.ledger.as_ref());
        BurstRun {
            number: self.trigger.number,
            seed,
            queued_at: seconds(self.trigger.at),
            started_at: self.started_at.map(seconds),
            ended_at: seconds(self.ended_at),
            spawned: parents
                .filter(|it| it.status == ParentStatus::Spawned)
                .map(|it| it.pull)
                .collect(),
            events_counted: ledger.map_or(0, |ledger| ledger.events.values().sum()),
            refused: report.is_some_and(Report::has_failed),
            overwrote: self.overwrote,
        }
    }
}

/// What the stored ledger holds, as a run that writes nothing finds it.
fn events_in_ledger(repo: &Repo) -> usize {
    let job = Job { is_preview: true, ..super::job(repo, Activity::None) };
    let before = repo.clone().run(&job).ledger.and_then(|ledger| ledger.before);
    before.map_or(0, |figures| figures.total_events.try_into().unwrap_or(usize::MAX))
}
