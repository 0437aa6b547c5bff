//! Lets each feature ask for what it needs, in the order in which they depend on each other.

use super::{Caller, Job};
use crate::diagnostic::Diagnostic;
use crate::ledger::{self, Custody, Ledger, Recovery};
use crate::model::{Activity, IssueNumber, Time};
use crate::reading::{History, Need, Reading, Round};
use crate::remote::{Ask, Shape};
use crate::{outcomes, seeds};

/// The first round trip, which asks for all that an ordinary run needs.
pub fn ask_first(round: &mut Round<'_>, job: &Job) {
    let workflow = match &job.caller {
        Caller::Workflow(workflow) => Some(Ask::WorkflowFile(workflow.clone())),
        Caller::Previewed(..) | Caller::UnknownWorkflow | Caller::Person => None,
    };
    let basics = [Some(Ask::Overview), workflow].into_iter().flatten();
    if basics.fold(true, |is_read, ask| round.ask(ask, Need::Essential) & is_read) {
        return;
    }
    // A guess at the default branch lets its protection be read before its name is known.
    if let Some(branch) = &job.likely_branch {
        round.ask(Ask::Protection(branch.clone()), Need::Helpful);
    }
    ask_every_run(round, job);
    History::ask_first_pages(round);
}

/// The ledger says how far back to read, and only the whole reading says which parents to confirm.
pub fn ask_rest(round: &mut Round<'_>, job: &Job, now: Time) -> Result<(), Diagnostic> {
    let is_standing_read = ask_every_run(round, job);
    if !ledger::search(round, now)? {
        return Ok(());
    }
    let snapshot = Snapshot::of(round.reading, job, now)?;
    let is_history_read = snapshot.history().ask(round);
    let context = snapshot.seeds();
    if seeds::ask(round, &context, is_standing_read && is_history_read)? && is_standing_read {
        let survey = seeds::Survey::of(round.reading, &context);
        outcomes::ask(
            round,
            &snapshot.outcomes(&survey.open_seeds(round.reading), &survey.repairs.labels),
        );
    }
    if let Some(ledger) = &snapshot.ledger {
        ledger::ask_for_current_copy(round, ledger);
    }
    Ok(())
}

fn ask_every_run(round: &mut Round<'_>, job: &Job) -> bool {
    let settled = [
        ledger::ask_every_run(round),
        seeds::ask_every_run(round),
        outcomes::ask_every_run(round),
        // The lists may not show the trigger's own item yet.
        round.look_up(job.trigger.subject, Shape::History, Need::Helpful),
    ];
    !settled.contains(&false)
}

/// A reading whose ledger is known, from which each feature takes what it goes by.
#[derive(Debug)]
pub struct Snapshot<'a> {
    pub reading: &'a Reading,
    pub job: &'a Job,
    /// When the run started, by the repository's clock.
    pub now: Time,
    /// `None` only after a search for it.
    pub ledger: Option<Ledger>,
    pub recovery: Recovery,
}

impl<'a> Snapshot<'a> {
    pub fn of(reading: &'a Reading, job: &'a Job, now: Time) -> Result<Self, Diagnostic> {
        let ledger = ledger::identify(&reading.facts, now)?;
        let recovery = Recovery::of(ledger.as_ref(), now);
        Ok(Self { reading, job, now, ledger, recovery })
    }

    pub fn history(&self) -> History<'_> {
        let tally = &self.recovery.counted;
        History {
            bookmark: &self.recovery.read,
            now: self.now,
            floor: tally.floor(),
            // Only a scan back to the floor lets the ledger forget events, and so make room.
            is_deep: self.is_thorough() || tally.room() < self.reading.facts.events.len(),
            is_sweep_requested: self.is_sweep_requested(),
            is_brief: self.job.config.dry_run && !self.is_sweep_requested(),
        }
    }

    pub fn seeds(&self) -> seeds::Context<'_> {
        let ledger = self.ledger.as_ref();
        seeds::Context {
            settings: &self.job.config.seeds,
            memory: &self.recovery.seeds,
            is_memory_current: ledger.is_some_and(|ledger| ledger.custody == Custody::Ours),
            approved: ledger.map(|it| seeds::ticked_parents(&it.dashboard)).unwrap_or_default(),
            // A preview lists every parent.
            is_thorough: self.is_thorough() || self.job.is_preview,
            now: self.now,
        }
    }

    pub fn outcomes<'b>(
        &'b self,
        open_seeds: &'b seeds::OpenSeeds,
        labelled: &'b [IssueNumber],
    ) -> outcomes::Context<'b> {
        outcomes::Context {
            stored: self.recovery.outcomes.as_ref(),
            open_seeds: &open_seeds.known,
            labelled,
            is_thorough: self.is_thorough(),
            now: self.now,
        }
    }

    fn is_sweep_requested(&self) -> bool {
        self.job.config.full_scan || self.job.trigger.activity == Activity::Dispatch
    }

    /// Once a day, and on request, a run takes nothing that the ledger says on trust. A dry run
    /// cannot store that it has, so for it every day would be new.
    fn is_thorough(&self) -> bool {
        self.is_sweep_requested()
            || (self.recovery.read.is_new_day(self.now) && !self.job.config.dry_run)
    }
}
