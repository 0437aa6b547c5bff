//! This run's entry in the ledger: the next state and body, and whether they are worth a write.

use super::arithmetic::ModeReason;
use super::body::{self, DASHBOARD_LEFT_OUT};
use super::counting::{NewEvents, Sightings};
use super::dashboard::{self, Dashboard};
use super::load::{self, Load};
use super::{Condition, Custody, Ledger, Recovery, State, chart, diagnostics, notes};
use crate::diagnostic::Diagnostic;
use crate::model::{DAY, Time, Trigger};
use crate::outcomes::{self, Outcomes};
use crate::reading::{Coverage, Reading};
use crate::seeds;

/// Below this share of their energy, events no longer move the credit visibly.
const VANISHING_CAPACITY: f64 = 0.05;

/// What an entry is made from.
#[derive(Clone, Copy, Debug)]
pub struct Sources<'a> {
    pub reading: &'a Reading,
    pub coverage: &'a Coverage,
    pub ledger: Option<&'a Ledger>,
    pub recovery: &'a Recovery,
    pub trigger: &'a Trigger,
    pub seeds: seeds::Section<'a>,
    /// How many of the open seeds this run has created.
    pub created: usize,
    pub outcomes: &'a Outcomes,
    pub review_capacity: f64,
    pub workflow_url: &'a str,
    pub now: Time,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub state: State,
    pub events: NewEvents,
    pub mode: ModeReason,
    pub body: String,
    /// Why an existing ledger is to be updated, if it is.
    pub reason: Option<UpdateReason>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum UpdateReason {
    #[strum(serialize = "it was closed, and the state in it must go on")]
    Closed,
    #[strum(serialize = "there are new events")]
    Events,
    #[strum(serialize = "ACE takes it over from its last writer")]
    TakenOver,
    #[strum(serialize = "its state block is no longer in the form that other workflows read")]
    Form,
    #[strum(serialize = "the review load changed")]
    Load,
    #[strum(serialize = "what it shows has changed")]
    Text,
    #[strum(serialize = "it is refreshed once a day")]
    Daily,
    #[strum(serialize = "the next run should start from here")]
    Progress,
    #[strum(serialize = "it records the new seeds")]
    Seeds,
}

impl Sources<'_> {
    pub fn entry(&self) -> Result<Entry, Diagnostic> {
        let &Self { reading, ledger, review_capacity, now, .. } = self;
        let mut state = ledger.map_or_else(|| State::new(now), |ledger| ledger.state.clone());
        let mut recovery = self.next_recovery();

        // The events happened before this run added its seeds to the load.
        let open_seeds = &self.seeds.standing.open;
        let (issue, stored_load) = (ledger.map(|it| it.issue), state.review_load_components);
        let load_before = Load::measure(reading, open_seeds, self.created, issue, stored_load);
        let load = Load { open_growth_seeds: open_seeds.count, ..load_before };
        let events = recovery.counted.count(&Sightings {
            reading,
            coverage: self.coverage,
            trigger: self.trigger,
            custody: ledger.map_or(Custody::New, |ledger| ledger.custody),
            updated_at: state.updated_at,
            now,
        });
        state.advance(&events.in_order(now), load, load_before.capacity(review_capacity), now);
        recovery.updated_at = state.updated_at;
        chart::record(&mut recovery.history, now, state.credit, state.review_load);

        let dashboard = self.dashboard(&state, &recovery, load);
        let last_line = dashboard::last_line(state.updated_at, self.workflow_url);
        let (mode, text) = (dashboard.mode(), format!("{}\n\n{last_line}", dashboard.text()));
        recovery.lines = notes::digests(&text);
        state.recovery = Some(recovery.clone());
        let body =
            body::compose(ledger.map_or("", |it| &it.notes), &text, &state).ok_or_else(|| {
                let cause = "its ACE_STATE block alone would pass GitHub's 65,536 characters";
                diagnostics::invalid(issue.expect("a new state is small"), cause)
            })?;

        let unread = load::unread_pulls(reading);
        let diagnostics = [
            (unread > 0).then(|| diagnostics::load_estimated(unread)),
            (load.capacity(review_capacity) < VANISHING_CAPACITY)
                .then(|| diagnostics::credit_vanishing(load.total(), review_capacity)),
            body.notes_were_cut.then(diagnostics::notes_cut),
        ];
        let has_dashboard = !body.text.contains(DASHBOARD_LEFT_OUT);
        Ok(Entry {
            reason: ledger.and_then(|it| self.reason(it, &state, &recovery, load, has_dashboard)),
            diagnostics: diagnostics.into_iter().flatten().collect(),
            body: body.text,
            state,
            events,
            mode,
        })
    }

    /// With what the other features have to store.
    fn next_recovery(&self) -> Recovery {
        let mut recovery = self.recovery.clone();
        recovery.read = self.coverage.bookmark.clone();
        recovery.read.sweep_owed |= self.seeds.standing.needs_sweep;
        recovery.seeds = self.seeds.standing.memory.clone();
        recovery.outcomes.clone_from(&self.outcomes.figures);
        recovery
    }

    fn dashboard<'a>(
        &'a self,
        state: &'a State,
        recovery: &'a Recovery,
        load: Load,
    ) -> Dashboard<'a> {
        Dashboard {
            seeds: self.seeds,
            outcomes: outcomes::Section { outcomes: self.outcomes, as_of: state.updated_at },
            state,
            history: &recovery.history,
            load,
            review_capacity: self.review_capacity,
        }
    }

    fn reason(
        &self,
        ledger: &Ledger,
        state: &State,
        next: &Recovery,
        load: Load,
        has_dashboard: bool,
    ) -> Option<UpdateReason> {
        let (stored, last) = (&ledger.state, self.recovery);
        // Drawn as of the last update, since ages and decay alone are not worth a write.
        let shows_the_same = if has_dashboard {
            ledger.dashboard.starts_with(&self.dashboard(stored, last, load).text())
        } else {
            ledger.dashboard == DASHBOARD_LEFT_OUT
        };
        let has_other_outcomes = match (&next.outcomes, &last.outcomes) {
            (Some(next), Some(last)) => next.adds_to(last),
            (next, last) => next != last,
        };
        let has_progressed = self.coverage.is_worth_storing
            || next.read.sweep_owed != last.read.sweep_owed
            || next.counted.has_other_head_than(&last.counted)
            || next.seeds.adds_to(&last.seeds)
            || has_other_outcomes;
        let reasons = [
            (ledger.condition == Condition::Closed, UpdateReason::Closed),
            (state.counts != stored.counts, UpdateReason::Events),
            (ledger.custody != Custody::Ours, UpdateReason::TakenOver),
            (!ledger.has_exact_form, UpdateReason::Form),
            (Some(load) != stored.review_load_components, UpdateReason::Load),
            (!shows_the_same, UpdateReason::Text),
            (self.now - stored.updated_at >= DAY, UpdateReason::Daily),
            (has_progressed, UpdateReason::Progress),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }
}
