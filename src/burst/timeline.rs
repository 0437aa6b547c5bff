//! Watches a burst, and says what became of each run and what was lost.

use std::collections::HashMap;

use serde::Serialize;

use super::{Design, START};
use crate::fixture::{Repo, Request};
use crate::model::{Activity, Event, Label, Marks, Milestone, PullNumber, Time};
use crate::remote::Ask;
use crate::report::{Report, WriteKind};
use crate::run::Job;
use crate::seeds::ParentStatus;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BurstResult {
    pub design: Design,
    /// One for each event, in the order of the events.
    pub runs: Vec<BurstRun>,
    pub runs_dropped: usize,
    /// Parents left without a seed, and nobody told.
    pub seeds_lost: usize,
    /// Parents left without a seed, by a loud refusal.
    pub seeds_refused: usize,
    /// Seeds beyond the first of their parent.
    pub seeds_duplicated: usize,
    /// Events that the ledger lacks in the end, plus updates that a run overwrote unseen.
    pub ledger_updates_lost: usize,
}

/// Times are seconds from the start of the burst.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BurstRun {
    /// Whether a merge started it, rather than a new issue.
    pub is_merge: bool,
    /// The pull request or issue concerned.
    pub number: u32,
    /// Its concurrency group: 0 for the shared one, or a pull request's number.
    pub group: u32,
    pub queued_at: f64,
    /// Absent if it was dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at: Option<f64>,
    /// When it finished, or was replaced.
    pub ended_at: f64,
    /// The parents whose seeds it created.
    pub spawned: Vec<PullNumber>,
    pub events_counted: usize,
    /// Whether it failed because the backlog was too large.
    pub refused: bool,
    /// How many ledger updates by other runs it overwrote without having read them.
    pub overwrote: usize,
}

struct Tracked {
    trigger: Event,
    group: u32,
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

    pub fn queued(&mut self, trigger: Event, group: u32) -> usize {
        let ended_at = trigger.at;
        self.runs.push(Tracked {
            trigger,
            group,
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
        let runs: Vec<_> = self
            .runs
            .iter()
            .enumerate()
            .map(|(index, run)| run.describe(reports.get(&index)))
            .collect();
        let seeds: Vec<_> =
            repo.items().filter(|item| item.has_label(Label::Seed.name())).collect();
        let seeded: Vec<_> =
            seeds.iter().flat_map(|seed| Marks::read(seed.text()).parents).collect();
        let parents = runs.iter().filter(|run| run.is_merge).map(|run| PullNumber(run.number));
        let (served, unserved): (Vec<_>, Vec<_>) =
            parents.partition(|parent| seeded.contains(parent));
        let was_refused = |&&pull: &&PullNumber| {
            let mut verdicts = reports.values().flat_map(|report| &report.parents);
            verdicts.any(|parent| parent.pull == pull && parent.status == ParentStatus::Refused)
        };
        let seeds_refused = unserved.iter().filter(was_refused).count();
        let uncounted = runs.len().saturating_sub(events_in_ledger(repo));
        BurstResult {
            design,
            runs_dropped: runs.iter().filter(|run| run.started_at.is_none()).count(),
            seeds_lost: unserved.len() - seeds_refused,
            seeds_refused,
            seeds_duplicated: seeded.len() - served.len(),
            ledger_updates_lost: uncounted + runs.iter().map(|run| run.overwrote).sum::<usize>(),
            runs,
        }
    }
}

impl Tracked {
    fn describe(&self, report: Option<&Report>) -> BurstRun {
        let seconds = |time: Time| (time - START).as_secs_f64();
        let writes = report.into_iter().flat_map(|report| &report.writes);
        let ledger = report.and_then(|report| report.ledger.as_ref());
        BurstRun {
            is_merge: self.trigger.milestone == Milestone::PullMerged,
            number: self.trigger.number,
            group: self.group,
            queued_at: seconds(self.trigger.at),
            started_at: self.started_at.map(seconds),
            ended_at: seconds(self.ended_at),
            spawned: writes
                .filter(|it| it.kind == WriteKind::CreateSeed)
                .filter_map(|it| it.parent)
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
