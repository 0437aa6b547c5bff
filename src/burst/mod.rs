//! A burst of activity through GitHub's queue, under our design and under two that we reject.
//!
//! All three run the real loop. They differ only in what a run looks at and in how runs are grouped.

mod approval;
mod demo;
mod queue;
mod result;
mod timeline;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

pub use self::demo::demo;
use self::queue::{Admission, Queue};
pub use self::result::{BurstResult, BurstRun, SeedFate, Verdict};
use self::timeline::Tracker;
use crate::fixture::connection::{Process, Sight, start};
use crate::fixture::{Item, Repo, Settings};
use crate::host::coroutine::Progress;
use crate::host::inputs::{self, Input};
use crate::model::{Activity, Duration, Event, Label, Milestone, Record, Time};
use crate::report::Report;
use crate::run::Job;

/// 2027-01-02 12:00 UTC
const START: Time = Time::from_unix(1_798_891_200);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Burst {
    /// The same seed gives the same burst.
    pub seed: u32,
    /// How many `growth:spawn` pull requests are merged.
    pub merges: u8,
    /// How many issues are opened meanwhile.
    pub issues: u8,
    /// The time within which all of that happens.
    pub spread_seconds: u16,
    /// How long a run holds its group, half of it before its first request.
    pub run_seconds: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Design {
    /// Ours: one group, and every run rebuilds the outstanding work from state.
    Converging,
    /// One group, and a run acts only on what started it.
    TriggerOnly,
    /// Every run rebuilds the work, and each pull request has a group of its own.
    GroupPerPull,
}

impl Design {
    pub const ALL: [Self; 3] = [Self::Converging, Self::TriggerOnly, Self::GroupPerPull];

    fn group(self, event: Event) -> u32 {
        let has_own_group = self == Self::GroupPerPull && event.milestone == Milestone::PullMerged;
        if has_own_group { event.number } else { 0 }
    }

    /// A design that acts on its trigger alone sees no other parent, and no other recent event.
    fn sight(self, trigger: Event) -> Sight {
        Box::new(move |record| match record {
            _ if self != Self::TriggerOnly || record.number() == Some(trigger.number) => true,
            Record::Outline(outline) => outline.merged_at.is_none(),
            Record::Pull(pull) => {
                pull.merge = None;
                pull.life.closed_at = pull.life.closed_at.map(|_| Time::default());
                true
            }
            Record::Issue(issue) => {
                issue.life.created_at = Time::default();
                true
            }
            _ => true,
        })
    }
}

/// What happens next, in virtual time. At one instant, earlier variants go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// The pull request is merged, or with `None` an issue is opened.
    Act(usize, Option<u32>),
    Resume(usize),
    Release(usize),
}

impl Burst {
    pub fn simulate(self, design: Design) -> BurstResult {
        self.play(design).0
    }

    /// The result, with each run's report and the repository as it ends.
    fn play(self, design: Design) -> (BurstResult, HashMap<usize, Report>, Repo) {
        let (repo, pulls) = self.quiet_repository();
        let repo = RefCell::new(repo);
        let mut world = World {
            burst: self,
            design,
            repo: &repo,
            agenda: self.acts(&pulls),
            queue: Queue::default(),
            processes: HashMap::new(),
            reports: HashMap::new(),
            tracker: Tracker::new(&repo.borrow()),
        };
        while let Some(Reverse((at, step))) = world.agenda.pop() {
            repo.borrow_mut().now = at;
            world.take(step, at);
        }
        let World { tracker, reports, .. } = world;
        let repo = repo.borrow().clone();
        (tracker.result(design, &repo, &reports), reports, repo)
    }

    /// A repository an hour before the burst, with its ledger and its open pull requests.
    fn quiet_repository(self) -> (Repo, Vec<u32>) {
        let settings = Settings { protected: true, ..Settings::default() };
        let mut repo = Repo::new(START - Duration::from_hours(2), settings, []);
        let pulls = (0..self.merges)
            .map(|_| repo.open(Item::pull().labelled(Label::Spawn.name())))
            .collect();
        repo.wait(Duration::from_hours(1));
        repo.run(&job(&repo, Activity::None));
        repo.latency = self.run_time() / 16;
        (repo, pulls)
    }

    fn acts(self, pulls: &[u32]) -> Agenda {
        let mut rng = Rng::with_seed(self.seed.into());
        let acts = pulls.iter().copied().map(Some).chain((0..self.issues).map(|_| None));
        let mut moment = || START + Duration::from_secs(rng.u16(..=self.spread_seconds).into());
        acts.enumerate().map(|(index, pull)| Reverse((moment(), Step::Act(index, pull)))).collect()
    }

    fn run_time(self) -> Duration {
        Duration::from_secs(self.run_seconds.into())
    }
}

/// A run with the gate's opt-in given, starting now.
fn job(repo: &Repo, activity: Activity) -> Job {
    let inputs = [(Input::ActuationEnabled, "true".to_owned())].into();
    let config = inputs::parse(&inputs).expect("these inputs are valid");
    let name = repo.settings.name.parse().expect("the default name is valid");
    let likely_branch = Some(repo.settings.default_branch.clone());
    Job { trigger: activity.into(), likely_branch, ..Job::new(name, config) }
}

type Agenda = BinaryHeap<Reverse<(Time, Step)>>;

struct World<'r> {
    burst: Burst,
    design: Design,
    repo: &'r RefCell<Repo>,
    agenda: Agenda,
    queue: Queue,
    processes: HashMap<usize, Process<'r>>,
    reports: HashMap<usize, Report>,
    tracker: Tracker,
}

impl World<'_> {
    fn take(&mut self, step: Step, now: Time) {
        match step {
            Step::Act(_, pull) => self.act(pull, now),
            Step::Resume(run) => self.resume(run, now),
            Step::Release(run) => {
                self.tracker.ended(run, now);
                if let Some(next) = self.queue.release(self.design.group(self.tracker.trigger(run)))
                {
                    self.begin(next, now);
                }
            }
        }
    }

    fn act(&mut self, pull: Option<u32>, now: Time) {
        let (milestone, number) = match pull {
            Some(pull) => {
                self.repo.borrow_mut().merge(pull);
                (Milestone::PullMerged, pull)
            }
            None => (Milestone::IssueOpened, self.repo.borrow_mut().open(Item::issue(""))),
        };
        let event = Event { at: now, milestone, number };
        let group = self.design.group(event);
        let run = self.tracker.queued(event);
        match self.queue.admit(group, run) {
            Admission::Starts => self.begin(run, now),
            Admission::Waits => {}
            Admission::Replaces(dropped) => self.tracker.ended(dropped, now),
        }
    }

    fn begin(&mut self, run: usize, now: Time) {
        self.tracker.started(run, now);
        self.agenda.push(Reverse((now + self.burst.run_time() / 2, Step::Resume(run))));
    }

    fn resume(&mut self, run: usize, now: Time) {
        let trigger = self.tracker.trigger(run);
        let process = self.processes.entry(run).or_insert_with(|| {
            let job = job(&self.repo.borrow(), Activity::Item(trigger));
            start(self.repo, job, self.design.sight(trigger))
        });
        let next = match process.resume() {
            Progress::Asks(duration) => {
                process.reply(());
                (now + duration, Step::Resume(run))
            }
            Progress::Done(report) => {
                self.reports.insert(run, report);
                (now.max(self.tracker.start_of(run) + self.burst.run_time()), Step::Release(run))
            }
        };
        self.tracker.saw_requests(run, &self.repo.borrow());
        self.agenda.push(Reverse(next));
    }
}
