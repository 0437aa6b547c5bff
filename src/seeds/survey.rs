//! What a run is to label, mend and create, as a pure function of what it has read.

use super::brief::Briefing;
use super::lineage::Lineage;
use super::queue::Decision;
use super::repairs::{Repairs, is_due_its_label};
use super::text::Sources;
use super::{Context, Gate, OpenSeeds, lists};
use crate::model::{Duration, Label, PullNumber};
use crate::reading::Reading;
use crate::remote::{Ask, NewIssue, Reply, Shape};

/// A seed waits this long for briefs that cannot be read. After that, no seed is the greater loss.
pub const PATIENCE_WITH_BRIEFS: Duration = Duration::from_hours(3);

#[derive(Clone, Debug)]
pub struct Survey {
    pub gate: Gate,
    /// `None` if the ledger's census still holds, so that not all seeds and parents were read.
    pub(super) lineage: Option<Lineage>,
    pub repairs: Repairs,
    pub(super) decision: Decision,
    /// Items that GitHub could not produce, any of which might be a seed.
    pub(super) unreadable: Vec<u32>,
}

impl Survey {
    pub fn of(reading: &Reading, context: &Context<'_>) -> Self {
        Self::from_census(reading, context).unwrap_or_else(|| Self::from_lists(reading, context))
    }

    /// The census can show that there is nothing to do. Anything else takes a full reading.
    pub(super) fn from_census(reading: &Reading, context: &Context<'_>) -> Option<Self> {
        let census = &context.memory.census;
        let is_enough = !context.is_thorough
            && census.still_holds(reading, context)
            && !reading.facts.issues().any(is_due_its_label);
        let gate = Gate::of(reading, &context.settings.opt_in);
        let open = OpenSeeds::of(reading);
        let decision = Decision::make(&census.waiting, 0, gate, open.count, context);
        let (repairs, unreadable) = Default::default();
        (is_enough && decision.rests_on().is_empty()).then_some(Self {
            gate,
            lineage: None,
            repairs,
            decision,
            unreadable,
        })
    }

    pub(super) fn from_lists(reading: &Reading, context: &Context<'_>) -> Self {
        let facts = &reading.facts;
        let gate = Gate::of(reading, &context.settings.opt_in);
        let lineage = Lineage::trace(reading, facts, context);
        let repairs = Repairs::plan(facts, &lineage, &context.memory.unlabelled);
        let open =
            OpenSeeds::of(reading).and(repairs.labels.iter().chain(&repairs.deferred), facts);
        let unseen = lists::unseen_parents(reading);
        let decision = Decision::make(&lineage.waiting(), unseen, gate, open.count, context);

        let listed = &reading.walk(&lists::seeds(facts, Shape::Facts).into()).numbers;
        let may_be_unknown_seed = |&number: &u32| {
            let is_remembered = context.memory.seeds.iter().any(|&(_, seed)| seed.0 == number);
            let is_known = is_remembered || facts.route_to(number).is_some();
            !is_known && (listed.contains(&number) || number > facts.highest_listed)
        };
        let mut unreadable: Vec<_> = reading.gaps().filter(may_be_unknown_seed).collect();
        unreadable.sort_unstable();
        Self { gate, lineage: Some(lineage), repairs, decision, unreadable }
    }

    /// The open seeds, with those that this run labels.
    pub fn open_seeds(&self, reading: &Reading) -> OpenSeeds {
        OpenSeeds::of(reading).and(&self.repairs.labels, &reading.facts)
    }

    /// The parents whose seeds this run creates, in order.
    pub(super) fn to_create(
        &self,
        reading: &Reading,
        context: &Context<'_>,
    ) -> Vec<(PullNumber, Briefing)> {
        let since = context.memory.briefs_unreadable_since;
        let is_out_of_patience = since.is_some_and(|it| context.now - it >= PATIENCE_WITH_BRIEFS);
        let batch = if self.unreadable.is_empty() { self.decision.batch() } else { &[] };
        let briefed = batch.iter().map(|&parent| (parent, Briefing::of(reading, parent)));
        briefed.filter(|(_, briefing)| !briefing.is_unreadable || is_out_of_patience).collect()
    }

    pub fn new_seeds(
        &self,
        reading: &Reading,
        context: &Context<'_>,
        repository_url: &str,
    ) -> Vec<(PullNumber, NewIssue)> {
        let guide_url = match reading.reply(&Ask::Guide) {
            Some(Reply::Guide(url)) => url.as_deref(),
            _ => None,
        };
        let settings = context.settings;
        let mut labels = vec![reading.facts.spelling(Label::Seed).to_owned()];
        labels.extend_from_slice(&settings.labels);
        let new_seed = |(parent, briefing): (PullNumber, Briefing)| {
            let (template, brief) = (&settings.template, briefing.brief.as_ref());
            let text = Sources { parent, repository_url, template, brief, guide_url }.compose();
            (parent, NewIssue { title: text.title, body: text.body, labels: labels.clone() })
        };
        self.to_create(reading, context).into_iter().map(new_seed).collect()
    }
}
