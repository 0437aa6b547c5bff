//! What a burst came to: the fate of each run and seed, and a verdict on the design.

use serde::Serialize;

use super::Design;
use crate::model::PullNumber;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BurstResult {
    pub design: Design,
    pub verdict: Verdict,
    /// For a backlog over the cap: what a maintainer does next, and what came of trying that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub way_out: Option<String>,
    /// One for each event, in the order of the events.
    pub runs: Vec<BurstRun>,
    pub runs_dropped: usize,
    pub runs_failed: usize,
    pub seeds_created: usize,
    /// Parents left without a seed by a run that failed and said so.
    pub seeds_refused: usize,
    /// Parents left without a seed, and nobody told.
    pub seeds_lost: usize,
    /// Seeds beyond the first of their parent.
    pub seeds_duplicated: usize,
    /// Events that the ledger lacks in the end.
    pub events_uncounted: usize,
    /// Ledger updates that another run overwrote without having read them.
    pub updates_overwritten: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    NothingLost,
    /// Nothing is lost, but seeds wait for a maintainer.
    OverTheCap,
    /// Something was lost, duplicated or overwritten, and no run failed.
    SilentDamage,
    /// The same, and a run failed over the cap.
    DamageAndFailure,
}

/// Times are seconds from the start of the burst.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BurstRun {
    /// The pull request that was merged, or the issue that was opened.
    pub number: u32,
    /// What became of the pull request's seed. Absent for an issue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<SeedFate>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum SeedFate {
    /// Once, by the run at this index.
    Created {
        run: usize,
    },
    Duplicated {
        seeds: usize,
    },
    Refused,
    Lost,
}

impl BurstResult {
    pub(super) fn new(design: Design, runs: Vec<BurstRun>, events_uncounted: usize) -> Self {
        let fates = || runs.iter().filter_map(|run| run.seed);
        let seeds_refused = fates().filter(|fate| *fate == SeedFate::Refused).count();
        let seeds_lost = fates().filter(|fate| *fate == SeedFate::Lost).count();
        let seeds_created = runs.iter().map(|run| run.spawned.len()).sum();
        let seeds_duplicated = seeds_created + seeds_refused + seeds_lost - fates().count();
        let updates_overwritten = runs.iter().map(|run| run.overwrote).sum();
        let runs_failed = runs.iter().filter(|run| run.refused).count();

        let is_damaged = seeds_lost + seeds_duplicated + events_uncounted + updates_overwritten > 0;
        let verdict = match (is_damaged, runs_failed, seeds_refused) {
            (false, _, 0) => Verdict::NothingLost,
            (false, _, _) => Verdict::OverTheCap,
            (true, 0, _) => Verdict::SilentDamage,
            (true, _, _) => Verdict::DamageAndFailure,
        };
        Self {
            design,
            verdict,
            way_out: None,
            runs_dropped: runs.iter().filter(|run| run.started_at.is_none()).count(),
            runs_failed,
            seeds_created,
            seeds_refused,
            seeds_lost,
            seeds_duplicated,
            events_uncounted,
            updates_overwritten,
            runs,
        }
    }
}
