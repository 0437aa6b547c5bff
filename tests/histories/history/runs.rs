//! How a history's runs start, are disturbed and end.

use std::convert::Infallible;
use std::mem::swap;
use std::ops::ControlFlow;

use ace_growth::fixture::{Faults, Item, Request};
use ace_growth::host::inputs::Input;
use ace_growth::model::Activity;
use ace_growth::report::Report;
use ace_growth::run::Job;

use super::{History, draw_faults};
use crate::oracle::ledger_text;
use crate::oracle::parentage::named_parent;
use crate::seeded::Dice;
use crate::story::*;

impl History {
    /// A scheduled run that meets no fault.
    pub fn calm_run(&mut self) -> Report {
        self.repo.faults = Faults::default();
        let (job, before) = (self.job(Activity::None), self.before_run());
        let report = self.repo.perform(&job);
        self.check_run(&job, &before, &report);
        self.parentage.record_intact_seeds(&self.repo);
        report
    }

    pub(super) fn faulty_run(&mut self) {
        self.repo.faults = draw_faults(&mut self.rng, &self.repo, self.climate);
        self.disturbed_run();
    }

    /// Other workflows have left it the budget for a page or two of history.
    pub(super) fn starved_run(&mut self) {
        let faults = draw_faults(&mut self.rng, &self.repo, self.climate);
        let faults = if self.rng.bool() { faults } else { Faults::default() };
        self.repo.faults = Faults { points_left: Some(self.rng.usize(252..266)), ..faults };
        self.disturbed_run();
    }

    fn job(&self, trigger: Activity) -> Job {
        let limit = self.max_open_seeds.map(|limit| limit.to_string()).unwrap_or_default();
        self.repo.job(trigger, &[(Input::MaxOpenSeeds, &limit)])
    }

    /// A run that is due, in any order, or a second attempt of an earlier one.
    fn next_job(&mut self) -> Job {
        let is_rerun = self.rng.one_in(6);
        let triggers = if is_rerun { &mut self.started } else { &mut self.queued };
        let index = self.rng.usize(..=triggers.len());
        let trigger =
            if index < triggers.len() { triggers.swap_remove(index) } else { Activity::None };
        self.started.push(trigger.clone());
        let mut job = self.job(trigger);
        job.trigger.is_rerun = is_rerun;
        job
    }

    fn disturbed_run(&mut self) {
        // Only its mention leads to a seed that the ledger does not remember, if it has lost its
        // marker, or if lists omit it and nothing says where to look.
        let needs_mention = |seed: &Item| self.has_forgotten || named_parent(seed).is_none();
        let spares_mentions = self.parentage.unrecorded_seeds(&self.repo).any(needs_mention);
        self.repo.faults.spares_mentions = spares_mentions;
        let (job, before) = (self.next_job(), self.before_run());
        let (mut pauses_to_live, mut killed_at) = (self.rng.usize(1..60), None);
        let mut repo = std::mem::replace(&mut self.repo, new_repo());
        repo.requests.clear();
        // A killed run is cut off from the repository and left to end, since only its report says
        // which events it counted.
        let Ok(report) = repo.run_watched(&job, |repo| {
            pauses_to_live = pauses_to_live.saturating_sub(1);
            if pauses_to_live == 0 {
                repo.faults.outage = u32::MAX;
                killed_at.get_or_insert(repo.now);
            } else {
                swap(&mut self.repo, repo);
                self.meddle();
                swap(&mut self.repo, repo);
            }
            ControlFlow::<Infallible>::Continue(())
        });
        repo.now = killed_at.unwrap_or(repo.now);
        self.repo = repo;
        self.check_run(&job, &before, &report);
    }

    fn meddle(&mut self) {
        if self.rng.one_in(12) {
            self.act_meanwhile();
        }
        // The run has done reading once it writes, so its next update overwrites this tick.
        let is_writing = self.repo.requests.iter().any(|it| !matches!(it, Request::Read(_)));
        if is_writing && self.rng.one_in(8) && self.tick_box() {
            self.note("a tick during a run", true);
        }
        if self.outdated_box.is_none() {
            let body = ledger_text::find(&self.repo).map_or("", |ledger| ledger.text());
            self.outdated_box = ledger_text::approval_box(body).map(str::to_owned);
        }
    }
}
