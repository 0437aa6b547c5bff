//! This run's entry in the ledger: the next state, and whether it is worth a write.

use super::dashboard::Dashboard;
use crate::ledger::{
    self, Body, Custody, Ledger, Load, MAX_QUEUED_LABELS, ModeReason, Recovery, Scan, Standing,
    State, Witnesses,
};
use crate::model::{DAY, EventKind, IssueNumber, Time};
use crate::problem::Problem;
use crate::reading::Snapshot;
use crate::run::job::Job;
use crate::seeds::descendants::{self, Spawn};

#[derive(Clone, Debug)]
pub struct Entry {
    pub state: State,
    /// What this run counts, oldest first.
    pub events: Vec<(Time, EventKind)>,
    pub load: Load,
    pub mode: ModeReason,
    pub body: Body,
    /// Why an existing ledger is to be updated, if it is.
    pub reason: Option<UpdateReason>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum UpdateReason {
    #[strum(serialize = "it was closed, and the state in it must go on")]
    Closed,
    #[strum(serialize = "ACE takes it over from its last writer")]
    TakenOver,
    #[strum(serialize = "there are new events")]
    Events,
    #[strum(serialize = "the review load changed")]
    Load,
    #[strum(serialize = "the gate, the backlog or a setting changed")]
    Standing,
    #[strum(serialize = "the next run should start from here")]
    Progress,
    #[strum(serialize = "it is refreshed once a day")]
    Daily,
}

impl Entry {
    /// `labelled` get their seed label in this run, and `queue` are left for later ones.
    pub(super) fn new(
        snapshot: &Snapshot,
        job: &Job,
        spawn: &Spawn,
        labelled: &[IssueNumber],
        queue: &[IssueNumber],
    ) -> Result<Self, Problem> {
        let Snapshot { facts, overview, gate, ledger, lineage, .. } = snapshot;
        let (now, review_capacity) = (job.now, job.config.review_capacity);
        let ledger = ledger.as_ref();
        let issue = ledger.map(|ledger| ledger.issue);

        let seeds = descendants::open_seeds(facts, labelled);
        let seed_numbers: Vec<_> = seeds.iter().map(|seed| seed.issue).collect();
        let load = Load::measure(facts, overview.open_issues, &seed_numbers, issue);

        let mut state = ledger.map_or_else(|| State::new(now), |ledger| ledger.state.clone());
        let mut recovery = progress(snapshot, spawn, queue, now);
        let witnesses = Witnesses { facts, overview, trigger: &job.trigger, now };
        let custody = ledger.map_or(Custody::New, |ledger| ledger.custody);
        let events = recovery.counted.count(&witnesses, custody, state.updated_at);
        recovery.counted.forget_before(recovery.read.watermark);
        state.advance(&events, load, load.capacity(review_capacity), now);
        recovery.updated_at = state.updated_at;
        recovery.record(now, state.credit, state.review_load);

        let mode = ModeReason::of(*gate, load, review_capacity, state.credit);
        let dashboard = Dashboard {
            job,
            gate: *gate,
            mode,
            state: &state,
            load,
            seeds: &seeds,
            backlog: &lineage.outstanding(),
            spawn,
            history: &recovery.history,
        };
        let (text, shown) = (dashboard.to_string(), dashboard.shown());
        recovery.shown = shown;

        let reason = ledger.and_then(|ledger| reason(snapshot, ledger, &state, &recovery, now));
        state.recovery = Some(recovery);
        let notes = ledger.map_or("", |ledger| &ledger.notes);
        let body = ledger::compose(notes, &text, &state).ok_or_else(|| Problem::LedgerInvalid {
            issue: issue.expect("a new state is small"),
            cause: "its ACE_STATE block alone would pass GitHub's 65,536 characters".to_owned(),
        })?;
        Ok(Self { state, events, load, mode, body, reason })
    }
}

/// What the next run needs in order to carry on from this one.
fn progress(snapshot: &Snapshot, spawn: &Spawn, queue: &[IssueNumber], now: Time) -> Recovery {
    let mut recovery = snapshot.recovery.clone();
    recovery.read.sweep_owed |= snapshot.facts.missing_labels().next().is_some();
    recovery.read.advance(&snapshot.coverage, now);
    recovery.read.sweep_owed |= queue.len() > MAX_QUEUED_LABELS;
    recovery.unlabelled = queue.iter().copied().take(MAX_QUEUED_LABELS).collect();

    recovery.remember_seeds(&snapshot.lineage.seeds);
    if !spawn.batch().is_empty() {
        recovery.creating_after = Some(snapshot.facts.highest_number());
    }
    recovery
}

fn reason(
    snapshot: &Snapshot,
    ledger: &Ledger,
    state: &State,
    next: &Recovery,
    now: Time,
) -> Option<UpdateReason> {
    let (stored, last) = (&ledger.state, &snapshot.recovery);
    // A sweep that was only asked for, and found nothing, is not worth recording.
    let has_swept = last.read.is_sweep_due(now) && next.read.swept_at != last.read.swept_at;
    let has_progressed = has_swept
        || matches!(snapshot.coverage.scan, Scan::SeveralPages | Scan::Bounded)
        || (&next.read.sweep, next.read.sweep_owed) != (&last.read.sweep, last.read.sweep_owed)
        || next.unlabelled != last.unlabelled
        || next.creating_after != last.creating_after
        || next.counted.has_other_head_than(&last.counted);
    let reasons = [
        (ledger.standing == Standing::Closed, UpdateReason::Closed),
        (state.counts != stored.counts, UpdateReason::Events),
        (ledger.custody != Custody::Ours, UpdateReason::TakenOver),
        (state.review_load_components != stored.review_load_components, UpdateReason::Load),
        (next.shown != last.shown, UpdateReason::Standing),
        (now - stored.updated_at >= DAY, UpdateReason::Daily),
        (has_progressed, UpdateReason::Progress),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}
