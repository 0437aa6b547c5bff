//! A random life of a repository, with runs that are dropped, delayed, re-run, failed and killed.
//!
//! It leaves out only combinations that `docs/guarantees.md` names as unbeatable.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use ace_growth::fixture::{Faults, Item, Repo, Request};
use ace_growth::host::inputs::Input;
use ace_growth::model::{Activity, Association, Commit, Duration, Milestone};
use ace_growth::report::Report;
use fastrand::Rng;

use crate::story::*;

const PULL_TEXT: &str = "text from a pull request";

#[derive(Clone, Copy, PartialEq)]
pub enum Weather {
    /// Lists are up to ten minutes late and requests fail, but nothing is hidden for good.
    Lagging,
    /// Also omissions, empty pages, changes that leave no trace, and a ledger that people touch.
    Stormy,
}

pub struct History {
    pub repo: Repo,
    /// How many events of each kind have really happened.
    pub truth: BTreeMap<String, u64>,
    seed: u64,
    rng: Rng,
    is_stormy: bool,
    has_forgotten: bool,
    /// The triggers of runs that have not started, and of those that have.
    queued: Vec<Activity>,
    started: Vec<Activity>,
}

impl History {
    pub fn live(seed: u64, weather: Weather) -> Self {
        let (mut rng, is_stormy) = (Rng::with_seed(seed), weather == Weather::Stormy);
        let mut repo = new_repo();
        repo.long_ago(|repo| {
            repo.open_many(rng.usize(..30), &Item::issue("").by(Association::Member))
        });
        if !is_stormy || rng.bool() {
            repo.tick();
        }
        repo.wait(MINUTE * 11);
        repo.latency = Duration::from_millis(rng.i64(0..2000));
        let (truth, has_forgotten, queued, started) = Default::default();
        let mut history =
            Self { repo, truth, seed, rng, is_stormy, has_forgotten, queued, started };
        for _ in 0..history.rng.usize(10..40) {
            history.step();
        }
        history
    }

    fn step(&mut self) {
        // Often no time at all, which gives equal timestamps.
        let pause = [0, 0, 1, 20, 300, 1500][self.rng.usize(..6)];
        self.repo.wait(SECOND * pause);
        match self.rng.u8(..10) {
            0..3 => self.faulty_run(),
            3 if self.is_stormy => self.upset(),
            _ => self.act(),
        }
    }

    fn happen(&mut self, key: &str, trigger: Activity) {
        *self.truth.entry(key.to_owned()).or_default() += 1;
        self.queued.push(trigger);
    }

    fn open(&mut self, item: Item) -> u32 {
        let (key, milestone) = if item.is_pull() {
            ("pull_request:opened", Milestone::PullOpened)
        } else {
            ("issues:opened", Milestone::IssueOpened)
        };
        let number = self.repo.open(item);
        self.happen(key, self.repo.event(milestone, number));
        number
    }

    fn end(&mut self, number: u32, merge: bool) {
        let (key, milestone) = match (self.repo.item(number).unwrap().is_pull(), merge) {
            (true, true) => ("pull_request:merged", Milestone::PullMerged),
            (true, false) => ("pull_request:closed", Milestone::PullClosed),
            (false, _) => ("issues:closed", Milestone::IssueClosed),
        };
        if milestone == Milestone::PullMerged {
            self.repo.merge(number);
        } else {
            self.repo.close(number);
        }
        self.happen(key, self.repo.event(milestone, number));
    }

    fn pick(&mut self, wanted: impl Fn(&Item) -> bool) -> Option<u32> {
        let numbers: Vec<_> =
            self.repo.items().filter(|it| wanted(it)).map(|it| it.number).collect();
        self.rng.choice(numbers)
    }

    /// Something that the community does.
    fn act(&mut self) {
        let is_persons_issue = |item: &Item| !item.is_pull() && item.user.is_none();
        let (coin, dice) = (self.rng.bool(), self.rng.u8(..12));
        match dice {
            0 => _ = self.open(if coin { trusted_seed() } else { Item::issue(MARKER) }),
            1 => _ = self.open(Item::pull().titled(PULL_TEXT)),
            2..5 => {
                let parent = self.open(Item::pull().titled(PULL_TEXT).labelled("growth:spawn"));
                self.end(parent, true);
            }
            5 | 6 => {
                let open = self.pick(|item| item.is_open() && !item.has_label("ace:ledger"));
                if let Some(number) = open {
                    self.end(number, coin);
                }
            }
            7 => self.pick(is_persons_issue).into_iter().for_each(|number| {
                self.repo.edit(number, |issue| issue.body = Some(MARKER.into()));
            }),
            8 => self.pick(|item| item.merged_at().is_some()).into_iter().for_each(|number| {
                self.repo.edit(number, |pull| pull.add_label("growth:spawn"));
            }),
            9 => {
                self.repo.settings.stars += 1;
                self.happen("watch:star", Activity::Star);
            }
            // More than the first page holds, and now and then more than the second.
            10 => (0..[22, 22, 22, 125][self.rng.usize(..4)]).for_each(|_| {
                self.open(if coin { Item::issue("") } else { Item::pull() });
            }),
            _ => self.repo.settings.protected = coin || self.rng.bool(),
        }
    }

    /// Something that leaves little or no trace, or that touches the ledger.
    fn upset(&mut self) {
        let ledger = self.pick(|item| item.has_label("ace:ledger") && item.is_open());
        match (self.rng.u8(..6), ledger) {
            (0, Some(ledger)) => self.end(ledger, false),
            (1, Some(_)) => {
                self.repo.edit_state(|state| state["recovery"] = "lost".into());
                self.has_forgotten = true;
                // Nothing then tells the late trigger of an older push from that of a new one.
                let head = Commit::new(&self.repo.settings.head);
                self.queued
                    .retain(|it| !matches!(it, Activity::Push { commit, .. } if *commit != head));
            }
            (2, _) => self.pick(|item| item.text() == MARKER).into_iter().for_each(|number| {
                self.repo
                    .edit_quietly(number, |issue| issue.author_association = Association::Owner);
            }),
            (3, _) => {
                let closed =
                    self.pick(|it| !it.is_open() && it.merged_at().is_none() && it.user.is_none());
                if let Some(number) = closed {
                    self.repo.edit(number, Item::reopen);
                }
            }
            (4, _) => self.happen("workflow_dispatch:event", Activity::Dispatch),
            _ => {
                self.repo.settings.head = format!("{:012x}", self.rng.u32(..));
                let commit = Commit::new(&self.repo.settings.head);
                self.happen(
                    "push:main",
                    Activity::Push { git_ref: "refs/heads/main".into(), commit },
                );
            }
        }
    }

    fn faults(&mut self) -> Faults {
        let mut sometimes = |percent| if self.rng.u8(..3) == 0 { percent } else { 0 };
        let mut faults = Faults {
            failures: sometimes(30),
            lost_responses: sometimes(30),
            rate_limits: sometimes(15),
            empty_pages: sometimes(if self.is_stormy { 30 } else { 0 }),
            list_lag: SECOND * self.rng.i32(-300..=600).max(0),
            stale_content: self.rng.bool(),
            read_only: self.rng.u8(..15) == 0,
            largest_page: (self.rng.u8(..8) == 0).then_some(25),
            refusing: self.pick(|item| item.text() == MARKER).into_iter().collect(),
            // Only its mention leads to a seed that lists omit and the ledger has forgotten.
            spares_mentions: self.has_forgotten,
            seed: self.rng.u64(..),
            ..Faults::default()
        };
        if self.is_stormy {
            let chance = [0, 0, 3, 8][self.rng.usize(..4)];
            faults.omitted = self
                .repo
                .items()
                .map(|item| item.number)
                .filter(|_| self.rng.u8(..10) < chance)
                .collect();
        }
        faults
    }

    fn faulty_run(&mut self) {
        self.repo.faults = self.faults();
        let is_rerun = self.rng.u8(..6) == 0;
        let triggers = if is_rerun { &mut self.started } else { &mut self.queued };
        let index = self.rng.usize(..=triggers.len());
        let trigger =
            if index < triggers.len() { triggers.swap_remove(index) } else { Activity::None };
        self.started.push(trigger.clone());
        let mut job = self.repo.job(trigger, &[]);
        job.trigger.is_rerun = is_rerun;

        let mut pauses_to_live = self.rng.usize(1..60);
        let moving = self.pick(|item| item.user.is_none());
        self.repo.requests.clear();
        let (rng, repo) = (&mut self.rng, &mut self.repo);
        _ = repo.run_watched(&job, |repo| {
            if let Some(number) = moving.filter(|_| rng.u8(..4) == 0) {
                repo.edit(number, |_| ());
            }
            pauses_to_live -= 1;
            if pauses_to_live == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.check_safety();
    }

    /// A scheduled run with the gate open and no fault.
    pub fn calm_run(&mut self, inputs: &[(Input, &str)]) -> Report {
        self.repo.faults = Faults::default();
        self.repo.settings.protected = true;
        let report = self.repo.tick_with(inputs);
        self.check_safety();
        report
    }

    pub fn drain_label_queue(&mut self) {
        for _ in 0..10 {
            if self.repo.state()["recovery"]["unlabelled"] != "" {
                self.calm_run(&[]);
            }
        }
    }

    pub fn is_daily_refresh(&self, report: &Report) -> bool {
        let swept_now =
            self.repo.state()["recovery"]["read"]["swept_at"] == self.repo.state()["updated_at"];
        swept_now || report.writes[0].reason.contains("once a day")
    }

    pub fn state_counts(&self) -> BTreeMap<String, u64> {
        let ledger = self.repo.items().find(|item| item.has_label("ace:ledger"));
        let Some((_, block)) = ledger.and_then(|it| it.text().split_once("<!-- ACE_STATE\n"))
        else {
            return BTreeMap::new();
        };
        let state: serde_json::Value =
            serde_json::from_str(block.trim_end_matches("ACE_STATE -->")).unwrap();
        serde_json::from_value(state["counts"].clone()).unwrap()
    }

    fn parents(&self) -> impl Iterator<Item = u32> {
        let parents =
            self.repo.items().filter(|it| it.merged_at().is_some() && it.has_label("growth:spawn"));
        parents.map(|parent| parent.number)
    }

    pub fn unserved_parents(&self) -> usize {
        self.parents().filter(|&parent| self.repo.seeds_of(parent).is_empty()).count()
    }

    pub fn unlabelled_seeds(&self) -> usize {
        self.repo
            .items()
            .filter(|item| is_trusted_seed(item) && !item.has_label("growth-seed"))
            .count()
    }

    fn check_safety(&self) {
        let (repo, seed) = (&self.repo, self.seed);
        let ours: Vec<_> = repo.items().filter(|item| item.user.is_some()).collect();
        let mut titles: Vec<_> = ours.iter().map(|issue| &issue.title).collect();
        titles.sort();
        assert!(
            titles.windows(2).all(|pair| pair[0] != pair[1]),
            "seed {seed} posted twice: {titles:?}"
        );
        assert!(ours.iter().all(|it| !it.text().contains(PULL_TEXT)), "seed {seed} leaked text");
        for (key, count) in self.state_counts() {
            assert!(Some(&count) <= self.truth.get(&key), "seed {seed} counted {key} twice");
        }

        let mut created = 0;
        for request in &repo.requests {
            match request {
                Request::AddLabel(issue, _) => {
                    assert!(
                        is_trusted_seed(repo.item(issue.0).unwrap()),
                        "seed {seed} labelled {issue}"
                    );
                }
                Request::UpdateBody(issue) => {
                    assert!(repo.item(issue.0).unwrap().has_label("ace:ledger"), "seed {seed}");
                }
                Request::CreateIssue(issue)
                    if repo.item(issue.0).unwrap().title != LEDGER_TITLE =>
                {
                    created += 1;
                    let has_parent =
                        self.parents().any(|parent| repo.seeds_of(parent) == [issue.0]);
                    assert!(has_parent && repo.settings.protected && created <= 4, "seed {seed}");
                }
                Request::Read(_) | Request::CreateLabel(_) | Request::CreateIssue(_) => {}
            }
        }
    }
}

fn is_trusted_seed(item: &Item) -> bool {
    item.text() == MARKER && item.author_association != Association::None
}
